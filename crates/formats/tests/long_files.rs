//! A file that is read through a moving window gives the same as a short one: no record is lost, torn or misplaced.

use mempane_formats::{Item, read_path};

/// Each record's line and text.
fn read(name: &str, content: &[u8]) -> Vec<(u32, String)> {
    let folder = tempfile::tempdir().unwrap();
    let mut records = Vec::new();
    std::fs::write(folder.path().join(name), content).unwrap();
    let mut sink = |item| {
        match item {
            Item::Record(record) => records.push((record.line, record.write.text)),
            Item::Problem(problem) => panic!("{name}: {problem:?}"),
            _ => {}
        }
        Ok(())
    };
    read_path(&folder.path().join(name), Default::default(), &mut sink).unwrap();
    records
}

fn utf16_with_crlf(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// `written` is how a text stands in the file, and `expected` what it is read as.
fn check(
    name: &str,
    bytes: usize,
    [start, end]: [&str; 2],
    written: impl Fn(&str) -> String,
    expected: impl Fn(&str) -> String,
) {
    let mut content = start.to_owned();
    let mut records = Vec::new();
    let mut line = 1 + start.matches('\n').count() as u32;
    while content.len() < bytes {
        let text = format!(
            "Größe {} ist {}.",
            records.len(),
            "groß 🌱 ".repeat(1 + records.len() % 7 * bytes / 100_000).trim()
        );
        let part = written(&text);
        records.push((line, expected(&text)));
        line += part.matches('\n').count() as u32;
        content += &part;
    }
    let content = content.trim_end_matches([',', '\n']).to_owned() + end;
    for saved in [content.clone().into_bytes(), utf16_with_crlf(&content)] {
        let found = read(name, &saved);
        assert_eq!(found.iter().zip(&records).find(|(found, record)| found != record), None, "{name}");
        assert_eq!(found.len(), records.len(), "{name}");
    }
}

const PROSE: usize = 800 << 10;

#[test]
fn markdown_keeps_its_headings_and_lead_ins() {
    let start = "# Yard\n\nOn the shelves:\n\n";
    check(
        "a.md",
        PROSE,
        [start, ""],
        |text| format!("- {text}\n"),
        |text| format!("Yard › On the shelves: {text}"),
    );
    let with_code = |text: &str| format!("{text}\n```\n\nls\n\n```");
    check(
        "a.md",
        PROSE,
        ["# Yard\n\n", ""],
        |text| with_code(text) + "\n\n",
        |text| format!("Yard: {}", with_code(text)),
    );
}

#[test]
fn a_markdown_table_keeps_its_columns() {
    check(
        "a.md",
        PROSE,
        ["| Note |\n|---|\n", ""],
        |text| format!("| {text} |\n"),
        |text| format!("Note: {text}"),
    );
}

#[test]
fn plain_lines_and_an_exported_page() {
    check("a.txt", PROSE, ["", ""], |text| format!("{text}\n"), str::to_owned);
    let item = |text: &str| format!("- {text}  \n  \\[x\\] _(user, 2031-01-02)_\n");
    check("a.md", PROSE, ["# shop\n\n", ""], item, |text| format!("{text}\n[x]"));
}

#[test]
fn a_spreadsheet_with_line_breaks_in_its_cells() {
    check(
        "a.csv",
        3 << 20,
        ["text,tags\n", ""],
        |text| format!("\"{text}\nMore\",a\n"),
        |text| format!("{text}\nMore"),
    );
}

#[test]
fn json_that_is_too_long_to_parse_as_a_whole() {
    let bytes = 17 << 20;
    check("a.jsonl", bytes, ["", ""], |text| format!("{{\"text\":\"{text}\"}}\n"), str::to_owned);
    check(
        "a.json",
        bytes,
        ["{\"results\":[", "]}"],
        |text| format!("{{\"memory\":\"{text}\"}},"),
        str::to_owned,
    );
}
