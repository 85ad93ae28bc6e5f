//! The store's side of the sentence model: which one it is, and the memories that wait for a vector.

use std::{collections::HashMap, ops::Range};

use mempane_domain::{MemoryId, ProjectId, ProjectRow, Record, text};
use mempane_gate::Text;
use mempane_protocol::{Action, Event, IndexStatus, Result};
use mempane_store::{memories, vectors};

use crate::{
    context::{Notice, ReadContext, WriteContext, audit},
    indexes::StoreVersion,
    rules::filing::{self, ByMeaning},
    transactions::Call,
};

/// A project's share of one round, which is how long a new memory elsewhere has to wait.
const MEMORIES_PER_TURN: u32 = 32;
const BYTES_PER_TURN: usize = 8_192;

pub struct Unencoded {
    id: MemoryId,
    project: ProjectId,
    revision: u32,
    text: String,
}

impl Unencoded {
    pub fn passages(&self) -> impl Iterator<Item = &str> {
        text::passages(&self.text).into_iter().map(|range| &self.text[range])
    }
}

#[derive(Default)]
struct Backlog {
    /// The numbers that are still to be looked at. The newest are last, and go first.
    stretches: Vec<Range<i64>>,
    known_below: i64,
}

impl Backlog {
    fn take_turn(&mut self, cx: &ReadContext, project: &ProjectRow) -> Result<Vec<Record>> {
        let end = vectors::last_number(cx.db, &project.id)? + 1;
        if end > self.known_below {
            self.stretches.push(self.known_below..end);
            self.known_below = end;
        }
        while let Some(stretch) = self.stretches.last_mut() {
            let mut records = vectors::missing(cx.db, &project.id, stretch, MEMORIES_PER_TURN)?;
            let mut bytes = 0;
            records.retain(|record| {
                bytes += record.content.text.len();
                bytes - record.content.text.len() < BYTES_PER_TURN
            });
            if let Some(oldest) = records.last() {
                stretch.end = oldest.n;
                return Ok(records);
            }
            self.stretches.pop();
        }
        Ok(vec![])
    }
}

/// Where the search for memories without a vector goes on. The projects take turns.
#[derive(Default)]
pub struct VectorSearch {
    backlogs: HashMap<ProjectId, Backlog>,
    /// When it last found none.
    done_at: Option<StoreVersion>,
}

impl VectorSearch {
    pub fn next(&mut self, call: &Call) -> Result<Vec<Unencoded>> {
        let version = call.store.committed().version;
        if self.done_at == Some(version) {
            return Ok(vec![]);
        }
        let records = call.survey(|cx| {
            let found = self.round(cx)?;
            if !found.is_empty() || vectors::count_missing(cx.db)? == 0 {
                return Ok(found);
            }
            // A memory that was corrected or moved keeps its number.
            self.backlogs.clear();
            self.round(cx)
        })?;
        self.done_at = records.is_empty().then_some(version);
        let unencoded = |record: Record| Unencoded {
            id: record.id,
            project: record.project,
            revision: record.revision,
            text: record.content.text,
        };
        Ok(records.into_iter().map(unencoded).collect())
    }

    fn round(&mut self, cx: &ReadContext) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for project in &cx.directory()?.projects {
            records.extend(self.backlogs.entry(project.id.clone()).or_default().take_turn(cx, project)?);
        }
        Ok(records)
    }
}

pub fn index_status(cx: &ReadContext) -> Result<IndexStatus> {
    Ok(IndexStatus { pending: vectors::count_missing(cx.db)? })
}

/// With another edition, the vectors are computed again.
pub fn choose(cx: &WriteContext, choice: Option<&str>, edition: &str) -> Result<()> {
    if vectors::model(cx.db)?.as_deref() == choice && vectors::edition(cx.db)?.unwrap_or_default() == edition
    {
        return Ok(());
    }
    let choice = choice.map(|choice| cx.screen(Text::short("folder", choice.into()))).transpose()?;
    vectors::choose_model(cx.db, choice.as_ref(), edition)?;
    cx.directory()?.projects.iter().for_each(|project| cx.discard_index(&project.id));
    audit::entry(Action::Settings).log(cx)
}

/// The texts whose vectors it takes to file these memories.
pub fn topic_examples(cx: &ReadContext, memories: &[Unencoded]) -> Result<Vec<String>> {
    let directory = cx.directory()?;
    let projects =
        directory.projects.iter().filter(|project| memories.iter().any(|own| own.project == project.id));
    Ok(projects.flat_map(|project| filing::examples(project)).flat_map(|(_, examples)| examples).collect())
}

/// Each memory with the vectors of its passages.
pub fn store_vectors(
    cx: &WriteContext,
    encoded: &[(Unencoded, Vec<Vec<f32>>)],
    examples: &HashMap<String, Vec<f32>>,
) -> Result<()> {
    let directory = cx.directory()?;
    for of_project in encoded.chunk_by(|(one, _), (other, _)| one.project == other.project) {
        let Some(project) = directory.project(&of_project[0].0.project) else { continue };
        let by_meaning = ByMeaning::of(project, examples);
        let mut ids = Vec::new();
        for (memory, vectors) in of_project {
            let is_current =
                |record: &Record| record.revision == memory.revision && record.project == project.id;
            if let Some(record) = memories::get(cx.db, &memory.id)?.filter(is_current)
                && by_meaning.file(cx, &record, &vectors[0])?
            {
                ids.push(record.id.into());
            }
            vectors::put(cx.db, &memory.id, memory.revision, vectors)?;
        }
        if !ids.is_empty() {
            cx.notify(Notice::Inspectors(Event::Memories {
                project: project.id.to_string(),
                action: Action::Change,
                ids,
            }));
        }
    }
    Ok(())
}
