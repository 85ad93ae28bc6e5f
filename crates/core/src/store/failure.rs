use mempane_protocol::Error;
use rusqlite::ErrorCode;

pub const DAMAGED: &str = "The store is damaged. `mempane backup list` shows the backups, and `mempane backup restore` brings one back.";

pub const FULL: &str = "The disk is full. Nothing was changed. Free some space and try again.";
const FULL_OR_FAILING: &str =
    "The store cannot be read or written: the disk is full, over its quota or failing. Nothing was changed.";

pub fn lacks_room(error: &Error) -> bool {
    [FULL, FULL_OR_FAILING].contains(&error.message.as_str())
}

/// Names the cause. The library's own message is left out where it could quote stored text.
pub fn failure(error: rusqlite::Error) -> Error {
    let message = match (error.sqlite_error_code(), &error) {
        (Some(ErrorCode::DiskFull), _) => FULL,
        (Some(ErrorCode::SystemIoFailure), _) => FULL_OR_FAILING,
        (Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied), _) => {
            "The store or its folder is read-only or cannot be opened. Nothing was changed."
        }
        (Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked), _) => {
            "Another program has locked the store. Close it and try again."
        }
        (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _)
        | (_, rusqlite::Error::FromSqlConversionFailure(..) | rusqlite::Error::InvalidColumnType(..)) => {
            DAMAGED
        }
        // How SQLCipher reports a page that fails its integrity check.
        (Some(ErrorCode::Unknown), _) if error.to_string() == "SQL logic error" => DAMAGED,
        _ => return Error::storage(format!("The store failed: {error}.")),
    };
    Error::storage(message)
}
