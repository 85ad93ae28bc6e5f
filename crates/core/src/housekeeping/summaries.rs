//! Clusters of related memories, and an extractive summary of each.

use std::{collections::HashSet, sync::Arc};

use mempane_protocol::{
    Cluster, Clusters, Kind, MemoryWrite, Outcome, ReasonCode, Result, Rule, Source, SourceType,
    SummaryClusters,
};

use super::{
    clash::{Statement, is_negation},
    likeness,
};
use crate::{
    Caller, audit,
    catalog::Card,
    gate::{Door, View},
    memory::{present, write::Draft},
    op::Op,
    scope::Scope,
    store::{
        memories::{self, Record},
        projects::ProjectRow,
    },
    text,
};

const FEWEST_MEMBERS: usize = 4;
const MOST_MEMBERS: usize = 16;
const LEAST_LIKENESS: f32 = 0.2;
const SEEDS_TRIED: usize = 1_000;
const LONGEST_MEMBER: usize = 600;

/// Members have the same people, category and purpose, so that a summary widens nobody's reach.
/// With `idle_since`, only those that were neither written nor recalled after that time.
pub fn find(
    op: &Op,
    project: &Arc<ProjectRow>,
    limit: usize,
    idle_since: Option<i64>,
) -> Result<Vec<Vec<Record>>> {
    let scope = Scope::serving(op, vec![Arc::clone(project)])?;
    let busy = "SELECT n FROM memories WHERE project = ? AND (id IN (SELECT memory FROM reviews WHERE type != 'due' UNION ALL SELECT other FROM reviews WHERE other IS NOT NULL)
                OR id IN (SELECT parent FROM lineage WHERE child IN (SELECT id FROM memories)))";
    let mut taken: HashSet<i64> = op.db.column(busy, [&project.id])?.into_iter().collect();
    let (catalog, mut clusters) = (op.catalog(&scope.projects)?, Vec::new());
    let shelf = catalog.shelf(project);
    let is_detail = |card: &Card| {
        let (traits, has_key) =
            (&card.traits, card.labels.as_ref().is_some_and(|labels| labels.key.is_some()));
        scope.admits(card)
            && !traits.pinned
            && traits.kind != Kind::Procedural
            && traits.source_type != SourceType::Summary
            && !has_key
            && idle_since.is_none_or(|since| card.updated_at.max(card.last_read_at) <= since)
    };
    let bounds = |card: &'_ Card| {
        (
            card.traits.subjects.clone(),
            card.traits.category.clone().filter(|_| !card.traits.filed),
            card.traits.purpose.clone(),
        )
    };
    for (_, seed) in shelf.cards().rev().filter(|(_, card)| is_detail(card)).take(SEEDS_TRIED) {
        let Some(first) =
            memories::numbered(op.db, seed.n)?.filter(|_| clusters.len() < limit && !taken.contains(&seed.n))
        else {
            continue;
        };
        let alike = likeness::alike(shelf, &first.content.text, MOST_MEMBERS, |card| {
            !taken.contains(&card.n) && is_detail(card) && bounds(card) == bounds(seed)
        });
        let mut members = memories::all_numbered(
            op.db,
            alike.iter().filter(|(_, share)| *share >= LEAST_LIKENESS).map(|(card, _)| card.n),
        )?;
        // The index also has tags and categories, and sharing those is not enough.
        let topic =
            Statement::of(&first.content.text[..first.content.text.floor_char_boundary(LONGEST_MEMBER)]);
        members.retain(|member| {
            member.content.text.len() <= LONGEST_MEMBER && Statement::of(&member.content.text).touches(&topic)
        });
        if members.len() >= FEWEST_MEMBERS {
            members.sort_by_key(|member| member.n);
            taken.extend(members.iter().map(|member| member.n));
            clusters.push(members);
        }
    }
    Ok(clusters)
}

/// Whole sentences, so nothing is made up. One is left out only if another has all that it says.
pub fn extract(members: &[Record]) -> String {
    let mut kept: Vec<(HashSet<String>, String)> = Vec::new();
    for content in members.iter().map(|member| &member.content) {
        let day = content
            .observed_at
            .filter(|_| content.kind == Kind::Episodic)
            .map(|at| format!("({}) ", mempane_protocol::days::of(at)));
        let view = View::plain(&content.text);
        for sentence in
            view.sentences().into_iter().map(|range| day.clone().unwrap_or_default() + &view.text[range])
        {
            let folded = text::fold(&sentence);
            let carries_meaning =
                |word: &&str| !word.is_empty() && (!text::is_stop_word(word, true) || is_negation(word));
            let words: HashSet<String> = folded
                .split(|c: char| !c.is_alphanumeric())
                .filter(carries_meaning)
                .map(String::from)
                .collect();
            let says_all_of = |fuller: &HashSet<String>, other: &HashSet<String>| {
                other.is_subset(fuller) && !fuller.difference(other).any(|word| is_negation(word))
            };
            if !kept.iter().any(|(known, _)| says_all_of(known, &words)) {
                kept.retain(|(known, _)| !says_all_of(&words, known));
                kept.push((words, sentence));
            }
        }
    }
    kept.into_iter().map(|(_, sentence)| sentence).collect::<Vec<_>>().join("\n")
}

pub fn clusters(op: &Op, params: SummaryClusters) -> Result<Clusters> {
    let (project, mut items) = (op.project(params.project.as_deref())?, Vec::new());
    for mut members in find(op, &project, params.limit.unwrap_or(5).min(50) as usize, None)? {
        if !op.is_owner() {
            crate::lifetime::note_reads(op, &mut members)?;
        }
        audit::served(op, "summary.clusters", &project.id, &members)?;
        items.push(Cluster { proposal: extract(&members), memories: present::memories(op, members)? });
    }
    Ok(Clusters { items })
}

/// Takes the gate like an agent's summary, and always waits for the owner. False if it cannot be proposed.
pub fn propose(op: &Op, project: &Arc<ProjectRow>, members: &[Record]) -> Result<bool> {
    let system = Caller::system();
    let op = &op.acting_as(&system);
    let write = MemoryWrite {
        text: extract(members),
        source: Some(Source { r#type: SourceType::Summary, r#ref: None }),
        derived_from: Some(members.iter().map(|member| member.id.clone()).collect()),
        ..Default::default()
    };
    let is_new = |written: &mempane_protocol::Written| {
        written.outcome == Outcome::Held
            && written.reasons.iter().all(|reason| reason.code != ReasonCode::RejectedBefore)
    };
    Ok(is_new(&op.keep_if(
        || Draft::new(op, Door::Agent, write)?.held_for(Rule::Summary).store(op, project),
        is_new,
    )?))
}
