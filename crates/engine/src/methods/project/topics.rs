//! In format 1, Personal started with the categories of a code project.

use mempane_domain::{is_among, is_same_label};
use mempane_protocol::{Category, Result};
use mempane_store::{memories, projects, upkeep};

use crate::{context::WriteContext, rules::filing};

/// Those that the owner has changed or relies on stay, and so does every category that somebody chose for a memory.
pub fn give_personal_its_own(cx: &WriteContext) -> Result<()> {
    let directory = cx.directory()?;
    let is_owed = upkeep::take_topics_owed(cx.db)?;
    let Some(personal) = directory.projects.iter().find(|project| is_owed && project.personal) else {
        return Ok(());
    };
    let mut content = personal.content.clone();
    let mut relied_on: Vec<String> =
        content.rules.forgetting.iter().filter_map(|rule| rule.category.clone()).collect();
    let mut guessed = Vec::new();
    memories::each_in(cx.db, &personal.id, |record| {
        match record.content.chosen_category() {
            Some(chosen) => relied_on.extend((!is_among(chosen, &relied_on)).then(|| chosen.clone())),
            None if record.content.filed || record.revision == 1 => guessed.push(record.n),
            None => {}
        }
        Ok(())
    })?;
    let of_code = filing::starters(false);
    content.rules.categories.retain(|own| !of_code.contains(own) || is_among(&own.name, &relied_on));
    let kept = content.rules.categories.clone();
    let is_kept = |name: &String| kept.iter().any(|own| is_same_label(&own.name, name));
    let is_new = |topic: &Category| !is_kept(&topic.name) && !is_among(&topic.name, &relied_on);
    content.rules.categories.extend(filing::starters(true).into_iter().filter(is_new));
    projects::replace(cx.db, &personal.id, &cx.screen(content)?)?;

    let personal = cx.project(Some(&personal.id))?;
    for n in guessed {
        let Some(record) = memories::numbered(cx.db, n)? else { continue };
        let present = record.content.category.as_ref();
        let fitting =
            filing::by_words(&personal, &record.content.text).filter(|name| !is_among(name, &relied_on));
        if fitting != present && present.is_none_or(|name| !is_kept(name) && !is_among(name, &relied_on)) {
            memories::file_under(cx.db, &record, fitting)?;
        }
    }
    Ok(())
}
