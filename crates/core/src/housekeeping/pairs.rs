//! Puts a memory in review with an earlier one that it seems to contradict or repeat. Both stay active:
//! a guess never retires a fact.

use mempane_protocol::{Result, ReviewType, Rule, SYSTEM};

use super::{
    clash::{COMPARED, Comparison, LEAST_LIKENESS, Statement},
    likeness,
};
use crate::{
    catalog::Card,
    op::Op,
    review,
    scope::Scope,
    store::{
        lineage,
        memories::{self, Record},
        micros,
        reviews::{self, ReviewRow},
    },
};

const ONE_IMPORT: chrono::TimeDelta = chrono::TimeDelta::minutes(10);
/// This many values in one frame are a list, not a change of mind.
const SERIES: usize = 3;

pub fn check(op: &Op, record: &Record) -> Result<()> {
    if !Statement::is_comparable(record) {
        return Ok(());
    }
    let scope = Scope::serving(op, vec![op.project(Some(&record.project))?])?;
    let catalog = op.catalog(&scope.projects)?;
    let shelf = catalog.shelf(&scope.projects[0]);
    // The lines of one import are not compared with each other.
    let came_with_it = |card: &Card| {
        record.batch.is_some()
            && card.traits.batch == record.batch
            && micros(record.created_at - ONE_IMPORT) < card.created_at
    };
    if shelf.cards().next().is_some_and(|(_, oldest)| came_with_it(oldest))
        && !shelf.has_any(|traits| traits.batch != record.batch)
    {
        return Ok(());
    }
    let is_rival = |card: &Card| {
        card.n != record.n
            && card.traits.subjects == record.subjects
            && !came_with_it(card)
            && scope.admits(card)
    };
    let alike = likeness::alike(shelf, &record.content.text, COMPARED, is_rival)
        .into_iter()
        .filter(|(_, share)| *share >= LEAST_LIKENESS);
    let (statement, mut clashes) = (Statement::of(&record.content.text), Vec::new());
    for other in memories::all_numbered(op.db, alike.map(|(card, _)| card.n))? {
        // Two keys name two things.
        if !Statement::is_comparable(&other) || (other.content.key.is_some() && record.content.key.is_some())
        {
            continue;
        }
        let theirs = Statement::of(&other.content.text);
        if let Some(clash) = Comparison::of(&statement, &theirs).and_then(|pair| pair.clash(shelf))
            && !lineage::parents(op.db, &record.id)?.contains(&other.id)
        {
            clashes.push((clash, other));
        }
    }
    drop(catalog);
    if clashes.iter().filter(|(clash, _)| clash.in_one_frame).count() >= SERIES {
        for (_, other) in clashes {
            let guesses = reviews::about(op.db, &other.id)?
                .into_iter()
                .filter(|item| item.r#type == ReviewType::Contradiction && !item.is_for(Rule::SameKey));
            guesses.into_iter().try_for_each(|item| review::close(op, &item))?;
        }
        return Ok(());
    }
    let Some((clash, other)) = clashes.into_iter().rev().max_by(|(a, _), (b, _)| a.odds.total_cmp(&b.odds))
    else {
        return Ok(());
    };
    let (newer, older) = newer_first(record, &other);
    open(op, newer, older, clash.rule)
}

pub fn newer_first<'a>(one: &'a Record, other: &'a Record) -> (&'a Record, &'a Record) {
    let when = |record: &Record| (record.content.observed_at.unwrap_or(record.updated_at), record.n);
    if when(one) > when(other) { (one, other) } else { (other, one) }
}

pub fn is_open(op: &Op, one: &Record, other: &Record) -> Result<bool> {
    Ok(reviews::about(op.db, &one.id)?.iter().any(|item| {
        item.other.is_some() && [Some(&item.memory), item.other.as_ref()].contains(&Some(&other.id))
    }))
}

/// Asks the owner which of the two holds, unless that is being asked already.
pub fn open(op: &Op, newer: &Record, older: &Record, rule: Rule) -> Result<()> {
    if is_open(op, newer, older)? {
        return Ok(());
    }
    let item = ReviewRow {
        other: Some(older.id.clone()),
        actor: SYSTEM.into(),
        ..review::item(op, newer, ReviewType::Contradiction, vec![rule.into()])
    };
    review::open(op, &item, None).map(drop)
}
