//! Which memories a call means. A list, its counts and a bulk action with the same fields get the same set.

use std::collections::HashSet;

use mempane_protocol::{Error, Result, Selection, Time, limits};

use super::Matcher;
use crate::{
    catalog::{Card, Shelf},
    op::Op,
    recall::{Field, search},
    scope::Scope,
    store::{
        memories::{self, Record},
        micros,
    },
};

pub fn check_query(query: &str) -> Result<()> {
    if query.len() > limits::QUERY_BYTES { Err(Error::too_large("query", "8 KiB")) } else { Ok(()) }
}

pub fn scope(op: &Op, selection: Selection) -> Result<Scope> {
    let everywhere = selection.all_projects || (selection.ids.is_some() && selection.project.is_none());
    Scope::reading(op, if everywhere { op.projects()? } else { vec![op.project(selection.project)?] })
}

pub fn query<'a>(selection: Selection<'a>) -> Option<&'a str> {
    selection.query.filter(|query| !query.trim().is_empty())
}

/// The time whose text is shown in place of today's. An agent is served today's alone.
pub fn past_shown(scope: &Scope, selection: Selection) -> Option<Time> {
    selection.filter.and_then(|filter| filter.as_of).filter(|_| !scope.is_serving())
}

/// Visits the card of each match with its relevance, newest first if there is no query.
/// Returns the words that a fuzzy search put in place of misspelt ones.
pub fn visit(
    op: &Op,
    scope: &Scope,
    selection: Selection,
    mut visit: impl FnMut(&Card, f32),
) -> Result<Vec<String>> {
    let matcher = Matcher::new(op, selection.filter)?;
    let numbers: Option<HashSet<i64>> = selection
        .ids
        .map(|ids| memories::get_all(op.db, ids))
        .transpose()?
        .map(|found| found.iter().map(|record| record.n).collect());
    let is_match = |card: &Card| {
        scope.admits(card)
            && matcher.matches(card)
            && numbers.as_ref().is_none_or(|all| all.contains(&card.n))
    };
    let catalog = op.catalog(&scope.projects)?;
    let shelves = scope.projects.iter().map(|project| catalog.shelf(project));
    let Some(query) = query(selection) else {
        for shelf in shelves {
            shelf.cards().rev().filter(|(_, card)| is_match(card)).for_each(|(_, card)| visit(card, 0.0));
        }
        return Ok(vec![]);
    };
    check_query(query)?;
    if let Some(named) = memories::get(op.db, query.trim_matches(|c: char| !c.is_ascii_alphanumeric()))? {
        let cards = shelves.filter_map(|shelf| shelf.card(shelf.slot_of(named.n)?));
        cards.filter(|card| is_match(card)).for_each(|card| visit(card, 1.0));
        return Ok(vec![]);
    }
    // The index has today's text, so what has been revised since gets one of its own.
    let as_of = past_shown(scope, selection);
    let is_revised = |card: &Card| as_of.is_some_and(|time| card.updated_at > micros(time));
    let field = Field::new(shelves.clone(), |card| is_match(card) && !is_revised(card));
    let found = search::search(op, &field, query, selection.fuzzy);
    found.hits.iter().for_each(|hit| visit(hit.card, hit.score));
    if let Some(time) = as_of {
        for shelf in shelves {
            let revised =
                shelf.cards().map(|(_, card)| card).filter(|card| is_revised(card) && is_match(card));
            let then = Shelf::as_it_was(op.db, revised, time)?;
            for hit in search::search(op, &Field::new([&then], |_| true), query, selection.fuzzy).hits {
                let today = shelf.slot_of(hit.card.n).and_then(|slot| shelf.card(slot));
                today.into_iter().for_each(|card| visit(card, hit.score));
            }
        }
    }
    Ok(found.corrections)
}

/// The memories themselves, and the ids that the caller has no memory for.
pub fn records(op: &Op, selection: Selection) -> Result<(Vec<Record>, Vec<String>)> {
    let scope = scope(op, selection)?;
    let Some(ids) = selection.ids else {
        let mut numbers = Vec::new();
        visit(op, &scope, selection, |card, _| numbers.push(card.n))?;
        numbers.sort_unstable();
        return Ok((memories::all_numbered(op.db, numbers)?, vec![]));
    };
    if selection.filter.is_some() || selection.query.is_some() {
        return Err(Error::invalid("Give either `ids`, or a `filter` or `query`."));
    }
    if ids.len() > limits::BATCH && !op.is_owner() {
        return Err(Error::too_large("ids", format!("{} in a batch", limits::BATCH)));
    }
    let (mut seen, mut records, mut not_found) = (HashSet::new(), Vec::new(), Vec::new());
    for id in ids.iter().filter(|id| seen.insert(*id)) {
        match scope.find(op, id)? {
            Some(record) => records.push(record),
            None => not_found.push(id.clone()),
        }
    }
    Ok((records, not_found))
}
