//! An index's lines. One that only points to a topic file is no memory, but one with a fact of its own is.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use mempane_protocol::Result;
use regex::Regex;

use crate::{Item, Record, Sink, graph::stable_hash};

/// Beyond these, a line is taken to have a fact of its own.
const MOST_WORDS: usize = 1_000_000;
const MOST_WAITING: usize = 10_000;

static LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\[([^\]]+)\]\((?:\./)?([^):]+\.md)\)(?: *[:–—-]+ *(.*))?$").expect("the pattern is valid")
});

pub struct Pointer<'a> {
    pub title: &'a str,
    pub file: &'a str,
    pub hint: &'a str,
}

impl<'a> Pointer<'a> {
    pub fn in_line(line: &'a str) -> Option<Self> {
        let found = LINE.captures(line)?;
        let part = |at| found.get(at).map_or("", |part| part.as_str());
        Some(Self { title: part(1), file: part(2), hint: part(3) })
    }
}

/// Numbers whole, and other words by their start, which stands in for their stem.
fn words(text: &str) -> impl Iterator<Item = (u64, bool)> {
    let is_number = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let words =
        text.split(|c: char| !c.is_alphanumeric()).filter(move |word| word.len() > 3 || is_number(word));
    words.map(move |word| {
        let stem = if is_number(word) { word } else { &word[..word.floor_char_boundary(5)] };
        (stable_hash(&stem.to_lowercase()), is_number(word))
    })
}

/// A word or two are a label.
fn says_more(hint: &str, topic: &HashSet<u64>) -> bool {
    let new: Vec<_> = words(hint).filter(|(word, _)| !topic.contains(word)).collect();
    let is_mostly_new = hint.split_whitespace().count() > 2 && new.len() * 3 > words(hint).count();
    is_mostly_new || new.iter().any(|(_, is_number)| *is_number)
}

/// Whether an index's hint says nothing that its topic does not.
pub fn repeats(hint: &str, topic: &str) -> bool {
    !says_more(hint, &words(topic).map(|(word, _)| word).collect())
}

/// Lines wait until all files of the import have been read.
#[derive(Default)]
pub struct Indexes {
    topics: HashMap<String, HashSet<u64>>,
    words: usize,
    /// With the name of the topic file, and the hint.
    waiting: Vec<(String, String, Record)>,
}

impl Indexes {
    pub fn note_topic(&mut self, name: &str, text: &str) {
        if self.words < MOST_WORDS {
            let known = self.topics.entry(name.into()).or_default();
            self.words += words(text).filter(|(word, _)| known.insert(*word)).count();
        }
    }

    pub fn has_room(&self) -> bool {
        self.waiting.len() < MOST_WAITING
    }

    pub fn wait(&mut self, topic: String, hint: String, line: Record) {
        self.waiting.push((topic, hint, line));
    }

    pub fn finish(self, sink: Sink) -> Result<()> {
        let nothing = HashSet::new();
        let lines = self.waiting.into_iter();
        let mut own =
            lines.filter(|(topic, hint, _)| says_more(hint, self.topics.get(topic).unwrap_or(&nothing)));
        own.try_for_each(|(.., line)| sink(Item::Record(Box::new(line))))
    }
}
