//! What a memory says, now and before. A text is stored only if it is `Screened`, or read here from the store itself.

use mempane_domain::{ActorId, Content, MemoryId, Record, Version, micros, tidy_all};
use mempane_gate::{
    Text,
    judge::{PastContent, Screened},
};
use mempane_protocol::{Change, Kind, Result, Time, errors, json, limits};
use rusqlite::params;

use super::{hashes, save_subjects};
use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    steps,
};

/// Who makes a revision, when, and of what sort.
#[derive(Clone, Copy)]
pub struct Revising<'a> {
    pub change: Change,
    pub editor: &'a ActorId,
    pub now: Time,
}

/// What a write that repeats a memory may bring to it.
#[derive(Clone, Copy)]
pub struct Takeover {
    pub source: bool,
    pub labels: bool,
}

/// The row of `contents` that has one of a memory's revisions, the current one included.
pub(crate) fn content_row(db: &ReadDb, memory: &MemoryId, revision: u32) -> Result<i64> {
    let sql = "SELECT content FROM memories WHERE id = ?1 AND revision = ?2
        UNION ALL SELECT content FROM revisions WHERE memory = ?1 AND revision = ?2";
    db.value(sql, (memory, revision))?.ok_or_else(errors::no_such_revision)
}

fn stored_content(db: &ReadDb, memory: &MemoryId, revision: u32) -> Result<Content> {
    let row = content_row(db, memory, revision)?;
    db.one("SELECT body FROM contents WHERE id = ?", [row], |row| row.json(0))?
        .ok_or_else(errors::store_damaged)
}

/// Keeps what is stored as an earlier revision, and saves this content and the record's people as the next.
pub fn revise(
    db: &WriteDb,
    record: &mut Record,
    content: Screened<Content>,
    revising: Revising,
) -> Result<()> {
    revise_with(db, record, content.into_inner(), revising)
}

/// The next revision says what an earlier one did.
pub fn revise_back_to(db: &WriteDb, record: &mut Record, revision: u32, revising: Revising) -> Result<()> {
    let content = stored_content(db, &record.id, revision)?;
    revise_with(db, record, content, revising)
}

/// Adds the category and purpose of a memory that it derives from to its limits. Returns whether any was new.
pub fn inherit_limits(
    db: &WriteDb,
    derived: &mut Record,
    parent: &Record,
    revising: Revising,
) -> Result<bool> {
    let parent = stored_content(db, &parent.id, parent.revision)?;
    let own = stored_content(db, &derived.id, derived.revision)?;
    let mut limited = own.clone();
    let category = parent.chosen_category().filter(|new| !own.inherited_categories.contains(new));
    limited.inherited_categories.extend(category.cloned());
    limited.inherited_purposes.extend(parent.purpose.filter(|new| !own.inherited_purposes.contains(new)));
    if limited == own {
        return Ok(false);
    }
    revise_with(db, derived, limited, revising).map(|()| true)
}

/// Gives a memory the source or the labels of a write that repeats it. Only what is new makes a revision.
pub fn take_over(
    db: &WriteDb,
    existing: &mut Record,
    repeat: Screened<Content>,
    takeover: Takeover,
    revising: Revising,
) -> Result<()> {
    if !takeover.source && !takeover.labels {
        return Ok(());
    }
    let new = repeat.into_inner();
    let mut content = stored_content(db, &existing.id, existing.revision)?;
    if takeover.labels {
        if let Some(category) = new.chosen_category() {
            content.category = Some(category.clone());
            content.filed = false;
        }
        content.tags = tidy_all([content.tags, new.tags].concat());
        content.tags.truncate(limits::LABELS_PER_FIELD);
        content.kind = if new.kind == Kind::Procedural { new.kind } else { content.kind };
        content.purpose = new.purpose.or(content.purpose);
        content.importance = new.importance.or(content.importance);
        content.valid_until = new.valid_until.or(content.valid_until);
    }
    if takeover.source {
        content.source = new.source;
    } else if content == existing.content {
        return Ok(());
    }
    revise_with(db, existing, content, revising)
}

/// Gives a memory the quote of a write that repeats it.
pub fn take_quote(
    db: &WriteDb,
    existing: &mut Record,
    repeat: &Screened<Content>,
    revising: Revising,
) -> Result<()> {
    let content =
        Content { quote: repeat.quote.clone(), ..stored_content(db, &existing.id, existing.revision)? };
    revise_with(db, existing, content, revising)
}

/// For a memory that outlasts its import, and so needs a reference that does without that. It is no revision.
pub fn detach_reference(db: &WriteDb, record: &Record, reference: Option<Screened<Text>>) -> Result<()> {
    let mut content = stored_content(db, &record.id, record.revision)?;
    content.carried = true;
    content.source.r#ref = reference.map(|reference| reference.into_inner().text).or(content.source.r#ref);
    let stored = contents::append(db, json(&content).as_bytes())?;
    db.run("UPDATE memories SET content = ? WHERE n = ?", (stored, record.n)).map(drop)
}

/// For a guess of Mempane's own, which is no revision. The name is one of the project's.
pub fn file_under(db: &WriteDb, record: &Record, category: Option<&String>) -> Result<()> {
    let stored = stored_content(db, &record.id, record.revision)?;
    let content = Content { category: category.cloned(), filed: category.is_some(), ..stored };
    let row = contents::append(db, json(&content).as_bytes())?;
    db.run("UPDATE memories SET content = ? WHERE n = ?", (row, record.n)).map(drop)
}

pub fn count_revisions(db: &ReadDb, memories: &[MemoryId]) -> Result<u32> {
    db.count(
        "SELECT count(*) FROM revisions WHERE memory IN (SELECT value FROM json_each(?))",
        [json(&memories)],
    )
}

pub fn delete_revision(db: &WriteDb, memory: &MemoryId, revision: u32) -> Result<()> {
    // A line that is out of its file may still have that revision's words.
    db.run("UPDATE file_lines SET content = NULL WHERE memory = ? AND content IS NOT NULL", [memory])?;
    db.run("DELETE FROM revisions WHERE memory = ? AND revision = ?", (memory, revision)).map(drop)
}

pub fn delete_history(db: &WriteDb, memory: &MemoryId) -> Result<()> {
    steps::rule_out_undo(db);
    db.run("DELETE FROM revisions WHERE memory = ?", [memory])?;
    db.run("DELETE FROM former_subjects WHERE memory = ?", [memory]).map(drop)
}

pub(crate) fn revise_with(
    db: &WriteDb,
    record: &mut Record,
    content: Content,
    revising: Revising,
) -> Result<()> {
    let Revising { change, editor, now } = revising;
    steps::note(db, &record.id)?;
    db.run(
        "INSERT OR IGNORE INTO former_subjects SELECT person, memory FROM subjects WHERE memory = ?",
        [&record.id],
    )?;
    let current = db.value("SELECT content FROM memories WHERE n = ?", [record.n])?.unwrap_or_default();
    db.run(
        "INSERT INTO revisions SELECT id, revision, updated_at, editor, change,
             coalesce((SELECT group_concat(person, ' ') FROM subjects WHERE memory = m.id), ''), ?, confirmed, trust
        FROM memories m WHERE n = ?",
        (contents::copy(db, current)?, record.n),
    )?;
    db.run("DELETE FROM vectors WHERE memory = ?", [&record.id])?;
    let stored = contents::append(db, json(&content).as_bytes())?;
    record.content = content;
    record.revision += 1;
    record.change = change;
    record.editor = editor.clone();
    record.updated_at = now;
    db.run(
        "UPDATE memories SET revision = ?, change = ?, editor = ?, updated_at = ?, key_hash = ?, content = ?
         WHERE n = ?",
        (record.revision, change.as_str(), editor, micros(now), hashes(db, record).1, stored, record.n),
    )?;
    save_subjects(db, record)
}

/// For history that comes with a memory from another store.
pub fn add_version(
    db: &WriteDb,
    memory: &MemoryId,
    version: &Version,
    content: &Screened<PastContent>,
) -> Result<()> {
    for person in &version.subjects {
        db.run("INSERT OR IGNORE INTO former_subjects VALUES (?, ?)", (person, memory))?;
    }
    db.run(
        "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            memory,
            version.revision,
            micros(version.at),
            version.actor,
            version.change.as_str(),
            version.subjects.join(" "),
            contents::put(db, content)?,
            version.confirmed,
            version.trust
        ],
    )
    .map(drop)
}

/// Gives it the revision and content that it had at that time.
pub fn rewind(db: &ReadDb, record: &mut Record, time: Time) -> Result<()> {
    if record.updated_at > time
        && let Some(then) = versions(db, record)?.into_iter().rfind(|version| version.at <= time)
    {
        record.revision = then.revision;
        record.content = then.content;
    }
    Ok(())
}

/// Oldest first, ending with the current one.
pub fn versions(db: &ReadDb, record: &Record) -> Result<Vec<Version>> {
    let mut versions = db.all(
        "SELECT revision, at, actor, change, subjects, body, confirmed, trust FROM revisions r JOIN contents c ON c.id = r.content
         WHERE memory = ? ORDER BY revision",
        [&record.id],
        |row| {
            Ok(Version {
                revision: row.get(0)?,
                at: row.time(1)?,
                actor: row.get(2)?,
                change: row.word(3)?,
                subjects: row.ids(4)?,
                content: row.json(5)?,
confirmed: row.get(6)?,
trust: row.get(7)?,
            })
        },
    )?;
    versions.push(Version {
        revision: record.revision,
        at: record.updated_at,
        actor: record.editor.clone(),
        change: record.change,
        subjects: record.subjects.clone(),
        content: record.content.clone(),
        confirmed: record.confirmed,
        trust: Some(record.trust),
    });
    Ok(versions)
}
