use mempane_protocol::{Error, errors};
use rusqlite::ErrorCode;

pub fn lacks_room(error: &Error) -> bool {
    *error == errors::disk_full() || *error == errors::disk_failing()
}

/// Names the cause. The library's own message is left out where it could quote stored text.
pub(crate) fn failure(error: rusqlite::Error) -> Error {
    match (error.sqlite_error_code(), &error) {
        (Some(ErrorCode::DiskFull), _) => errors::disk_full(),
        (Some(ErrorCode::SystemIoFailure), _) => errors::disk_failing(),
        (Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied), _) => {
            errors::store_read_only()
        }
        (Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked), _) => errors::store_busy(),
        (Some(ErrorCode::OperationInterrupted), _) => errors::cancelled(),
        (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _)
        | (_, rusqlite::Error::FromSqlConversionFailure(..) | rusqlite::Error::InvalidColumnType(..)) => {
            errors::store_damaged()
        }
        // SQLCipher gives a page that fails its integrity check no code of its own.
        (Some(ErrorCode::Unknown), _) if error.to_string() == "SQL logic error" => errors::store_damaged(),
        _ => errors::store_failed(error),
    }
}
