//! The protocol as JSON Schema, from which the Python client's types and the reference are generated.

use schemars::{SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use crate::{Error, Event, Method, MethodVisitor, Part, errors, visit_methods};

struct Schemas {
    generator: SchemaGenerator,
    methods: Map<String, Value>,
}

impl MethodVisitor for Schemas {
    fn visit<M: Method>(&mut self) {
        let method = json!({
            "kind": M::KIND.to_lowercase(),
            "audience": M::AUDIENCE,
            "params": self.generator.subschema_for::<M::Params>(),
            "reply": self.generator.subschema_for::<M::Reply>(),
        });
        self.methods.insert(M::NAME.into(), method);
    }
}

pub fn generate() -> String {
    let generator = SchemaSettings::draft2020_12().into_generator();
    let mut schemas = Schemas { generator, methods: Map::new() };
    visit_methods(&mut schemas);
    let document = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Generated from crates/protocol by `cargo xtask generate`. Do not edit.",
        "methods": schemas.methods,
        "notifications": {
            "event": schemas.generator.subschema_for::<Event>(),
            "part": schemas.generator.subschema_for::<Part>(),
        },
        "error": schemas.generator.subschema_for::<Error>(),
        "errors": errors::ALL,
        "$defs": schemas.generator.take_definitions(true),
    });
    format!("{document:#}\n")
}
