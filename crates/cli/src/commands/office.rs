//! The privacy officer's commands for all of the firm's computers.

use std::path::PathBuf;

use mempane_firm::{Request, signed};
use mempane_protocol::{
    AnswerStanding, ChainStanding, Collected, Computer, Language, Office, OfficeAsk, OfficeCollect,
    OfficeReceipt, OfficeReport, OfficeRequest, OfficeUpdate, PersonRef, PolicyStanding, RequestType, Result,
    Ruling, Signer, days, errors, method,
};

use super::{given, rulings};
use crate::{
    context::{Context, absolute},
    output,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make the officer's key, and print its public part for the policy's `office_key`
    Init,
    /// Print a policy.toml to start from
    Policy,
    /// The computers, and the requests to them
    Status,
    /// Issue a signed request for all the computers
    Ask {
        /// access or erasure
        r#type: RequestType,
        person: String,
        /// Another name, e-mail address, phone number or customer number that the request gives
        #[arg(long, value_name = "TEXT")]
        also: Vec<String>,
        /// It is somebody else than whoever is on record with this name
        #[arg(long)]
        namesake: bool,
        /// For how long it can be answered, and its answers are kept [default: 180]
        #[arg(long, value_name = "DAYS")]
        keep_days: Option<u32>,
        /// A file or a folder
        #[arg(long, short)]
        output: PathBuf,
    },
    /// Take in the status reports and answers in a folder
    Collect {
        folder: PathBuf,
        /// Accept the key of each computer that is not known yet
        #[arg(long)]
        accept_new: bool,
        /// Accept this computer's key
        #[arg(long, value_name = "FINGERPRINT")]
        accept: Vec<String>,
    },
    /// Who has answered one request, and who is silent
    Show {
        /// [default: the newest]
        request: Option<String>,
        /// Save the request's file again
        #[arg(long, short)]
        output: Option<PathBuf>,
    },
    /// One access report from all the answers, as JSON or as a page
    Report {
        /// [default: the newest request for access]
        request: Option<String>,
        /// A page in this language: en or de
        #[arg(long)]
        html: Option<Language>,
        /// A word to mask too
        #[arg(long)]
        mask: Vec<String>,
        /// A memory that is not to be in it: ID=rights_of_others, trade_secret or legal_privilege
        #[arg(long, value_name = "ID=REASON", value_parser = rulings::parse_left_out)]
        leave_out: Vec<Ruling>,
        #[arg(long, short)]
        output: Option<PathBuf>,
    },
    /// One signed receipt that names each computer
    Receipt {
        /// [default: the newest request for erasure]
        request: Option<String>,
        /// A page in this language, in place of the signed file: en or de
        #[arg(long)]
        html: Option<Language>,
        #[arg(long, short)]
        output: Option<PathBuf>,
    },
    /// Change how a computer stands
    Computer {
        /// Its name or its fingerprint
        computer: String,
        /// Whether it is out of use, so that nobody waits for it
        #[arg(long, value_name = "true|false")]
        retired: Option<bool>,
        /// Take its log as it is now, once you know why it departs from an earlier report
        #[arg(long)]
        accept_chain: bool,
    },
}

fn computers(computers: &[Computer]) -> String {
    let rows = computers.iter().map(|computer| {
        let digest =
            computer.status.policy.as_ref().and_then(|policy| policy.digest.clone()).unwrap_or_default();
        let policy = match computer.policy {
            _ if computer.retired => "out of use".into(),
            PolicyStanding::Follows => format!("follows {digest}"),
            PolicyStanding::Differs => format!("DIFFERS {digest}"),
            PolicyStanding::Unreadable => "CANNOT BE READ".into(),
            PolicyStanding::Missing => "NONE".into(),
        };
        let log = match computer.chain {
            ChainStanding::Intact => "intact",
            ChainStanding::Broken => "BROKEN",
            ChainStanding::Departs => "DEPARTS from an earlier report",
        };
        let findings =
            computer.status.findings.iter().map(|found| u64::from(found.count)).sum::<u64>().to_string();
        let reported = days::of(computer.status.made_at).to_string();
        [computer.fingerprint.clone(), computer.name.clone(), policy, log.into(), findings, reported]
    });
    output::table(
        ["Key", "Computer", "Policy", "Log", "Findings", "Reported"],
        rows,
        "No computer has reported yet.",
    )
}

fn summary(request: &OfficeRequest) -> String {
    let who =
        request.subject.as_ref().and_then(|person| person.name.as_deref().or(person.external_id.as_deref()));
    let (id, kind, who) = (&request.id, request.r#type, who.unwrap_or("(erased)"));
    format!("{id}  {kind} for {who}: {} answered, {} silent.", request.answered, request.silent)
}

fn answers(request: &OfficeRequest, is_shown: impl Fn(AnswerStanding) -> bool) -> String {
    let rows = request.computers.iter().filter(|computer| is_shown(computer.standing)).map(|computer| {
        let counts =
            [computer.found, computer.undecided].map(|count| computer.answered_at.map(|_| count.to_string()));
        let [found, undecided] = counts.map(Option::unwrap_or_default);
        [computer.fingerprint.clone(), computer.name.clone(), computer.standing.to_string(), found, undecided]
    });
    let table = output::table(["Key", "Computer", "Answer", "Found", "Undecided"], rows, "");
    format!("{}\n{table}", summary(request)).trim_end().into()
}

fn is_unfinished(standing: AnswerStanding) -> bool {
    standing < AnswerStanding::Fulfilled
}

fn collected(collected: &Collected) -> String {
    let named = |signers: &[Signer]| -> String {
        signers
            .iter()
            .map(|own| format!("\n  {}  {}", own.fingerprint, own.name.as_deref().unwrap_or_default()))
            .collect()
    };
    let reports = output::count(collected.reports, "status report", "status reports");
    let mut text = format!("New: {reports} and {}.", output::count(collected.answers, "answer", "answers"));
    if !collected.accepted.is_empty() {
        text += &format!("\nAccepted:{}", named(&collected.accepted));
    }
    if !collected.unknown.is_empty() {
        text += &format!(
            "\nNot known here, and passed over; --accept-new or --accept takes them:{}",
            named(&collected.unknown)
        );
    }
    text.extend(collected.refused.iter().map(|file| format!("\nRefused {}: {}", file.path, file.error)));
    text.extend(collected.request.iter().map(|request| format!("\n{}", answers(request, is_unfinished))));
    text
}

fn office(context: &mut Context) -> Result<Office> {
    let office = context.call::<method::OfficeGet>(&Default::default())?;
    if office.key.is_some() { Ok(office) } else { Err(errors::office_missing()) }
}

/// The one that is named, or else the newest that fits.
fn request(
    context: &mut Context,
    named: Option<String>,
    r#type: Option<RequestType>,
) -> Result<OfficeRequest> {
    let fits = |request: &OfficeRequest| match &named {
        Some(id) => [&request.id, &request.request].contains(&id),
        None => r#type.is_none_or(|wanted| request.r#type == wanted),
    };
    office(context)?.requests.into_iter().find(fits).ok_or_else(errors::no_such_request)
}

fn warn_of_unfinished(request: &OfficeRequest) {
    if request.computers.iter().any(|computer| is_unfinished(computer.standing)) {
        eprintln!("It is not complete. {}", output::visible(&answers(request, is_unfinished)));
    }
}

fn ask(context: &mut Context, params: &OfficeAsk, place: &std::path::Path) -> Result<()> {
    output::require_room_at(place)?;
    let asked = context.call::<method::OfficeAsk>(params).map_err(rulings::explain_namesake)?;
    let file = asked.file.as_ref().ok_or_else(errors::fault)?;
    let path = output::save(place, file)?;
    let (request, _) = signed::read::<Request>(file.content.as_bytes(), errors::fault)?;
    let names = request.name.into_iter().chain(request.identifiers).collect::<Vec<_>>().join(", ");
    let is_reported = |other: &OfficeRequest| other.has_report && other.subject == asked.subject;
    let takes_report =
        asked.r#type == RequestType::Erasure && office(context)?.requests.iter().any(is_reported);
    context.print(&asked, |asked| {
        let warning =
            "\nSave their access report now: it goes when you answer this here, or collect the answers.";
        let (id, file) = (&asked.id, path.display());
        format!(
            "Issued {id} as {file}. It asks about, and names: {names}.{}",
            if takes_report { warning } else { "" }
        )
    })
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    match command {
        Command::Init => context.show::<method::OfficeInit>(&Default::default(), |made| made.key.clone()),
        Command::Policy => output::raw(office(context)?.sample_policy.unwrap_or_default().content.as_bytes()),
        Command::Status => {
            let office = office(context)?;
            context.print(&office, |office| {
                let requests = office.requests.iter().map(|request| format!("\n{}", summary(request)));
                computers(&office.computers) + &requests.collect::<String>()
            })
        }
        Command::Ask { r#type, person, also, namesake, keep_days, output } => {
            let subject = Some(PersonRef::IdOrName(person));
            ask(
                context,
                &OfficeAsk {
                    request: None,
                    r#type: Some(r#type),
                    subject,
                    identifiers: given(also),
                    namesake: Some(namesake),
                    keep_days,
                },
                &output,
            )
        }
        Command::Collect { folder, accept_new, accept } => {
            let params = OfficeCollect {
                folder: absolute(&folder)?,
                accept_new: Some(accept_new),
                accept: given(accept),
            };
            context.show::<method::OfficeCollect>(&params, collected)
        }
        Command::Show { request: named, output } => {
            let asked = request(context, named, None)?;
            if let Some(place) = output {
                output::save(&place, asked.file.as_ref().ok_or_else(errors::office_answers_gone)?)?;
            }
            context.print(&asked, |asked| answers(asked, |_| true))
        }
        Command::Report { request: named, html, mask, leave_out, output } => {
            let id = request(context, named, Some(RequestType::Access))?.id;
            let params = OfficeReport {
                id,
                html,
                mask: given(mask),
                leave_out: given(leave_out),
                ..Default::default()
            };
            let reported = context.call::<method::OfficeReport>(&params)?;
            warn_of_unfinished(&reported.request);
            let report = reported.report;
            output::to_file_or_stdout(
                output.as_deref(),
                &report.html.clone().unwrap_or_else(|| format!("{:#}\n", serde_json::json!(report))),
            )
        }
        Command::Receipt { request: named, html, output } => {
            let asked = request(context, named, Some(RequestType::Erasure))?;
            let made =
                context.call::<method::OfficeReceipt>(&OfficeReceipt { id: asked.id.clone(), html })?;
            warn_of_unfinished(&asked);
            if output.is_some() || !context.json {
                output::to_file_or_stdout(
                    output.as_deref(),
                    made.html.as_ref().unwrap_or(&made.file.content),
                )?;
            }
            if context.json { context.print(&made.receipt, |_| String::new()) } else { Ok(()) }
        }
        Command::Computer { computer, retired, accept_chain } => context.show::<method::OfficeUpdate>(
            &OfficeUpdate { computer, retired, accept_chain: Some(accept_chain) },
            |computer| {
                format!(
                    "{}\n\n{}",
                    computers(std::slice::from_ref(computer)),
                    super::policy::status(&computer.status)
                )
            },
        ),
    }
}
