use std::sync::Arc;

use mempane_domain::{Caller, PersonId, Purview, Scope, Stance};
use mempane_protocol::{PersonRef, Result, State, Withheld, errors};

use crate::world::{Setup, World, day};

/// It asks to inspect, which an agent cannot.
fn withheld(setup: Setup) -> Result<Option<Withheld>> {
    let World { directory, caller, record } = World::with(setup);
    let projects = directory.projects.clone();
    let purview =
        Purview { bound_person: Some(PersonId::new("per_ada")), forgotten: [7].into_iter().collect() };
    let scope = Scope::new(Arc::new(directory), &caller, purview, projects, Stance::Inspecting, day(10))?;
    let why = scope.withholds(&scope.metadata_of(&record));
    assert_eq!(scope.admit(record).is_some(), why.is_none());
    Ok(why)
}

#[track_caller]
fn check(setup: Setup, expected: Option<Withheld>) {
    assert_eq!(withheld(setup), Ok(expected));
}

#[test]
fn an_agent_gets_what_is_in_service() {
    check(|_| {}, None);
    check(|world| world.record.expires_at = Some(day(11)), None);
    check(|world| world.record.expires_at = Some(day(10)), Some(Withheld::Expired));
    check(|world| world.record.state = State::Pending, Some(Withheld::Pending));
    check(|world| world.record.state = State::Archived, Some(Withheld::Archived));
    check(|world| world.record.state = State::Superseded, Some(Withheld::Superseded));
    check(|world| world.record.paused = true, Some(Withheld::Paused));
    check(|world| world.record.n = 7, Some(Withheld::Forgotten));
}

#[test]
fn every_switch_stops_it() {
    check(|world| world.directory.paused = true, Some(Withheld::AllPaused));
    check(|world| world.project().paused = true, Some(Withheld::AllPaused));
    check(|world| world.agent().paused = true, Some(Withheld::AllPaused));
    assert_eq!(withheld(|world| world.agent().revoked_at = Some(day(1))), Err(errors::token_revoked()));
}

fn grant_one_category(world: &mut World) {
    world.agent().content.grant.categories = Some(vec!["Ops".into()]);
    world.record.content.category = Some("ops".into());
}

#[test]
fn a_grant_limits_projects_and_categories() {
    check(|world| world.agent().content.grant.projects.clear(), Some(Withheld::Grant));
    check(grant_one_category, None);
    check(
        |world| {
            grant_one_category(world);
            world.record.content.filed = true;
        },
        Some(Withheld::Grant),
    );
    check(
        |world| {
            grant_one_category(world);
            world.record.content.inherited_categories = vec!["Health".into()];
        },
        Some(Withheld::Grant),
    );
}

fn bind_to_ada(world: &mut World) {
    world.caller.subject = Some(PersonRef::IdOrName("Ada Quenby".into()));
    world.record.subjects = vec![PersonId::new("per_ada")];
}

#[test]
fn people_limit_it() {
    check(bind_to_ada, None);
    check(
        |world| {
            bind_to_ada(world);
            world.record.subjects.push(PersonId::new("per_bo"));
        },
        Some(Withheld::Grant),
    );
    check(
        |world| {
            bind_to_ada(world);
            world.directory.restricted = world.record.subjects.clone();
        },
        Some(Withheld::Restricted),
    );
}

#[test]
fn the_owner_inspects_everything() {
    check(
        |world| {
            world.caller = Caller::owner();
            world.directory.paused = true;
            world.record.state = State::Pending;
        },
        None,
    );
}
