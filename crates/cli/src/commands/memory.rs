use std::process::ExitCode;

use mempane_protocol::{
    ById, Changed, Kind, Memory, MemoryCorrect, MemoryDetails, MemoryErase, MemoryList, MemoryMove,
    MemoryWrite, Method, Outcome, PersonRef, Result, Role, Select, Sort, Source, SourceType, Time, Written,
    method,
};

use super::{Consent, clearable, given, selection::Narrowing};
use crate::{context::Context, failure, output, when};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a memory
    Add {
        /// `-` reads it from stdin
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// A project's name or id [default: the current folder's]
        #[arg(long, short)]
        project: Option<String>,
        #[command(flatten)]
        fields: Fields,
    },
    /// List memories, newest first
    List(Listing),
    /// Find the memories that have all of these words
    Search {
        query: String,
        #[command(flatten)]
        listing: Listing,
    },
    /// Show a memory with its source, history and readers
    Show { id: String },
    /// Correct a memory; what is left out stays as it is
    Edit {
        id: String,
        /// The new text; `-` reads it from stdin
        #[arg(long, allow_hyphen_values = true)]
        text: Option<String>,
        /// Fail if it is no longer at this revision
        #[arg(long)]
        revision: Option<u32>,
        #[command(flatten)]
        fields: Fields,
    },
    /// Stop serving memories; with --all, all memory everywhere
    Pause(Switch),
    /// Serve them again
    Resume(Switch),
    /// Put memories in the profile that agents load first
    Pin(Targets),
    /// Take them out of the profile
    Unpin(Targets),
    /// Make memories rules: standing orders that agents get in every session, to follow
    MakeRule(Targets),
    /// Make rules notes, which are served when they are relevant
    MakeNote(Targets),
    /// Take memories to another project
    Move {
        /// A project's name or id
        #[arg(long, value_name = "PROJECT")]
        to: String,
        #[command(flatten)]
        targets: Targets,
    },
    /// Keep memories without serving them
    Archive(Targets),
    /// Take them out of the archive
    Unarchive(Targets),
    /// Serve expired memories again
    Renew(Targets),
    /// Vouch for memories, which lifts their source's lifetime
    Confirm(Targets),
    /// Take a confirmation back
    Unconfirm(Targets),
    /// Take back a change, by the id that its command printed; or a rule from your words, by its own id
    Undo { change: String },
    /// Erase memories and all that derives from them
    Delete {
        /// Also the earlier values that they replaced
        #[arg(long)]
        with_replaced: bool,
        #[command(flatten)]
        consent: Consent,
        #[command(flatten)]
        targets: Targets,
    },
}

#[derive(clap::Args)]
pub struct Fields {
    /// semantic, episodic or procedural
    #[arg(long)]
    kind: Option<Kind>,
    /// user, inferred, record, import, summary or external
    #[arg(long)]
    source: Option<SourceType>,
    /// Where in that source: an address, a file, a record
    #[arg(long = "ref", requires = "source")]
    reference: Option<String>,
    #[arg(long)]
    category: Option<String>,
    #[arg(long = "tag")]
    tags: Vec<String>,
    /// Names the one thing that it states; a later memory with this key replaces it
    #[arg(long)]
    key: Option<String>,
    /// A person that it is about
    #[arg(long)]
    about: Vec<String>,
    /// A day, or a number of days such as 30d
    #[arg(long, value_parser = when::parse)]
    expires: Option<Time>,
}

impl Fields {
    fn into_write(self, text: String) -> MemoryWrite {
        MemoryWrite {
            text,
            kind: self.kind,
            source: self.source.map(|r#type| Source { r#type, r#ref: self.reference }),
            category: self.category,
            tags: given(self.tags),
            key: self.key,
            subjects: given(self.about.into_iter().map(PersonRef::IdOrName).collect()),
            expires_at: self.expires,
            ..Default::default()
        }
    }
}

#[derive(clap::Args)]
pub struct Listing {
    #[arg(long, short = 'n', default_value_t = 50)]
    limit: u32,
    /// newest, oldest, ending_soonest, recently_changed or relevance
    #[arg(long)]
    sort: Option<Sort>,
    /// Go on from an earlier page
    #[arg(long)]
    cursor: Option<String>,
    #[command(flatten)]
    narrowing: Narrowing,
}

#[derive(clap::Args)]
pub struct Targets {
    ids: Vec<String>,
    #[command(flatten)]
    narrowing: Narrowing,
}

#[derive(clap::Args)]
pub struct Switch {
    /// The one switch for all memory
    #[arg(long, conflicts_with_all = ["ids", "Narrowing"])]
    all: bool,
    #[command(flatten)]
    targets: Targets,
}

pub fn run(context: &mut Context, command: Command) -> Result<ExitCode> {
    match command {
        Command::Add { text, project, fields } => {
            let params = MemoryWrite {
                project: context.project_to_write(project)?,
                ..fields.into_write(or_stdin(text)?)
            };
            return write::<method::MemoryWrite>(context, &params);
        }
        Command::Edit { id, text, revision, fields } => return edit(context, id, text, revision, fields),
        Command::List(listing) => list(context, None, listing),
        Command::Search { query, listing } => list(context, Some(query), listing),
        Command::Show { id } if context.role()? == Role::Agent => {
            context.show::<method::MemoryGet>(&ById { id }, describe)
        }
        Command::Show { id } => {
            let details = context.call::<method::MemoryDetails>(&ById { id })?;
            context.print(&details.memory, |memory| describe(memory) + &history(&details))
        }
        Command::Pause(Switch { all: true, .. }) => {
            context.show::<method::ServicePause>(&Default::default(), |_| "All memory is paused.".into())
        }
        Command::Resume(Switch { all: true, .. }) => {
            context.show::<method::ServiceResume>(&Default::default(), |_| "Memory is on again.".into())
        }
        Command::Pause(switch) => return change::<method::MemoryPause>(context, switch.targets, "Paused"),
        Command::Resume(switch) => return change::<method::MemoryResume>(context, switch.targets, "Resumed"),
        Command::Pin(targets) => return change::<method::MemoryPin>(context, targets, "Pinned"),
        Command::Unpin(targets) => return change::<method::MemoryUnpin>(context, targets, "Unpinned"),
        Command::MakeRule(targets) => {
            return change::<method::MemoryMakeRule>(context, targets, "Now rules:");
        }
        Command::MakeNote(targets) => {
            return change::<method::MemoryMakeNote>(context, targets, "Now notes:");
        }
        Command::Move { to, targets } => {
            let Select { ids, project, all_projects, filter, .. } = targets.select(context)?;
            let params = MemoryMove { to, ids, project, all_projects, filter, ..Default::default() };
            let moved = context.call::<method::MemoryMove>(&params)?;
            return report(context, &moved, "Moved");
        }
        Command::Archive(targets) => return change::<method::MemoryArchive>(context, targets, "Archived"),
        Command::Unarchive(targets) => {
            return change::<method::MemoryUnarchive>(context, targets, "Brought back");
        }
        Command::Renew(targets) => return change::<method::MemoryRenew>(context, targets, "Renewed"),
        Command::Confirm(targets) => return change::<method::MemoryConfirm>(context, targets, "Confirmed"),
        Command::Unconfirm(targets) => {
            return change::<method::MemoryUnconfirm>(context, targets, "No longer confirmed:");
        }
        Command::Undo { change } => context.show::<method::ChangeUndo>(&ById { id: change }, |undone| {
            format!("Undone, for {}.", output::memories(undone.changed))
        }),
        Command::Delete { with_replaced, consent, targets } => {
            let Select { ids, project, all_projects, filter, .. } = targets.select(context)?;
            let with_replaced = Some(with_replaced);
            let params =
                MemoryErase { ids, project, all_projects, filter, with_replaced, ..Default::default() };
            let erased = consent.erase(context, |context, dry_run, expect| {
                context.call::<method::MemoryErase>(&MemoryErase { dry_run, expect, ..params.clone() })
            })?;
            return Ok(output::exit_code(erased.not_found.is_empty()));
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

impl Targets {
    fn select(self, context: &mut Context) -> Result<Select> {
        let select = self.narrowing.select(context, self.ids)?;
        if select.ids.is_none() && select.filter.is_none() {
            return Err(failure::invalid("Give ids, or a filter such as --agent or --tag."));
        }
        Ok(select)
    }
}

fn or_stdin(text: String) -> Result<String> {
    if text != "-" {
        return Ok(text);
    }
    let read = std::io::read_to_string(std::io::stdin())
        .map_err(|error| failure::invalid(format!("Cannot read stdin: {error}.")))?;
    Ok(read.trim_end().into())
}

fn write<M: Method<Reply = Written>>(context: &mut Context, params: &M::Params) -> Result<ExitCode> {
    let written = context.call::<M>(params)?;
    context.print(&written, |written| output::written(written) + &output::way_back(&written.undo))?;
    Ok(output::exit_code(written.outcome != Outcome::Refused))
}

fn edit(
    context: &mut Context,
    id: String,
    text: Option<String>,
    revision: Option<u32>,
    fields: Fields,
) -> Result<ExitCode> {
    let revision = revision.map_or_else(
        || context.call::<method::MemoryGet>(&ById { id: id.clone() }).map(|memory| memory.revision),
        Ok,
    )?;
    let MemoryWrite { kind, source, category, tags, key, subjects, expires_at, .. } =
        fields.into_write(String::new());
    let params = MemoryCorrect {
        id,
        revision,
        text: text.map(or_stdin).transpose()?,
        kind,
        source,
        tags,
        subjects,
        category: clearable(category),
        key: clearable(key),
        expires_at: expires_at.map(Some),
        ..Default::default()
    };
    write::<method::MemoryCorrect>(context, &params)
}

fn list(context: &mut Context, query: Option<String>, listing: Listing) -> Result<()> {
    let Select { project, all_projects, filter, .. } = listing.narrowing.select(context, vec![])?;
    let fuzzy = query.as_ref().map(|_| true);
    let limit = Some(listing.limit);
    let params = MemoryList {
        project,
        all_projects,
        filter,
        query,
        fuzzy,
        limit,
        sort: listing.sort,
        cursor: listing.cursor,
        ..Default::default()
    };
    context.show::<method::MemoryList>(&params, |page| {
        let mended = page.corrections.as_ref().map(|words| format!("Searched for: {}\n", words.join(" ")));
        let more = page.cursor.as_ref().map(|cursor| {
            format!("\n{} of {}. For more, add --cursor={cursor}", page.items.len(), page.total)
        });
        mended.unwrap_or_default() + &output::memory_table(&page.items) + &more.unwrap_or_default()
    })
}

fn change<M: Method<Params = Select, Reply = Changed>>(
    context: &mut Context,
    targets: Targets,
    verb: &str,
) -> Result<ExitCode> {
    let select = targets.select(context)?;
    let changed = context.call::<M>(&select)?;
    report(context, &changed, verb)
}

fn report(context: &Context, changed: &Changed, verb: &str) -> Result<ExitCode> {
    context.print(changed, |changed| {
        let missing =
            (!changed.not_found.is_empty()).then(|| format!("\nNot found: {}", changed.not_found.join(", ")));
        let still_out = changed.still_out.as_ref().map(|ids| {
            format!(
                "\nNot served, as another memory has the key or the text, or the retention period is over: {}",
                ids.join(", ")
            )
        });
        let remarks = [missing, still_out].map(Option::unwrap_or_default).concat();
        format!("{verb} {}.{remarks}{}", output::memories(changed.changed), output::way_back(&changed.undo))
    })?;
    Ok(output::exit_code(changed.not_found.is_empty()))
}

fn describe(memory: &Memory) -> String {
    let people = memory
        .subjects
        .iter()
        .map(|person| person.name.clone().or(person.external_id.clone()).unwrap_or(person.id.clone()));
    let fields = output::fields([
        ("Source", Some(output::source(memory))),
        ("Your words", memory.quote.clone()),
        ("Reference", memory.source.r#ref.clone()),
        (
            "Written",
            Some(format!(
                "{} by {}",
                output::local(memory.created_at),
                memory.author_name.as_deref().unwrap_or(&memory.author)
            )),
        ),
        ("Session", memory.session.clone()),
        ("Standing", Some(output::standing(memory))),
        ("Expires", memory.expires_at.map(output::local)),
        ("Erased on", memory.purge_at.map(output::local)),
        ("Review", memory.review_at.map(output::local)),
        ("Kind", Some(memory.kind.to_string())),
        ("Category", memory.category.clone()),
        ("Tags", Some(memory.tags.join(", "))),
        ("Key", memory.key.clone()),
        ("About", Some(people.collect::<Vec<_>>().join(", "))),
        ("Built on", Some(memory.derived_from.join(", "))),
        ("Replaced by", memory.superseded_by.clone()),
    ]);
    format!("{}\n\n{fields}", memory.text)
}

fn history(details: &MemoryDetails) -> String {
    let readers = details.readers.iter().map(|reader| {
        format!(
            "\nGiven to {} {}",
            reader.agent_name.as_deref().unwrap_or(&reader.agent),
            output::count(reader.reads, "time", "times")
        )
    });
    let earlier = details.revisions.iter().skip(1).map(|old| {
        format!("\nRevision {}, {}: {}", old.revision, output::local(old.at), output::short(&old.text))
    });
    readers.chain(earlier).collect()
}
