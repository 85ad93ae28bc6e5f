//! Puts a memory in review with an earlier one that it seems to contradict or repeat. Both stay active:
//! a guess never retires a fact.

use mempane_domain::{ActorId, Metadata, Record, ReviewRow, micros};
use mempane_protocol::{Result, ReviewType, Rule, SYSTEM};
use mempane_search::{
    contradictions::{COMPARED, Comparison, LEAST_LIKENESS, Statement},
    likeness,
};
use mempane_store::{lineage, memories, reviews};

use super::queue;
use crate::context::{ReadContext, WriteContext};

const ONE_IMPORT: chrono::TimeDelta = chrono::TimeDelta::minutes(10);
/// This many values in one frame are a list, not a change of mind.
const SERIES: usize = 3;

pub fn check(cx: &WriteContext, record: &Record) -> Result<()> {
    if !Statement::is_comparable(record) {
        return Ok(());
    }
    let scope = cx.serving(vec![cx.project(Some(&record.project))?])?;
    let indexed = cx.indexes(&scope.projects)?;
    let index = indexed.of(&scope.projects[0]);
    // The lines of one import are not compared with each other.
    let came_with_it = |meta: &Metadata| {
        record.batch.is_some()
            && meta.attributes.batch == record.batch
            && micros(record.created_at - ONE_IMPORT) < meta.created_at
    };
    if index.metadata().next().is_some_and(|(_, oldest)| came_with_it(oldest))
        && !index.has_any(|attributes| attributes.batch != record.batch)
    {
        return Ok(());
    }
    let is_rival = |meta: &Metadata| {
        meta.n != record.n
            && meta.attributes.subjects == record.subjects
            && !came_with_it(meta)
            && scope.admits(meta)
    };
    let alike = likeness::alike(index, &record.content.text, COMPARED, is_rival)
        .into_iter()
        .filter(|(_, share)| *share >= LEAST_LIKENESS);
    let statement = Statement::of(&record.content.text);
    let mut clashes = Vec::new();
    for other in memories::all_numbered(cx.db, alike.map(|(meta, _)| meta.n))? {
        // Two keys name two things.
        if !Statement::is_comparable(&other) || (other.content.key.is_some() && record.content.key.is_some())
        {
            continue;
        }
        let theirs = Statement::of(&other.content.text);
        if let Some(clash) = Comparison::of(&statement, &theirs).and_then(|pair| pair.clash(index))
            && !lineage::parents(cx.db, &record.id)?.contains(&other.id)
        {
            clashes.push((clash, other));
        }
    }
    drop(indexed);
    if clashes.iter().filter(|(clash, _)| clash.in_one_frame).count() >= SERIES {
        for (_, other) in clashes {
            let guesses = reviews::about(cx.db, &other.id)?
                .into_iter()
                .filter(|item| item.r#type == ReviewType::Contradiction && !item.is_for(Rule::SameKey));
            guesses.into_iter().try_for_each(|item| queue::close(cx, &item))?;
        }
        return Ok(());
    }
    let Some((clash, other)) = clashes.into_iter().rev().max_by(|(a, _), (b, _)| a.odds.total_cmp(&b.odds))
    else {
        return Ok(());
    };
    let (newer, older) = newer_first(record, &other);
    open(cx, newer, older, clash.rule)
}

pub fn newer_first<'a>(one: &'a Record, other: &'a Record) -> (&'a Record, &'a Record) {
    let when = |record: &Record| (record.content.observed_at.unwrap_or(record.updated_at), record.n);
    if when(one) > when(other) { (one, other) } else { (other, one) }
}

pub fn is_open(cx: &ReadContext, one: &Record, other: &Record) -> Result<bool> {
    Ok(reviews::about(cx.db, &one.id)?.iter().any(|item| {
        item.other.is_some() && [Some(&item.memory), item.other.as_ref()].contains(&Some(&other.id))
    }))
}

/// Asks the owner which of the two holds, unless that is being asked already.
pub fn open(cx: &WriteContext, newer: &Record, older: &Record, rule: Rule) -> Result<()> {
    if is_open(cx, newer, older)? {
        return Ok(());
    }
    let item = ReviewRow {
        other: Some(older.id.clone()),
        actor: ActorId::new(SYSTEM),
        ..queue::item(cx, newer, ReviewType::Contradiction, vec![rule.into()])
    };
    queue::open(cx, &item, None).map(drop)
}
