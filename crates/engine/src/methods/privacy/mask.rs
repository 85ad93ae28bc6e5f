//! Hides other people's names in what is shown to one person.

use std::{ops::Range, sync::LazyLock};

use mempane_domain::{
    PersonContent,
    names::{Names, parts_of},
    text,
};
use regex::Regex;

static TITLED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?-u:\b)(?:(?:Mrs?|Ms|Mx|Dr|Prof|Herrn?|Frau)\.? )+((?:(?:von|van|de[rn]?|zu) )*\p{Lu}(?:['’]\p{Lu})?[\p{L}-]+(?: \p{Lu}(?:['’]\p{Lu})?[\p{L}-]+)?)",
    )
    .expect("the pattern is valid")
});

pub struct Mask {
    own: Names,
    own_words: Vec<String>,
    surname: Option<String>,
    others: Names,
    pub count: u32,
}

fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(|word| text::fold(&word.to_lowercase().replace('ä', "ae").replace('ö', "oe").replace('ü', "ue")))
}

impl Mask {
    /// Of those who share a memory with them, the parts of the name are hidden too.
    pub fn new<'a>(own: &PersonContent, others: impl Iterator<Item = (&'a PersonContent, bool)>) -> Self {
        let mut hidden = Vec::new();
        let named = |name: String| PersonContent { name: Some(name), ..Default::default() };
        let with_initial = |person: &PersonContent| {
            let first = parts_of(person).next()?;
            let last = parts_of(person).skip(1).last()?;
            Some(format!("{}. {last}", first.chars().next()?))
        };
        for (person, shares) in others {
            let parts = parts_of(person)
                .filter(|part| shares && part.len() > 2 && parts_of(own).all(|mine| mine != *part));
            let short = with_initial(person).filter(|short| Some(short) != with_initial(own).as_ref());
            hidden.extend(parts.map(String::from).chain(short).map(named));
            hidden.push(person.clone());
        }
        let own_words = own.names().flat_map(|name| words(name)).collect();
        Self {
            own: Names::of([own]),
            own_words,
            surname: parts_of(own).last().map(String::from),
            others: Names::of(&hidden),
            count: 0,
        }
    }

    /// A name after a title is somebody's, whether or not they have a record. In code points.
    fn titled(&self, text: &str) -> Vec<Range<usize>> {
        let is_own = |word: String| {
            self.own_words.iter().any(|own| *own == word || word.strip_suffix('s') == Some(own))
        };
        // In German, a noun may follow their surname.
        let is_theirs = |name: &str| {
            words(name).all(is_own)
                || name.split(' ').next().is_some_and(|first| Some(first) == self.surname.as_deref())
        };
        let names = TITLED.captures_iter(text).filter_map(|found| found.get(1));
        let place = |at: usize| text[..at].chars().count();
        names
            .filter(|name| !is_theirs(name.as_str()))
            .map(|name| place(name.start())..place(name.end()))
            .collect()
    }

    pub fn apply(&mut self, text: &str) -> String {
        let mut is_hidden = vec![false; text.chars().count()];
        let own = self.own.find(text);
        for range in self.others.find_even_in_longer(text).into_iter().chain(self.titled(text)) {
            if own.iter().all(|mine| range.start < mine.start || mine.end < range.end) {
                is_hidden[range].fill(true);
            }
        }
        let mut shown = String::new();
        for (at, c) in text.chars().enumerate() {
            if !is_hidden[at] {
                shown.push(c);
            } else if at == 0 || !is_hidden[at - 1] {
                shown.push_str("[…]");
                self.count += 1;
            }
        }
        shown
    }
}
