//! What an edit means for the memory's history, its review items, and what derives from it.

use mempane_domain::{Content, Record};
use mempane_protocol::{Action, Change, Result, ReviewType, Rule, State};
use mempane_store::{imports, lineage, memories, reviews, steps};

use crate::{
    context::{WriteContext, audit},
    rules::{keys, person, proposal, queue, schedule},
};

/// What the owner edited out of a held memory was never approved, so it is no history. A product such as ChatGPT still
/// has its own words, though, and they are needed to ask it to correct them.
pub fn drop_unapproved_texts(cx: &WriteContext, record: &Record) -> Result<()> {
    let batch = record.batch.as_deref().map(|id| imports::get(cx.db, id)).transpose()?.flatten();
    if batch.is_some_and(|batch| batch.content.product.is_some()) {
        return Ok(());
    }
    let mut unapproved = memories::versions(cx.db, record)?;
    unapproved.pop();
    // A restore can put what was approved back into Review.
    if unapproved.iter().any(|version| version.confirmed) {
        return Ok(());
    }
    let is_edited_out = |text: &String| record.content.texts().all(|kept| kept != text);
    if !unapproved.iter().any(|version| version.content.texts().any(is_edited_out)) {
        return Ok(());
    }
    // A backup can have revisions that a restore has taken from the store.
    for revision in 1..record.revision {
        cx.note_erased(&format!("{}@{revision}", record.id))?;
    }
    memories::delete_history(cx.db, &record.id)?;
    person::drop_unused(cx, &unapproved.into_iter().flat_map(|old| old.subjects).collect::<Vec<_>>())
}

/// `overrules` is the owner's own rewording, which answers any other that was proposed.
pub fn settle_reviews(cx: &WriteContext, record: &Record, before: &Record, overrules: bool) -> Result<()> {
    let is_restated = record.content.text != before.content.text || record.content.key != before.content.key;
    for item in reviews::about(cx.db, &record.id)? {
        match item.r#type {
            ReviewType::Edit if overrules && proposal::rewords(cx, &item, before)? => {
                audit::entry(Action::Reject)
                    .code("memory.correct")
                    .target(&item.id)
                    .log_change(cx, [record])?;
                queue::close(cx, &item)?;
                steps::note_inexact(cx.db);
            }
            ReviewType::Rules if overrules => queue::close(cx, &item)?,
            ReviewType::Contradiction if is_restated => queue::close(cx, &item)?,
            ReviewType::Due if record.review_at > before.review_at => queue::close(cx, &item)?,
            _ => {}
        }
    }
    Ok(())
}

/// What derives from a memory is in doubt once that is reworded, and takes on its people and its limits.
pub fn pass_on(cx: &WriteContext, record: &Record, before: &Record) -> Result<()> {
    let rewords = record.content.text != before.content.text;
    let limits =
        |content: &Content| (content.category.clone().filter(|_| !content.filed), content.purpose.clone());
    let is_limited_anew = limits(&record.content) != limits(&before.content);
    let added: Vec<_> = record.subjects.iter().filter(|person| !before.subjects.contains(person)).collect();
    if !rewords && added.is_empty() && !is_limited_anew {
        return Ok(());
    }
    for id in lineage::descendant_ids(cx.db, std::slice::from_ref(&record.id))? {
        let Some(mut derived) = memories::get(cx.db, &id)? else { continue };
        if !added.is_empty() {
            derived.subjects.extend(added.iter().copied().cloned());
            derived.subjects.sort();
            derived.subjects.dedup();
            memories::save_subjects(cx.db, &derived)?;
        }
        if is_limited_anew
            && memories::inherit_limits(cx.db, &mut derived, record, cx.revising(Change::Corrected))?
        {
            schedule::save(cx, &mut derived)?;
        }
        match derived.state {
            State::Active | State::Archived if rewords => {
                queue::pause_for(cx, &mut derived, ReviewType::Recheck, vec![Rule::SourceChanged.into()])?
            }
            State::Pending if rewords => queue::add_reason(cx, &derived, Rule::SourceChanged.into())?,
            _ => {}
        }
        if !added.is_empty() {
            keys::settle(cx, &id)?;
        }
    }
    Ok(())
}
