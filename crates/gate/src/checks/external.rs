//! Outside content is kept only as a short fact with a reference.

use mempane_domain::Content;
use mempane_protocol::{Kind, Rule, limits};

use super::pattern;

pattern! {
    MARKUP = r"(?i)<!doctype|<\?xml|<(?:html|head|body|script|style|iframe)[ >]|<(?:div|span|p|a|li|td|h\d)\b[^>]*>[^<]*</|(?m)^HTTP/\d|^Traceback \(most";
}

pub fn objections(content: &Content) -> impl Iterator<Item = Rule> {
    let text = content.text.trim();
    let is_json = text.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let objections = [
        (Rule::ExternalLong, text.chars().count() > limits::EXTERNAL_CHARS),
        (Rule::ExternalReference, content.source.r#ref.is_none()),
        (Rule::ExternalRaw, is_json || MARKUP.is_match(text.as_bytes())),
        (Rule::ExternalProcedure, content.kind == Kind::Procedural),
    ];
    objections.into_iter().filter_map(|(rule, applies)| applies.then_some(rule))
}
