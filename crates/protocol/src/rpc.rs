//! The JSON-RPC 2.0 envelope: one message a line.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Arg, Error, ErrorCode, Event, Part, Request, Result, decode::repeatable, errors, limits};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const UNKNOWN_METHOD: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const REFUSED: i32 = -32000;

/// A line from a client. Without an `id` it is a notification and gets no reply.
pub struct Call {
    pub id: Option<Value>,
    pub request: Request,
}

/// A line that cannot be served, and the reply to it.
pub struct Rejected(pub Option<String>);

pub fn parse_call(line: &[u8]) -> Result<Call, Rejected> {
    let unreadable = |number, error| Rejected(Some(error_line(&Value::Null, number, &error)));
    if nests_too_deep(line) {
        return Err(unreadable(INVALID_REQUEST, errors::too_deep(limits::JSON_DEPTH)));
    }
    let mut message = match serde_json::from_slice(line) {
        Ok(Value::Object(message)) => message,
        Ok(_) => return Err(unreadable(INVALID_REQUEST, errors::line_not_an_object())),
        Err(error) => {
            return Err(Rejected(Some(malformed_line(line, &error))));
        }
    };
    let id = message.remove("id");
    if matches!(id, Some(Value::Object(_) | Value::Array(_) | Value::Bool(_))) {
        return Err(unreadable(INVALID_REQUEST, errors::id_malformed()));
    }
    let malformed =
        |problem| Rejected(Some(error_line(id.as_ref().unwrap_or(&Value::Null), INVALID_REQUEST, &problem)));
    if message.get("jsonrpc").is_some_and(|version| version != "2.0") {
        return Err(malformed(errors::jsonrpc_version()));
    }
    let Some(Value::String(method)) = message.remove("method") else {
        return Err(malformed(errors::method_not_a_string()));
    };
    let params = message.remove("params").filter(|params| !params.is_null()).unwrap_or_else(|| json!({}));
    let (number, error) = match Request::parse(&method, params) {
        Some(Ok(request)) => return Ok(Call { id, request }),
        Some(Err(error)) => (INVALID_PARAMS, error),
        None => (UNKNOWN_METHOD, errors::method_unknown(repeatable(&method))),
    };
    Err(Rejected(id.map(|id| error_line(&id, number, &error))))
}

/// The reply to a line that does not parse. It has the call's id where that can be read, since the caller waits for it.
pub fn malformed_line(line: &[u8], error: &serde_json::Error) -> String {
    #[derive(Deserialize)]
    struct Addressed {
        id: Value,
    }
    let id = serde_json::from_str::<Addressed>(&String::from_utf8_lossy(line)).ok().map(|call| call.id);
    let is_object = line.trim_ascii_start().starts_with(b"{");
    let id = id.filter(|id| is_object && (id.is_string() || id.is_number())).unwrap_or_default();
    error_line(&id, PARSE_ERROR, &errors::json_malformed(error))
}

pub fn nests_too_deep(line: &[u8]) -> bool {
    let mut depth = 0usize;
    let mut in_string = false;
    let mut escaped = false;
    for byte in line {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > limits::JSON_DEPTH {
            return true;
        }
    }
    false
}

pub fn call_line(id: u64, method: &str, params: &Value) -> String {
    format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"method\":{},\"params\":{params}}}\n", json!(method))
}

/// A result is JSON text.
pub fn reply_line(id: &Value, result: &Result<String>) -> String {
    match result {
        Ok(result) => format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"result\":{result}}}\n"),
        Err(error) if error.code == ErrorCode::Invalid => error_line(id, INVALID_PARAMS, error),
        Err(error) => error_line(id, REFUSED, error),
    }
}

fn error_line(id: &Value, number: i32, error: &Error) -> String {
    let data = json!({"code": error.code, "key": error.key, "args": error.args});
    let error = json!({"code": number, "message": error.message, "data": data});
    format!("{}\n", json!({"jsonrpc": "2.0", "id": id, "error": error}))
}

pub fn event_line(event: &Event) -> String {
    format!("{}\n", json!({"jsonrpc": "2.0", "method": "event", "params": event}))
}

pub fn part_line(part: &Part) -> String {
    format!("{{\"jsonrpc\":\"2.0\",\"method\":\"part\",\"params\":{}}}\n", crate::json(part))
}

/// A line from the service.
pub enum Incoming {
    /// Without an id, the error concerns the connection rather than one call.
    Reply {
        id: Option<u64>,
        result: Result<Value>,
    },
    Event(Value),
    Part(Part),
}

pub fn parse_incoming(line: &str) -> serde_json::Result<Incoming> {
    #[derive(Deserialize)]
    struct Message {
        id: Option<u64>,
        #[serde(default)]
        result: Value,
        error: Option<Failure>,
        method: Option<String>,
        params: Option<Value>,
    }
    #[derive(Deserialize)]
    struct Failure {
        message: String,
        data: FailureData,
    }
    #[derive(Deserialize)]
    struct FailureData {
        code: ErrorCode,
        #[serde(default)]
        key: String,
        #[serde(default)]
        args: BTreeMap<String, Arg>,
    }

    let Message { id, result, error, method, params } = serde_json::from_str(line)?;
    Ok(match (params, error) {
        (Some(part), _) if method.as_deref() == Some("part") => Incoming::Part(serde_json::from_value(part)?),
        (Some(event), _) => Incoming::Event(event),
        (None, Some(Failure { message, data: FailureData { code, key, args } })) => {
            Incoming::Reply { id, result: Err(Error { code, key, args, message }) }
        }
        (None, None) => Incoming::Reply { id, result: Ok(result) },
    })
}

/// What a service records in its data folder, so that any version of a client can stop or replace it.
#[derive(serde::Serialize, Deserialize)]
pub struct RunningService {
    pub pid: u32,
    pub version: String,
}
