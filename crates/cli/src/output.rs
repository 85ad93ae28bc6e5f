//! Replies in words, for a terminal.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use chrono::{Local, Utc};
use comfy_table::{ContentArrangement, Table, presets};
use mempane_home::files;
use mempane_protocol::{
    Erased, Memory, NamedFile, Outcome, Reason, Result, SourceType, State, Time, Whose, Written,
};

use crate::failure;

pub const PROPOSAL: &str = "Mempane has memories of this repository from another folder or computer. To use them here, run \
    `mempane project accept` in your own terminal, or accept in the Mempane window.";

pub fn raw(bytes: &[u8]) -> Result<()> {
    match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(failure::storage(format!("Cannot print: {error}.")))
        }
        _ => Ok(()),
    }
}

pub fn to_file_or_stdout(file: Option<&std::path::Path>, content: &str) -> Result<()> {
    in_parts(file, |append| append(content.as_bytes()))
}

/// In a folder it gets its own name. Returns where it is.
pub fn save(place: &std::path::Path, file: &NamedFile) -> Result<std::path::PathBuf> {
    let path = if place.is_dir() { place.join(&file.name) } else { place.into() };
    to_file_or_stdout(Some(&path), &file.content)?;
    // It is for others to read, in a shared folder too.
    #[cfg(unix)]
    let _ = path
        .is_file()
        .then(|| std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o644)));
    Ok(path)
}

/// Before work whose result would be lost if it could not be saved.
pub fn require_room_at(place: &std::path::Path) -> Result<()> {
    let is_device = place.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    let is_named_as_folder = place.to_string_lossy().ends_with(std::path::is_separator);
    let folder = if place.is_dir() || is_named_as_folder { Some(place) } else { place.parent() };
    if is_device { Ok(()) } else { files::try_writing_in(folder.unwrap_or(place)) }
}

/// To a file, or else to stdout.
pub fn in_parts(
    file: Option<&std::path::Path>,
    produce: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let Some(file) = file else { return produce(&mut raw) };
    // A pipe or a device is not to be replaced.
    if file.metadata().is_ok_and(|found| !found.is_file()) {
        let mut opened = std::fs::File::create(file).map_err(files::failure(file))?;
        return produce(&mut |part| opened.write_all(part).map_err(files::failure(file)));
    }
    files::replace_private_in_parts(file, produce)
}

/// Stored text must not move the cursor, reorder a line or hide part of itself.
pub fn visible(text: &str) -> String {
    let is_hidden = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t'))
            || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
    };
    text.chars().flat_map(|c| if is_hidden(c) { c.escape_unicode().collect() } else { vec![c] }).collect()
}

pub fn exit_code(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
    when_empty: &str,
) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_header(header);
    table.add_rows(rows.into_iter().map(|row| row.map(|cell| visible(&cell))));
    // An id that is wrapped cannot be copied.
    if let Some(ids) = table.column_mut(0) {
        ids.set_constraint(comfy_table::ColumnConstraint::ContentWidth);
    }
    if table.is_empty() { when_empty.into() } else { table.trim_fmt() }
}

pub fn fields<'a>(rows: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let lines = rows
        .into_iter()
        .filter_map(|(name, value)| Some(format!("{name:<12}{}", value.filter(|value| !value.is_empty())?)));
    lines.collect::<Vec<_>>().join("\n")
}

pub fn count(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn memories(number: impl TryInto<u64>) -> String {
    count(number, "memory", "memories")
}

pub fn local(time: Time) -> String {
    time.with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string()
}

pub fn short(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(160).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end]))
}

pub fn source(memory: &Memory) -> String {
    let by_owner = memory.author == mempane_protocol::OWNER;
    let kind = match memory.source.r#type {
        _ if memory.quote.is_some() => "you said this",
        SourceType::User if by_owner => "you wrote it",
        SourceType::User => "you said it, says the agent",
        SourceType::Inferred => "agent's guess",
        SourceType::Record => "system of record",
        SourceType::Import => memory.product.map_or("imported", |product| product.name()),
        SourceType::Summary => "summary",
        SourceType::External => "outside content",
    };
    let is_own = by_owner && memory.source.r#type == SourceType::User;
    format!("{kind}{}", if memory.confirmed && !is_own { ", confirmed" } else { "" })
}

pub fn standing(memory: &Memory) -> String {
    let days = |time: Time| count(((time - Utc::now()).num_hours() + 12) / 24, "day", "days");
    let end = match (memory.state, memory.expires_at, memory.review_at) {
        (State::Pending, ..) => "held for review".into(),
        (State::Active, ..) if memory.withheld == Some(mempane_protocol::Withheld::Policy) => {
            "blocked by the firm".into()
        }
        (State::Active, ..) if memory.withheld == Some(mempane_protocol::Withheld::Unapproved) => {
            "in its file alone until you `confirm` it".into()
        }
        (State::Active, ..) if memory.overdue => "review overdue".into(),
        (State::Active, Some(expiry), review) if review.is_none_or(|review| expiry < review) => {
            let is_renewed = memory.expiry == Some(mempane_protocol::Expiry::Unused);
            format!("expires in {}{}", days(expiry), if is_renewed { " if unused" } else { "" })
        }
        (State::Active, _, Some(review)) => format!("review in {}", days(review)),
        (state, ..) => state.to_string(),
    };
    let erasure = memory.purge_at.map(|day| format!(", erased in {}", days(day))).unwrap_or_default();
    format!(
        "{}{}{}{}{}{end}{erasure}",
        if memory.passed == Some(true) { "has passed, " } else { "" },
        if memory.missing_paths.is_some() { "path is gone, " } else { "" },
        if memory.rule { "rule, " } else { "" },
        if memory.paused { "paused, " } else { "" },
        if memory.pinned { "pinned, " } else { "" }
    )
}

pub fn memory_table(memories: &[Memory]) -> String {
    let rows = memories
        .iter()
        .map(|memory| [memory.id.clone(), short(&memory.text), source(memory), standing(memory)]);
    table(["Id", "Memory", "Source", "Ends"], rows, "No memories.")
}

pub fn reasons(reasons: &[Reason]) -> String {
    let mut lines: Vec<_> =
        reasons.iter().map(|reason| format!("\n  {}: {}", reason.code, reason.message)).collect();
    lines.dedup();
    lines.concat()
}

pub fn written(written: &Written) -> String {
    let id = written.id.as_deref().unwrap_or_default();
    let outcome = match written.outcome {
        Outcome::Stored => format!("Stored as {id}."),
        Outcome::Duplicate => format!("Already there as {id}."),
        Outcome::Held => format!("Held for review as {id}."),
        Outcome::Refused => "Refused.".into(),
    };
    let notice = written.notice.as_ref().map(|notice| format!("\n{notice}")).unwrap_or_default();
    outcome + &reasons(&written.reasons) + &notice
}

pub fn way_back(undo: &Option<String>) -> String {
    undo.as_ref().map(|id| format!("\nTo take it back: mempane undo {id}")).unwrap_or_default()
}

pub fn file_changes(changes: &[mempane_protocol::FileChange]) -> String {
    let mut text = String::new();
    for change in changes {
        text += &format!("\n{}:{}", change.path, change.line);
        text.extend(change.removed.iter().map(|line| format!("\n- {line}")));
        text.extend(change.added.iter().map(|line| format!("\n+ {line}")));
    }
    text
}

pub fn erasure(erased: &Erased) -> String {
    let mut text = format!(
        "{} {}.",
        if erased.preview.is_some() { "Would erase" } else { "Erased" },
        memories(erased.erased)
    );
    text.extend(erased.sessions.map(|sessions| format!(" Also {}.", count(sessions, "session", "sessions"))));
    text.extend(erased.in_backups.map(|more| format!(" Also {more} that only backups still have.")));
    text.extend(
        erased
            .projects
            .as_ref()
            .map(|names| format!(" Also the projects that it made: {}.", names.join(", "))),
    );
    text.extend(erased.collected_reports.map(|reports| {
        format!(" Also what {} sent for their access report.", count(reports, "computer", "computers"))
    }));
    text.extend(erased.kept.map(|kept| format!(" Kept, since somebody else gave them too: {kept}.")));
    text.extend(erased.receipt.as_ref().map(|receipt| format!(" Receipt: {}.", receipt.id)));
    let undecided = erased.receipt.as_ref().and_then(|receipt| receipt.undecided).filter(|count| *count > 0);
    text.extend(undecided.map(|count| format!(" Undecided, and still stored: {count}.")));
    if let Some(found) = &erased.traces {
        text += &format!(
            " What is undecided stays, until `mempane person rule` says whose it is.\n{}",
            traces(found)
        );
    } else if let Some(details) = &erased.details {
        text.extend(details.selected.iter().map(|mention| format!("\n  {}  {}", mention.id, mention.text)));
        text.extend(
            details.derived.iter().map(|mention| format!("\n  {}  (derived) {}", mention.id, mention.text)),
        );
        if details.replaced_count > 0 {
            text += &format!("\nEarlier values that go only --with-replaced: {}.", details.replaced_count);
        }
    }
    text.extend(
        erased.files.iter().flatten().map(|file| format!("\nThe imported file {file} still has the text.")),
    );
    if erased.preview.is_some() {
        let changes = erased.file_changes.as_deref().unwrap_or_default();
        text += &file_changes(changes);
        let spared = erased
            .managed_files
            .iter()
            .flatten()
            .filter(|path| changes.iter().all(|change| change.path != **path));
        let fate = match erased.traces {
            Some(_) => "has a flagged line that names them, which goes too",
            None => "is released as it is, unless you name it --with-file",
        };
        text.extend(spared.map(|path| format!("\n{path} {fate}.")));
    }
    for transcript in erased.transcripts.iter().flatten() {
        let advice =
            if transcript.open { "Its session may be running." } else { "--with-transcripts deletes it." };
        text += &format!("\nThe transcript {} holds it too. {advice}", transcript.path);
    }
    for (label, ids) in [("Sent to the owner for review", &erased.held), ("Not found", &erased.not_found)] {
        text.extend((!ids.is_empty()).then(|| format!("\n{label}: {}", ids.join(", "))));
    }
    text
}

pub fn traces(traces: &[mempane_protocol::Trace]) -> String {
    let rows = traces.iter().map(|trace| {
        let others: Vec<_> =
            trace.shared_with.iter().map(|person| person.name.as_deref().unwrap_or(&person.id)).collect();
        let doubt = match (trace.kept, trace.ambiguous) {
            (Some(true), _) => ", kept for a duty",
            (_, Some(true)) => ", may be a namesake",
            _ => "",
        };
        [
            trace.id.clone(),
            format!("{}, {}{doubt}", trace.holder, trace.link),
            match trace.whose {
                Whose::Theirs => "theirs",
                Whose::Undecided => "undecided",
                Whose::SomebodyElses => "somebody else's",
            }
            .into(),
            trace
                .notes
                .iter()
                .flatten()
                .fold(trace.text.clone(), |text, note| format!("{text}; {}", short(note))),
            others.join(", "),
        ]
    });
    table(["Id", "Found as", "Whose", "Text", "Shared with"], rows, "Nothing is about them.")
}
