//! People's records: aliases, merging and splitting, tagging and restriction.

use mempane_domain::{
    Knowledge, PersonContent, PersonId, as_ids,
    names::{self, Names},
    text, tidy, tidy_all,
};
use mempane_protocol::{
    Action, ByProject, Counted, Mentions, People, PersonList, PersonMerge, PersonRecord, PersonRef,
    PersonSave, PersonSplit, PersonTag, Result, SubjectRestrict, errors, limits,
};
use mempane_store::{lineage, memories, people};

use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{
        named_people::{self, NamedPeople},
        paging, person, present,
        restrictions::{self, retag, with_descendants},
        subject::Subject,
    },
};

const UNTAGGED_SHOWN: usize = 200;

fn told_apart_by(cx: &ReadContext, id: &PersonId, content: &PersonContent) -> Result<Option<String>> {
    let Some(name) = content.name.as_ref().filter(|_| cx.is_owner() && !id.is_empty()) else {
        return Ok(None);
    };
    if people::with_key(cx.db, people::name_key(cx.db, name))?.len() < 2 {
        return Ok(None);
    }
    // The oldest is no summary of the others.
    let tagged = cx.everywhere()?.admit_all(memories::get_all(cx.db, &people::tagged_with(cx.db, id)?)?);
    Ok(Some(
        tagged
            .iter()
            .min_by_key(|memory| memory.n)
            .map_or(id.to_string(), |memory| text::first_words(&memory.content.text, 60)),
    ))
}

pub fn record(cx: &ReadContext, id: &PersonId, content: PersonContent) -> Result<PersonRecord> {
    let known = if id.is_empty() { Knowledge::ALL } else { cx.knowledge_of(id)?.unwrap_or_default() };
    Ok(PersonRecord {
        told_apart_by: told_apart_by(cx, id, &content)?,
        id: id.to_string(),
        name: content.name.filter(|_| known.name),
        aliases: if known.name { content.aliases } else { vec![] },
        external_id: content.external_id.filter(|_| known.external_id),
        restricted: cx.directory()?.restricts(std::slice::from_ref(id)),
        memories: people::count_memories(cx.db, id, &cx.project_ids(None)?)?,
    })
}

pub fn list(cx: &ReadContext, params: PersonList) -> Result<People> {
    let query = text::fold(params.query.as_deref().unwrap_or_default().trim());
    let mut people = Vec::new();
    let scope = cx.everywhere()?;
    for (id, content) in
        people::all(cx.db)?.into_iter().filter(|(id, _)| scope.may_hear_of(std::slice::from_ref(id)))
    {
        let Some(known) = cx.knowledge_of(&id)? else { continue };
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
    Ok(People { items: page.map(|(id, content)| record(cx, &id, content)).collect::<Result<_>>()?, total })
}

fn stored(cx: &ReadContext, reference: &str) -> Result<(PersonId, PersonContent)> {
    let id = person::get(cx, &PersonRef::IdOrName(reference.into()))?;
    Ok((id.clone(), people::get(cx.db, &id)?.unwrap_or_default()))
}

pub fn changed(cx: &WriteContext, id: &PersonId, action: Action) -> Result<()> {
    audit::entry(action).target(id).log(cx)
}

/// The owner's work on a record keeps it, even while nothing is about that person.
pub fn keep(cx: &WriteContext, id: Option<&PersonId>, content: PersonContent) -> Result<PersonRecord> {
    if content.name.is_none() && content.external_id.is_none() {
        return Err(errors::person_needs_name());
    }
    let holders = content
        .external_id
        .as_ref()
        .map(|external| people::with_key(cx.db, people::external_key(cx.db, external)))
        .transpose()?;
    if let Some(other) = holders.into_iter().flatten().find(|other| Some(other) != id) {
        return Err(errors::external_id_taken(other));
    }
    let content = cx.screen(content)?;
    let id = match id {
        Some(id) => people::replace(cx.db, id, &content).map(|()| id.to_owned())?,
        None => people::insert(cx.db, &content, cx.now)?,
    };
    people::keep(cx.db, &id)?;
    restrictions::enforce(cx)?;
    changed(cx, &id, Action::PersonUpdate)?;
    record(cx, &id, content.into_inner())
}

pub fn save(cx: &WriteContext, params: PersonSave) -> Result<PersonRecord> {
    let (id, old) = params.id.map(|id| stored(cx, &id)).transpose()?.unzip();
    let old = old.unwrap_or_default();
    let content = PersonContent {
        name: tidy(params.name).or(old.name),
        aliases: params.aliases.map_or(old.aliases, tidy_all),
        external_id: params.external_id.map_or(old.external_id, tidy),
    };
    keep(cx, id.as_ref(), content)
}

pub fn merge(cx: &WriteContext, params: PersonMerge) -> Result<PersonRecord> {
    let (from, theirs) = stored(cx, &params.from)?;
    let (into, mut ours) = stored(cx, &params.into)?;
    if from == into {
        return Err(errors::merge_with_self());
    }
    retag(cx, &mut memories::get_all(cx.db, &people::tagged_with(cx.db, &from)?)?, Some(&from), &into)?;
    people::merge(cx.db, &from, &into)?;
    // A second outside id lives on as an alias, by which it is still found.
    let spare_id = theirs.external_id.clone().filter(|_| ours.external_id.is_some());
    ours.name = ours.name.or(theirs.name.clone());
    ours.external_id = ours.external_id.or(theirs.external_id.clone());
    let aliases = ours
        .aliases
        .iter()
        .chain(theirs.names())
        .chain(&spare_id)
        .filter(|alias| Some(*alias) != ours.name.as_ref());
    ours.aliases = tidy_all(aliases.cloned().collect());
    keep(cx, Some(&into), ours)
}

pub fn split(cx: &WriteContext, params: PersonSplit) -> Result<PersonRecord> {
    let (from, _) = stored(cx, &params.id)?;
    let content = PersonContent {
        name: tidy(Some(params.name)),
        external_id: tidy(params.external_id),
        aliases: vec![],
    };
    let new = PersonId::new(keep(cx, None, content.clone())?.id);
    let (mut moved, mut derived): (Vec<_>, Vec<_>) = with_descendants(cx, &as_ids(&params.memories))?
        .into_iter()
        .partition(|record| record.id.is_in(&params.memories));
    if moved.iter().any(|record| !record.subjects.contains(&from)) {
        return Err(errors::split_of_others());
    }
    retag(cx, &mut moved, Some(&from), &new)?;
    // Oldest first, so that each one's sources are settled. A summary may draw on both of them.
    derived.sort_by_key(|record| record.n);
    for record in &mut derived {
        let sources = memories::get_all(cx.db, &lineage::parents(cx.db, &record.id)?)?;
        let draws_on_both = sources.iter().any(|source| source.subjects.contains(&from));
        retag(cx, std::slice::from_mut(record), (!draws_on_both).then_some(&from), &new)?;
    }
    for record in moved.iter().chain(&derived).filter(|record| !record.subjects.contains(&from)) {
        people::reassign_history(cx.db, &record.id, &from, &new)?;
    }
    // A text that still names a restricted person is withheld, unless it is a namesake's.
    restrictions::enforce(cx)?;
    record(cx, &new, content)
}

pub fn tag(cx: &WriteContext, params: PersonTag) -> Result<Counted> {
    let (id, _) = stored(cx, &params.id)?;
    let changed = restrictions::tag(cx, &id, &as_ids(&params.memories))?;
    restrictions::enforce(cx)?;
    Ok(Counted { changed })
}

/// In Personal, "she" is mostly the user, so only a name counts.
pub fn untagged(cx: &ReadContext, params: &ByProject) -> Result<Mentions> {
    let known = Names::of(people::all(cx.db)?.iter().map(|(_, person)| person));
    let scope = cx.everywhere()?;
    let personal = cx.projects()?.into_iter().find(|project| project.personal);
    let about_user = personal
        .map(|own| memories::newest_in(cx.db, &own.id, limits::PAGE))
        .transpose()?
        .unwrap_or_default();
    let mut named = NamedPeople::other_than(named_people::users_name(&about_user));
    let projects = cx.one_or_all_projects(params.project.as_deref())?;
    for project in &projects {
        cx.each_memory(&project.id, |record| {
            scope.admit(record).inspect(|record| named.learn(&record.content.text));
            Ok(())
        })?;
    }
    let (mut total, mut shown) = (0, Vec::new());
    for project in &projects {
        cx.each_memory(&project.id, |record| {
            let text = &record.content.text;
            if record.subjects.is_empty()
                && (!named.named_in(text).is_empty()
                    || known.is_in(text)
                    || (!project.personal && names::seems_personal(text)))
                && let Some(record) = scope.admit(record)
            {
                total += 1;
                shown.extend((shown.len() < UNTAGGED_SHOWN).then_some(record));
            }
            Ok(())
        })?;
    }
    let names = named.list(shown.iter().map(|record| (record.id.as_str(), record.content.text.as_str())));
    Ok(Mentions { items: shown.iter().map(present::mention).collect(), total, names })
}

pub fn restrict(cx: &WriteContext, params: SubjectRestrict) -> Result<PersonRecord> {
    let subject = Subject::resolve(cx, &params.subject)?;
    let id = PersonId::new(keep(cx, subject.id.as_ref(), subject.content.clone())?.id);
    if params.restricted {
        people::restrict(cx.db, &id)?;
    } else {
        people::lift_restriction(cx.db, &id, cx.directory()?.today)?;
    }
    restrictions::enforce(cx)?;
    changed(cx, &id, if params.restricted { Action::Restrict } else { Action::Unrestrict })?;
    record(cx, &id, subject.content)
}
