//! An employee's answer to the officer's request.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use mempane_protocol::{
    AccessReport, FirmAnswer, FirmAnswered, FirmFindings, FirmOpen, FirmRequest, FirmRule, FirmShow, Keep,
    RequestOutcome, RequestType, Result, Ruling, Whose, days, errors, method,
};

use super::{delete_transcripts, given, policy, rulings};
use crate::{
    context::{self, Context},
    failure, output,
};

#[derive(clap::Args)]
pub struct Answer {
    /// The officer's file, or the id of a request that waits
    request: String,
    /// The answer's file, or a folder for it
    #[arg(long, short, required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// Only show what was found; the request waits in Review
    #[arg(long)]
    dry_run: bool,
    /// Do not ask; what is undecided is neither sent nor erased
    #[arg(long, short)]
    yes: bool,
    /// Which person on record it is about, if several fit; or `none`
    #[arg(long, value_name = "ID")]
    person: Option<String>,
    #[command(flatten)]
    rulings: rulings::Rulings,
    /// For access: a word to mask too
    #[arg(long)]
    mask: Vec<String>,
    /// For erasure: ID=GROUND keeps one memory, such as mem_…=legal_obligation
    #[arg(long, value_parser = rulings::parse_keep)]
    keep: Vec<Keep>,
    /// For erasure: also delete the connected clients' closed transcripts that name the person
    #[arg(long)]
    with_transcripts: bool,
    /// Send and erase nothing, and tell the officer so
    #[arg(long)]
    decline: bool,
    /// For a request whose answer got lost
    #[arg(long)]
    again: bool,
}

pub fn waiting(request: &FirmRequest) -> String {
    let names: Vec<_> = request.name.iter().chain(&request.identifiers).map(String::as_str).collect();
    let who = if names.is_empty() { "somebody who is erased here".into() } else { names.join(", ") };
    format!(
        "{}  The privacy officer asks for {} by {}: {who}",
        request.id,
        request.r#type,
        days::of(request.due_at)
    )
}

/// For the lists of what waits.
pub fn all_waiting(context: &mut Context) -> Result<String> {
    if context.json || context.role()? != mempane_protocol::Role::Owner {
        return Ok(String::new());
    }
    let requests = context.call::<method::FirmList>(&Default::default())?.items;
    let line = |request| {
        format!("{}\n  `mempane request answer {} -o FILE` answers it.\n", waiting(request), request.id)
    };
    Ok(requests.iter().map(line).collect())
}

pub fn disclosed(report: &AccessReport) -> String {
    let earlier = report.corrections.iter().flat_map(|correction| &correction.earlier);
    let others =
        earlier.chain(report.other.iter().map(|other| &other.text)).map(|text| format!("\n  {text}"));
    let memories = report.memories.iter().map(|memory| {
        let labels = [&memory.category, &memory.key, &memory.source.r#ref, &memory.session, &memory.quote];
        let labels: Vec<_> = labels.into_iter().flatten().chain(&memory.tags).map(String::as_str).collect();
        let labels = if labels.is_empty() { String::new() } else { format!(" ({})", labels.join(", ")) };
        format!("\n  {}  {}{labels}", memory.id, memory.text)
    });
    let projects: Vec<_> = report.purposes.iter().map(|purpose| purpose.project.as_str()).collect();
    let recipients =
        report.recipients.iter().map(|reader| reader.agent_name.as_deref().unwrap_or(&reader.agent));
    let about = output::fields([
        ("Projects", Some(projects.join(", "))),
        ("Given to", Some(recipients.collect::<Vec<_>>().join(", "))),
        ("Sources", Some(report.sources.join(", "))),
    ]);
    format!("{}\n{about}", memories.chain(others).collect::<String>())
}

fn describe(found: &FirmFindings) -> String {
    let mut text = waiting(&found.request);
    if found.preview.is_none() {
        return format!(
            "{text}\n\nIt may be about any of these. Name one with --person, or `none`.\n{}",
            rulings::people(&found.candidates)
        );
    }
    if found.request.name.is_some() {
        text += &format!("\n\n{}", output::traces(&found.traces));
    }
    text.extend(found.report.iter().map(|report| format!("\n\nThe officer gets:{}", disclosed(report))));
    text.extend(found.erasure.iter().map(|erasure| format!("\n\n{}", output::erasure(erasure))));
    if found.traces.iter().any(|trace| trace.whose == Whose::Undecided) {
        text +=
            "\n\nWhat is undecided is neither sent nor erased. --theirs and --not-theirs say whose it is.";
    }
    format!("{text}\n\nThe answer also tells the officer:\n{}", policy::status(&found.status))
}

fn declining(found: &FirmFindings) -> String {
    let (request, status) = (waiting(&found.request), policy::status(&found.status));
    format!("{request}\n\nNothing about them is sent or erased. The answer tells the officer:\n{status}")
}

fn ask_about_undecided(found: &FirmFindings) -> Vec<Ruling> {
    let ruling = |trace: &mempane_protocol::Trace| {
        eprintln!("\n{}", output::visible(&output::traces(std::slice::from_ref(trace))));
        let whose = match context::ask("Is it [t]heirs, [s]omebody else's, or [u]ndecided?")?.as_str() {
            "t" => Whose::Theirs,
            "s" => Whose::SomebodyElses,
            _ => return None,
        };
        Some(Ruling { id: trace.id.clone(), whose: Some(whose), left_out: None })
    };
    found.traces.iter().filter(|trace| trace.whose == Whose::Undecided).filter_map(ruling).collect()
}

fn open(context: &mut Context, answer: &Answer) -> Result<String> {
    let path = Path::new(&answer.request);
    if answer.request.starts_with("frq_") && !path.exists() {
        return Ok(answer.request.clone());
    }
    let params = FirmOpen { path: context::absolute(path)?, again: Some(answer.again) };
    context.call::<method::FirmOpen>(&params).map(|request| request.id).map_err(|error| {
        let is_answered = error.key == errors::request_answered("").key;
        if is_answered { failure::conflict(format!("{error} That takes --again.")) } else { error }
    })
}

fn outcome(answered: &FirmAnswered, path: &Path) -> String {
    let what = match (answered.outcome, &answered.receipt) {
        (RequestOutcome::Declined, _) => "Declined.".into(),
        (_, Some(receipt)) => format!("Erased: {}. Receipt: {}.", answered.found, receipt.id),
        (_, None) => format!("Reported: {}.", answered.found),
    };
    let undecided =
        if answered.undecided > 0 { format!(" Undecided: {}.", answered.undecided) } else { String::new() };
    format!("{what}{undecided}\nThe answer is in {}. Only the officer can read it.", path.display())
}

pub fn run(context: &mut Context, answer: Answer) -> Result<()> {
    answer.output.iter().try_for_each(|place| output::require_room_at(place))?;
    let id = open(context, &answer)?;
    let person = answer.person.map(|person| if person == "none" { String::new() } else { person });
    let rulings = given(answer.rulings.into());
    if person.is_some() || rulings.is_some() {
        context.call::<method::FirmRule>(&FirmRule { id: id.clone(), person, rulings })?;
    }
    let show = FirmShow { id: id.clone(), mask: given(answer.mask), keep: given(answer.keep) };
    let mut found = context.call::<method::FirmShow>(&show)?;
    let Some(place) = answer.output.filter(|_| !answer.dry_run) else {
        return context.print(&found, describe);
    };
    if !answer.yes && !answer.decline && std::io::stdin().is_terminal() {
        eprintln!("{}", output::visible(&waiting(&found.request)));
        if let Some(rulings) = given(ask_about_undecided(&found)) {
            context.call::<method::FirmRule>(&FirmRule {
                id: id.clone(),
                person: None,
                rulings: Some(rulings),
            })?;
            found = context.call::<method::FirmShow>(&show)?;
        }
    }
    if !context.json {
        eprintln!(
            "{}\n",
            output::visible(&if answer.decline { declining(&found) } else { describe(&found) })
        );
    }
    if found.preview.is_none() && !answer.decline {
        let ids: Vec<_> = found.candidates.iter().map(|person| person.id.as_str()).collect();
        return Err(errors::request_needs_person(ids.join(", ")));
    }
    let question = match found.request.r#type {
        _ if answer.decline => "Decline?",
        RequestType::Erasure if found.erasure.is_some() => "This cannot be undone. Erase, and answer?",
        _ => "Answer with this?",
    };
    context::confirm(question, answer.yes)?;
    let params = FirmAnswer {
        id,
        expect: found.preview,
        mask: show.mask,
        keep: show.keep,
        decline: Some(answer.decline),
        transcripts: None,
    };
    let mut answered = context.call::<method::FirmAnswer>(&params)?;
    let path = output::save(&place, &answered.file)?;
    let mut transcripts = found.erasure.and_then(|erasure| erasure.transcripts).unwrap_or_default();
    transcripts.retain(|transcript| answer.with_transcripts && !answer.decline && !transcript.open);
    delete_transcripts(context, transcripts)?;
    answered.file.content.clear();
    context.print(&answered, |answered| outcome(answered, &path))
}
