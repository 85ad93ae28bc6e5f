//! The lines that say a text in a document's own manner.

use super::{Document, Form, Passage, Setting};
use crate::{front_matter, index::Pointer, markdown};

fn after_marker(marker: &str, text: &str) -> String {
    let indentation = marker.replace(|c: char| c != '\t', " ");
    format!("{marker}{}", text.replace('\n', &format!("\n{indentation}")))
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// From "Column: cell; Column: cell".
fn row(columns: &[String], text: &str) -> Option<String> {
    // The bar that ends a row starts no column.
    let columns = columns.strip_suffix(&[String::new()]).unwrap_or(columns);
    let mut cells = vec![String::new(); columns.len()];
    let mut current = columns.first().filter(|first| first.is_empty()).map(|_| 0);
    for part in on_one_line(text).replace('|', "\\|").split("; ") {
        let cell_of = |(at, column): (usize, &String)| {
            Some((at, part.strip_prefix(column.as_str())?.strip_prefix(": ")?))
        };
        let (at, cell) = columns.iter().enumerate().find_map(cell_of).or(current.map(|at| (at, part)))?;
        let separator = if cells[at].is_empty() { "" } else { "; " };
        cells[at].extend([separator, cell]);
        current = Some(at);
    }
    Some(format!("| {} |", cells.join(" | ")))
}

fn description(text: &str) -> String {
    format!("description: {}", serde_json::Value::from(on_one_line(text)))
}

impl Document {
    fn lines_of(&self, text: &str) -> Vec<String> {
        text.lines().map(|line| line.to_owned() + self.ending()).collect()
    }

    /// For a text that has no place in it yet.
    pub fn item(&self, text: &str) -> Vec<String> {
        self.lines_of(&after_marker("- ", text.trim()))
    }

    /// The lines to add at its end, or `None` if it has that text already.
    pub fn appendix(&self, text: &str) -> Option<Vec<String>> {
        let passages = self.passages(&Setting { path: None, may_be_whole: false, is_fit: &|_| true });
        let ends_in_item = passages.last().is_none_or(|last| last.form == Form::Item);
        let needs_gap = !ends_in_item && self.lines.last().is_some_and(|last| !last.trim().is_empty());
        let lines = needs_gap.then(|| self.blank_line()).into_iter().chain(self.item(text));
        passages.iter().all(|passage| passage.text != text.trim()).then(|| lines.collect())
    }

    /// A description stays only where the new text still opens with one.
    fn topic(&self, text: &str) -> Vec<String> {
        let (length, place) = self.front_matter_lines();
        // An earlier correction may have taken it out.
        let name = self.lines[..length].iter().position(|line| line.starts_with("name:"));
        let place = place.or(name.map(|name| name + 1..name + 1));
        let gap = self.lines[length..].iter().take_while(|line| line.trim().is_empty()).count();
        let mut lines = self.lines[..length + gap].to_vec();
        let present = front_matter::fields(front_matter::split(&self.plain_text()).0).remove("description");
        let opening = text.split_once("\n\n").filter(|(first, _)| place.is_some() && !first.contains('\n'));
        if let Some(place) = place.filter(|_| opening.map(|(first, _)| first) != present.as_deref()) {
            lines.splice(place, opening.iter().flat_map(|(first, _)| self.lines_of(&description(first))));
        }
        lines.extend(self.lines_of(opening.map_or(text, |(_, body)| body)));
        lines
    }

    /// The plainest first.
    fn wordings(&self, passage: &Passage, text: &str) -> Vec<Vec<String>> {
        let first = &self.lines[passage.lines.start];
        let indentation = &first[..first.len() - first.trim_start().len()];
        let in_list =
            |marker: &str| vec![after_marker(marker, text), after_marker(marker, &on_one_line(text))];
        let texts = match &passage.form {
            Form::Whole => return vec![self.topic(text)],
            Form::Item => in_list(markdown::marker_of(first)),
            Form::Row(columns) => Vec::from_iter(row(columns, text)),
            Form::Description => vec![description(text)],
            Form::Label if first.starts_with('#') => {
                vec![after_marker(markdown::marker_of(first), &on_one_line(text))]
            }
            _ => [vec![after_marker(indentation, text)], in_list(&format!("{indentation}- "))].concat(),
        };
        texts.iter().map(|text| self.lines_of(text)).collect()
    }

    /// Lines for the passage's place that are read as one passage again, and leave the others as they are.
    pub fn reworded(&self, setting: &Setting, passage: &Passage, text: &str) -> Option<Vec<String>> {
        let others = |passages: &[Passage]| -> Vec<String> {
            let others = passages.iter().filter(|other| other.lines.start != passage.lines.start);
            others.map(|other| other.text.clone()).collect()
        };
        let before = others(&self.passages(setting));
        let mut lines = self.wordings(passage, text.trim()).into_iter().find(|lines| {
            let mut changed = self.clone();
            changed.lines.splice(passage.lines.clone(), lines.clone());
            let after = changed.passages(setting);
            let place = passage.lines.start..passage.lines.start + lines.len();
            after.iter().any(|own| own.lines == place) && others(&after) == before
        })?;
        // Its last line ends as the old one did.
        let old = &self.lines[passage.lines.end - 1];
        let last = lines.last_mut()?;
        last.truncate(last.trim_end_matches(['\r', '\n']).len());
        last.push_str(&old[old.trim_end_matches(['\r', '\n']).len()..]);
        Some(lines)
    }

    /// An index's line that points to the same file, with the start of that topic's new text as its hint.
    pub fn repointed(passage: &Passage, topic: &str) -> Option<String> {
        let Pointer { title, file, .. } = Pointer::in_line(&passage.text)?;
        let first = topic.lines().next().unwrap_or_default();
        Some(format!("[{title}]({file}) — {}", &first[..first.floor_char_boundary(150)]))
    }
}
