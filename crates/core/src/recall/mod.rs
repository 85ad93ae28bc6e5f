//! May this be served, and is it relevant?

mod arrange;
mod block;
mod dates;
mod field;
pub mod inspect;
mod matching;
pub mod meaning;
mod query;
mod rank;
pub mod search;
mod typos;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

pub use field::Field;
use mempane_protocol::{
    Action, Error, Kind, MemoryExpand, MemoryProfile, MemoryRecall, Recalled, Result, Score, SourceType,
    limits,
};

use self::{
    block::Block,
    query::Query,
    rank::{Hit, Ranking},
};
use crate::{
    audit,
    memory::{Matcher, present, select},
    op::Op,
    scope::Scope,
    store::{
        memories::{self, Record},
        micros,
        projects::ProjectRow,
    },
    text,
};

const DEFAULT_LIMIT: u32 = 10;
const DEFAULT_TOKENS: u32 = 2_000;
const PROFILE_TOKENS: u32 = 1_000;
const CATEGORIES_IN_PROFILE: usize = 12;

fn relevant<'a>(op: &Op, field: &Field<'a>, query: &Query) -> Vec<Hit<'a>> {
    let mut ranking = Ranking::new(field, query);
    ranking.add_any_word();
    op.shared
        .senses
        .iter()
        .filter(|sense| sense.query == query.text)
        .take(1)
        .for_each(|sense| ranking.add_meaning(sense));
    ranking.relevant(micros(op.now))
}

/// The project, and Personal where that is granted.
fn scope_of(op: &Op, project: &Arc<ProjectRow>) -> Result<Scope> {
    let personal =
        op.projects()?.into_iter().filter(|other| other.personal && !project.personal && !op.is_owner());
    Scope::serving(op, [Arc::clone(project)].into_iter().chain(personal).collect())
}

/// What is to be served, best first.
#[derive(Default)]
struct Choice {
    scores: HashMap<i64, Score>,
    disputes: HashMap<String, Vec<String>>,
    records: Vec<Record>,
    matches: usize,
    /// The query's words, for excerpts.
    words: Vec<String>,
    /// A line after the memories.
    index: Option<String>,
}

fn choose(op: &Op, scope: &Scope, params: &MemoryRecall) -> Result<Choice> {
    select::check_query(&params.query)?;
    let limit = params.limit.unwrap_or(DEFAULT_LIMIT);
    if limit > limits::PAGE {
        return Err(Error::too_large("limit", limits::PAGE));
    }
    let (matcher, catalog) = (Matcher::new(op, params.filter.as_ref())?, op.catalog(&scope.projects)?);
    let shelves = scope.projects.iter().map(|project| catalog.shelf(project));
    let query = Query::parse(&params.query, op.now);
    let mut hits =
        relevant(op, &Field::new(shelves, |card| scope.admits(card) && matcher.matches(card)), &query);
    let is_staged = params.staged == Some(true);
    let matches = hits.len();
    if is_staged {
        arrange::keep_likely_category(&mut hits);
    }
    rank::best_first(&mut hits, limit as usize);
    hits.truncate(limit as usize);
    let mut records = memories::all_numbered(op.db, hits.iter().map(|hit| hit.card.n))?;
    if is_staged {
        records = arrange::summaries_first(op, scope, records)?;
    }
    let is_servable = |record: &Record| {
        Some(scope.card_of(record)).is_some_and(|card| scope.admits(&card) && matcher.matches(&card))
    };
    let disputes = arrange::settle_disputes(op, &query, &is_servable, &mut records)?;
    records.truncate(limit as usize);
    Ok(Choice {
        matches: matches.max(records.len()),
        records,
        disputes,
        scores: hits.into_iter().map(|hit| (hit.card.n, hit.parts)).collect(),
        words: query.meaningful().map(|word| text::english_stem(&word.text).into_owned()).collect(),
        index: None,
    })
}

fn pack(op: &Op, choice: &Choice, max_tokens: u32) -> Result<Recalled> {
    let (mut block, mut items) = (Block::new(max_tokens as usize, choice.records.len(), op.now), Vec::new());
    for record in &choice.records {
        let mut memory = present::memory(op, record.clone())?;
        memory.disputed_by = choice.disputes.get(&memory.id).cloned();
        memory.details =
            (memory.source.r#type == SourceType::Summary).then_some(memory.derived_from.len() as u32);
        if !block.add(&mut memory, &choice.words) {
            break;
        }
        items.push(memory);
    }
    choice.index.iter().for_each(|line| _ = block.add_line(line));
    let omitted = choice.matches - items.len();
    Ok(Recalled {
        items,
        omitted: omitted as u32,
        paused: false,
        block: block.finish(omitted),
        notice: op.shared.recall_notice.clone(),
    })
}

fn serve(
    op: &Op,
    (method, project, max_tokens): (&'static str, Option<&str>, u32),
    choose: impl FnOnce(&Scope) -> Result<Choice>,
) -> Result<Recalled> {
    let project = op.project(project)?;
    let scope = scope_of(op, &project)?;
    let read = audit::entry(Action::Read).project(&project.id).code(method);
    if scope.is_paused(&project) {
        read.code("paused").log(op)?;
        return Ok(Recalled { paused: true, ..Default::default() });
    }
    let mut choice = choose(&scope)?;
    let mut recalled = pack(op, &choice, max_tokens)?;
    let served = &mut choice.records[..recalled.items.len()];
    crate::lifetime::note_reads(op, served)?;
    recalled.items.iter_mut().zip(served).for_each(|(item, renewed)| item.expires_at = renewed.expires_at);
    read.memories(&choice.records[..recalled.items.len()]).log(op)?;
    Ok(recalled)
}

pub fn recall(op: &Op, params: MemoryRecall) -> Result<Recalled> {
    let call = ("memory.recall", params.project.as_deref(), params.max_tokens.unwrap_or(DEFAULT_TOKENS));
    serve(op, call, |scope| choose(op, scope, &params))
}

pub fn profile(op: &Op, params: MemoryProfile) -> Result<Recalled> {
    serve(
        op,
        ("memory.profile", params.project.as_deref(), params.max_tokens.unwrap_or(PROFILE_TOKENS)),
        |scope| {
            let catalog = op.catalog(&scope.projects)?;
            let (mut standing, mut categories) = (Vec::new(), BTreeMap::<&str, u32>::new());
            let cards = scope.projects.iter().flat_map(|project| catalog.shelf(project).cards());
            for (_, card) in cards.filter(|(_, card)| scope.admits(card)) {
                card.traits
                    .category
                    .iter()
                    .for_each(|category| *categories.entry(category).or_default() += 1);
                if card.traits.pinned || (card.traits.kind == Kind::Procedural && card.traits.confirmed) {
                    standing.push(card);
                }
            }
            standing.sort_by_key(|card| {
                Reverse((card.traits.pinned, card.importance.to_bits(), card.updated_at, card.n))
            });
            let mut categories: Vec<_> = categories.into_iter().collect();
            categories.sort_by_key(|(_, count)| Reverse(*count));
            let entry = |(name, count): &(&str, u32)| {
                format!("{} ({count})", block::quoted(&text::first_words(name, 40)))
            };
            let entries: Vec<_> = categories.iter().take(CATEGORIES_IN_PROFILE).map(entry).collect();
            Ok(Choice {
                records: memories::all_numbered(
                    op.db,
                    standing.iter().take(limits::PAGE as usize).map(|card| card.n),
                )?,
                matches: standing.len(),
                index: (!entries.is_empty())
                    .then(|| format!("Categories to recall from: {}", entries.join(", "))),
                ..Default::default()
            })
        },
    )
}

pub fn expand(op: &Op, params: MemoryExpand) -> Result<Recalled> {
    let summary = Scope::serving(op, op.projects()?)?.ignoring_switches().get(op, &params.id)?;
    serve(
        op,
        ("memory.expand", Some(&summary.project), params.max_tokens.unwrap_or(DEFAULT_TOKENS)),
        |scope| {
            let mut records = memories::get_all(op.db, &crate::store::lineage::parents(op.db, &summary.id)?)?;
            records.retain(|record| scope.admits_record(record));
            records.sort_by_key(|record| record.n);
            Ok(Choice { matches: records.len(), records, ..Default::default() })
        },
    )
}
