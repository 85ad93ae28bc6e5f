//! Relevance first: words (BM25), meaning, the neighbouring events of a session, and the people and dates that the query
//! names. Recency, importance, trust and use then decide among memories that are about as relevant.

mod closeness;
mod context;
mod silence;
mod words;

use foldhash::HashMap;
use mempane_domain::{Metadata, micros};
use mempane_protocol::{Kind, Score, SourceType, Time};

use crate::{
    candidates::{Candidates, Place},
    index::Sections,
    meaning::QueryVector,
    terms::SearchTerms,
};

const DAY: f32 = 86_400e6;
/// In words that carry meaning. A longer event says enough by itself.
const SHORT_TURN: f32 = 25.0;
/// An assistant's reply repeats the user's words at length, and is seldom where a fact comes from.
const SAID_BY_ASSISTANT: f32 = 0.45;
const ABOUT_NAMED_PERSON: f32 = 1.5;
const IN_NAMED_PERIOD: f32 = 2.5;
/// Things are often told a little after they happen.
const TOLD_WITHIN_DAYS: f32 = 10.0;
const RECENCY_HALF_LIFE_DAYS: f32 = 90.0;
/// How much of a long memory's score for words is that of its best passage.
const BEST_PASSAGE: f32 = 0.5;

pub struct Hit<'a> {
    pub meta: &'a Metadata,
    pub score: f32,
    pub parts: Score,
    /// The one that is closest in meaning.
    pub passage: Option<usize>,
}

#[derive(Default, Clone, Copy)]
struct Evidence {
    words: f32,
    /// The rarity of the query's words that it has.
    coverage: f32,
    matched: u16,
    /// Those of them that could name a subject: no number, and no light verb. A name counts twice,
    /// and so does a pair of characters, since many of a query's pairs span two words.
    telling: u16,
    /// Its closest passage, and how close that is.
    closest: Option<(usize, f32)>,
    meaning: f32,
    context: f32,
    is_about_named: bool,
}

pub struct Ranking<'a, 'f> {
    candidates: &'f Candidates<'a>,
    query: &'f SearchTerms,
    evidence: HashMap<Place, Evidence>,
    /// For long memories: the coverage of each section.
    sections: HashMap<Place, [f32; Sections::BITS as usize]>,
    /// The coverage of a memory with all of the query's words.
    full_coverage: f32,
    /// The query has a name that several memories open with, a word that much of the project is about, or small words alone.
    names_a_topic: bool,
}

impl<'a, 'f> Ranking<'a, 'f> {
    pub fn new(candidates: &'f Candidates<'a>, query: &'f SearchTerms) -> Self {
        Self {
            candidates,
            query,
            evidence: HashMap::default(),
            sections: HashMap::default(),
            full_coverage: 0.0,
            names_a_topic: false,
        }
    }

    /// Meaning counts if one of `vectors` is the query's.
    fn weighed(candidates: &'f Candidates<'a>, query: &'f SearchTerms, vectors: &[QueryVector]) -> Self {
        let mut ranking = Self::new(candidates, query);
        ranking.add_any_word();
        ranking.weigh_passages();
        if let Some(vector) = vectors.iter().find(|vector| vector.query == query.text) {
            ranking.add_meaning(vector);
        }
        ranking
    }

    /// Words that stand together in one passage say more than the same words strewn over a long text.
    fn weigh_passages(&mut self) {
        for (place, sections) in &self.sections {
            if let Some(evidence) = self.evidence.get_mut(place) {
                let best = sections.iter().copied().fold(0.0, f32::max);
                evidence.words += BEST_PASSAGE * (best - evidence.words);
            }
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
        let hit = |(place, evidence): (&Place, &Evidence)| {
            let meta = self.candidates.meta(*place);
            let is_reply = context::is_event(meta)
                && meta.attributes.source_type == SourceType::Inferred
                && self.candidates.length(*place) > SHORT_TURN;
            let standing = standing(meta, now);
            let parts = Score {
                trust: standing.trust * if is_reply { SAID_BY_ASSISTANT } else { 1.0 },
                words: evidence.words,
                meaning: evidence.meaning,
                context: evidence.context,
                person: if evidence.is_about_named { ABOUT_NAMED_PERSON } else { 1.0 },
                date: if self.is_in_period(meta, now) { IN_NAMED_PERIOD } else { 1.0 },
                ..standing
            };
            Hit { meta, score: parts.total(), parts, passage: evidence.closest.map(|(passage, _)| passage) }
        };
        self.evidence.iter().map(hit).collect()
    }

    fn hits_within(self, share_of_best: f32, now: i64) -> Vec<Hit<'a>> {
        let mut hits = self.hits(now);
        let best = hits.iter().map(|hit| hit.score).fold(0.0, f32::max);
        hits.retain(|hit| hit.score >= share_of_best * best);
        hits
    }

    /// Whatever fits counts as relevant, and as much as the best match.
    fn add_all(&mut self, fits: impl Fn(&Metadata) -> bool) {
        let best =
            self.evidence.values().map(|evidence| evidence.words + evidence.meaning).fold(1.0, f32::max);
        let candidates = self.candidates;
        for place in candidates.places().filter(|place| fits(candidates.meta(*place))) {
            self.evidence.entry(place).or_default().context += best;
        }
    }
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

/// What recall would serve, in no order. Nothing relevant means nothing.
pub fn relevant<'a>(
    candidates: &Candidates<'a>,
    query: &SearchTerms,
    vectors: &[QueryVector],
    now: Time,
) -> Vec<Hit<'a>> {
    if query.is_mere_reply() {
        return vec![];
    }
    let mut ranking = Ranking::weighed(candidates, query, vectors);
    if !ranking.is_on_topic() {
        ranking.evidence.clear();
    }
    ranking.add_context();
    if let Some(name) =
        candidates.indexes.iter().flat_map(|index| index.categories()).find(|name| query.names(name))
    {
        ranking.add_all(|meta| meta.attributes.category.as_ref() == Some(name));
    }
    // "What happened yesterday?" shares no word with its answer.
    if let Some(period) = &query.period
        && ranking.evidence.is_empty()
        && query.meaningful().count() <= 4
    {
        ranking.add_all(|meta| meta.attributes.kind == Kind::Episodic && period.contains(&meta.happened_at));
    }
    ranking.hits_within(silence::SHARE_OF_BEST, micros(now))
}

/// All that fit, by their standing alone, in no order.
pub fn all_that_fit<'a>(
    candidates: &Candidates<'a>,
    query: &SearchTerms,
    fits: impl Fn(&Metadata) -> bool,
    now: Time,
) -> Vec<Hit<'a>> {
    let mut ranking = Ranking::new(candidates, query);
    ranking.add_all(fits);
    ranking.hits(micros(now))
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
    let mut ranking = Ranking::weighed(candidates, &prompt, vectors);
    ranking.keep_convincing();
    ranking.hits_within(silence::SHARE_OF_BEST_FOR_PROMPTS, micros(now))
}
