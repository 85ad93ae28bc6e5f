//! A file's next content, and where each of its memories will then be.

use std::collections::HashSet;

use mempane_domain::{FileRow, LineRow, Whereabouts};
use mempane_formats::editable::Document;
use mempane_protocol::FileChange;
use similar::{Algorithm, DiffTag, capture_diff_slices};

struct Stretch {
    /// The index of its row. Without one, these are the lines between two memories.
    row: Option<usize>,
    lines: Vec<String>,
}

pub struct Rewrite {
    original: Document,
    stretches: Vec<Stretch>,
    /// Of each row's stretch.
    places: Vec<usize>,
}

impl Rewrite {
    /// `rows` are in the file's order. `dropped` are lines that belong to none of them.
    pub fn of(document: &Document, rows: &[LineRow], dropped: &HashSet<usize>) -> Self {
        let all = &document.lines;
        let between = |from: usize, to: usize| Stretch {
            row: None,
            lines: (from..to).filter(|at| !dropped.contains(at)).map(|at| all[at].clone()).collect(),
        };
        let (mut stretches, mut places, mut done) = (Vec::new(), Vec::new(), 0);
        for (row, LineRow { state, .. }) in rows.iter().enumerate() {
            let start = state.start.clamp(done, all.len());
            let length = if state.whereabouts == Whereabouts::In { state.length } else { 0 };
            stretches.push(between(done, start));
            done = (start + length).min(all.len());
            places.push(stretches.len());
            stretches.push(Stretch { row: Some(row), lines: all[start..done].into() });
        }
        stretches.push(between(done, all.len()));
        Self { original: document.clone(), stretches, places }
    }

    pub fn lines_of(&self, row: usize) -> &[String] {
        &self.stretches[self.places[row]].lines
    }

    /// Returns what was there.
    pub fn set(&mut self, row: usize, lines: Vec<String>) -> Vec<String> {
        std::mem::replace(&mut self.stretches[self.places[row]].lines, lines)
    }

    /// With empty lines around it, so that it does not run into its neighbours.
    pub fn set_apart(&mut self, row: usize) {
        let (place, blank) = (self.places[row], self.original.blank_line());
        let is_text = |line: &String| !line.trim().is_empty();
        if self.stretches[..place].iter().rev().find_map(|stretch| stretch.lines.last()).is_some_and(is_text)
        {
            self.stretches[place - 1].lines.push(blank.clone());
        }
        if self.stretches[place + 1..].iter().find_map(|stretch| stretch.lines.first()).is_some_and(is_text) {
            self.stretches[place + 1].lines.insert(0, blank);
        }
    }

    pub fn document(&self) -> Document {
        self.original.with_lines(self.stretches.iter().flat_map(|stretch| stretch.lines.clone()).collect())
    }

    /// For each row.
    pub fn starts(&self) -> Vec<usize> {
        let (mut starts, mut at) = (Vec::new(), 0);
        for stretch in &self.stretches {
            starts.extend(stretch.row.map(|_| at));
            at += stretch.lines.len();
        }
        starts
    }
}

/// A flagged line may have a secret, and is shown as dots.
pub fn differences(file: &FileRow, before: &Document, after: &Document) -> Vec<FileChange> {
    let [before, after] = [before, after].map(|document| {
        document.lines.iter().map(|line| line.trim_end_matches(['\r', '\n']).to_owned()).collect::<Vec<_>>()
    });
    let steps = capture_diff_slices(Algorithm::Myers, &before, &after);
    let changed = steps.iter().map(|step| step.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changed
        .map(|(_, old, new)| FileChange {
            path: file.content.path.clone(),
            kind: file.state.kind,
            line: old.start as u32 + 1,
            removed: match file.state.flags.iter().any(|flag| old.contains(&(flag.line as usize - 1))) {
                true => vec!["…".into(); old.len()],
                false => before[old].into(),
            },
            added: after[new].into(),
        })
        .collect()
}
