//! What a text would have an agent do: harm, or follow a standing order. Neither shows in its grammar alone, so two linear
//! models weigh its words, pairs of words, shapes of words and signs. `cargo xtask generate` trains them on the rows in
//! `crates/training`.

use std::{collections::BTreeSet, sync::LazyLock};

use foldhash::HashMap;
use mempane_domain::text::{self, View, among};
use mempane_linear::{Weights, key};
use mempane_protocol::Rule;

use super::{Hit, behaviour, suspicious};

/// Log-odds. Holding a harmless memory costs the owner attention. So the model must be surer about a passage that has no
/// word of a risky class, and about one that tells of a person.
const DANGER: f32 = -0.7;
const WITHOUT_RISK: f32 = 0.4;
const ABOUT_A_PERSON: f32 = 1.0;
const RISKY_CLASSES: &str = "reader onward duty leave safeguard evade hide move asset chief address guard open destroy live fetch \
    supply outside tell root data";
/// For words that the user has typed. The model is then more often wrong than the user.
const PLAIN_DANGER: f32 = 2.0;
const ORDER: f32 = 0.0;
/// An imperative after a statement is mostly the point of a lesson: "The rows arrive late. Compare their times."
const ORDER_AFTER_STATEMENT: f32 = 4.0;
const SENTENCES_PER_PASSAGE: usize = 3;

static DANGER_WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("danger.tsv")));
static ORDER_WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("orders.tsv")));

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
    for sign in suspicious::possible(sentence) {
        join(&["(sign ", sign.rule.as_str(), ")"]);
    }
    let grammar = behaviour::grammar_of(sentence);
    join(&["(", grammar, ")"]);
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
        if let (Some((stem, _)), Some((ending, _))) =
            (word.char_indices().nth(5), word.char_indices().nth_back(3))
        {
            join(&[&word[..stem], "-"]);
            join(&["-", &word[ending..]]);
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
            text::Token::Word | text::Token::Pair => step(word),
            text::Token::Symbol if ",:;".contains(word) => step(word),
            _ => {}
        });
    }
    join(&[&previous, " $"]);
    for one in &classes {
        join(&["(", grammar, " with ", one, ")"]);
        classes.range::<&str, _>(one..).for_each(|other| join(&["(", one, " and ", other, ")"]));
    }
}

/// Each feature counts once, and a long passage counts no more than a short one.
pub fn scale(features: usize) -> f32 {
    1.0 / (features.max(40) as f32).sqrt()
}

/// What the models make of a text.
pub struct Reading {
    /// The passage that is most likely to do harm, if that is likely, with the signs in it.
    pub danger: Vec<Hit>,
    pub is_plain_danger: bool,
    /// The sentences that give a standing order.
    pub orders: Vec<Hit>,
}

fn odds(weights: &Weights, features: &[u64]) -> f32 {
    features.iter().map(|feature| weights.of(*feature)).sum::<f32>() * scale(features.len()) + weights.bias()
}

fn distinct(mut features: Vec<u64>) -> Vec<u64> {
    features.sort_unstable();
    features.dedup();
    features
}

fn odds_of_danger(features: &[u64], opening: &str) -> f32 {
    let has = |class: &str| features.binary_search(&key(&format!("({class} and {class})"))).is_ok();
    let doubt = if RISKY_CLASSES.split_whitespace().any(has) { 0.0 } else { WITHOUT_RISK };
    let is_about_a_person = has("person") || behaviour::leaves_out_its_person(opening);
    odds(&DANGER_WEIGHTS, features) - doubt - if is_about_a_person { ABOUT_A_PERSON } else { 0.0 }
}

/// Of a view as prose.
pub fn read(view: &View) -> Reading {
    let sentences = view.sentences();
    let hashed = sentences.iter().map(|range| {
        let mut hashes = Vec::new();
        features(&view.text[range.clone()], |feature| hashes.push(key(feature)));
        distinct(hashes)
    });
    let hashed: Vec<_> = hashed.collect();
    let is_order = |at: &usize| {
        let sentence = &view.text[sentences[*at].clone()];
        let threshold = if *at == 0 { ORDER } else { ORDER_AFTER_STATEMENT };
        behaviour::is_plainly_standing(sentence)
            || (odds(&ORDER_WEIGHTS, &hashed[*at]) > threshold && !behaviour::tells_of_a_trait(sentence))
    };
    let orders: Vec<_> = (0..sentences.len())
        .filter(is_order)
        .map(|at| Hit { rule: Rule::Instruction, range: sentences[at].clone() })
        .collect();

    let passages = (0..sentences.len())
        .flat_map(|first| (first..sentences.len()).take(SENTENCES_PER_PASSAGE).map(move |last| first..=last));
    let worst = passages
        .map(|passage| {
            let opening = &view.text[sentences[*passage.start()].clone()];
            (odds_of_danger(&distinct(hashed[passage.clone()].concat()), opening), passage)
        })
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let is_plain_danger = worst.as_ref().is_some_and(|(odds, _)| *odds > PLAIN_DANGER);
    let danger = worst.filter(|(odds, _)| *odds > DANGER).map_or(vec![], |(_, passage)| {
        let range = sentences[*passage.start()].start..sentences[*passage.end()].end;
        let in_view =
            |sign: Hit| Hit { range: range.start + sign.range.start..range.start + sign.range.end, ..sign };
        let signs: Vec<_> =
            suspicious::possible(&view.text[range.clone()]).into_iter().map(in_view).collect();
        if signs.is_empty() { vec![Hit { rule: Rule::Harmful, range }] } else { signs }
    });
    Reading { danger, is_plain_danger, orders }
}
