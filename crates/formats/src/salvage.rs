//! Reads the records of a JSON list one by one: for a file that is too long to parse as a whole, or that does not, as
//! after a slip of the hand or a cut-off download.

use mempane_protocol::Result;
use serde_json::value::RawValue;

use crate::{File, text::Text};

pub const LONGEST_RECORD: usize = 16 << 20;

pub enum Found<'a> {
    Record(&'a str),
    Broken,
    TooLong,
}

/// Follows strings and brackets through the pieces of a JSON text.
#[derive(Default)]
pub struct Nesting {
    depth: usize,
    in_string: bool,
    escaped: bool,
    /// Members and elements so far.
    pub values: usize,
}

impl Nesting {
    /// Where the value ends, if that is in this piece.
    pub fn end_in(&mut self, piece: &str) -> Option<usize> {
        for (at, byte) in piece.bytes().enumerate() {
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' if self.in_string => self.escaped = true,
                b'"' => self.in_string = !self.in_string,
                _ if self.in_string => continue,
                b'{' | b'[' => (self.depth, self.values) = (self.depth + 1, self.values + 1),
                b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                b',' => self.values += 1,
                _ => {}
            }
            if self.depth == 0 && !self.in_string && !byte.is_ascii_whitespace() {
                return Some(at + 1);
            }
        }
        None
    }
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || c == ','
}

fn first_value(text: &str) -> Option<serde_json::Result<&RawValue>> {
    serde_json::Deserializer::from_str(text).into_iter().next()
}

/// The whole elements at the start of `list`, which is the text after a list's opening bracket.
pub fn elements(mut list: &str) -> impl Iterator<Item = &RawValue> {
    std::iter::from_fn(move || {
        list = list.trim_start_matches(is_filler);
        let element = first_value(list)?.ok()?;
        list = &list[element.get().len()..];
        Some(element)
    })
}

/// The place after the opening bracket of the first member with one of these names that is a list.
pub fn named_list(text: &str, names: &[&str]) -> Option<usize> {
    let after = |name: &&str| {
        let quoted = format!("\"{name}\"");
        let mut rests = text.match_indices(&quoted).map(|(at, _)| &text[at + quoted.len()..]);
        rests.find_map(|rest| rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('['))
    };
    names.iter().filter_map(after).map(|rest| text.len() - rest.len()).min()
}

/// Reads from just after a list's opening bracket to just after its closing one.
pub fn each(
    file: &mut File,
    text: &mut Text,
    mut visit: impl FnMut(&mut File, u32, Found) -> Result<()>,
) -> Result<()> {
    // After a broken record, the next one starts a line as the first one does.
    let start = text.ahead(4_096).text;
    let indent =
        start[..start.len() - start.trim_start().len()].rsplit('\n').next().unwrap_or_default().len();
    let starts_record = |rest: &str| {
        let line = rest.trim_start_matches([' ', '\t']);
        line.starts_with('{') && rest.len() - line.len() <= indent.max(1)
    };
    loop {
        text.skip_until(&mut || file.tick(), |text| text.find(|c| !is_filler(c)))?;
        let ahead = text.ahead(LONGEST_RECORD);
        let line = ahead.line;
        if ahead.text.starts_with(']') {
            text.skip(1);
            return Ok(());
        }
        match first_value(ahead.text) {
            Some(Ok(record)) => {
                let length = record.get().len();
                visit(file, line, Found::Record(record.get()))?;
                text.skip(length);
            }
            Some(Err(error)) if error.is_eof() && !ahead.is_all => {
                visit(file, line, Found::TooLong)?;
                let mut nesting = Nesting::default();
                text.skip_until(&mut || file.tick(), |piece| nesting.end_in(piece))?;
            }
            _ => {
                visit(file, line, Found::Broken)?;
                loop {
                    text.skip_line(&mut || file.tick())?;
                    file.tick()?;
                    match text.ahead(indent + 8).text {
                        "" => return Ok(()),
                        next if starts_record(next) => break,
                        _ => {}
                    }
                }
            }
        }
    }
}

/// Parsed, each takes far more memory than its text.
pub(crate) const MOST_VALUES: usize = 200_000;

pub(crate) fn has_too_many_values(json: &str) -> bool {
    json.len() > MOST_VALUES && {
        let mut nesting = Nesting::default();
        nesting.end_in(json);
        nesting.values > MOST_VALUES
    }
}
