use std::{
    collections::{BTreeMap, BinaryHeap},
    sync::Arc,
};

use chrono::TimeDelta;
use foldhash::HashMap;
use mempane_protocol::{ById, Facet, Facets, Memory, MemoryList, MemoryPage, Result, Select, Sort, State};

use super::{present, select};
use crate::{
    audit,
    catalog::{Card, Traits},
    lifetime,
    op::Op,
    paging::{self, RankCursor},
    person,
    scope::Scope,
    store::{
        memories::{self, Record},
        micros,
    },
};

pub const EXPIRING_SOON: TimeDelta = TimeDelta::days(14);
const FACETS_SHOWN: usize = 50;

pub fn get(op: &Op, params: ById) -> Result<Memory> {
    let mut record = Scope::everywhere(op)?.get(op, &params.id)?;
    if !op.is_owner() {
        lifetime::note_reads(op, std::slice::from_mut(&mut record))?;
    }
    audit::served(op, "memory.get", &record.project, std::slice::from_ref(&record))?;
    present::memory(op, record)
}

/// Smaller comes first.
fn sort_key(sort: Sort, card: &Card, relevance: f32) -> [i64; 2] {
    match sort {
        Sort::Newest => [-card.created_at, -card.n],
        Sort::Oldest => [card.created_at, card.n],
        Sort::EndingSoonest => [card.expires_at.min(card.review_at), card.n],
        Sort::RecentlyChanged => [-card.updated_at, -card.n],
        Sort::Relevance => [-(f64::from(relevance) * 1e6) as i64, -card.n],
    }
}

pub fn list(op: &Op, params: MemoryList) -> Result<MemoryPage> {
    let (selection, limit) = (params.selection(), paging::limit(params.limit)?);
    let scope = select::scope(op, selection)?;
    let sort = match (params.sort, select::query(selection)) {
        (None, Some(_)) => Sort::Relevance,
        (None | Some(Sort::Relevance), None) => Sort::Newest,
        (Some(sort), _) => sort,
    };
    let cursor = params.cursor.as_deref();
    let (after, ranked): (Option<[i64; 2]>, _) = match sort {
        Sort::Relevance => (None, paging::parse_cursor(cursor)?.map(RankCursor::from)),
        _ => (paging::parse_cursor(cursor)?, None),
    };
    let offset = params.offset.unwrap_or(0) as usize;
    let most = offset + ranked.map_or(0, |cursor| cursor.rows) + limit;

    let (mut total, mut seen, mut first) = (0, RankCursor::default(), BinaryHeap::new());
    let corrections = select::visit(op, &scope, selection, |card, relevance| {
        total += 1;
        let key = sort_key(sort, card, relevance);
        if after.is_some_and(|after| key <= after) || ranked.is_some_and(|cursor| card.n > cursor.newest) {
            return;
        }
        (seen.matches, seen.newest) = (seen.matches + 1, seen.newest.max(card.n));
        if first.len() <= most {
            first.push(key);
        } else if let Some(mut last) = first.peek_mut().filter(|last| key < **last) {
            *last = key;
        }
    })?;
    let offset = offset + ranked.map_or(0, |cursor| cursor.rows_left_of(seen.matches));
    let mut page: Vec<_> = first.into_sorted_vec().into_iter().skip(offset).collect();
    let cursor = match sort {
        Sort::Relevance => {
            paging::cut(&mut page, limit, |_| RankCursor { rows: offset + limit, ..seen }.parts())
        }
        _ => paging::cut(&mut page, limit, |key| *key),
    };

    let mut records = memories::all_numbered(op.db, page.iter().map(|[_, n]| n.abs()))?;
    if !op.is_owner() {
        lifetime::note_reads(op, &mut records)?;
        for project in &scope.projects {
            let served: Vec<Record> =
                records.iter().filter(|record| record.project == project.id).cloned().collect();
            if !served.is_empty() || scope.projects.len() == 1 {
                audit::served(op, "memory.list", &project.id, &served)?;
            }
        }
    }
    if let Some(time) = select::past_shown(&scope, selection) {
        records.iter_mut().try_for_each(|record| memories::rewind(op.db, record, time))?;
    }
    let mut items = present::memories(op, records)?;
    // `withheld` still says how it stands today.
    for item in items.iter_mut().filter(|_| select::past_shown(&scope, selection).is_some()) {
        item.state = State::Active;
    }
    Ok(MemoryPage {
        items,
        total,
        cursor,
        paused: (scope.is_serving() && scope.projects.iter().all(|project| scope.is_paused(project)))
            .then_some(true),
        corrections: (!corrections.is_empty()).then_some(corrections),
    })
}

#[derive(Default)]
struct Tally(BTreeMap<String, u32>);

impl Tally {
    fn add(&mut self, value: &str, count: u32) {
        *self.0.entry(value.into()).or_default() += count;
    }

    fn facets(self, label: impl Fn(&str) -> Option<String>) -> Vec<Facet> {
        let mut counts: Vec<_> = self.0.into_iter().filter(|(_, count)| *count > 0).collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        counts
            .into_iter()
            .take(FACETS_SHOWN)
            .map(|(value, count)| Facet { label: label(&value), value, count })
            .collect()
    }
}

pub fn facets(op: &Op, params: Select) -> Result<Facets> {
    let scope = select::scope(op, params.selection())?;
    let (now, soon) = (scope.now, micros(op.now + EXPIRING_SOON));
    // Counted by shared traits first, which leaves little to do for each card.
    let mut classes = HashMap::<*const Traits, (Arc<Traits>, [u32; 3])>::default();
    let (directory, mut facets) = (op.directory()?, Facets::default());
    select::visit(op, &scope, params.selection(), |card, _| {
        let (_, [all, ended, ending]) =
            classes.entry(Arc::as_ptr(&card.traits)).or_insert_with(|| (Arc::clone(&card.traits), [0; 3]));
        *all += 1;
        *ended += u32::from(card.expires_at <= now);
        *ending += u32::from(card.expires_at > now && card.expires_at < soon);
        facets.served += u32::from(directory.serves(card, now));
    })?;
    let is_past = select::past_shown(&scope, params.selection()).is_some();
    let [mut states, mut sources, mut kinds, mut agents, mut categories, mut people] =
        <[Tally; 6]>::default();
    for (traits, [all, ended, ending]) in classes.into_values() {
        if is_past {
            states.add(State::Active.as_str(), all);
        } else {
            states.add(memories::state_at(traits.state, Some(now), now).as_str(), ended);
            states.add(traits.state.as_str(), all - ended);
        }
        sources.add(traits.source_type.as_str(), all);
        kinds.add(traits.kind.as_str(), all);
        agents.add(&traits.author, all);
        if traits.editor != traits.author {
            agents.add(&traits.editor, all);
        }
        traits.category.iter().for_each(|category| categories.add(category, all));
        traits.subjects.iter().for_each(|person| people.add(person, all));
        facets.total += all;
        facets.paused += if traits.paused { all } else { 0 };
        facets.pinned += if traits.pinned { all } else { 0 };
        if traits.state == State::Active {
            facets.expiring += ending;
        }
    }
    Ok(Facets {
        states: states.facets(|_| None),
        sources: sources.facets(|_| None),
        kinds: kinds.facets(|_| None),
        agents: agents.facets(|id| directory.agent_name(id)),
        categories: categories.facets(|_| None),
        people: people
            .facets(|id| person::present(op, id).ok().and_then(|person| person.name.or(person.external_id))),
        ..facets
    })
}
