//! Finding the people that a caller names. A person is one record across projects, so that a privacy request
//! reaches everything; yet an agent learns nothing about them that its own projects do not know.

use mempane_domain::{Knowledge, PersonContent, PersonId, ProjectId, described, text};
use mempane_protocol::{Person, PersonRef, Result, errors};
use mempane_store::people;

use crate::context::{ReadContext, WriteContext};

/// Among the people that the caller knows. A name that fits several is an error that lists them.
pub fn find(cx: &ReadContext, reference: &PersonRef) -> Result<Option<PersonId>> {
    let mut found = cx.known_people_fitting(reference)?;
    if cx.caller.subject.is_some() {
        let bound = cx.bound_person()?;
        found.retain(|id| Some(id) == bound.as_ref());
    }
    if found.len() < 2 {
        return Ok(found.pop());
    }
    let mut listed = Vec::new();
    for id in &found {
        listed.push(
            present(cx, id)?
                .external_id
                .map_or(id.to_string(), |external| format!("{id} (external id {external})")),
        );
    }
    Err(errors::person_ambiguous(listed.join(", ")))
}

pub fn get(cx: &ReadContext, reference: &PersonRef) -> Result<PersonId> {
    find(cx, reference)?.ok_or_else(errors::no_such_person)
}

pub fn check_binding(cx: &ReadContext, reference: &PersonRef) -> Result<()> {
    let said = cx.screen(described(reference))?;
    match find(cx, reference)? {
        None if *said == PersonContent::default() => Err(errors::no_such_person()),
        _ => Ok(()),
    }
}

/// The ids of the people that a write names, and of the connection's own. Unknown ones are created.
pub fn enrol_all(cx: &WriteContext, project: &ProjectId, references: &[PersonRef]) -> Result<Vec<PersonId>> {
    let mut ids = Vec::new();
    for reference in cx.caller.subject.iter().chain(references) {
        ids.push(enrol(cx, project, reference)?);
    }
    ids.sort();
    ids.dedup();
    Ok(ids)
}

fn enrol(cx: &WriteContext, project: &ProjectId, reference: &PersonRef) -> Result<PersonId> {
    let said = cx.screen(described(reference))?;
    let mut told = Knowledge { name: said.name.is_some(), external_id: said.external_id.is_some() };
    let id = match (find(cx, reference)?, cx.people_fitting(reference)?.as_slice()) {
        (Some(id), _) if *said == PersonContent::default() => {
            told = cx.knowledge_of(&id)?.unwrap_or_default();
            id
        }
        (None, _) if *said == PersonContent::default() => return Err(errors::no_such_person()),
        (Some(id), _) => id,
        (None, [only]) => only.clone(),
        (None, [_, ..]) if cx.caller.subject.is_some() => {
            return Err(errors::person_needs_external_id());
        }
        (None, _) => people::insert(cx.db, &said, cx.now)?,
    };
    told.name &= said
        .name
        .as_ref()
        .zip(people::get(cx.db, &id)?)
        .is_none_or(|(name, person)| is_called(&person, name));
    people::introduce(cx.db, &id, project, told)?;
    Ok(id)
}

fn is_called(person: &PersonContent, name: &str) -> bool {
    person.names().any(|known| text::canonical(known) == text::canonical(name))
}

/// A business system's id decides who it is, so another name with it is an alias. Names are served, so they are
/// learnt only from a write that is not held.
pub fn learn_names(cx: &WriteContext, project: &ProjectId, references: &[PersonRef]) -> Result<()> {
    for reference in cx.caller.subject.iter().chain(references) {
        let PersonContent { name: Some(name), external_id: Some(_), .. } = described(reference) else {
            continue;
        };
        let Some(id) = cx.people_fitting(reference)?.pop() else { continue };
        if let Some(mut person) = people::get(cx.db, &id)?.filter(|person| !is_called(person, &name)) {
            let knows_name = person.name.is_none();
            if knows_name {
                person.name = Some(name)
            } else {
                person.aliases.push(name)
            }
            people::replace(cx.db, &id, &cx.screen(person)?)?;
            people::introduce(cx.db, &id, project, Knowledge { name: knows_name, external_id: true })?;
        }
    }
    Ok(())
}

pub fn present(cx: &ReadContext, id: &PersonId) -> Result<Person> {
    let person = people::get(cx.db, id)?.unwrap_or_default();
    let known = cx.knowledge_of(id)?.unwrap_or_default();
    Ok(Person {
        id: id.to_string(),
        name: person.name.filter(|_| known.name),
        external_id: person.external_id.filter(|_| known.external_id),
    })
}

/// A name is not kept once nothing is about that person.
pub fn drop_unused(cx: &WriteContext, people: &[PersonId]) -> Result<()> {
    for person in people {
        if people::delete_if_unused(cx.db, person)? {
            cx.note_erased(person)?;
        }
    }
    Ok(())
}
