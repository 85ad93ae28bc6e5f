//! How an import knows what it has brought before: by a record's whole text, or else by the lines of a note.

use mempane_domain::{Hash, MemoryId, ProjectId, digest, distinct, text};
use mempane_formats::Record;
use mempane_gate::{Fields, inspect};
use mempane_protocol::{IMPORT, Kind, Outcome, Result, State, json};
use mempane_store::{imports::marks, ledger, memories};

use crate::{
    context::{ReadContext, WriteContext},
    rules::{erasure::Plan, standing},
};

pub struct Marks {
    whole: Hash,
    /// What it says, in whichever project.
    pub digest: u64,
    /// It is read because its file changed, and not because the owner asked.
    is_rescan: bool,
    lines: Vec<(String, Hash)>,
    /// The memories of the note's earlier versions, which it replaces.
    earlier: Vec<MemoryId>,
    /// The memory that it arrived as before.
    pub arrived_as: Option<MemoryId>,
}

impl Marks {
    /// Makes a changed note replace its earlier version. If the owner has dealt with that, only the new lines stay.
    pub fn recognise(
        cx: &WriteContext,
        project: &ProjectId,
        path: Option<&str>,
        is_rescan: bool,
        record: &mut Record,
    ) -> Result<Self> {
        let write = &record.write;
        let original = record.original.as_ref().map(|original| &original.id);
        let event = write.observed_at.filter(|_| write.kind == Some(Kind::Episodic));
        let text = text::canonical(&write.text);
        let identity = json(&(&write.key, &write.subjects, event, original));
        let whole = cx.db.secret.hash("import mark", &[project.as_str(), &text, &identity]);
        let digest = digest(&json(&(&text, &identity)));
        let mut marks = Self { whole, digest, is_rescan, lines: vec![], earlier: vec![], arrived_as: None };
        marks.arrived_as = marks.marked_by(cx, whole)?;
        if let Some(id) = original.filter(|_| marks.arrived_as.is_none()) {
            let is_same = |own: &mempane_domain::Record| {
                own.project == project && text::canonical(&own.content.text) == text
            };
            marks.arrived_as = memories::get(cx.db, &MemoryId::new(id))?.filter(is_same).map(|own| own.id);
        }
        let Some(path) = path.filter(|_| !record.own_lines.is_empty()) else { return Ok(marks) };
        for line in std::mem::take(&mut record.own_lines) {
            let mark = cx
                .db
                .secret
                .hash("import place", &[project.as_str(), path, &record.file, &line.to_lowercase()]);
            marks.lines.push((line, mark));
        }
        // A note can change back to what it once was.
        if marks
            .arrived_as
            .as_ref()
            .map(|id| fate(cx, id))
            .transpose()?
            .is_none_or(|fate| fate == Fate::Replaced)
        {
            marks.compare_lines(cx, record)?;
        }
        Ok(marks)
    }

    /// What a date or a rule erased is no longer there, and comes again if the owner asks for the file.
    fn marked_by(&self, cx: &WriteContext, mark: Hash) -> Result<Option<MemoryId>> {
        let Some(memory) = marks::memory_of(cx.db, mark)? else { return Ok(None) };
        if memories::exists(cx.db, &memory)? || self.is_rescan || ledger::was_erased_by_hand(cx.db, &memory)?
        {
            return Ok(Some(memory));
        }
        marks::delete(cx.db, mark).map(|()| None)
    }

    fn compare_lines(&mut self, cx: &WriteContext, record: &mut Record) -> Result<()> {
        let mut unchanged = None;
        let mut has_news = false;
        let mut has_dropped = false;
        for (line, mark) in std::mem::take(&mut self.lines) {
            match self.marked_by(cx, mark)?.map(|id| fate(cx, &id).map(|fate| (fate, id))).transpose()? {
                // Without one of its lines, a secret might no longer look like one.
                Some((Fate::DealtWith, id)) if has_dropped || !is_never_stored(cx, &record.write.text)? => {
                    has_dropped = true;
                    record.drop_line(&line);
                    unchanged = Some(id);
                    continue;
                }
                Some((Fate::Waiting, id)) => {
                    self.earlier.push(id.clone());
                    unchanged = Some(id);
                }
                Some((Fate::AsImported, id)) => {
                    record.write.supersedes.get_or_insert(id.to_string());
                    self.earlier.push(id);
                    has_news = true;
                }
                _ => has_news = true,
            }
            self.lines.push((line, mark));
        }
        self.arrived_as = unchanged.filter(|_| !has_news);
        Ok(())
    }

    pub fn leave(self, cx: &WriteContext, batch: &str, memory: &MemoryId, outcome: Outcome) -> Result<()> {
        let is_new = outcome != Outcome::Duplicate;
        if is_new && !self.earlier.is_empty() {
            replace(cx, memories::get_all(cx.db, &distinct(self.earlier))?, memory)?;
        }
        let mut own = self.lines.iter().map(|(_, mark)| mark).chain([&self.whole]);
        own.try_for_each(|mark| marks::put(cx.db, *mark, batch, memory, is_new))
    }
}

/// What was never in force is withdrawn, and its marks with it, or they would read as the owner's erasure.
fn replace(cx: &WriteContext, earlier: Vec<mempane_domain::Record>, successor: &MemoryId) -> Result<()> {
    let (waiting, mut served): (Vec<_>, Vec<_>) =
        earlier.into_iter().partition(|old| old.state == State::Pending);
    for old in waiting {
        marks::delete_all_of(cx.db, std::slice::from_ref(&old.id))?;
        Plan::new(cx, vec![old])?.execute(cx, None)?;
    }
    served.retain(|old| old.state == State::Active);
    match memories::get(cx.db, successor)? {
        Some(new) if new.state == State::Active && !served.is_empty() => {
            standing::supersede(cx, &new, served)
        }
        _ => Ok(()),
    }
}

#[derive(PartialEq)]
enum Fate {
    AsImported,
    Waiting,
    /// By a later import.
    Replaced,
    DealtWith,
}

fn fate(cx: &ReadContext, id: &MemoryId) -> Result<Fate> {
    let Some(memory) = memories::get(cx.db, id)? else { return Ok(Fate::DealtWith) };
    if memory.revision > 1
        || memory.paused
        || memory.pinned
        || memory.confirmed
        || memory.chosen_end.is_some()
    {
        return Ok(Fate::DealtWith);
    }
    let successor = memory.superseded_by.as_ref().map(|id| memories::get(cx.db, id)).transpose()?.flatten();
    Ok(match memory.state {
        State::Active => Fate::AsImported,
        State::Pending => Fate::Waiting,
        State::Superseded if successor.is_some_and(|successor| successor.author == IMPORT) => Fate::Replaced,
        _ => Fate::DealtWith,
    })
}

fn is_never_stored(cx: &ReadContext, text: &String) -> Result<bool> {
    let fields = Fields::default().with_long("text", Some(text));
    Ok(!inspect::never_stored(&fields, None, &cx.directory()?.allowed_values).is_empty())
}
