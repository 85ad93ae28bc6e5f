//! Lines of a Markdown file that are for programs: tags, imports, comments and separators.

use std::sync::LazyLock;

use regex::Regex;

static BARE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:</?[A-Za-z][\w-]*(?: +[\w-]+=[^<>]*)?/?>|@[\w~./-]*[./][\w-]+)$")
        .expect("the pattern is valid")
});

/// The text with those lines made empty, and the number of the first line of each, from 0.
pub fn set_aside(text: &str) -> (String, Vec<u32>) {
    let (mut prose, mut places) = (String::with_capacity(text.len()), Vec::new());
    let (mut in_fence, mut in_comment) = (false, false);
    let last_comment_end = text.rfind("-->\n").unwrap_or(0);
    let mut at = 0;
    for (number, line) in (0..).zip(text.lines()) {
        in_fence ^= !in_comment && ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        let is_only_comment =
            line.split_once("-->").map_or(at < last_comment_end, |(_, rest)| rest.is_empty());
        let opens_comment = line.starts_with("<!--") && is_only_comment;
        // A `<details>` ends the section that its summary heads.
        let is_bare = BARE.is_match(line) && !line.contains("details") && !line.contains("summary");
        let starts = !in_fence && !in_comment && (opens_comment || is_bare);
        places.extend(starts.then_some(number));
        let after_comment = line.split_once("-->").map_or("", |(_, rest)| rest);
        prose += match () {
            () if in_comment => after_comment.trim_start(),
            () if starts || (!in_fence && line.trim() == "§") => "",
            () => line,
        };
        prose.push('\n');
        in_comment = (in_comment || (starts && opens_comment)) && !line.contains("-->");
        at += line.len() + 1;
    }
    (prose, places)
}
