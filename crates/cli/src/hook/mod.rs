//! `mempane hook`: gives a client's model its memories unasked. It never fails or stalls the client, and is never the owner.

mod delivery;
mod event;
mod notes;
mod transcript;
mod writing;

use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use mempane_connect::{Client, Moment};
use mempane_home::{Home, client_processes::Parent, files};
use mempane_protocol::{Error, Result, json};
use serde::Deserialize;

use self::{delivery::Errand, event::Event, notes::Notes};
use crate::{context, failure, output};

/// With the start and the end of the process, it stays under a second.
const PATIENCE: Duration = Duration::from_millis(800);
/// Of that, for bringing managed files up to date. The rest is for the memories.
const PATIENCE_FOR_FILES: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Hook {
    /// claude-code, codex, gemini or cursor
    #[arg(value_parser = Client::named)]
    client: &'static Client,
    /// [default: MEMPANE_HOME, or the usual one]
    #[arg(long)]
    data_folder: Option<PathBuf>,
}

/// What a hook has to say: to the model, and to the person.
type Words = (Option<String>, Option<String>);

/// For `doctor`. The hook answers it with a `Result<()>` as JSON.
pub fn trial_event(name: &str) -> String {
    let folder = context::working_folder();
    let event = serde_json::json!({"hook_event_name": name, "cwd": folder, "workspace_roots": Vec::from_iter(&folder), "mempane_trial": true});
    event.to_string()
}

/// Work that is late goes on until the process ends, and a service that it has started stays.
fn by<T: Send + 'static>(deadline: Instant, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (done, result) = mpsc::channel();
    std::thread::spawn(move || done.send(work()));
    let waited = result.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    waited.unwrap_or_else(|_| {
        Err(failure::unavailable("It did not answer within a second, and tries again with the next prompt."))
    })
}

/// It does not wait for the end of the input.
fn read_event() -> Result<Event> {
    Event::deserialize(&mut serde_json::Deserializer::from_reader(std::io::stdin().lock()))
        .map_err(|_| failure::invalid("Its input is no hook event."))
}

fn complaint(error: &Error) -> String {
    format!("Mempane gave this session no memories. {} `mempane doctor` says more.", error.message)
}

fn serve(errand: &Arc<Errand>, notes: &mut Notes, deadline: Instant) -> Words {
    let summary = errand.follow_context(notes);
    let mut words = (None, None);
    if errand.moment == Moment::Start && errand.event.agent_id.is_none() {
        let own = Arc::clone(errand);
        let _ = by(deadline - PATIENCE + PATIENCE_FOR_FILES, move || own.sync_files());
    }
    if errand.takes_context() {
        let (own, mut noted) = (Arc::clone(errand), notes.clone());
        match by(deadline, move || own.deliver(&mut noted).map(|delivered| (delivered, noted))) {
            Ok((delivered, noted)) => {
                *notes = noted;
                words.0 = Some(delivered.block).filter(|block| !block.is_empty());
                words.1 = (delivered.has_proposal && errand.takes_message() && notes.tell("proposal"))
                    .then(|| output::PROPOSAL.into());
            }
            Err(error) => {
                words.1 = (errand.takes_message() && notes.tell("failure")).then(|| complaint(&error))
            }
        }
    }
    if let Some(summary) = summary {
        let own = Arc::clone(errand);
        let _ = by(deadline, move || own.save_summary(&summary));
    }
    words
}

fn serve_with_notes(errand: &Arc<Errand>, deadline: Instant) -> Words {
    let Errand { home, client, event, moment, .. } = &**errand;
    errand.note_client();
    let file = notes::file(home, client, event);
    let before: Option<Notes> = files::read_note(&file);
    if before.is_none() {
        notes::remove_old(home);
    }
    let mut notes = before.clone().unwrap_or_default();
    let (context, message) = serve(errand, &mut notes, deadline);
    let is_noted = before.as_ref() == Some(&notes) || files::save_note(&file, &notes).is_ok();
    // What cannot be noted would be said again with every prompt, and a subagent's session has been told.
    (context, message.filter(|_| (is_noted || *moment == Moment::Start) && event.agent_id.is_none()))
}

pub fn run(hook: Hook) -> Result<()> {
    let (client, deadline) = (hook.client, Instant::now() + PATIENCE);
    let print = |answer: Option<serde_json::Value>| {
        answer.map_or(Ok(()), |answer| output::raw(format!("{answer}\n").as_bytes()))
    };
    let event = by(deadline, read_event).unwrap_or_else(|error| {
        eprintln!("mempane: {}", error.message);
        Event::default()
    });
    let Some(moment) = event.moment(client).filter(|_| event.is_meant_for(client)) else {
        return print(event.answer(client, None, None));
    };
    let home = match hook.data_folder.as_deref().map_or_else(Home::locate, Home::at) {
        Ok(home) => home,
        Err(error) => {
            return print(event.answer(client, None, (moment == Moment::Start).then(|| complaint(&error))));
        }
    };
    let parent = Parent::find().filter(|parent| parent.client == client.name);
    let errand = Arc::new(Errand { home, client, event, moment, parent });
    if errand.event.mempane_trial {
        return output::raw(json(&by(deadline, move || errand.try_out())).as_bytes());
    }
    if moment == Moment::BeforeWrite {
        // What gets past it for want of an answer is found in the file.
        let own = Arc::clone(&errand);
        let objection = by(deadline, move || own.objection()).ok().flatten();
        return print(objection.map(|reason| errand.event.denial(client, reason)));
    }
    let (context, message) = serve_with_notes(&errand, deadline);
    print(errand.event.answer(client, context, message))
}
