//! Passes over all texts of one kind, for finding a person. `may_match` gets the stored bytes, and rules out most
//! of them before they are parsed.

use mempane_domain::{
    Content, MemoryId, PersonId, ProjectId, SessionId,
    names::{Hints, Names},
};
use mempane_protocol::Result;
use rusqlite::Params;

use crate::db::{Columns, ReadDb};

#[derive(Clone, Copy)]
pub enum Texts {
    Memories,
    Revisions,
    Proposals,
}

pub struct ScannedText {
    pub memory: MemoryId,
    /// The memory's own, that with `@` and a revision, or a review row's.
    pub id: String,
    pub project: ProjectId,
    pub content: Content,
}

const REVISIONS: &str = "SELECT r.memory, r.memory || '@' || r.revision, project, body
    FROM revisions r JOIN memories m ON m.id = r.memory JOIN contents c ON c.id = r.content";

fn read(row: &rusqlite::Row) -> rusqlite::Result<ScannedText> {
    Ok(ScannedText { memory: row.get(0)?, id: row.get(1)?, project: row.get(2)?, content: row.json(3)? })
}

/// An error from `may_match` ends the pass.
pub fn matching(
    db: &ReadDb,
    texts: Texts,
    mut may_match: impl FnMut(&[u8]) -> Result<bool>,
) -> Result<Vec<ScannedText>> {
    let sql = match texts {
        Texts::Memories => {
            "SELECT m.id, m.id, project, body FROM memories m JOIN contents c ON c.id = m.content"
        }
        Texts::Revisions => REVISIONS,
        Texts::Proposals => {
            "SELECT r.memory, r.id, project, body FROM reviews r JOIN contents c ON c.id = r.content"
        }
    };
    let read_if_wanted = |row: &rusqlite::Row| match may_match(row.get_ref(3)?.as_bytes()?) {
        Ok(true) => read(row).map(|text| Ok(Some(text))),
        unwanted => Ok(unwanted.map(|_| None)),
    };
    let mut found = Vec::new();
    db.each(sql, [], read_if_wanted, |text| text.map(|text| found.extend(text)))?;
    Ok(found)
}

/// The revisions that were about a person, and say something else than their memory does now.
pub fn revisions_about(db: &ReadDb, person: &PersonId) -> Result<Vec<ScannedText>> {
    let sql = format!(
        "{REVISIONS} WHERE instr(r.subjects, ?) AND json_extract(CAST(body AS TEXT), '$.text')
            != (SELECT json_extract(CAST(body AS TEXT), '$.text') FROM contents WHERE id = m.content)"
    );
    db.all(&sql, [person], read)
}

/// The ids in the first column of the rows whose second has one of the names.
fn naming(db: &ReadDb, sql: &str, params: impl Params, names: &Names) -> Result<Vec<String>> {
    let id_if_named =
        |row: &rusqlite::Row| names.is_in_bytes(row.get_ref(1)?.as_bytes()?).then(|| row.get(0)).transpose();
    Ok(db.all(sql, params, id_if_named)?.into_iter().flatten().collect())
}

pub struct ScannedEntry {
    pub id: String,
    pub session: SessionId,
    /// `None` for a checkpoint.
    pub text: Option<String>,
    /// It has one of the names, and not merely a hint.
    pub is_named: bool,
}

pub fn session_entries(db: &ReadDb, names: &Names, hints: &Hints) -> Result<Vec<ScannedEntry>> {
    let sql = "SELECT e.id, session, key_hash IS NULL, body FROM session_entries e JOIN contents c ON c.id = e.content ORDER BY n";
    let read_if_found = |row: &rusqlite::Row| {
        let body = row.get_ref(3)?.as_bytes()?;
        let is_named = names.is_in_bytes(body);
        if !is_named && !hints.is_in(&String::from_utf8_lossy(body).replace("\\n", " ")) {
            return Ok(None);
        }
        let text = row.get::<_, bool>(2)?.then(|| row.json(3)).transpose()?;
        Ok(Some(ScannedEntry { id: row.get(0)?, session: row.get(1)?, text, is_named }))
    };
    Ok(db.all(sql, [], read_if_found)?.into_iter().flatten().collect())
}

pub fn checks_naming(db: &ReadDb, names: &Names, spared: Option<&ProjectId>) -> Result<Vec<String>> {
    let sql =
        "SELECT k.id, body FROM checks k JOIN contents c ON c.id = k.content JOIN memories m ON m.id = memory
        WHERE m.project IS NOT ?";
    naming(db, sql, [spared], names)
}

pub fn imports_naming(db: &ReadDb, names: &Names, spared: Option<&ProjectId>) -> Result<Vec<String>> {
    let sql = "SELECT i.id, body FROM imports i JOIN contents c ON c.id = i.content WHERE project IS NOT ?";
    naming(db, sql, [spared], names)
}

/// Of all texts, whatever they belong to, but for those of one project and of the people whom it is about.
pub fn count_naming(db: &ReadDb, names: &Names, spared: Option<&ProjectId>) -> Result<u32> {
    let sql = "WITH own AS (SELECT id, content FROM memories WHERE project = ?1),
        own_sessions AS (SELECT id, person, content FROM sessions WHERE project = ?1),
        spared (content) AS (
            SELECT content FROM own
            UNION ALL SELECT content FROM own_sessions
            UNION ALL SELECT content FROM session_entries WHERE session IN (SELECT id FROM own_sessions)
            UNION ALL SELECT content FROM revisions WHERE memory IN (SELECT id FROM own)
            UNION ALL SELECT content FROM checks WHERE memory IN (SELECT id FROM own)
            UNION ALL SELECT content FROM file_lines WHERE memory IN (SELECT id FROM own)
            UNION ALL SELECT content FROM reviews WHERE project = ?1
            UNION ALL SELECT content FROM imports WHERE project = ?1
            UNION ALL SELECT content FROM files WHERE project = ?1
            UNION ALL SELECT content FROM projects WHERE id = ?1
            UNION ALL SELECT content FROM people WHERE id IN (
                SELECT person FROM subjects WHERE memory IN (SELECT id FROM own) UNION SELECT person FROM own_sessions
            )
        )
        SELECT '', body FROM contents WHERE id NOT IN (SELECT content FROM spared WHERE content NOT NULL)";
    Ok(naming(db, sql, [spared], names)?.len() as u32)
}

pub fn count_memories(db: &ReadDb) -> Result<u32> {
    db.count("SELECT count(*) FROM memories", [])
}
