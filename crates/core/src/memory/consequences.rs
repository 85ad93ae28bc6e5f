//! What an edit means for the memory's history, its review items, and what derives from it.

use mempane_protocol::{Action, Change, Result, ReviewType, Rule, State};

use super::keys;
use crate::{
    audit, erasure,
    gate::Screened,
    lifetime,
    op::Op,
    review,
    store::{
        lineage,
        memories::{self, Content, Record},
        reviews, steps,
    },
};

/// What the owner edited out of a held memory was never approved, so it is no history.
pub fn drop_unapproved_texts(op: &Op, record: &Record) -> Result<()> {
    let mut unapproved = memories::versions(op.db, record)?;
    unapproved.pop();
    let is_edited_out = |text: &String| record.content.texts().all(|kept| kept != text);
    if !unapproved.iter().any(|version| version.content.texts().any(is_edited_out)) {
        return Ok(());
    }
    for version in &unapproved {
        erasure::note_erased(op, &format!("{}@{}", record.id, version.revision))?;
    }
    op.db.run("DELETE FROM revisions WHERE memory = ?", [&record.id])?;
    op.db.run("DELETE FROM former_subjects WHERE memory = ?", [&record.id])?;
    steps::rule_out_undo(op.db);
    erasure::drop_unused_people(op, &unapproved.into_iter().flat_map(|old| old.subjects).collect::<Vec<_>>())
}

/// `overrules` is the owner's own rewording, which answers any other that was proposed.
pub fn settle_reviews(op: &Op, record: &Record, before: &Record, overrules: bool) -> Result<()> {
    let is_restated = record.content.text != before.content.text || record.content.key != before.content.key;
    for item in reviews::about(op.db, &record.id)? {
        match item.r#type {
            ReviewType::Edit if overrules && review::proposal::rewords(op, &item, before)? => {
                audit::entry(Action::Reject)
                    .code("memory.correct")
                    .target(&item.id)
                    .log_change(op, [record])?;
                review::close(op, &item)?;
                steps::note_inexact(op.db);
            }
            ReviewType::Contradiction if is_restated => review::close(op, &item)?,
            ReviewType::Due if record.review_at > before.review_at => review::close(op, &item)?,
            _ => {}
        }
    }
    Ok(())
}

/// What derives from a memory is in doubt once that is reworded, and takes on its people and its limits.
pub fn pass_on(op: &Op, record: &Record, before: &Record) -> Result<()> {
    let rewords = record.content.text != before.content.text;
    let limits =
        |content: &Content| (content.category.clone().filter(|_| !content.filed), content.purpose.clone());
    let is_limited_anew = limits(&record.content) != limits(&before.content);
    let added: Vec<_> = record.subjects.iter().filter(|person| !before.subjects.contains(person)).collect();
    if !rewords && added.is_empty() && !is_limited_anew {
        return Ok(());
    }
    for id in lineage::descendant_ids(op.db, std::slice::from_ref(&record.id))? {
        let Some(mut derived) = memories::get(op.db, &id)? else { continue };
        if !added.is_empty() {
            derived.subjects.extend(added.iter().copied().cloned());
            derived.subjects.sort();
            derived.subjects.dedup();
            memories::save_subjects(op.db, &derived)?;
        }
        let limited = Screened::limited_like(&derived, record);
        if is_limited_anew && *limited != derived.content {
            memories::revise(op.db, &mut derived, limited, (Change::Corrected, &op.caller.actor, op.now))?;
            lifetime::save(op, &mut derived)?;
        }
        match derived.state {
            State::Active | State::Archived if rewords => {
                review::pause_for(op, &mut derived, ReviewType::Recheck, vec![Rule::SourceChanged.into()])?
            }
            State::Pending if rewords => review::add_reason(op, &derived, Rule::SourceChanged.into())?,
            _ => {}
        }
        if !added.is_empty() {
            keys::settle(op, &id)?;
        }
    }
    Ok(())
}
