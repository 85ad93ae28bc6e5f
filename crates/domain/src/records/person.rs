use mempane_protocol::PersonRef;

#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct PersonContent {
    pub name: Option<String>,
    pub aliases: Vec<String>,
    pub external_id: Option<String>,
}

impl PersonContent {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.name.iter().chain(&self.aliases)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Knowledge {
    pub name: bool,
    pub external_id: bool,
}

impl Knowledge {
    pub const ALL: Self = Self { name: true, external_id: true };
}

pub fn is_person_id(text: &str) -> bool {
    text.len() == 20 && text.starts_with("per_")
}

/// What a reference says about a person. It says nothing if it is an id.
pub fn described(reference: &PersonRef) -> PersonContent {
    let trimmed = |text: &String| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    match reference {
        PersonRef::IdOrName(name) if !is_person_id(name) => {
            PersonContent { name: trimmed(name), ..Default::default() }
        }
        PersonRef::External { external_id, name } => PersonContent {
            name: name.as_ref().and_then(trimmed),
            external_id: trimmed(external_id),
            aliases: vec![],
        },
        _ => PersonContent::default(),
    }
}
