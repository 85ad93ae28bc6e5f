//! Which memories are rules: the user's standing orders. All others are notes.

use mempane_domain::{ActorId, Content, PersonId, Record, ReviewRow, lifetime};
use mempane_gate::inspect;
use mempane_protocol::{Result, ReviewType, Rule, SYSTEM, SourceType, State};
use mempane_store::{memories, new_id, reviews, upkeep};

use super::queue;
use crate::context::{Notice, WriteContext};

/// A rule is never cut to an excerpt, so a longer text is one only if the owner says so.
const LONGEST_BYTES: usize = 2_000;

/// Whether the owner's word for it makes it a rule. What another person wishes is no order of the user's,
/// and the adapters' items are their programs' data.
pub fn is_order(content: &Content, subjects: &[PersonId]) -> bool {
    subjects.is_empty()
        && content.text.len() <= LONGEST_BYTES
        && !lifetime::is_lasting(content)
        && inspect::reads_as_rule(&content.text)
}

/// For a text that the owner gave or approved. A rule that the owner made by hand stays one.
pub fn is_rule_after_edit(before: &Record, content: &Content, subjects: &[PersonId]) -> bool {
    is_order(content, subjects) || (before.rule && !is_order(&before.content, &before.subjects))
}

/// It is offered as a rule without a tick.
pub fn is_doubtful(record: &Record) -> bool {
    record.content.source.r#type == SourceType::External || inspect::is_suspicious(&record.content.text)
}

/// After a migration or a restore from a format without rules: one item for each project's confirmed orders.
pub fn offer_earlier_ones(cx: &WriteContext) -> Result<()> {
    if !upkeep::take_rules_owed(cx.db)? {
        return Ok(());
    }
    for project in cx.directory()?.projects.iter().filter(|project| !project.sample) {
        let mut rows = Vec::new();
        memories::each_in(cx.db, &project.id, |record| {
            if record.confirmed
                && record.state == State::Active
                && is_order(&record.content, &record.subjects)
            {
                rows.push(queue::item(cx, &record, ReviewType::Rules, vec![Rule::MayBeRule.into()]));
            }
            Ok(())
        })?;
        let digest: String = new_id("rev");
        if !rows.is_empty() {
            cx.notify(Notice::Review { project: project.id.clone(), added: 1 });
        }
        for row in rows {
            let row = ReviewRow { actor: ActorId::new(SYSTEM), digest: Some(digest.clone()), ..row };
            reviews::insert(cx.db, &row, None)?;
        }
    }
    Ok(())
}
