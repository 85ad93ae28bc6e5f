//! The clients' own files.

use std::path::PathBuf;

use mempane_connect::{CLIENTS, Connector};
use mempane_home::Home;
use mempane_protocol::{
    ByProject, ClientFolder, FileKind, FilesManage, FilesRelease, FlagRemove, FoundFile, ManagedFile,
    ManagedFiles, MemoryShare, Result, method,
};

use crate::{
    context::{self, Context},
    output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Files that are the home of their memories: what you decide changes them, and their changes reach Mempane
    #[command(subcommand)]
    Files(Files),
    /// Append a rule to its project's AGENTS.md or CLAUDE.md, so that git carries it to the team
    Share {
        id: String,
        /// AGENTS.md or CLAUDE.md [default: the one that is there]
        #[arg(long)]
        file: Option<String>,
        /// Only show the change
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(clap::Subcommand)]
pub enum Files {
    /// The managed files, with their flagged lines
    List {
        /// [default: all projects]
        #[arg(long, short)]
        project: Option<String>,
    },
    /// Manage a file, a folder of Markdown, or all that the clients on this computer have
    Manage {
        #[arg(required_unless_present = "found")]
        path: Option<PathBuf>,
        /// The memory and instruction files of Claude Code, Codex, Gemini CLI, Cursor and Copilot
        #[arg(long, conflicts_with_all = ["path", "project"])]
        found: bool,
        /// [default: the one that the file belongs to]
        #[arg(long, short)]
        project: Option<String>,
        /// Only list them
        #[arg(long)]
        dry_run: bool,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
    /// Stop managing a file or a folder. Paused lines go back into it.
    Release { path: PathBuf },
    /// Take a flagged line out of its file. It is not kept anywhere.
    Remove {
        /// As `files list` shows it
        flag: String,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
}

/// This terminal's variables say where they are.
pub fn client_folders() -> Result<Vec<ClientFolder>> {
    let home = Home::locate()?;
    CLIENTS.iter().map(|client| Ok(Connector::new(&home, client)?.folder())).collect()
}

fn what(kind: FileKind) -> String {
    if kind == FileKind::Memory { "own memory" } else { "instructions" }.into()
}

pub fn table_of_found(files: &[FoundFile]) -> String {
    let rows = files.iter().map(|file| [file.path.clone(), what(file.kind), file.clients.join(", ")]);
    output::table(["File", "What", "Read by"], rows, "No files were found.")
}

fn remarks(file: &ManagedFile) -> Vec<String> {
    let flags = file.flags.iter().map(|flag| {
        format!(
            "{}:{} is still in the file. `mempane files remove {}` takes it out.{}",
            file.path,
            flag.line,
            flag.id,
            output::reasons(&flag.reasons)
        )
    });
    let paused =
        file.reaches_despite_pause.then(|| mempane_protocol::errors::file_reaches_despite_pause(&file.path));
    flags.chain(file.problem.iter().chain(&paused).map(|remark| remark.message.clone())).collect()
}

fn describe(files: &ManagedFiles) -> String {
    let rows = files.items.iter().map(|file| {
        let [memories, held, out] = [file.memories, file.held, file.taken_out].map(|count| count.to_string());
        [file.path.clone(), what(file.kind), file.clients.join(", "), memories, held, out]
    });
    let headings = ["File", "What", "Read by", "Memories", "To review", "Taken out"];
    let table =
        output::table(headings, rows, "No file is managed. `mempane files manage --found` looks for some.");
    [table].into_iter().chain(files.items.iter().flat_map(remarks)).collect::<Vec<_>>().join("\n")
}

fn manage(context: &mut Context, mut params: FilesManage, yes: bool) -> Result<()> {
    if params.dry_run == Some(true) {
        return context.show::<method::FilesManage>(&params, |found| table_of_found(&found.items));
    }
    if params.path.is_none() && !yes {
        params.dry_run = Some(true);
        let found = context.call::<method::FilesManage>(&params)?.items;
        eprintln!("{}", output::visible(&table_of_found(&found)));
        context::confirm(
            "Correcting, pausing and deleting will change these files. Manage them?",
            found.is_empty(),
        )?;
        params.dry_run = None;
    }
    context.show::<method::FilesManage>(&params, |found| {
        let count = output::count(found.items.len() as u32, "file is", "files are");
        format!(
            "{}\n{count} managed. `mempane files list` shows what is flagged.",
            table_of_found(&found.items)
        )
    })
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    match command {
        Command::Files(Files::List { project }) => {
            context.show::<method::FilesList>(&ByProject { project }, describe)
        }
        Command::Files(Files::Manage { path, project, dry_run, yes, .. }) => {
            let path = path.as_deref().map(context::absolute_with_links).transpose()?;
            let params = FilesManage {
                path,
                project,
                clients: Some(client_folders()?),
                dry_run: Some(dry_run),
                unless_released: None,
            };
            manage(context, params, yes)
        }
        Command::Files(Files::Release { path }) => {
            let params = FilesRelease { path: Some(context::absolute_with_links(&path)?), client: None };
            context.show::<method::FilesRelease>(&params, |changes| {
                format!("It is no longer managed.{}", output::file_changes(&changes.items))
            })
        }
        Command::Files(Files::Remove { flag, yes }) => {
            context::confirm("The line is not kept anywhere, so this cannot be undone. Remove it?", yes)?;

            context.show::<method::FilesRemove>(&FlagRemove { id: flag }, |_| "It is out of the file.".into())
        }
        Command::Share { id, file, dry_run } => context.show::<method::MemoryShare>(
            &MemoryShare { id, file, dry_run: Some(dry_run) },
            |changes| {
                let outcome = match (changes.items.is_empty(), dry_run) {
                    (true, _) => "The file has this rule already.",
                    (_, true) => "Would add it.",
                    _ => "Added. Commit the file to share it.",
                };
                format!("{outcome}{}", output::file_changes(&changes.items))
            },
        ),
    }
}
