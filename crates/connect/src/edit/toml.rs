use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table, ser::ValueSerializer};

use super::Problem;
use crate::setting::{Part, Setting};

fn document(text: &str) -> Result<DocumentMut, Problem> {
    text.parse().map_err(|error: toml_edit::TomlError| error.message().into())
}

pub fn parse(text: &str) -> Result<Value, Problem> {
    toml_edit::de::from_str(text).map_err(|error| error.message().into())
}

fn item(entry: &Value) -> Option<Item> {
    let inline = serde::Serialize::serialize(entry, ValueSerializer::new()).ok()?;
    Some(Item::Value(inline).into_table().map_or_else(|plain| plain, Item::Table))
}

/// All that Mempane keeps in TOML is a member of a table.
pub fn apply(text: &str, setting: &Setting, original: &str) -> Result<String, Problem> {
    let (&[list, name], Part::Member(entry)) = (setting.path.as_slice(), &setting.part) else {
        return Err("it is not JSON".into());
    };
    let mut edited = document(text)?;
    let mut implicit = Table::new();
    implicit.set_implicit(true);
    let servers = edited.entry(list).or_insert(Item::Table(implicit));
    let servers = servers.as_table_like_mut().ok_or(format!("`{list}` is not a table"))?;
    let earlier = || document(original).ok()?.get(list)?.get(name).cloned();
    match if setting.is_wanted { item(entry) } else { earlier() } {
        Some(entry) => servers.insert(name, entry),
        None => servers.remove(name),
    };
    // The library writes every line's end as on Unix.
    let edited = edited.to_string();
    Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}
