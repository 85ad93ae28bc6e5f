//! What a client's model gets.

use mempane_client::Identity;
use mempane_connect::{Client, Connector};
use mempane_home::Home;
use mempane_protocol::{
    ContextItem, ContextKind, Inspection, MemoryProfile, Result, Withheld, errors, method,
};

use crate::{
    context::{self, Context},
    output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List all that a client's model gets in this folder, with where it comes from and its size
    Inspect {
        /// claude-code, claude-desktop, cursor, vscode, codex or gemini
        #[arg(value_parser = Client::named)]
        client: &'static Client,
    },
    /// Print the profile, for a start-up hook of your own
    Context {
        /// A project's name or id [default: the current folder's]
        #[arg(long, short)]
        project: Option<String>,
        /// Use this connected client's token
        #[arg(long, value_parser = Client::named)]
        client: Option<&'static Client>,
        #[arg(long)]
        max_tokens: Option<u32>,
    },
}

fn table(items: &[ContextItem]) -> String {
    let what = |kind| match kind {
        ContextKind::Profile => "Mempane's profile",
        ContextKind::Instructions => "Mempane's instructions",
        ContextKind::Tool => "Mempane's tool",
        ContextKind::InstructionFile => "Instructions",
        ContextKind::MemoryFile => "Its own memory",
    };
    let rows = items.iter().map(|item| {
        let standing =
            item.managed.map_or("", |managed| if managed { " (managed)" } else { " (not managed)" });
        [what(item.kind).into(), item.bytes.to_string(), item.from.clone() + standing]
    });
    output::table(["What", "Bytes", "From"], rows, "Nothing.")
}

fn describe(client: &Client, found: &Inspection) -> String {
    let mut parts = vec![format!(
        "When {} starts in {}, its model gets:\n{}",
        client.label,
        found.folder,
        table(&found.items)
    )];
    parts.extend(
        found
            .items
            .iter()
            .filter(|item| item.kind == ContextKind::Profile)
            .filter_map(|item| item.text.clone()),
    );
    parts.extend(
        found.with_prompts.then(|| "With each prompt it gets the few memories that bear on it.".into()),
    );
    if !found.left_out.is_empty() {
        let rows = found.left_out.iter().map(|left| {
            let why = if left.reason == Withheld::Budget { "no room" } else { left.reason.as_str() };
            format!("\n  {}  ({why}) {}", left.memory.id, left.memory.text)
        });
        parts.push(format!("Left out of the profile:{}", rows.collect::<String>()));
    }
    parts.extend((!found.blocked.is_empty()).then(|| format!("It does not get:\n{}", table(&found.blocked))));
    let remarks = found.items.iter().flat_map(|item| item.remarks.iter().flatten());
    parts.extend(remarks.chain(&found.problems).map(|problem| problem.message.clone()));
    parts.join("\n\n")
}

/// A hook that was written by hand runs in the client's own shell.
fn identity_of(client: &'static Client) -> Result<Identity> {
    let home = Home::locate()?;
    if !matches!(Identity::of_agent(&home), Some(Identity::Shell(above)) if above.client == client.name) {
        context::require_owner()?;
    }
    let token = Connector::new(&home, client)?.token();
    token.map(Identity::Token).ok_or_else(|| errors::client_not_connected(client.label, client.name))
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    match command {
        Command::Inspect { client } => {
            context::require_owner()?;
            // Not `client.inspect`: this terminal's variables say where the client's configuration is.
            let home = Home::locate()?;
            let folder = context::working_folder().filter(|_| client.has_folders());
            let managed = context.call::<method::FilesList>(&Default::default())?.items;
            let found = Connector::new(&home, client)?.inspect(folder.as_deref(), &managed, |preview| {
                context.call::<method::ProfilePreview>(&preview)
            })?;
            context.print(&found, |found| describe(client, found))
        }
        Command::Context { project, client, max_tokens } => {
            context.identity = client.map(identity_of).transpose()?;
            let params = MemoryProfile { project: context.project(project)?, max_tokens };
            context.show::<method::MemoryProfile>(&params, |profile| profile.block.clone())
        }
    }
}
