use mempane_protocol::{Result, Rules, Time};

use super::{Columns, Db, contents, micros, new_id};
use crate::gate::{Fields, Label, Screened};

#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct ProjectContent {
    pub name: String,
    pub path: Option<String>,
    pub purpose: Option<String>,
    pub legal_basis: Option<String>,
    pub rules: Rules,
    /// When the retention period was last set or shortened.
    pub retention_set_on: super::running_days::Day,
}

impl Label for ProjectContent {
    fn fields(&self) -> Fields<'_> {
        let categories = self
            .rules
            .categories
            .iter()
            .flat_map(|category| category.keywords.iter().chain([&category.name]));
        let in_rules = self.rules.forgetting.iter().flat_map(|rule| &rule.category);
        categories
            .chain(in_rules)
            .fold(Fields::default(), |fields, word| fields.with("categories", Some(word)))
            .with("name", Some(&self.name))
            .with("path", self.path.as_ref())
            .with("purpose", self.purpose.as_ref())
            .with("legal_basis", self.legal_basis.as_ref())
            .with_list("blocked_words", &self.rules.blocked_words)
            .with_list("blocked_sources", &self.rules.blocked_sources)
    }
}

#[derive(Debug)]
pub struct ProjectRow {
    pub n: i64,
    pub id: String,
    pub personal: bool,
    pub sample: bool,
    pub paused: bool,
    pub created_at: Time,
    pub content: ProjectContent,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Ordinary,
    Personal,
    Sample,
}

pub fn all(db: &Db) -> Result<Vec<ProjectRow>> {
    db.all(
        "SELECT n, p.id, personal, sample, paused, created_at, body
         FROM projects p JOIN contents c ON c.id = p.content ORDER BY n",
        [],
        |row| {
            Ok(ProjectRow {
                n: row.get(0)?,
                id: row.get(1)?,
                personal: row.get(2)?,
                sample: row.get(3)?,
                paused: row.get(4)?,
                created_at: row.time(5)?,
                content: row.json(6)?,
            })
        },
    )
}

pub fn insert(db: &Db, content: &Screened<ProjectContent>, flavour: Flavour, now: Time) -> Result<String> {
    let id = new_id("prj");
    db.run(
        "INSERT INTO projects (id, personal, sample, created_at, content) VALUES (?, ?, ?, ?, ?)",
        (
            &id,
            flavour == Flavour::Personal,
            flavour == Flavour::Sample,
            micros(now),
            contents::put(db, content)?,
        ),
    )?;
    Ok(id)
}

pub fn replace(db: &Db, id: &str, content: &Screened<ProjectContent>) -> Result<()> {
    db.run("UPDATE projects SET content = ? WHERE id = ?", (contents::put(db, content)?, id)).map(drop)
}
