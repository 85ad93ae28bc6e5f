use std::{
    io::Read,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use mempane_protocol::{
    ById, ByProject, DateOrder, ExportFormat, Found, ImportDiscover, ImportReport, ImportStart, ImportState,
    ImportUndo, ImportWatch, MemoryExport, NewProject, Outcome, Product, Result, Select, errors, limits,
    method,
};

use super::{Consent, selection::Narrowing};
use crate::{
    context::{self, Context},
    failure, output,
    progress::Meter,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Bring in another tool's memory; the format is detected
    Import(Import),
    /// Say what the gate makes of a path, storing nothing; exits 1 on secrets or suspicious text
    Scan {
        /// A file, folder or zip; `-` reads stdin
        path: PathBuf,
        /// How to read 01/02/2031: dmy or mdy
        #[arg(long)]
        date_order: Option<DateOrder>,
    },
    /// List past imports, undo one, or keep one in view
    #[command(subcommand)]
    Imports(Imports),
    /// Write memories out
    Export {
        /// json, csv or markdown
        #[arg(long, default_value = "json")]
        format: ExportFormat,
        /// A file [default: stdout]
        #[arg(long, short)]
        output: Option<PathBuf>,
        #[command(flatten)]
        narrowing: Narrowing,
    },
}

#[derive(clap::Args)]
pub struct Import {
    /// A file, folder or zip; `-` reads stdin
    #[arg(required_unless_present = "found")]
    path: Option<PathBuf>,
    /// Import what `mempane imports find` lists, each into its own project
    #[arg(long, conflicts_with_all = ["path", "project"])]
    found: bool,
    /// Put everything in this project [default: the one that each record names, or else the current folder's]
    #[arg(long, short)]
    project: Option<String>,
    /// Only say what would happen
    #[arg(long)]
    dry_run: bool,
    /// Approve what is held only because it tells agents how to act
    #[arg(long)]
    approve_procedures: bool,
    /// For your own JSON export from another store: keep its pins, confirmations, history, people and project rules
    #[arg(long, conflicts_with_all = ["found", "watch"])]
    keep_everything: bool,
    /// Whose list of memories it is: chatgpt, claude, gemini or copilot
    #[arg(long, value_name = "PRODUCT", conflicts_with_all = ["found", "watch", "keep_everything"])]
    from: Option<Product>,
    /// Keep the path in view, and import what is added to it
    #[arg(long)]
    watch: bool,
    /// How to read 01/02/2031: dmy or mdy
    #[arg(long)]
    date_order: Option<DateOrder>,
}

#[derive(clap::Subcommand)]
pub enum Imports {
    /// Past imports
    List,
    /// Look for the clients' memory and instruction files on this computer
    Find,
    /// Erase all that one import brought
    Undo {
        id: String,
        #[command(flatten)]
        consent: Consent,
    },
    /// Keep an import's path in view
    Watch { id: String },
    /// Stop keeping it in view
    Unwatch { id: String },
}

/// Stdin goes over the socket: a temporary file would leave its secrets on disk.
fn source(path: &Path) -> Result<ImportStart> {
    if path != Path::new("-") {
        return Ok(ImportStart { path: Some(context::absolute(path)?), ..Default::default() });
    }
    let mut bytes = Vec::new();
    std::io::stdin()
        .take(limits::REQUEST_BYTES as u64)
        .read_to_end(&mut bytes)
        .map_err(|error| failure::invalid(format!("Cannot read stdin: {error}.")))?;
    if bytes.len() == limits::REQUEST_BYTES {
        return Err(errors::over_limit("stdin", "16 MiB; give a file's path instead"));
    }
    let text = mempane_formats::decode(&bytes).map_err(|error| {
        failure::invalid(format!("Stdin is not text. {} Give an archive by its path.", error.message))
    })?;
    Ok(ImportStart { text: Some(text), ..Default::default() })
}

fn describe(report: &ImportReport) -> String {
    let ImportReport { format, stored, duplicate, held, refused, .. } = report;
    let verb = if report.dry_run { "Would store" } else { "Stored" };
    let mut text = format!(
        "{verb} {stored} from {format}; {duplicate} already there, {held} held for review, {refused} refused."
    );
    if report.withheld > 0 {
        text += &format!(
            "\nOf those, not given to agents, being expired, paused, archived, replaced or restricted: {}.",
            report.withheld
        );
    }
    for row in report.rows.iter().filter(|row| matches!(row.outcome, Outcome::Held | Outcome::Refused)) {
        let start = row.text.as_deref().map(output::short).unwrap_or_default();
        text +=
            &format!("\n{}:{}: {} {start}{}", row.file, row.line, row.outcome, output::reasons(&row.reasons));
    }
    text.extend(report.since_last.as_ref().map(super::about::since_last_paste));
    if report.skipped > 0 {
        text += &format!("\nSkipped: {}.", report.skipped);
    }
    text.extend(
        report
            .skips
            .iter()
            .chain(&report.errors)
            .map(|problem| format!("\n{}:{}: {}", problem.file, problem.line, problem.message)),
    );
    text
}

fn follow(context: &mut Context, options: &ImportStart) -> Result<ImportReport> {
    let job = ById { id: context.call::<method::ImportStart>(options)?.id };
    let mut meter = Meter::start();
    for waited in 1.. {
        let report = context.call::<method::ImportStatus>(&job).map_err(|error| match options.dry_run {
            Some(true) => error,
            _ => failure::new(
                error.code,
                format!("{error} What was stored stays: see `mempane imports list`."),
            ),
        })?;
        if let Some(meter) = &mut meter {
            meter.show(report.progress);
            if meter.is_interrupted() {
                context.call::<method::ImportCancel>(&job)?;
            }
        }
        match report
            .failure
            .clone()
            .or((report.state == ImportState::Cancelled).then(errors::import_cancelled))
        {
            Some(failure) if report.dry_run || report.stored + report.held == 0 => return Err(failure),
            Some(failure) => {
                let so_far = output::memories(report.stored + report.held);
                let id = report.id;
                return Err(failure::new(
                    failure.code,
                    format!(
                        "{failure} Before that, {so_far} arrived: `mempane imports undo {id}` erases them."
                    ),
                ));
            }
            None if report.state != ImportState::Running => return Ok(report),
            None => std::thread::sleep(Duration::from_millis((5 * waited).min(200))),
        }
    }
    unreachable!("the loop ends with the import")
}

fn discover(context: &mut Context) -> Result<Vec<Found>> {
    let params = ImportDiscover { claude_folder: None, clients: Some(super::files::client_folders()?) };
    Ok(context.call::<method::ImportDiscover>(&params)?.items)
}

fn import(context: &mut Context, import: Import) -> Result<ExitCode> {
    let mut sources = Vec::new();
    if let Some(path) = &import.path {
        let keep_projects = Some(import.project.is_none());
        // In a move, every memory names its own project.
        let is_for_folder = import.project.is_none() && !import.keep_everything && import.from.is_none();
        let to_be_made = match context::repository().filter(|_| is_for_folder) {
            Some(root) if context.folder_project(false)?.is_none() => Some(NewProject {
                name: root.file_name().unwrap_or_default().to_string_lossy().into(),
                path: Some(root.to_string_lossy().into()),
            }),
            _ => None,
        };
        let project = match import.project {
            None if !is_for_folder => context.personal_project()?,
            None if to_be_made.is_some() => String::new(),
            named => context.project_to_write(named)?.unwrap_or_default(),
        };
        sources.push(ImportStart {
            project,
            new_project: to_be_made,
            keep_projects,
            product: import.from,
            ..source(path)?
        });
    } else {
        for found in discover(context)? {
            sources.push(ImportStart {
                new_project: found
                    .project
                    .is_none()
                    .then_some(NewProject { name: found.name, path: found.folder }),
                project: found.project.unwrap_or_default(),
                path: Some(found.path),
                ..Default::default()
            });
        }
    }
    let mut read_something = true;
    for source in sources {
        let [dry_run, approve_procedures, keep_everything, watch] =
            [import.dry_run, import.approve_procedures, import.keep_everything, import.watch].map(Some);
        let report = follow(
            context,
            &ImportStart {
                dry_run,
                approve_procedures,
                keep_everything,
                watch,
                date_order: import.date_order,
                ..source
            },
        )?;
        context.print(&report, describe)?;
        read_something &=
            report.errors.is_empty() || report.stored + report.duplicate + report.held + report.refused > 0;
    }
    Ok(output::exit_code(read_something))
}

fn imports(context: &mut Context, command: Imports) -> Result<()> {
    match command {
        Imports::List => context.show::<method::ImportList>(&ByProject::default(), |batches| {
            let rows = batches.items.iter().map(|batch| {
                let standing = if batch.watched {
                    "kept in view"
                } else if batch.finished {
                    ""
                } else {
                    "not finished"
                };
                [
                    batch.id.clone(),
                    output::local(batch.at),
                    batch.path.clone().unwrap_or(batch.product.map_or("pasted text", Product::name).into()),
                    batch.memories.to_string(),
                    standing.into(),
                ]
            });
            output::table(["Id", "When", "From", "Memories", ""], rows, "No imports.")
        }),
        Imports::Find => {
            let found = mempane_protocol::Discovered { items: discover(context)? };
            context.print(&found, |found| {
                let rows = found.items.iter().map(|found| {
                    [
                        found.path.clone(),
                        found.name.clone(),
                        found.files.to_string(),
                        if found.imported { "imported" } else { "" }.into(),
                    ]
                });
                output::table(["Path", "Project", "Files", ""], rows, "Nothing was found.")
            })
        }
        Imports::Undo { id, consent } => consent
            .erase(context, |context, dry_run, expect| {
                context.call::<method::ImportUndo>(&ImportUndo { id: id.clone(), dry_run, expect })
            })
            .map(drop),
        Imports::Watch { id } => context
            .show::<method::ImportWatch>(&ImportWatch { id, watch: true }, |_| "It is kept in view.".into()),
        Imports::Unwatch { id } => context
            .show::<method::ImportWatch>(&ImportWatch { id, watch: false }, |_| {
                "It is no longer kept in view.".into()
            }),
    }
}

pub fn run(context: &mut Context, command: Command) -> Result<ExitCode> {
    match command {
        Command::Import(options) => return import(context, options),
        Command::Scan { path, date_order } => {
            let report = mempane_service::offline::scan(ImportStart { date_order, ..source(&path)? })?;
            context.print(&report, describe)?;
            return Ok(output::exit_code(report.secrets + report.suspicious == 0));
        }
        Command::Imports(command) => imports(context, command),
        Command::Export { format, output, narrowing } => {
            let Select { project, all_projects, filter, .. } = narrowing.select(context, vec![])?;
            let params = MemoryExport {
                project,
                all_projects,
                filter,
                format,
                stream: Some(true),
                ..Default::default()
            };
            context.export::<method::MemoryExport>(&params, output.as_deref())
        }
    }?;
    Ok(ExitCode::SUCCESS)
}
