//! Cards and the word index. They live in memory alone, so no index term is ever on disk, and each project has
//! its own word statistics. A project is loaded when it is first searched, and then follows the store's changes.

mod card;
mod shelf;
mod vectors;
mod words;

pub use card::{Base, Card, NEVER, Traits, digest};
use foldhash::HashMap;
use mempane_protocol::{Result, Time};
pub use shelf::Shelf;
pub use words::{Slot, TermId, WordIndex};

use crate::store::{
    Db,
    memories::{self, Record},
    people,
    projects::ProjectRow,
};

#[derive(Default)]
pub struct Catalog {
    /// By project id, each with the project's number.
    shelves: HashMap<String, (i64, Shelf)>,
    /// Rows that were read during the open transaction, and must be read again if it is rolled back.
    uncommitted: Vec<i64>,
}

/// The names of the people that memories are about, looked up once for each pass.
#[derive(Default)]
struct Names(HashMap<String, Vec<String>>);

impl Names {
    fn of(&mut self, db: &Db, record: &Record) -> Result<Vec<String>> {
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

impl Shelf {
    /// Some memories of a shelf, with the words that they had at that time.
    pub fn as_it_was<'a>(db: &Db, cards: impl Iterator<Item = &'a Card>, time: Time) -> Result<Self> {
        let (mut shelf, mut names) = (Self::default(), Names::default());
        for card in cards {
            if let Some(mut record) = memories::numbered(db, card.n)? {
                memories::rewind(db, &mut record, time)?;
                shelf.put(&record, card.traits.project, &names.of(db, &record)?);
            }
        }
        Ok(shelf)
    }
}

impl Catalog {
    /// Only for a project that `prepare` was given.
    pub fn shelf(&self, project: &ProjectRow) -> &Shelf {
        &self.shelves[&project.id].1
    }

    pub fn prepare<'a>(&mut self, db: &Db, projects: impl IntoIterator<Item = &'a ProjectRow>) -> Result<()> {
        self.follow(db).inspect_err(|_| self.shelves.clear())?;
        for project in projects {
            if !self.shelves.contains_key(&project.id) {
                let (mut shelf, mut names) = (Shelf::default(), Names::default());
                memories::each_in(db, &project.id, |record| {
                    shelf.put(&record, project.n, &names.of(db, &record)?);
                    Ok(())
                })?;
                let sql = "SELECT n, body FROM vectors v CROSS JOIN memories m ON m.id = v.memory JOIN contents c ON c.id = v.content WHERE project = ?";
                db.each(
                    sql,
                    [&project.id],
                    |row| Ok((row.get(0)?, row.get(1)?)),
                    |(n, vector)| {
                        shelf.set_vector(n, vector);
                        Ok(())
                    },
                )?;
                self.shelves.insert(project.id.clone(), (project.n, shelf));
            }
        }
        Ok(())
    }

    fn follow(&mut self, db: &Db) -> Result<()> {
        let mut changed = db.with_changes(|changes| std::mem::take(&mut changes.memories));
        changed.sort_unstable();
        changed.dedup();
        self.uncommitted.extend(&changed);
        if changed.is_empty() || self.shelves.is_empty() {
            return Ok(());
        }
        let (mut names, mut gone) = (Names::default(), Vec::new());
        for n in changed {
            let Some(record) = memories::numbered(db, n)? else {
                gone.push(n);
                continue;
            };
            let Some((project, shelf)) = self.shelves.get_mut(&record.project) else { continue };
            if shelf.put(&record, *project, &names.of(db, &record)?) {
                let sql = "SELECT body FROM vectors v JOIN contents c ON c.id = v.content WHERE memory = ?";
                shelf.set_vector(n, db.value(sql, [&record.id])?.unwrap_or_default());
            } else {
                self.shelves.remove(&record.project);
            }
        }
        for (_, shelf) in self.shelves.values_mut() {
            // From the end, so that little of each list of postings has to move.
            gone.iter().rev().for_each(|n| shelf.remove(*n));
        }
        self.shelves.retain(|_, (_, shelf)| !shelf.is_mostly_vacant());
        Ok(())
    }

    pub fn mark(&self) -> usize {
        self.uncommitted.len()
    }

    pub fn rolled_back_to(&mut self, mark: usize, db: &Db) {
        db.with_changes(|changes| changes.memories.extend(self.uncommitted.drain(mark..)));
    }

    pub fn committed(&mut self) {
        self.uncommitted = Vec::new();
    }

    pub fn forget(&mut self, project: &str) {
        self.shelves.remove(project);
    }
}
