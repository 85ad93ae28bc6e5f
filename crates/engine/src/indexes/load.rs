//! From the store's rows to an index.

use std::collections::HashMap;

use mempane_domain::{Metadata, PersonId, ProjectRow, Record};
use mempane_protocol::{Result, Time};
use mempane_search::ProjectIndex;
use mempane_store::{ReadDb, memories, people, vectors};

/// Taking a word out of a long list moves the rest of it, so beyond this share, building anew is quicker.
const MOST_REMOVED: usize = 8;

/// The names of the people that memories are about, looked up once for each pass.
#[derive(Default)]
struct NamesByPerson(HashMap<PersonId, Vec<String>>);

impl NamesByPerson {
    fn of(&mut self, db: &ReadDb, record: &Record) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for id in &record.subjects {
            if !self.0.contains_key(id) {
                self.0
                    .insert(id.clone(), people::get(db, id)?.unwrap_or_default().names().cloned().collect());
            }
            names.extend_from_slice(&self.0[id]);
        }
        Ok(names)
    }
}

pub fn build(db: &ReadDb, project: &ProjectRow) -> Result<ProjectIndex> {
    let mut index = ProjectIndex::default();
    let mut names = NamesByPerson::default();
    memories::each_in(db, &project.id, |record| {
        index.put(&record, project.n, &names.of(db, &record)?);
        Ok(())
    })?;
    vectors::each_in(db, &project.id, |(n, vector)| {
        index.set_vector(n, vector);
        Ok(())
    })?;
    Ok(index)
}

/// Reads these rows again. False if the index is to be built anew instead.
pub fn follow(index: &mut ProjectIndex, db: &ReadDb, project: i64, mut rows: Vec<i64>) -> Result<bool> {
    rows.sort_unstable();
    rows.dedup();
    let mut names = NamesByPerson::default();
    let mut gone = Vec::new();
    for n in rows {
        match memories::numbered(db, n)? {
            Some(record) if index.put(&record, project, &names.of(db, &record)?) => {
                index.set_vector(n, vectors::of(db, &record.id)?);
            }
            Some(_) => return Ok(false),
            None if gone.len() > 1_000.max(index.slots() / MOST_REMOVED) => return Ok(false),
            None => gone.push(n),
        }
    }
    // From the end, so that little of each list of postings has to move.
    gone.iter().rev().for_each(|n| index.remove(*n));
    Ok(!index.is_mostly_vacant())
}

/// Some memories of a project, with the words that they had at that time.
pub fn as_it_was<'a>(
    db: &ReadDb,
    memories: impl Iterator<Item = &'a Metadata>,
    time: Time,
) -> Result<ProjectIndex> {
    let mut index = ProjectIndex::default();
    let mut names = NamesByPerson::default();
    for meta in memories {
        if let Some(mut record) = memories::numbered(db, meta.n)? {
            memories::rewind(db, &mut record, time)?;
            index.put(&record, meta.attributes.project, &names.of(db, &record)?);
        }
    }
    Ok(index)
}
