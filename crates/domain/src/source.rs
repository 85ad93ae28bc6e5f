//! What a memory's source means for its trust, and which memories have one source: one file, one host or one import.

use std::path::Path;

use mempane_protocol::{NAMED_SOURCE, SourceType};

use crate::{
    records::{Content, ProjectRow, Record},
    text::among,
};

pub const CONFIRMED: u8 = 5;
pub const IMPORTED: u8 = 3;
pub const OUTSIDE: u8 = 1;

/// Some of these are top-level domains too, but far more often they end a file's name.
const FILE_ENDINGS: &str = "md markdown mdc txt text rst adoc org json jsonl ndjson af csv tsv toml yaml yml xml ini cfg conf env \
    lock log html htm css pdf doc docx xls xlsx ppt pptx odt ods eml zip gz png jpg rs py js mjs jsx ts tsx vue go rb php java kt \
    swift c h cpp hpp cs sh sql tf ipynb";

pub fn trust(source: SourceType) -> u8 {
    match source {
        SourceType::Record => 4,
        SourceType::User | SourceType::Import => IMPORTED,
        SourceType::Inferred | SourceType::Summary => 2,
        SourceType::External => OUTSIDE,
    }
}

/// What a reference names, without the place in it.
#[derive(Debug, PartialEq)]
pub enum Named {
    /// A host, a full path, or a reference that is neither.
    Anywhere(String),
    /// A path from some folder. The same one from another folder is another file.
    Relative(String),
}

fn has_file_ending(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| among(FILE_ENDINGS, &ending.to_lowercase()))
}

fn host(reference: &str) -> Option<String> {
    let after_scheme = reference.split_once("://").map_or(reference, |(_, rest)| rest);
    let authority = after_scheme.split(['/', '\\', '?', '#']).next()?;
    let host = authority.rsplit('@').next()?.split([':', '>']).next()?.trim_end_matches('.').to_lowercase();
    let has_domain = host.rsplit_once('.').is_some_and(|(name, domain)| {
        !name.is_empty()
            && !name.starts_with('.')
            && domain.len() > 1
            && domain.chars().all(char::is_alphabetic)
    });
    let is_address = after_scheme != reference
        || authority.contains('@')
        || host.starts_with("www.")
        || (has_domain && !has_file_ending(&host));
    (is_address && !host.is_empty() && !host.contains(' '))
        .then(|| host.strip_prefix("www.").unwrap_or(&host).into())
}

/// Without `:12`, `:12:4`, `:12-20` or `#L12`.
fn without_place(file: &str) -> &str {
    let mut file =
        file.rsplit_once('#').filter(|(name, _)| name.contains('.')).map_or(file, |(name, _)| name);
    let is_line = |place: &str| {
        place.starts_with(|c: char| c.is_ascii_digit())
            && place.chars().all(|c| c.is_ascii_digit() || c == '-')
    };
    while let Some((name, _)) = file.rsplit_once(':').filter(|(_, place)| is_line(place)) {
        file = name;
    }
    file
}

/// An import's own references are always a file and a line, whatever the file is called.
pub fn named(reference: &str, is_imported: bool) -> Named {
    let reference = reference.split(NAMED_SOURCE).next().unwrap_or_default().trim();
    let reference = reference.strip_prefix("file://").unwrap_or(reference);
    let file = without_place(reference);
    let is_place_in_import = is_imported && file != reference && !reference.contains("://");
    match host(reference).filter(|_| !is_place_in_import) {
        Some(host) => Named::Anywhere(host),
        None if Path::new(file).is_absolute() => Named::Anywhere(file.into()),
        None if is_place_in_import
            || has_file_ending(file)
            || (file.contains('/') && !file.contains(':')) =>
        {
            Named::Relative(file.trim_start_matches("./").into())
        }
        None => Named::Anywhere(reference.into()),
    }
}

/// The host, the file or the reference, as the reference spells it.
pub fn origin(reference: &str) -> String {
    let (Named::Anywhere(name) | Named::Relative(name)) = named(reference, false);
    name
}

pub fn named_by(record: &Record) -> Option<Named> {
    record
        .content
        .source
        .r#ref
        .as_deref()
        .map(|reference| named(reference, record.author == mempane_protocol::IMPORT))
}

/// The full path of a file that an agent names from its project's folder.
pub fn file_in(project: &ProjectRow, content: &Content) -> Option<String> {
    match named(content.source.r#ref.as_deref()?, false) {
        Named::Relative(file) => Some(in_project(project, &file)),
        Named::Anywhere(_) => None,
    }
}

/// A project without a folder stands in for it with its id.
pub fn in_project(project: &ProjectRow, file: &str) -> String {
    Path::new(project.content.path.as_deref().unwrap_or(&project.id)).join(file).to_string_lossy().into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn origins() {
        let cases = [
            ("https://WWW.Example.org:8443/a?b=c", "example.org"),
            ("https://example.org@other.example/", "other.example"),
            ("Billing <pay@mail.example.net>", "mail.example.net"),
            ("notes/MEMORY.md:12", "notes/MEMORY.md"),
            ("crm:4711", "crm:4711"),
            ("blog.example/b", "blog.example"),
            ("x.md#L10-L12", "x.md"),
            ("./next.js/page.tsx:3:14", "next.js/page.tsx"),
            ("file:///srv/notes/x.md:4", "/srv/notes/x.md"),
        ];
        for (reference, origin) in cases {
            assert_eq!(super::origin(reference), origin);
        }
    }
}
