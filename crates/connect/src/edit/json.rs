use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::Value;

use super::Problem;
use crate::setting::{self, Part, Setting};

fn root(text: &str) -> Result<CstRootNode, Problem> {
    CstRootNode::parse(text, &Default::default()).map_err(|error| error.to_string())
}

pub fn parse(text: &str) -> Result<Value, Problem> {
    Ok(root(text)?.to_serde_value().unwrap_or_default())
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(members) => {
            CstInputValue::Object(members.iter().map(|(name, value)| (name.clone(), input(value))).collect())
        }
    }
}

fn value(node: &CstNode) -> Value {
    node.to_serde_value().unwrap_or_default()
}

fn set_member(object: &CstObject, name: &str, wanted: &Value) {
    match object.get(name) {
        Some(member) if wanted.is_null() => member.remove(),
        Some(member) if member.to_serde_value().as_ref() != Some(wanted) => member.set_value(input(wanted)),
        None if !wanted.is_null() => drop(object.append(name, input(wanted))),
        _ => {}
    }
}

fn is_ours(part: &Part, item: &Value) -> bool {
    match (part, item["hooks"].as_array()) {
        (Part::Items(own), _) => own.iter().any(|text| item == text),
        (_, Some(handlers)) => !handlers.is_empty() && handlers.iter().all(setting::runs_hook),
        (_, None) => setting::runs_hook(item),
    }
}

/// The user may have put a handler of their own into Mempane's group.
fn leave_shared_groups(list: &CstArray, part: &Part) {
    for group in list.elements().iter().filter(|group| !is_ours(part, &value(group))) {
        let handlers =
            group.as_object().and_then(|group| group.array_value("hooks")).map(|list| list.elements());
        handlers
            .into_iter()
            .flatten()
            .filter(|handler| setting::runs_hook(&value(handler)))
            .for_each(CstNode::remove);
    }
}

/// An item that changes keeps its place, by which Codex knows the hooks that the user trusts.
fn set_items(list: &CstArray, part: &Part, mut missing: Vec<Value>) {
    leave_shared_groups(list, part);
    let mut outdated = Vec::new();
    for item in list.elements().into_iter().filter(|item| is_ours(part, &value(item))) {
        match missing.iter().position(|wanted| *wanted == value(&item)) {
            Some(place) => drop(missing.remove(place)),
            None => outdated.push(item),
        }
    }
    for wanted in &missing {
        match outdated.first().and_then(CstNode::element_index) {
            Some(place) => list.insert(place, input(wanted)),
            None => list.append(input(wanted)),
        };
    }
    outdated.into_iter().for_each(CstNode::remove);
}

fn set(object: &CstObject, path: &[&str], setting: &Setting, original: &Value) -> Result<(), Problem> {
    let [name, below @ ..] = path else { return Ok(()) };
    let earlier = &original[name];
    let is_there = object.get(name).is_some();
    match &setting.part {
        _ if !is_there && !setting.is_wanted => {}
        _ if !below.is_empty() => {
            let inner = object.object_value_or_create(name).ok_or(format!("`{name}` is not an object"))?;
            set(&inner, below, setting, earlier)?;
            if inner.properties().is_empty() && earlier.is_null() {
                set_member(object, name, &Value::Null);
            }
        }
        Part::Member(wanted) => set_member(object, name, if setting.is_wanted { wanted } else { earlier }),
        Part::Required(wanted) if !is_there => set_member(object, name, wanted),
        Part::Required(_) | Part::Whole(_) => {}
        part => {
            let list = object.array_value_or_create(name).ok_or(format!("`{name}` is not a list"))?;
            let wanted = match part {
                Part::Hook(hook) if setting.is_wanted => vec![hook.clone()],
                Part::Items(own) if setting.is_wanted => own.iter().cloned().map(Value::from).collect(),
                _ => earlier
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter(|item| is_ours(part, item))
                    .cloned()
                    .collect(),
            };
            set_items(&list, part, wanted);
            if list.elements().is_empty() && earlier.is_null() {
                set_member(object, name, &Value::Null);
            }
        }
    }
    Ok(())
}

pub fn apply(text: &str, settings: &[&Setting], original: &str) -> Result<String, Problem> {
    let (edited, original) = (root(text)?, parse(original).unwrap_or_default());
    let top = edited.object_value_or_create().ok_or("it is not a JSON object")?;
    settings.iter().try_for_each(|setting| set(&top, &setting.path, setting, &original))?;
    Ok(edited.to_string())
}
