//! A category for a write that names none: by what the gate saw in it, by the project's keywords, by likeness to what
//! is there and, once a model has read it, by meaning.

use std::{collections::HashMap, sync::Arc};

use mempane_domain::{
    Attributes, ProjectRow, Record, is_same_label, names,
    text::{self, Token},
};
use mempane_gate::inspect;
use mempane_protocol::{Category, Kind, Result, SensitiveCategory};
use mempane_search::{
    likeness,
    topics::{self, Space, Starters, Topic},
};
use mempane_store::memories;

use crate::context::{ReadContext, WriteContext};

const LEAST_LIKENESS: f32 = 0.4;
const BYTES_READ: usize = 2_000;

fn starters_of(is_personal: bool) -> &'static Starters {
    if is_personal { &topics::OF_A_LIFE } else { &topics::OF_CODE }
}

pub fn starters(is_personal: bool) -> Vec<Category> {
    let category = |topic: &Topic| Category {
        name: topic.name.into(),
        keywords: topic.keywords.iter().map(|keyword| (*keyword).into()).collect(),
    };
    starters_of(is_personal).topics.iter().map(category).collect()
}

fn starter(project: &ProjectRow, name: &str) -> Option<&'static Topic> {
    starters_of(project.personal).topics.iter().find(|topic| topic.name == name)
}

/// A text's stems, each between spaces.
struct Stems(String);

impl Stems {
    fn of(text: &str) -> Self {
        let mut stems = String::from(" ");
        text::tokenize(&text[..text.floor_char_boundary(BYTES_READ)], |token, word| {
            if matches!(token, Token::Word | Token::Character) {
                stems.extend([&*text::english_stem(word), " "]);
            }
        });
        Self(stems)
    }

    fn has(&self, keyword: &str) -> bool {
        // Stemming every keyword would be most of the work. A stem keeps the first letter, and nearly always three.
        let start = keyword.get(..3).filter(|start| start.bytes().all(|byte| byte.is_ascii_lowercase()));
        if keyword.len() > 6 && start.is_some_and(|start| !self.0.contains(start)) {
            return false;
        }
        let Self(keyword) = Self::of(keyword);
        keyword.len() > 1 && self.0.contains(&keyword)
    }
}

/// Where a sensitive text belongs, whatever else it says.
pub fn private_topic(text: &str) -> Option<&'static str> {
    inspect::sensitive_category(text).map(|category| match category {
        SensitiveCategory::Health => topics::HEALTH,
        SensitiveCategory::Religion | SensitiveCategory::Politics | SensitiveCategory::Union => {
            topics::BELIEFS
        }
        SensitiveCategory::Ethnicity | SensitiveCategory::Sexuality => topics::IDENTITY,
    })
}

/// What is surer than a starter's keywords or a model: the owner's own keywords, and what the gate sees.
fn certain<'a>(project: &'a ProjectRow, text: &str, stems: &Stems) -> Option<&'a String> {
    let categories = &project.content.rules.categories;
    let own_keywords = |category: &Category| {
        let given = starter(project, &category.name).map_or(&[][..], |topic| &topic.keywords);
        category
            .keywords
            .iter()
            .filter(|keyword| !given.contains(&keyword.as_str()) && stems.has(keyword))
            .count()
    };
    by_count(categories, own_keywords).or_else(|| {
        let text = Some(&text[..text.floor_char_boundary(BYTES_READ)]).filter(|_| project.personal)?;
        let seen = private_topic(text)
            .or_else(|| names::own_name(text).map(|_| topics::YOU))
            .or_else(|| inspect::says_how_to_answer(text).then_some(topics::ANSWERS))?;
        categories.iter().map(|category| &category.name).find(|name| *name == seen)
    })
}

/// Of equals, the first.
fn by_count(categories: &[Category], count: impl Fn(&Category) -> usize) -> Option<&String> {
    let counted = categories.iter().rev().map(|category| (count(category), &category.name));
    counted.filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count).map(|(_, name)| name)
}

pub fn by_words<'a>(project: &'a ProjectRow, text: &str) -> Option<&'a String> {
    let stems = Stems::of(text);
    certain(project, text, &stems).or_else(|| {
        let keywords =
            |category: &Category| category.keywords.iter().filter(|keyword| stems.has(keyword)).count();
        by_count(&project.content.rules.categories, keywords)
    })
}

pub fn category_for(
    cx: &ReadContext,
    project: &Arc<ProjectRow>,
    text: &str,
    by_likeness: bool,
) -> Result<Option<String>> {
    let by_words = by_words(project, text);
    if by_words.is_some() || !by_likeness {
        return Ok(by_words.cloned());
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

/// Each category, with the texts that show a model what belongs in it.
pub fn examples(project: &ProjectRow) -> Vec<(&Category, Vec<String>)> {
    let of = |category: &Category| match starter(project, &category.name) {
        Some(topic) => topic.examples.iter().map(|example| (*example).into()).collect(),
        None => vec![category.name.clone(), format!("{}: {}", category.name, category.keywords.join(", "))],
    };
    project.content.rules.categories.iter().map(|category| (category, of(category))).collect()
}

pub struct ByMeaning<'a> {
    project: &'a ProjectRow,
    space: Space,
}

impl<'a> ByMeaning<'a> {
    /// `vectors` are those of the project's `examples`.
    pub fn of(project: &'a ProjectRow, vectors: &HashMap<String, Vec<f32>>) -> Self {
        let known = |(_, texts): (_, Vec<String>)| {
            texts.iter().filter_map(|text| Some(vectors.get(text)?.as_slice())).collect()
        };
        Self { project, space: Space::of(&Vec::from_iter(examples(project).into_iter().map(known))) }
    }

    /// A model's guess never hands a memory to a forgetting rule, or takes it from one.
    fn has_rule(&self, category: Option<&String>) -> bool {
        let ruled = self.project.content.rules.forgetting.iter().flat_map(|rule| &rule.category);
        category.is_some_and(|own| ruled.clone().any(|name| is_same_label(name, own)))
    }

    /// Returns whether its category changed.
    pub fn file(&self, cx: &WriteContext, record: &Record, vector: &[f32]) -> Result<bool> {
        let (content, categories) = (&record.content, &self.project.content.rules.categories);
        let is_open = match &content.category {
            Some(name) => content.filed && starter(self.project, name).is_some(),
            // Somebody may have taken it out of one. What happened belongs to no topic.
            None => record.revision == 1 && content.kind != Kind::Episodic,
        };
        if !is_open {
            return Ok(false);
        }
        let stems = Stems::of(&content.text);
        let has_keyword = |at: usize| categories[at].keywords.iter().any(|keyword| stems.has(keyword));
        let fitting = certain(self.project, &content.text, &stems).or_else(|| {
            let (at, fit) = self.space.best(vector, has_keyword)?;
            (fit >= starters_of(self.project.personal).least_fit).then_some(&categories[at].name)
        });
        let present = content.category.as_ref();
        let moves =
            fitting.is_some() && fitting != present && !self.has_rule(fitting) && !self.has_rule(present);
        if moves {
            memories::file_under(cx.db, record, fitting)?;
        }
        Ok(moves)
    }
}
