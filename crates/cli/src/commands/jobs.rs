use mempane_protocol::{ById, Result, RunningJob, method};

use crate::{context::Context, output};

#[derive(clap::Args)]
pub struct Jobs {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Stop one. Unless it is past its commit, it has then changed nothing
    Cancel { id: String },
}

fn row(job: &RunningJob) -> [String; 5] {
    let done = format!("{:.0}%", job.progress * 100.0);
    [job.id.clone(), job.method.clone(), job.actor.clone(), output::local(job.started_at), done]
}

pub fn run(context: &mut Context, jobs: Jobs) -> Result<()> {
    match jobs.command {
        Some(Command::Cancel { id }) => {
            context.show::<method::JobCancel>(&ById { id }, |_| "Asked it to stop.".into())
        }
        None => context.show::<method::JobList>(&Default::default(), |jobs| {
            output::table(
                ["Id", "Method", "By", "Since", "Done"],
                jobs.items.iter().map(row),
                "Nothing is running.",
            )
        }),
    }
}
