//! The connected clients' transcripts that hold what is to be erased.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use mempane_connect::Connector;
use mempane_home::client_processes;
use mempane_protocol::{
    Counted, Job, PersonRef, Request, Result, Transcript, TranscriptsDelete, errors, json,
};

use serde_json::Value;

use super::switches;
use crate::service::Service;

/// Without hooks nothing tells of a running session, but that it was written to lately.
const OPEN_FOR: Duration = Duration::from_secs(10 * 60);
/// Gemini CLI names a transcript after that much of its session's id.
const ID_IN_NAME: usize = 8;

fn describe(connector: &Connector, paths: Vec<PathBuf>) -> Vec<Transcript> {
    let running = client_processes::running_sessions(connector.home, connector.client.name);
    let has_hooks = connector.installed_hooks().is_ok_and(|hooks| !hooks.is_empty());
    let is_recent = |path: &Path| {
        let age =
            path.metadata().and_then(|file| file.modified()).map(|time| time.elapsed().unwrap_or_default());
        age.is_ok_and(|age| age < OPEN_FOR)
    };
    let describe = |path: PathBuf| {
        let name = path.to_string_lossy().into_owned();
        let is_running = running.iter().any(|id| name.contains(&id[..id.floor_char_boundary(ID_IN_NAME)]));
        Transcript {
            open: is_running || (!has_hooks && is_recent(&path)),
            client: connector.client.name.into(),
            path: name,
        }
    };
    paths.into_iter().map(describe).collect()
}

fn find(service: &Service, choose: impl Fn(Vec<PathBuf>) -> Vec<PathBuf>) -> Vec<Transcript> {
    let connected = switches::connectors(service).filter(Connector::is_set_up);
    connected.flat_map(|connector| describe(&connector, choose(connector.finder().transcripts()))).collect()
}

/// The dry run of an erasure.
pub struct Preview {
    person: Option<PersonRef>,
    /// Where the reply has the erasure.
    pointer: &'static str,
}

fn person_in_request(service: &Service, id: &str) -> Option<PersonRef> {
    service.with_engine(|engine| engine.person_in_request(id)).ok()?
}

impl Preview {
    pub fn asked_by(service: &Service, request: &Request) -> Option<Self> {
        if let Request::Job(Job::FirmShow(show)) = request {
            return Some(Self { person: Some(person_in_request(service, &show.id)?), pointer: "/erasure" });
        }
        let (dry_run, person) = match request {
            Request::Job(Job::MemoryErase(erase)) => (erase.dry_run, None),
            Request::Job(Job::SubjectErase(erase)) => (erase.dry_run, Some(erase.subject.clone())),
            Request::Job(Job::ProjectReset(erase) | Job::ProjectDelete(erase)) => (erase.dry_run, None),
            Request::Job(Job::ImportUndo(undo)) => (undo.dry_run, None),
            _ => (None, None),
        };
        (dry_run == Some(true)).then_some(Self { person, pointer: "" })
    }

    pub fn with_transcripts(&self, service: &Service, reply: String) -> Result<String> {
        if !switches::connectors(service).any(|connector| connector.is_set_up()) {
            return Ok(reply);
        }
        let mut reply: Value = serde_json::from_str(&reply).map_err(errors::reply_unreadable)?;
        if let Some(erased) = reply.pointer_mut(self.pointer) {
            let ids: Vec<String> =
                serde_json::from_value(erased["ids"].clone()).map_err(errors::reply_unreadable)?;
            let phrases = service.with_engine(|engine| engine.phrases_of(&ids, self.person.as_ref()))?;
            let found = find(service, |all| mempane_files::transcripts::holding(all, &phrases));
            if !found.is_empty() {
                erased["transcripts"] = serde_json::json!(found);
            }
        }
        Ok(json(&reply))
    }
}

/// How many name the person. `None` if no client is connected, so that none were searched.
fn count_naming(service: &Service, person: &PersonRef) -> Option<u32> {
    switches::connectors(service).find(Connector::is_set_up)?;
    let phrases = service.with_engine(|engine| engine.phrases_of(&[], Some(person))).ok()?;
    Some(find(service, |all| mempane_files::transcripts::holding(all, &phrases)).len() as u32)
}

pub fn count_for_receipt(service: &Service, request: &mut Request) {
    match request {
        Request::Job(Job::SubjectErase(erase)) if erase.dry_run != Some(true) => {
            erase.transcripts = count_naming(service, &erase.subject)
        }
        Request::Job(Job::FirmAnswer(answer)) => {
            answer.transcripts =
                person_in_request(service, &answer.id).and_then(|person| count_naming(service, &person))
        }
        _ => {}
    }
}

/// All of them, or none.
pub fn delete(service: &Service, params: TranscriptsDelete) -> Result<Counted> {
    let is_named = |path: &PathBuf| params.paths.iter().any(|named| path == Path::new(named));
    let found = find(service, |all| all.into_iter().filter(is_named).collect());
    for path in &params.paths {
        match found.iter().find(|transcript| transcript.path == *path) {
            None => return Err(errors::no_such_transcript(path)),
            Some(transcript) if transcript.open => return Err(errors::transcript_open(path)),
            Some(_) => {}
        }
    }
    for transcript in &found {
        mempane_home::files::remove_if_present(Path::new(&transcript.path))?;
        service.with_engine(|engine| engine.log_transcript_deleted())?;
    }
    Ok(Counted { changed: found.len() as u32 })
}
