//! The texts in a value, each with its field's name.

use mempane_domain::Content;
use mempane_protocol::{Reason, Result, Rule, Span, errors, limits};

#[derive(Default)]
pub struct Fields<'a>(pub(crate) Vec<Field<'a>>);

pub(crate) struct Field<'a> {
    pub name: &'static str,
    index: Option<usize>,
    pub text: &'a str,
    limit: usize,
}

impl<'a> Fields<'a> {
    pub fn with(mut self, name: &'static str, text: Option<&'a String>) -> Self {
        self.0.extend(text.map(|text| Field { name, index: None, text, limit: limits::LABEL_BYTES }));
        self
    }

    pub fn with_long(mut self, name: &'static str, text: Option<&'a String>) -> Self {
        self.0.extend(text.map(|text| Field { name, index: None, text, limit: limits::TEXT_BYTES }));
        self
    }

    pub fn with_list(mut self, name: &'static str, texts: &'a [String]) -> Self {
        let fields = texts.iter().enumerate();
        self.0.extend(fields.map(|(index, text)| Field {
            name,
            index: Some(index),
            text,
            limit: limits::LABEL_BYTES,
        }));
        self
    }

    pub fn of(content: &'a Content) -> Self {
        Self::default()
            .with_long("text", Some(&content.text))
            .with("source.ref", content.source.r#ref.as_ref())
            .with("category", content.category.as_ref())
            .with_list("tags", &content.tags)
            .with("key", content.key.as_ref())
            .with("purpose", content.purpose.as_ref())
            .with("session", content.session.as_ref())
            .with("quote", content.quote.as_ref())
    }

    pub fn check_sizes(&self) -> Result<()> {
        for field in &self.0 {
            if field.text.len() > field.limit {
                return Err(errors::over_limit(field.path(), format!("{} KiB", field.limit / 1024)));
            }
            if field.index.is_some_and(|index| index >= limits::LABELS_PER_FIELD) {
                return Err(errors::too_many_entries(field.name, limits::LABELS_PER_FIELD));
            }
        }
        Ok(())
    }
}

impl Field<'_> {
    fn path(&self) -> String {
        self.index.map_or(self.name.into(), |index| format!("{}[{index}]", self.name))
    }

    pub fn reason(&self, rule: Rule, span: Span) -> Reason {
        Reason { field: Some(self.path()), span: Some(span), ..rule.into() }
    }
}
