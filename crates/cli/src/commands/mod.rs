pub mod agent;
pub mod audit;
pub mod backup;
pub mod clients;
pub mod connect;
pub mod doctor;
pub mod jobs;
pub mod key;
pub mod memory;
pub mod privacy;
pub mod project;
pub mod quality;
pub mod review;
pub mod rpc;
mod selection;
pub mod service;
pub mod transfer;

use mempane_protocol::{Erased, Result};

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
            erased = erase(context, None, erased.preview)?;
        }
        context.print(&erased, output::erasure)?;
        Ok(erased)
    }
}

/// An option that was given as an empty string clears its field.
fn clearable(value: Option<String>) -> Option<Option<String>> {
    value.map(|value| Some(value).filter(|value| !value.is_empty()))
}

fn given<T>(values: Vec<T>) -> Option<Vec<T>> {
    (!values.is_empty()).then_some(values)
}
