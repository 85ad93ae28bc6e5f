//! A category for a write that names none: by the project's keywords, or else by likeness to what is there.

use std::sync::Arc;

use mempane_domain::{
    Attributes, ProjectRow,
    text::{self, Token},
};
use mempane_protocol::{Category, Result};
use mempane_search::likeness;

use crate::context::ReadContext;

const LEAST_LIKENESS: f32 = 0.4;
const STARTERS: [(&str, &str); 5] = [
    ("Preferences", "prefers preference favourite favorite dislikes bevorzugt vorliebe"),
    ("Decisions", "decided decision agreed chose entschieden entscheidung beschlossen"),
    ("Conventions", "convention naming linter formatter guideline konvention richtlinie"),
    ("Infrastructure", "server database staging deployment pipeline cluster port datenbank"),
    ("Ideas", "idea ideas someday brainstorm idee ideen"),
];

pub fn starters() -> Vec<Category> {
    STARTERS
        .map(|(name, keywords)| Category {
            name: name.into(),
            keywords: keywords.split(' ').map(String::from).collect(),
        })
        .into()
}

/// Its words' stems, each between spaces.
fn spaced_words(text: &str) -> String {
    let mut words = String::from(" ");
    text::tokenize(text, |token, word| {
        if matches!(token, Token::Word | Token::Character) {
            words.extend([&*text::english_stem(word), " "]);
        }
    });
    words
}

pub fn category_for(
    cx: &ReadContext,
    project: &Arc<ProjectRow>,
    text: &str,
    by_likeness: bool,
) -> Result<Option<String>> {
    let words = spaced_words(&text[..text.floor_char_boundary(2_000)]);
    let has = |keyword: &&String| {
        Some(spaced_words(keyword)).is_some_and(|keyword| keyword.len() > 1 && words.contains(&keyword))
    };
    let counted = project
        .content
        .rules
        .categories
        .iter()
        .map(|category| (category.keywords.iter().filter(has).count(), &category.name));
    if let Some((_, name)) = counted.rev().filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count) {
        return Ok(Some(name.clone()));
    }
    if !by_likeness {
        return Ok(None);
    }
    let scope = cx.serving(vec![Arc::clone(project)])?;
    let indexed = cx.indexes(&scope.projects)?;
    let index = indexed.of(project);
    // Only from a category that somebody chose, so that one guess does not breed more.
    let is_chosen = |attributes: &Attributes| attributes.category.is_some() && !attributes.filed;
    let nearest = index.has_any(is_chosen).then(|| {
        likeness::alike(index, text, 1, |meta| is_chosen(&meta.attributes) && scope.admits(meta)).pop()
    });
    Ok(nearest
        .flatten()
        .filter(|(_, share)| *share >= LEAST_LIKENESS)
        .and_then(|(meta, _)| meta.attributes.category.clone()))
}
