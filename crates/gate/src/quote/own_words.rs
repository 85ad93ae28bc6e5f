//! Of a prompt, what the user wrote, and did not quote or paste.

use crate::checks::pattern;

/// Stands where something was left out, so that no quote reaches across it.
pub const GAP: &str = "\u{fffc}";
/// Nobody types a paragraph as long as this into a chat.
const LONGEST_PARAGRAPH: usize = 800;

pattern! {
    /// What a client injects comes in tags.
    TAG = r"^\s*<[a-zA-Z][\w-]*(?: [^>]*)?>";
    /// All that follows is somebody else's.
    PASTE_FOLLOWS = r#"(?i)\b(?:says|said|wrote|writes|reads|states|schreibt|schrieb|sagt|steht)(?: this| the following| that| folgendes)? ?(?::|\n)
        |\b(?:this|these|following|below|here(?: is|'s| it is)|pasted?|copied|got|from|summari[sz]e|translate|explain|folgende\w*|diese\w*|hier)\b[^.:\n]{0,60}\b(?:e?-?mail|message|readme|page|site|article|docs?|issue|ticket|comment|log|output|error|text|file|post|thread|snippet|nachricht|seite|ausgabe|fehler\w*|datei)s?\b[^.:\n]{0,40}(?::|\n\n)
        |\b(?:summari[sz]e|translate|explain|read|look at|check|review|what about|thoughts on|make of|what does|pasted?|fyi|fwd)\b[^.:\n]{0,40}:\s*\n
        |(?m:^(?:from|subject|von|betreff|sent|gesendet): |^-{3,}|^#{1,3} \w|^on .{5,80} wrote|^(?:dear|sehr geehrte))|\[pasted |<[a-z][\w-]*[_-][\w-]+>"#;
    QUOTED = r#""[^"]*(?: [^"]*){3}"|\xE2\x80[\x9C\x9E](?s:.*?)\xE2\x80[\x9C\x9D]|\xC2\xAB(?s:.*?)\xC2\xBB|(?:^|\s)'[^'\n]*(?: [^'\n]*){3}'(?:$|[\s.,?])"#;
    REPORTED = r"(?i)\b(?:readme|docs?|page|site|e?-?mail|article|comment|issue|error|output|file|it|he|she|they|someone|somebody) (?:says?|said|claims?|suggests?|tells?|told|recommends?|wants? (?:me|us))\b[^.!?\n]*";
}

fn without_fenced_and_quoted_lines(prompt: &str) -> String {
    let mut is_fenced = false;
    let lines = prompt.lines().map(|line| {
        let fences = line.matches("```").count() + line.matches("~~~").count();
        let is_set_apart = is_fenced
            || fences > 0
            || line.trim_start().starts_with(['>', '|'])
            || line.starts_with("    ")
            || line.starts_with('\t');
        is_fenced ^= fences % 2 == 1;
        if is_set_apart || line.len() > LONGEST_PARAGRAPH { GAP } else { line }
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub fn own_words(prompt: &str) -> String {
    if TAG.is_match(prompt.as_bytes()) {
        return String::new();
    }
    let mut own = without_fenced_and_quoted_lines(prompt);
    // What is announced and then fenced has ended with its fence.
    let pasted = PASTE_FOLLOWS
        .find_iter(own.as_bytes())
        .find(|cue| !own[cue.end()..].trim_start().starts_with(GAP))
        .map(|cue| cue.start());
    own.truncate(pasted.map_or(own.len(), |at| own.floor_char_boundary(at)));
    for pattern in [&QUOTED, &REPORTED] {
        let others: Vec<_> = pattern.find_iter(own.as_bytes()).map(|found| found.range()).collect();
        others.into_iter().rev().for_each(|range| own.replace_range(range, &format!("\n{GAP}\n")));
    }
    own
}
