//! The person whom a request is about, and whether a text is about them, by what is on record.

use std::collections::{HashMap, HashSet};

use mempane_domain::{
    PersonContent, PersonId, described,
    names::{Hints, Names},
};
use mempane_protocol::{Link, PersonRef, Result, Whose, errors};
use mempane_store::{
    people,
    rulings::{self, RulingRow},
};

use super::person;
use crate::context::ReadContext;

pub struct Subject {
    /// `None` for a name that no record has.
    pub id: Option<PersonId>,
    pub content: PersonContent,
    pub names: Names,
    pub hints: Hints,
    /// What fits them, and no namesake.
    telling: Names,
    namesakes: HashSet<PersonId>,
    has_namesake_elsewhere: bool,
    /// Those with a part of their name, such as relatives.
    similar: HashSet<PersonId>,
    similar_names: Names,
    pub rulings: HashMap<String, RulingRow>,
    /// For one call, by trace.
    pub overrides: HashMap<String, Whose>,
}

/// How a text is tied to the person, before any ruling.
#[derive(Clone, Copy)]
pub struct Tie {
    pub link: Link,
    pub whose: Whose,
}

impl Tie {
    pub const TAGGED: Self = Self { link: Link::Tagged, whose: Whose::Theirs };
}

impl Subject {
    pub fn new(cx: &ReadContext, id: Option<PersonId>, content: PersonContent) -> Result<Self> {
        let everybody = people::all(cx.db)?;
        let names = Names::of([&content]).apart_from(everybody.iter().map(|(_, person)| person));
        let hints = Hints::of(&content);
        let others = || everybody.iter().filter(|(other, _)| Some(other) != id.as_ref());
        let namesakes: Vec<_> =
            others().filter(|(_, other)| other.names().any(|name| names.is_in(name))).collect();
        let similar: Vec<_> =
            others().filter(|(_, other)| other.names().any(|name| hints.is_in(name))).collect();
        let ids = |people: &[&(PersonId, PersonContent)]| people.iter().map(|(id, _)| id.clone()).collect();
        Ok(Self {
            telling: names.clone().without(&Names::of(namesakes.iter().map(|(_, person)| person))),
            namesakes: ids(&namesakes),
            has_namesake_elsewhere: false,
            similar: ids(&similar),
            similar_names: Names::of(similar.iter().map(|(_, person)| person)),
            rulings: id.as_ref().map(|id| rulings::of(cx.db, id)).transpose()?.unwrap_or_default(),
            overrides: HashMap::new(),
            id,
            content,
            names,
            hints,
        })
    }

    pub fn on_record(cx: &ReadContext, id: &PersonId) -> Result<Self> {
        Self::new(cx, Some(id.clone()), people::get(cx.db, id)?.unwrap_or_default())
    }

    pub fn resolve(cx: &ReadContext, reference: &PersonRef) -> Result<Self> {
        match person::find(cx, reference)? {
            Some(id) => Self::on_record(cx, &id),
            None if described(reference) == PersonContent::default() => Err(errors::no_such_person()),
            None => Self::new(cx, None, described(reference)),
        }
    }

    pub fn counting_as(mut self, whose: Whose, ids: impl IntoIterator<Item = String>) -> Self {
        self.overrides.extend(ids.into_iter().map(|id| (id, whose)));
        self
    }

    /// Another computer knows of somebody else with this name.
    pub fn with_namesake_elsewhere(self, name: Option<String>) -> Self {
        let telling = self.telling.without(&Names::of([&PersonContent { name, ..Default::default() }]));
        Self { telling, has_namesake_elsewhere: true, ..self }
    }

    pub fn has_namesake(&self) -> bool {
        self.has_namesake_elsewhere || !self.namesakes.is_empty()
    }

    /// Whether a hint is left once the full names of similar people are taken out.
    fn has_own_hint(&self, text: &str) -> bool {
        let taken = self.similar_names.find(text);
        let rest = text
            .chars()
            .enumerate()
            .map(|(at, c)| if taken.iter().any(|name| name.contains(&at)) { ' ' } else { c });
        self.hints.is_in(&rest.collect::<String>())
    }

    /// `tagged` are those whom the texts are marked as being about.
    pub fn tie(&self, texts: &[&str], tagged: &[PersonId]) -> Option<Tie> {
        let is_of = |group: &HashSet<PersonId>| tagged.iter().any(|person| group.contains(person));
        let has = |names: &Names| texts.iter().any(|text| names.is_in(text));
        let (link, whose) = if has(&self.names) {
            match (has(&self.telling), is_of(&self.namesakes)) {
                (true, false) => (Link::Mention, Whose::Theirs),
                (false, false) => (Link::Mention, Whose::Undecided),
                (true, true) => (Link::Weak, Whose::Undecided),
                (false, true) => (Link::Weak, Whose::SomebodyElses),
            }
        } else if texts.iter().any(|text| self.hints.is_in(text)) {
            let is_open = !is_of(&self.similar) && texts.iter().any(|text| self.has_own_hint(text));
            (Link::Weak, if is_open { Whose::Undecided } else { Whose::SomebodyElses })
        } else {
            return None;
        };
        Some(Tie { link, whose })
    }
}
