//! May this be served, and is it relevant?

mod arrange;
mod block;
pub mod preview;
pub mod saved_checks;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    ops::Deref,
    sync::Arc,
};

use mempane_domain::{MemoryId, ProjectRow, Record, Scope, Visible, as_strings, text};
use mempane_protocol::{
    Action, Kind, MemoryExpand, MemoryProfile, MemoryRecall, Recalled, Result, Score, SourceType, errors,
    limits,
};
use mempane_search::{Candidates, SearchTerms, rank};
use mempane_store::{lineage, memories};

use self::block::Block;
use crate::{
    context::{ReadContext, audit},
    rules::{filter::Matcher, present, select},
};

const DEFAULT_LIMIT: u32 = 10;
const DEFAULT_TOKENS: u32 = 2_000;
const PROFILE_TOKENS: u32 = 1_000;
const CATEGORIES_IN_PROFILE: usize = 12;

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
    /// A line after the memories.
    index: Option<String>,
}

fn choose(cx: &ReadContext, scope: &Scope, params: &MemoryRecall) -> Result<Choice> {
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
    let mut hits = rank::relevant(&candidates, &query, &cx.meaning().vectors, cx.now);
    let is_staged = params.staged == Some(true);
    let matches = hits.len();
    if is_staged {
        arrange::keep_likely_category(&mut hits);
    }
    rank::best_first(&mut hits, limit as usize);
    hits.truncate(limit as usize);
    let mut records = scope.admit_all(memories::all_numbered(cx.db, hits.iter().map(|hit| hit.meta.n))?);
    if is_staged {
        records = arrange::summaries_first(cx, scope, records)?;
    }
    let servable =
        |record: Record| scope.admit(record).filter(|record| matcher.matches(&scope.metadata_of(record)));
    let disputes = arrange::settle_disputes(cx, &query, &servable, &mut records)?;
    records.truncate(limit as usize);
    Ok(Choice {
        matches: matches.max(records.len()),
        records,
        disputes,
        scores: hits.into_iter().map(|hit| (hit.meta.n, hit.parts)).collect(),
        words: query.meaningful().map(|word| text::english_stem(&word.text).into_owned()).collect(),
        index: None,
    })
}

fn pack(cx: &ReadContext, choice: &Choice, max_tokens: u32) -> Result<Recalled> {
    let mut block = Block::new(max_tokens as usize, choice.records.len(), cx.now);
    let mut items = Vec::new();
    for record in &choice.records {
        let mut memory = present::memory(cx, record.clone())?;
        memory.disputed_by = choice.disputes.get(memory.id.as_str()).map(as_strings);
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
    let mut choice = choose(&scope)?;
    let mut recalled = pack(cx, &choice, max_tokens)?;
    let served = &mut choice.records[..recalled.items.len()];
    cx.note_reads(served)?;
    recalled.items.iter_mut().zip(served).for_each(|(item, renewed)| item.expires_at = renewed.expires_at);
    read.memories(choice.records[..recalled.items.len()].iter().map(Deref::deref)).log_read(cx)?;
    Ok(recalled)
}

pub fn recall(cx: &ReadContext, params: MemoryRecall) -> Result<Recalled> {
    let call = ("memory.recall", params.project.as_deref(), params.max_tokens.unwrap_or(DEFAULT_TOKENS));
    serve(cx, call, |scope| choose(cx, scope, &params))
}

pub fn profile(cx: &ReadContext, params: MemoryProfile) -> Result<Recalled> {
    serve(
        cx,
        ("memory.profile", params.project.as_deref(), params.max_tokens.unwrap_or(PROFILE_TOKENS)),
        |scope| {
            let indexed = cx.indexes(&scope.projects)?;
            let mut standing = Vec::new();
            let mut categories = BTreeMap::<&str, u32>::new();
            let metadata = scope.projects.iter().flat_map(|project| indexed.of(project).metadata());
            for (_, meta) in metadata.filter(|(_, meta)| scope.admits(meta)) {
                meta.attributes
                    .category
                    .iter()
                    .for_each(|category| *categories.entry(category).or_default() += 1);
                if meta.attributes.pinned
                    || (meta.attributes.kind == Kind::Procedural && meta.attributes.confirmed)
                {
                    standing.push(meta);
                }
            }
            standing.sort_by_key(|meta| {
                Reverse((meta.attributes.pinned, meta.importance.to_bits(), meta.updated_at, meta.n))
            });
            let mut categories: Vec<_> = categories.into_iter().collect();
            categories.sort_by_key(|(_, count)| Reverse(*count));
            let entry = |(name, count): &(&str, u32)| {
                format!("{} ({count})", block::quoted(&text::first_words(name, 40)))
            };
            let entries: Vec<_> = categories.iter().take(CATEGORIES_IN_PROFILE).map(entry).collect();
            Ok(Choice {
                records: scope.admit_all(memories::all_numbered(
                    cx.db,
                    standing.iter().take(limits::PAGE as usize).map(|meta| meta.n),
                )?),
                matches: standing.len(),
                index: (!entries.is_empty())
                    .then(|| format!("Categories to recall from: {}", entries.join(", "))),
                ..Default::default()
            })
        },
    )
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
