//! An edit on its way through the gate: a correction, an approved proposal, or an earlier revision.

use mempane_domain::{ActorId, Content, EditTerms, PersonId, Record, ReviewRow, Severity, source};
use mempane_gate::{Proposal, Quoted, Submitter, judge::Cleared};
use mempane_protocol::{
    Action, Change, OWNER, Outcome, PersonRef, Result, ReviewType, Rule, SourceType, State, Time, Written,
};
use mempane_store::{lineage, memories, reviews, tombstones};

use super::{consequences, undo};
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{
        admission, keys, orders,
        outcome::{accepted, refused},
        person, queue, restrictions, schedule, screening, standing,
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
    pub subjects: Vec<PersonId>,
    /// `Some` changes the date that somebody set.
    pub chosen_end: Option<Option<Time>>,
    pub intent: Intent,
}

impl Edit {
    /// One that changes nothing yet.
    pub fn of(record: &Record, intent: Intent) -> Self {
        let content = record.content.clone();
        let subjects = record.subjects.clone();
        Self { content, named: vec![], subjects, chosen_end: None, intent }
    }
}

/// Before the owner's word for it, if the edit gives that.
fn trust_after(cx: &ReadContext, record: &Record, edit: &Edit) -> Result<u8> {
    let claimed = match edit.intent {
        Intent::Restore { trust, .. } => return Ok(trust),
        _ if cx.is_owner()
            && (record.confirmed || edit.content.source.r#type == record.content.source.r#type) =>
        {
            return Ok(record.trust);
        }
        Intent::Approve | Intent::Correct { claims_source: true, .. } => {
            source::trust(edit.content.source.r#type)
        }
        // An agent's words in another author's memory are its own conclusion.
        _ if last_to_reword(cx, record)? == cx.caller.actor => record.trust,
        _ => record.trust.min(source::trust(SourceType::Inferred)),
    };
    Ok(claimed.min(lineage::lowest_trust_above(cx.db, &record.id)?))
}

/// The owner's tag, or an undo, does not make the text the owner's.
fn last_to_reword(cx: &ReadContext, record: &Record) -> Result<ActorId> {
    if record.editor != OWNER {
        return Ok(record.editor.clone());
    }
    let mut versions = memories::versions(cx.db, record)?.into_iter();
    Ok(versions
        .find(|version| version.content.text == record.content.text)
        .map_or(ActorId::new(OWNER), |first| first.actor))
}

pub fn submit(cx: &WriteContext, record: Record, edit: Edit) -> Result<Written> {
    submit_held_for(cx, record, edit, None)
}

/// `hold_for` is a reason to hold it, whatever the gate says.
pub fn submit_held_for(
    cx: &WriteContext,
    mut record: Record,
    edit: Edit,
    hold_for: Option<Rule>,
) -> Result<Written> {
    let project = cx.project(Some(&record.project))?;
    let trust = trust_after(cx, &record, &edit)?;
    let Edit { mut content, named, subjects, chosen_end, intent } = edit;
    if content.text != record.content.text && !matches!(intent, Intent::Restore { .. }) {
        // It vouched for the old words.
        content.quote = None;
    }
    let proposal = Proposal {
        submitter: Submitter::of(cx.caller),
        project: &project,
        content,
        trust,
        named: &named,
        carried: subjects,
        editing: Some(&record),
        supersedes: vec![],
        quoted: Quoted::Nothing,
        arrival: None,
    };
    let mut cleared = match screening::judge(cx, proposal)? {
        Ok(cleared) => cleared,
        Err(reasons) => return Ok(refused(reasons)),
    };
    let is_unchanged =
        *cleared.content == record.content && cleared.subjects == record.subjects && chosen_end.is_none();
    if is_unchanged && !cx.is_owner() {
        schedule::count_use(cx, &mut record)?;
        return Ok(accepted(Outcome::Duplicate, &record.id));
    }
    if let Some(twin) = cleared.repeats.as_ref().filter(|_| cleared.content.text != record.content.text) {
        return Ok(accepted(Outcome::Duplicate, &twin.id));
    }
    if !cx.is_owner() && record.author != cx.caller.actor && chosen_end.is_some() {
        cleared.holds.push(Rule::EndsOthers.into());
    }
    cleared.holds.extend(hold_for.map(Into::into));
    if !cleared.holds.is_empty() {
        return hold(cx, &record, cleared, chosen_end.flatten());
    }
    let before = record.clone();
    record.trust = trust;
    if let Some(chosen_end) = chosen_end {
        let is_owners_date = cx.is_owner() && intent != Intent::Approve;
        record.chosen_end = chosen_end;
        record.end_is_firm = chosen_end.is_some() && (is_owners_date || record.end_is_firm);
    }
    apply(cx, &mut record, &before, cleared, intent)?;
    Ok(accepted(Outcome::Stored, &record.id))
}

/// An agent has one proposal for a memory at a time.
fn hold(cx: &WriteContext, record: &Record, cleared: Cleared, expires_at: Option<Time>) -> Result<Written> {
    let Cleared { content, subjects, holds, replaces, .. } = cleared;
    let item = ReviewRow {
        replaces: replaces.into_iter().map(|old| old.id).collect(),
        terms: Some(EditTerms { revision: record.revision, subjects, expires_at }),
        ..queue::item(cx, record, ReviewType::Edit, holds)
    };
    let mut earlier = reviews::about(cx.db, &record.id)?;
    earlier.retain(|earlier| earlier.r#type == ReviewType::Edit && earlier.actor == cx.caller.actor);
    let held = queue::hold(cx, record, item, Some(&content))?;
    earlier.iter().try_for_each(|earlier| queue::close(cx, earlier))?;
    Ok(held)
}

fn apply(
    cx: &WriteContext,
    record: &mut Record,
    before: &Record,
    cleared: Cleared,
    intent: Intent,
) -> Result<()> {
    let rewords = cleared.content.text != before.content.text;
    let keeps_date = record.chosen_end == before.chosen_end;
    let is_revised = *cleared.content != before.content || cleared.subjects != before.subjects || !keeps_date;
    record.subjects = cleared.subjects;
    let confirms = match intent {
        Intent::Correct { gives_text, .. } => cx.is_owner() && (rewords || (gives_text && !is_revised)),
        Intent::Approve => true,
        Intent::Restore { .. } => false,
    };
    if confirms {
        standing::confirm(cx, record, &cleared.content)?;
        // Approving a label says nothing about the text.
        if rewords || !is_revised || before.state == State::Pending {
            record.rule = orders::is_rule_after_edit(before, &cleared.content, &record.subjects)
                || (before.state == State::Pending && cleared.content.quote.is_some());
        }
    }
    if let Intent::Restore { revision, confirmed, .. } = intent {
        undo::restore_dates(cx, record, revision)?;
        record.confirmed = confirmed;
        record.rule &= confirmed || cleared.content.quote.is_some();
    } else {
        schedule::note_use(cx, record)?;
    }
    // Otherwise the owner's new text would never be served.
    if confirms && keeps_date && before.state_at(cx.now) == State::Expired {
        schedule::revive(cx, record)?;
    }
    let is_undo = matches!(intent, Intent::Restore { .. });
    if cx.is_owner() && rewords && !(is_undo && before.editor == OWNER) {
        tombstones::bury(cx.db, &before.tombstone(), Severity::Hold, cx.now)?;
    }
    if is_revised {
        let change = if is_undo { Change::Restored } else { Change::Corrected };
        memories::revise(cx.db, record, cleared.content, cx.revising(change))?;
    }
    schedule::save(cx, record)?;
    if is_revised || confirms || record.confirmed != before.confirmed {
        let without_revision = if record.confirmed { Action::Confirm } else { Action::Unconfirm };
        audit::entry(if is_revised { Action::Correct } else { without_revision })
            .log_change(cx, [&*record])?;
    }
    if is_undo {
        tombstones::unbury(cx.db, &record.tombstone())?;
    }
    consequences::settle_reviews(cx, record, before, confirms && rewords && intent != Intent::Approve)?;
    match before.state {
        State::Pending if confirms => {
            consequences::drop_unapproved_texts(cx, record)?;
            admission::admit(cx, record, cleared.replaces)?
        }
        State::Active if is_restated(record, before) => {
            // Another value of its key is replaced also if it says the very same.
            let has_its_key = |twin: &Record| twin.content.key.is_some() && twin.state == State::Active;
            let twin = cleared.repeats.filter(|twin| cx.is_owner() && has_its_key(twin));
            admission::take_effect(cx, record, cleared.replaces.into_iter().chain(twin).collect())?
        }
        State::Active if before.state_at(cx.now) == State::Expired => {
            keys::settle_unless_marked(cx, &record.id)?
        }
        _ => {}
    }
    consequences::pass_on(cx, record, before)?;
    let directory = cx.directory()?;
    if directory.doubtful.contains(&record.n)
        || record.content.texts().any(|text| directory.may_mean_restricted(text))
    {
        restrictions::enforce(cx)?;
    }
    person::drop_unused(cx, &before.subjects)
}

/// A tag or a category gives no reason to compare it with others again.
fn is_restated(record: &Record, before: &Record) -> bool {
    let now = &record.content;
    let then = &before.content;
    (&now.text, &now.key, &record.subjects) != (&then.text, &then.key, &before.subjects)
        || (now.observed_at, now.valid_until) != (then.observed_at, then.valid_until)
}
