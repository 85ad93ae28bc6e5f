pub mod about;
pub mod agent;
mod answer;
pub mod audit;
pub mod backup;
pub mod clients;
pub mod connect;
pub mod doctor;
pub mod files;
pub mod jobs;
pub mod key;
pub mod memory;
pub mod office;
pub mod policy;
pub mod privacy;
pub mod project;
pub mod quality;
pub mod review;
pub mod rpc;
mod rulings;
mod selection;
pub mod service;
pub mod transfer;

use mempane_protocol::{Erased, Result, Transcript, TranscriptsDelete, method};

use crate::{
    context::{self, Context},
    output,
};

#[derive(clap::Args)]
pub struct Consent {
    /// Only show what would go
    #[arg(long)]
    dry_run: bool,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
    /// Also delete the connected clients' closed transcripts that hold it
    #[arg(long)]
    with_transcripts: bool,
}

impl Consent {
    /// Previews an erasure, asks, and then erases exactly what was shown. `erase` takes `dry_run` and `expect`.
    fn erase(
        &self,
        context: &mut Context,
        erase: impl Fn(&mut Context, Option<bool>, Option<String>) -> Result<Erased>,
    ) -> Result<Erased> {
        let mut erased = erase(context, Some(true), None)?;
        if !self.dry_run {
            if !self.yes {
                eprintln!("{}", output::visible(&output::erasure(&erased)));
            }
            context::confirm("This cannot be undone. Erase?", self.yes)?;
            let (closed, others) = erased
                .transcripts
                .take()
                .unwrap_or_default()
                .into_iter()
                .partition(|found| self.with_transcripts && !found.open);
            erased = erase(context, None, erased.preview)?;
            delete_transcripts(context, closed)?;
            erased.transcripts = given(others);
        }
        context.print(&erased, output::erasure)?;
        Ok(erased)
    }
}

fn delete_transcripts(context: &mut Context, transcripts: Vec<Transcript>) -> Result<()> {
    if let Some(paths) = given(transcripts.into_iter().map(|transcript| transcript.path).collect()) {
        let deleted = context.call::<method::TranscriptsDelete>(&TranscriptsDelete { paths })?.changed;
        eprintln!("Deleted {}.", output::count(deleted, "transcript", "transcripts"));
    }
    Ok(())
}

/// An option that was given as an empty string clears its field.
fn clearable(value: Option<String>) -> Option<Option<String>> {
    value.map(|value| Some(value).filter(|value| !value.is_empty()))
}

fn given<T>(values: Vec<T>) -> Option<Vec<T>> {
    (!values.is_empty()).then_some(values)
}
