use mempane_domain::{PersonId, countdown, lifetime};
use mempane_protocol::{Expiry, Kind, SourceType, State};

use crate::world::{Setup, World, day};

#[track_caller]
fn check_end(setup: Setup, expected: Option<(i64, Expiry)>) {
    let World { directory, record, .. } = World::with(setup);
    let end = lifetime::end(&record, &directory.projects[0]);
    assert_eq!(end, expected.map(|(number, why)| (day(number), why)));
}

#[test]
fn a_lifetime_goes_by_the_source_and_counts_from_the_last_use() {
    check_end(|_| {}, Some((90, Expiry::Unused)));
    check_end(|world| world.set_source(SourceType::User), Some((365, Expiry::Unused)));
    check_end(|world| world.set_source(SourceType::External), Some((30, Expiry::Outside)));
    check_end(|world| world.record.used_at = day(50), Some((140, Expiry::Unused)));
    check_end(|world| world.project().content.rules.lifetimes.inferred = 7, Some((7, Expiry::Unused)));
    check_end(
        |world| {
            world.set_source(SourceType::User);
            world.record.content.kind = Kind::Episodic;
        },
        Some((90, Expiry::Unused)),
    );
}

#[test]
fn some_memories_have_no_lifetime() {
    check_end(|world| world.record.confirmed = true, None);
    check_end(|world| world.record.state = State::Pending, None);
    check_end(|world| world.record.state = State::Archived, None);
    check_end(|world| world.record.content.key = Some("graph:kiln".into()), None);
}

#[test]
fn the_earliest_end_counts() {
    check_end(|world| world.record.chosen_end = Some(day(5)), Some((5, Expiry::Chosen)));
    check_end(|world| world.record.chosen_end = Some(day(500)), Some((90, Expiry::Unused)));
    check_end(
        |world| {
            world.record.confirmed = true;
            world.project().content.rules.retention_days = Some(40);
        },
        Some((40, Expiry::Retention)),
    );
}

#[test]
fn use_does_not_renew_outside_content() {
    for (source, expected) in [(SourceType::User, true), (SourceType::External, false)] {
        let mut world = World::with(|_| {});
        world.set_source(source);
        let rules = &world.directory.projects[0];
        assert_eq!(lifetime::is_renewed_by_use(&world.record, rules, day(400)), expected, "{source}");
    }
}

/// The service runs every `step` days, and works out the dates each time.
#[track_caller]
fn check_erased_on(step: usize, setup: Setup, expected: Option<i64>) {
    let World { mut directory, mut record, .. } = World::with(setup);
    let erased_on = (0..1_000).step_by(step).find(|number| {
        lifetime::work_out_dates(&mut record, &directory, day(*number));
        let has_run_out = countdown::has_run_out(&directory, &record, day(*number));
        directory.today += 1;
        has_run_out
    });
    assert_eq!(erased_on, expected);
}

#[test]
fn only_what_somebody_set_erases() {
    check_erased_on(1, |_| {}, None);
    check_erased_on(1, |world| world.record.chosen_end = Some(day(10)), Some(40));
    check_erased_on(1, |world| world.project().content.rules.retention_days = Some(100), Some(100));
    check_erased_on(1, |world| world.project().content.rules.retention_days = Some(1), Some(30));
}

#[test]
fn the_grace_is_counted_in_days_on_which_the_service_ran() {
    check_erased_on(10, |world| world.record.chosen_end = Some(day(10)), Some(310));
}

#[test]
fn a_pin_and_a_restriction_keep_a_memory() {
    check_erased_on(
        1,
        |world| {
            world.record.chosen_end = Some(day(10));
            world.record.pinned = true;
        },
        None,
    );
    check_erased_on(
        1,
        |world| {
            world.project().content.rules.retention_days = Some(100);
            world.record.subjects = vec![PersonId::new("per_ada")];
            world.directory.restricted = world.record.subjects.clone();
        },
        None,
    );
}
