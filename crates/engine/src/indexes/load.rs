//! From the store's rows to an index.

use std::{collections::HashMap, sync::mpsc, thread};

use mempane_domain::{Metadata, PersonId, ProjectRow};
use mempane_protocol::{Result, Time, errors};
use mempane_search::ProjectIndex;
use mempane_store::{
    ReadDb,
    memories::{self, Unparsed},
    people, vectors,
};

/// Taking a word out of a long list moves the rest of it, so beyond this share, building anew is quicker.
const MOST_REMOVED: usize = 8;

const BATCHES_UNDER_WAY: usize = 16;

/// The names of the people that memories are about, looked up once for each pass.
#[derive(Default)]
struct NamesByPerson(HashMap<PersonId, Vec<String>>);

impl NamesByPerson {
    fn of(&mut self, db: &ReadDb, subjects: &[PersonId]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for id in subjects {
            if !self.0.contains_key(id) {
                self.0
                    .insert(id.clone(), people::get(db, id)?.unwrap_or_default().names().cloned().collect());
            }
            names.extend_from_slice(&self.0[id]);
        }
        Ok(names)
    }
}

/// Memories, each with the names of its people.
type Batch = (Vec<Unparsed>, Vec<Vec<String>>);

/// One thread reads and decrypts, while another takes the texts apart.
fn index_words(db: &ReadDb, project: &ProjectRow) -> Result<ProjectIndex> {
    let (send_read, read) = mpsc::sync_channel::<Batch>(BATCHES_UNDER_WAY);
    let (send_used, used) = mpsc::channel();
    let indexing = move || {
        let mut index = ProjectIndex::default();
        for (mut memories, names) in read {
            for (memory, names) in memories.iter_mut().zip(&names) {
                index.put(memory.parse()?, project.n, names);
            }
            let _ = send_used.send(memories);
        }
        Ok(index)
    };
    thread::scope(|scope| {
        let indexing = scope.spawn(indexing);
        let mut names = NamesByPerson::default();
        memories::each_batch_in(db, &project.id, |memories| {
            let names =
                memories.iter().map(|memory| names.of(db, memory.subjects())).collect::<Result<_>>()?;
            // If the other thread has failed, joining it gives the cause.
            let _ = send_read.send((memories, names));
            Ok(used.try_recv().unwrap_or_default())
        })?;
        drop(send_read);
        indexing.join().map_err(|_| errors::fault())?
    })
}

pub fn build(db: &ReadDb, project: &ProjectRow) -> Result<ProjectIndex> {
    let mut index = index_words(db, project)?;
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
        match memories::numbered_in(db, n, project)? {
            Some(record) if index.put(&record, project, &names.of(db, &record.subjects)?) => {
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
            index.put(&record, meta.attributes.project, &names.of(db, &record.subjects)?);
        }
    }
    Ok(index)
}
