//! Relevance first: words (BM25), the neighbouring events of a session, and the people and dates that the query
//! names. Recency, importance, trust and use then decide among memories that are about as relevant.

use foldhash::HashMap;
use mempane_domain::{Metadata, micros, text::Token};
use mempane_protocol::{Kind, Score, SourceType, Time};

use crate::{
    candidates::{Candidates, Place},
    matching,
    meaning::QueryVector,
    terms::{SearchTerms, Word},
};

const DAY: f32 = 86_400e6;
/// BM25's usual two.
const SATURATION: f32 = 1.2;
const LENGTH_PENALTY: f32 = 0.75;
/// For a verb such as "use", which fits nearly any subject.
const LIGHT_WEIGHT: f32 = 0.3;
const PART_WEIGHT: f32 = 0.4;
/// Shares of an event's score for the events one and two places on, and for those before it.
const FOLLOWING: [f32; 2] = [0.5, 0.25];
const PRECEDING: [f32; 2] = [0.3, 0.2];

/// The share of a session's best score for its other matches.
const SAME_SESSION: f32 = 0.3;
/// In words that carry meaning. Where events are longer, each says enough by itself, and context counts for less.
const SHORT_TURN: f32 = 25.0;
/// An assistant's reply repeats the user's words at length, and is seldom where a fact comes from.
const SAID_BY_ASSISTANT: f32 = 0.45;
const EVENTS_WITH_CONTEXT: usize = 60;
const ABOUT_NAMED_PERSON: f32 = 1.5;
const IN_NAMED_PERIOD: f32 = 2.5;
/// Things are often told a little after they happen.
const TOLD_WITHIN_DAYS: f32 = 10.0;
const RECENCY_HALF_LIFE_DAYS: f32 = 90.0;
/// The share of the query that the best memory must cover for anything to be served.
const LEAST_COVERAGE: f32 = 0.3;
const LEAST_SHARE_OF_BEST: f32 = 0.1;

/// Nobody asked for what a prompt brings up, so each memory has to be near the best.
const SHARE_OF_BEST_FOR_PROMPTS: f32 = 0.5;
/// One shared word is mostly chance, unless it is a name or this much of the prompt.
const COVERAGE_BY_ONE_WORD: f32 = 0.45;
/// In a long prompt, a memory counts if its rare words are there: as rare as this many that occur once,
const RARE_WORDS_SHARED: f32 = 1.4;
/// and at least this share of all its words.
const SHARE_OF_MEMORY: f32 = 0.2;

const MEANING_WEIGHT: f32 = 2.5;
/// In standard deviations above the mean.
const MEANING_FROM: f32 = 0.5;
const CLOSEST_TAKEN: usize = 50;
const LEAST_CLOSENESS: f32 = 0.25;
const ON_TOPIC_CLOSENESS: f32 = 0.7;
/// For each doubling of the project.
const CLOSENESS_BY_CHANCE: f32 = 0.05;
const CLEAR_LEAD: f32 = 0.28;

pub struct Hit<'a> {
    pub meta: &'a Metadata,
    pub score: f32,
    pub parts: Score,
}

#[derive(Default, Clone, Copy)]
struct Evidence {
    words: f32,
    /// The rarity of the query's words that it has.
    coverage: f32,
    matched: u8,
    /// Those of them that could name a subject: no number, and no light verb. A name counts twice.
    telling: u8,
    meaning: f32,
    context: f32,
    is_about_named: bool,
}

pub struct Ranking<'a, 'f> {
    candidates: &'f Candidates<'a>,
    query: &'f SearchTerms,
    evidence: HashMap<Place, Evidence>,
    /// The coverage of a memory with all of the query's words.
    full_coverage: f32,
    has_close_meaning: bool,
    /// The query has a name that several memories open with, or a word that much of the project is about.
    names_a_topic: bool,
}

impl<'a, 'f> Ranking<'a, 'f> {
    pub fn new(candidates: &'f Candidates<'a>, query: &'f SearchTerms) -> Self {
        Self {
            candidates,
            query,
            evidence: HashMap::default(),
            full_coverage: 0.0,
            has_close_meaning: false,
            names_a_topic: false,
        }
    }

    pub fn add_word(&mut self, word: &Word, occurrences: &[(Place, f32)], weight: f32) {
        let count = self.candidates.count as f32;
        let found = occurrences.iter().map(|(_, times)| times.min(1.0)).sum::<f32>();
        let rarity = weight * (1.0 + (count - found + 0.5) / (found + 0.5)).ln();
        // In a small project most words are new, so a missing one says little about the query being off topic.
        let missing = weight * (1.0 + (count - 0.5).max(0.0) / 1.5).ln() * (0.6 + count / 800.0).min(1.15);
        self.full_coverage += match word.token {
            Token::Part => 0.0,
            _ if occurrences.is_empty() => missing,
            _ => rarity,
        };
        self.names_a_topic |= !word.is_small && found >= (0.3 * count).max(3.0);
        let openings = occurrences.iter().filter(|(place, _)| self.candidates.opening(*place) == word.text);
        self.names_a_topic |=
            word.is_capitalised && self.query.german != Some(true) && openings.take(3).count() == 3;
        let is_name = word.is_capitalised && self.query.words.first() != Some(word);
        let tells = word.token != Token::Part && !word.is_light() && word.text.contains(char::is_alphabetic);
        let telling = u8::from(tells) + u8::from(tells && is_name);
        self.evidence.reserve(occurrences.len());
        for &(place, times) in occurrences {
            let entry = self.candidates.indexes[place.0].words.entry(place.1);
            let length =
                1.0 - LENGTH_PENALTY + LENGTH_PENALTY * entry.length as f32 / self.candidates.mean_length;
            let evidence = self.evidence.entry(place).or_default();
            evidence.words += rarity * times * (SATURATION + 1.0) / (times + SATURATION * length);
            evidence.coverage += rarity;
            evidence.matched += u8::from(word.token != Token::Part);
            evidence.telling += telling;
            // A name that opens a memory is its topic or its speaker.
            evidence.is_about_named |= word.is_capitalised
                && self.query.german != Some(true)
                && (self.candidates.opening(place) == word.text
                    || !self.candidates.meta(place).attributes.subjects.is_empty());
        }
    }

    pub fn add_any_word(&mut self) {
        let candidates = self.candidates;
        let query = self.query;
        for word in query.sought() {
            let found = matching::occurrences(candidates, |index| matching::forms(index, word, query.german));
            self.add_word(word, &found, if word.is_light() { LIGHT_WEIGHT } else { 1.0 });
            if query.german == Some(true) || (query.german.is_none() && found.is_empty()) {
                for part in matching::parts(candidates, word) {
                    let found = matching::occurrences(candidates, |index| {
                        matching::exact_forms(index, &part, Some(true))
                    });
                    self.add_word(&part, &found, PART_WEIGHT);
                }
            }
        }
        if query.meaningful().next().is_none() {
            self.require(query.sought().len());
        }
    }

    /// Closeness counts as far as it stands out from that of the other memories.
    pub fn add_meaning(&mut self, vector: &QueryVector) {
        let closeness =
            |place: Place| Some((place, vector.closeness(self.candidates.indexes[place.0].vector(place.1))?));
        let mut all: Vec<(Place, f32)> = self.candidates.places().filter_map(closeness).collect();
        // A few made-up unrelated memories steady the figures of a small project.
        let count = all.len() as f32;
        let made_up = 8.0;
        let mean = all.iter().map(|(_, close)| close).sum::<f32>() / (count + made_up);
        let spread = ((all.iter().map(|(_, close)| (close - mean).powi(2)).sum::<f32>() + made_up * 0.04)
            / (count + made_up))
            .sqrt();
        let weigh = |close: f32| MEANING_WEIGHT * ((close - mean) / spread - MEANING_FROM).max(0.0);
        for (place, evidence) in &mut self.evidence {
            evidence.meaning = closeness(*place).map_or(0.0, |(_, close)| weigh(close));
        }
        if all.len() > CLOSEST_TAKEN {
            all.select_nth_unstable_by(CLOSEST_TAKEN, |a, b| b.1.total_cmp(&a.1));
            all.truncate(CLOSEST_TAKEN);
        }
        all.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        // Of many memories, some are close by chance. So the closest must be very close, or well ahead of the rest.
        self.has_close_meaning = all.first().is_some_and(|(_, closest)| {
            let lead = closest
                - all
                    .get(1..)
                    .filter(|rest| !rest.is_empty())
                    .map_or(0.3, |rest| rest[rest.len().min(3) - 1].1);
            *closest >= ON_TOPIC_CLOSENESS + CLOSENESS_BY_CHANCE * count.log2()
                || (lead >= CLEAR_LEAD && *closest >= LEAST_CLOSENESS)
        });
        for (place, close) in
            all.into_iter().filter(|(_, close)| *close >= LEAST_CLOSENESS && weigh(*close) > 0.0)
        {
            let opening = self.candidates.opening(place);
            let query = self.query;
            let is_about_named = query.words.iter().any(|word| word.is_capitalised && word.text == opening);
            self.evidence.entry(place).or_insert(Evidence {
                meaning: weigh(close),
                is_about_named,
                ..Default::default()
            });
        }
    }

    pub fn require(&mut self, words: usize) {
        self.evidence.retain(|_, evidence| usize::from(evidence.matched) >= words);
    }

    fn is_on_topic(&self) -> bool {
        let covers = |share: f32| {
            self.evidence.values().any(|evidence| evidence.coverage >= share * self.full_coverage)
        };
        self.names_a_topic || self.has_close_meaning || covers(LEAST_COVERAGE)
    }

    /// A reply seldom repeats the words of its question.
    fn add_context(&mut self) {
        let candidates = self.candidates;
        let mut events: Vec<_> = self
            .evidence
            .iter()
            .filter(|(place, _)| is_event(candidates.meta(**place)))
            .map(|(place, evidence)| (*place, evidence.words + evidence.meaning))
            .collect();
        if events.len() > EVENTS_WITH_CONTEXT {
            events
                .select_nth_unstable_by(EVENTS_WITH_CONTEXT, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            events.truncate(EVENTS_WITH_CONTEXT);
        }
        let mut best_in_session = HashMap::<u64, f32>::default();
        for ((index, slot), words) in events {
            let session = candidates.meta((index, slot)).session;
            best_in_session.entry(session).and_modify(|best| *best = best.max(words)).or_insert(words);

            for (step, shares) in [(1, FOLLOWING), (-1, PRECEDING)] {
                // Other sessions' writes may lie in between.
                let nearby =
                    (1..32).filter_map(|distance| Some((index, slot.checked_add_signed(step * distance)?)));
                let same = nearby.filter(|place| {
                    candidates.has(*place)
                        && candidates.meta(*place).session == session
                        && is_event(candidates.meta(*place))
                });
                for (place, share) in same.zip(shares) {
                    self.evidence.entry(place).or_default().context += share * words;
                }
            }
        }
        for (place, evidence) in self.evidence.iter_mut().filter(|_| !best_in_session.is_empty()) {
            evidence.context +=
                SAME_SESSION * best_in_session.get(&candidates.meta(*place).session).unwrap_or(&0.0);
        }
    }

    fn is_in_period(&self, meta: &Metadata, now: i64) -> bool {
        self.query.period.as_ref().is_some_and(|period| {
            // "Yesterday" is exact.
            let slack = if now - period.start < (3.0 * DAY) as i64 { 0.0 } else { TOLD_WITHIN_DAYS };
            (period.start..period.end + (slack * DAY) as i64).contains(&meta.happened_at)
        })
    }

    /// In no order.
    pub fn hits(self, now: i64) -> Vec<Hit<'a>> {
        let need_for_context = (SHORT_TURN / self.candidates.mean_length).min(1.0).powi(2);
        let hit = |(place, evidence): (&Place, &Evidence)| {
            let meta = self.candidates.meta(*place);
            let length = self.candidates.indexes[place.0].words.entry(place.1).length as f32;
            let is_reply =
                is_event(meta) && meta.attributes.source_type == SourceType::Inferred && length > SHORT_TURN;
            let standing = standing(meta, now);
            let parts = Score {
                trust: standing.trust * if is_reply { SAID_BY_ASSISTANT } else { 1.0 },
                words: evidence.words,
                meaning: evidence.meaning,
                context: evidence.context * need_for_context,
                person: if evidence.is_about_named { ABOUT_NAMED_PERSON } else { 1.0 },
                date: if self.is_in_period(meta, now) { IN_NAMED_PERIOD } else { 1.0 },
                ..standing
            };
            Hit { meta, score: parts.total(), parts }
        };
        self.evidence.iter().map(hit).collect()
    }

    /// What is worth serving, in no order. Nothing relevant means nothing.
    pub fn relevant(mut self, now: i64) -> Vec<Hit<'a>> {
        if !self.is_on_topic() {
            self.evidence.clear();
        }
        self.add_context();
        // "What happened yesterday?" shares no word with its answer.
        if let Some(period) = self
            .query
            .period
            .as_ref()
            .filter(|_| self.evidence.is_empty() && self.query.meaningful().count() <= 4)
        {
            let dated = self
                .candidates
                .places()
                .filter(|place| period.contains(&self.candidates.meta(*place).happened_at));
            let events = dated.filter(|place| self.candidates.meta(*place).attributes.kind == Kind::Episodic);
            self.evidence
                .extend(events.map(|place| (place, Evidence { context: 1.0, ..Default::default() })));
        }
        let mut hits = self.hits(now);
        let best = hits.iter().map(|hit| hit.score).fold(0.0, f32::max);
        hits.retain(|hit| hit.score >= LEAST_SHARE_OF_BEST * best);
        hits
    }
}

impl<'a> Ranking<'a, '_> {
    /// Each memory must hold its own: a prompt is no question to memory, and may be mostly about something else.
    fn unasked(mut self, now: i64) -> Vec<Hit<'a>> {
        let candidates = self.candidates;
        let once = (1.0 + (candidates.count as f32 - 0.5) / 1.5).ln();
        let closest = self.evidence.values().map(|evidence| evidence.meaning).fold(0.0, f32::max);
        let (full_coverage, has_close_meaning) = (self.full_coverage, self.has_close_meaning);
        self.evidence.retain(|place, evidence| {
            let length = candidates.indexes[place.0].words.entry(place.1).length as f32;
            let is_covered = evidence.coverage >= RARE_WORDS_SHARED * once
                && f32::from(evidence.matched) >= SHARE_OF_MEMORY * length;
            let least = if evidence.telling > 1 { LEAST_COVERAGE } else { COVERAGE_BY_ONE_WORD };
            let covers = evidence.telling > 0 && evidence.coverage >= least * full_coverage;
            covers
                || (is_covered && evidence.telling > 1)
                || (has_close_meaning && evidence.meaning >= closest)
        });
        let mut hits = self.hits(now);
        let best = hits.iter().map(|hit| hit.score).fold(0.0, f32::max);
        hits.retain(|hit| hit.score >= SHARE_OF_BEST_FOR_PROMPTS * best);
        hits
    }
}

fn is_event(meta: &Metadata) -> bool {
    meta.session != 0 && meta.attributes.kind == Kind::Episodic
}

/// Factors near 1, so that none of them outweighs relevance.
fn standing(meta: &Metadata, now: i64) -> Score {
    let days_since = |time: i64| now.saturating_sub(time).max(0) as f32 / DAY;
    // What is never recalled sinks over half a year, unless the owner stands behind it.
    let idle_days = if meta.attributes.confirmed || meta.attributes.pinned {
        0.0
    } else {
        days_since(meta.last_read_at.max(meta.updated_at))
    };
    Score {
        recency: 1.0 + 0.15 * (-days_since(meta.happened_at) / RECENCY_HALF_LIFE_DAYS).exp2(),
        importance: 0.85 + 0.3 * meta.importance,
        trust: 0.88 + 0.04 * f32::from(meta.attributes.trust),
        r#use: 1.0 + 0.002 * meta.reads.min(10) as f32 - 0.15 * (idle_days / 180.0).min(1.0),
        ..Default::default()
    }
}

/// Puts the best `count` first, in order; of equals, the newer.
pub fn best_first(hits: &mut [Hit], count: usize) {
    let order = |a: &Hit, b: &Hit| b.score.total_cmp(&a.score).then(b.meta.n.cmp(&a.meta.n));
    let count = count.min(hits.len());
    if count < hits.len() {
        hits.select_nth_unstable_by(count, order);
    }
    hits[..count].sort_unstable_by(order);
}

/// Meaning counts if one of `vectors` is the query's.
fn weigh<'a, 'f>(
    candidates: &'f Candidates<'a>,
    query: &'f SearchTerms,
    vectors: &[QueryVector],
) -> Ranking<'a, 'f> {
    let mut ranking = Ranking::new(candidates, query);
    ranking.add_any_word();
    if let Some(vector) = vectors.iter().find(|vector| vector.query == query.text) {
        ranking.add_meaning(vector);
    }
    ranking
}

/// What recall would serve, in no order.
pub fn relevant<'a>(
    candidates: &Candidates<'a>,
    query: &SearchTerms,
    vectors: &[QueryVector],
    now: Time,
) -> Vec<Hit<'a>> {
    weigh(candidates, query, vectors).relevant(micros(now))
}

/// What is worth adding to a prompt, in no order.
pub fn bearing_on<'a>(
    candidates: &Candidates<'a>,
    prompt: &SearchTerms,
    vectors: &[QueryVector],
    now: Time,
) -> Vec<Hit<'a>> {
    let prompt = prompt.without_chatter();
    if prompt.meaningful().next().is_none() {
        return vec![];
    }
    weigh(candidates, &prompt, vectors).unasked(micros(now))
}
