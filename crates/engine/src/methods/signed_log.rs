//! The whole log, signed, for another computer to verify.

use mempane_firm::{Kind, LogHeader, SigningKey, signed::Signing};
use mempane_protocol::{Action, AuditExport, AuditList, Exported, Result, errors, json};
use mempane_store::audit_log::{Search, chain, digests};
use std::{ops::Range, rc::Rc};

use super::parts::{self, InParts};
use crate::{
    context::{ReadContext, audit},
    rules::{own_keys, policy},
    transactions::Call,
};

const ROWS_PER_PART: u32 = 2_000;

/// The rows that were there when it began.
#[derive(Clone)]
struct SignedLog {
    opening: String,
    key: Rc<SigningKey>,
    signing: Signing,
    first: i64,
    left: Range<i64>,
    entries: u32,
}

fn begin(cx: &ReadContext) -> Result<SignedLog> {
    let directory = cx.directory()?;
    let projects = cx.acting_as(&policy::on_behalf_of_firm(&directory, cx.caller)).projects()?;
    let projects = projects.iter().map(|project| (project.id.to_string(), project.content.name.clone()));
    let agents = directory.agents.iter().map(|agent| (agent.id.to_string(), agent.content.name.clone()));
    let header = LogHeader {
        computer: own_keys::computer_name(cx)?,
        made_at: cx.now,
        intact: chain::verify(cx.db)?.ok,
        start: digests::start(cx.db)?,
        names: projects.chain(agents).collect(),
    };
    let opening = format!("{}\n{}\n", Kind::Log.title(), json(&header));
    let mut signing = Signing::default();
    signing.add(&opening);
    audit::entry(Action::Export).code("audit.export").code("signed").log_read(cx)?;
    Ok(SignedLog {
        opening,
        key: Rc::new(own_keys::of_computer(cx)?),
        signing,
        first: chain::first_number(cx.db)?,
        left: i64::MIN..chain::last_number(cx.db)? + 1,
        entries: 0,
    })
}

pub fn export(call: &Call, params: AuditExport) -> Result<Exported> {
    if !call.caller.is_owner() {
        return Err(errors::owner_only());
    }
    if params.filter.is_some_and(|filter| filter != AuditList::default()) {
        return Err(errors::signed_log_is_whole());
    }
    // So that it has the reads that were answered while the writer was busy.
    call.index_mentions()?;
    parts::export(call, params.stream, begin)
}

impl InParts for SignedLog {
    fn opening(&self) -> String {
        self.opening.clone()
    }

    fn next_part(&self, cx: &ReadContext) -> Result<Option<(String, Self)>> {
        // Rows that were pruned meanwhile would look like tampering.
        if chain::first_number(cx.db)? != self.first {
            return Err(errors::store_busy());
        }
        let rows = Search::default().numbered(self.left.clone()).oldest(cx.db, ROWS_PER_PART)?;
        let Some(last) = rows.last() else { return Ok(None) };
        cx.progress().advance(last.seq as usize, self.left.end as usize)?;
        let part: String = rows.iter().map(|row| digests::line(row) + "\n").collect();
        let mut rest = Self {
            left: last.seq + 1..self.left.end,
            entries: self.entries + rows.len() as u32,
            ..self.clone()
        };
        rest.signing.add(&part);
        Ok(Some((part, rest)))
    }

    fn closing(&self) -> String {
        self.signing.clone().signature(&self.key)
    }

    fn entries(&self) -> u32 {
        self.entries
    }
}
