//! What is worth a moment of the owner's: what disagrees, has passed, is sensitive, waits, or is only a guess.

use std::collections::HashSet;

use mempane_domain::{Record, Visible};
use mempane_protocol::{Doubt, DoubtKind, Result, ReviewGroup, ReviewType, Rule, SourceType, State};
use mempane_search::{contradictions::Statement, lives::Line};
use mempane_store::{memories, reviews};

use crate::{
    context::ReadContext,
    rules::{filing, pairs, present, staleness},
};

const MOST_DOUBTS: usize = 100;
/// Each of the newest this many is compared with each other one.
const COMPARED: usize = 400;

pub fn is_suspicious(cx: &ReadContext, record: &Record) -> Result<bool> {
    Ok(record.state == State::Pending
        && reviews::about(cx.db, &record.id)?.iter().any(|item| item.group() == ReviewGroup::Suspicious))
}

fn kind_of(cx: &ReadContext, record: &Record) -> Result<Option<DoubtKind>> {
    let is_held = record.state == State::Pending;
    Ok(if staleness::valid_until(cx, record)?.is_some_and(|end| end <= cx.now) {
        Some(DoubtKind::Passed)
    } else if record.confirmed {
        None
    } else if filing::private_topic(&record.content.text).is_some() {
        Some(DoubtKind::Sensitive)
    } else if is_held {
        Some(DoubtKind::Waiting)
    } else {
        (record.content.source.r#type == SourceType::Inferred).then_some(DoubtKind::Guess)
    })
}

/// Those that wait in review, and those that a life rules out. `settled` have been answered for.
fn disagreeing<'a>(
    cx: &ReadContext,
    records: &'a [Visible],
    settled: &HashSet<i64>,
) -> Result<Vec<Vec<&'a Visible>>> {
    let mut found = Vec::new();
    for record in records {
        let items = reviews::about(cx.db, &record.id)?.into_iter();
        let asked = items.filter(|item| {
            item.r#type == ReviewType::Contradiction
                && item.memory == record.id
                && !item.is_for(Rule::NearDuplicate)
        });
        let others =
            asked.filter_map(|item| records.iter().find(|other| Some(&other.id) == item.other.as_ref()));
        found.extend(others.map(|other| vec![record, other]));
    }
    let comparable = records.iter().rev().filter(|record| Statement::is_comparable(record)).take(COMPARED);
    let lines: Vec<_> = comparable.map(|record| (record, Line::of(&record.content.text))).collect();
    for (at, (one, line)) in lines.iter().enumerate() {
        let is_rival = |(other, theirs): &&(&Visible, Line)| {
            one.subjects == other.subjects
                && !(settled.contains(&one.n) && settled.contains(&other.n))
                && line.disagrees_with(theirs)
        };
        if let Some((other, _)) = lines[at + 1..].iter().find(is_rival)
            && !pairs::is_open(cx, one, other)?
        {
            found.push(vec![*one, *other]);
        }
    }
    Ok(found)
}

/// Takes the suspicious ones out of `records`: they are no knowledge about anybody.
pub fn find(cx: &ReadContext, records: &mut Vec<Visible>, batch: Option<&str>) -> Result<Vec<Doubt>> {
    let mut settled = HashSet::new();
    for record in std::mem::take(records) {
        if record.paused || memories::is_spared(cx.db, &record.id, cx.now)? {
            settled.insert(record.n);
        }
        records.extend((!is_suspicious(cx, &record)?).then_some(record));
    }
    let pairs = disagreeing(cx, records, &settled)?;
    settled.extend(pairs.iter().flatten().map(|record| record.n));
    let mut doubts: Vec<_> = pairs.into_iter().map(|pair| (DoubtKind::Disagrees, pair)).collect();
    for record in records.iter().filter(|record| !settled.contains(&record.n)) {
        doubts.extend(kind_of(cx, record)?.map(|kind| (kind, vec![record])));
    }
    doubts.retain(|(_, own)| batch.is_none() || own.iter().any(|record| record.batch.as_deref() == batch));
    doubts.sort_by_key(|(kind, _)| *kind);
    let doubt = |(kind, own): (_, Vec<&Visible>)| {
        Ok(Doubt { kind, memories: present::memories(cx, own.into_iter().cloned().collect())? })
    };
    doubts.into_iter().take(MOST_DOUBTS).map(doubt).collect()
}
