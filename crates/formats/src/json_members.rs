use serde_json::value::RawValue;

/// The members of a file's outermost object that say what kind of file it is.
#[derive(Default, serde::Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(crate) struct Members<'a> {
    pub format: Option<&'a RawValue>,
    pub version: Option<&'a RawValue>,
    pub projects: Option<&'a RawValue>,
    pub people: Option<&'a RawValue>,
    pub apps: Option<&'a RawValue>,
    pub memories: Option<&'a RawValue>,
    pub results: Option<&'a RawValue>,
    pub blocks: Option<&'a RawValue>,
    pub entities: Option<&'a RawValue>,
    pub relations: Option<&'a RawValue>,
}

impl<'a> Members<'a> {
    pub fn of(json: &'a str) -> Self {
        serde_json::from_str(json).ok().filter(|_| json.trim_start().starts_with('{')).unwrap_or_default()
    }
}
