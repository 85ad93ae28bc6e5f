//! Tidying with the connected model, as a tool and as a prompt.

use mempane_protocol::{Outcome, Result, TidyPropose, method};

use super::{Answer, arguments::Arguments, link::Link};
use crate::output;

pub const NAME: &str = "tidy";
pub const ABOUT: &str =
    "Tidy this project's memory: file, settle what disagrees, and sum up. You approve it in Mempane.";

/// It has no memory in it. A prompt counts as the user's words, and stored text must not.
pub const PROMPT: &str = "Tidy my memory in Mempane. Call its `tidy` tool without arguments: that gives you what has no \
    category, what may disagree and what could be summed up. Then call it once with your proposals.";

const TASK: &str = "Tidy these memories, and answer with one call of Mempane's `tidy` tool. The user approves it all at once.\n\
    - `categories`: a category for each memory that lacks one, if one plainly fits.\n\
    - `outdated`: where two cannot both be true, `id` is the one that no longer holds and `by` the one that does.\n\
    - `summaries`: for each group, a short `text` that keeps every fact and adds none, with the ids as `of`.\n\
    Leave out what you are unsure of.";

fn work(link: &mut Link) -> Result<String> {
    let work = link.call::<method::TidyList>(&Default::default())?;
    Ok(match () {
        () if work.paused => "Memory is paused, so there is nothing to tidy.".into(),
        () if work.block.is_empty() => "There is nothing to tidy.".into(),
        () => format!("{TASK}\n\n{}", work.block),
    })
}

pub fn call(link: &mut Link, arguments: &Arguments) -> Result<Answer> {
    let proposals = TidyPropose { project: None, ..arguments.read()? };
    let fields = [
        ("categories", proposals.categories.as_ref().map_or(0, Vec::len)),
        ("outdated", proposals.outdated.as_ref().map_or(0, Vec::len)),
        ("summaries", proposals.summaries.as_ref().map_or(0, Vec::len)),
    ];
    if fields.iter().all(|(_, count)| *count == 0) {
        return work(link).map(Answer::from);
    }
    let results = link.call::<method::TidyPropose>(&proposals)?.results;
    let held: Vec<_> = results.iter().filter(|written| written.outcome == Outcome::Held).collect();
    let mut said = format!("{} held for review.", output::count(held.len(), "proposal is", "proposals are"));
    said.extend(held.first().and_then(|written| written.notice.as_ref()).map(|notice| format!(" {notice}")));
    let places = fields.iter().flat_map(|(field, count)| (0..*count).map(move |at| format!("{field}[{at}]")));
    for (place, written) in places.zip(&results).filter(|(_, written)| written.outcome != Outcome::Held) {
        said += &format!("\n{place}: {}", output::written(written));
    }
    Ok(said.into())
}
