use mempane_connect::{Change, Client, Connector, Options};
use mempane_home::Home;
use mempane_protocol::{Access, Agent, AgentCreate, ByProject, Result, method};

use super::agent::GrantOptions;
use crate::{
    context::{self, Context},
    output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Give a client a token, and add Mempane's tools and hooks to its configuration
    ///
    /// Without a grant it gets Personal, and the project of whichever folder it runs in. One that is connected already
    /// keeps its agent, and its grant unless another is given.
    Connect(Box<Connect>),
    /// Revoke a client's token, and take Mempane out of its configuration
    Disconnect(Target),
}

#[derive(clap::Args)]
pub struct Target {
    /// claude-code, claude-desktop, cursor, vscode, codex or gemini
    #[arg(value_parser = Client::named)]
    client: &'static Client,
    /// Only show the change
    #[arg(long)]
    dry_run: bool,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
}

#[derive(clap::Args)]
pub struct Connect {
    #[command(flatten)]
    target: Target,
    /// Its model gets memories only when it calls a tool
    #[arg(long)]
    no_hooks: bool,
    /// Leave it to the client to ask before each of Mempane's tools
    #[arg(long)]
    ask_for_tools: bool,
    /// Do not keep its file tools out of the data folder
    #[arg(long)]
    no_deny_rules: bool,
    /// Do not manage its own memory and instruction files
    #[arg(long)]
    no_files: bool,
    /// Its hooks deliver sensitive memories too; `--hook-sensitive=false` ends that
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    hook_sensitive: Option<bool>,
    #[command(flatten)]
    grant: GrantOptions,
}

fn describe(change: &Change) -> String {
    let mut lines = Vec::new();
    for file in &change.files {
        lines.push(file.path.display().to_string());
        lines.extend(file.removed.iter().map(|line| format!("- {line}")));
        lines.extend(file.added.iter().map(|line| format!("+ {line}")));
        lines.extend(file.backup.iter().map(|backup| format!("Backup: {}", backup.display())));
    }
    if lines.is_empty() { "Its configuration stays as it is.".into() } else { lines.join("\n") }
}

fn describe_options(client: &Client, chosen: Options) -> String {
    let offers = client.offers();
    let lines = [
        (
            offers.hooks && chosen.hooks,
            "\nHooks give its model your rules, and the memories that bear on a prompt (--no-hooks).",
        ),
        (
            offers.allow_tools && chosen.allow_tools,
            "\nMempane's tools run without a prompt (--ask-for-tools).",
        ),
        (
            offers.deny_rules && chosen.deny_rules,
            "\nIts file tools keep out of the data folder (--no-deny-rules).",
        ),
        (
            offers.files && chosen.files,
            "\nIts own memory and instruction files are managed, also later ones: correcting, pausing and deleting change them (--no-files).",
        ),
    ];
    lines.iter().filter(|(applies, _)| *applies).map(|(_, line)| *line).collect()
}

fn paths_of(change: &Change) -> String {
    change.managed.iter().map(|file| format!("\n  {}", file.path)).collect()
}

/// Options that name no project change only what they name.
fn amended(Agent { name, grant, .. }: Agent, access: Option<Access>, given: AgentCreate) -> AgentCreate {
    let either = |present: bool, given: Option<bool>| Some(present || given == Some(true));
    AgentCreate {
        name,
        projects: Some(grant.projects),
        folder: Some(grant.folder),
        access: access.unwrap_or(grant.access),
        categories: given.categories.or(grant.categories),
        purposes: given.purposes.or(grant.purposes),
        may_claim_record: either(grant.may_claim_record, given.may_claim_record),
        trust_procedures: either(grant.trust_procedures, given.trust_procedures),
        review_all: either(grant.review_all, given.review_all),
        hook_sensitive: Some(grant.hook_sensitive),
    }
}

fn grant_for(context: &mut Context, connector: &Connector, options: GrantOptions) -> Result<AgentCreate> {
    let present = connector.present_agent(&mut |method, params| context.call_json(method, params))?;
    let access = options.access;
    let mut grant = options.for_agent(connector.client.label.into());
    if grant.projects.as_ref().is_none_or(Vec::is_empty) && grant.folder != Some(true) {
        if let Some(agent) = present {
            return Ok(amended(agent, access, grant));
        }
        grant.projects = Some(vec![context.personal_project()?]);
        grant.folder = Some(connector.client.has_folders());
    }
    Ok(grant)
}

fn describe_grant(context: &mut Context, grant: &AgentCreate) -> Result<String> {
    let mut places = Vec::new();
    for project in grant.projects.iter().flatten() {
        places.push(context.call::<method::ProjectGet>(&ByProject { project: Some(project.clone()) })?.name);
    }
    let is_ambiguous =
        grant.folder != Some(true) && places.iter().filter(|name| *name != "Personal").count() > 1;
    let caution =
        "\nIt works in these projects' folders. Anywhere else, add --project to its `mempane mcp` command.";
    places.extend((grant.folder == Some(true)).then(|| "the project of its folder".into()));
    Ok(format!(
        "\nGrant: {} access to {}{}{}",
        grant.access,
        places.join(", "),
        if grant.hook_sensitive == Some(true) { "\nIts hooks deliver sensitive memories too." } else { "" },
        if is_ambiguous { caution } else { "" }
    ))
}

impl Target {
    /// Shows the change. Returns whether to make it.
    fn agrees(&self, context: &Context, preview: &Change, remarks: &str) -> Result<bool> {
        let in_words = describe(preview) + remarks;
        if self.dry_run {
            return context.print(preview, |_| in_words).map(|()| false);
        }
        eprintln!("{}", output::visible(&in_words));
        context::confirm("Make this change?", self.yes).map(|()| true)
    }
}

fn connect(context: &mut Context, home: &Home, command: Connect) -> Result<()> {
    let client = command.target.client;
    let connector = Connector::new(home, client)?;
    let options = Options {
        hooks: !command.no_hooks,
        allow_tools: !command.ask_for_tools,
        deny_rules: !command.no_deny_rules,
        files: !command.no_files,
    };
    let preview =
        connector.preview(&mut |method, params| context.call_json(method, params), Some(options))?;
    let mut grant = grant_for(context, &connector, command.grant)?;
    grant.hook_sensitive = command.hook_sensitive.or(grant.hook_sensitive);
    let remarks = describe_options(client, options) + &paths_of(&preview) + &describe_grant(context, &grant)?;
    if !command.target.agrees(context, &preview, &remarks)? {
        return Ok(());
    }
    let change =
        connector.connect(&mut |method, params| context.call_json(method, params), &grant, options)?;
    context.print(&change, |_| format!("{} is connected. {}", client.label, client.next_steps(options)))
}

fn disconnect(context: &mut Context, home: &Home, target: &Target) -> Result<()> {
    let connector = Connector::new(home, target.client)?;
    let preview = connector.preview(&mut |method, params| context.call_json(method, params), None)?;
    let released = if preview.managed.is_empty() {
        ""
    } else {
        "\nThese are released, and get their paused lines back:"
    };
    if !target.agrees(context, &preview, &(released.to_owned() + &paths_of(&preview)))? {
        return Ok(());
    }
    let change = connector.disconnect(&mut |method, params| context.call_json(method, params))?;
    context
        .print(&change, |_| format!("{} is disconnected. What it wrote is still there.", target.client.label))
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    context::require_owner()?;
    let home = Home::locate()?;
    match command {
        Command::Connect(command) => connect(context, &home, *command),
        Command::Disconnect(target) => disconnect(context, &home, &target),
    }
}
