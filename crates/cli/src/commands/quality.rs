use std::{io::IsTerminal, path::PathBuf, process::ExitCode, time::Duration};

use mempane_protocol::{
    ById, ByProject, CheckAdd, Checks, MemoryRecall, ModelInstall, ModelName, ModelState, ModelStatus,
    RecallPreview, Result, RulesRun, method,
};

use crate::{
    context::{self, Context},
    failure, output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the block that an agent gets for a question
    Recall {
        query: String,
        #[arg(long, short)]
        project: Option<String>,
        /// As this agent, with what is withheld from it and why
        #[arg(long)]
        agent: Option<String>,
    },
    /// Recall by meaning
    #[command(subcommand)]
    Model(Model),
    /// Run your saved questions; exits 1 if one does not find its memory
    Eval {
        #[arg(long, short, global = true)]
        project: Option<String>,
        #[command(subcommand)]
        change: Option<Change>,
    },
    /// Run the nightly review now: purge, apply forgetting rules, and suggest
    Tidy {
        #[arg(long, short)]
        project: Option<String>,
        /// Only say what would happen
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(clap::Subcommand)]
pub enum Model {
    /// Download a model from Hugging Face, and turn it on for this store
    Install {
        /// english (134 MB) or multilingual (480 MB)
        model: Option<ModelName>,
        /// Use the BERT sentence model in this folder instead
        #[arg(long, conflicts_with = "model")]
        folder: Option<PathBuf>,
    },
    /// Say which model is on, and how many memories still wait for it
    Status,
    /// Go by words alone, and erase the vectors
    Disable,
}

#[derive(clap::Subcommand)]
pub enum Change {
    /// Save "this question should find this memory"
    Add {
        query: String,
        memory: String,
        /// Ask it as this agent
        #[arg(long)]
        agent: Option<String>,
    },
    /// Remove a saved question
    Remove { id: String },
}

fn model_in_words(status: &ModelStatus) -> String {
    match (status.state, &status.model) {
        (ModelState::Ready, Some(model)) => format!("Recall goes by words and by meaning ({model})."),
        (ModelState::Downloading, _) => "The model is loading.".into(),
        _ => status.problem.clone().unwrap_or("Recall goes by words alone.".into()),
    }
}

fn install(context: &mut Context, params: &ModelInstall) -> Result<()> {
    let mut status = context.call::<method::ModelInstall>(params)?;
    while status.state == ModelState::Downloading {
        if let Some(share) = status.progress.filter(|_| std::io::stderr().is_terminal()) {
            eprint!("\r{:3.0}% ", share * 100.0);
        }
        std::thread::sleep(Duration::from_millis(200));
        status = context.call::<method::ModelStatus>(&Default::default())?;
    }
    status
        .problem
        .clone()
        .map_or_else(|| context.print(&status, model_in_words), |problem| Err(failure::storage(problem)))
}

fn checks_in_words(checks: &Checks) -> String {
    let rows = checks.items.iter().map(|check| {
        let instead = check.instead.as_ref().map(|other| other.text.clone());
        [
            check.id.clone(),
            check.query.clone()
                + &check.agent_name.as_ref().map(|name| format!(" (as {name})")).unwrap_or_default(),
            check.rank.map_or("missed".into(), |rank| rank.to_string()),
            instead.unwrap_or_default(),
        ]
    });
    let runs = checks.runs.iter().rev().take(5).map(|run| {
        format!(
            "\n{}  found {}%, another first {}%",
            output::local(run.at),
            100 * run.hits / run.checks,
            100 * run.wrong / run.checks
        )
    });
    output::table(
        ["Id", "Question", "Rank", "First instead"],
        rows,
        "No questions are saved. `mempane eval add` saves one.",
    ) + &runs.collect::<String>()
}

pub fn run(context: &mut Context, command: Command) -> Result<ExitCode> {
    match command {
        Command::Recall { query, project, agent: None } => {
            let params = MemoryRecall { project: context.project(project)?, query, ..Default::default() };
            context.show::<method::MemoryRecall>(&params, |recalled| {
                if recalled.paused { "Memory is paused.".into() } else { recalled.block.clone() }
            })
        }
        Command::Recall { query, project, agent: Some(agent) } => {
            let params = RecallPreview {
                project: context.project(project)?.unwrap_or_default(),
                query,
                agent,
                ..Default::default()
            };
            context.show::<method::RecallPreview>(&params, |preview| {
                let withheld = preview
                    .withheld
                    .iter()
                    .map(|one| format!("\nWithheld ({}): {}", one.reason, one.memory.text));
                format!(
                    "{}\nAbout {} tokens.{}",
                    preview.recalled.block,
                    preview.tokens,
                    withheld.collect::<String>()
                )
            })
        }
        Command::Model(Model::Install { model, folder }) => install(
            context,
            &ModelInstall { model, folder: folder.as_deref().map(context::absolute).transpose()? },
        ),
        Command::Model(Model::Status) => {
            let pending = context.call::<method::IndexStatus>(&Default::default())?.pending;
            context.show::<method::ModelStatus>(&Default::default(), |status| {
                format!("{} Waiting for a vector: {pending}.", model_in_words(status))
            })
        }
        Command::Model(Model::Disable) => context
            .show::<method::ModelDisable>(&Default::default(), |_| "Recall goes by words alone.".into()),
        Command::Eval { change: Some(Change::Add { query, memory, agent }), project } => {
            context.show::<method::CheckAdd>(&CheckAdd { query, memory, agent, project }, |created| {
                format!("Saved as {}.", created.id)
            })
        }
        Command::Eval { change: Some(Change::Remove { id }), .. } => {
            context.show::<method::CheckRemove>(&ById { id }, |_| "Removed.".into())
        }
        Command::Eval { project, change: None } => {
            let checks = context.call::<method::CheckRun>(&ByProject { project })?;
            context.print(&checks, checks_in_words)?;
            return Ok(output::exit_code(checks.items.iter().all(|check| check.rank.is_some())));
        }
        Command::Tidy { project, dry_run } => {
            let params = RulesRun {
                project: context.project(project)?.unwrap_or_default(),
                dry_run: Some(dry_run),
                rules: None,
            };
            context.show::<method::RulesRun>(&params, |chores| {
                let rows = chores.actions.iter().map(|done| {
                    [
                        done.action.to_string(),
                        done.memories.join(" "),
                        output::short(done.text.as_deref().unwrap_or_default()),
                    ]
                });
                output::table(["Action", "Memories", ""], rows, "Nothing to do.")
            })
        }
    }?;
    Ok(ExitCode::SUCCESS)
}
