//! The user is no third party, under whatever name a write tags them.

use std::sync::Arc;

use mempane_domain::{PersonId, ProjectRow, text};
use mempane_gate::inspect;
use mempane_protocol::Result;
use mempane_search::likeness;
use mempane_store::{memories, people};

use crate::context::ReadContext;

const WORDS_FOR_THE_USER: [&str; 11] =
    ["user", "the user", "owner", "me", "i", "myself", "self", "ich", "nutzer", "nutzerin", "benutzer"];
const MEMORIES_READ: usize = 20;

/// Whether a memory of this project or of Personal says so.
fn is_known_as(cx: &ReadContext, project: &Arc<ProjectRow>, name: &str) -> Result<bool> {
    let personal = cx.projects()?.into_iter().filter(|other| other.personal && !project.personal);
    let scope = cx.serving([Arc::clone(project)].into_iter().chain(personal).collect())?;
    let indexed = cx.indexes(&scope.projects)?;
    let sought = format!("user name {name}");
    let alike = scope.projects.iter().flat_map(|project| {
        likeness::alike(indexed.of(project), &sought, MEMORIES_READ, |meta| scope.admits(meta))
    });
    let records = memories::all_numbered(cx.db, alike.map(|(meta, _)| meta.n))?;
    Ok(records.iter().any(|record| inspect::names_user(&record.content.text, name)))
}

/// Whether all those people are the user. `text` is what is said of them.
pub fn is_all_of(
    cx: &ReadContext,
    project: &Arc<ProjectRow>,
    text: &str,
    subjects: &[PersonId],
) -> Result<bool> {
    for id in subjects {
        let person = people::get(cx.db, id)?.filter(|person| person.external_id.is_none());
        let Some(name) = person.and_then(|person| person.name) else { return Ok(false) };
        let is_user = WORDS_FOR_THE_USER.contains(&text::fold(&name).as_str())
            || inspect::names_user(text, &name)
            || is_known_as(cx, project, &name)?;
        if !is_user {
            return Ok(false);
        }
    }
    Ok(!subjects.is_empty() && cx.caller.subject.is_none())
}
