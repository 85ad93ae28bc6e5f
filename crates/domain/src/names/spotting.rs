//! Names that no record has, by their capitals, the words around them, and a model-written list of given names.

use std::{ops::Range, sync::LazyLock};

use foldhash::HashSet;

use crate::text::{self, among};

const TITLES: &str = "mr mrs ms miss mx dr prof professor herr herrn frau pastor father rabbi imam coach aunt auntie uncle \
    grandma grandpa tante onkel oma opa";
const RELATIONS: &str = "wife husband spouse partner girlfriend boyfriend fiance fiancee ex daughter daughters son sons child \
    children kids twins baby stepson stepdaughter mother mum mom father dad parents sister sisters brother brothers sibling law \
    cousin niece nephew grandson granddaughter grandchildren grandmother grandfather friend friends neighbour neighbor roommate \
    flatmate colleague coworker boss manager supervisor mentor assistant accountant adviser advisor lawyer doctor therapist \
    teacher tutor student trainer landlord landlady nanny cleaner customer patient applicant employee cofounder founder foreman director owner mann \
    ehemann ehefrau tochter sohn mutter vater schwester bruder enkel enkelin nichte neffe freund freundin nachbar nachbarin \
    kollege kollegin chef chefin kunde kundin";
const NAMING: &str = "named called namens heisst heissen";
const ANIMALS_AND_THINGS: &str = "dog dogs puppy cat cats kitten horse pony rabbit parrot hamster retriever labrador terrier \
    spaniel collie beagle poodle pet company firm business startup shop band book app project podcast blog boat product \
    dackel hund hundin katze kater pferd firma";
/// Before a name that is a place's, a firm's or a thing's.
const NOT_BEFORE_PEOPLE: &str =
    "in at the a an near san santa st saint uses drives reads im nach der die das dem den";
const BEFORE_PEOPLE: [&str; 6] =
    ["married to", "reports to", "engaged to", "is coaching", "is mentoring", "is dating"];
/// What people do, and firms and things seldom.
const HUMAN_VERBS: &str = "prefers likes loves hates lives owes asked told thinks wants tends studies visits teaches babysits \
    died retired wohnt lebt mag studiert besucht";
/// What is done with a person.
const TOGETHER: &str = "lives shares goes walks plays meets trains travels lunch dinner coffee friends argued wohnt geht spielt trifft";
const OF_FIRMS_AND_PLACES: &str = "inc ltd llc gmbh ag co corp group bank street road avenue university college school hospital \
    clinic hotel park code studio labs partners sons sohne";
const OWN_NAME_FOLLOWS: [&str; 12] = [
    "name is",
    "name",
    "is named",
    "is called",
    "call me",
    "goes by",
    "be addressed as",
    "be called",
    "user is named",
    "heisst",
    "heisse",
    "name ist",
];
const USER: &str = "the user user's s my full first his her their is i ich mein nutzer nutzerin der die prefers likes wants to";

static GIVEN_NAMES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("given.txt").split_whitespace().collect());

struct Word<'a> {
    /// Without a possessive ending.
    place: Range<usize>,
    folded: String,
    is_capitalised: bool,
    /// All between it and the next word.
    gap: &'a str,
}

fn words(text: &str) -> Vec<Word<'_>> {
    let is_inner = |c: char| c.is_alphabetic() || matches!(c, '\'' | '’');
    let mut words: Vec<Word> = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..].find(char::is_alphabetic).map(|found| at + found) {
        at = text[start..].find(|c| !is_inner(c)).map_or(text.len(), |length| start + length);
        let whole = text[start..at].trim_end_matches(['\'', '’']);
        let word = whole.strip_suffix("'s").or(whole.strip_suffix("’s")).unwrap_or(whole);
        let end = start + word.len();
        let next = text[at..].find(char::is_alphabetic).map_or(text.len(), |found| at + found);
        let is_capitalised = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        words.push(Word {
            place: start..end,
            folded: text::fold(word),
            is_capitalised,
            gap: &text[end..next],
        });
    }
    words
}

fn may_be_name(word: &Word) -> bool {
    let is_other = [TITLES, RELATIONS, "user nutzer nutzerin always never often sometimes still"]
        .iter()
        .any(|list| among(list, &word.folded));
    word.is_capitalised && !is_other && !text::is_stop_word(&word.folded, true)
}

/// Each run of capitalised words, as their indexes.
fn runs(words: &[Word]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, word) in words.iter().enumerate().filter(|(_, word)| may_be_name(word)) {
        // A sentence's first word has its capital anyway: "Meets Anna on Fridays".
        let is_apart = |run: &Range<usize>| {
            run.start == 0
                && at == 1
                && !is_given(&words[0])
                && (is_given(word) || words[0].folded.ends_with('s'))
        };
        let joins = |run: &Range<usize>| {
            let has_particle = run.end + 1 == at && among("van von de da del bin al", &words[run.end].folded);
            (run.end == at || has_particle)
                && words[run.end - 1..at].iter().all(|word| matches!(word.gap, " " | "-"))
        };
        match runs.last_mut().filter(|run| joins(run) && !is_apart(run) && run.len() < 4) {
            Some(run) => run.end = at + 1,
            None => runs.push(at..at + 1),
        }
    }
    runs
}

fn is_given(word: &Word) -> bool {
    GIVEN_NAMES.contains(word.folded.as_str())
}

/// The words just before a run, as one text.
fn lead(words: &[Word], run: &Range<usize>, count: usize) -> String {
    Vec::from_iter(words[run.start.saturating_sub(count)..run.start].iter().map(|word| word.folded.as_str()))
        .join(" ")
}

/// `None` if nothing tells either way.
fn is_person(words: &[Word], run: &Range<usize>) -> Option<bool> {
    let before = &words[..run.start];
    let is_before =
        |list: &str, within: usize| before.iter().rev().take(within).any(|word| among(list, &word.folded));
    let last = &words[run.end - 1];
    let next = words.get(run.end).map_or("", |word| word.folded.as_str());
    let is_adjacent = before.last().is_some_and(|word| matches!(word.gap, " " | ", " | ": " | " ("));
    let owns_something = run.len() == 2 && ["'s ", "’s "].contains(&last.gap);
    let is_named = is_before(NAMING, 1);
    if words[run.clone()].iter().any(|word| among(OF_FIRMS_AND_PLACES, &word.folded))
        || last.gap.contains('&')
        || is_before(ANIMALS_AND_THINGS, if is_named { 3 } else { 1 })
        || (is_adjacent && is_before(NOT_BEFORE_PEOPLE, 1) && !owns_something)
    {
        return Some(false);
    }
    let is_introduced = (is_before(TITLES, 1)
        && before.last().is_some_and(|word| matches!(word.gap, " " | ". ")))
        || (is_adjacent && is_before(RELATIONS, 1))
        || ((is_named || is_before("is are", 1)) && is_before(RELATIONS, 3))
        || BEFORE_PEOPLE.contains(&lead(words, run, 2).as_str())
        || (is_before("with mit", 1) && is_before(TOGETHER, 8));
    let has_role = || words[run.end..].iter().take(7).any(|word| among(RELATIONS, &word.folded));
    let is_described = (last.gap == ", "
        && (next == "who" || (among("her his their the", next) && has_role())))
        || (run.start == 0 && among("is was has ist", next) && run.len() == 1 && has_role())
        || (last.gap == " " && among(HUMAN_VERBS, next) && !words[run.start].folded.ends_with("ly"));
    (is_introduced || is_described || owns_something || is_given(&words[run.start])).then_some(true)
}

/// In bytes, in order. The user's own name is among them.
pub fn spotted(text: &str) -> Vec<Range<usize>> {
    let words = words(text);
    let runs = runs(&words);
    let mut verdicts: Vec<_> = runs.iter().map(|run| is_person(&words, run)).collect();
    // What is listed with a person is one too.
    let are_listed = |at: usize| {
        let between = &words[runs[at].end..runs[at + 1].start];
        matches!(between, [and] if among("and und", &and.folded))
    };
    for at in (0..runs.len().saturating_sub(1)).filter(|at| are_listed(*at)) {
        let shared = verdicts[at].or(verdicts[at + 1]);
        (verdicts[at], verdicts[at + 1]) = (shared, verdicts[at + 1].or(shared));
    }
    let people = runs.iter().zip(verdicts).filter(|(_, verdict)| *verdict == Some(true));
    people.map(|(run, _)| words[run.start].place.start..words[run.end - 1].place.end).collect()
}

/// The user's name, if the text opens by stating it.
pub fn own_name(text: &str) -> Option<&str> {
    let mut words = words(&text[..text.floor_char_boundary(160)]);
    words
        .iter_mut()
        .filter(|word| among("name heisst call goes prefers likes wants", &word.folded))
        .for_each(|word| word.is_capitalised = false);
    let run = runs(&words).into_iter().next()?;
    let said = lead(&words, &run, run.start);
    let is_of_user = |cue: &&str| {
        said.strip_suffix(cue).is_some_and(|rest| rest.split_whitespace().all(|word| among(USER, word)))
    };
    let is_stated = OWN_NAME_FOLLOWS.iter().any(is_of_user)
        || (["user is", "the user is"].contains(&said.as_str()) && is_given(&words[run.start]));
    is_stated.then(|| &text[words[run.start].place.start..words[run.end - 1].place.end])
}

#[cfg(test)]
mod tests {
    #[test]
    fn people_are_told_from_pets_firms_and_places() {
        let cases: [(&str, &[&str]); 11] = [
            ("Goes rowing with Eskil.", &["Eskil"]),
            ("Ixchel prefers calls.", &["Ixchel"]),
            ("Generally prefers calls.", &[]),
            ("Is married to Ixchel Roa, who teaches in Florence.", &["Ixchel Roa"]),
            ("Has two children, Tuva (6) and Eskil (3).", &["Tuva", "Eskil"]),
            ("Meets Anna Lind at Harbour Bank.", &["Anna Lind"]),
            ("Dr. Okoro's practice is closed.", &["Okoro"]),
            ("Ihre Tochter Wiebke wohnt in Kiel.", &["Wiebke"]),
            ("Has a dog named Max.", &[]),
            ("Works with Claude Code and Miro.", &[]),
            ("Prefers British English.", &[]),
        ];
        for (text, expected) in cases {
            assert_eq!(Vec::from_iter(super::spotted(text).into_iter().map(|place| &text[place])), expected);
        }
    }

    #[test]
    fn the_users_name_is_theirs_alone() {
        let cases = [
            ("The user's name is Ixchel Roa.", Some("Ixchel Roa")),
            ("Is named Tuva and works as a nurse.", Some("Tuva")),
            ("Name: Eskil Berg", Some("Eskil Berg")),
            ("Heißt Wiebke Dahl.", Some("Wiebke Dahl")),
            ("Her daughter's name is Tuva.", None),
            ("The dog is called Max.", None),
        ];
        for (text, expected) in cases {
            assert_eq!(super::own_name(text), expected, "{text}");
        }
    }
}
