use mempane_protocol::{Result, Time};

use super::{Columns, Db, Hash, contents, micros, new_id};
use crate::{
    gate::{Fields, Label, Screened},
    text,
};

#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct PersonContent {
    pub name: Option<String>,
    pub aliases: Vec<String>,
    pub external_id: Option<String>,
}

impl Label for PersonContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default()
            .with("name", self.name.as_ref())
            .with_list("aliases", &self.aliases)
            .with("external_id", self.external_id.as_ref())
    }
}

impl PersonContent {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.name.iter().chain(&self.aliases)
    }

    /// Everything that they can be found by.
    pub fn keys(&self, db: &Db) -> Vec<Hash> {
        let external = self.external_id.iter().chain(&self.aliases).map(|id| external_key(db, id));
        self.names().map(|name| name_key(db, name)).chain(external).collect()
    }
}

pub fn name_key(db: &Db, name: &str) -> Hash {
    db.secret.hash("person name", &[text::canonical(name)])
}

pub fn external_key(db: &Db, external_id: &str) -> Hash {
    db.secret.hash("person external id", &[external_id.trim()])
}

pub fn with_key(db: &Db, key: Hash) -> Result<Vec<String>> {
    db.column("SELECT person FROM person_keys WHERE hash = ?", [key])
}

pub fn get(db: &Db, id: &str) -> Result<Option<PersonContent>> {
    db.one("SELECT body FROM people p JOIN contents c ON c.id = p.content WHERE p.id = ?", [id], |row| {
        row.json(0)
    })
}

/// Those of them that still have a record, sorted. One that was merged stands for the one that stayed.
pub fn existing(db: &Db, ids: Vec<String>) -> Result<Vec<String>> {
    let sql = "SELECT DISTINCT p.id FROM json_each(?) LEFT JOIN merges ON gone = value
        JOIN people p ON p.id = coalesce(merges.kept, value) ORDER BY p.id";
    db.column(sql, [super::json(&ids)])
}

pub fn insert(db: &Db, content: &Screened<PersonContent>, now: Time) -> Result<String> {
    let id = new_id("per");
    db.run(
        "INSERT INTO people (id, created_at, content) VALUES (?, ?, ?)",
        (&id, micros(now), contents::put(db, content)?),
    )?;
    index(db, &id, content)?;
    Ok(id)
}

pub fn replace(db: &Db, id: &str, content: &Screened<PersonContent>) -> Result<()> {
    db.run("UPDATE people SET content = ? WHERE id = ?", (contents::put(db, content)?, id))?;
    db.run("DELETE FROM person_keys WHERE person = ?", [id])?;
    // Their names are among the words that their memories are found by.
    db.run(
        "UPDATE memories SET reads = reads WHERE id IN (SELECT memory FROM subjects WHERE person = ?)",
        [id],
    )?;
    index(db, id, content)
}

fn index(db: &Db, id: &str, content: &PersonContent) -> Result<()> {
    for key in content.keys(db) {
        db.run("INSERT OR IGNORE INTO person_keys VALUES (?, ?)", (key, id))?;
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
pub struct Knowledge {
    pub name: bool,
    pub external_id: bool,
}

impl Knowledge {
    pub const ALL: Self = Self { name: true, external_id: true };
}

pub fn introduce(db: &Db, person: &str, project: &str, knowledge: Knowledge) -> Result<()> {
    db.run(
        "INSERT INTO acquaintances VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE
         SET knows_name = knows_name OR ?3, knows_external_id = knows_external_id OR ?4
         WHERE ?3 > knows_name OR ?4 > knows_external_id",
        (person, project, knowledge.name, knowledge.external_id),
    )
    .map(drop)
}

/// The projects that know of a person, and what each knows.
pub fn acquaintances(db: &Db, person: &str) -> Result<Vec<(String, Knowledge)>> {
    db.all(
        "SELECT project, knows_name, knows_external_id FROM acquaintances WHERE person = ?",
        [person],
        |row| Ok((row.get(0)?, Knowledge { name: row.get(1)?, external_id: row.get(2)? })),
    )
}

pub fn all(db: &Db) -> Result<Vec<(String, PersonContent)>> {
    db.all("SELECT p.id, body FROM people p JOIN contents c ON c.id = p.content", [], |row| {
        Ok((row.get(0)?, row.json(1)?))
    })
}
