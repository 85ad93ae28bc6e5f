//! The gate's first step: the caller's right to write this, and the fields that no outcome could describe.

use mempane_domain::{Reach, is_among, source, text};
use mempane_protocol::{Result, SourceType, errors, limits};

use crate::proposal::Proposal;

pub fn check_claims(reach: Reach, proposal: &Proposal) -> Result<()> {
    let content = &proposal.content;
    reach.require_write_access()?;
    if text::canonical(&content.text).is_empty() {
        return Err(errors::text_empty());
    }
    for (field, value) in [("confidence", content.confidence), ("importance", content.importance)] {
        if value.is_some_and(|value| !(0.0..=1.0).contains(&value)) {
            return Err(errors::not_a_share(field));
        }
    }
    if [content.observed_at, content.valid_until].iter().flatten().any(|time| !limits::is_writable(*time)) {
        return Err(errors::time_out_of_range());
    }
    if proposal.named.len() > limits::LABELS_PER_FIELD {
        return Err(errors::too_many_entries("subjects", limits::LABELS_PER_FIELD));
    }
    let claims_record = content.source.r#type == SourceType::Record;
    if let Some(agent) = reach.agent()? {
        let grant = &agent.content.grant;
        let purpose = content.purpose.as_ref().or(proposal.project.content.purpose.as_ref());
        for (field, allowed, value) in [
            ("category", &grant.categories, content.category.as_ref()),
            ("purpose", &grant.purposes, purpose),
        ] {
            if let Some(allowed) =
                allowed.as_ref().filter(|allowed| value.is_none_or(|value| !is_among(value, allowed)))
            {
                return Err(errors::label_not_granted(field, allowed.join(", ")));
            }
        }
        if claims_record && proposal.trust == source::trust(SourceType::Record) && !grant.may_claim_record {
            return Err(errors::record_not_granted());
        }
    }
    if claims_record && content.source.r#ref.is_none() {
        return Err(errors::record_needs_reference());
    }
    Ok(())
}
