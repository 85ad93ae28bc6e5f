use mempane_protocol::{Action, Empty, Result, Settings, SettingsUpdate, errors, limits::LONGEST_DAYS};
use mempane_store::settings;

use crate::context::{ReadContext, WriteContext, audit};

const SHORTEST_RETENTION_DAYS: u32 = 30;

pub fn get(cx: &ReadContext) -> Result<Settings> {
    Ok(cx.directory()?.settings.clone())
}

pub fn update(cx: &WriteContext, params: SettingsUpdate) -> Result<Settings> {
    let old = cx.directory()?.settings.clone();
    let settings = Settings {
        language: params.language.unwrap_or(old.language),
        notifications: params.notifications.unwrap_or(old.notifications),
        audit_retention_days: params.audit_retention_days.unwrap_or(old.audit_retention_days),
        daily_backups: params.daily_backups.unwrap_or(old.daily_backups),
        controller: params.controller.unwrap_or(old.controller),
    };
    if !(SHORTEST_RETENTION_DAYS..=LONGEST_DAYS).contains(&settings.audit_retention_days) {
        return Err(errors::audit_retention_out_of_range(SHORTEST_RETENTION_DAYS, LONGEST_DAYS));
    }
    settings::save(cx.db, &settings, &cx.screen(settings.controller.clone())?)?;
    audit::entry(Action::Settings).log(cx)?;
    Ok(settings)
}

pub fn set_all_paused(cx: &WriteContext, paused: bool) -> Result<Empty> {
    settings::set_all_paused(cx.db, paused)?;
    if !paused {
        // What was written into them meanwhile has not been taken in.
        mempane_store::managed::mark_all_stale(cx.db)?;
    }
    audit::entry(if paused { Action::PauseAll } else { Action::ResumeAll }).log(cx)?;
    Ok(Empty {})
}
