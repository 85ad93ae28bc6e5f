//! A file's new lines on their way through the gate.

use std::{collections::HashSet, path::Path, sync::Arc};

use mempane_domain::{
    ActorId, FileRow, Flag, LineRow, LineState, Managed, Mark, MemoryId, Phase, ProjectRow, Record,
};
use mempane_formats::editable::{Form, Passage};
use mempane_gate::{Arrival, Submitter, inspect};
use mempane_protocol::{
    FileKind, IMPORT, Kind, MemoryWrite, Outcome, Reason, ReasonCode, Result, Rule, Source, SourceType,
    Written,
};
use mempane_store::{managed, memories};

use super::matching::{Marked, Shift};
use crate::{
    context::WriteContext,
    methods::memory::draft::Draft,
    rules::{
        files::{
            lead,
            reading::{self, OnDisk},
        },
        outcome::{as_reason, refused},
        schedule,
    },
};

/// Guesses at categories and contradictions take long, and so are made for that many lines at a time.
const MOST_COMPARED: usize = 500;
const MOST_FLAGS: usize = 200;

pub struct Intake<'a> {
    cx: &'a WriteContext<'a>,
    file: &'a FileRow,
    on_disk: &'a OnDisk,
    shift: &'a Shift,
    project: Arc<ProjectRow>,
}

impl<'a> Intake<'a> {
    /// Nothing is stored during a pause, or while the firm's policy cannot be read. Its end makes the file stale.
    pub fn unless_paused(
        cx: &'a WriteContext,
        file: &'a FileRow,
        on_disk: &'a OnDisk,
        shift: &'a Shift,
    ) -> Result<Option<Self>> {
        let directory = cx.directory()?;
        let is_open = |project: &&Arc<ProjectRow>| {
            !project.paused
                && !directory.paused
                && directory.firm.trouble().is_none()
                && !file.state.is_being_released()
        };
        let project = directory.project(&file.project).filter(is_open).cloned();
        Ok(project.map(|project| Self { cx, file, on_disk, shift, project }))
    }

    /// It was there when managing began.
    fn is_first_reading(&self) -> bool {
        self.file.state.phase == Phase::New && !self.file.state.came_later
    }

    fn may_be_taken_out(&self) -> bool {
        self.file.state.kind == FileKind::Memory && !self.is_first_reading()
    }

    /// A line that was refused is read again each time, and is no new one for that.
    fn is_new_in_own_memory(&self, marked: &Marked) -> bool {
        let lines = &self.file.state.outline[marked.passage.lines.clone()];
        let is_its = |flag: &Flag| flag.mark == marked.body || lines.contains(&flag.mark);
        self.may_be_taken_out()
            && (self.shift.has_new_line_in(&marked.passage) || !self.file.state.flags.iter().any(is_its))
    }

    fn is_memory(&self, passage: &Passage) -> bool {
        let is_statement = !passage.text.trim_end_matches('*').ends_with(':');
        match passage.form {
            // A heading is left bare when its last line is taken out.
            Form::Label if is_statement && self.shift.has_new_line_in(passage) => true,
            Form::Label | Form::Aside => reading::is_dangerous(self.cx, &passage.text),
            _ => true,
        }
    }

    fn new_line(&self, marked: &Marked, record: &Record) -> LineState {
        let heading = &marked.passage.heading;
        let mut line = LineState {
            heading: (heading.len(), managed::mark(self.cx.db, heading)),
            said: Some(managed::mark(self.cx.db, &record.content.text)),
            rank: usize::MAX,
            stays: true,
            ..Default::default()
        };
        marked.give_to(&mut line);
        line
    }

    fn save(&self, record: &Record, mut state: LineState) -> Result<()> {
        // The owner may have paused an imported copy of it before.
        let was_asked_out = record.paused && self.is_first_reading();
        state.is_wanted =
            self.may_be_taken_out() || was_asked_out || lead::is_wanted(self.cx, self.file, &state, record)?;
        let mut row =
            LineRow { file: self.file.id.clone(), memory: record.id.clone(), state, ..Default::default() };
        managed::save_line(self.cx.db, &mut row)
    }

    /// An index's line that only points to a topic goes with that topic's memory.
    fn tie_to_topic(&self, marked: &Marked) -> Result<bool> {
        let db = self.cx.db;
        let Some((name, hint)) =
            marked.passage.pointer().filter(|_| !reading::is_dangerous(self.cx, &marked.passage.text))
        else {
            return Ok(false);
        };
        let path = Path::new(&self.file.content.path).with_file_name(name);
        let Some(topic) = managed::at(db, &path.to_string_lossy())?.filter(|topic| topic.state.is_whole)
        else {
            return Ok(false);
        };
        let (rows, records) = lead::rows_of(self.cx, &topic)?;
        let is_current =
            |(row, _): &(&LineRow, &Record)| row.state.whereabouts != mempane_domain::Whereabouts::Gone;
        let Some((row, record)) = rows.iter().zip(&records).find(is_current) else { return Ok(false) };
        let follows = mempane_formats::is_hint_for(hint, &record.content.text);
        if follows {
            self.save(
                record,
                LineState { follows, heading: row.state.heading, ..self.new_line(marked, record) },
            )?;
        }
        Ok(follows)
    }

    /// A planted order must not stay in the file by carrying a secret, so it goes to review without that.
    fn storable_text(&self, marked: &Marked) -> Result<String> {
        let text = marked.passage.reading();
        let is_plain_sign = |sign: &Reason| sign.rule != Some(Rule::Harmful);
        if !self.is_new_in_own_memory(marked) || !inspect::signs_of_danger(&text).iter().any(is_plain_sign) {
            return Ok(text);
        }
        let secrets: Vec<_> =
            reading::secrets_in(self.cx, &text)?.into_iter().filter_map(|secret| secret.span).collect();
        let is_secret = |at: u32| secrets.iter().any(|span| (span.start..span.end).contains(&at));
        Ok((0..).zip(text.chars()).map(|(at, own)| if is_secret(at) { '*' } else { own }).collect())
    }

    fn write(&self, marked: &Marked, is_compared: bool) -> Result<Written> {
        let (cx, path) = (self.cx, &self.file.content.path);
        let text = self.storable_text(marked)?;
        let write = MemoryWrite {
            kind: inspect::gives_orders(&text).then_some(Kind::Procedural),
            text,
            source: Some(Source { r#type: SourceType::Import, r#ref: Some(path.clone()) }),
            observed_at: self.on_disk.modified.filter(|time| self.is_first_reading() && *time < cx.now),
            ..Default::default()
        };
        let mut draft = Draft::new(cx, Submitter::Import, write)?;
        draft.arrival = Some(Arrival { file: Some(path.clone()), is_compared, ..Default::default() });
        (draft.record.author, draft.record.editor) = (ActorId::new(IMPORT), ActorId::new(IMPORT));
        draft.record.managed = if self.file.state.is_foreign { Managed::Unapproved } else { Managed::Served };
        let stored = cx.keep_if(|| draft.store(cx, &self.project), |written| written.id.is_some());
        stored.or_else(|error| as_reason(error).map(|reason| refused(vec![reason])))
    }

    fn attach(&self, marked: &Marked, id: &str, written: &Written) -> Result<()> {
        let Some(mut record) = memories::get(self.cx.db, &MemoryId::new(id))? else { return Ok(()) };
        if !record.is_managed() {
            record.managed = Managed::Served;
            schedule::save(self.cx, &mut record)?;
        }
        let is_alarming =
            |reason: &Reason| matches!(reason.code, ReasonCode::Suspicious | ReasonCode::RejectedBefore);
        let leaves = self.is_new_in_own_memory(marked)
            && written.review.is_some()
            && written.reasons.iter().any(is_alarming);
        self.save(&record, LineState { stays: !leaves, ..self.new_line(marked, &record) })
    }

    /// The lines that are to blame by themselves, or else all of it. A key block is never taken apart.
    fn flags_for(&self, marked: &Marked, reasons: Vec<Reason>) -> Result<Vec<Flag>> {
        let Passage { lines, text, .. } = &marked.passage;
        let flag = |mark: Mark, at: usize, mut reasons: Vec<Reason>| {
            reasons.iter_mut().for_each(|reason| (reason.field, reason.span) = (None, None));
            reasons.dedup();
            Flag { mark, line: at as u32 + 1, reasons }
        };
        let mut flags = Vec::new();
        for at in lines.clone().filter(|_| lines.len() > 1 && !text.contains("-----BEGIN")) {
            let secrets = reading::secrets_in(self.cx, &self.on_disk.document.lines[at])?;
            flags.extend((!secrets.is_empty()).then(|| flag(self.file.state.outline[at], at, secrets)));
        }
        Ok(if flags.is_empty() { vec![flag(marked.body, lines.start, reasons)] } else { flags })
    }

    /// Returns the flags of those that cannot be stored.
    pub fn take(&self, passages: &[Marked]) -> Result<Vec<Flag>> {
        let withdrawn: HashSet<_> = self.file.state.withdrawn.iter().collect();
        let is_withdrawn = |marked: &Marked| {
            let lines = &self.file.state.outline[marked.passage.lines.clone()];
            withdrawn.contains(&marked.body) || lines.iter().any(|line| withdrawn.contains(line))
        };
        let mut flags = Vec::new();
        let memories =
            passages.iter().filter(|marked| !is_withdrawn(marked) && self.is_memory(&marked.passage));
        for (count, marked) in memories.enumerate() {
            if self.tie_to_topic(marked)? {
                continue;
            }
            let written = self.write(marked, count < MOST_COMPARED)?;
            match written.id.as_ref().filter(|_| written.outcome != Outcome::Refused) {
                Some(id) => self.attach(marked, id, &written)?,
                None if flags.len() < MOST_FLAGS => flags.extend(self.flags_for(marked, written.reasons)?),
                None => {}
            }
        }
        Ok(flags)
    }
}
