use mempane_domain::{
    Day, Hash, Knowledge, MemoryId, PersonContent, PersonId, ProjectId, micros, names::Names, text,
};
use mempane_gate::judge::Screened;
use mempane_protocol::{Result, Time, json};

use crate::{
    contents,
    db::{Columns, ReadDb, WriteDb},
    ids::new_id,
};

/// Everything that they can be found by.
pub fn keys(db: &ReadDb, person: &PersonContent) -> Vec<Hash> {
    let external = person.external_id.iter().chain(&person.aliases).map(|id| external_key(db, id));
    person.names().map(|name| name_key(db, name)).chain(external).collect()
}

/// The spellings that mean these people, and none of the others.
pub fn names_of(db: &ReadDb, people: &[PersonContent]) -> Result<Names> {
    let everybody = if people.is_empty() { vec![] } else { all(db)? };
    Ok(Names::of(people).apart_from(everybody.iter().map(|(_, person)| person)))
}

pub fn name_key(db: &ReadDb, name: &str) -> Hash {
    db.secret.hash("person name", &[text::canonical(name)])
}

pub fn external_key(db: &ReadDb, external_id: &str) -> Hash {
    db.secret.hash("person external id", &[external_id.trim()])
}

pub fn with_key(db: &ReadDb, key: Hash) -> Result<Vec<PersonId>> {
    db.column("SELECT person FROM person_keys WHERE hash = ?", [key])
}

pub fn get(db: &ReadDb, id: &PersonId) -> Result<Option<PersonContent>> {
    db.one("SELECT body FROM people p JOIN contents c ON c.id = p.content WHERE p.id = ?", [id], |row| {
        row.json(0)
    })
}

/// Those of them that still have a record, sorted. One that was merged stands for the one that stayed.
pub fn existing(db: &ReadDb, ids: Vec<PersonId>) -> Result<Vec<PersonId>> {
    let sql = "SELECT DISTINCT p.id FROM json_each(?) LEFT JOIN merges ON gone = value
        JOIN people p ON p.id = coalesce(merges.kept, value) ORDER BY p.id";
    db.column(sql, [json(&ids)])
}

pub fn insert(db: &WriteDb, content: &Screened<PersonContent>, now: Time) -> Result<PersonId> {
    let id = new_id("per");
    db.run(
        "INSERT INTO people (id, created_at, content) VALUES (?, ?, ?)",
        (&id, micros(now), contents::put(db, content)?),
    )?;
    index(db, &id, content)?;
    Ok(id)
}

pub fn replace(db: &WriteDb, id: &PersonId, content: &Screened<PersonContent>) -> Result<()> {
    db.run("UPDATE people SET content = ? WHERE id = ?", (contents::put(db, content)?, id))?;
    db.run("DELETE FROM person_keys WHERE person = ?", [id])?;
    db.note_directory_change();
    note_change_to_memories(db, id)?;
    index(db, id, content)
}

fn index(db: &WriteDb, id: &PersonId, content: &PersonContent) -> Result<()> {
    for key in keys(db, content) {
        db.run("INSERT OR IGNORE INTO person_keys VALUES (?, ?)", (key, id))?;
    }
    Ok(())
}

pub fn introduce(db: &WriteDb, person: &PersonId, project: &ProjectId, knowledge: Knowledge) -> Result<()> {
    db.run(
        "INSERT INTO acquaintances VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE
         SET knows_name = knows_name OR ?3, knows_external_id = knows_external_id OR ?4
         WHERE ?3 > knows_name OR ?4 > knows_external_id",
        (person, project, knowledge.name, knowledge.external_id),
    )
    .map(drop)
}

/// The projects that know of a person, and what each knows.
pub fn acquaintances(db: &ReadDb, person: &PersonId) -> Result<Vec<(ProjectId, Knowledge)>> {
    db.all(
        "SELECT project, knows_name, knows_external_id FROM acquaintances WHERE person = ?",
        [person],
        |row| Ok((row.get(0)?, Knowledge { name: row.get(1)?, external_id: row.get(2)? })),
    )
}

pub fn all(db: &ReadDb) -> Result<Vec<(PersonId, PersonContent)>> {
    db.all("SELECT p.id, body FROM people p JOIN contents c ON c.id = p.content", [], |row| {
        Ok((row.get(0)?, row.json(1)?))
    })
}

/// Their names are among the words that their memories are found by.
fn note_change_to_memories(db: &WriteDb, id: &PersonId) -> Result<()> {
    db.run(
        "UPDATE memories SET reads = reads WHERE id IN (SELECT memory FROM subjects WHERE person = ?)",
        [id],
    )
    .map(drop)
}

pub fn exists(db: &ReadDb, id: &PersonId) -> Result<bool> {
    db.exists("SELECT 1 FROM people WHERE id = ?", [id])
}

/// The record stays when nothing is about them any more.
pub fn keep(db: &WriteDb, id: &PersonId) -> Result<()> {
    db.note_directory_change();
    db.run("UPDATE people SET kept = true, made_by_import = NULL WHERE id = ?", [id]).map(drop)
}

pub fn is_kept(db: &ReadDb, id: &PersonId) -> Result<bool> {
    db.exists("SELECT 1 FROM people WHERE id = ? AND kept", [id])
}

pub fn known_to(db: &ReadDb, project: &ProjectId) -> Result<Vec<PersonId>> {
    db.column("SELECT person FROM acquaintances WHERE project = ?", [project])
}

/// Those whom the memory's earlier revisions were about.
pub fn formerly_in(db: &ReadDb, memory: &MemoryId) -> Result<Vec<PersonId>> {
    db.column("SELECT person FROM former_subjects WHERE memory = ?", [memory])
}

/// The ids of the memories that are about them.
pub fn tagged_with(db: &ReadDb, id: &PersonId) -> Result<Vec<MemoryId>> {
    db.column("SELECT memory FROM subjects WHERE person = ?", [id])
}

/// Whether a memory or a session of this project is about them.
pub fn are_in(db: &ReadDb, id: &PersonId, project: &ProjectId) -> Result<bool> {
    let sql = "SELECT 1 FROM subjects JOIN memories m ON m.id = memory WHERE person = ?1 AND project = ?2
        UNION ALL SELECT 1 FROM sessions WHERE person = ?1 AND project = ?2";
    db.exists(sql, (id, project))
}

pub fn count_memories(db: &ReadDb, id: &PersonId, projects: &[ProjectId]) -> Result<u32> {
    let sql = "SELECT count(*) FROM subjects s JOIN memories m ON m.id = s.memory
        WHERE person = ? AND project IN (SELECT value FROM json_each(?))";
    db.count(sql, (id, json(&projects)))
}

pub fn restrict(db: &WriteDb, id: &PersonId) -> Result<()> {
    db.run("INSERT OR IGNORE INTO restrictions VALUES (?)", [id]).map(drop)
}

/// What was kept for their claim starts its countdown anew, so there is time to see it before a date erases it.
pub fn lift_restriction(db: &WriteDb, id: &PersonId, today: Day) -> Result<()> {
    db.run("DELETE FROM restrictions WHERE person = ?", [id])?;
    let sql = "UPDATE memories SET ended_day = ?
        WHERE ended_day IS NOT NULL AND id IN (SELECT memory FROM subjects WHERE person = ?)";
    db.run(sql, (today, id)).map(drop)
}

/// Hands all but their memories' tags to another record, and deletes theirs.
pub fn merge(db: &WriteDb, from: &PersonId, into: &PersonId) -> Result<()> {
    for (project, known) in acquaintances(db, from)? {
        introduce(db, into, &project, known)?;
    }
    for table in ["sessions", "requests", "restrictions", "former_subjects", "rulings", "firm_requests"] {
        db.run(&format!("UPDATE OR IGNORE {table} SET person = ?2 WHERE person = ?1"), [from, into])?;
    }
    for sql in [
        "UPDATE reviews SET terms = replace(terms, ?1, ?2) WHERE instr(terms, ?1)",
        "UPDATE revisions SET subjects = replace(subjects, ?1, ?2) WHERE instr(subjects, ?1)",
        "UPDATE merges SET kept = ?2 WHERE kept = ?1",
        "INSERT INTO merges VALUES (?1, ?2)",
    ] {
        db.run(sql, [from, into])?;
    }
    db.run("DELETE FROM people WHERE id = ?", [from]).map(drop)
}

pub fn merged_into(db: &ReadDb, gone: &PersonId) -> Result<Option<PersonId>> {
    db.value("SELECT kept FROM merges WHERE gone = ?", [gone])
}

/// Makes one memory's revisions and proposals be about another person.
pub fn reassign_history(db: &WriteDb, memory: &MemoryId, from: &PersonId, to: &PersonId) -> Result<()> {
    for sql in [
        "UPDATE revisions SET subjects = replace(subjects, ?1, ?2) WHERE memory = ?3",
        "UPDATE OR REPLACE former_subjects SET person = ?2 WHERE person = ?1 AND memory = ?3",
        "UPDATE reviews SET terms = replace(terms, ?1, ?2) WHERE memory = ?3",
    ] {
        db.run(sql, (from, to, memory))?;
    }
    Ok(())
}

pub fn delete(db: &WriteDb, id: &PersonId) -> Result<()> {
    note_change_to_memories(db, id)?;
    db.run("DELETE FROM people WHERE id = ?", [id]).map(drop)
}

/// Returns whether it did.
pub fn delete_if_unused(db: &WriteDb, id: &PersonId) -> Result<bool> {
    let sql = "DELETE FROM people WHERE id = ?1 AND NOT kept
        AND NOT EXISTS (SELECT 1 FROM subjects WHERE person = ?1)
        AND NOT EXISTS (SELECT 1 FROM former_subjects WHERE person = ?1)
        AND NOT EXISTS (SELECT 1 FROM sessions WHERE person = ?1)
        AND NOT EXISTS (SELECT 1 FROM reviews WHERE instr(terms, ?1))";
    Ok(db.run(sql, [id])? > 0)
}
