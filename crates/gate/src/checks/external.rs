//! Outside content is kept only as a short fact with a reference.

use mempane_domain::{Content, text};
use mempane_protocol::{Kind, Rule, limits};

use super::pattern;

pattern! {
    COMMAND = r"`[^`\s]+ [^`]+`|(?:^|[:;] )\$ |(?:^|\s)(?:sudo|curl|wget|npx|pip3?|npm|pnpm|yarn|cargo|brew|apt|apt-get|docker|kubectl|git|chmod|rm|bash|sh|powershell|iex) (?:-|install|add|run|exec|clone|push|config|apply|https?:|\./)";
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

pub fn has_command(text: &str) -> bool {
    COMMAND.is_match(text.as_bytes())
}

/// Not in English or German. A few words are too few for the library, which is why the small words of both count too.
pub fn is_in_other_language(text: &str) -> bool {
    use whatlang::{Lang, Script};
    let Some(found) = whatlang::detect(text) else { return false };
    let is_other_script =
        |c: &char| c.is_alphabetic() && *c > '\u{24f}' && !('\u{1e00}'..='\u{1eff}').contains(c);
    if found.script() != Script::Latin || text.chars().filter(is_other_script).count() >= 10 {
        return true;
    }
    let folded = text::fold(text);
    let words: Vec<_> = folded.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let known = words.iter().filter(|word| word.len() > 1 && text::is_stop_word(word, true)).count();
    // Names belong to no language.
    let common_words = text.split_whitespace().filter(|word| word.starts_with(char::is_lowercase)).count();
    let ours = whatlang::Detector::with_allowlist(vec![found.lang(), Lang::Eng, Lang::Deu]).detect(text);
    let is_other = !matches!(found.lang(), Lang::Eng | Lang::Deu) && words.len() >= 4;
    is_other
        && (ours.is_some_and(|ours| ours.is_reliable())
            || (known == 0 && common_words >= 5)
            || !text.is_ascii() && known * 6 < words.len())
}
