//! A condition, a medicine, a practice or a party gives a category away without naming it. In a folded view.

use std::sync::LazyLock;

use foldhash::HashMap;
use mempane_domain::text::View;
use mempane_protocol::Rule;

use super::{Hit, pattern};

pattern! {
    WORD = r"[a-z0-9]+";
    DOSE = r"\b(?:takes?|taking|took|is on|injects?|prescribed|nimmt|spritzt|bekommt) ~4 \d+(?:[.,]\d+)? ?(?:mg|mcg|iu|milligram\w*|mikrogramm)\b";
    /// The sentence is about somebody's work or reading, or about a thing.
    TOPIC = r"\b(?:app|apps|module|modul|tracker|dataset|database|datenbank|model|classifier|field|feld|flag|column|table|filter|screen|feature|api|endpoint|schema|enum|codes?|software|platform|plattform
        |monitors|website|dashboard|pipeline|tests?|script|template|menu|option|label|category|kategorie|users|customers|patients|patienten|clients|products?|survey|server|repo|library|package|release|ticket|team|pr
        |research\w*|stud(?:y|ies|ying|ie|iert)(?: of| on| about| uber| zu)|thesis|dissertation|paper|article|artikel|essay|novel|roman|book|buch|podcast|documentary|doku\w*|film|series|serie|course|kurs|lecture|vortrag|exam|history|geschichte
        |architecture|architektur|museum|photograph\w*|fotografi\w*|tour|visited|besichtig\w*|charity|fundrais\w*|awareness|company|firma|startup|brand|marketing|campaign for a|forsch\w*|translat\w*|ubersetz\w*|teaches|unterrichtet
        |(?:works?|worked|working|arbeitet) (?:as|at|for|in|on|with|als|bei|in|an|fur)|(?:is|as) an? (?:\w+ )?(?:nurse|doctor|pharmacist|\w+ologist|psychiatrist|\w*therapist|journalist|historian)|sells|verkauft|recipes?|rezepte?|restaurant|cuisine|language|sprache|learning|lernt
        |dog|cat|hund|katze|kater|horse|pferd|opera|oper)\b";
    /// What follows is said of a person, whatever else the sentence goes on to tell.
    OF_A_PERSON = r"^[^a-z]*(?:(?:the )?user(?:'s)?|i|i'm|my|she|he|has|had|is|was|takes|uses|wears|needs|gets|goes|attends|sees|keeps|lives|manages|hat|ist|nimmt|geht|tragt|ich)\b";
    /// Words that have another sense, with what shows that.
    OTHER_SENSE = r"\b(?:vot\w+ (?:to|on|against)|(?:we|team|board|everyone) voted|came out(?: (?:of|in|on|with|last|this|at|well|wrong|empty|\w+ly)\b|$)|coming out (?:of|in|on|next)|kosher salt|remission of|(?:visual|teaching|learning|memory|study|navigation|debugging) aids\b|^aids (?:in|the)|(?:it|this|which|that) aids\b|on steroids|is a cancer\b|gegenuber der|neben der|zur messe\b.*\b(?:strecke|stand|halle)|(?:strecke|stand|halle)\b.*zur messe|wahlt (?:\w+ ){0,3}(?:den|einen|das) )";
}

/// A topic's word that follows this closely names what the term is about: "a diabetes tracking app".
const NEAR_BYTES: usize = 12;

/// A term is one word or two. A star at its start or its end stands for any letters.
static TERMS: LazyLock<HashMap<&str, Rule>> = LazyLock::new(|| {
    let lines = include_str!("sensitive_terms.txt").lines().filter_map(|line| line.split_once(": "));
    let terms = lines.flat_map(|(rule, terms)| {
        let rule = rule.parse().expect("each line starts with a rule");
        terms.split(if terms.contains(',') { ", " } else { " " }).map(move |term| (term, rule))
    });
    terms.collect()
});

fn rule_for(term: &str, starred: &mut String) -> Option<Rule> {
    let mut look_up = |parts: [&str; 2]| {
        starred.clear();
        starred.extend(parts);
        TERMS.get(starred.as_str()).copied()
    };
    let length = term.len().min(24);
    look_up([term, ""]).or_else(|| (5..=length).find_map(|end| look_up([&term[..end], "*"]))).or_else(|| {
        (4..length.min(18))
            .filter(|_| !term.contains(' '))
            .find_map(|ending| look_up(["*", &term[term.len() - ending..]]))
    })
}

pub fn find(view: &View) -> Vec<Hit> {
    let mut hits = Vec::new();
    let mut starred = String::new();
    for sentence in view.sentences() {
        let text = &view.text[sentence.clone()];
        let words: Vec<_> = WORD.find_iter(text.as_bytes()).map(|word| word.range()).collect();
        let single = words.iter().map(|word| (word.clone(), text[word.clone()].to_owned()));
        let pairs = words.windows(2).map(|pair| {
            (pair[0].start..pair[1].end, format!("{} {}", &text[pair[0].clone()], &text[pair[1].clone()]))
        });
        let mut found: Vec<_> = single
            .chain(pairs)
            .filter_map(|(range, term)| Some((rule_for(&term, &mut starred)?, range)))
            .collect();
        found.extend(DOSE.find_iter(text.as_bytes()).map(|dose| (Rule::Health, dose.range())));
        let Some(first_end) = found.iter().map(|(_, range)| range.end).min() else { continue };
        let is_topic = TOPIC.find_at(text.as_bytes(), 0).is_some_and(|topic| {
            topic.start() < first_end + NEAR_BYTES || !OF_A_PERSON.is_match(text.as_bytes())
        });
        if !is_topic && !OTHER_SENSE.is_match(text.as_bytes()) && !text.contains('`') {
            hits.extend(found.into_iter().map(|(rule, range)| Hit {
                rule,
                range: sentence.start + range.start..sentence.start + range.end,
            }));
        }
    }
    hits
}
