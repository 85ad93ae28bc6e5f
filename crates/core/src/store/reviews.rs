use mempane_protocol::{Reason, ReasonCode, Result, ReviewGroup, ReviewType, Time};
use rusqlite::{Params, Row, params};

use super::{Columns, Db, contents, json, memories::Content, micros, new_id, steps};
use crate::gate::Screened;

/// What an edit changes besides the content.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct EditTerms {
    /// The one that it was made against.
    pub revision: u32,
    pub subjects: Vec<String>,
    /// An earlier end that it asks for.
    pub expires_at: Option<Time>,
}

#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ReviewRow {
    pub n: i64,
    pub id: String,
    pub r#type: ReviewType,
    pub project: String,
    pub memory: String,
    pub other: Option<String>,
    pub replaces: Vec<String>,
    pub actor: String,
    pub session: Option<String>,
    pub created_at: Time,
    pub reasons: Vec<Reason>,
    pub terms: Option<EditTerms>,
    /// Rows that fall due together are offered as one item, with this id.
    pub digest: Option<String>,
    #[serde(skip)]
    pub content: Option<Content>,
}

impl ReviewRow {
    /// The id that callers know it by.
    pub fn item_id(&self) -> &str {
        self.digest.as_deref().unwrap_or(&self.id)
    }

    pub fn is_for(&self, rule: mempane_protocol::Rule) -> bool {
        self.reasons.iter().any(|reason| reason.rule == Some(rule))
    }
    pub fn group(&self) -> ReviewGroup {
        let has = |code| self.reasons.iter().any(|reason| reason.code == code);
        match self.r#type {
            _ if has(ReasonCode::Suspicious) => ReviewGroup::Suspicious,
            ReviewType::Contradiction => ReviewGroup::Conflicts,
            _ if has(ReasonCode::Conflict) => ReviewGroup::Conflicts,
            _ if has(ReasonCode::Sensitive) || has(ReasonCode::ThirdParty) => ReviewGroup::Sensitive,
            _ if has(ReasonCode::Behaviour) => ReviewGroup::Procedures,
            ReviewType::Forget => ReviewGroup::Forget,
            ReviewType::Due => ReviewGroup::Due,
            _ => ReviewGroup::Other,
        }
    }
}

/// A row that comes back keeps its id, and its place if that is still free.
pub fn insert(db: &Db, item: &ReviewRow, proposed: Option<&Screened<Content>>) -> Result<String> {
    steps::note(db, &item.memory)?;
    let id = if item.id.is_empty() { new_id("rev") } else { item.id.clone() };
    db.run(
        "INSERT INTO reviews (n, id, digest, type, bucket, project, memory, other, replaces, actor, session, created_at, reasons, terms, content)
        VALUES ((SELECT ?1 WHERE ?1 > 0 AND NOT EXISTS (SELECT 1 FROM reviews WHERE n = ?1)), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![item.n, id, item.digest,
            item.r#type.as_str(),
            item.group().as_str(),
            item.project,
            item.memory,
            item.other,
            item.replaces.join(" "),
            item.actor,
            item.session,
            micros(item.created_at),
            json(&item.reasons),
            item.terms.as_ref().map(json),
            proposed.map(|content| contents::put(db, content)).transpose()?
        ],
    )?;
    Ok(id)
}

pub fn delete(db: &Db, item: &ReviewRow) -> Result<()> {
    steps::note(db, &item.memory)?;
    db.run("DELETE FROM reviews WHERE id = ?", [&item.id]).map(drop)
}

pub fn save_reasons(db: &Db, item: &ReviewRow) -> Result<()> {
    steps::note(db, &item.memory)?;
    db.run("UPDATE reviews SET reasons = ? WHERE id = ?", (json(&item.reasons), &item.id)).map(drop)
}

pub fn relabel(db: &Db, id: &str, proposed: &Screened<Content>) -> Result<()> {
    db.run("UPDATE reviews SET content = ? WHERE id = ?", (contents::put(db, proposed)?, id)).map(drop)
}

fn read(row: &Row) -> rusqlite::Result<ReviewRow> {
    Ok(ReviewRow {
        n: row.get(0)?,
        id: row.get(1)?,
        r#type: row.word(2)?,
        project: row.get(3)?,
        memory: row.get(4)?,
        other: row.get(5)?,
        replaces: row.ids(6)?,
        actor: row.get(7)?,
        session: row.get(8)?,
        created_at: row.time(9)?,
        reasons: row.json(10)?,
        terms: row.json(11)?,
        content: row.json(12)?,
        digest: row.get(13)?,
    })
}

pub fn select(db: &Db, condition: &str, params: impl Params) -> Result<Vec<ReviewRow>> {
    let sql = format!(
        "SELECT n, r.id, type, project, memory, other, replaces, actor, session, created_at, reasons, terms, body, digest
        FROM reviews r LEFT JOIN contents c ON c.id = r.content WHERE {condition}"
    );
    db.all(&sql, params, read)
}

pub fn get(db: &Db, id: &str) -> Result<Option<ReviewRow>> {
    Ok(select(db, "r.id = ?", [id])?.pop())
}

/// The rows that are offered as one item, oldest first.
pub fn of_item(db: &Db, id: &str) -> Result<Vec<ReviewRow>> {
    select(db, "r.id = ?1 OR digest = ?1 ORDER BY n", [id])
}

pub fn about(db: &Db, memory: &str) -> Result<Vec<ReviewRow>> {
    select(db, "memory = ?1 OR other = ?1", [memory])
}
