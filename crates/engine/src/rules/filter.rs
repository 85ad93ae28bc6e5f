use std::{collections::HashSet, sync::Arc};

use mempane_domain::{
    ActorId, Directory, Metadata, NEVER, PersonContent, PersonId, described, digest, is_same_label, micros,
};
use mempane_protocol::{Filter, Result, State, errors};
use mempane_store::memories;

use super::{origin::OriginMatcher, person};
use crate::context::ReadContext;

/// A filter with its names looked up, ready to test many metadata.
pub struct Matcher<'a> {
    filter: &'a Filter,
    is_empty: bool,
    actors: Option<Vec<ActorId>>,
    /// `Some(None)`: the filter names a person whom nothing is about.
    person: Option<Option<PersonId>>,
    session: Option<u64>,
    source_ref: Option<u64>,
    source_origin: Option<OriginMatcher>,
    tag: Option<u64>,
    created: std::ops::Range<i64>,
    happened: std::ops::Range<i64>,
    expires: std::ops::RangeInclusive<i64>,
    review_before: Option<i64>,
    used_after: i64,
    as_of: Option<i64>,
    /// Those that were held or archived at that time.
    absent: HashSet<i64>,
    /// The projects whose own purpose is the one asked for.
    purposeful: Vec<i64>,
    directory: Arc<Directory>,
    now: i64,
}

static EVERYTHING: std::sync::LazyLock<Filter> = std::sync::LazyLock::new(Filter::default);

impl<'a> Matcher<'a> {
    pub fn new(cx: &ReadContext, filter: Option<&'a Filter>) -> Result<Self> {
        let filter = filter.unwrap_or(&EVERYTHING);
        let directory = cx.directory()?;
        let actors = filter.agent.as_deref().map(|agent| directory.actors(agent));
        let person = filter.subject.as_ref().map(|subject| match person::find(cx, subject)? {
            None if described(subject) == PersonContent::default() => Err(errors::no_such_person()),
            found => Ok(found),
        });
        let digested = |label: &Option<String>| label.as_deref().map(|label| digest(label.trim()));
        let purposeful =
            directory.projects.iter().filter(|project| project.content.purpose == filter.purpose);
        let absent = filter.as_of.map(|time| memories::absent_at(cx.db, time));
        Ok(Self {
            filter,
            is_empty: *filter == *EVERYTHING,
            actors,
            person: person.transpose()?,
            session: digested(&filter.session),
            source_ref: digested(&filter.source_ref),
            source_origin: filter
                .source_origin
                .as_deref()
                .map(|origin| OriginMatcher::new(cx, origin))
                .transpose()?,
            tag: digested(&filter.tag),
            created: filter.created_after.map_or(i64::MIN, micros)
                ..filter.created_before.map_or(i64::MAX, micros),
            happened: filter.happened_after.map_or(i64::MIN, micros)
                ..filter.happened_before.map_or(i64::MAX, micros),
            expires: filter.expires_after.map_or(i64::MIN, micros)
                ..=filter.expires_before.map_or(NEVER, |time| micros(time) - 1),
            review_before: filter.review_before.map(micros),
            used_after: filter.used_after.map_or(i64::MIN, micros),
            as_of: filter.as_of.map(micros),
            absent: absent.transpose()?.into_iter().flatten().collect(),
            purposeful: purposeful.map(|project| project.n).collect(),
            directory: Arc::clone(&directory),
            now: micros(cx.now),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    #[inline]
    pub fn matches(&self, meta: &Metadata) -> bool {
        self.is_empty
            || (self.matches_attributes(meta) && self.matches_times(meta) && self.matches_labels(meta))
    }

    fn matches_attributes(&self, meta: &Metadata) -> bool {
        fn fits<T: PartialEq>(wanted: Option<T>, actual: T) -> bool {
            wanted.is_none_or(|wanted| wanted == actual)
        }
        let filter = self.filter;
        let attributes = &*meta.attributes;
        let has_purpose = |purpose| {
            attributes
                .purpose
                .as_ref()
                .map_or(self.purposeful.contains(&attributes.project), |own| own == purpose)
        };
        // All that was in force at a time was active then.
        let state = if self.as_of.is_some() { State::Active } else { meta.state_at(self.now) };
        fits(filter.state, state)
            && filter.served.is_none_or(|wanted| wanted == self.directory.serves(meta, self.now))
            && fits(filter.blocked, self.directory.blocks(meta.n))
            && fits(filter.paused, attributes.paused)
            && fits(filter.pinned, attributes.pinned)
            && fits(filter.rule, attributes.rule)
            && fits(filter.confirmed, attributes.confirmed)
            && fits(filter.kind, attributes.kind)
            && fits(filter.source_type, attributes.source_type)
            && filter.category.as_ref().is_none_or(|wanted| {
                attributes.category.as_ref().is_some_and(|own| is_same_label(own, wanted))
            })
            && (filter.batch.is_none() || filter.batch == attributes.batch)
            && filter.purpose.as_ref().is_none_or(has_purpose)
            && self.actors.as_ref().is_none_or(|actors| {
                actors.contains(&attributes.author) || actors.contains(&attributes.editor)
            })
            && self
                .person
                .as_ref()
                .is_none_or(|person| person.as_ref().is_some_and(|id| attributes.subjects.contains(id)))
    }

    fn matches_times(&self, meta: &Metadata) -> bool {
        let in_force_at = |time| {
            meta.attributes.state != State::Pending
                && !self.absent.contains(&meta.n)
                && (meta.created_at..meta.retired_at.min(meta.expires_at)).contains(&time)
        };
        self.created.contains(&meta.created_at)
            && self.happened.contains(&meta.happened_at)
            && self.expires.contains(&meta.expires_at)
            && self.review_before.is_none_or(|time| meta.review_at < time)
            && meta.last_read_at >= self.used_after
            && self.as_of.is_none_or(in_force_at)
    }

    fn matches_labels(&self, meta: &Metadata) -> bool {
        let labels = meta.labels.as_deref();
        let key = || labels.and_then(|labels| labels.key.as_deref());
        self.session.is_none_or(|session| meta.session == session)
            && (self.source_ref.is_none() || self.source_ref == labels.and_then(|labels| labels.source_ref))
            && self.source_origin.as_ref().is_none_or(|origin| origin.matches(meta))
            && self.tag.is_none_or(|tag| labels.is_some_and(|labels| labels.tags.contains(&tag)))
            && self.filter.key.as_deref().is_none_or(|wanted| key() == Some(wanted))
            && self
                .filter
                .key_prefix
                .as_deref()
                .is_none_or(|prefix| key().is_some_and(|key| key.starts_with(prefix)))
    }
}
