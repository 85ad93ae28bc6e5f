//! When housekeeping runs: what is tied to dates every hour, and the rest once a day.

use chrono::{TimeDelta, Timelike};
use mempane_domain::Caller;
use mempane_protocol::{Action, Chores, Result, Rule, RulesRun, Time, errors, limits};
use mempane_store::{
    audit_log::digests,
    contents, memories, reviews, running_days, tombstones,
    upkeep::{self, Routine},
};

use super::{
    chores::{self, Depth},
    digest,
};
use crate::{
    context::{WriteContext, audit},
    methods::{backup, project::rule_checks, session},
    rules::{firm_requests, office},
    transactions::Call,
};

const MONTH: TimeDelta = TimeDelta::days(30);

/// Other people's data that serves no agent is not erased unasked, so the owner is asked: once a month, as one item.
fn offer_erasing_what_is_about_others(cx: &WriteContext) -> Result<()> {
    let mut idle = memories::idle_about_people(cx.db, cx.now, cx.now - MONTH)?;
    let directory = cx.directory()?;
    idle.retain(|record| !directory.restricts_memory(record.n, &record.subjects));
    if upkeep::last_done(cx.db, Routine::OfferAboutOthers)?
        .is_some_and(|offered| (cx.now - offered).abs() < MONTH)
    {
        let offered = reviews::due(cx.db, None)?.into_iter().filter(|row| row.is_for(Rule::AboutOthers));
        let offered: std::collections::HashSet<_> = offered.map(|row| row.memory).collect();
        idle.retain(|record| offered.contains(&record.id));
    }
    if !digest::offer(cx, None, Rule::AboutOthers, &idle)?.is_empty() {
        upkeep::note_done(cx.db, Routine::OfferAboutOthers, cx.now)?;
    }
    Ok(())
}

/// The daily work that belongs to no one project.
fn keep_store(cx: &WriteContext) -> Result<()> {
    let system = Caller::system();
    let cx = &cx.acting_as(&system);
    session::remove_idle(cx)?;
    offer_erasing_what_is_about_others(cx)?;
    let believed = running_days::believed_time(cx.db, cx.now)?;
    tombstones::drop_lapsed(cx.db, believed)?;
    firm_requests::drop_expired(cx, believed)?;
    office::drop_expired(cx, believed)?;
    digests::prune(cx.db, believed - TimeDelta::days(cx.directory()?.settings.audit_retention_days.into()))
}

/// `None` if nothing is due.
pub fn due_depth(call: &Call) -> Result<Option<Depth>> {
    call.peek(|cx| {
        let since =
            |routine| upkeep::last_done(cx.db, routine).map(|last| last.map(|last| (cx.now - last).abs()));
        let has_swept = since(Routine::HourlySweep)?.is_some_and(|since| since < TimeDelta::hours(1));
        if has_swept && running_days::is_counted(cx.db, cx.now)? {
            return Ok(None);
        }
        let is_night = cx.now.with_timezone(&chrono::Local).hour() < 5;
        let is_recent = since(Routine::NightlyReview)?
            .is_some_and(|since| since.num_hours() < if is_night { 12 } else { 24 });
        Ok(Some(if is_recent { Depth::Dates } else { Depth::Everything }))
    })
}

/// A transaction for each project, so that writes go on between them.
pub fn run(call: &Call, depth: Depth) -> Result<()> {
    let began = call.store.now();
    // Noted first, so that a failure is not tried again every few seconds.
    call.upkeep(|cx| {
        running_days::count(cx.db, began).and_then(|()| upkeep::note_done(cx.db, Routine::HourlySweep, began))
    })?;
    call.progress.begin_stage(0.0..0.3)?;
    // A backup that finds no room must not hold up the rest.
    let _ = backup::rotate(call);
    call.store.top_up_reserve()?;
    call.index_mentions()?;

    let projects = call.store.committed().directory.projects.clone();
    let share = |done: usize| 0.3 + 0.6 * done as f64 / projects.len() as f64;
    for (done, project) in projects.iter().enumerate() {
        call.progress.begin_stage(share(done)..share(done + 1))?;
        // With its rules as they are by now.
        call.write(|cx| {
            cx.directory()?
                .project(&project.id)
                .map(|project| chores::keep(cx, project, depth, false))
                .transpose()
        })?;
    }
    if depth == Depth::Everything {
        call.write(keep_store)?;
        call.upkeep(|cx| upkeep::note_done(cx.db, Routine::NightlyReview, began))?;
        if call.survey(|cx| contents::is_worth_reclaiming(cx.db))? {
            call.store.with_writer(contents::reclaim)?;
        }
    }
    Ok(())
}

/// `rules.run`. A dry run does the same work, and undoes it.
pub fn run_on_request(call: &Call, params: RulesRun) -> Result<Chores> {
    let dry_run = params.dry_run == Some(true);
    call.upkeep(|cx| cx.project(Some(&params.project)).and_then(|_| running_days::count(cx.db, cx.now)))?;
    call.index_mentions()?;
    let work = |cx: &WriteContext| {
        let project = cx.project(Some(&params.project))?;
        match &params.rules {
            None => chores::keep(cx, &project, Depth::Everything, dry_run)
                .and_then(|done| keep_store(cx).map(|()| done)),
            Some(_) if !dry_run => Err(errors::rules_need_dry_run()),
            Some(rules) => {
                rule_checks::check_forgetting(rules).and_then(|()| chores::try_rules(cx, &project, rules))
            }
        }
    };
    Ok(Chores { actions: call.write(|cx| cx.keep_if(|| work(cx), |_| !dry_run))? })
}

/// Nothing is written when a memory expires, yet every list that shows it is out of date.
pub fn announce_expiries(call: &Call, after: Time, until: Time) -> Result<()> {
    call.peek(|cx| {
        audit::announce(cx, Action::Expire, &memories::expired_between(cx.db, after, until, limits::PAGE)?)
    })
}
