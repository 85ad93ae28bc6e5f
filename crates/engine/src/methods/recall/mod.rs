//! May this be served, and is it relevant?

mod arrange;
pub(super) mod block;
mod excerpt;
pub mod hook;
pub mod preview;
pub mod profile;
pub mod saved_checks;

use std::{cmp::Reverse, collections::HashMap, ops::Deref, sync::Arc};

use mempane_domain::{MemoryId, Metadata, ProjectRow, Record, Scope, Visible, as_strings, text};
use mempane_protocol::{
    Action, ById, Error, MemoryExpand, MemoryRecall, Recalled, Result, Score, SourceType, errors, limits,
};
use mempane_search::{
    Candidates, SearchTerms, likeness,
    rank::{self, Hit},
};
use mempane_store::{lineage, memories};

use self::{block::Block, excerpt::Sought};
use crate::{
    context::{ReadContext, audit},
    rules::{filter::Matcher, present, select},
};

const DEFAULT_LIMIT: u32 = 10;
const DEFAULT_TOKENS: u32 = 2_000;
const MOST_ALIKE: usize = 3;
const LEAST_LIKENESS: f32 = 0.12;
const TOKENS_FOR_ALIKE: u32 = 400;

/// The project, and Personal where that is granted.
fn scope_of(cx: &ReadContext, project: &Arc<ProjectRow>) -> Result<Scope> {
    let personal =
        cx.projects()?.into_iter().filter(|other| other.personal && !project.personal && !cx.is_owner());
    cx.serving([Arc::clone(project)].into_iter().chain(personal).collect())
}

/// What is to be served, best first.
#[derive(Default)]
struct Choice {
    scores: HashMap<i64, Score>,
    disputes: HashMap<MemoryId, Vec<MemoryId>>,
    records: Vec<Visible>,
    matches: usize,
    /// The query's words, for excerpts.
    words: Vec<String>,
    /// By memory: the passage that is closest in meaning.
    passages: HashMap<i64, usize>,
    /// Lines after the memories.
    ending: Vec<String>,
    /// Rules get a block of their own, and what does not fit leaves its room to what follows.
    is_unasked: bool,
}

#[derive(Clone, Copy)]
enum Occasion {
    Question,
    /// Nobody asked memory.
    Prompt,
}

/// For a filter with no query.
fn latest<'a>(candidates: &Candidates<'a>, count: usize) -> Vec<Hit<'a>> {
    let mut all: Vec<_> = candidates.places().map(|place| candidates.meta(place)).collect();
    all.sort_unstable_by_key(|meta| Reverse((meta.happened_at, meta.n)));
    all.into_iter()
        .take(count)
        .map(|meta| Hit { meta, score: 0.0, parts: Score::default(), passage: None })
        .collect()
}

fn choose(cx: &ReadContext, scope: &Scope, params: &MemoryRecall) -> Result<Choice> {
    choose_for(Occasion::Question, cx, scope, params)
}

fn choose_for(occasion: Occasion, cx: &ReadContext, scope: &Scope, params: &MemoryRecall) -> Result<Choice> {
    select::check_query(&params.query)?;
    let limit = params.limit.unwrap_or(DEFAULT_LIMIT);
    if limit > limits::PAGE {
        return Err(errors::over_limit("limit", limits::PAGE));
    }
    let matcher = Matcher::new(cx, params.filter.as_ref())?;
    let indexed = cx.indexes(&scope.projects)?;
    let indexes = scope.projects.iter().map(|project| indexed.of(project));
    let query = SearchTerms::parse(&params.query, cx.now);
    let candidates = Candidates::new(indexes, |meta| scope.admits(meta) && matcher.matches(meta));
    let is_staged = params.staged == Some(true);
    let (hits, matches) = if params.query.trim().is_empty() && !matcher.is_empty() {
        (latest(&candidates, limit as usize), candidates.count)
    } else {
        let vectors = &cx.meaning().vectors;
        let mut hits = match occasion {
            Occasion::Question if query.asks_about_user() => {
                rank::all_that_fit(&candidates, &query, |meta| profile::may_tell_of_user(scope, meta), cx.now)
            }
            Occasion::Question => rank::relevant(&candidates, &query, vectors, cx.now),
            Occasion::Prompt => rank::bearing_on(&candidates, &query, vectors, cx.now),
        };
        let matches = hits.len();
        if is_staged {
            arrange::keep_likely_category(&mut hits);
        }
        rank::best_first(&mut hits, limit as usize);
        hits.truncate(limit as usize);
        (hits, matches)
    };
    let mut records = scope.admit_all(memories::all_numbered(cx.db, hits.iter().map(|hit| hit.meta.n))?);
    if is_staged {
        records = arrange::summaries_first(cx, scope, records)?;
    }
    let servable =
        |record: Record| scope.admit(record).filter(|record| matcher.matches(&scope.metadata_of(record)));
    let news = arrange::news_about_leader(cx, &candidates, &servable, &records)?;
    let disputes = arrange::settle_disputes(cx, &query, &servable, &news, &mut records)?;
    records.truncate(limit as usize);
    Ok(Choice {
        matches: matches.max(records.len()),
        records,
        disputes,
        passages: hits.iter().filter_map(|hit| Some((hit.meta.n, hit.passage?))).collect(),
        scores: hits.into_iter().map(|hit| (hit.meta.n, hit.parts)).collect(),
        words: query.meaningful().map(|word| text::english_stem(&word.text).into_owned()).collect(),
        ..Default::default()
    })
}

fn pack(cx: &ReadContext, choice: &Choice, max_tokens: u32) -> Result<Recalled> {
    let mut block = Block::new(max_tokens as usize, choice.records.len(), cx.now);
    let items = block.ending_with(&choice.ending, |block| {
        let mut items = Vec::new();
        for record in &choice.records {
            let mut memory = present::memory(cx, record.clone())?;
            memory.disputed_by = choice.disputes.get(memory.id.as_str()).map(as_strings);
            memory.details =
                (memory.source.r#type == SourceType::Summary).then_some(memory.derived_from.len() as u32);
            let stands_apart = choice.is_unasked && memory.rule;
            let sought = Sought { words: &choice.words, passage: choice.passages.get(&record.n).copied() };
            let fits = if stands_apart { block.add_rule(&memory) } else { block.add(&mut memory, &sought) };
            if !fits && !choice.is_unasked {
                break;
            }
            items.extend(fits.then_some(memory));
        }
        Ok::<_, Error>(items)
    })?;
    let omitted = choice.matches - items.len();
    Ok(Recalled {
        items,
        omitted: omitted as u32,
        paused: false,
        block: block.finish(omitted),
        notice: cx.meaning().notice.clone(),
    })
}

fn serve(
    cx: &ReadContext,
    (method, project, max_tokens): (&'static str, Option<&str>, u32),
    choose: impl FnOnce(&Scope) -> Result<Choice>,
) -> Result<Recalled> {
    let project = cx.project(project)?;
    let scope = scope_of(cx, &project)?;
    let read = audit::entry(Action::Read).project(&project.id).code(method);
    if scope.is_paused(&project) {
        read.code("paused").log_read(cx)?;
        return Ok(Recalled { paused: true, ..Default::default() });
    }
    hand_out(cx, read, choose(&scope)?, max_tokens)
}

/// Counts what fits as used, and logs it.
fn hand_out(cx: &ReadContext, read: audit::Entry, choice: Choice, max_tokens: u32) -> Result<Recalled> {
    let mut recalled = pack(cx, &choice, max_tokens)?;
    let (mut served, _) = part_by_fit(choice.records, &recalled);
    cx.note_reads(&mut served)?;
    recalled.items.iter_mut().zip(&served).for_each(|(item, renewed)| item.expires_at = renewed.expires_at);
    read.memories(served.iter().map(Deref::deref)).log_read(cx)?;
    Ok(recalled)
}

/// Those that are among the items, and those that are not.
fn part_by_fit(records: Vec<Visible>, recalled: &Recalled) -> (Vec<Visible>, Vec<Visible>) {
    let mut items = recalled.items.iter().peekable();
    records.into_iter().partition(|record| items.next_if(|item| record.id == item.id.as_str()).is_some())
}

pub fn recall(cx: &ReadContext, params: MemoryRecall) -> Result<Recalled> {
    let call = ("memory.recall", params.project.as_deref(), params.max_tokens.unwrap_or(DEFAULT_TOKENS));
    serve(cx, call, |scope| choose(cx, scope, &params))
}

pub fn expand(cx: &ReadContext, params: MemoryExpand) -> Result<Recalled> {
    let summary = cx.memory(&cx.serving(cx.projects()?)?.ignoring_switches(), &params.id)?;
    serve(
        cx,
        ("memory.expand", Some(&summary.project), params.max_tokens.unwrap_or(DEFAULT_TOKENS)),
        |scope| {
            let mut records =
                scope.admit_all(memories::get_all(cx.db, &lineage::parents(cx.db, &summary.id)?)?);
            records.sort_by_key(|record| record.n);
            Ok(Choice { matches: records.len(), records, ..Default::default() })
        },
    )
}

/// Older memories on the subject of one, for its writer to judge whether it replaces them.
pub fn alike(cx: &ReadContext, params: ById) -> Result<Recalled> {
    let new = cx.memory(&cx.serving(cx.projects()?)?.ignoring_switches(), &params.id)?;
    let project = cx.project(Some(&new.project))?;
    let scope = cx.serving(vec![Arc::clone(&project)])?;
    let indexed = cx.indexes(&scope.projects)?;
    let is_older =
        |meta: &Metadata| meta.n < new.n && meta.attributes.subjects == new.subjects && scope.admits(meta);
    let own = (new.n, new.content.text.as_str(), cx.meaning().vectors.first());
    let found = likeness::alike_or_close(indexed.of(&project), own, MOST_ALIKE, LEAST_LIKENESS, is_older);
    let records = scope.admit_all(memories::all_numbered(cx.db, found.iter().map(|alike| alike.meta.n))?);
    drop(indexed);
    if records.is_empty() {
        return Ok(Recalled::default());
    }
    let read = audit::entry(Action::Read).project(&project.id).code("memory.alike");
    hand_out(cx, read, Choice { matches: records.len(), records, ..Default::default() }, TOKENS_FOR_ALIKE)
}
