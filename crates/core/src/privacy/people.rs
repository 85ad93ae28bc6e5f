//! People's records: aliases, merging and splitting, tagging and restriction.

use mempane_protocol::{
    Action, ByProject, Counted, Error, Event, Holder, Link, Mentions, People, PersonList, PersonMerge,
    PersonRecord, PersonRef, PersonSave, PersonSplit, PersonTag, Result, SubjectRestrict,
};

use super::traces::Subject;
use crate::{
    audit,
    events::Notice,
    gate,
    memory::{keys, present, tidy, tidy_all},
    names::{self, Names},
    op::Op,
    paging, person,
    scope::Scope,
    store::{
        json, lineage,
        memories::{self, Record},
        people::{self, Knowledge, PersonContent},
    },
    text,
};

const UNTAGGED_SHOWN: usize = 200;

pub fn record(op: &Op, id: &str, content: PersonContent) -> Result<PersonRecord> {
    let sql = "SELECT count(*) FROM subjects s JOIN memories m ON m.id = s.memory
               WHERE person = ? AND project IN (SELECT value FROM json_each(?))";
    let known = if id.is_empty() { Knowledge::ALL } else { person::knowledge(op, id)?.unwrap_or_default() };
    Ok(PersonRecord {
        id: id.into(),
        name: content.name.filter(|_| known.name),
        aliases: if known.name { content.aliases } else { vec![] },
        external_id: content.external_id.filter(|_| known.external_id),
        restricted: op.directory()?.restricts(&[id.into()]),
        memories: op.db.count(sql, [id, &json(&op.project_ids(None)?)])?,
    })
}

pub fn list(op: &Op, params: PersonList) -> Result<People> {
    let (query, mut people) = (text::fold(params.query.as_deref().unwrap_or_default().trim()), Vec::new());
    let scope = Scope::everywhere(op)?;
    for (id, content) in
        people::all(op.db)?.into_iter().filter(|(id, _)| scope.may_hear_of(std::slice::from_ref(id)))
    {
        let Some(known) = person::knowledge(op, &id)? else { continue };
        let labels: Vec<_> = content
            .names()
            .filter(|_| known.name)
            .chain(content.external_id.iter().filter(|_| known.external_id))
            .collect();
        if query.is_empty() || labels.iter().any(|label| text::fold(label).contains(&query)) {
            people.push((id, content));
        }
    }
    people.sort_by_cached_key(|(_, content)| {
        content.name.as_ref().or(content.external_id.as_ref()).map(|name| text::fold(name))
    });
    let total = people.len() as u32;
    let page =
        people.into_iter().skip(params.offset.unwrap_or(0) as usize).take(paging::limit(params.limit)?);
    Ok(People { items: page.map(|(id, content)| record(op, &id, content)).collect::<Result<_>>()?, total })
}

fn stored(op: &Op, reference: &str) -> Result<(String, PersonContent)> {
    let id = person::get(op, &PersonRef::IdOrName(reference.into()))?;
    Ok((id.clone(), people::get(op.db, &id)?.unwrap_or_default()))
}

pub fn changed(op: &Op, id: &str, action: Action) -> Result<()> {
    op.notify(Notice::Inspectors(Event::People));
    audit::entry(action).target(id).log(op).map(drop)
}

/// The owner's work on a record keeps it, even while nothing is about that person.
pub fn keep(op: &Op, id: Option<&str>, content: PersonContent) -> Result<PersonRecord> {
    if content.name.is_none() && content.external_id.is_none() {
        return Err(Error::invalid("A person needs a `name` or an `external_id`."));
    }
    let holders = content
        .external_id
        .as_ref()
        .map(|external| people::with_key(op.db, people::external_key(op.db, external)))
        .transpose()?;
    if let Some(other) = holders.into_iter().flatten().find(|other| Some(other.as_str()) != id) {
        return Err(Error::conflict(format!(
            "The person {other} already has that `external_id`. Merge the two."
        )));
    }
    let content = gate::screen_label(op.db, content)?;
    let id = match id {
        Some(id) => people::replace(op.db, id, &content).map(|()| id.to_owned())?,
        None => people::insert(op.db, &content, op.now)?,
    };
    op.db.run("UPDATE people SET kept = true, made_by_import = NULL WHERE id = ?", [&id])?;
    op.shared.directory.take();
    enforce_restrictions(op)?;
    changed(op, &id, Action::PersonUpdate)?;
    record(op, &id, content.into_inner())
}

pub fn save(op: &Op, params: PersonSave) -> Result<PersonRecord> {
    let (id, old) = params.id.map(|id| stored(op, &id)).transpose()?.unzip();
    let old = old.unwrap_or_default();
    let content = PersonContent {
        name: tidy(params.name).or(old.name),
        aliases: params.aliases.map_or(old.aliases, tidy_all),
        external_id: params.external_id.map_or(old.external_id, tidy),
    };
    keep(op, id.as_deref(), content)
}

fn retag(op: &Op, records: &mut [Record], remove: Option<&str>, add: &str) -> Result<()> {
    for record in records.iter_mut() {
        record.subjects.retain(|person| Some(person.as_str()) != remove && person != add);
        record.subjects.push(add.into());
        record.subjects.sort();
        memories::save_subjects(op.db, record)?;
        people::introduce(op.db, add, &record.project, Knowledge { name: true, external_id: false })?;
    }
    audit::entry(Action::PersonUpdate).target(add).log_change(op, &*records)?;
    records.iter().try_for_each(|record| keys::settle(op, &record.id))
}

pub fn tagged_with(op: &Op, person: &str) -> Result<Vec<String>> {
    op.db.column("SELECT memory FROM subjects WHERE person = ?", [person])
}

pub fn merge(op: &Op, params: PersonMerge) -> Result<PersonRecord> {
    let ((from, theirs), (into, mut ours)) = (stored(op, &params.from)?, stored(op, &params.into)?);
    if from == into {
        return Err(Error::invalid("`from` and `into` are the same person."));
    }
    retag(op, &mut memories::get_all(op.db, &tagged_with(op, &from)?)?, Some(&from), &into)?;
    for (project, known) in people::acquaintances(op.db, &from)? {
        people::introduce(op.db, &into, &project, known)?;
    }
    for table in ["sessions", "requests", "restrictions", "former_subjects"] {
        op.db.run(&format!("UPDATE OR IGNORE {table} SET person = ?2 WHERE person = ?1"), [&from, &into])?;
    }
    op.db.run("UPDATE reviews SET terms = replace(terms, ?1, ?2) WHERE instr(terms, ?1)", [&from, &into])?;
    op.db.run(
        "UPDATE revisions SET subjects = replace(subjects, ?1, ?2) WHERE instr(subjects, ?1)",
        [&from, &into],
    )?;
    op.db.run("UPDATE merges SET kept = ?2 WHERE kept = ?1", [&from, &into])?;
    op.db.run("INSERT INTO merges VALUES (?, ?)", [&from, &into])?;
    op.db.run("DELETE FROM people WHERE id = ?", [&from])?;
    // A second outside id lives on as an alias, by which it is still found.
    let spare_id = theirs.external_id.clone().filter(|_| ours.external_id.is_some());
    (ours.name, ours.external_id) =
        (ours.name.or(theirs.name.clone()), ours.external_id.or(theirs.external_id.clone()));
    let aliases = ours
        .aliases
        .iter()
        .chain(theirs.names())
        .chain(&spare_id)
        .filter(|alias| Some(*alias) != ours.name.as_ref());
    ours.aliases = tidy_all(aliases.cloned().collect());
    keep(op, Some(&into), ours)
}

fn with_descendants(op: &Op, ids: &[String]) -> Result<Vec<Record>> {
    let scope = Scope::everywhere(op)?;
    let mut records = tidy_all(ids.into()).iter().map(|id| scope.get(op, id)).collect::<Result<Vec<_>>>()?;
    records.extend(memories::get_all(op.db, &lineage::descendant_ids(op.db, ids)?)?);
    Ok(records)
}

pub fn split(op: &Op, params: PersonSplit) -> Result<PersonRecord> {
    let (from, _) = stored(op, &params.id)?;
    let content = PersonContent {
        name: tidy(Some(params.name)),
        external_id: tidy(params.external_id),
        aliases: vec![],
    };
    let new = keep(op, None, content.clone())?.id;
    let (mut moved, mut derived): (Vec<_>, Vec<_>) = with_descendants(op, &params.memories)?
        .into_iter()
        .partition(|record| params.memories.contains(&record.id));
    if moved.iter().any(|record| !record.subjects.contains(&from)) {
        return Err(Error::invalid("Each of `memories` must be about that person."));
    }
    retag(op, &mut moved, Some(&from), &new)?;
    // Oldest first, so that each one's sources are settled. A summary may draw on both of them.
    derived.sort_by_key(|record| record.n);
    for record in &mut derived {
        let sources = memories::get_all(op.db, &lineage::parents(op.db, &record.id)?)?;
        let draws_on_both = sources.iter().any(|source| source.subjects.contains(&from));
        retag(op, std::slice::from_mut(record), (!draws_on_both).then_some(&from), &new)?;
    }
    for record in moved.iter().chain(&derived).filter(|record| !record.subjects.contains(&from)) {
        let sql = "UPDATE revisions SET subjects = replace(subjects, ?, ?) WHERE memory = ?";
        op.db.run(sql, [&from, &new, &record.id])?;
        let sql = "UPDATE OR REPLACE former_subjects SET person = ?2 WHERE person = ?1 AND memory = ?3";
        op.db.run(sql, [&from, &new, &record.id])?;
        let sql = "UPDATE reviews SET terms = replace(terms, ?, ?) WHERE memory = ?";
        op.db.run(sql, [&from, &new, &record.id])?;
    }
    // A text that still names a restricted person is withheld, unless it is a namesake's.
    enforce_restrictions(op)?;
    record(op, &new, content)
}

pub fn tag(op: &Op, params: PersonTag) -> Result<Counted> {
    let (id, _) = stored(op, &params.id)?;
    let mut records = with_descendants(op, &params.memories)?;
    records.retain(|record| !record.subjects.contains(&id));
    retag(op, &mut records, None, &id)?;
    op.notify(Notice::Inspectors(Event::People));
    Ok(Counted { changed: records.len() as u32 })
}

pub fn untagged(op: &Op, params: ByProject) -> Result<Mentions> {
    let (known, mut found) =
        (Names::of(people::all(op.db)?.iter().map(|(_, person)| person)), Mentions::default());
    let scope = Scope::everywhere(op)?;
    for project in
        op.one_or_all_projects(params.project.as_deref())?.iter().filter(|project| !project.personal)
    {
        memories::each_in(op.db, &project.id, |record| {
            let text = &record.content.text;
            if record.subjects.is_empty()
                && (names::seems_personal(text) || known.is_in(text))
                && scope.admits_record(&record)
            {
                found.total += 1;
                found.items.extend((found.items.len() < UNTAGGED_SHOWN).then(|| present::mention(&record)));
            }
            Ok(())
        })?;
    }
    Ok(found)
}

/// It is the tag that stops a memory from being served, so every mention of a restricted person gets one.
/// To be called whenever a name or a text may have come in past the gate's check for such names.
pub fn enforce_restrictions(op: &Op) -> Result<()> {
    for id in op.directory()?.restricted.clone() {
        let traces = Subject::new(op, Some(id.clone()), people::get(op.db, &id)?.unwrap_or_default())?
            .traces(op, false)?;
        let mentioned = traces.into_iter().filter(|trace| {
            trace.holder == Holder::Memory && matches!(trace.link, Link::Mention | Link::Derived)
        });
        tag(op, PersonTag { id, memories: mentioned.map(|trace| trace.id).collect() })?;
    }
    Ok(())
}

pub fn restrict(op: &Op, params: SubjectRestrict) -> Result<PersonRecord> {
    let subject = Subject::resolve(op, &params.subject)?;
    let id = keep(op, subject.id.as_deref(), subject.content.clone())?.id;
    op.db.run(
        if params.restricted {
            "INSERT OR IGNORE INTO restrictions VALUES (?)"
        } else {
            "DELETE FROM restrictions WHERE person = ?"
        },
        [&id],
    )?;
    if !params.restricted {
        // It was kept for their claim, so there is time to see it before a date erases it.
        let sql = "UPDATE memories SET ended_day = ? WHERE ended_day IS NOT NULL AND id IN (SELECT memory FROM subjects WHERE person = ?)";
        op.db.run(sql, (op.directory()?.today, &id))?;
    }
    enforce_restrictions(op)?;
    changed(op, &id, if params.restricted { Action::Restrict } else { Action::Unrestrict })?;
    record(op, &id, subject.content)
}
