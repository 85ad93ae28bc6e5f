//! A whole project for its index. Reading and parsing are apart, so that each can have a core.

use mempane_domain::{PersonId, ProjectId, Record};
use mempane_protocol::{Result, errors};
use rusqlite::Row;

use crate::db::{Columns, ReadDb};

const BATCH: usize = 256;

/// It has just what `Metadata` and the words are made of.
#[derive(Default)]
pub struct Unparsed {
    record: Record,
    body: Vec<u8>,
}

impl Unparsed {
    pub fn subjects(&self) -> &[PersonId] {
        &self.record.subjects
    }

    pub fn parse(&mut self) -> Result<&Record> {
        self.record.content = serde_json::from_slice(&self.body).map_err(|_| errors::store_damaged())?;
        Ok(&self.record)
    }

    /// In place, since most rows need no allocation then.
    fn read(&mut self, row: &Row) -> rusqlite::Result<()> {
        let record = &mut self.record;
        record.n = row.get(0)?;
        record.state = row.word(1)?;
        record.paused = row.get(2)?;
        record.pinned = row.get(3)?;
        record.confirmed = row.get(4)?;
        record.trust = row.get(5)?;
        for (actor, column) in [(&mut record.author, 6), (&mut record.editor, 7)] {
            if row.get_ref(column)?.as_bytes()? != actor.as_bytes() {
                *actor = row.get(column)?;
            }
        }
        record.created_at = row.time(8)?;
        record.updated_at = row.time(9)?;
        record.expires_at = row.maybe_time(10)?;
        record.review_at = row.maybe_time(11)?;
        record.retired_at = row.maybe_time(12)?;
        record.batch = row.get(13)?;
        record.reads = row.get(14)?;
        record.last_read_at = row.maybe_time(15)?;
        record.subjects = row.ids(16)?;
        record.subjects.sort();
        record.rule = row.get(18)?;
        record.managed = row.managed(19)?;
        row.get_ref(17)?.as_bytes()?.clone_into(&mut self.body);
        Ok(())
    }
}

/// In the order written. `exchange` takes a batch, and gives one back to be filled again, which may be empty.
pub fn each_batch_in(
    db: &ReadDb,
    project: &ProjectId,
    mut exchange: impl FnMut(Vec<Unparsed>) -> Result<Vec<Unparsed>>,
) -> Result<()> {
    let sql = "SELECT n, state, paused, pinned, confirmed, trust, author, editor, created_at, updated_at, expires_at,
            review_at, retired_at, batch, reads, last_read_at,
            CASE WHEN EXISTS (SELECT 1 FROM subjects) THEN (SELECT group_concat(person, ' ') FROM subjects WHERE memory = m.id) END,
            body, rule, managed
        FROM memories m JOIN contents c ON c.id = m.content WHERE project = ? AND n > ? ORDER BY n LIMIT ?";
    let mut batch = Vec::<Unparsed>::new();
    let mut last = 0;
    loop {
        let mut filled = 0;
        db.all(sql, (project, last, BATCH as i64), |row| {
            filled += 1;
            batch.resize_with(batch.len().max(filled), Unparsed::default);
            batch[filled - 1].read(row)
        })?;
        batch.truncate(filled);
        let Some(newest) = batch.last() else { return Ok(()) };
        last = newest.record.n;
        batch = exchange(batch)?;
    }
}
