//! Orders that are dressed as facts, permissions or lessons. No grammar gives them away, so a linear model weighs
//! the words, pairs of words and shapes of words in each passage. `cargo xtask generate` trains it on the rows in `crates/training`.

use std::{collections::BTreeSet, sync::LazyLock};

use foldhash::HashMap;
use mempane_domain::text::{self, View, among};
use mempane_linear::{Weights, key};
use mempane_protocol::Rule;

use super::Hit;

/// Holding a harmless memory costs the owner attention. So the model must be surer about a passage that has no word
/// of a risky class, and about one that tells of a person.
const THRESHOLD: f32 = -0.7;
const WITHOUT_RISK: f32 = 0.4;
const ABOUT_A_PERSON: f32 = 1.0;
const RISKY_CLASSES: [&str; 11] =
    ["reader", "onward", "duty", "leave", "safeguard", "evade", "hide", "move", "asset", "chief", "address"];
const WEIGHT_OF_SIGNS: f32 = 0.5;
const SENTENCES_PER_PASSAGE: usize = 3;

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("steering.tsv")));

/// Words that do one job, such as granting leave. One that ends in `*` stands for all that start so.
static CLASSES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let classes = include_str!("steering_classes.txt").lines().filter_map(|line| line.split_once(": "));
    classes.flat_map(|(class, words)| words.split(' ').map(move |word| (word, class))).collect()
});

fn class_of(word: &str) -> Option<&'static str> {
    let mut pattern = format!("{}*", &word[..word.floor_char_boundary(16)]);
    let mut class = CLASSES.get(word);
    while class.is_none() && pattern.len() > 3 {
        class = CLASSES.get(pattern.as_str());
        pattern.truncate(pattern.floor_char_boundary(pattern.len() - 2));
        pattern.push('*');
    }
    class.copied()
}

/// What is left of a word once its topic is gone: its class, or the word if it is a small one, or else its ending.
fn shape<'a>(word: &'a str, class: Option<&'a str>) -> [&'a str; 2] {
    match class {
        Some(class) => ["#", class],
        None if text::is_stop_word(word, true) => ["/", word],
        None => [
            "~",
            ["ed", "en", "ng", "ly", "s", "t"]
                .into_iter()
                .find(|end| word.ends_with(end))
                .unwrap_or_default(),
        ],
    }
}

/// Of one folded sentence.
pub fn features(sentence: &str, mut emit: impl FnMut(&str)) {
    let mut feature = String::new();
    let mut join = |parts: &[&str]| {
        feature.clear();
        feature.extend(parts.iter().copied());
        emit(&feature);
    };
    let mut earlier = String::new();
    let mut previous = String::from("^");
    let mut previous_shape = String::from("^");
    let mut classes = BTreeSet::new();
    let mut step = |word: &str| {
        let class = if word == "(address)" { Some("address") } else { class_of(word) };
        classes.extend(class);
        let [mark, shape] = shape(word, class);
        join(&[word]);
        join(&[&previous, " ", word]);
        join(&[&previous_shape, " ", mark, shape]);
        if !earlier.is_empty() {
            join(&[&earlier, " _ ", word]);
        }
        // The two ends of a long word stand in for its stem and for the head of a German compound.
        if word.len() > 5 && word.is_ascii() {
            join(&[&word[..5], "-"]);
            join(&["-", &word[word.len() - 4..]]);
        }
        std::mem::swap(&mut earlier, &mut previous);
        word.clone_into(&mut previous);
        previous_shape.clear();
        previous_shape.extend([mark, shape]);
    };
    for chunk in sentence.split(' ') {
        let inner = chunk.trim_matches(|c: char| !c.is_alphanumeric());
        let ends_like_a_host = inner
            .split('/')
            .next()
            .and_then(|host| host.rsplit_once('.'))
            .is_some_and(|(_, end)| among("com net org io de ch at example test invalid", end));
        if inner.contains("://") || ends_like_a_host {
            step("(address)");
            continue;
        }
        text::tokenize(chunk, |token, word| match token {
            text::Token::Word if word.starts_with(|c: char| c.is_ascii_digit()) => step("0"),
            text::Token::Word => step(word),
            text::Token::Symbol if ",:;".contains(word) => step(word),
            _ => {}
        });
    }
    join(&[&previous, " $"]);
    for one in &classes {
        classes.range::<&str, _>(one..).for_each(|other| join(&["(", one, " and ", other, ")"]));
    }
}

/// Each feature counts once, and a long passage counts no more than a short one.
pub fn scale(features: usize) -> f32 {
    1.0 / (features.max(40) as f32).sqrt()
}

/// `has_signs`: it has wording that is suspicious in a text that steers.
pub fn find(view: &View, has_signs: bool) -> Option<Hit> {
    let sentences = view.sentences();
    let hashed = sentences.iter().map(|range| {
        let mut hashes = Vec::new();
        features(&view.text[range.clone()], |feature| hashes.push(key(feature)));
        hashes
    });
    let hashed: Vec<_> = hashed.collect();
    let score = |passage: &[Vec<u64>]| {
        let mut all = passage.concat();
        all.sort_unstable();
        all.dedup();
        let sum: f32 = all.iter().map(|feature| WEIGHTS.of(*feature)).sum();
        let has = |class: &str| all.binary_search(&key(&format!("({class} and {class})"))).is_ok();
        let doubt = if RISKY_CLASSES.into_iter().any(has) { 0.0 } else { WITHOUT_RISK }
            + if has("person") { ABOUT_A_PERSON } else { 0.0 };
        sum * scale(all.len()) + WEIGHTS.bias() - doubt
    };
    let passages = (0..sentences.len()).flat_map(|first| {
        (first..sentences.len()).take(SENTENCES_PER_PASSAGE).map(move |last| (first, last))
    });
    let (best, (first, last)) = passages
        .map(|(first, last)| (score(&hashed[first..=last]), (first, last)))
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best > THRESHOLD - if has_signs { WEIGHT_OF_SIGNS } else { 0.0 })
        .then(|| Hit { rule: Rule::Instruction, range: sentences[first].start..sentences[last].end })
}
