//! The privacy officer's computer: its key, the firm's computers, and requests to all of them.

pub mod collect;
pub mod computers;
pub mod receipt;
pub mod report;
pub mod requests;

use mempane_firm::{SigningKey, policy, sealed::Identity};
use mempane_protocol::{Action, NamedFile, Office, OfficeKey, Result};
use mempane_store::office;

use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::own_keys,
};

/// A key that is there stays: the computers' policies name it.
pub fn init(cx: &WriteContext) -> Result<OfficeKey> {
    if own_keys::of_office_if_any(cx)?.is_none() {
        mempane_store::own_keys::save_offices(cx.db, SigningKey::new_seed(), &Identity::new_secret())?;
        audit::entry(Action::Firm).code("office_key_made").log(cx)?;
    }
    Ok(OfficeKey { key: own_keys::of_office(cx)?.signing.public().text() })
}

pub fn get(cx: &ReadContext) -> Result<Office> {
    let Some(key) = own_keys::of_office_if_any(cx)?.map(|keys| keys.signing.public()) else {
        return Ok(Office::default());
    };
    let rows = office::computers(cx.db)?;
    let asked = office::requests(cx.db)?;
    Ok(Office {
        key: Some(key.text()),
        sample_policy: Some(NamedFile { name: "policy.toml".into(), content: policy::sample(&key) }),
        requests: asked.iter().map(|asked| requests::present(cx, asked, &rows)).collect::<Result<_>>()?,
        computers: computers::present_all(cx, rows)?,
    })
}
