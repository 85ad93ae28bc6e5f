//! Clusters of related memories, and an extractive summary of each.

use std::{collections::HashSet, sync::Arc};

use mempane_domain::{
    Caller, Metadata, ProjectRow, Visible,
    text::{self, View},
};
use mempane_gate::Submitter;
use mempane_protocol::{
    Cluster, Clusters, Kind, MemoryWrite, Outcome, ReasonCode, Result, Rule, Source, SourceType,
    SummaryClusters, Written, days,
};
use mempane_search::{
    contradictions::{Statement, is_negation},
    likeness,
};
use mempane_store::memories;

use crate::{
    context::{ReadContext, WriteContext, audit},
    methods::memory::draft::Draft,
    rules::present,
};

const FEWEST_MEMBERS: usize = 4;
const MOST_MEMBERS: usize = 16;
const LEAST_LIKENESS: f32 = 0.2;
const SEEDS_TRIED: usize = 1_000;
const LONGEST_MEMBER: usize = 600;

/// Members have the same people, category and purpose, so that a summary widens nobody's reach.
/// With `idle_since`, only those that were neither written nor recalled after that time.
pub fn find(
    cx: &ReadContext,
    project: &Arc<ProjectRow>,
    limit: usize,
    idle_since: Option<i64>,
) -> Result<Vec<Vec<Visible>>> {
    let scope = cx.serving(vec![Arc::clone(project)])?;
    let mut taken: HashSet<i64> =
        memories::in_review_or_summarised(cx.db, &project.id)?.into_iter().collect();
    let indexed = cx.indexes(&scope.projects)?;
    let mut clusters = Vec::new();
    let index = indexed.of(project);
    let is_detail = |meta: &Metadata| {
        let attributes = &meta.attributes;
        let has_key = meta.labels.as_ref().is_some_and(|labels| labels.key.is_some());
        scope.admits(meta)
            && !attributes.pinned
            && !attributes.rule
            && !attributes.is_managed
            && attributes.kind != Kind::Procedural
            && attributes.source_type != SourceType::Summary
            && !has_key
            && idle_since.is_none_or(|since| meta.updated_at.max(meta.last_read_at) <= since)
    };
    let bounds = |meta: &'_ Metadata| {
        (
            meta.attributes.subjects.clone(),
            meta.attributes.category.clone().filter(|_| !meta.attributes.filed),
            meta.attributes.purpose.clone(),
        )
    };
    for (_, seed) in index.metadata().rev().filter(|(_, meta)| is_detail(meta)).take(SEEDS_TRIED) {
        let Some(first) =
            memories::numbered(cx.db, seed.n)?.filter(|_| clusters.len() < limit && !taken.contains(&seed.n))
        else {
            continue;
        };
        let own = (first.n, first.content.text.as_str(), None);
        let alike = likeness::alike_or_close(index, own, MOST_MEMBERS, LEAST_LIKENESS, |meta| {
            !taken.contains(&meta.n) && is_detail(meta) && bounds(meta) == bounds(seed)
        });
        cx.progress().check()?;
        let mut members =
            scope.admit_all(memories::all_numbered(cx.db, alike.iter().map(|near| near.meta.n))?);
        // The index also has tags and categories, and sharing those is not enough.
        let topic =
            Statement::of(&first.content.text[..first.content.text.floor_char_boundary(LONGEST_MEMBER)]);
        members.retain(|member| {
            let is_close = alike.iter().any(|near| near.meta.n == member.n && near.by_meaning);
            member.content.text.len() <= LONGEST_MEMBER
                && (is_close || Statement::of(&member.content.text).touches(&topic))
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
pub fn extract(members: &[Visible]) -> String {
    let mut kept: Vec<(HashSet<String>, String)> = Vec::new();
    for content in members.iter().map(|member| &member.content) {
        let day = content
            .observed_at
            .filter(|_| content.kind == Kind::Episodic)
            .map(|at| format!("({}) ", days::of(at)));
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

pub fn clusters(cx: &ReadContext, params: SummaryClusters) -> Result<Clusters> {
    let project = cx.project(params.project.as_deref())?;
    let mut items = Vec::new();
    for mut members in find(cx, &project, params.limit.unwrap_or(5).min(50) as usize, None)? {
        if !cx.is_owner() {
            cx.note_reads(&mut members)?;
        }
        audit::served(cx, "summary.clusters", &project.id, &members)?;
        items.push(Cluster { proposal: extract(&members), memories: present::memories(cx, members)? });
    }
    Ok(Clusters { items })
}

/// Takes the gate like an agent's summary, and always waits for the owner. False if it cannot be proposed.
pub fn propose(cx: &WriteContext, project: &Arc<ProjectRow>, members: &[Visible]) -> Result<bool> {
    let system = Caller::system();
    let cx = &cx.acting_as(&system);
    let write = MemoryWrite {
        text: extract(members),
        source: Some(Source { r#type: SourceType::Summary, r#ref: None }),
        derived_from: Some(members.iter().map(|member| member.id.to_string()).collect()),
        ..Default::default()
    };
    let is_new = |written: &Written| {
        written.outcome == Outcome::Held
            && written.reasons.iter().all(|reason| reason.code != ReasonCode::RejectedBefore)
    };
    Ok(is_new(&cx.keep_if(
        || Draft::new(cx, Submitter::Agent, write)?.held_for(Rule::Summary).store(cx, project),
        is_new,
    )?))
}
