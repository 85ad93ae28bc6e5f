//! The `policy.*` methods, and a policy's coming into force.

use mempane_domain::{FirmContent, PolicyFile, tidy};
use mempane_protocol::{Action, PolicyState, PolicyUpdate, Result};
use mempane_store::{firm, managed, running_days};

use crate::{
    context::{Notice, ReadContext, WriteContext, audit},
    methods::project::settings::past_retention,
    rules::{own_keys, policy, reschedule},
};

pub fn get(cx: &ReadContext) -> Result<PolicyState> {
    let directory = cx.directory()?;
    let firm = &directory.firm;
    let mut retained = cx.projects()?;
    retained.retain(|project| project.imposed.retention.is_some());
    let ids: Vec<_> = retained.iter().map(|project| project.id.clone()).collect();
    let earliest =
        retained.iter().filter_map(|project| project.imposed.retention).min_by_key(|own| own.set_on);
    let mut past = earliest.map(|own| past_retention(cx, &ids, own.days, own.set_on)).transpose()?;
    // An auditor's look at a memory is logged, so they take the list's way.
    past.iter_mut().filter(|_| !cx.is_owner()).for_each(|past| past.memories.clear());
    Ok(PolicyState {
        path: firm.file.as_ref().map(|file| file.path.clone()),
        places: cx.host().policy_places.iter().map(|place| place.to_string_lossy().into()).collect(),
        managed: firm.file.as_ref().is_some_and(|file| file.is_managed),
        policy: firm.policy().cloned(),
        digest: firm.policy().map(mempane_firm::policy::digest),
        trouble: firm.trouble().cloned(),
        includes_personal: firm.personal_since.is_some(),
        blocked: firm::count_blocked(cx.db, &cx.project_ids(None)?)?,
        past_retention: past.filter(|past| past.count > 0),
        computer: own_keys::signer(cx, &own_keys::of_computer(cx)?.public())?,
    })
}

/// Saves it, and applies it to all that is stored.
fn replace(cx: &WriteContext, new: FirmContent) -> Result<()> {
    let before = cx.directory()?;
    let blocks = |firm: &FirmContent| {
        [false, true].map(|is_personal| {
            firm.rules_for(is_personal)
                .map(|own| (own.blocked_words, own.blocked_sources, own.blocked_sensitive))
        })
    };
    let blocks_otherwise = blocks(&new) != blocks(&before.firm);
    firm::save(cx.db, &cx.screen(new)?)?;
    if blocks_otherwise {
        firm::screen_all_again(cx.db)?;
        policy::screen_what_changed(cx)?;
    }
    for project in &cx.directory()?.projects {
        if before.project(&project.id).is_none_or(|old| old.retention_days() != project.retention_days()) {
            reschedule::apply_rules(cx, &project.id)?;
        }
        cx.notify(Notice::Project(project.id.clone()));
    }
    // Lines that were refused, or not read meanwhile, are looked at again.
    managed::mark_all_stale(cx.db)?;
    cx.notify(Notice::Inspectors(mempane_protocol::Event::Lagged));
    Ok(())
}

/// `None` if the computer has no policy any more.
pub fn take(cx: &WriteContext, file: Option<PolicyFile>) -> Result<()> {
    let old = cx.directory()?.firm.clone();
    let mut new = FirmContent { file, ..old.clone() };
    let days = |firm: &FirmContent| firm.policy().and_then(|policy| policy.retention_days);
    if days(&new).is_some_and(|new| days(&old).is_none_or(|old| new < old)) {
        running_days::count(cx.db, cx.now)?;
        new.retention_set_on = cx.directory()?.today;
    }
    let (code, digest) = match (new.trouble(), new.policy()) {
        (Some(_), _) => ("unreadable", None),
        (None, Some(policy)) => ("in_force", Some(mempane_firm::policy::digest(policy))),
        (None, None) => ("lifted", None),
    };
    replace(cx, new)?;
    digest.iter().fold(audit::entry(Action::Policy).code(code), |entry, digest| entry.target(digest)).log(cx)
}

pub fn update(cx: &WriteContext, params: PolicyUpdate) -> Result<PolicyState> {
    let apply = || {
        running_days::count(cx.db, cx.now)?;
        let directory = cx.directory()?;
        let mut new = directory.firm.clone();
        let mut entry = audit::entry(Action::Policy);
        if let Some(includes) = params.include_personal {
            new.personal_since = includes.then(|| new.personal_since.unwrap_or(directory.today));
            entry = entry.code(if includes { "personal_included" } else { "personal_left_out" });
        }
        if let Some(name) = params.computer_name {
            new.computer_name = tidy(name);
            entry = entry.code("computer_named");
        }
        replace(cx, new)?;
        entry.log(cx)?;
        get(cx)
    };
    cx.keep_if(apply, |_| params.dry_run != Some(true))
}
