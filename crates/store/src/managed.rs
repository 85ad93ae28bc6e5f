//! Managed files, and the lines that tie memories to them.

use mempane_domain::{FileContent, FileRow, FileState, Hash, LineRow, Mark, MemoryId, ProjectId, micros};
use mempane_gate::{Text, judge::Screened};
use mempane_protocol::{Result, Time, json};
use rusqlite::Params;

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    ids::new_id,
};

pub fn mark(db: &ReadDb, text: &str) -> Mark {
    let hash = db.secret.hash("managed line", &[text]);
    Mark::from_le_bytes(*hash.first_chunk().expect("a hash has 16 bytes"))
}

fn path_hash(db: &ReadDb, path: &str) -> Hash {
    db.secret.hash("managed file", &[path])
}

fn files_where(db: &ReadDb, condition: &str, params: impl Params) -> Result<Vec<FileRow>> {
    let sql = format!(
        "SELECT f.id, project, state, body FROM files f JOIN contents c ON c.id = f.content WHERE {condition}"
    );
    db.all(&sql, params, |row| {
        Ok(FileRow { id: row.get(0)?, project: row.get(1)?, state: row.json(2)?, content: row.json(3)? })
    })
}

pub fn all(db: &ReadDb) -> Result<Vec<FileRow>> {
    files_where(db, "true ORDER BY f.rowid", [])
}

pub fn get(db: &ReadDb, id: &str) -> Result<Option<FileRow>> {
    Ok(files_where(db, "f.id = ?", [id])?.pop())
}

pub fn at(db: &ReadDb, path: &str) -> Result<Option<FileRow>> {
    Ok(files_where(db, "path_hash = ?", [path_hash(db, path)])?.pop())
}

pub fn stale(db: &ReadDb) -> Result<Vec<FileRow>> {
    files_where(db, "is_stale", [])
}

/// Those with a memory whose service has ended in that time.
pub fn with_expiry_between(db: &ReadDb, after: Time, until: Time) -> Result<Vec<FileRow>> {
    let condition = "f.id IN (SELECT file FROM memories m JOIN file_lines ON memory = m.id WHERE expires_at > ? AND expires_at <= ?)";
    files_where(db, condition, (micros(after), micros(until)))
}

pub fn any(db: &ReadDb) -> Result<bool> {
    db.exists("SELECT 1 FROM files WHERE content IS NOT NULL", [])
}

pub fn mark_all_stale(db: &WriteDb) -> Result<()> {
    db.run("UPDATE files SET is_stale = true WHERE content IS NOT NULL", []).map(drop)
}

pub fn was_released(db: &ReadDb, path: &str) -> Result<bool> {
    db.exists("SELECT 1 FROM files WHERE path_hash = ? AND content IS NULL", [path_hash(db, path)])
}

/// It is stale from the start, so that it is read also after a crash.
pub fn insert(
    db: &WriteDb,
    project: &ProjectId,
    content: &Screened<FileContent>,
    state: &FileState,
) -> Result<String> {
    let (id, hash) = (new_id::<String>("fil"), path_hash(db, &content.path));
    db.run("DELETE FROM files WHERE path_hash = ?", [hash])?;
    let row = (&id, hash, project, json(state), contents::put(db, content)?);
    db.run("INSERT INTO files VALUES (?, ?, ?, true, ?, ?)", row)?;
    Ok(id)
}

/// The other file takes its lines, and it is managed no more.
pub fn hand_over(db: &WriteDb, from: &str, to: &str) -> Result<()> {
    db.run("UPDATE file_lines SET file = ?2 WHERE file = ?1", [from, to])?;
    release(db, from, false)
}

pub fn rename(db: &WriteDb, id: &str, content: &Screened<FileContent>) -> Result<()> {
    let hash = path_hash(db, &content.path);
    db.run("DELETE FROM files WHERE path_hash = ?", [hash])?;
    let row = (id, hash, contents::put(db, content)?);
    db.run("UPDATE files SET path_hash = ?2, content = ?3, is_stale = true WHERE id = ?1", row).map(drop)
}

pub fn save(db: &WriteDb, file: &FileRow, is_stale: bool) -> Result<()> {
    let sql = "UPDATE files SET state = ?2, is_stale = ?3 WHERE id = ?1 AND (state, is_stale) != (?2, ?3)";
    db.run(sql, (&file.id, json(&file.state), is_stale)).map(drop)
}

pub fn mark_stale(db: &WriteDb, id: &str) -> Result<()> {
    db.run("UPDATE files SET is_stale = true WHERE id = ?", [id]).map(drop)
}

/// With `is_for_good`, finding it again does not make it managed.
pub fn release(db: &WriteDb, id: &str, is_for_good: bool) -> Result<()> {
    db.run("DELETE FROM file_lines WHERE file = ?", [id])?;
    let sql = match is_for_good {
        true => "UPDATE files SET content = NULL, state = '{}', is_stale = false WHERE id = ?",
        false => "DELETE FROM files WHERE id = ?",
    };
    db.run(sql, [id]).map(drop)
}

fn lines_where(db: &ReadDb, column: &str, id: &str) -> Result<Vec<LineRow>> {
    let sql = format!(
        "SELECT n, file, memory, state, body FROM file_lines l LEFT JOIN contents c ON c.id = l.content WHERE {column} = ? ORDER BY n"
    );
    db.all(&sql, [id], |row| {
        Ok(LineRow {
            n: row.get(0)?,
            file: row.get(1)?,
            memory: row.get(2)?,
            state: row.json(3)?,
            parked: row.json(4)?,
        })
    })
}

pub fn lines_in(db: &ReadDb, file: &str) -> Result<Vec<LineRow>> {
    lines_where(db, "file", file)
}

pub fn lines_of(db: &ReadDb, memory: &MemoryId) -> Result<Vec<LineRow>> {
    lines_where(db, "memory", memory)
}

/// All but what is parked. A new one gets its number.
pub fn save_line(db: &WriteDb, line: &mut LineRow) -> Result<()> {
    if line.n == 0 {
        db.run(
            "INSERT INTO file_lines (file, memory, state) VALUES (?, ?, ?)",
            (&line.file, &line.memory, json(&line.state)),
        )?;
        line.n = db.connection.last_insert_rowid();
        return Ok(());
    }
    db.run("UPDATE file_lines SET state = ?2 WHERE n = ?1 AND state != ?2", (line.n, json(&line.state)))
        .map(drop)
}

/// For a line that is stored.
pub fn park(db: &WriteDb, line: &mut LineRow, source: Option<Screened<Text>>) -> Result<()> {
    let content = source.as_ref().map(|source| contents::put(db, source)).transpose()?;
    line.parked = source.map(|source| source.into_inner().text);
    db.run("UPDATE file_lines SET content = ?2 WHERE n = ?1 AND content IS NOT ?2", (line.n, content))
        .map(drop)
}

/// The file keeps the lines of this project's memories, whatever becomes of those.
pub fn untie(db: &WriteDb, file: &str, project: &ProjectId) -> Result<()> {
    let sql = "DELETE FROM file_lines WHERE file = ? AND EXISTS (SELECT 1 FROM memories WHERE id = memory AND project = ?)";
    // They are read as new ones.
    if db.run(sql, (file, project))? > 0 { mark_stale(db, file) } else { Ok(()) }
}

pub fn delete_line(db: &WriteDb, line: &LineRow) -> Result<()> {
    db.run("DELETE FROM file_lines WHERE n = ?", [line.n]).map(drop)
}
