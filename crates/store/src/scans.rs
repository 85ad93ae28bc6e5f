//! Passes over all texts of one kind, for finding a person. `may_match` gets the stored bytes, and rules out most
//! of them before they are parsed.

use mempane_domain::{Content, MemoryId, PersonId, ProjectId, SessionId, names::Names};
use mempane_protocol::Result;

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
fn naming<Id: rusqlite::types::FromSql>(db: &ReadDb, sql: &str, names: &Names) -> Result<Vec<Id>> {
    let id_if_named =
        |row: &rusqlite::Row| names.is_in_bytes(row.get_ref(1)?.as_bytes()?).then(|| row.get(0)).transpose();
    Ok(db.all(sql, [], id_if_named)?.into_iter().flatten().collect())
}

pub fn sessions_naming(db: &ReadDb, names: &Names) -> Result<Vec<SessionId>> {
    naming(db, "SELECT session, body FROM session_entries e JOIN contents c ON c.id = e.content", names)
}

pub fn checks_naming(db: &ReadDb, names: &Names) -> Result<Vec<String>> {
    naming(db, "SELECT k.id, body FROM checks k JOIN contents c ON c.id = k.content", names)
}

pub fn imports_naming(db: &ReadDb, names: &Names) -> Result<Vec<String>> {
    naming(db, "SELECT i.id, body FROM imports i JOIN contents c ON c.id = i.content", names)
}

/// Of all texts, whatever they belong to.
pub fn count_naming(db: &ReadDb, names: &Names) -> Result<u32> {
    Ok(naming::<String>(db, "SELECT '', body FROM contents", names)?.len() as u32)
}

pub fn count_memories(db: &ReadDb) -> Result<u32> {
    db.count("SELECT count(*) FROM memories", [])
}
