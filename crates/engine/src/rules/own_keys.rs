//! What this computer signs with, and who else's signature it knows.

use mempane_firm::{PublicKey, SigningKey, sealed::Identity};
use mempane_protocol::{Result, Signer, errors};
use mempane_store::{office, own_keys};

use crate::context::ReadContext;

pub struct OfficeKeys {
    pub signing: SigningKey,
    pub identity: Identity,
}

pub fn of_computer(cx: &ReadContext) -> Result<SigningKey> {
    own_keys::computers(cx.db).map(|seed| SigningKey::from_seed(&seed))
}

pub fn of_office_if_any(cx: &ReadContext) -> Result<Option<OfficeKeys>> {
    let Some((seed, identity)) = own_keys::offices(cx.db)? else { return Ok(None) };
    let identity = Identity::from_secret(&identity).ok_or_else(errors::store_damaged)?;
    Ok(Some(OfficeKeys { signing: SigningKey::from_seed(&seed), identity }))
}

pub fn of_office(cx: &ReadContext) -> Result<OfficeKeys> {
    of_office_if_any(cx)?.ok_or_else(errors::office_missing)
}

/// The officer whom this computer's policy names.
pub fn of_firms_office(cx: &ReadContext) -> Result<Option<PublicKey>> {
    Ok(cx.directory()?.firm.policy().and_then(|policy| PublicKey::parse(policy.office_key.as_ref()?)))
}

pub fn computer_name(cx: &ReadContext) -> Result<String> {
    Ok(cx.directory()?.firm.computer_name.clone().unwrap_or_else(|| cx.host().name))
}

/// It has a name if it is this computer, one that was accepted here, or the firm's office.
pub fn signer(cx: &ReadContext, key: &PublicKey) -> Result<Signer> {
    let fingerprint = key.fingerprint();
    let mut offices =
        of_office_if_any(cx)?.map(|keys| keys.signing.public()).into_iter().chain(of_firms_office(cx)?);
    let name = if of_computer(cx)?.public().fingerprint() == fingerprint {
        Some(computer_name(cx)?)
    } else if offices.any(|office| office.fingerprint() == fingerprint) {
        Some(cx.directory()?.controller().name.unwrap_or("Privacy office".into()))
    } else {
        office::computer(cx.db, &fingerprint)?.map(|computer| computer.content.status.computer)
    };
    Ok(Signer { fingerprint, name })
}
