use mempane_protocol::{Change, Kind, Result, Source, State, Time};
use rusqlite::{Row, params};

use super::{Columns, Db, Hash, contents, micros, running_days::Day, steps, tombstones::Statement};
use crate::{gate::Screened, text};

/// The part of a memory that a revision keeps.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Content {
    pub text: String,
    pub kind: Kind,
    pub source: Source,
    pub category: Option<String>,
    /// Mempane chose the category.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub filed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    pub key: Option<String>,
    pub purpose: Option<String>,
    pub confidence: Option<f64>,
    pub importance: Option<f64>,
    pub session: Option<String>,
    pub observed_at: Option<Time>,
    pub valid_until: Option<Time>,
    /// Those of the memories that it derives from: a grant must allow them too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited_categories: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited_purposes: Vec<String>,
    /// Its reference was not made by the import that it belongs to, so it names no file of that import.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub carried: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Record {
    pub n: i64,
    pub id: String,
    pub project: String,
    /// Never `expired`, which follows from the time: see `state_at`.
    pub state: State,
    pub paused: bool,
    pub pinned: bool,
    pub confirmed: bool,
    pub trust: u8,
    pub revision: u32,
    pub change: Change,
    pub author: String,
    /// Who made the current revision.
    pub editor: String,
    pub created_at: Time,
    pub updated_at: Time,
    /// Follows from the fields below and the project's rules: see `lifetime::schedule`.
    pub expires_at: Option<Time>,
    /// A date that somebody set.
    pub chosen_end: Option<Time>,
    /// The owner or a file set that date, so it stands in place of the source's lifetime.
    pub end_is_firm: bool,
    /// When its source's lifetime last started anew.
    pub used_at: Time,
    pub written_day: Day,
    pub used_day: Day,
    /// When its date or its retention period was first seen to be over.
    pub ended_day: Option<Day>,
    /// The clock had just been set far back when it was written.
    pub age_in_doubt: bool,
    pub review_at: Option<Time>,
    pub retired_at: Option<Time>,
    pub superseded_by: Option<String>,
    pub session: Option<String>,
    /// The import that brought it.
    pub batch: Option<String>,
    pub reads: u32,
    pub last_read_at: Option<Time>,
    /// Sorted.
    pub subjects: Vec<String>,
    pub content: Content,
}

impl Content {
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let labels = [&self.source.r#ref, &self.category, &self.key, &self.purpose, &self.session]
            .into_iter()
            .flatten();
        [&self.text]
            .into_iter()
            .chain(labels)
            .chain(&self.tags)
            .chain(&self.inherited_categories)
            .chain(&self.inherited_purposes)
    }
}

pub fn state_at(stored: State, expires_at: Option<i64>, now: i64) -> State {
    match stored {
        State::Active if expires_at.is_some_and(|end| end <= now) => State::Expired,
        other => other,
    }
}

impl Record {
    pub fn state_at(&self, now: Time) -> State {
        state_at(self.state, self.expires_at.map(micros), micros(now))
    }

    /// The import whose file its reference names.
    pub fn source_batch(&self) -> Option<&String> {
        self.batch.as_ref().filter(|_| !self.content.carried)
    }

    pub fn statement(&self) -> Statement<'_> {
        Statement { project: &self.project, text: &self.content.text, subjects: &self.subjects }
    }
}

/// Equal for repeats. An event with no time of its own counts as one a day.
pub fn fingerprint(db: &Db, project: &str, content: &Content, subjects: &[String], written: Time) -> Hash {
    let when = match (content.kind, content.observed_at) {
        (Kind::Episodic, Some(observed)) => micros(observed).to_string(),
        (Kind::Episodic, None) => written.date_naive().to_string(),
        _ => String::new(),
    };
    let key = content.key.as_deref().unwrap_or_default();
    db.secret.hash("memory", &[project, &text::canonical(&content.text), &subjects.join(" "), key, &when])
}

pub fn key_hash(db: &Db, project: &str, key: &str) -> Hash {
    db.secret.hash("memory key", &[project, key])
}

macro_rules! select {
    ($condition:literal) => {
        concat!(
            "SELECT n, m.id, project, state, paused, pinned, confirmed, trust, revision, change, author, editor,
                    created_at, updated_at, expires_at, end_is_firm, review_at, retired_at, superseded_by, session, batch, reads, last_read_at,
                    (SELECT group_concat(person, ' ') FROM subjects WHERE memory = m.id), body,
                chosen_end, used_at, written_day, used_day, ended_day, age_in_doubt
            FROM memories m JOIN contents c ON c.id = m.content WHERE ",
            $condition
        )
    };
}

fn read(row: &Row) -> rusqlite::Result<Record> {
    let mut subjects = row.ids(23)?;
    subjects.sort();
    Ok(Record {
        n: row.get(0)?,
        id: row.get(1)?,
        project: row.get(2)?,
        state: row.word(3)?,
        paused: row.get(4)?,
        pinned: row.get(5)?,
        confirmed: row.get(6)?,
        trust: row.get(7)?,
        revision: row.get(8)?,
        change: row.word(9)?,
        author: row.get(10)?,
        editor: row.get(11)?,
        created_at: row.time(12)?,
        updated_at: row.time(13)?,
        expires_at: row.maybe_time(14)?,
        chosen_end: row.maybe_time(25)?,
        end_is_firm: row.get(15)?,
        used_at: row.time(26)?,
        written_day: row.get(27)?,
        used_day: row.get(28)?,
        ended_day: row.get(29)?,
        age_in_doubt: row.get(30)?,
        review_at: row.maybe_time(16)?,
        retired_at: row.maybe_time(17)?,
        superseded_by: row.get(18)?,
        session: row.get(19)?,
        batch: row.get(20)?,
        reads: row.get(21)?,
        last_read_at: row.maybe_time(22)?,
        subjects,
        content: row.json(24)?,
    })
}

pub fn get(db: &Db, id: &str) -> Result<Option<Record>> {
    db.one(select!("m.id = ?"), [id], read)
}

/// Those of them that still exist.
pub fn get_all(db: &Db, ids: &[String]) -> Result<Vec<Record>> {
    ids.iter().filter_map(|id| get(db, id).transpose()).collect()
}

pub fn numbered(db: &Db, n: i64) -> Result<Option<Record>> {
    db.one(select!("n = ?"), [n], read)
}

pub fn all_numbered(db: &Db, numbers: impl IntoIterator<Item = i64>) -> Result<Vec<Record>> {
    numbers.into_iter().filter_map(|n| numbered(db, n).transpose()).collect()
}

pub fn with_fingerprint(db: &Db, fingerprint: Hash) -> Result<Vec<Record>> {
    db.all(select!("fingerprint = ? AND state IN ('active', 'pending')"), [fingerprint], read)
}

pub fn active_with_key(db: &Db, project: &str, key: &str) -> Result<Vec<Record>> {
    db.all(select!("key_hash = ? AND state = 'active'"), [key_hash(db, project, key)], read)
}

pub fn replaced_by(db: &Db, id: &str) -> Result<Vec<Record>> {
    db.all(select!("superseded_by = ?"), [id], read)
}

/// In the order written.
pub fn each_in(db: &Db, project: &str, visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
    db.each(select!("project = ? ORDER BY n"), [project], read, visit)
}

pub fn insert(db: &Db, record: &mut Record, content: Screened<Content>) -> Result<()> {
    record.n = db.next_number();
    let stored = contents::put(db, &content)?;
    record.content = content.into_inner();
    let (fingerprint, key_hash) = hashes(db, record);
    let r = &*record;
    db.run(
        "INSERT INTO memories (n, id, project, state, paused, pinned, confirmed, trust, revision, change, author,
             editor, created_at, updated_at, expires_at, end_is_firm, review_at, retired_at, superseded_by, session, batch, fingerprint, key_hash, content,
            chosen_end, used_at, written_day, used_day, ended_day, age_in_doubt)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            r.n,
            r.id,
            r.project,
            r.state.as_str(),
            r.paused,
            r.pinned,
            r.confirmed,
            r.trust,
            r.revision,
            r.change.as_str(),
            r.author,
            r.editor,
            micros(r.created_at),
            micros(r.updated_at),
            r.expires_at.map(micros),
            r.end_is_firm, r.review_at.map(micros), r.retired_at.map(micros), r.superseded_by, r.session,
            r.batch,
            fingerprint,
            key_hash, stored, r.chosen_end.map(micros), micros(r.used_at), r.written_day, r.used_day, r.ended_day, r.age_in_doubt],
    )?;
    link_subjects(db, r)
}

fn hashes(db: &Db, record: &Record) -> (Hash, Option<Hash>) {
    (
        fingerprint(db, &record.project, &record.content, &record.subjects, record.created_at),
        record.content.key.as_ref().map(|key| key_hash(db, &record.project, key)),
    )
}

fn link_subjects(db: &Db, record: &Record) -> Result<()> {
    for person in &record.subjects {
        db.run("INSERT INTO subjects VALUES (?, ?)", (&record.id, person))?;
    }
    Ok(())
}

/// Saves state, flags, trust and dates. Callers go through `lifetime::save`, which works out the expiry.
pub fn save_standing(db: &Db, r: &Record) -> Result<()> {
    steps::note(db, &r.id)?;
    db.run(
        "UPDATE memories SET state = ?, paused = ?, pinned = ?, confirmed = ?, trust = ?, expires_at = ?, chosen_end = ?,
            end_is_firm = ?, used_at = ?, used_day = ?, ended_day = ?, review_at = ?, retired_at = ?, superseded_by = ?
        WHERE n = ?",
        params![r.state.as_str(), r.paused, r.pinned, r.confirmed, r.trust, r.expires_at.map(micros), r.chosen_end.map(micros), r.end_is_firm, micros(r.used_at), r.used_day, r.ended_day, r.review_at.map(micros), r.retired_at.map(micros), r.superseded_by, r.n],
    )
    .map(drop)
}

/// Forgetting rules leave it alone until then.
pub fn spare(db: &Db, memory: &str, until: Option<i64>) -> Result<()> {
    steps::note(db, memory)?;
    db.run("DELETE FROM spared WHERE memory = ?", [memory])?;
    db.run("INSERT INTO spared SELECT ?1, ?2 WHERE ?2 IS NOT NULL", (memory, until)).map(drop)
}

pub fn note_absence(db: &Db, memory: &str, since: Time, until: Time) -> Result<()> {
    db.run("INSERT OR REPLACE INTO absences VALUES (?, ?, ?)", (memory, micros(since), micros(until)))
        .map(drop)
}

pub fn save_subjects(db: &Db, record: &Record) -> Result<()> {
    steps::note(db, &record.id)?;
    db.run("DELETE FROM subjects WHERE memory = ?", [&record.id])?;
    link_subjects(db, record)?;
    db.run("UPDATE memories SET fingerprint = ? WHERE n = ?", (hashes(db, record).0, record.n)).map(drop)
}

/// Keeps what is stored as an earlier revision, and saves this content and the record's people as the next.
pub fn revise(
    db: &Db,
    record: &mut Record,
    content: Screened<Content>,
    (change, editor, now): (Change, &str, Time),
) -> Result<()> {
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
    let stored = contents::put(db, &content)?;
    record.content = content.into_inner();
    (record.revision, record.change, record.editor, record.updated_at) =
        (record.revision + 1, change, editor.into(), now);
    db.run(
        "UPDATE memories SET revision = ?, change = ?, editor = ?, updated_at = ?, key_hash = ?, content = ?
         WHERE n = ?",
        (record.revision, change.as_str(), editor, micros(now), hashes(db, record).1, stored, record.n),
    )?;
    save_subjects(db, record)
}

/// For a change that is no revision, and leaves the text and the key as they are.
pub fn relabel(db: &Db, record: &Record, content: &Screened<Content>) -> Result<()> {
    db.run("UPDATE memories SET content = ? WHERE n = ?", (contents::put(db, content)?, record.n)).map(drop)
}

pub fn relabel_version(db: &Db, memory: &str, revision: u32, content: &Screened<Content>) -> Result<()> {
    let row = (contents::put(db, content)?, memory, revision);
    db.run("UPDATE revisions SET content = ? WHERE memory = ? AND revision = ?", row).map(drop)
}

/// For history that comes with a memory from another store.
pub fn add_version(db: &Db, memory: &str, version: &Version, content: &Screened<Content>) -> Result<()> {
    for person in &version.subjects {
        db.run("INSERT OR IGNORE INTO former_subjects VALUES (?, ?)", [person, memory])?;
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

pub struct Version {
    pub confirmed: bool,
    /// Format 1 did not keep it.
    pub trust: Option<u8>,
    pub revision: u32,
    pub at: Time,
    pub actor: String,
    pub change: Change,
    pub subjects: Vec<String>,
    pub content: Content,
}

/// Gives it the revision and content that it had at that time.
pub fn rewind(db: &Db, record: &mut Record, time: Time) -> Result<()> {
    if record.updated_at > time
        && let Some(then) = versions(db, record)?.into_iter().rfind(|version| version.at <= time)
    {
        (record.revision, record.content) = (then.revision, then.content);
    }
    Ok(())
}

/// Oldest first, ending with the current one.
pub fn versions(db: &Db, record: &Record) -> Result<Vec<Version>> {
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
