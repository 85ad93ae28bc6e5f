//! Models send numbers as text and lists in several spellings. What is clear is understood; the rest names its field.

use mempane_protocol::{Result, decode};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::failure;

pub struct Arguments(Value);

/// In other lists, such as one of facts, a comma is part of the one item.
const COMMA_SEPARATED: [&str; 5] = ["tags", "ids", "derived_from", "replaces", "of"];

fn coerce(name: &str, value: Value, schema: &Value) -> Value {
    match (schema["type"].as_str(), value) {
        (Some("array"), Value::String(text)) => match serde_json::from_str(&text) {
            Ok(Value::Array(items)) => coerce(name, items.into(), schema),
            _ if COMMA_SEPARATED.contains(&name) => {
                let items = text.trim().trim_start_matches('[').trim_end_matches(']').split(',');
                items
                    .map(|item| item.trim().trim_matches(['\'', '"']))
                    .filter(|item| !item.is_empty())
                    .collect()
            }
            _ if text.is_empty() => Value::Array(vec![]),
            _ => vec![text].into(),
        },
        (Some("array"), Value::Array(items)) => {
            items.into_iter().map(|item| coerce(name, item, &schema["items"])).collect()
        }
        (Some("array"), item @ Value::Object(_)) => coerce(name, vec![item].into(), schema),
        (Some("object"), Value::Object(fields)) => coerce_fields(fields, &schema["properties"]),
        (Some("string"), Value::String(text)) if schema["enum"].is_array() => {
            text.trim().to_lowercase().into()
        }
        (Some("integer" | "number" | "boolean"), Value::String(text)) => {
            match serde_json::from_str(text.trim()) {
                Ok(parsed @ (Value::Number(_) | Value::Bool(_))) => coerce(name, parsed, schema),
                _ => text.into(),
            }
        }
        (Some("integer"), Value::Number(number)) => number
            .as_f64()
            .filter(|number| number.fract() == 0.0)
            .map_or(number.into(), |whole| (whole as i64).into()),
        (_, value) => value,
    }
}

fn coerce_fields(given: Map<String, Value>, properties: &Value) -> Value {
    let given = given.into_iter().filter(|(_, value)| !value.is_null());
    given.map(|(name, value)| (name.clone(), coerce(&name, value, &properties[&name]))).collect()
}

impl Arguments {
    pub fn new(given: Map<String, Value>, schema: &Map<String, Value>) -> Result<Self> {
        let properties =
            schema.get("properties").ok_or_else(|| failure::invalid("The tool has no schema."))?;
        Ok(Self(coerce_fields(given, properties)))
    }

    pub fn without(&self, names: &[&str]) -> Self {
        let kept =
            self.0.as_object().into_iter().flatten().filter(|(name, _)| !names.contains(&name.as_str()));
        Self(kept.map(|(name, value)| (name.clone(), value.clone())).collect())
    }

    /// With this value for an argument that was left out.
    pub fn or(mut self, name: &str, default: &str) -> Self {
        if self.0[name].is_null() {
            self.0[name] = default.into();
        }
        self
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        decode(self.0.clone())
    }
}
