//! Errors that only a terminal or an MCP client gets to see. They share one key, and are in English alone.

use mempane_protocol::{Error, ErrorCode, errors};

pub fn new(code: ErrorCode, message: impl std::fmt::Display) -> Error {
    Error { code, ..errors::command_line(message) }
}

pub fn invalid(message: impl std::fmt::Display) -> Error {
    new(ErrorCode::Invalid, message)
}

pub fn denied(message: impl std::fmt::Display) -> Error {
    new(ErrorCode::Denied, message)
}

pub fn conflict(message: impl std::fmt::Display) -> Error {
    new(ErrorCode::Conflict, message)
}

pub fn storage(message: impl std::fmt::Display) -> Error {
    new(ErrorCode::Storage, message)
}

pub fn unavailable(message: impl std::fmt::Display) -> Error {
    new(ErrorCode::Unavailable, message)
}
