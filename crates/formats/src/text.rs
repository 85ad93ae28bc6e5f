//! A file's text as a window that moves through it, so that memory does not grow with the file.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use mempane_protocol::{Error, Result, errors};

const BLOCK: u64 = 256 << 10;
/// A block goes on to the end of its last character or line break.
const LONGEST_OVERHANG: usize = 8;

/// All of it at once.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut text = Text::new(bytes);
    while !text.has_ended {
        text.read_block();
    }
    text.failure.map_or(Ok(text.buffer), Err)
}

pub struct Text<'a> {
    source: Box<dyn BufRead + 'a>,
    buffer: String,
    start: usize,
    has_ended: bool,
    /// Of the window's start.
    pub line: u32,
    /// Why the text ends before the file does.
    pub failure: Option<Error>,
}

/// The text from the window's start on.
#[derive(Clone, Copy)]
pub struct Ahead<'a> {
    pub text: &'a str,
    /// Nothing comes after it.
    pub is_all: bool,
    pub line: u32,
}

impl<'a> Text<'a> {
    /// It is UTF-8, or what its byte-order mark says.
    pub fn new(source: impl Read + 'a) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            source: Box::new(BufReader::new(decoded)),
            buffer: String::new(),
            start: 0,
            has_ended: false,
            line: 1,
            failure: None,
        }
    }

    fn read_block(&mut self) {
        match self.next_block().map_err(errors::file_unreadable).and_then(|block| self.text_of(block)) {
            Ok(text) => self.buffer += &text,
            Err(failure) => {
                self.failure = Some(failure);
                self.has_ended = true;
            }
        }
    }

    fn next_block(&mut self) -> io::Result<Vec<u8>> {
        let mut block = Vec::new();
        (&mut self.source).take(BLOCK).read_to_end(&mut block)?;
        for _ in 0..LONGEST_OVERHANG {
            let ends_in_return = block.ends_with(b"\r");
            match self.source.fill_buf()?.first() {
                Some(byte @ 0x80..=0xbf) => block.push(*byte),
                Some(byte @ (b'\r' | b'\n')) if ends_in_return => block.push(*byte),
                _ => break,
            }
            self.source.consume(1);
        }
        self.has_ended = self.source.fill_buf()?.is_empty();
        Ok(block)
    }

    /// With `\n` for every line break.
    fn text_of(&self, mut block: Vec<u8>) -> Result<String> {
        // Some programs pad a file, or end it with Ctrl-Z.
        while self.has_ended && block.pop_if(|byte| matches!(byte, 0 | 0x1a)).is_some() {}
        if block.contains(&0) {
            return Err(errors::file_not_text());
        }
        let text = String::from_utf8(block).map_err(|error| {
            let sound = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            let breaks =
                self.buffer[self.start..].matches('\n').count() + with_newlines(&sound).matches('\n').count();
            errors::file_not_utf8(self.line as usize + breaks)
        })?;
        Ok(if text.contains('\r') { with_newlines(&text) } else { text })
    }

    /// Up to `bytes` of it.
    pub fn ahead(&mut self, bytes: usize) -> Ahead<'_> {
        if self.buffer.len() - self.start <= bytes && !self.has_ended {
            self.buffer.drain(..std::mem::take(&mut self.start));
            // More than is asked for, so that the buffer is not moved for each record.
            while self.buffer.len() <= bytes + bytes / 2 && !self.has_ended {
                self.read_block();
            }
        }
        let rest = &self.buffer[self.start..];
        let text = &rest[..rest.floor_char_boundary(bytes)];
        Ahead { text, is_all: self.has_ended && text.len() == rest.len(), line: self.line }
    }

    /// Moves past text that `ahead` has given.
    pub fn skip(&mut self, bytes: usize) {
        let skipped = &self.buffer[self.start..self.start + bytes];
        self.line = self.line.saturating_add(skipped.matches('\n').count() as u32);
        self.start += bytes;
    }

    /// Moves on until `end_in` finds a place in what it is shown, or the text ends. `tick` can stop it.
    pub fn skip_until(
        &mut self,
        tick: &mut dyn FnMut() -> Result<()>,
        mut end_in: impl FnMut(&str) -> Option<usize>,
    ) -> Result<()> {
        loop {
            let ahead = self.ahead(BLOCK as usize);
            let end = end_in(ahead.text);
            let length = ahead.text.len();
            let is_all = ahead.is_all;
            self.skip(end.unwrap_or(length));
            if end.is_some() || is_all {
                return Ok(());
            }
            tick()?;
        }
    }

    pub fn skip_line(&mut self, tick: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        self.skip_until(tick, |text| text.find('\n').map(|at| at + 1))
    }

    /// For a text that is all in the window.
    pub fn replace(&mut self, text: String) {
        self.buffer = text;
        self.start = 0;
    }
}

fn with_newlines(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_cuts_no_character_and_no_line_break() {
        for shift in 0..8 {
            let start = "a".repeat(BLOCK as usize - shift);
            let decoded = decode(format!("{start}ß😀\r\nend").as_bytes()).unwrap();
            assert_eq!(decoded.strip_prefix(&start), Some("ß😀\nend"), "{shift}");
        }
    }

    #[test]
    fn bytes_become_text_or_an_error_that_names_the_cause() {
        let cases: [(&[u8], Result<&str>); 6] = [
            (b"\xef\xbb\xbfK\xc3\xb6ln\r", Ok("Köln\n")),
            (b"\xff\xfeK\0\xf6\0", Ok("Kö")),
            (b"\xfe\xff\0K\0\xf6", Ok("Kö")),
            (b"Bonn\x1a\0\0", Ok("Bonn")),
            (b"Bonn\r\nK\xf6ln", Err(errors::file_not_utf8(2))),
            (b"PK\0\x03\xff", Err(errors::file_not_text())),
        ];
        for (bytes, expected) in cases {
            assert_eq!(decode(bytes), expected.map(String::from), "{bytes:?}");
        }
    }
}
