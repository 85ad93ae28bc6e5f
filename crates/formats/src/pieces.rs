//! Cuts long prose into pieces that can each be parsed alone. A shorter text is one piece.

use mempane_protocol::Result;

use crate::{File, text::Text};

pub const PIECE_BYTES: usize = 256 << 10;

pub struct Piece {
    pub text: String,
    pub first_line: u32,
    pub is_first: bool,
    pub is_last: bool,
}

/// The start of the last line before which the least is torn apart. Code, a key block or a label's value stays whole
/// if at all possible: apart, the gate would pass a secret.
fn place_to_cut(text: &str) -> Option<usize> {
    let mut best = None;
    let mut at = 0;
    let mut previous = "";
    let mut in_fence = false;
    let mut in_key = false;
    for line in text.split_inclusive('\n') {
        let is_fence = line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~");
        let goes_on =
            in_fence || in_key || is_fence || line.starts_with([' ', '\t']) || previous.ends_with([':', '=']);
        let fitness = match line.as_bytes()[0] {
            _ if goes_on || line.trim().is_empty() => 0,
            b'#' => 3,
            _ if text[..at].ends_with("\n\n") => 3,
            b'-' | b'*' | b'+' | b'0'..=b'9' => 2,
            _ => 1,
        };
        // After an early cut, the next piece reads much of the same text again.
        if at > 0 {
            best = best.max(Some((fitness > 0, at > text.len() / 4, fitness, at)));
        }
        in_fence ^= is_fence;
        in_key = (in_key || line.contains("-----BEGIN")) && !line.contains("-----END");
        previous = if line.trim().is_empty() { previous } else { line.trim_end() };
        at += line.len();
    }
    best.map(|(.., at)| at).or_else(|| text.rfind('\n').map(|at| at + 1))
}

/// The two lines that head a table which the piece ends in.
fn table_heading(piece: &str) -> String {
    let rows: Vec<_> = piece.lines().rev().take_while(|line| line.starts_with('|')).collect();
    let heading: String = rows.iter().rev().take(2).flat_map(|line| [line, "\n"]).collect();
    if rows.len() > 1 && heading.len() < PIECE_BYTES / 8 { heading } else { String::new() }
}

pub fn each(
    file: &mut File,
    text: &mut Text,
    mut visit: impl FnMut(&mut File, Piece) -> Result<()>,
) -> Result<()> {
    let mut is_first = true;
    let mut heading = String::new();
    loop {
        file.tick()?;
        let ahead = text.ahead(PIECE_BYTES);
        let line = ahead.line;
        let is_last = ahead.is_all;
        let Some(end) = (if is_last { Some(ahead.text.len()) } else { place_to_cut(ahead.text) }) else {
            file.too_long(line)?;
            text.skip_line(&mut || file.tick())?;
            continue;
        };
        if !ahead.text.starts_with('|') {
            heading.clear();
        }
        let first_line = line.saturating_sub(heading.lines().count() as u32);
        let piece = Piece { text: heading + &ahead.text[..end], first_line, is_first, is_last };
        heading = table_heading(&piece.text);
        is_first = false;
        text.skip(end);
        visit(file, piece)?;
        if is_last {
            return Ok(());
        }
    }
}
