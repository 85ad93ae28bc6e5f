//! A file's text as a window that moves through it, so that memory does not grow with the file.

use std::io::Read;

use mempane_protocol::{Error, Result, errors};

use crate::encoding::Decoding;

const BLOCK: u64 = 256 << 10;

pub struct Text<'a> {
    source: Box<dyn Read + 'a>,
    decoding: Decoding,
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
    pub fn new(source: impl Read + 'a) -> Self {
        let (decoding, buffer) = Default::default();
        Self {
            source: Box::new(source),
            decoding,
            buffer,
            start: 0,
            has_ended: false,
            line: 1,
            failure: None,
        }
    }

    fn read_block(&mut self) {
        let mut block = Vec::new();
        let read = (&mut self.source).take(BLOCK).read_to_end(&mut block);
        self.has_ended = (block.len() as u64) < BLOCK;
        match read.map(|_| self.decoding.next(&block, self.has_ended)) {
            Ok(Some(text)) => self.buffer += &text,
            Ok(None) => self.failure = Some(errors::file_not_text()),
            Err(error) => self.failure = Some(errors::file_unreadable(error)),
        }
        self.has_ended |= self.failure.is_some();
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
            let (end, length, is_all) = (end_in(ahead.text), ahead.text.len(), ahead.is_all);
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
        (self.buffer, self.start) = (text, 0);
    }
}
