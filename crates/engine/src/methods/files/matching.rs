//! Which of a file's passages is which memory, after anybody's changes.

use std::collections::HashMap;

use mempane_domain::{Goal, LineState, Mark};
use mempane_formats::editable::{Form, Passage};
use mempane_store::managed;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::context::ReadContext;

pub struct Marked {
    pub passage: Passage,
    pub body: Mark,
    pub reading: Mark,
    pub is_taken: bool,
}

impl Marked {
    pub fn of(cx: &ReadContext, passage: Passage) -> Self {
        let [body, reading] = [&passage.text, &passage.reading()].map(|text| managed::mark(cx.db, text));
        Self { passage, body, reading, is_taken: false }
    }

    fn is_bare(&self) -> bool {
        matches!(self.passage.form, Form::Label | Form::Aside)
    }

    pub fn give_to(&self, line: &mut LineState) {
        line.is_bare = self.is_bare();
        (line.start, line.length) = (self.passage.lines.start, self.passage.lines.len());
        (line.body, line.reading) = (self.body, self.reading);
    }
}

/// Where the gaps between a file's old lines are among its new ones.
pub struct Shift {
    gaps: Vec<usize>,
    is_new: Vec<bool>,
}

impl Shift {
    pub fn between(old: &[Mark], new: &[Mark]) -> Self {
        let mut shift = Self { gaps: vec![0], is_new: vec![false; new.len()] };
        for (tag, from, to) in
            capture_diff_slices(Algorithm::Patience, old, new).iter().map(|step| step.as_tag_tuple())
        {
            shift.is_new[to.clone()].fill(tag != DiffTag::Equal);
            // A gap stays after the line that it followed.
            let after =
                |count: usize| if count == from.len() { to.end } else { (to.start + count).min(to.end) };
            let last = shift.gaps.last().copied().unwrap_or(0);
            shift.gaps.extend(
                (1..=from.len()).map(|count| if tag == DiffTag::Delete { last } else { after(count) }),
            );
        }
        shift
    }

    pub fn gap(&self, old: usize) -> usize {
        self.gaps.get(old).copied().unwrap_or(self.is_new.len())
    }

    pub fn has_new_line_in(&self, passage: &Passage) -> bool {
        self.is_new[passage.lines.clone()].contains(&true)
    }
}

pub struct Candidates {
    pub all: Vec<Marked>,
    by_body: HashMap<Mark, Vec<usize>>,
}

impl Candidates {
    pub fn new(all: Vec<Marked>) -> Self {
        let mut by_body = HashMap::<Mark, Vec<usize>>::new();
        all.iter().enumerate().for_each(|(at, marked)| by_body.entry(marked.body).or_default().push(at));
        Self { all, by_body }
    }

    /// Of those that are free, the nearest to the line's place. With `reading`, it must be under the same headings.
    pub fn take(&mut self, body: Mark, reading: Option<Mark>, line: &LineState) -> Option<&Marked> {
        let (same, start) = (self.by_body.get_mut(&body)?, line.start);
        let may_change_form = matches!(line.goal, Some(Goal::Becoming { .. }));
        let fits = |place: &usize| {
            let marked = &self.all[same[*place]];
            reading.is_none_or(|reading| marked.reading == reading)
                && (may_change_form || line.is_bare || !marked.is_bare())
        };
        let next = same.partition_point(|at| self.all[*at].passage.lines.start < start);
        let nearest = [(next..same.len()).find(fits), (0..next).rev().find(fits)].into_iter().flatten();
        let place = nearest.min_by_key(|place| self.all[same[*place]].passage.lines.start.abs_diff(start))?;
        let marked = &mut self.all[same.remove(place)];
        marked.is_taken = true;
        Some(marked)
    }

    /// A gap inside a passage moves to its end.
    pub fn gap_near(&self, gap: usize) -> usize {
        let around = self.all.partition_point(|marked| marked.passage.lines.end <= gap);
        self.all
            .get(around)
            .map(|marked| &marked.passage.lines)
            .filter(|lines| lines.start < gap)
            .map_or(gap, |lines| lines.end)
    }
}
