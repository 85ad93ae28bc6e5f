//! One memory's history, lineage and readers, and what else came with it.

use mempane_domain::{Record, Version, Visible, micros, tidy_all};
use mempane_protocol::{
    ById, Filter, MemoryDetails, Related, RelatedGroup, Relation, Result, Revision, Selection,
};
use mempane_store::{lineage, memories, reviews};

use crate::{
    context::{ReadContext, audit},
    rules::{present, readers, select, sources},
};

const RECENT_READS: usize = 5;
const DAY: i64 = 24 * 60 * 60 * 1_000_000;

fn changed_fields(before: &Version, after: &Version) -> Vec<String> {
    let [old, new] =
        [before, after].map(|version| serde_json::to_value(&version.content).unwrap_or_default());
    let names =
        [&new, &old].into_iter().filter_map(|content| content.as_object()).flat_map(|content| content.keys());
    let mut fields = tidy_all(names.filter(|name| old[name] != new[name]).cloned().collect());
    fields.extend((before.subjects != after.subjects).then(|| "subjects".into()));
    fields
}

pub fn revisions(cx: &ReadContext, record: &Visible) -> Result<Vec<Revision>> {
    let versions = memories::versions(cx.db, record)?;
    let directory = cx.directory()?;
    let revisions = versions.iter().enumerate().rev().map(|(index, version)| Revision {
        revision: version.revision,
        at: version.at,
        actor: version.actor.to_string(),
        actor_name: directory.agent_name(&version.actor),
        change: version.change,
        text: version.content.text.clone(),
        fields: index
            .checked_sub(1)
            .map(|before| changed_fields(&versions[before], version))
            .unwrap_or_default(),
    });
    Ok(revisions.collect())
}

pub fn details(cx: &ReadContext, params: ById) -> Result<MemoryDetails> {
    let scope = cx.everywhere()?;
    let record = cx.memory(&scope, &params.id)?;
    let own_id = std::slice::from_ref(&record.id);
    let visible = |records: Vec<Record>| present::mentions(&scope, records);
    let reads = readers::reads(cx, own_id)?;
    let mut reads_by_day = vec![0; 30];
    for days_ago in reads.iter().map(|read| (micros(cx.now) - read.at).max(0) / DAY).filter(|days| *days < 30)
    {
        reads_by_day[29 - days_ago as usize] += 1;
    }
    audit::served(cx, "memory.details", &record.project, std::slice::from_ref(&record))?;
    Ok(MemoryDetails {
        revisions: revisions(cx, &record)?,
        sources: visible(memories::get_all(cx.db, &lineage::parents(cx.db, &record.id)?)?),
        derived: visible(memories::get_all(cx.db, &lineage::descendant_ids(cx.db, own_id)?)?),
        replaces: visible(memories::replaced_by(cx.db, &record.id)?),
        replaced_by: visible(memories::get_all(cx.db, record.superseded_by.as_slice())?).pop(),
        readers: readers::readers(cx, &reads)?,
        recent_reads: reads
            .iter()
            .take(RECENT_READS)
            .map(|read| readers::reading(cx, read))
            .collect::<Result<_>>()?,
        reads_by_day,
        reviews: reviews::about(cx.db, &record.id)?.iter().map(|item| item.item_id().into()).collect(),
        had_earlier_text: readers::had_earlier_text(cx, &record)?,
        source_file: sources::source_file(cx, &record)?,
        memory: present::memory(cx, record)?,
    })
}

pub fn related(cx: &ReadContext, params: ById) -> Result<Related> {
    let record = cx.memory(&cx.everywhere()?, &params.id)?.into_record();
    let agent = Some(record.author.clone());
    let origin = sources::of(cx, &record)?;
    let block = origin.as_ref().filter(|origin| origin.can_be_blocked).map(|origin| origin.name.clone());
    let (label, source_origin) = origin.map(|origin| (origin.label, origin.name)).unzip();
    let session = record.content.session;
    let relations = [
        (Relation::Source, label, Filter { source_origin, ..Default::default() }),
        (
            Relation::Session,
            session.clone(),
            Filter { session, agent: agent.clone().map(String::from), ..Default::default() },
        ),
        (
            Relation::Agent,
            cx.directory()?.agent_name(&record.author),
            Filter { agent: agent.map(String::from), ..Default::default() },
        ),
    ];
    let mut groups = Vec::new();
    for (relation, label, filter) in relations {
        let Some(label) = label else { continue };
        let (members, _) = select::records(
            cx,
            Selection { all_projects: true, filter: Some(&filter), ..Default::default() },
        )?;
        let mut served = 0;
        for member in &members {
            served += u32::from(present::withheld(cx, member)?.is_none());
        }
        let mut ids: Vec<_> = members.into_iter().map(|member| member.id).collect();
        let total = ids.len() as u32;
        let derived = memories::get_all(cx.db, &lineage::descendant_ids(cx.db, &ids)?)?;
        ids.extend(derived.iter().map(|record| record.id.clone()));
        let readers = readers::readers(cx, &readers::reads(cx, &ids)?)?;
        groups.push(RelatedGroup {
            relation,
            label,
            filter,
            total,
            served,
            derived: derived.len() as u32,
            readers,
            block: block.clone().filter(|_| relation == Relation::Source),
        });
    }
    Ok(Related { groups })
}
