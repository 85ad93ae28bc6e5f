//! The one place where a value becomes `Screened`.

mod memory;

use std::ops::Deref;

use mempane_domain::{AllowedValues, Content, Directory, PersonId, ProjectRow, Reach};
use mempane_protocol::{Reason, Result, Rule, Rules, errors};

use crate::{
    fields::Fields,
    inspect,
    label::{Label, Text},
};

pub use memory::{Cleared, memory};

/// What the gate has let through.
///
/// ```
/// # use mempane_domain::{AllowedValues, SessionContent};
/// # use mempane_gate::{Screened, judge};
/// fn store(session: SessionContent, allowed: &AllowedValues) -> Option<Screened<SessionContent>> {
///     judge::label(session, allowed).ok()
/// }
/// ```
///
/// There is no other way to one,
///
/// ```compile_fail
/// # use mempane_domain::{AllowedValues, SessionContent};
/// # use mempane_gate::{Screened, judge};
/// fn store(session: SessionContent, allowed: &AllowedValues) -> Option<Screened<SessionContent>> {
///     Some(Screened(session))
/// }
/// ```
///
/// it cannot be changed afterwards,
///
/// ```compile_fail
/// # use mempane_domain::SessionContent;
/// # use mempane_gate::Screened;
/// fn rename(session: &mut Screened<SessionContent>) {
///     session.name.push('!');
/// }
/// ```
///
/// and a memory cannot take the lighter checks of a label.
///
/// ```compile_fail
/// # use mempane_domain::{AllowedValues, Content};
/// # use mempane_gate::{Screened, judge};
/// fn store(content: Content, allowed: &AllowedValues) -> Option<Screened<Content>> {
///     judge::label(content, allowed).ok()
/// }
/// ```
#[derive(Debug, Clone)]
pub struct Screened<T>(T);

impl<T> Screened<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Screened<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// What may be stored, or the reasons why it is refused.
pub type Verdict<T> = std::result::Result<T, Vec<Reason>>;

/// For names and settings, where a refusal is an error.
pub fn label<T: Label>(value: T, allowed: &AllowedValues) -> Result<Screened<T>> {
    let fields = value.fields();
    fields.check_sizes()?;
    match inspect::never_stored(&fields, None, allowed).into_iter().next() {
        Some(reason) => {
            Err(errors::label_refused(reason.field.clone().unwrap_or_default(), reason.into_error()))
        }
        None => Ok(Screened(value)),
    }
}

/// Session state is refused as a memory is, and never held.
pub fn session_state(
    text: Text,
    project: &ProjectRow,
    directory: &Directory,
) -> Result<Verdict<Screened<Text>>> {
    let reasons = refusals(&text.fields(), &project.content.rules, project, directory)?;
    Ok(if reasons.is_empty() { Ok(Screened(text)) } else { Err(reasons) })
}

/// An earlier revision that comes with a memory from another store. It is not served, so it is never held.
pub fn history(content: Content, allowed: &AllowedValues) -> Result<Option<Screened<PastContent>>> {
    let fields = Fields::of(&content);
    fields.check_sizes()?;
    Ok(inspect::never_stored(&fields, None, allowed).is_empty().then_some(Screened(PastContent(content))))
}

/// The store takes it as a memory's history, and not as what the memory says.
#[derive(serde::Serialize)]
pub struct PastContent(Content);

/// Its bytes, and what in them may be a credential.
pub type Checkpoint = (Screened<Vec<u8>>, Vec<Reason>);

/// A framework's checkpoint. A refusal stops its graph, so it takes a credential that can be nothing else.
pub fn checkpoint(
    bytes: Vec<u8>,
    reach: Reach,
    project: &ProjectRow,
    bound_person: Option<&PersonId>,
) -> Result<Verdict<Checkpoint>> {
    reach.require_write_access()?;
    if let Some(reasons) = closed_to_sessions(reach, project, bound_person)? {
        return Ok(Err(reasons));
    }
    let (sure, unsure) = inspect::credentials_in_bytes(&bytes, &reach.directory.allowed_values);
    Ok(if sure.is_empty() { Ok((Screened(bytes), unsure)) } else { Err(sure) })
}

/// Why this connection can store no session state just now.
pub fn closed_to_sessions(
    reach: Reach,
    project: &ProjectRow,
    bound_person: Option<&PersonId>,
) -> Result<Option<Vec<Reason>>> {
    let is_restricted = bound_person.is_some_and(|person| reach.directory.restricted.contains(person));
    let rule = reach.pause_in_force(project)?.or(is_restricted.then_some(Rule::PersonRestricted));
    Ok(rule.map(Reason::from).or_else(|| reach.directory.firm.stop()).map(|reason| vec![reason]))
}

fn refusals(
    fields: &Fields,
    rules: &Rules,
    project: &ProjectRow,
    directory: &Directory,
) -> Result<Vec<Reason>> {
    fields.check_sizes()?;
    let mut reasons = inspect::never_stored(fields, Some(rules), &directory.allowed_values);
    reasons.extend(inspect::against_policy(fields, directory, project.personal));
    if fields.0.iter().any(|field| directory.restricted_names.is_in(field.text)) {
        reasons.push(Rule::PersonRestricted.into());
    }
    Ok(reasons)
}
