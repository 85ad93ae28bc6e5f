//! A paused line is nowhere but in the store, so restoring a backup from before it must not take it away.

use mempane_domain::{LineRow, Record, Whereabouts};
use mempane_gate::{Arrival, Submitter, Text};
use mempane_protocol::{MemoryWrite, Result, State};
use mempane_store::{managed, memories};

use crate::{
    context::{ReadContext, WriteContext},
    methods::memory::draft::Draft,
    rules::files::lead,
};

pub fn paused_lines(cx: &ReadContext) -> Result<Vec<(LineRow, Record)>> {
    let mut paused = Vec::new();
    for file in managed::all(cx.db)? {
        let (rows, records) = lead::rows_of(cx, &file)?;
        let lines = rows.into_iter().zip(records);
        paused.extend(lines.filter(|(row, record)| {
            row.state.whereabouts == Whereabouts::Out && record.paused && record.state == State::Active
        }));
    }
    Ok(paused)
}

/// Those of them that the backup lacks are written again.
pub fn keep(cx: &WriteContext, lines: Vec<(LineRow, Record)>) -> Result<()> {
    let mut lost = Vec::new();
    for (row, record) in lines {
        lost.extend((!memories::exists(cx.db, &record.id)?).then_some((row, record)));
    }
    for (mut row, record) in lost {
        let Some(project) = cx.directory()?.project(&record.project).cloned() else { continue };
        let (kind, source) = (Some(record.content.kind), Some(record.content.source));
        let write = MemoryWrite { text: record.content.text, kind, source, ..Default::default() };
        let mut draft = Draft::new(cx, Submitter::Move, write)?;
        draft.arrival = Some(Arrival { is_restricted: true, ..Default::default() });
        (draft.record.author, draft.record.editor) = (record.author, record.editor);
        (draft.record.paused, draft.record.managed) = (true, record.managed);
        let Some(id) = draft.store(cx, &project)?.id else { continue };
        (row.n, row.memory) = (0, id.into());
        managed::save_line(cx.db, &mut row)?;
        let parked = row.parked.take().and_then(|lines| cx.screen(Text::long("text", lines)).ok());
        managed::park(cx.db, &mut row, parked)?;
    }
    Ok(())
}
