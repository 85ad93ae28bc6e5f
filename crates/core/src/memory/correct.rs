//! Editing a memory: a correction, the approval of a proposal, or going back to an earlier revision.

use mempane_protocol::{
    Action, Change, Error, MemoryCorrect, MemoryRestore, OWNER, Outcome, PersonRef, Result, ReviewType, Rule,
    SourceType, State, Time, Written, limits,
};

use super::{
    consequences, standing, tidy, tidy_all, undo,
    write::{accepted, gated, refused, throttle, tidy_source},
};
use crate::{
    audit, erasure,
    gate::{self, Cleared, Door, Proposal},
    lifetime,
    op::Op,
    review,
    scope::Scope,
    source,
    store::{
        lineage,
        memories::{self, Content, Record},
        people,
        reviews::{self, EditTerms, ReviewRow},
        steps,
        tombstones::Severity,
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Correct {
        /// The editor named a source, and did not just leave it as it was.
        claims_source: bool,
        gives_text: bool,
    },
    Approve,
    Restore {
        revision: u32,
        confirmed: bool,
        trust: u8,
    },
}

pub struct Edit {
    pub content: Content,
    pub named: Vec<PersonRef>,
    pub subjects: Vec<String>,
    /// `Some` changes the date that somebody set.
    pub chosen_end: Option<Option<Time>>,
    pub intent: Intent,
}

impl Edit {
    /// One that changes nothing yet.
    pub fn of(record: &Record, intent: Intent) -> Self {
        let (content, subjects) = (record.content.clone(), record.subjects.clone());
        Self { content, named: vec![], subjects, chosen_end: None, intent }
    }
}

fn at_revision(op: &Op, id: &str, revision: u32) -> Result<Record> {
    let record = Scope::everywhere(op)?.ignoring_switches().get(op, id)?;
    if record.revision != revision {
        return Err(Error::conflict(format!(
            "The memory has changed: it is at revision {}. Read it again, then correct it.",
            record.revision
        )));
    }
    Ok(record)
}

/// Sending back the expiry that was read sets no date. An agent can only bring the end forward.
fn date_asked_for(op: &Op, record: &Record, asked: Option<Option<Time>>) -> Option<Option<Time>> {
    let asked = asked?.map(limits::writable);
    let is_earlier = asked.is_some_and(|asked| record.expires_at.is_none_or(|end| asked < end));
    let is_new = asked != record.chosen_end && (asked.is_none() || asked != record.expires_at);
    (is_new && (op.is_owner() || is_earlier)).then_some(asked)
}

pub fn correct(op: &Op, params: MemoryCorrect) -> Result<Written> {
    let record = at_revision(op, &params.id, params.revision)?;
    throttle(op, 1)?;
    let intent =
        Intent::Correct { claims_source: params.source.is_some(), gives_text: params.text.is_some() };
    let mut edit = Edit::of(&record, intent);
    let old = edit.content;
    edit.content = Content {
        text: params.text.unwrap_or(old.text),
        kind: params.kind.unwrap_or(old.kind),
        source: params.source.map_or(old.source, tidy_source),
        tags: params.tags.map_or(old.tags, tidy_all),
        filed: old.filed && params.category.is_none(),
        category: params.category.map_or(old.category, tidy),
        key: params.key.map_or(old.key, tidy),
        purpose: params.purpose.map_or(old.purpose, tidy),
        confidence: params.confidence.unwrap_or(old.confidence),
        importance: params.importance.unwrap_or(old.importance),
        observed_at: params.observed_at.unwrap_or(old.observed_at),
        valid_until: params.valid_until.unwrap_or(old.valid_until),
        ..old
    };
    edit.chosen_end = date_asked_for(op, &record, params.expires_at);
    if let Some(named) = params.subjects {
        edit.named = named;
        // An agent that could drop a person would put the memory out of reach of their requests.
        if op.is_owner() {
            edit.subjects.clear();
        }
    }
    gated(op, &record.project.clone(), || submit(op, record, edit))
}

/// Brings back a revision as it was, with its trust and its people, and takes back what the later ones did to others.
pub fn restore(op: &Op, params: MemoryRestore) -> Result<Written> {
    let record = at_revision(op, &params.id, params.revision)?;
    let version =
        memories::versions(op.db, &record)?.into_iter().find(|version| version.revision == params.to);
    let version = version.ok_or_else(|| Error::not_found("revision"))?;
    let trust =
        version.trust.map_or_else(|| standing::unconfirmed_trust(op, &record, &version.content), Ok)?;
    let edit = Edit {
        content: version.content,
        subjects: with_restricted(op, people::existing(op.db, version.subjects)?, &record)?,
        ..Edit::of(&record, Intent::Restore { revision: params.to, confirmed: version.confirmed, trust })
    };
    let later = steps::since(op.db, &record.id, params.to)?;
    let written = gated(op, &record.project.clone(), || submit(op, record, edit))?;
    if written.outcome == Outcome::Stored {
        undo::restore_others(op, &params.id, &later)?;
    }
    Ok(written)
}

/// Going back in time must not lift a restriction.
fn with_restricted(op: &Op, mut subjects: Vec<String>, record: &Record) -> Result<Vec<String>> {
    let directory = op.directory()?;
    subjects.extend(record.subjects.iter().filter(|person| directory.restricted.contains(person)).cloned());
    Ok(subjects)
}

/// Before the owner's word for it, if the edit gives that.
fn trust_after(op: &Op, record: &Record, edit: &Edit) -> Result<u8> {
    let claimed = match edit.intent {
        Intent::Restore { trust, .. } => return Ok(trust),
        _ if op.is_owner()
            && (record.confirmed || edit.content.source.r#type == record.content.source.r#type) =>
        {
            return Ok(record.trust);
        }
        Intent::Approve | Intent::Correct { claims_source: true, .. } => {
            source::trust(edit.content.source.r#type)
        }
        // An agent's words in another author's memory are its own conclusion.
        _ if last_to_reword(op, record)? == op.caller.actor => record.trust,
        _ => record.trust.min(source::trust(SourceType::Inferred)),
    };
    Ok(claimed.min(lineage::lowest_trust_above(op.db, &record.id)?))
}

/// The owner's tag, or an undo, does not make the text the owner's.
fn last_to_reword(op: &Op, record: &Record) -> Result<String> {
    if record.editor != OWNER {
        return Ok(record.editor.clone());
    }
    let mut versions = memories::versions(op.db, record)?.into_iter();
    Ok(versions
        .find(|version| version.content.text == record.content.text)
        .map_or(OWNER.into(), |first| first.actor))
}

pub fn submit(op: &Op, mut record: Record, edit: Edit) -> Result<Written> {
    let (project, trust) = (op.project(Some(&record.project))?, trust_after(op, &record, &edit)?);
    let Edit { content, named, subjects, chosen_end, intent } = edit;
    let proposal = Proposal {
        door: Door::of(op),
        project: &project,
        content,
        trust,
        named: &named,
        carried: subjects,
        editing: Some(&record),
        supersedes: None,
        arrival: None,
    };
    let mut cleared = match gate::judge(op, proposal)? {
        Ok(cleared) => cleared,
        Err(reasons) => return Ok(refused(reasons)),
    };
    let is_unchanged =
        *cleared.content == record.content && cleared.subjects == record.subjects && chosen_end.is_none();
    if is_unchanged && !op.is_owner() {
        lifetime::note_reads(op, std::slice::from_mut(&mut record))?;
        return Ok(accepted(Outcome::Duplicate, &record.id));
    }
    if let Some(twin) = cleared.repeats.as_ref().filter(|_| cleared.content.text != record.content.text) {
        return Ok(accepted(Outcome::Duplicate, &twin.id));
    }
    if !op.is_owner() && record.author != op.caller.actor && chosen_end.is_some() {
        cleared.holds.push(Rule::EndsOthers.into());
    }
    if !cleared.holds.is_empty() {
        return hold(op, &record, cleared, chosen_end.flatten());
    }
    let before = record.clone();
    record.trust = trust;
    if let Some(chosen_end) = chosen_end {
        let is_owners_date = op.is_owner() && intent != Intent::Approve;
        record.chosen_end = chosen_end;
        record.end_is_firm = chosen_end.is_some() && (is_owners_date || record.end_is_firm);
    }
    apply(op, &mut record, &before, cleared, intent)?;
    Ok(accepted(Outcome::Stored, &record.id))
}

/// An agent has one proposal for a memory at a time.
fn hold(op: &Op, record: &Record, cleared: Cleared, expires_at: Option<Time>) -> Result<Written> {
    let Cleared { content, subjects, holds, replaces, .. } = cleared;
    let item = ReviewRow {
        replaces: replaces.into_iter().map(|old| old.id).collect(),
        terms: Some(EditTerms { revision: record.revision, subjects, expires_at }),
        ..review::item(op, record, ReviewType::Edit, holds)
    };
    let mut earlier = reviews::about(op.db, &record.id)?;
    earlier.retain(|earlier| earlier.r#type == ReviewType::Edit && earlier.actor == op.caller.actor);
    let held = review::hold(op, record, item, Some(&content))?;
    earlier.iter().try_for_each(|earlier| review::close(op, earlier))?;
    Ok(held)
}

fn apply(op: &Op, record: &mut Record, before: &Record, cleared: Cleared, intent: Intent) -> Result<()> {
    let rewords = cleared.content.text != before.content.text;
    let keeps_date = record.chosen_end == before.chosen_end;
    let is_revised = *cleared.content != before.content || cleared.subjects != before.subjects || !keeps_date;
    record.subjects = cleared.subjects;
    let confirms = match intent {
        Intent::Correct { gives_text, .. } => op.is_owner() && (rewords || (gives_text && !is_revised)),
        Intent::Approve => true,
        Intent::Restore { .. } => false,
    };
    if confirms {
        standing::confirm(op, record, &cleared.content)?;
    }
    if let Intent::Restore { revision, confirmed, .. } = intent {
        undo::restore_dates(op, record, revision)?;
        record.confirmed = confirmed;
    } else {
        lifetime::note_use(op, record)?;
    }
    // Otherwise the owner's new text would never be served.
    if confirms && keeps_date && before.state_at(op.now) == State::Expired {
        lifetime::revive(op, record)?;
    }
    let is_undo = matches!(intent, Intent::Restore { .. });
    if op.is_owner() && rewords && !(is_undo && before.editor == OWNER) {
        before.statement().bury(op.db, Severity::Hold, op.now)?;
    }
    if is_revised {
        let change = if is_undo { Change::Restored } else { Change::Corrected };
        memories::revise(op.db, record, cleared.content, (change, &op.caller.actor, op.now))?;
    }
    lifetime::save(op, record)?;
    if is_revised || confirms || record.confirmed != before.confirmed {
        let without_revision = if record.confirmed { Action::Confirm } else { Action::Unconfirm };
        audit::entry(if is_revised { Action::Correct } else { without_revision })
            .log_change(op, [&*record])?;
    }
    if is_undo {
        record.statement().unbury(op.db)?;
    }
    consequences::settle_reviews(op, record, before, confirms && rewords && intent != Intent::Approve)?;
    match before.state {
        State::Pending if confirms => {
            consequences::drop_unapproved_texts(op, record)?;
            review::admit(op, record, cleared.replaces)?
        }
        State::Active if is_restated(record, before) => standing::take_effect(op, record, cleared.replaces)?,
        State::Active if before.state_at(op.now) == State::Expired => super::keys::settle(op, &record.id)?,
        _ => {}
    }
    consequences::pass_on(op, record, before)?;
    if op.directory()?.restricted_names.is_in(&record.content.text) {
        crate::privacy::people::enforce_restrictions(op)?;
    }
    erasure::drop_unused_people(op, &before.subjects)
}

/// A tag or a category gives no reason to compare it with others again.
fn is_restated(record: &Record, before: &Record) -> bool {
    let (now, then) = (&record.content, &before.content);
    (&now.text, &now.key, &record.subjects) != (&then.text, &then.key, &before.subjects)
        || (now.observed_at, now.valid_until) != (then.observed_at, then.valid_until)
}
