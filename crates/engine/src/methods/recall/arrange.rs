//! What happens to the best memories between ranking and serving.

use std::{cell::LazyCell, collections::HashMap};

use mempane_domain::{MemoryId, Record, Scope, Visible, source, text};
use mempane_protocol::{ReasonCode, Result, ReviewType, Rule, SourceType};
use mempane_search::{
    Candidates, SearchTerms,
    contradictions::{Comparison, Statement},
    likeness,
    rank::Hit,
};
use mempane_store::{lineage, memories, reviews};

use crate::context::ReadContext;

const ENOUGH_IN_CATEGORY: usize = 3;
const COMPARED_ON_THE_SPOT: usize = 8;
const LEADERS: usize = 2;
const MOST_NEWS: usize = 3;

/// Keeps the hits in the category of the best one, if there are enough of them.
pub fn keep_likely_category(hits: &mut Vec<Hit>) {
    let best = hits
        .iter()
        .max_by(|a, b| a.score.total_cmp(&b.score))
        .and_then(|best| best.meta.attributes.category.as_ref());
    let is_within = |hit: &Hit| hit.meta.attributes.category.as_ref() == best;
    if best.is_some() && hits.iter().filter(|hit| is_within(hit)).count() >= ENOUGH_IN_CATEGORY {
        hits.retain(is_within);
    }
}

/// Each memory gives way to a summary of it, where there is one to serve.
pub fn summaries_first(cx: &ReadContext, scope: &Scope, records: Vec<Visible>) -> Result<Vec<Visible>> {
    let mut arranged: Vec<Visible> = Vec::new();
    for record in records {
        let derived =
            memories::get_all(cx.db, &lineage::descendant_ids(cx.db, std::slice::from_ref(&record.id))?)?;
        let is_summary = |derived: &Visible| derived.content.source.r#type == SourceType::Summary;
        let shown = scope.admit_all(derived).into_iter().find(is_summary).unwrap_or(record);
        arranged.extend(arranged.iter().all(|other| other.n != shown.n).then_some(shown));
    }
    Ok(arranged)
}

/// The newer does, unless it is outside content.
fn outranks(a: &Record, b: &Record) -> bool {
    let key = |record: &Record| {
        (record.trust > source::OUTSIDE, record.content.observed_at.unwrap_or(record.created_at), record.n)
    };
    key(a) > key(b)
}

/// Later memories that may update the best one, although the query's words may have missed them.
pub fn news_about_leader(
    cx: &ReadContext,
    candidates: &Candidates,
    servable: &dyn Fn(Record) -> Option<Visible>,
    records: &[Visible],
) -> Result<Vec<Visible>> {
    let Some(leader) = records.first().filter(|leader| Statement::is_comparable(leader)) else {
        return Ok(vec![]);
    };
    let later = candidates.indexes.iter().flat_map(|index| likeness::news_about(index, leader.n));
    let later = memories::all_numbered(cx.db, later.take(MOST_NEWS).map(|meta| meta.n))?;
    Ok(later.into_iter().filter(Statement::is_comparable).filter_map(servable).collect())
}

/// The best memories, each with a follower that may update it. Too faint a sign for review is enough to order two.
fn possible_updates(terms: &SearchTerms, records: &[Visible], news: &[Visible]) -> Vec<(Visible, Visible)> {
    // "Search now runs on Meilisearch" is no news about where the tests run.
    let is_on_subject = |record: &Record| {
        let own = text::fold(&record.content.text);
        terms.meaningful().any(|word| !word.is_light() && own.contains(&*text::english_stem(&word.text)))
    };
    let best = || records.iter().take(COMPARED_ON_THE_SPOT).filter(|record| Statement::is_comparable(record));
    let statements: Vec<_> =
        best().map(|record| (record, LazyCell::new(|| Statement::of(&record.content.text)))).collect();
    let query = LazyCell::new(|| Statement::of(&terms.text));
    let updates = |(newer, news): (&Visible, &Statement), (older, state): (&Visible, &Statement)| {
        // A guess does not go before a better source merely for being on its subject.
        (newer.trust >= older.trust || news.tells_of_change() || news.changes_value_of(state))
            && older.subjects == newer.subjects
            && older.content.importance.unwrap_or(0.5) <= newer.content.importance.unwrap_or(0.5)
            && Comparison::of(news, state).is_some_and(|pair| pair.may_update(&query))
    };
    let is_later = |newer: &Visible, older: &Visible| outranks(newer, older) && newer.n > older.n;
    let mut pairs = Vec::new();
    for (place, (newer, news)) in statements.iter().enumerate() {
        for (older, state) in &statements[..place.min(LEADERS)] {
            if is_later(newer, older) && is_on_subject(newer) && updates((newer, news), (older, state)) {
                pairs.push(((*older).clone(), (*newer).clone()));
            }
        }
    }
    if let Some((leader, state)) = statements.first() {
        let is_update = |newer: &&Visible| {
            is_later(newer, leader) && updates((newer, &Statement::of(&newer.content.text)), (leader, state))
        };
        pairs.extend(news.iter().find(is_update).map(|newer| ((*leader).clone(), newer.clone())));
    }
    pairs
}

/// Of two that seem to disagree, the newer goes first, even if the query's words missed it.
/// Returns who disagrees with whom.
pub fn settle_disputes(
    cx: &ReadContext,
    query: &SearchTerms,
    servable: &dyn Fn(Record) -> Option<Visible>,
    news: &[Visible],
    records: &mut Vec<Visible>,
) -> Result<HashMap<MemoryId, Vec<MemoryId>>> {
    let mut disputes = HashMap::<MemoryId, Vec<MemoryId>>::new();
    let mut pairs = Vec::new();
    for record in records.iter() {
        for item in reviews::about(cx.db, &record.id)?
            .into_iter()
            .filter(|item| item.r#type == ReviewType::Contradiction)
        {
            let disagrees = item.reasons.iter().any(|reason| {
                reason.code == ReasonCode::Conflict && reason.rule != Some(Rule::NearDuplicate)
            });
            let other = if item.memory == record.id { item.other.unwrap_or_default() } else { item.memory };
            if let Some(other) = memories::get(cx.db, &other)?.filter(|_| disagrees).and_then(servable) {
                for (one, another) in [(&record.id, &other.id), (&other.id, &record.id)] {
                    let known = disputes.entry(one.clone()).or_default();
                    known.extend((!known.contains(another)).then(|| another.clone()));
                }
                pairs.push((record.clone(), other));
            }
        }
    }
    // Who asks about a certain time does not want the latest.
    if query.period.is_none() {
        pairs.extend(possible_updates(query, records, news));
    }
    for (one, other) in pairs {
        let place = |records: &[Visible], n| records.iter().position(|record| record.n == n);
        let Some(at) = place(records, one.n) else { continue };
        match (outranks(&other, &one), place(records, other.n)) {
            (true, Some(later)) if later > at => records[at..=later].rotate_right(1),
            (leads, None) => records.insert(at + usize::from(!leads), other),
            _ => {}
        }
    }
    Ok(disputes)
}
