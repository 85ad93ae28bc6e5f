//! The `audit.*` methods.

use std::{ops::Range, sync::Arc};

use mempane_domain::{MemoryId, from_micros};
use mempane_formats::spreadsheet;
use mempane_protocol::{
    Action, AuditDetails, AuditEntry, AuditExport, AuditFormat, AuditGet, AuditList, AuditPage,
    AuditVerified, AuditedMemory, Exported, Result, errors, json,
};
use mempane_store::{
    audit_log::{
        Search,
        chain::{self, AuditRow},
    },
    memories, sessions,
};

use super::parts::{self, InParts};
use crate::{
    context::{ReadContext, audit},
    rules::{paging, readers},
    transactions::Call,
};

const DETAILED_MEMORIES: usize = 200;
const ROWS_PER_PART: u32 = 2_000;
const COLUMNS: [&str; 12] = [
    "seq",
    "at",
    "actor",
    "actor_name",
    "action",
    "project",
    "session",
    "memories",
    "codes",
    "target",
    "project_name",
    "session_name",
];

fn within_grant(cx: &ReadContext) -> Result<Search> {
    Ok(if cx.is_owner() { Search::default() } else { Search::default().in_projects(&cx.project_ids(None)?) })
}

fn search_for(cx: &ReadContext, filter: &AuditList) -> Result<Search> {
    let mut search = within_grant(cx)?;
    if let Some(memory) = &filter.memory {
        cx.require_mentions()?;
        search = search.mentioning_any(&[MemoryId::new(memory)]);
        // The log outlives the memory, so the log decides whether there is such an id.
        if !search.finds_any(cx.db)? {
            return Err(errors::no_such_memory());
        }
    }
    if let Some(session) = &filter.session {
        cx.require_mentions()?;
        let is_id = session.len() == 28 && session.starts_with("ses_");
        search = search.in_sessions_starting(&if is_id {
            session.clone()
        } else {
            sessions::id_prefix(cx.db, session.trim())
        });
    }
    if let Some(agent) = &filter.agent {
        let actors = cx.directory()?.actors(agent);
        if actors.is_empty() || !(cx.is_owner() || within_grant(cx)?.by_actors(&actors).finds_any(cx.db)?) {
            return Err(errors::no_such_agent());
        }
        search = search.by_actors(&actors);
    }
    if let Some(project) = &filter.project {
        search = search.in_projects(&cx.project_ids(Some(project))?);
    }
    if let Some(action) = filter.action {
        search = search.with_action(action);
    }
    Ok(search.during(filter.after, filter.before))
}

fn present(cx: &ReadContext, row: &AuditRow, names: Option<bool>) -> Result<AuditEntry> {
    let (memories, revisions) = row.memories().map(|(id, revision)| (id.to_owned(), revision)).unzip();
    let named = (names == Some(true)).then(|| readers::reading(cx, row)).transpose()?.unwrap_or_default();
    let directory = cx.directory()?;
    let project = row.project.as_ref().filter(|_| names == Some(true)).and_then(|id| directory.project(id));
    Ok(AuditEntry {
        seq: row.seq as u64,
        at: from_micros(row.at),
        actor: row.actor.to_string(),
        actor_name: named.agent_name,
        action: row.action.parse().unwrap_or(Action::Unknown),
        project: row.project.clone().map(String::from),
        session: row.session.clone().map(String::from),
        session_name: named.session,
        project_name: project.map(|project| project.content.name.clone()),
        memories,
        revisions,
        codes: row.codes.split_whitespace().map(String::from).collect(),
        target: row.target.clone(),
    })
}

pub fn list(cx: &ReadContext, params: AuditList) -> Result<AuditPage> {
    let limit = paging::limit(params.limit)?;
    let search = search_for(cx, &params)?;
    let [before] = paging::parse_cursor(params.cursor.as_deref())?.unwrap_or([i64::MAX]);
    let mut rows = search.numbered(i64::MIN..before).newest(cx.db, limit as u32 + 1)?;
    let cursor = paging::cut(&mut rows, limit, |row| [row.seq]);
    Ok(AuditPage {
        items: rows.iter().map(|row| present(cx, row, params.names)).collect::<Result<_>>()?,
        cursor,
    })
}

pub fn get(cx: &ReadContext, params: AuditGet) -> Result<AuditDetails> {
    let seq = params.seq as i64;
    let row = within_grant(cx)?.numbered(seq..seq.saturating_add(1)).newest(cx.db, 1)?.pop();
    let row = row.ok_or_else(errors::no_such_audit_entry)?;
    let scope = cx.everywhere()?;
    let mut memories = Vec::new();
    for (id, revision) in row.memories().take(DETAILED_MEMORIES) {
        let mut audited = AuditedMemory { id: id.into(), revision, ..Default::default() };
        if let Some(memory) = cx.find_memory(&scope, id)? {
            let version =
                memories::versions(cx.db, &memory)?.into_iter().find(|version| version.revision == revision);
            audit::served(cx, "audit.get", &memory.project, std::slice::from_ref(&memory))?;
            audited.text = version.map(|version| version.content.text);
            audited.project = Some(memory.project.to_string());
            audited.current_revision = Some(memory.revision);
        }
        memories.push(audited);
    }
    Ok(AuditDetails { entry: present(cx, &row, params.names)?, memories })
}

pub fn verify(call: &Call) -> Result<AuditVerified> {
    call.survey(|cx| {
        let progress = Arc::clone(cx.progress());
        cx.db.interruptible(move || progress.check().is_err(), || chain::verify(cx.db))
    })
}

/// The rows that were there when it began, oldest first.
struct LogExport<'a> {
    filter: &'a AuditList,
    format: AuditFormat,
    /// The numbers that are still to be searched.
    left: Range<i64>,
    entries: u32,
}

pub fn export(call: &Call, params: AuditExport) -> Result<Exported> {
    let filter = &params.filter.unwrap_or_default();
    let begin = |cx: &ReadContext| {
        search_for(cx, filter)?;
        audit::entry(Action::Export).code("audit.export").log_read(cx)?;
        Ok(LogExport {
            filter,
            format: params.format,
            left: i64::MIN..chain::last_number(cx.db)? + 1,
            entries: 0,
        })
    };
    parts::export(call, params.stream, begin)
}

impl InParts for LogExport<'_> {
    fn opening(&self) -> String {
        match self.format {
            AuditFormat::Json => "[".into(),
            AuditFormat::Csv => spreadsheet::header(COLUMNS),
        }
    }

    fn next_part(&self, cx: &ReadContext) -> Result<Option<(String, Self)>> {
        let rows = search_for(cx, self.filter)?.numbered(self.left.clone()).oldest(cx.db, ROWS_PER_PART)?;
        let Some(last) = rows.last() else { return Ok(None) };
        cx.progress().advance(last.seq as usize, self.left.end as usize)?;
        let entries: Vec<_> = rows
            .iter()
            .map(|row| present(cx, row, self.filter.names.or(Some(true))))
            .collect::<Result<_>>()?;
        let part = match self.format {
            AuditFormat::Json => {
                let entries: Vec<_> = entries.iter().map(json).collect();
                format!("{}{}", if self.entries > 0 { "," } else { "" }, entries.join(","))
            }
            AuditFormat::Csv => {
                spreadsheet::rows(entries.iter().zip(&rows).map(|(entry, row)| cells(entry, row)))
            }
        };
        Ok(Some((
            part,
            Self { left: last.seq + 1..self.left.end, entries: self.entries + rows.len() as u32, ..*self },
        )))
    }

    fn closing(&self) -> String {
        if self.format == AuditFormat::Json { "]" } else { "" }.into()
    }

    fn entries(&self) -> u32 {
        self.entries
    }
}

fn cells(entry: &AuditEntry, row: &AuditRow) -> [String; COLUMNS.len()] {
    let text = |value: Option<&str>| value.unwrap_or_default().to_owned();
    [
        row.seq.to_string(),
        entry.at.to_rfc3339_opts(chrono::SecondsFormat::Millis, true),
        row.actor.to_string(),
        text(entry.actor_name.as_deref()),
        row.action.clone(),
        text(row.project.as_deref()),
        text(row.session.as_deref()),
        row.memories.clone(),
        row.codes.clone(),
        text(row.target.as_deref()),
        text(entry.project_name.as_deref()),
        text(entry.session_name.as_deref()),
    ]
}
