//! Which memories a call means. A list, its counts and a bulk action with the same fields get the same set.

use std::collections::HashSet;

use mempane_domain::{MemoryId, Metadata, Record, Scope, as_ids, micros};
use mempane_protocol::{Result, Selection, Time, errors, limits};
use mempane_search::{Candidates, lookup};
use mempane_store::memories;

use super::filter::Matcher;
use crate::{context::ReadContext, indexes};

pub fn check_query(query: &str) -> Result<()> {
    if query.len() > limits::QUERY_BYTES { Err(errors::over_limit("query", "8 KiB")) } else { Ok(()) }
}

pub fn scope(cx: &ReadContext, selection: Selection) -> Result<Scope> {
    let everywhere = selection.all_projects || (selection.ids.is_some() && selection.project.is_none());
    cx.inspecting(if everywhere { cx.projects()? } else { vec![cx.project(selection.project)?] })
}

pub fn query<'a>(selection: Selection<'a>) -> Option<&'a str> {
    selection.query.filter(|query| !query.trim().is_empty())
}

/// The time whose text is shown in place of today's. An agent is served today's alone.
pub fn past_shown(scope: &Scope, selection: Selection) -> Option<Time> {
    selection.filter.and_then(|filter| filter.as_of).filter(|_| !scope.is_serving())
}

/// Visits the meta of each match with its relevance, newest first if there is no query.
/// Returns the words that a fuzzy search put in place of misspelt ones.
pub fn visit(
    cx: &ReadContext,
    scope: &Scope,
    selection: Selection,
    mut visit: impl FnMut(&Metadata, f32),
) -> Result<Vec<String>> {
    let matcher = Matcher::new(cx, selection.filter)?;
    let numbers: Option<HashSet<i64>> = selection
        .ids
        .map(|ids| memories::get_all(cx.db, &as_ids(ids)))
        .transpose()?
        .map(|found| found.iter().map(|record| record.n).collect());
    let is_match = |meta: &Metadata| {
        scope.admits(meta)
            && matcher.matches(meta)
            && numbers.as_ref().is_none_or(|all| all.contains(&meta.n))
    };
    let indexed = cx.indexes(&scope.projects)?;
    let indexes = scope.projects.iter().map(|project| indexed.of(project));
    let Some(query) = query(selection) else {
        for index in indexes {
            index.metadata().rev().filter(|(_, meta)| is_match(meta)).for_each(|(_, meta)| visit(meta, 0.0));
        }
        return Ok(vec![]);
    };
    check_query(query)?;
    if let Some(named) =
        memories::get(cx.db, &MemoryId::new(query.trim_matches(|c: char| !c.is_ascii_alphanumeric())))?
    {
        let metadata = indexes.filter_map(|index| index.meta(index.slot_of(named.n)?));
        metadata.filter(|meta| is_match(meta)).for_each(|meta| visit(meta, 1.0));
        return Ok(vec![]);
    }
    // The index has today's text, so what has been revised since gets one of its own.
    let as_of = past_shown(scope, selection);
    let is_revised = |meta: &Metadata| as_of.is_some_and(|time| meta.updated_at > micros(time));
    let candidates = Candidates::new(indexes.clone(), |meta| is_match(meta) && !is_revised(meta));
    let vectors = &cx.meaning().vectors;
    let found = lookup::search(&candidates, query, selection.fuzzy, vectors, cx.now);
    found.hits.iter().for_each(|hit| visit(hit.meta, hit.score));
    if let Some(time) = as_of {
        for index in indexes {
            let revised =
                index.metadata().map(|(_, meta)| meta).filter(|meta| is_revised(meta) && is_match(meta));
            let then = indexes::as_it_was(cx.db, revised, time)?;
            for hit in
                lookup::search(&Candidates::new([&then], |_| true), query, selection.fuzzy, vectors, cx.now)
                    .hits
            {
                let today = index.slot_of(hit.meta.n).and_then(|slot| index.meta(slot));
                today.into_iter().for_each(|meta| visit(meta, hit.score));
            }
        }
    }
    Ok(found.corrections)
}

/// The numbers of the memories, in the order written.
pub fn numbers(cx: &ReadContext, scope: &Scope, selection: Selection) -> Result<Vec<i64>> {
    let mut numbers = Vec::new();
    visit(cx, scope, selection, |meta, _| numbers.push(meta.n))?;
    numbers.sort_unstable();
    Ok(numbers)
}

/// The memories themselves, and the ids that the caller has no memory for.
pub fn records(cx: &ReadContext, selection: Selection) -> Result<(Vec<Record>, Vec<String>)> {
    let scope = scope(cx, selection)?;
    let Some(ids) = selection.ids else {
        return Ok((memories::all_numbered(cx.db, numbers(cx, &scope, selection)?)?, vec![]));
    };
    if selection.filter.is_some() || selection.query.is_some() {
        return Err(errors::ids_or_filter());
    }
    if ids.len() > limits::BATCH && !cx.is_owner() {
        return Err(errors::batch_too_large("ids", limits::BATCH));
    }
    let mut seen = HashSet::new();
    let mut records = Vec::new();
    let mut not_found = Vec::new();
    for id in ids.iter().filter(|id| seen.insert(*id)) {
        match cx.find_memory(&scope, id)? {
            Some(record) => records.push(record.into_record()),
            None => not_found.push(id.clone()),
        }
    }
    Ok((records, not_found))
}
