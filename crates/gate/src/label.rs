//! Text that is no memory.

use mempane_domain::{
    AgentContent, AnswerContent, BatchContent, ComputerContent, FileContent, FirmContent,
    OfficeRequestContent, PersonContent, ProjectContent, SessionContent,
};
use mempane_protocol::{Category, Controller};

use crate::fields::Fields;

/// Text that is no memory: it is checked for what is never stored, and is never held.
/// A memory's content does not implement this, so its one way in is `judge::memory`.
pub trait Label {
    fn fields(&self) -> Fields<'_>;
}

impl Label for Category {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("categories", Some(&self.name)).with_list("categories", &self.keywords)
    }
}

impl Label for ProjectContent {
    fn fields(&self) -> Fields<'_> {
        let categories = self
            .rules
            .categories
            .iter()
            .flat_map(|category| category.keywords.iter().chain([&category.name]));
        let in_rules = self.rules.forgetting.iter().flat_map(|rule| &rule.category);
        categories
            .chain(in_rules)
            .fold(Fields::default(), |fields, word| fields.with("categories", Some(word)))
            .with("name", Some(&self.name))
            .with("path", self.path.as_ref())
            .with_list("path", &self.other_paths)
            .with("remote", self.remote.as_ref())
            .with("purpose", self.purpose.as_ref())
            .with("legal_basis", self.legal_basis.as_ref())
            .with_list("blocked_words", &self.rules.blocked_words)
            .with_list("blocked_sources", &self.rules.blocked_sources)
    }
}

impl Label for AgentContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default()
            .with("name", Some(&self.name))
            .with_list("categories", self.grant.categories.as_deref().unwrap_or_default())
            .with_list("purposes", self.grant.purposes.as_deref().unwrap_or_default())
    }
}

impl Label for PersonContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default()
            .with("name", self.name.as_ref())
            .with_list("aliases", &self.aliases)
            .with("external_id", self.external_id.as_ref())
    }
}

impl Label for SessionContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("session", Some(&self.name))
    }
}

impl Label for BatchContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("path", self.path.as_ref())
    }
}

impl Label for FileContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("path", Some(&self.path))
    }
}

impl Label for Controller {
    fn fields(&self) -> Fields<'_> {
        Fields::default()
            .with("controller.name", self.name.as_ref())
            .with("controller.contact", self.contact.as_ref())
            .with_long("controller.transfers", self.transfers.as_ref())
            .with_long("controller.automated_decisions", self.automated_decisions.as_ref())
    }
}

/// The policy is left out. A word that an administrator blocks may well look like a secret.
impl Label for FirmContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("computer_name", self.computer_name.as_ref())
    }
}

impl Label for ComputerContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("computer", Some(&self.status.computer))
    }
}

/// It is made of a person's record, which has passed.
impl Label for OfficeRequestContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default()
    }
}

/// It has passed the gate of the computer that signed it, with the values that are allowed there. No agent is given it.
impl Label for AnswerContent {
    fn fields(&self) -> Fields<'_> {
        Fields::default()
    }
}

/// A label that is one text: a saved question, a model's folder, a file's name, a session's note.
#[derive(serde::Serialize)]
#[serde(transparent)]
pub struct Text {
    #[serde(skip)]
    pub field: &'static str,
    #[serde(skip)]
    is_long: bool,
    pub text: String,
}

impl Text {
    pub fn short(field: &'static str, text: String) -> Self {
        Self { field, is_long: false, text }
    }

    /// As long as a memory may be.
    pub fn long(field: &'static str, text: String) -> Self {
        Self { field, is_long: true, text }
    }
}

impl Label for Text {
    fn fields(&self) -> Fields<'_> {
        let with = if self.is_long { Fields::with_long } else { Fields::with };
        with(Fields::default(), self.field, Some(&self.text))
    }
}
