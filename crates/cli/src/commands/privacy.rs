use std::{path::PathBuf, process::ExitCode};

use mempane_protocol::{
    AuditFindings, BySubject, Dossier, ErasureGround, Keep, Language, PersonList, PersonMerge, PersonRecord,
    PersonRef, PersonSave, PersonSplit, PersonTag, PrivacyRequest, ReceiptVerify, Reminder, RequestOutcome,
    RequestSave, RequestType, Result, SubjectErase, SubjectExport, SubjectRestrict, SubjectRule, Time, days,
    limits, method,
};

use super::{
    Consent, answer, audit, clearable, given,
    rulings::{Rulings, explain_namesake, parse_keep, people},
};
use crate::{context::Context, failure, output, when};

#[derive(clap::Subcommand)]
pub enum Command {
    /// People: find, report on, restrict and erase what is about them
    #[command(subcommand)]
    Person(Person),
    /// The register of privacy requests
    #[command(subcommand)]
    Request(Request),
    /// Receipts for erasures
    #[command(subcommand)]
    Receipt(Receipt),
    /// What an auditor would look at
    Findings {
        #[arg(long, short)]
        project: Option<String>,
        /// Print a page in this language: en or de
        #[arg(long)]
        html: Option<Language>,
    },
}

#[derive(clap::Subcommand)]
pub enum Person {
    /// List people
    List { query: Option<String> },
    /// All that is about a person, tagged or not
    Show { person: String },
    /// Change a person's name, aliases or outside id
    Edit {
        person: String,
        #[arg(long)]
        name: Option<String>,
        #[arg(long = "alias")]
        aliases: Vec<String>,
        #[arg(long)]
        external_id: Option<String>,
    },
    /// Make two records one
    Merge { from: String, into: String },
    /// Move memories to a new person
    Split { person: String, name: String, memories: Vec<String> },
    /// Mark memories as being about a person
    Tag { person: String, memories: Vec<String> },
    /// Say whose some of what `show` lists is; it holds for the report, the restriction and the erasure
    Rule {
        person: String,
        #[command(flatten)]
        rulings: Rulings,
    },
    /// The access report, as JSON or as a page
    Export {
        person: String,
        /// A page in this language: en or de
        #[arg(long)]
        html: Option<Language>,
        /// An undecided match to take in, this time
        #[arg(long)]
        include: Vec<String>,
        /// A mention that is not about them, this time
        #[arg(long)]
        exclude: Vec<String>,
        /// A word to mask too
        #[arg(long)]
        mask: Vec<String>,
        #[arg(long, short)]
        output: Option<PathBuf>,
    },
    /// Keep their data, but serve it to nobody and accept nothing new
    Restrict {
        person: String,
        /// End the restriction
        #[arg(long)]
        lift: bool,
    },
    /// Erase all that is about a person, from the backups too
    Erase {
        person: String,
        /// An undecided match to erase too
        #[arg(long)]
        include: Vec<String>,
        /// ID=GROUND keeps one memory, such as mem_…=legal_obligation
        #[arg(long, value_parser = parse_keep)]
        keep: Vec<Keep>,
        #[arg(long)]
        ground: Option<ErasureGround>,
        /// The request that this answers
        #[arg(long)]
        request: Option<String>,
        #[command(flatten)]
        consent: Consent,
    },
}

#[derive(clap::Subcommand)]
pub enum Request {
    /// Open ones first
    List,
    /// Enter a request
    Add {
        /// access, rectification, erasure, restriction, portability or objection
        r#type: RequestType,
        person: String,
        #[arg(long, value_parser = when::parse)]
        received: Option<Time>,
        /// Another name, e-mail address, phone number or customer number that the request gives
        #[arg(long, value_name = "TEXT")]
        also: Vec<String>,
        /// It is somebody else than whoever is on record with this name
        #[arg(long)]
        namesake: bool,
    },
    /// Answer the request of your firm's privacy officer
    Answer(answer::Answer),
    /// Note what has happened to one
    Update {
        id: String,
        #[arg(long)]
        identity_checked: bool,
        /// By two more months
        #[arg(long)]
        extend: bool,
        /// fulfilled, partly, declined or withdrawn
        #[arg(long)]
        outcome: Option<RequestOutcome>,
    },
}

#[derive(clap::Subcommand)]
pub enum Receipt {
    /// List the receipts
    List,
    /// Print one as JSON
    Show { id: String },
    /// Check a receipt, from this computer or another
    Verify {
        /// A file, an id, or `-` for stdin
        receipt: String,
    },
}

fn dossier(dossier: &Dossier) -> String {
    format!("{}\n\n{}", people(std::slice::from_ref(&dossier.person)), output::traces(&dossier.traces))
}

fn reminder(request: &PrivacyRequest, reminder: Reminder) -> String {
    let what = match reminder {
        Reminder::AnnounceExtension => {
            format!("tell the person of the extension by {}", days::of(request.announce_by))
        }
        Reminder::TellRecipients => "tell those who were given the data".into(),
        Reminder::TellBeforeLifting => "tell the person before you lift the restriction".into(),
    };
    format!("\n{}: {what}.", request.id)
}

fn requests(requests: &[PrivacyRequest]) -> String {
    let rows = requests.iter().map(|request| {
        let who = request
            .subject
            .clone()
            .map_or("(erased)".into(), |person| person.name.or(person.external_id).unwrap_or(person.id));
        let open = if request.overdue {
            "overdue"
        } else if request.identity_checked {
            "open"
        } else {
            "identity not checked"
        };
        [
            request.id.clone(),
            request.r#type.to_string(),
            who,
            days::of(request.deadline).to_string(),
            request.outcome.map_or(open, |outcome| outcome.as_str()).into(),
        ]
    });
    let reminders =
        requests.iter().flat_map(|request| request.reminders.iter().map(|own| reminder(request, *own)));
    output::table(["Id", "Type", "Person", "Deadline", "Standing"], rows, "No requests.")
        + &reminders.collect::<String>()
}

fn person(context: &mut Context, command: Person) -> Result<()> {
    let one = |person: &PersonRecord| people(std::slice::from_ref(person));
    match command {
        Person::List { query } => context.show::<method::PersonList>(
            &PersonList { query, limit: Some(limits::PAGE), offset: None },
            |found| people(&found.items),
        ),
        Person::Show { person } => {
            context.show::<method::SubjectFind>(&BySubject { subject: PersonRef::IdOrName(person) }, dossier)
        }
        Person::Rule { person, rulings } => {
            let params = SubjectRule { subject: PersonRef::IdOrName(person), rulings: rulings.into() };
            context.show::<method::SubjectRule>(&params, dossier)
        }
        Person::Edit { person, name, aliases, external_id } => context.show::<method::PersonSave>(
            &PersonSave {
                id: Some(person),
                name,
                aliases: given(aliases),
                external_id: clearable(external_id),
            },
            one,
        ),
        Person::Merge { from, into } => context.show::<method::PersonMerge>(&PersonMerge { from, into }, one),
        Person::Split { person, name, memories } => context
            .show::<method::PersonSplit>(&PersonSplit { id: person, name, memories, external_id: None }, one),
        Person::Tag { person, memories } => context
            .show::<method::PersonTag>(&PersonTag { id: person, memories }, |tagged| {
                format!("Tagged {}.", output::memories(tagged.changed))
            }),
        Person::Export { person, html, include, exclude, mask, output } => {
            let report = context.call::<method::SubjectExport>(&SubjectExport {
                subject: PersonRef::IdOrName(person),
                include: given(include),
                exclude: given(exclude),
                mask: given(mask),
                html,
                ..Default::default()
            })?;
            if report.undecided > 0 {
                eprintln!(
                    "Undecided, and not in the report: {}. `mempane person show` lists them.",
                    report.undecided
                );
            }
            output::to_file_or_stdout(
                output.as_deref(),
                &report.html.clone().unwrap_or_else(|| format!("{:#}\n", serde_json::json!(report))),
            )
        }
        Person::Restrict { person, lift } => context.show::<method::SubjectRestrict>(
            &SubjectRestrict { subject: PersonRef::IdOrName(person), restricted: !lift },
            one,
        ),
        Person::Erase { person, include, keep, ground, request, consent } => {
            let params = SubjectErase {
                subject: PersonRef::IdOrName(person),
                include: given(include),
                keep: given(keep),
                ground,
                request,
                ..Default::default()
            };
            let erased = consent.erase(context, |context, dry_run, expect| {
                context.call::<method::SubjectErase>(&SubjectErase { dry_run, expect, ..params.clone() })
            })?;
            if erased.preview.is_none() && erased.receipt.is_none() {
                eprintln!(
                    "The receipt waits until another program lets go of the store or a backup. See `mempane receipt list`."
                );
            }
            Ok(())
        }
    }
}

fn stored_receipt(context: &mut Context, id: &str) -> Result<serde_json::Value> {
    let receipts = context.call::<method::ReceiptList>(&Default::default())?.items;
    receipts
        .into_iter()
        .find(|receipt| receipt.id == id)
        .map(|receipt| serde_json::json!(receipt))
        .ok_or_else(|| failure::new(mempane_protocol::ErrorCode::NotFound, "No such receipt or file."))
}

fn verify_receipt(context: &mut Context, receipt: &str) -> Result<ExitCode> {
    let path = std::path::Path::new(receipt);
    let read = |file| {
        mempane_firm::disk::read(file, limits::ANSWER_BYTES)
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    };
    let text = match receipt {
        "-" => std::io::read_to_string(std::io::stdin()).unwrap_or_default(),
        _ if path.exists() => read(path)?,
        id => stored_receipt(context, id)?.to_string(),
    };
    if receipt != "-" && text.contains(&mempane_firm::Kind::FirmReceipt.title()) {
        return audit::verify_file(context, path, None);
    }
    let mut given: serde_json::Value =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
    // The whole reply to an erasure will do.
    let receipt = given.get_mut("receipt").map(serde_json::Value::take).unwrap_or(given);
    let verified = context.call::<method::ReceiptVerify>(&ReceiptVerify { receipt })?;
    context.print(&verified, |verified| {
        let signed = verified.signer.as_ref().map(audit::signed_by).unwrap_or_default();
        format!("{}{signed}", verified.problem.as_deref().unwrap_or("The receipt is unchanged."))
    })?;
    Ok(output::exit_code(verified.ok))
}

pub fn run(context: &mut Context, command: Command) -> Result<ExitCode> {
    let one = |request: &PrivacyRequest| requests(std::slice::from_ref(request));
    match command {
        Command::Person(command) => person(context, command),
        Command::Request(Request::List) => {
            let waiting = answer::all_waiting(context)?;
            context.show::<method::RequestList>(&Default::default(), |register| {
                waiting + &requests(&register.items)
            })
        }
        Command::Request(Request::Answer(answer)) => answer::run(context, answer),
        Command::Request(Request::Add { r#type, person, received, also, namesake }) => {
            let params = RequestSave {
                r#type: Some(r#type),
                subject: Some(PersonRef::IdOrName(person)),
                received_at: received,
                identifiers: given(also),
                namesake: Some(namesake),
                ..Default::default()
            };
            context.show::<method::RequestSave>(&params, one).map_err(explain_namesake)
        }
        Command::Request(Request::Update { id, identity_checked, extend, outcome }) => {
            let [identity_checked, extended] = [identity_checked, extend].map(|flag| flag.then_some(true));
            context.show::<method::RequestSave>(
                &RequestSave {
                    id: Some(id),
                    identity_checked,
                    extended,
                    outcome: outcome.map(Some),
                    ..Default::default()
                },
                one,
            )
        }
        Command::Receipt(Receipt::List) => {
            context.show::<method::ReceiptList>(&Default::default(), |receipts| {
                let rows = receipts.items.iter().map(|receipt| {
                    [receipt.id.clone(), output::local(receipt.completed_at), receipt.memories.to_string()]
                });
                output::table(["Id", "Completed", "Memories"], rows, "No receipts.")
            })
        }
        Command::Receipt(Receipt::Show { id }) => {
            output::raw(format!("{:#}\n", stored_receipt(context, &id)?).as_bytes())
        }
        Command::Receipt(Receipt::Verify { receipt }) => return verify_receipt(context, &receipt),
        Command::Findings { project, html } => {
            context.show::<method::AuditFindings>(&AuditFindings { project, html }, |found| {
                let rows = found.items.iter().map(|found| {
                    [
                        found.project_name.clone(),
                        found.concern.as_str().replace('_', " "),
                        found.count.to_string(),
                    ]
                });
                found.html.clone().unwrap_or_else(|| {
                    output::table(["Project", "Finding", "Memories"], rows, "No findings.")
                })
            })
        }
    }?;
    Ok(ExitCode::SUCCESS)
}
