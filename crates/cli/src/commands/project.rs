use std::path::PathBuf;

use mempane_protocol::{
    ByProject, CategoryRename, Merged, Method, Project, ProjectCreate, ProjectErase, ProjectLink,
    ProjectMerge, ProjectRecheck, ProjectUpdate, ProjectUpdated, RecordData, Result, SensitiveCategory,
    limits::PROPOSED_RETENTION_DAYS, method,
};

use super::{Consent, clearable};
use crate::{
    context::{self, Context, absolute},
    failure, output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the projects
    List,
    /// Show a project and its rules
    Show { project: String },
    /// Create a project; with a git worktree as its folder, that detaches the worktree
    Create {
        name: String,
        /// Its folder
        #[arg(long)]
        path: Option<PathBuf>,
        #[arg(long)]
        purpose: Option<String>,
        #[arg(long)]
        legal_basis: Option<String>,
    },
    /// Give it another name
    Rename { project: String, name: String },
    /// Give one of its categories another name, or merge it into an existing one
    RenameCategory { project: String, name: String, new_name: String },
    /// Change its rules; a list replaces the one before
    Set(Box<Rules>),
    /// Find what is stored against today's rules
    Recheck {
        project: String,
        /// Pause what is found and put it in review
        #[arg(long)]
        apply: bool,
    },
    /// Give it a folder, or with no path take its folder away
    Link { project: String, path: Option<PathBuf> },
    /// Use here the project that has this repository's remote, and whose folder is gone or on another computer
    Accept,
    /// Make one project of two; it cannot be undone
    Merge(Merge),
    /// Serve nothing from it, and store nothing in it
    Pause { project: String },
    /// Lift the pause
    Resume { project: String },
    /// Erase its memories and keep the project
    Reset(Removal),
    /// Erase its memories and the project
    Delete(Removal),
}

#[derive(clap::Args)]
pub struct Rules {
    project: String,
    #[arg(long)]
    purpose: Option<String>,
    #[arg(long)]
    legal_basis: Option<String>,
    /// Any of health, religion, politics, ethnicity, union, sexuality
    #[arg(long, num_args = 0.., value_delimiter = ',')]
    allow_sensitive: Option<Vec<SensitiveCategory>>,
    #[arg(long, num_args = 0..)]
    block_words: Option<Vec<String>>,
    #[arg(long, num_args = 0..)]
    block_sources: Option<Vec<String>>,
    /// What belongs in a system of record: postal_address, phone, email, birth_date
    #[arg(long, num_args = 0.., value_delimiter = ',')]
    record_data: Option<Vec<RecordData>>,
    /// Hold every write by an agent
    #[arg(long)]
    review_all: Option<bool>,
    /// Erase every memory this many days after it was written; `none` lifts the period
    #[arg(long, visible_alias = "retention", value_name = "DAYS", value_parser = parse_retention)]
    retention_days: Option<Retention>,
    /// Days without use until a source's memories are no longer served, such as inferred=180. The names are record, user,
    /// import, inferred, summary, external and event; review and procedure_review are the days until a review
    #[arg(long = "lifetime", value_name = "NAME=DAYS", value_delimiter = ',', value_parser = parse_lifetime)]
    lifetimes: Vec<(String, u32)>,
    /// Only say what would change
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone)]
struct Retention(Option<u32>);

fn parse_days(text: &str) -> Result<u32, String> {
    text.trim().trim_end_matches('d').parse().map_err(|_| "expected a number of days, such as 90".into())
}

fn parse_retention(text: &str) -> Result<Retention, String> {
    let is_lifted = text.is_empty() || text.eq_ignore_ascii_case("none");
    (!is_lifted).then(|| parse_days(text)).transpose().map(Retention)
}

fn parse_lifetime(text: &str) -> Result<(String, u32), String> {
    let (name, days) = text.split_once('=').ok_or("expected NAME=DAYS, such as inferred=180")?;
    Ok((name.trim().to_lowercase().replace('-', "_"), parse_days(days)?))
}

#[derive(clap::Args)]
pub struct Merge {
    /// The one that goes
    from: String,
    /// The one that gets its memories, sessions and folders
    into: String,
    /// Give INTO, with all that is in it, to the agents that were granted FROM
    #[arg(long)]
    grant: bool,
    /// Only say what would change
    #[arg(long)]
    dry_run: bool,
    /// Not needed: nothing is erased, so nothing is asked
    #[arg(long, short, hide = true)]
    yes: bool,
}

#[derive(clap::Args)]
pub struct Removal {
    project: String,
    /// Take its lines out of this managed file too; any other is released as it is
    #[arg(long = "with-file", value_name = "PATH")]
    files: Vec<std::path::PathBuf>,
    #[command(flatten)]
    consent: Consent,
}

fn folder(project: &Project) -> String {
    format!(
        "{}{}{}",
        project.path.as_deref().unwrap_or_default(),
        if project.folder_missing { " (missing)" } else { "" },
        project
            .continues
            .as_ref()
            .map(|earlier| format!(" (`mempane project accept` there continues {earlier})"))
            .unwrap_or_default()
    )
}

fn firm_rules(rules: &mempane_protocol::FirmRules) -> String {
    let retention = rules
        .retention_days
        .map(|days| format!(", with a retention period of {days} days"))
        .unwrap_or_default();
    format!("its policy holds too{retention}; see `mempane policy show`")
}

fn describe(project: &Project) -> String {
    let words = |words: Vec<&str>| Some(words.join(", "));
    let lifetimes = serde_json::json!(project.rules.lifetimes);
    let lifetimes: Vec<_> =
        lifetimes.as_object().into_iter().flatten().map(|(name, days)| format!("{name}={days}")).collect();
    output::fields([
        ("Name", Some(project.name.clone())),
        ("Id", Some(project.id.clone())),
        ("Folder", Some(folder(project))),
        ("Also in", project.other_paths.as_ref().map(|paths| paths.join(", "))),
        ("Remote", project.remote.clone()),
        ("Memories", Some(format!("{}{}", project.memories, if project.paused { ", paused" } else { "" }))),
        ("Purpose", project.purpose.clone()),
        ("Legal basis", project.legal_basis.clone()),
        ("Retention", project.rules.retention_days.map(|days| output::count(days, "day", "days"))),
        ("Lifetimes", Some(lifetimes.join(", "))),
        (
            "Allowed",
            words(project.rules.allowed_sensitive.iter().map(|category| category.as_str()).collect()),
        ),
        (
            "Blocked",
            Some([&project.rules.blocked_words[..], &project.rules.blocked_sources].concat().join(", ")),
        ),
        ("Kept out", words(project.rules.record_data.iter().map(|kind| kind.as_str()).collect())),
        ("Review", project.rules.review_all.then(|| "everything".into())),
        ("Firm", project.firm_rules.as_ref().map(firm_rules)),
    ])
}

fn propose_retention(days: u32) -> String {
    format!(
        "\nIt has a purpose and no retention period. `mempane project set` with --retention-days {days} would set one."
    )
}

fn consequences(updated: &ProjectUpdated, params: &ProjectUpdate) -> String {
    let mut text = String::new();
    if let Some(past) = updated.past_retention.as_ref().filter(|past| past.count > 0) {
        text += &format!(
            "\n\nPast the retention period: {}. No longer served, and erased on {} at the earliest unless the period is lifted.",
            output::memories(past.count),
            mempane_protocol::days::of(past.purge_at)
        );
        text.extend(past.memories.iter().map(|memory| format!("\n  {}  {}", memory.id, memory.text)));
    }
    text.extend(updated.proposed_retention_days.map(propose_retention));
    // Lifetimes apply at once, and leave nothing to look for.
    let only_dates = ProjectUpdate {
        project: params.project.clone(),
        lifetimes: params.lifetimes.clone(),
        retention_days: params.retention_days,
        dry_run: params.dry_run,
        ..Default::default()
    };
    if updated.tightened && *params != only_dates {
        text += "\nA rule is stricter now. `mempane project recheck` finds what is stored against it.";
    }
    text
}

fn update(context: &mut Context, params: &ProjectUpdate) -> Result<()> {
    let preview = if params.dry_run == Some(true) { "Nothing was changed. It would be:\n" } else { "" };
    context.show::<method::ProjectUpdate>(params, |updated| {
        format!("{preview}{}{}", describe(&updated.project), consequences(updated, params))
    })
}

fn remove<M: Method<Params = ProjectErase, Reply = mempane_protocol::Erased>>(
    context: &mut Context,
    removal: Removal,
) -> Result<()> {
    let files: Vec<_> =
        removal.files.iter().map(|path| crate::context::absolute(path)).collect::<Result<_>>()?;
    let erase = |context: &mut Context, dry_run, expect| {
        context.call::<M>(&ProjectErase {
            project: removal.project.clone(),
            files: Some(files.clone()),
            dry_run,
            expect,
        })
    };
    removal.consent.erase(context, erase).map(drop)
}

fn accept(context: &mut Context) -> Result<()> {
    context::require_owner()?;
    let projects = context.call::<method::ProjectList>(&Default::default())?.items;
    let may_continue = projects
        .iter()
        .any(|project| project.remote.is_some() && (project.folder_missing || project.path.is_none()));
    let proposal = context.folder_project(may_continue)?.and_then(|here| Some((here.continues?, here.path)));
    let (project, path) = proposal.ok_or_else(|| {
        failure::invalid(
            "No project without a folder has this folder's git remote. `mempane project link` takes any.",
        )
    })?;
    context.show::<method::ProjectLink>(&ProjectLink { project, path }, describe)
}

fn merge(context: &mut Context, merge: Merge) -> Result<()> {
    let Merge { from, into, grant, dry_run, .. } = merge;
    let in_words = |merged: &Merged| {
        let verb = if dry_run { "Nothing was changed. It would move" } else { "Moved" };
        let mut text = format!("{verb} {} to {}.", output::memories(merged.moved), merged.project.name);
        if merged.no_longer_served > 0 {
            let count = merged.no_longer_served;
            text += &format!(
                "\nNot served there, as repeats, older values or past its retention period: {count}."
            );
        }
        if !merged.cut_off.is_empty() {
            text += &format!("\nNot granted {}: {}.", merged.project.name, merged.cut_off.join(", "));
        }
        text
    };
    let params = ProjectMerge { from, into, extend_grants: Some(grant), dry_run: Some(dry_run) };
    context.show::<method::ProjectMerge>(&params, in_words)
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    let by = |project| ByProject { project: Some(project) };
    match command {
        Command::List => context.show::<method::ProjectList>(&Default::default(), |projects| {
            let rows = projects.items.iter().map(|project| {
                let name = format!("{}{}", project.name, if project.paused { " (paused)" } else { "" });
                [project.id.clone(), name, project.memories.to_string(), folder(project)]
            });
            output::table(["Id", "Name", "Memories", "Folder"], rows, "No projects.")
        }),
        Command::Show { project } => context.show::<method::ProjectGet>(&by(project), describe),
        Command::Create { name, path, purpose, legal_basis } => {
            let params = ProjectCreate {
                name,
                path: path.as_deref().map(absolute).transpose()?,
                purpose,
                legal_basis,
            };
            let proposal = params
                .purpose
                .as_ref()
                .map(|_| propose_retention(PROPOSED_RETENTION_DAYS))
                .unwrap_or_default();
            context.show::<method::ProjectCreate>(&params, |created| {
                format!("Created {}.{proposal}", created.id)
            })
        }
        Command::Rename { project, name } => {
            update(context, &ProjectUpdate { project, name: Some(name), ..Default::default() })
        }
        Command::RenameCategory { project, name, new_name } => context
            .show::<method::CategoryRename>(&CategoryRename { project, name, new_name }, |renamed| {
                format!("Renamed, with {}.", output::memories(renamed.changed))
            }),
        Command::Set(rules) => {
            let params = ProjectUpdate {
                project: rules.project,
                purpose: clearable(rules.purpose),
                legal_basis: clearable(rules.legal_basis),
                allowed_sensitive: rules.allow_sensitive,
                blocked_words: rules.block_words,
                blocked_sources: rules.block_sources,
                record_data: rules.record_data,
                review_all: rules.review_all,
                retention_days: rules.retention_days.map(|period| period.0),
                lifetimes: super::given(rules.lifetimes)
                    .map(|all| all.into_iter().map(|(name, days)| (name, days.into())).collect()),
                dry_run: rules.dry_run.then_some(true),
                ..Default::default()
            };
            update(context, &params)
        }
        Command::Recheck { project, apply } => {
            context.show::<method::ProjectRecheck>(&ProjectRecheck { project, apply: Some(apply) }, |found| {
                let findings = found.findings.iter().map(|finding| {
                    format!(
                        "{}  {}{}\n",
                        finding.memory.id,
                        finding.memory.text,
                        output::reasons(&finding.reasons)
                    )
                });
                findings.collect::<String>()
                    + &format!(
                        "{} of {} go against today's rules.",
                        found.ids.len(),
                        output::memories(found.checked)
                    )
            })
        }
        Command::Link { project, path } => context.show::<method::ProjectLink>(
            &ProjectLink { project, path: path.as_deref().map(absolute).transpose()? },
            describe,
        ),
        Command::Accept => accept(context),
        Command::Merge(projects) => merge(context, projects),
        Command::Pause { project } => {
            context.show::<method::ProjectPause>(&by(project), |_| "Paused.".into())
        }
        Command::Resume { project } => {
            context.show::<method::ProjectResume>(&by(project), |_| "Resumed.".into())
        }
        Command::Reset(removal) => remove::<method::ProjectReset>(context, removal),
        Command::Delete(removal) => remove::<method::ProjectDelete>(context, removal),
    }
}
