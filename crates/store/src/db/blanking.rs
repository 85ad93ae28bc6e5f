//! A row of `contents` is overwritten when its owner lets go of it.

use mempane_protocol::Result;

use super::{failure::failure, read::ReadDb};

pub fn owning_tables(db: &ReadDb) -> Result<Vec<String>> {
    db.column(
        "SELECT t.name FROM main.sqlite_schema t JOIN pragma_table_info(t.name) c
         WHERE t.type = 'table' AND c.name = 'content'",
        [],
    )
}

/// Whatever drops a reference, in whichever table, blanks the text. Triggers fire for cascading deletes too.
pub fn blank_when_dropped(db: &ReadDb) -> Result<()> {
    pub const BLANK: &str =
        "BEGIN UPDATE contents SET body = zeroblob(length(body)) WHERE id = old.content; END";
    for table in owning_tables(db)? {
        let triggers = format!(
            "CREATE TEMP TRIGGER blank_deleted_{table} AFTER DELETE ON main.{table} {BLANK};
             CREATE TEMP TRIGGER blank_replaced_{table} AFTER UPDATE OF content ON main.{table}
             WHEN old.content IS NOT new.content {BLANK};"
        );
        db.connection.execute_batch(&triggers).map_err(failure)?;
    }
    Ok(())
}
