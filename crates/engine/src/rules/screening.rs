//! Puts a proposal before the gate, with the facts that it needs.

use std::sync::Arc;

use mempane_domain::{PersonContent, PersonId, Reach, Tombstone};
use mempane_gate::{
    Facts, Precedents, Proposal, Submitter, check_claims,
    judge::{self, Cleared, Verdict},
};
use mempane_protocol::{ErrorCode, PersonRef, Result};
use mempane_store::{memories, people, rulings, tombstones};

use super::{keys, person, user};
use crate::context::{ReadContext, WriteContext};

/// After a refusal the caller rolls back, since the people that it names may have been created.
pub fn judge(cx: &WriteContext, proposal: Proposal) -> Result<Verdict<Cleared>> {
    cx.with_reach(|reach| check_claims(reach, &proposal))?;
    let directory = cx.directory()?;
    let project = proposal.project;
    let named = proposal.named;
    let named_people = if directory.restricted.is_empty() { vec![] } else { records_of(cx, named)? };
    let (precedents, failure) = match precedents(cx, &proposal) {
        Ok(precedents) => (precedents, None),
        Err(error) if error.code == ErrorCode::Storage => return Err(error),
        Err(error) => (Precedents::default(), Some(error)),
    };
    let reach = Reach { directory: &directory, caller: cx.caller };
    let verdict = judge::memory(proposal, Facts { reach, now: cx.now, named_people, precedents })?;
    match (&verdict, failure) {
        // A refusal says more than a failure to find its people, and so goes first.
        (Ok(_), Some(failure)) => return Err(failure),
        (Ok(cleared), None) if cleared.holds.is_empty() => person::learn_names(cx, &project.id, named)?,
        _ => {}
    }
    Ok(verdict)
}

fn records_of(cx: &ReadContext, named: &[PersonRef]) -> Result<Vec<PersonContent>> {
    let ids = named.iter().filter_map(|named| person::find(cx, named).ok().flatten());
    ids.filter_map(|id| people::get(cx.db, &id).transpose()).collect()
}

/// Only hashes are left of their names, so each capitalised run of two or three words, each address and each long
/// number is tried.
fn names_erased(cx: &ReadContext, text: &str, subjects: &[PersonId]) -> Result<bool> {
    if !rulings::any_person_erased(cx.db)? {
        return Ok(false);
    }
    let words: Vec<_> =
        text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).collect();
    let is_name =
        |run: &&[&str]| [run[0], run[run.len() - 1]].iter().all(|word| word.starts_with(char::is_uppercase));
    let runs = words.windows(2).chain(words.windows(3)).filter(is_name).map(|run| run.join(" "));
    let addresses = words.iter().filter(|word| word.contains('@')).map(|word| (*word).to_owned());
    let key = |name: String| people::name_key(cx.db, name.trim_end_matches("'s").trim_end_matches("’s"));
    let mut keys: Vec<_> = runs.chain(addresses).map(key).collect();
    let is_number = |word: &&&str| word.len() > 4 && word.contains(|c: char| c.is_ascii_digit());
    for number in words.iter().filter(is_number) {
        keys.extend([people::name_key(cx.db, number), people::external_key(cx.db, number)]);
    }
    // Once the owner has entered somebody of that name, it is theirs.
    for id in subjects {
        if !people::is_kept(cx.db, id)? {
            keys.extend(people::keys(cx.db, &people::get(cx.db, id)?.unwrap_or_default()));
        }
    }
    for key in keys {
        if rulings::is_of_erased_person(cx.db, key, cx.now)?
            && !people::with_key(cx.db, key)?.iter().any(|id| people::is_kept(cx.db, id) == Ok(true))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn precedents(cx: &WriteContext, proposal: &Proposal) -> Result<Precedents> {
    let Proposal { project, content, editing, .. } = proposal;
    let mut subjects = person::enrol_all(cx, &project.id, proposal.named)?;
    subjects.extend_from_slice(&proposal.carried);
    subjects.sort();
    subjects.dedup();

    let scope = cx.serving(vec![Arc::clone(project)])?;
    let written = editing.map_or(cx.now, |record| record.created_at);
    let mut twins = memories::with_fingerprint(
        cx.db,
        memories::fingerprint(cx.db, &project.id, content, &subjects, written),
    )?;
    twins.retain(|twin| scope.covers(twin));
    if proposal.arrival.is_none() && editing.is_none() && content.observed_at.is_none() {
        let is_same =
            |twin| super::staleness::means_another_day_now(cx, &twin).map(|other| (!other).then_some(twin));
        twins = twins.into_iter().filter_map(|twin| is_same(twin).transpose()).collect::<Result<_>>()?;
    }
    let mut key_holders = keys::holders(cx, &project.id, content.key.as_deref(), &subjects)?;
    key_holders.retain(|holder| scope.covers(holder));
    let tombstone = Tombstone { project: &project.id, text: &content.text, subjects: &subjects };
    let buried = tombstones::buried(cx.db, &tombstone, cx.now)?;
    let needs_basis = proposal.submitter != Submitter::Owner && !project.has_basis();
    let may_look = proposal.arrival.is_none_or(|arrival| arrival.is_compared);
    let is_about_user = needs_basis && may_look && user::is_all_of(cx, project, &content.text, &subjects)?;
    let names_erased = proposal.submitter != Submitter::Owner && names_erased(cx, &content.text, &subjects)?;
    Ok(Precedents { names_erased, subjects, is_about_user, twins, key_holders, buried })
}
