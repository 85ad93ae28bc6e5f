//! An agent learns nothing about a person that its own projects do not know.

use mempane_domain::{Knowledge, PersonId, described, is_person_id};
use mempane_protocol::{PersonRef, Result, errors};
use mempane_store::people;

use super::read::ReadContext;

impl ReadContext<'_> {
    pub fn people_fitting(&self, reference: &PersonRef) -> Result<Vec<PersonId>> {
        match reference {
            PersonRef::IdOrName(name) if !is_person_id(name) && !name.trim().is_empty() => {
                people::with_key(self.db, people::name_key(self.db, name))
            }
            PersonRef::External { external_id, .. } if !external_id.trim().is_empty() => {
                people::with_key(self.db, people::external_key(self.db, external_id))
            }
            PersonRef::IdOrName(id) | PersonRef::Known { id } if !id.trim().is_empty() => {
                people::existing(self.db, vec![PersonId::new(id)])
            }
            _ => Err(errors::person_reference_empty()),
        }
    }

    /// What the caller's projects know of a person; `None` if they have never heard of them.
    pub fn knowledge_of(&self, person: &PersonId) -> Result<Option<Knowledge>> {
        if self.is_owner() {
            return Ok(Some(Knowledge::ALL));
        }
        let projects = self.projects()?;
        let known = people::acquaintances(self.db, person)?.into_iter();
        Ok(known
            .filter(|(id, _)| projects.iter().any(|project| project.id == *id))
            .map(|(_, known)| known)
            .reduce(|a, b| Knowledge { name: a.name || b.name, external_id: a.external_id || b.external_id }))
    }

    pub fn known_people_fitting(&self, reference: &PersonRef) -> Result<Vec<PersonId>> {
        let said = described(reference);
        let mut found = Vec::new();
        for id in self.people_fitting(reference)? {
            let fits = |known: Knowledge| {
                if said.external_id.is_some() { known.external_id } else { said.name.is_none() || known.name }
            };
            if self.knowledge_of(&id)?.is_some_and(fits) {
                found.push(id);
            }
        }
        Ok(found)
    }

    /// The person that the connection is bound to, once they are known.
    pub fn bound_person(&self) -> Result<Option<PersonId>> {
        let Some(reference) = &self.caller.subject else { return Ok(None) };
        let known = self.known_people_fitting(reference)?;
        Ok(if let [only] = known.as_slice() { Some(only.clone()) } else { None })
    }

    /// Whose sessions the connection has. Somebody who is not known yet has none, and never the unbound ones.
    pub fn session_holder(&self) -> Result<Option<PersonId>> {
        Ok(self.bound_person()?.or(self.caller.subject.as_ref().map(|_| PersonId::new("unknown"))))
    }
}
