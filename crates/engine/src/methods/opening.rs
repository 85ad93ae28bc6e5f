//! What opening a store sees to.

use mempane_domain::{Flavour, ProjectContent};
use mempane_firm::SigningKey;
use mempane_protocol::Result;
use mempane_store::{audit_log::chain, contents, own_keys, running_days};

use super::{privacy::receipts, project};
use crate::{
    rules::{orders, reschedule},
    transactions::Call,
};

pub fn set_up(call: &Call) -> Result<()> {
    call.write_slice(|cx| {
        if cx.directory()?.projects.is_empty() {
            chain::begin(cx.db)?;
            project::insert(
                cx,
                ProjectContent { name: "Personal".into(), ..Default::default() },
                Flavour::Personal,
            )?;
        }
        own_keys::make_computers(cx.db, SigningKey::new_seed())?;
        reschedule::apply_todays_rules(cx)?;
        project::topics::give_personal_its_own(cx)?;
        orders::offer_earlier_ones(cx)
    })?;
    // None of these keeps the store from opening, and each is tried again.
    let _ = call.upkeep(|cx| running_days::count(cx.db, cx.now));
    let _ = call.write_slice(project::remotes::note_all);
    let _ = call.store.top_up_reserve();
    let _ = call.store.with_writer(contents::finish_reclaiming);
    call.store.empty_log();
    let _ = receipts::finish_erasures(call);
    Ok(())
}
