//! May this be stored? The store takes text only as `Screened`, which nothing outside this module can construct.

mod checks;
mod fields;
mod inspect;
mod judge;
mod throttle;
pub mod tools;

pub use checks::{Pattern, View, among, compile, release_pattern_caches, steering::train};
pub use fields::Fields;
pub use judge::{Arrival, Cleared, Door, Proposal, judge};
use mempane_protocol::{Category, Error, Reason, Result, Rule, Rules};

use crate::{
    op::Op,
    store::{
        Db,
        memories::{Content, Record, Version},
        projects::ProjectRow,
    },
};

pub use throttle::Throttle;

#[derive(Debug, Clone)]
pub struct Screened<T>(T);

impl<T> Screened<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl Screened<Vec<u8>> {
    /// Numbers that were computed from a stored text.
    pub fn vector(vector: &[f32]) -> Self {
        Self(crate::recall::meaning::quantise(vector))
    }
}

impl Screened<Content> {
    /// The content of a stored memory, with the category and purpose of one that it derives from as further limits.
    pub fn limited_like(derived: &Record, parent: &Record) -> Self {
        let mut content = derived.content.clone();
        let category = parent.content.category.clone().filter(|_| !parent.content.filed);
        content
            .inherited_categories
            .extend(category.filter(|new| !derived.content.inherited_categories.contains(new)));
        let purpose = parent.content.purpose.clone();
        content
            .inherited_purposes
            .extend(purpose.filter(|new| !derived.content.inherited_purposes.contains(new)));
        Self(content)
    }

    /// The content of a stored memory that outlasts its import. `full_path` is that of the file which its reference names.
    pub fn handed_over(stored: &Record, file: &str, full_path: Option<&str>) -> Self {
        let mut content = Content { carried: true, ..stored.content.clone() };
        if let Some((reference, full_path)) = content.source.r#ref.as_mut().zip(full_path) {
            *reference = reference.replacen(file, full_path, 1);
        }
        Self(content)
    }

    /// The content of a stored revision.
    pub fn earlier(version: &Version) -> Self {
        Self(version.content.clone())
    }

    /// The content of a stored memory, with one category's name exchanged.
    pub fn refiled(stored: &Content, from: &str, to: &Screened<Category>) -> Self {
        let mut content = stored.clone();
        let names = content.category.iter_mut().chain(&mut content.inherited_categories);
        names
            .filter(|name| crate::memory::is_same_label(name, from))
            .for_each(|name| name.clone_from(&to.name));
        Self(content)
    }

    /// The content of a stored memory that this one repeats, with this one's source or labels.
    pub fn merged_into(self, stored: &Record, takes_source: bool, takes_labels: bool) -> Self {
        let (new, mut content) = (self.0, stored.content.clone());
        if takes_source {
            content.source = new.source;
        }
        if takes_labels {
            content.tags = crate::memory::tidy_all([content.tags, new.tags].concat());
            content.tags.truncate(mempane_protocol::limits::LABELS_PER_FIELD);
            if new.category.is_some() && !new.filed {
                (content.category, content.filed) = (new.category, false);
            }
            content.kind =
                if new.kind == mempane_protocol::Kind::Procedural { new.kind } else { content.kind };
            content.purpose = new.purpose.or(content.purpose);
            content.importance = new.importance.or(content.importance);
            content.valid_until = new.valid_until.or(content.valid_until);
        }
        Self(content)
    }
}

impl<T> std::ops::Deref for Screened<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Text that is no memory: it is checked for what is never stored, and is never held.
/// A memory's content does not implement this, so its one way in is `judge`.
pub trait Label {
    fn fields(&self) -> Fields<'_>;
}

impl Label for Category {
    fn fields(&self) -> Fields<'_> {
        Fields::default().with("categories", Some(&self.name)).with_list("categories", &self.keywords)
    }
}

/// Step 3 with a project's rules, for session state.
pub fn screen<T: Label>(op: &Op, value: T, project: &ProjectRow) -> Result<Result<Screened<T>, Vec<Reason>>> {
    let reasons = refusals(op, &value.fields(), &project.content.rules)?;
    Ok(if reasons.is_empty() { Ok(Screened(value)) } else { Err(reasons) })
}

fn refusals(op: &Op, fields: &Fields, rules: &Rules) -> Result<Vec<Reason>> {
    fields.check_sizes()?;
    let mut reasons = inspect::never_stored(op.db, fields, Some(rules))?;
    let directory = op.directory()?;
    if fields.0.iter().any(|field| directory.restricted_names.is_in(field.text)) {
        reasons.push(Rule::PersonRestricted.into());
    }
    Ok(reasons)
}

/// Step 3 for names and settings, where a refusal is an error.
pub fn screen_label<T: Label>(db: &Db, value: T) -> Result<Screened<T>> {
    let fields = value.fields();
    fields.check_sizes()?;
    match inspect::never_stored(db, &fields, None)?.first() {
        Some(Reason { field, message, .. }) => Err(Error::invalid(format!(
            "`{}` cannot be stored. {message}",
            field.as_deref().unwrap_or_default()
        ))),
        None => Ok(Screened(value)),
    }
}

/// An earlier revision that comes with a memory from another store. It is not served, so it is never held.
pub fn screen_history(db: &Db, content: Content) -> Result<Option<Screened<Content>>> {
    let fields = Fields::of(&content);
    fields.check_sizes()?;
    Ok(inspect::never_stored(db, &fields, None)?.is_empty().then_some(Screened(content)))
}

/// Why this connection can store no session state just now.
pub fn closed_to(op: &Op, project: &ProjectRow) -> Result<Option<Vec<Reason>>> {
    let is_restricted = op.directory()?.restricts(crate::person::bound(op)?.as_slice());
    Ok(pause_in_force(op, project)?
        .or(is_restricted.then_some(Rule::PersonRestricted))
        .map(|rule| vec![rule.into()]))
}

/// Lets in bytes that no check can read.
pub struct OpaquePass(());

impl OpaquePass {
    pub fn admit(&self, bytes: Vec<u8>) -> Screened<Vec<u8>> {
        Screened(bytes)
    }
}

/// A framework's checkpoint takes steps 1 and 2 alone.
pub fn opaque(op: &Op, project: &ProjectRow) -> Result<Result<OpaquePass, Vec<Reason>>> {
    op.require_write_access()?;
    Ok(closed_to(op, project)?.map_or(Ok(OpaquePass(())), Err))
}

/// Step 2.
pub fn pause_in_force(op: &Op, project: &ProjectRow) -> Result<Option<Rule>> {
    let pauses = [
        (op.directory()?.paused, Rule::AllPaused),
        (project.paused, Rule::ProjectPaused),
        (op.agent()?.is_some_and(|agent| agent.paused), Rule::AgentPaused),
        (op.caller.incognito, Rule::Incognito),
    ];
    Ok(pauses.into_iter().find(|(paused, _)| *paused).map(|(_, rule)| rule))
}
