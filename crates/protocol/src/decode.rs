use crate::errors;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::{Error, Result};

/// Reads parameters. An error names the field and what it takes, but not the value that was sent.
pub fn decode<T: DeserializeOwned>(params: Value) -> Result<T> {
    if !params.is_object() {
        return Err(errors::params_not_an_object());
    }
    serde_path_to_error::deserialize(params).map_err(|error| {
        let mut path = String::new();
        for segment in error.path() {
            match segment {
                Segment::Seq { index } => path += &format!("[{index}]"),
                Segment::Map { key } => path += &format!(".{}", repeatable(key)),
                Segment::Enum { .. } | Segment::Unknown => {}
            }
        }
        describe(&path, &error.inner().to_string())
    })
}

fn describe(path: &str, problem: &str) -> Error {
    if let Some(missing) = problem.strip_prefix("missing field `") {
        return errors::field_required(format!("{path}.{missing}").trim_matches(['.', '`']));
    }
    let field = path.trim_start_matches('.');
    // Serde puts the value first and its expectation last.
    let expected = problem.rsplit_once(", expected ").map(|(_, expected)| match expected {
        "u32" | "u64" | "i64" => "a whole number that is not negative",
        "f64" => "a number",
        "a sequence" => "an array",
        other if other.starts_with("struct ") => "an object",
        other => other,
    });
    match expected {
        Some(expected) if problem.starts_with("unknown field") => {
            errors::field_unknown_among(field, expected)
        }
        _ if problem.starts_with("unknown field") => errors::field_unknown(field),
        Some(expected) => errors::field_malformed(field, expected),
        None if problem.contains("untagged enum") => errors::field_malformed(
            field,
            "an id, a name, or an object with `external_id` and optionally `name`",
        ),
        None => errors::field_malformed(field, "a time in RFC 3339, such as 2031-12-31T09:00:00Z"),
    }
}

/// A name that the caller chose is repeated only if it looks like one of ours.
pub(crate) fn repeatable(name: &str) -> &str {
    let plain = name.len() <= 24 && name.bytes().all(|b| b.is_ascii_alphabetic() || b == b'_' || b == b'.');
    if plain { name } else { "…" }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::MemoryWrite;

    #[test]
    fn errors_name_the_field_and_never_the_value() {
        let cases = [
            (json!({}), "`text` is required."),
            (json!({"text": 4711}), "`text` must be a string."),
            (json!({"text": "a", "source": {}}), "`source.type` is required."),
            (json!({"text": "a", "tags": ["a", 4711]}), "`tags[1]` must be a string."),
            (json!({"text": "a", "confidence": "4711, expected 4711"}), "`confidence` must be a number."),
            (json!({"text": "a", "kind": "4711"}), "`kind` must be one of `semantic`"),
            (json!({"text": "a", "expires_at": "4711"}), "`expires_at` must be a time in RFC 3339"),
            (json!({"text": "a", "subjects": [4711]}), "`subjects[0]` must be an id, a name"),
            (json!({"text": "a", "colour": 1}), "`colour` is not a known field"),
            (json!({"text": "a", "key-4711": 1}), "`…` is not a known field"),
            (json!(["4711"]), "`params` must be an object"),
        ];
        for (params, expected) in cases {
            let message = decode::<MemoryWrite>(params).unwrap_err().message;
            assert!(message.starts_with(expected), "{message}");
            assert!(!message.contains("4711"), "{message}");
        }
    }
}
