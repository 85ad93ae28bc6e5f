use std::{
    collections::{BTreeMap, BinaryHeap},
    sync::Arc,
};

use chrono::TimeDelta;
use foldhash::HashMap;
use mempane_domain::{ActorId, Attributes, Metadata, PersonId, Visible, micros, state_at};
use mempane_protocol::{ById, Facet, Facets, Memory, MemoryList, MemoryPage, Result, Select, Sort, State};
use mempane_store::memories;

use crate::{
    context::{ReadContext, audit},
    rules::{
        paging::{self, RankCursor},
        person, present, select,
    },
};

pub const EXPIRING_SOON: TimeDelta = TimeDelta::days(14);
const FACETS_SHOWN: usize = 50;

pub fn get(cx: &ReadContext, params: ById) -> Result<Memory> {
    let mut record = cx.memory(&cx.everywhere()?, &params.id)?;
    if !cx.is_owner() {
        cx.note_reads(std::slice::from_mut(&mut record))?;
    }
    audit::served(cx, "memory.get", &record.project, std::slice::from_ref(&record))?;
    present::memory(cx, record)
}

/// Smaller comes first.
fn sort_key(sort: Sort, meta: &Metadata, relevance: f32) -> [i64; 2] {
    match sort {
        Sort::Newest => [-meta.created_at, -meta.n],
        Sort::Oldest => [meta.created_at, meta.n],
        Sort::EndingSoonest => [meta.expires_at.min(meta.review_at), meta.n],
        Sort::RecentlyChanged => [-meta.updated_at, -meta.n],
        Sort::Relevance => [-(f64::from(relevance) * 1e6) as i64, -meta.n],
    }
}

pub fn list(cx: &ReadContext, params: MemoryList) -> Result<MemoryPage> {
    let selection = params.selection();
    let limit = paging::limit(params.limit)?;
    let scope = select::scope(cx, selection)?;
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

    let mut total = 0;
    let mut seen = RankCursor::default();
    let mut first = BinaryHeap::new();
    let corrections = select::visit(cx, &scope, selection, |meta, relevance| {
        total += 1;
        let key = sort_key(sort, meta, relevance);
        if after.is_some_and(|after| key <= after) || ranked.is_some_and(|cursor| meta.n > cursor.newest) {
            return;
        }
        seen.matches += 1;
        seen.newest = seen.newest.max(meta.n);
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

    let mut records = scope.admit_all(memories::all_numbered(cx.db, page.iter().map(|[_, n]| n.abs()))?);
    if !cx.is_owner() {
        cx.note_reads(&mut records)?;
        for project in &scope.projects {
            let served: Vec<_> =
                records.iter().filter(|record| record.project == project.id).cloned().collect();
            if !served.is_empty() || scope.projects.len() == 1 {
                audit::served(cx, "memory.list", &project.id, &served)?;
            }
        }
    }
    if let Some(time) = select::past_shown(&scope, selection) {
        let mut then: Vec<_> = records.into_iter().map(Visible::into_record).collect();
        then.iter_mut().try_for_each(|record| memories::rewind(cx.db, record, time))?;
        records = scope.admit_all(then);
    }
    let mut items = present::memories(cx, records)?;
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

pub fn facets(cx: &ReadContext, params: Select) -> Result<Facets> {
    let scope = select::scope(cx, params.selection())?;
    let now = scope.now;
    let soon = micros(cx.now + EXPIRING_SOON);
    // Counted by shared attributes first, which leaves little to do for each meta.
    let mut classes = HashMap::<*const Attributes, (Arc<Attributes>, [u32; 3])>::default();
    let directory = cx.directory()?;
    let mut facets = Facets::default();
    select::visit(cx, &scope, params.selection(), |meta, _| {
        let (_, [all, ended, ending]) = classes
            .entry(Arc::as_ptr(&meta.attributes))
            .or_insert_with(|| (Arc::clone(&meta.attributes), [0; 3]));
        *all += 1;
        *ended += u32::from(meta.expires_at <= now);
        *ending += u32::from(meta.expires_at > now && meta.expires_at < soon);
        facets.served += u32::from(directory.serves(meta, now));
    })?;
    let is_past = select::past_shown(&scope, params.selection()).is_some();
    let [mut states, mut sources, mut kinds, mut agents, mut categories, mut people] =
        <[Tally; 6]>::default();
    for (attributes, [all, ended, ending]) in classes.into_values() {
        if is_past {
            states.add(State::Active.as_str(), all);
        } else {
            states.add(state_at(attributes.state, Some(now), now).as_str(), ended);
            states.add(attributes.state.as_str(), all - ended);
        }
        sources.add(attributes.source_type.as_str(), all);
        kinds.add(attributes.kind.as_str(), all);
        agents.add(&attributes.author, all);
        if attributes.editor != attributes.author {
            agents.add(&attributes.editor, all);
        }
        attributes.category.iter().for_each(|category| categories.add(category, all));
        attributes.subjects.iter().for_each(|person| people.add(person, all));
        facets.total += all;
        facets.paused += if attributes.paused { all } else { 0 };
        facets.pinned += if attributes.pinned { all } else { 0 };
        facets.rules += if attributes.rule { all } else { 0 };
        if attributes.state == State::Active {
            facets.expiring += ending;
        }
    }
    Ok(Facets {
        states: states.facets(|_| None),
        sources: sources.facets(|_| None),
        kinds: kinds.facets(|_| None),
        agents: agents.facets(|id| directory.agent_name(&ActorId::new(id))),
        categories: categories.facets(|_| None),
        people: people.facets(|id| {
            person::present(cx, &PersonId::new(id)).ok().and_then(|person| person.name.or(person.external_id))
        }),
        ..facets
    })
}
