//! Who was given which memories, going by the audit log.

use mempane_domain::{MemoryId, Record, from_micros};
use mempane_protocol::{Action, OWNER, Reader, Reading, Result};
use mempane_store::{
    audit_log::{Search, chain::AuditRow},
    memories, sessions,
};

use crate::context::ReadContext;

/// Every time that one of these memories was handed out, newest first.
pub fn reads(cx: &ReadContext, memories: &[MemoryId]) -> Result<Vec<AuditRow>> {
    rows(cx, memories, Action::Read)
}

/// Those other than the owner who were given any of these memories.
pub fn recipients(cx: &ReadContext, memories: &[MemoryId]) -> Result<Vec<Reader>> {
    let mut readers = readers(cx, &reads(cx, memories)?)?;
    readers.retain(|reader| reader.agent != OWNER);
    Ok(readers)
}

pub fn readers(cx: &ReadContext, reads: &[AuditRow]) -> Result<Vec<Reader>> {
    let directory = cx.directory()?;
    let mut readers = Vec::<Reader>::new();
    for row in reads {
        match readers.iter_mut().find(|reader| reader.agent == row.actor.as_str()) {
            Some(reader) => reader.reads += 1,
            None => readers.push(Reader {
                agent: row.actor.to_string(),
                agent_name: directory.agent_name(&row.actor),
                reads: 1,
                last_at: from_micros(row.at),
            }),
        }
    }
    Ok(readers)
}

pub fn reading(cx: &ReadContext, row: &AuditRow) -> Result<Reading> {
    Ok(Reading {
        at: from_micros(row.at),
        agent: row.actor.to_string(),
        agent_name: cx.directory()?.agent_name(&row.actor),
        session: row.session.as_ref().map(|id| sessions::name(cx.db, id)).transpose()?.flatten(),
    })
}

/// Those to tell of a correction.
pub fn had_earlier_text(cx: &ReadContext, record: &Record) -> Result<Vec<Reader>> {
    let mut outdated = memories::versions(cx.db, record)?;
    outdated.retain(|version| version.content.text != record.content.text);
    if outdated.is_empty() {
        return Ok(vec![]);
    }
    let is_outdated = |(id, revision): (&str, u32)| {
        record.id == id && outdated.iter().any(|version| version.revision == revision)
    };
    let mut reads = reads(cx, std::slice::from_ref(&record.id))?;
    reads.retain(|read| read.memories().any(is_outdated));
    readers(cx, &reads)
}

/// Newest first.
pub fn rows(cx: &ReadContext, memories: &[MemoryId], action: Action) -> Result<Vec<AuditRow>> {
    cx.require_mentions()?;
    Search::default().with_action(action).mentioning_any(memories).newest(cx.db, u32::MAX)
}
