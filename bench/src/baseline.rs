//! The floor: bare SQLCipher with FTS5, both secure-delete options and `synchronous = FULL`.

use anyhow::Result;
use mempane_domain::text;
use rusqlite::Connection;

pub struct Baseline {
    db: Connection,
    _folder: tempfile::TempDir,
}

impl Baseline {
    pub fn with(texts: &[String]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let db = Connection::open(folder.path().join("bare.db"))?;
        db.execute_batch(&format!(
            "PRAGMA key = \"x'{}'\"; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
             PRAGMA cache_size = -32000;
             CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = 'porter unicode61');
             INSERT INTO texts (texts, rank) VALUES ('secure-delete', 1); BEGIN;",
            *mempane_home::Key::generate().to_hex()
        ))?;
        let baseline = Self { db, _folder: folder };
        texts.iter().try_for_each(|text| baseline.insert(text))?;
        baseline.db.execute_batch("COMMIT; PRAGMA wal_checkpoint(TRUNCATE);")?;
        Ok(baseline)
    }

    pub fn insert(&self, text: &str) -> Result<()> {
        Ok(self.db.prepare_cached("INSERT INTO texts VALUES (?)")?.execute([text]).map(drop)?)
    }

    /// Without the stop words that Mempane passes over.
    pub fn search(&self, question: &str) -> Result<Vec<String>> {
        let lower = question.to_lowercase();
        let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_german = text::looks_german(words.clone()) == Some(true);
        let words = words.filter(|word| !text::is_stop_word(word, is_german));
        let query = words.map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" OR ");
        if query.is_empty() {
            return Ok(vec![]);
        }
        let mut statement =
            self.db.prepare_cached("SELECT text FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT 10")?;
        Ok(statement.query_map([query], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    pub fn delete_every(&self, step: usize) -> Result<()> {
        let rows = "WITH RECURSIVE each(n) AS (SELECT 1 UNION ALL SELECT n + ?1 FROM each WHERE n + ?1 <= (SELECT max(rowid) FROM texts)) SELECT n FROM each";
        self.db.execute(&format!("DELETE FROM texts WHERE rowid IN ({rows})"), [step as i64])?;
        Ok(self.db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
    }
}
