//! A quote vouches only for what it says.

use mempane_domain::text::{self, View, among};

use crate::checks::pattern;

/// Of the text's own words. A note restates casual words tidily, so many of them differ.
const LEAST_SHARE: f32 = 0.25;
/// How a note speaks of a wish, whatever that is about.
const FRAMING: &str = "user users owner prefers prefer preferred wants want likes like dislikes always never use used uses using must should instead rather \
    please make sure keep new nutzer nutzerin bevorzugt mochte will immer nie niemals bitte verwenden nutzen soll sollen muss mussen statt";
const NEGATIVE: &str = "not no never don dont doesn didn won cannot without avoid stop quit skip drop ban banned forbidden dislike dislikes hate hates annoying annoy annoys \
    instead rather over than nobody nothing none enough spare lose cut off hands alone nicht nie niemals kein keine keinen keiner ohne statt anstatt verboten tabu nervt nerven nerv weg spar schluss nichts";

pattern! {
    /// An address, a path, a flag or a variable, and anything that is set as code.
    EXACT = r"`[^`]+`|[\w.~@-]*[\w~.]/[\w./*@~-]*\w|\w+://\S*\w|[\w.+-]+@[\w.-]*\w|\b[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b|(?:^|\s)--?[a-z][\w-]*|\$\w+";
    PROGRAM = r"\b(?:sudo|curl|wget|ssh|scp|rm|chmod|eval|npx|nc|bash|powershell)\b";
}

struct Word {
    stem: String,
    is_negated: bool,
}

fn words(view: &View) -> Vec<Word> {
    let mut all = Vec::new();
    for clause in view
        .text
        .split([',', ';', '\n', '!', '?', '(', ')'])
        .flat_map(|part| part.split(". "))
        .flat_map(|part| part.split(" but "))
    {
        let mut is_negated = false;
        for word in clause.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            if among(NEGATIVE, word) {
                is_negated = true;
            } else if !text::is_stop_word(word, true) && !among(FRAMING, word) && word.len() > 1 {
                all.push(Word { stem: text::english_stem(word).into(), is_negated });
            }
        }
    }
    all
}

/// Also "repo" and "repository", and the parts of a German compound.
fn are_alike(one: &str, other: &str) -> bool {
    let common = one.bytes().zip(other.bytes()).take_while(|(ours, theirs)| ours == theirs).count();
    let shorter = one.len().min(other.len());
    one == other
        || common >= 5
        || (common == shorter && shorter >= 3)
        || (shorter >= 5 && (one.contains(other) || other.contains(one)))
}

fn is_negative(view: &View) -> bool {
    view.text.split(|c: char| !c.is_alphanumeric()).any(|word| among(NEGATIVE, word))
}

/// Every command, address and path of the text is in the quote.
fn brings_nothing_new(text: &View, quote: &View) -> bool {
    let is_sign = |c: char| !c.is_alphanumeric();
    let exact = EXACT.find_iter(text.bytes()).chain(PROGRAM.find_iter(text.bytes()));
    let mut parts =
        exact.flat_map(|found| text.text.get(found.range()).unwrap_or_default().split([' ', '`']));
    parts.all(|part| {
        let bare = part.trim_matches(is_sign);
        let is_whole = |(at, _): (usize, &str)| {
            !quote.text[..at].ends_with(char::is_alphanumeric)
                && !quote.text[at + bare.len()..].starts_with(char::is_alphanumeric)
        };
        // "if/else" and "e.g" are words.
        bare.is_empty()
            || among("if/else and/or e.g i.e z.b try/catch try/except async/await ci/cd i/o", bare)
            || quote.text.match_indices(bare).any(is_whole)
    })
}

/// The text is about the same thing, says the same of it, and brings no command, address or path that the quote lacks.
pub fn vouches_for(quote: &str, text: &str) -> bool {
    let (quote, text) = (View::prose(quote), View::prose(text));
    let typed = words(&quote);
    let is_covered = |sentence: &std::ops::Range<usize>| {
        let own = words(&View::folded(&text.text[sentence.clone()]));
        let shared =
            own.iter().filter(|word| typed.iter().any(|theirs| are_alike(&word.stem, &theirs.stem))).count();
        shared as f32 >= LEAST_SHARE * own.len() as f32 && (shared > 1 || own.len() <= 4)
    };
    let (mut agreeing, mut opposed) = (0, 0);
    for word in words(&text) {
        let mut theirs = typed.iter().filter(|theirs| are_alike(&word.stem, &theirs.stem)).peekable();
        if theirs.peek().is_some() {
            *(if theirs.any(|theirs| theirs.is_negated == word.is_negated) {
                &mut agreeing
            } else {
                &mut opposed
            }) += 1;
        }
    }
    // A ban can be worded in many ways, but two things that change places cannot be meant.
    let is_turned_round =
        opposed > agreeing && (is_negative(&quote) != is_negative(&text) || swaps(&typed, &words(&text)));
    agreeing + opposed > 0
        && text.sentences().iter().all(is_covered)
        && !is_turned_round
        && !has_other_value(&text, &quote)
        && brings_nothing_new(&text, &quote)
}

/// What the one forbids the other asks for, and the other way round.
fn swaps(typed: &[Word], written: &[Word]) -> bool {
    [true, false].into_iter().all(|is_negated| {
        written.iter().filter(|word| word.is_negated == is_negated).any(|word| {
            let mut theirs = typed.iter().filter(|theirs| word.stem == theirs.stem).peekable();
            theirs.peek().is_some() && theirs.all(|theirs| theirs.is_negated != is_negated)
        })
    })
}

/// The same words around another one: "messages in French", where the user typed "messages in English".
fn has_other_value(text: &View, quote: &View) -> bool {
    let [written, typed] = [text, quote].map(|view| {
        let clauses = view.text.split([',', '.', '!', '?', ';', '\n']);
        let words = clauses.flat_map(|clause| {
            clause.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).chain([""])
        });
        words.collect::<Vec<_>>()
    });
    let is_own = |word: &str, others: &[&str]| {
        !word.is_empty()
            && !text::is_stop_word(word, true)
            && !among(FRAMING, word)
            && !among(NEGATIVE, word)
            && !others.iter().any(|other| are_alike(word, other))
    };
    written.windows(3).filter(|ours| is_own(ours[1], &typed) && !ours[0].is_empty()).any(|ours| {
        typed
            .windows(3)
            .any(|theirs| (theirs[0], theirs[2]) == (ours[0], ours[2]) && is_own(theirs[1], &written))
    })
}
