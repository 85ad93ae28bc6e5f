//! An assistant's answers. Each is a review row of its own, and they share one item's id.

use std::sync::Arc;

use mempane_domain::{ProjectRow, Reach, Record, ReviewRow, tidy};
use mempane_gate::Submitter;
use mempane_protocol::{
    Filing, MemoryWrite, Outcome, Outdated, Result, ReviewGroup, ReviewType, Rule, Source, SourceType,
    Summary, TidyPropose, TidyProposed, Written, errors, limits,
};
use mempane_store::{new_id, reviews};

use crate::{
    context::{ReadContext, WriteContext},
    methods::memory::{
        draft::Draft,
        edit::{self, Edit, Intent},
    },
    rules::{
        outcome::{accepted, as_reason, gated, refused},
        pairs, queue,
    },
};

fn served(cx: &ReadContext, project: &Arc<ProjectRow>, id: &str) -> Result<Record> {
    Ok(cx.memory(&cx.serving(vec![Arc::clone(project)])?, id)?.into_record())
}

fn file(cx: &WriteContext, project: &Arc<ProjectRow>, filing: Filing) -> Result<Written> {
    let record = served(cx, project, &filing.id)?;
    // A new proposal would take the place of that one.
    if reviews::about(cx.db, &record.id)?.iter().any(|item| item.r#type == ReviewType::Edit) {
        return Err(errors::edit_waits());
    }
    let mut edit = Edit::of(&record, Intent::Correct { claims_source: false, gives_text: false });
    edit.content.category = Some(tidy(Some(filing.category)).ok_or_else(errors::value_empty)?);
    edit.content.filed = false;
    edit::submit_held_for(cx, record, edit, Some(Rule::Tidied))
}

fn outdate(cx: &WriteContext, project: &Arc<ProjectRow>, outdated: &Outdated) -> Result<Written> {
    let (old, new) = (served(cx, project, &outdated.id)?, served(cx, project, &outdated.by)?);
    if old.n == new.n {
        return Err(errors::replaces_itself());
    }
    if pairs::is_open(cx, &new, &old)? {
        return Ok(accepted(Outcome::Duplicate, &new.id));
    }
    let item = queue::item(cx, &new, ReviewType::Contradiction, vec![Rule::Tidied.into()]);
    queue::hold(cx, &new, ReviewRow { other: Some(old.id), ..item }, None)
}

fn sum_up(cx: &WriteContext, project: &Arc<ProjectRow>, summary: Summary) -> Result<Written> {
    if summary.of.is_empty() {
        return Err(errors::summary_of_nothing());
    }
    summary.of.iter().try_for_each(|id| served(cx, project, id).map(drop))?;
    let write = MemoryWrite {
        text: summary.text,
        source: Some(Source { r#type: SourceType::Summary, r#ref: None }),
        derived_from: Some(summary.of),
        ..Default::default()
    };
    Draft::new(cx, Submitter::Agent, write)?.held_for(Rule::Tidied).store(cx, project)
}

pub fn propose(cx: &WriteContext, params: TidyPropose) -> Result<TidyProposed> {
    let project = &cx.project(params.project.as_deref())?;
    let (categories, outdated) = (params.categories.unwrap_or_default(), params.outdated.unwrap_or_default());
    let summaries = params.summaries.unwrap_or_default();
    let count = categories.len() + outdated.len() + summaries.len();
    if count > limits::PROPOSALS {
        return Err(errors::batch_too_large("proposals", limits::PROPOSALS));
    }
    cx.admit_writes(count)?;
    if let Some(pause) =
        (Reach { directory: &*cx.directory()?, caller: cx.caller }).pause_in_force(project)?
    {
        return Ok(TidyProposed { results: vec![refused(vec![pause.into()]); count], review: None });
    }
    let batch: String = new_id("rev");
    let mut proposed = TidyProposed::default();
    let mut take = |result: Result<Written>| -> Result<()> {
        let mut written = result.or_else(|error| as_reason(error).map(|reason| refused(vec![reason])))?;
        let row = written.review.as_ref().map(|id| reviews::get(cx.db, id)).transpose()?.flatten();
        // What is suspicious, or would become a rule, is not to be waved through with the rest.
        let is_routine =
            |row: &ReviewRow| row.group() != ReviewGroup::Suspicious && !row.is_for(Rule::Instruction);
        if let Some(row) = row.filter(|row| written.outcome == Outcome::Held && is_routine(row)) {
            reviews::join_digest(cx.db, &row.id, &batch)?;
            written.review = Some(batch.clone());
            proposed.review = Some(batch.clone());
        }
        proposed.results.push(written);
        Ok(())
    };
    for filing in categories {
        take(gated(cx, &project.id, || file(cx, project, filing)))?;
    }
    for pair in &outdated {
        take(gated(cx, &project.id, || outdate(cx, project, pair)))?;
    }
    for summary in summaries {
        take(gated(cx, &project.id, || sum_up(cx, project, summary)))?;
    }
    Ok(proposed)
}
