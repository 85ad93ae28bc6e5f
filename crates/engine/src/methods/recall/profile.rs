//! What an agent should know before it has asked anything.

use std::{cmp::Reverse, collections::BTreeMap};

use mempane_domain::{Metadata, Record, Scope, Visible, lifetime, names, source, text};
use mempane_gate::inspect;
use mempane_protocol::{Kind, MemoryProfile, Recalled, Result, limits};
use mempane_search::topics;
use mempane_store::memories;

use super::{Choice, block, serve};
use crate::{context::ReadContext, methods::review};

const DEFAULT_TOKENS: u32 = 1_000;
const TOPICS: usize = 12;
const LINES_ABOUT_USER: usize = 8;
const WISHES: usize = 12;
/// That many of Personal's memories are read to find those lines.
const LOOKED_AT: usize = 200;

const NAMES_THE_USER: &str =
    "user owner i my me myself nutzer nutzerin benutzer benutzerin ich mein meine meinen mir";
/// A note about the user often leaves the user out: "Works as a nurse".
const IMPLIES_THE_USER: &str = "is has works lives speaks prefers likes dislikes uses studies teaches name role \
    he she his her ist hat arbeitet wohnt lebt spricht bevorzugt mag nutzt studiert";

pub fn profile(cx: &ReadContext, params: MemoryProfile) -> Result<Recalled> {
    let call = ("memory.profile", params.project.as_deref(), params.max_tokens.unwrap_or(DEFAULT_TOKENS));
    serve(cx, call, |scope| choose(cx, scope))
}

pub(super) fn may_be_given_sensitive(cx: &ReadContext) -> Result<bool> {
    Ok(cx.agent()?.is_some_and(|agent| agent.content.grant.hook_sensitive))
}

fn is_about_user(record: &Record) -> bool {
    let folded = text::fold(&record.content.text);
    let mut words = folded.split(|c: char| !c.is_alphanumeric() && c != '/').filter(|word| !word.is_empty());
    let opens_so = words.clone().next().is_some_and(|first| text::among(IMPLIES_THE_USER, first));
    !lifetime::is_lasting(&record.content)
        && (opens_so || words.any(|word| text::among(NAMES_THE_USER, word)))
}

/// Whether it belongs in the answer to "What do you know about me?"
pub(super) fn may_tell_of_user(scope: &Scope, meta: &Metadata) -> bool {
    let own = &*meta.attributes;
    let is_personal = scope.projects.iter().any(|project| project.personal && project.n == own.project);
    own.subjects.is_empty()
        && (is_personal || own.rule || own.category.as_deref() == Some(topics::PREFERENCES))
}

/// The user's name, their wishes about answers, and then who they are and what they do.
fn lines_about_user(cx: &ReadContext, scope: &Scope, mut facts: Vec<&Metadata>) -> Result<Vec<Visible>> {
    facts.sort_by_key(|meta| {
        let own = &*meta.attributes;
        let is_under = |topics: &[&str]| own.category.as_deref().is_some_and(|name| topics.contains(&name));
        let says_who = is_under(&[topics::YOU, topics::ANSWERS]);
        Reverse((
            !is_under(&topics::PRIVATE),
            own.trust,
            meta.importance.to_bits(),
            says_who,
            is_under(&[topics::WORK]),
            meta.updated_at,
            meta.n,
        ))
    });
    let takes_sensitive = may_be_given_sensitive(cx)?;
    let (mut name, mut wishes, mut lines) = (None, Vec::new(), Vec::new());
    for meta in facts.into_iter().take(LOOKED_AT) {
        let Some(record) = memories::numbered(cx.db, meta.n)?.and_then(|record| scope.admit(record)) else {
            continue;
        };
        let content = &record.content;
        let may_be_given = || takes_sensitive || !inspect::is_sensitive(content);
        if name.is_none() && names::own_name(&content.text).is_some() && may_be_given() {
            name = Some(record);
        } else if content.category.as_deref() == Some(topics::ANSWERS) && !lifetime::is_lasting(content) {
            wishes.extend((wishes.len() < WISHES && may_be_given()).then_some(record));
        } else if lines.len() < LINES_ABOUT_USER && is_about_user(&record) && may_be_given() {
            lines.push(record);
        }
    }
    Ok(name.into_iter().chain(wishes).chain(lines).collect())
}

fn topics_line(counts: BTreeMap<&str, u32>) -> Option<String> {
    let mut topics: Vec<_> = counts.into_iter().collect();
    topics.sort_by_key(|(_, count)| Reverse(*count));
    let entry =
        |(name, count): &(&str, u32)| format!("{} ({count})", block::quoted(&text::first_words(name, 40)));
    let entries: Vec<_> = topics.iter().take(TOPICS).map(entry).collect();
    (!entries.is_empty()).then(|| format!("Topics that recall can open: {}", entries.join(", ")))
}

/// An agent with a narrow grant would learn from the count what happens outside it.
fn review_line(cx: &ReadContext, scope: &Scope) -> Result<Option<String>> {
    let is_narrow = cx.caller.subject.is_some()
        || cx.agent()?.is_some_and(|own| {
            own.content.grant.categories.is_some() || own.content.grant.purposes.is_some()
        });
    Ok(match if is_narrow { 0 } else { review::list::count(cx, scope)? } {
        0 => None,
        1 => Some("1 item waits for the user's review in Mempane.".into()),
        count => Some(format!("{count} items wait for the user's review in Mempane.")),
    })
}

/// Rules, then what is pinned, confirmed procedures, and who the user is.
pub(super) fn choose(cx: &ReadContext, scope: &Scope) -> Result<Choice> {
    let indexed = cx.indexes(&scope.projects)?;
    let mut standing = Vec::new();
    let mut personal_facts = Vec::new();
    let mut counts = BTreeMap::<&str, u32>::new();
    for project in &scope.projects {
        for (_, meta) in indexed.of(project).metadata().filter(|(_, meta)| scope.admits(meta)) {
            let own = &*meta.attributes;
            own.category.iter().for_each(|category| *counts.entry(category).or_default() += 1);
            if own.rule || own.pinned || (own.kind == Kind::Procedural && own.confirmed) {
                standing.push(meta);
            } else if project.personal
                && (own.kind == Kind::Semantic || own.category.as_deref() == Some(topics::ANSWERS))
                && own.subjects.is_empty()
                && own.trust > source::OUTSIDE
            {
                personal_facts.push(meta);
            }
        }
    }
    standing.sort_by_key(|meta| {
        Reverse((
            meta.attributes.rule,
            meta.attributes.pinned,
            meta.importance.to_bits(),
            meta.updated_at,
            meta.n,
        ))
    });
    let numbers = standing.iter().take(limits::PAGE as usize).map(|meta| meta.n);
    let mut records = scope.admit_all(memories::all_numbered(cx.db, numbers)?);
    let about_user = lines_about_user(cx, scope, personal_facts)?;
    let matches = standing.len() + about_user.len();
    records.extend(about_user);
    if !may_be_given_sensitive(cx)? {
        counts.retain(|name, _| {
            ![topics::HEALTH, topics::BELIEFS].contains(name) && !inspect::is_sensitive_label(name)
        });
    }
    let ending = topics_line(counts).into_iter().chain(review_line(cx, scope)?).collect();
    Ok(Choice { records, matches, ending, is_unasked: true, ..Default::default() })
}
