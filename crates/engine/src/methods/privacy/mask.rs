//! Hides other people in what is shown to one person: every part of their names, their contact details, and sentences
//! that are about them alone.

use std::{collections::HashSet, ops::Range, sync::LazyLock};

use mempane_domain::{
    PersonContent,
    names::{self, Names, parts_of},
    text::{self, View},
};
use mempane_gate::inspect;
use regex::Regex;

static TITLED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?-u:\b)(?:(?:Mrs?|Ms|Mx|Dr|Prof|Herrn?|Frau)\.? )+((?:(?:von|van|de[rn]?|zu) )*\p{Lu}(?:['’]\p{Lu})?[\p{L}-]+(?: \p{Lu}(?:['’]\p{Lu})?[\p{L}-]+)?)",
    )
    .expect("the pattern is valid")
});

/// Parts of a name on record that are no name by themselves.
fn is_no_name(word: &str) -> bool {
    text::among(names::TITLES, word) || text::among("von van der den", word)
}
const PRONOUNS: &str = "her him them hers his their sie ihr ihm ihn ihre seine ihnen";

/// A word, and its place in code points.
struct Word {
    place: Range<usize>,
    folded: String,
    is_capitalised: bool,
}

fn words(text: &str) -> Vec<Word> {
    let chars: Vec<_> = text.chars().collect();
    let mut start = 0;
    let word = |run: &[char]| {
        start += run.len();
        let spelt = names::transcribed(&String::from_iter(run));
        let place = start - run.len()..start;
        run[0].is_alphabetic().then(|| Word {
            place,
            folded: text::fold(&spelt),
            is_capitalised: run[0].is_uppercase(),
        })
    };
    chars.chunk_by(|one, next| one.is_alphabetic() == next.is_alphabetic()).filter_map(word).collect()
}

fn folded_words(text: &str) -> impl Iterator<Item = String> + use<> {
    words(text).into_iter().map(|word| word.folded)
}

fn in_code_points(text: &str, bytes: Range<usize>) -> Range<usize> {
    text[..bytes.start].chars().count()..text[..bytes.end].chars().count()
}

pub struct Mask {
    own: Names,
    own_words: HashSet<String>,
    surname: Option<String>,
    others: Names,
    /// The parts of other people's names, which count where they have a capital,
    parts: HashSet<String>,
    /// and those of people who surely are in the report, which count in any case.
    sure_parts: HashSet<String>,
    chosen: Vec<String>,
    pub count: u32,
}

impl Mask {
    /// `others` come with whether they share a memory with the person. `texts` are all that will be masked.
    pub fn new<'a>(
        own: &PersonContent,
        others: impl Iterator<Item = (&'a PersonContent, bool)>,
        texts: &[&str],
        chosen: &[String],
    ) -> Self {
        let used: HashSet<_> = texts.iter().flat_map(|text| folded_words(text)).collect();
        let is_used = |word: &String| used.contains(word) || used.contains(&format!("{word}s"));
        let all_text = texts.join("\n");
        let mut mask = Self {
            own: Names::of([own]),
            own_words: own
                .names()
                .filter(|name| !name.contains('@'))
                .flat_map(|name| folded_words(name))
                .collect(),
            surname: parts_of(own).last().map(String::from),
            others: Names::default(),
            parts: HashSet::new(),
            sure_parts: HashSet::new(),
            chosen: chosen
                .iter()
                .map(|word| View::folded(word.trim()).text)
                .filter(|word| !word.is_empty())
                .collect(),
            count: 0,
        };
        let mut present = Vec::new();
        for (person, shares) in others {
            let spelt =
                person.names().filter(|name| !name.contains(|c: char| c == '@' || c.is_ascii_digit()));
            let parts: Vec<_> = spelt.flat_map(|name| folded_words(name)).collect();
            let labels = || person.names().chain(&person.external_id);
            if shares || parts.iter().any(is_used) || labels().any(|label| all_text.contains(label.as_str()))
            {
                mask.learn(parts.iter().cloned(), shares || (parts.len() > 1 && parts.iter().all(is_used)));
                present.push(person);
            }
        }
        mask.others = Names::of(present);
        for text in texts {
            for name in names::spotted(text).into_iter().map(|place| &text[place]) {
                if !mask.is_theirs(name) {
                    mask.learn(folded_words(name), false);
                }
            }
        }
        mask
    }

    fn learn(&mut self, parts: impl Iterator<Item = String>, is_sure: bool) {
        let is_name = |part: &String| part.len() > 1 && !is_no_name(part) && !text::is_stop_word(part, true);
        let own = parts.filter(is_name).filter(|part| !self.own_words.contains(part));
        if is_sure { &mut self.sure_parts } else { &mut self.parts }.extend(own);
    }

    /// In German, a noun may follow their name.
    fn is_theirs(&self, name: &str) -> bool {
        let is_own = |word: String| {
            self.own_words.contains(&word)
                || word.strip_suffix('s').is_some_and(|bare| self.own_words.contains(bare))
        };
        folded_words(name).all(is_own)
            || name.split(' ').next().is_some_and(|first| Some(first) == self.surname.as_deref())
            || self.own.find(name).first().is_some_and(|own| own.start == 0)
    }

    /// With an initial before one, and a surname that they share after one.
    fn name_parts(&self, text: &str) -> Vec<Range<usize>> {
        let (words, chars) = (words(text), Vec::from_iter(text.chars()));
        let has = |parts: &HashSet<String>, word: &str| {
            parts.contains(word) || word.strip_suffix('s').is_some_and(|bare| parts.contains(bare))
        };
        let is_part = |word: &Word| {
            has(&self.sure_parts, &word.folded) || (word.is_capitalised && has(&self.parts, &word.folded))
        };
        let gap = |one: &Word, next: &Word| String::from_iter(&chars[one.place.end..next.place.start]);
        let mut places: Vec<_> =
            words.iter().filter(|word| is_part(word)).map(|word| word.place.clone()).collect();
        for [one, next] in
            words.array_windows().filter(|[one, next]| one.is_capitalised && next.is_capitalised)
        {
            let is_one_name = match gap(one, next).as_str() {
                ". " => one.place.len() == 1 && is_part(next),
                "-" => is_part(one) && !self.own_words.contains(&next.folded),
                " " => is_part(one) && (is_part(next) || self.own_words.contains(&next.folded)),
                _ => false,
            };
            places.extend(is_one_name.then_some(one.place.start..next.place.end));
        }
        places
    }

    fn names(&self, text: &str) -> Vec<Range<usize>> {
        let titled = TITLED
            .captures_iter(text)
            .filter_map(|found| found.get(1))
            .filter(|name| !self.is_theirs(name.as_str()));
        let mut places = self.others.find_even_in_longer(text);
        places.extend(titled.map(|name| in_code_points(text, name.range())));
        places.extend(self.name_parts(text));
        places
    }

    /// Where there are several sentences: one that opens with somebody else, and says nothing of the person.
    fn sentences_about_others(&self, text: &str, names: &[Range<usize>]) -> Vec<Range<usize>> {
        let (view, words) = (View::plain(text), words(text));
        let spans = view.sentences().into_iter().map(|sentence| view.span(&sentence));
        let sentences: Vec<_> = spans.map(|span| span.start as usize..span.end as usize).collect();
        let is_about_others = |sentence: &&Range<usize>| {
            let mut own = words.iter().filter(|word| sentence.contains(&word.place.start));
            let is_masked = |word: &Word| names.iter().any(|name| name.contains(&word.place.start));
            // The full stop of a title or an initial ends no sentence.
            let before = words.iter().rfind(|word| word.place.end <= sentence.start);
            !before.is_some_and(|word| word.place.len() == 1 || is_no_name(&word.folded))
                && own.clone().find(|word| !is_no_name(&word.folded)).is_some_and(is_masked)
                && !own.any(|word| {
                    (self.own_words.contains(&word.folded) && !is_masked(word))
                        || text::among(PRONOUNS, &word.folded)
                })
        };
        let about_others: Vec<_> = sentences.iter().filter(is_about_others).cloned().collect();
        if about_others.len() < sentences.len() { about_others } else { vec![] }
    }

    /// Where nobody else is named, they are the person's own.
    fn contact_details(&self, text: &str, names: &[Range<usize>]) -> Vec<Range<usize>> {
        let chars: Vec<_> = text.chars().collect();
        let is_of_another = |place: &Range<usize>| {
            let detail = String::from_iter(&chars[place.clone()]);
            match detail.split_once('@') {
                Some((local, _)) => {
                    !folded_words(local).any(|word| self.own_words.contains(&word))
                        || names.iter().any(|name| place.contains(&name.start))
                }
                None => !names.is_empty(),
            }
        };
        let spans = inspect::contact_details(text, !names.is_empty()).into_iter();
        spans.map(|span| span.start as usize..span.end as usize).filter(is_of_another).collect()
    }

    pub fn apply(&mut self, text: &str) -> String {
        let own = self.own.find(text);
        let is_not_own =
            |place: &Range<usize>| own.iter().all(|mine| place.start < mine.start || mine.end < place.end);
        let names: Vec<_> = self.names(text).into_iter().filter(is_not_own).collect();
        let mut places = self.sentences_about_others(text, &names);
        places.extend(
            self.contact_details(text, &names)
                .into_iter()
                .filter(|place| own.iter().all(|mine| !place.contains(&(mine.end - 1)))),
        );
        let view = View::folded(text);
        let chosen = self.chosen.iter().flat_map(|word| view.text.match_indices(word));
        places.extend(
            chosen
                .map(|(at, word)| view.span(&(at..at + word.len())))
                .map(|span| span.start as usize..span.end as usize),
        );

        let mut is_hidden = vec![false; text.chars().count()];
        places.into_iter().chain(names).for_each(|place| is_hidden[place].fill(true));
        let mut shown = String::new();
        for (at, c) in text.chars().enumerate() {
            if !is_hidden[at] {
                shown.push(c);
            } else if at == 0 || !is_hidden[at - 1] {
                shown.push_str(HIDDEN);
                self.count += 1;
            }
        }
        shown
    }
}

pub const HIDDEN: &str = "[…]";
