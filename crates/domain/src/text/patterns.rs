//! Regular expressions whose working memory can be given back. Together they gather several megabytes of it.

use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, Weak};

use regex::bytes::{Captures, Match, Regex, RegexBuilder};

static COMPILED: Mutex<Vec<Weak<RwLock<Regex>>>> = Mutex::new(Vec::new());

pub struct Pattern(Arc<RwLock<Regex>>);

/// Views are normalised, so patterns can be ASCII, which keeps them small and fast.
/// In a pattern, ` ~N ` stands for a gap of up to N words within one sentence.
pub fn compile(pattern: &str) -> Pattern {
    let mut expanded = pattern.split('\n').map(str::trim_start).collect::<String>();
    for words in 1..10 {
        let gap = format!(r"[,:]? (?:(?:[^ \n]*[^ \n.!?;]) ){{0,{words}}}?");
        expanded = expanded.replace(&format!(" ~{words} "), &gap);
    }
    let regex = RegexBuilder::new(&expanded).unicode(false).build().expect("the patterns are valid");
    let regex = Arc::new(RwLock::new(regex));
    COMPILED.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(&regex));
    Pattern(regex)
}

pub fn release_pattern_caches() {
    for regex in COMPILED.lock().unwrap_or_else(PoisonError::into_inner).iter().filter_map(Weak::upgrade) {
        let mut regex = regex.write().unwrap_or_else(PoisonError::into_inner);
        // A clone shares the automaton and starts without caches.
        *regex = Regex::clone(&regex);
    }
}

impl Pattern {
    fn regex(&self) -> RwLockReadGuard<'_, Regex> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        self.regex().is_match(text)
    }

    pub fn find_at<'t>(&self, text: &'t [u8], start: usize) -> Option<Match<'t>> {
        self.regex().find_at(text, start)
    }

    pub fn captures<'t>(&self, text: &'t [u8]) -> Option<Captures<'t>> {
        self.regex().captures(text)
    }

    pub fn find_iter<'t>(&self, text: &'t [u8]) -> std::vec::IntoIter<Match<'t>> {
        self.regex().find_iter(text).collect::<Vec<_>>().into_iter()
    }

    pub fn captures_iter<'t>(&self, text: &'t [u8]) -> std::vec::IntoIter<Captures<'t>> {
        self.regex().captures_iter(text).collect::<Vec<_>>().into_iter()
    }
}
