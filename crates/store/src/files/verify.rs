use std::path::Path;

use mempane_protocol::{Error, Result, errors};

use crate::{
    contents,
    db::{ReadDb, WriteDb},
    scans,
};

const PROBLEMS_SHOWN: usize = 20;

/// What SQLite and SQLCipher find wrong with the file's pages.
pub fn file_problems(db: &ReadDb) -> Vec<Error> {
    let check = |pragma| match db.column::<String>(pragma, []) {
        Ok(lines) => lines.into_iter().filter(|line| line != "ok").map(errors::pages_damaged).collect(),
        Err(error) => vec![error],
    };
    let mut problems = check("PRAGMA cipher_integrity_check");
    // This check reads the file itself, where it can meet a page that the writer is just moving in.
    if !problems.is_empty() {
        let again = check("PRAGMA cipher_integrity_check");
        problems.retain(|problem| again.contains(problem));
    }
    problems.extend(check("PRAGMA integrity_check"));
    problems.truncate(PROBLEMS_SHOWN);
    problems
}

pub fn text_problems(db: &ReadDb) -> Result<Vec<Error>> {
    let owned = contents::owned_ids(db)?;
    let count = |rows: &str| {
        Ok::<_, Error>(
            Some(db.count(&format!("SELECT count(*) FROM {rows}"), [])?).filter(|count| *count > 0),
        )
    };
    let problems = [
        count("pragma_foreign_key_check")?.map(errors::rows_dangling),
        count(&format!("contents WHERE body != zeroblob(length(body)) AND id NOT IN ({owned})"))?
            .map(errors::erased_texts_remain),
        count(&format!("({owned}) WHERE content NOT IN (SELECT id FROM contents)"))?
            .map(errors::rows_without_text),
    ];
    Ok(problems.into_iter().flatten().collect())
}

/// Whether a store's file is undamaged, and how many memories it has.
pub fn inspect_file(path: &Path, key_hex: &str) -> Result<(bool, u32)> {
    let db = WriteDb::open(path, key_hex)?;
    Ok((file_problems(&db).is_empty(), scans::count_memories(&db)?))
}
