//! A held edit is the difference from the revision that it was made against, so it applies to later ones too.

use mempane_domain::{Content, Record, ReviewRow};
use mempane_protocol::Result;
use mempane_store::{memories, people};

use crate::context::ReadContext;

fn base(cx: &ReadContext, item: &ReviewRow, record: &Record) -> Result<Content> {
    let revision = item.terms.as_ref().map(|terms| terms.revision);
    let base =
        memories::versions(cx.db, record)?.into_iter().find(|version| Some(version.revision) == revision);
    Ok(base.map_or_else(|| record.content.clone(), |base| base.content))
}

pub fn rewords(cx: &ReadContext, item: &ReviewRow, record: &Record) -> Result<bool> {
    let base = base(cx, item, record)?;
    Ok(item.content.as_ref().is_some_and(|proposed| proposed.text != base.text))
}

/// The memory as it is now, with what the item proposes.
pub fn applied(cx: &ReadContext, item: &ReviewRow, record: &Record) -> Result<Record> {
    let mut applied = record.clone();
    let Some((proposed, terms)) = item.content.as_ref().zip(item.terms.as_ref()) else { return Ok(applied) };
    let base = base(cx, item, record)?;
    macro_rules! take_changed {
        ($($field:ident),+) => {$(
            if proposed.$field != base.$field {
                applied.content.$field.clone_from(&proposed.$field);
            }
        )+};
    }
    take_changed!(
        text,
        kind,
        source,
        category,
        filed,
        key,
        purpose,
        confidence,
        importance,
        observed_at,
        valid_until
    );
    let tags = &mut applied.content.tags;
    tags.retain(|tag| proposed.tags.contains(tag) || !base.tags.contains(tag));
    tags.extend(
        proposed
            .tags
            .iter()
            .filter(|tag| !base.tags.contains(tag) && !record.content.tags.contains(tag))
            .cloned(),
    );
    applied.subjects = people::existing(cx.db, [&record.subjects[..], &terms.subjects].concat())?;
    applied.chosen_end = [terms.expires_at, record.chosen_end].into_iter().flatten().min();
    Ok(applied)
}
