//! The gate's steps as tables. How well it reads texts is measured in the benchmark.

#[path = "../../domain/tests/rules/world.rs"]
mod world;

use mempane_domain::{Caller, PersonId, Reach, Record, Severity};
use mempane_gate::{Facts, Precedents, Proposal, Submitter, judge};
use mempane_protocol::{Access, Reason, Rule, SourceType};
use world::{Setup, World, day};

#[derive(Debug, PartialEq)]
enum Ruling {
    Stored,
    Replaces,
    Repeats,
    Held(Rule),
    Refused(Rule),
    Fails(String),
}

fn only_rule(reasons: &[Reason]) -> Rule {
    assert_eq!(reasons.len(), 1, "{reasons:?}");
    reasons[0].rule.unwrap()
}

/// The caller proposes `text` from an inference. `precedents` says what the world's memory is to it.
#[track_caller]
fn check(text: &str, setup: Setup, precedents: fn(Record) -> Precedents, expected: Ruling) {
    let World { directory, caller, record } = World::with(setup);
    let proposed = World::with(|_| {}).record;
    let proposal = Proposal {
        submitter: Submitter::of(&caller),
        project: &directory.projects[0],
        content: mempane_domain::Content { text: text.into(), ..proposed.content },
        trust: proposed.trust,
        named: &[],
        carried: vec![],
        editing: None,
        supersedes: vec![],
        quoted: Default::default(),
        arrival: None,
    };
    let reach = Reach { directory: &directory, caller: &caller };
    let facts = Facts { reach, now: day(1), named_people: vec![], precedents: precedents(record) };
    let ruling = match judge::memory(proposal, facts) {
        Err(error) => Ruling::Fails(error.key.to_string()),
        Ok(Err(reasons)) => Ruling::Refused(only_rule(&reasons)),
        Ok(Ok(cleared)) if !cleared.holds.is_empty() => Ruling::Held(only_rule(&cleared.holds)),
        Ok(Ok(cleared)) if cleared.repeats.is_some() => Ruling::Repeats,
        Ok(Ok(cleared)) if !cleared.replaces.is_empty() => Ruling::Replaces,
        Ok(Ok(_)) => Ruling::Stored,
    };
    assert_eq!(ruling, expected);
}

const FACT: &str = "The kiln is gas-fired";

fn unrelated(_: Record) -> Precedents {
    Precedents::default()
}

fn same_key(record: Record) -> Precedents {
    Precedents { key_holders: vec![record], ..Default::default() }
}

#[test]
fn rights_and_pauses_come_first() {
    check(FACT, |_| {}, unrelated, Ruling::Stored);
    check(" \n", |_| {}, unrelated, Ruling::Fails("text_empty".into()));
    let read_only: Setup = |world| world.agent().content.grant.access = Access::Read;
    check(FACT, read_only, unrelated, Ruling::Fails("read_only_token".into()));
    check(FACT, |world| world.directory.paused = true, unrelated, Ruling::Refused(Rule::AllPaused));
    check(FACT, |world| world.project().paused = true, unrelated, Ruling::Refused(Rule::ProjectPaused));
    check(FACT, |world| world.agent().paused = true, unrelated, Ruling::Refused(Rule::AgentPaused));
    check(FACT, |world| world.caller.incognito = true, unrelated, Ruling::Refused(Rule::Incognito));
}

#[test]
fn a_secret_is_refused_whoever_writes_it() {
    let text = format!("The token is {}{}", "ghp_", "k3Xv9Qe2Lm7Zr".repeat(3).split_at(36).0);
    check(&text, |_| {}, unrelated, Ruling::Refused(Rule::Token));
    check(&text, |world| world.caller = Caller::owner(), unrelated, Ruling::Refused(Rule::Token));
}

#[test]
fn a_guess_replaces_only_a_guess() {
    check(FACT, |_| {}, same_key, Ruling::Replaces);
    check(FACT, |world| world.set_source(SourceType::User), same_key, Ruling::Held(Rule::LessTrusted));
    check(FACT, |world| world.record.confirmed = true, same_key, Ruling::Held(Rule::Confirmed));
    check(FACT, |world| world.record.pinned = true, same_key, Ruling::Held(Rule::OwnerMarked));
    check(FACT, |world| world.record.paused = true, same_key, Ruling::Held(Rule::OwnerMarked));
}

#[test]
fn the_owner_is_never_held() {
    let setup: Setup = |world| {
        world.caller = Caller::owner();
        world.record.confirmed = true;
        world.project().content.rules.review_all = true;
    };
    check(FACT, setup, same_key, Ruling::Replaces);
}

#[test]
fn what_went_before_counts() {
    check(FACT, |_| {}, |record| Precedents { twins: vec![record], ..Default::default() }, Ruling::Repeats);
    let rejected = |_| Precedents { buried: Some(Severity::Hold), ..Default::default() };
    check(FACT, |_| {}, rejected, Ruling::Held(Rule::RejectedBefore));
    let erased_with_a_person = |_| Precedents { buried: Some(Severity::Refuse), ..Default::default() };
    check(FACT, |_| {}, erased_with_a_person, Ruling::Refused(Rule::ErasedPerson));
}

#[test]
fn other_people_need_a_basis_and_no_restriction() {
    let about_ada = |_| Precedents { subjects: vec![PersonId::new("per_ada")], ..Default::default() };
    check(FACT, |_| {}, about_ada, Ruling::Held(Rule::ThirdParty));
    let with_basis: Setup = |world| {
        world.project().content.purpose = Some("Support".into());
        world.project().content.legal_basis = Some("Contract".into());
    };
    check(FACT, with_basis, about_ada, Ruling::Stored);
    let restricted: Setup = |world| world.directory.restricted = vec![PersonId::new("per_ada")];
    check(FACT, restricted, about_ada, Ruling::Refused(Rule::PersonRestricted));
}
