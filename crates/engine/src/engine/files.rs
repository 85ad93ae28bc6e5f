//! Managed files, which the service finds and watches.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering::Relaxed},
};

use mempane_domain::{Caller, FileRow, ProjectRow, as_ids};
use mempane_protocol::{
    Action, FileChanges, FilesManage, FilesRelease, FoundFiles, PersonRef, Result, Time, errors, json,
};
use mempane_store::{managed, memories};
use serde_json::Value;

use super::Engine;
use crate::{
    context::audit,
    methods::files::{
        discover,
        manage::{self, Sighting},
        sync,
    },
    rules::subject::Subject,
    transactions::Call,
};

/// An erasure's preview looks for the texts of that many memories in transcripts.
const MOST_PHRASES: usize = 1_000;

pub struct Pauses {
    pub all: bool,
    pub personal: bool,
    pub projects: Vec<Arc<ProjectRow>>,
}

pub(super) fn count(call: &Call) -> Result<()> {
    call.peek(|cx| managed::any(cx.db)).map(|any| call.store.resident.files.has_any.store(any, Relaxed))
}

/// Does a command, and then changes the files that it bears on. The owner's reply tells how.
pub(super) fn followed(call: &Call, work: impl FnOnce() -> Result<String>) -> Result<String> {
    let turn = &call.store.resident.files.turn;
    if !call.changes_files() {
        let reply = work()?;
        if call.store.has_managed_files() && !call.peek(|cx| managed::stale(cx.db))?.is_empty() {
            // They stay stale, and are tried again.
            let _ = sync::sync_all(call, &mut turn.lock(), vec![]);
        }
        return Ok(reply);
    }
    let mut turn = turn.lock();
    let reply = work()?;
    let synced = sync::sync_all(call, &mut turn, vec![]).map_err(errors::managed_file_behind)?;

    match (synced.failure, serde_json::from_str::<Value>(&reply)) {
        (Some(failure), _) => Err(errors::managed_file_behind(failure)),
        (None, Ok(Value::Object(mut reply))) if !synced.changes.is_empty() => {
            reply.insert("file_changes".into(), serde_json::json!(synced.changes));
            Ok(json(&reply))
        }
        _ => Ok(reply),
    }
}

/// With lines whose time has come, and with what could not be done before.
pub(super) fn catch_up(call: &Call, after: Time, until: Time) -> Result<()> {
    let Some(mut turn) = call.store.resident.files.turn.try_lock() else { return Ok(()) };
    sync::save_late_writes(&mut turn);
    if call.store.has_managed_files() {
        sync::sync_all(call, &mut turn, call.peek(|cx| managed::with_expiry_between(cx.db, after, until))?)?;
    }
    Ok(())
}

impl Engine {
    /// A file that cannot be managed is an error if the owner has named it, and is otherwise passed over.
    pub fn manage_files(&self, sightings: &[Sighting], params: &FilesManage) -> Result<FoundFiles> {
        self.as_owner("files.manage", |call| {
            let candidates =
                call.peek(|cx| manage::candidates(cx, sightings, params.unless_released == Some(true)))?;
            let mut found = FoundFiles { items: candidates.iter().map(manage::Candidate::present).collect() };
            if params.dry_run == Some(true) {
                return Ok(found);
            }
            // Also with nothing new: another call may have found them a moment ago, and still be reading them.
            let mut turn = call.store.resident.files.turn.lock();
            if !candidates.iter().any(manage::Candidate::is_news) {
                return Ok(found);
            }
            call.write(|cx| {
                let mut missing = manage::missing(cx)?;
                for candidate in candidates.iter().filter(|candidate| candidate.is_news()) {
                    let manage = || manage::manage(cx, candidate, params.project.as_deref(), &mut missing);
                    match cx.keep_if(manage, |()| true) {
                        Err(error)
                            if params.path.is_some()
                                || error.code == mempane_protocol::ErrorCode::Storage =>
                        {
                            return Err(error);
                        }
                        _ => {}
                    }
                }
                Ok(())
            })?;
            count(call)?;
            sync::sync_all(call, &mut turn, vec![])?;
            let managed: HashSet<_> = self.managed_paths()?.into_iter().collect();
            found.items.retain(|file| managed.contains(Path::new(&file.path)));
            Ok(found)
        })
    }

    pub fn release_files(&self, params: &FilesRelease) -> Result<FileChanges> {
        self.as_owner("files.release", |call| {
            let mut turn = call.store.resident.files.turn.lock();
            call.write(|cx| manage::release(cx, params))?;
            let synced = sync::sync_all(call, &mut turn, vec![])?;
            count(call)?;
            synced.failure.map_or(Ok(FileChanges { items: synced.changes }), |failure| {
                Err(errors::released_without_lines(failure))
            })
        })
    }

    /// Reads those that have changed, and those that `is_suspect` although they seem not to have.
    pub fn sync_files(&self, is_suspect: impl Fn(&str) -> bool) -> Result<()> {
        self.as_system("files.sync", |call| {
            let mut turn = call.store.resident.files.turn.lock();
            let mut files = call.peek(|cx| managed::all(cx.db))?;
            files.retain(|file: &FileRow| sync::has_changed(file) || is_suspect(&file.content.path));
            sync::sync_all(call, &mut turn, files).map(drop)
        })
    }

    pub fn managed_paths(&self) -> Result<Vec<PathBuf>> {
        let files = self.as_system("files.list", |call| call.peek(|cx| managed::all(cx.db)))?;
        Ok(files.into_iter().map(|file| file.content.path.into()).collect())
    }

    pub fn project_folders(&self) -> Result<Vec<PathBuf>> {
        self.as_system("files.manage", |call| call.peek(discover::folders))
    }

    /// The folder that it works in, if that is a project's.
    pub fn folder_of(&self, caller: &Caller) -> Option<PathBuf> {
        let directory = self.store.committed().directory;
        let own = directory.project(caller.folder_project.as_ref()?)?.content.path.as_ref();
        caller.folder.as_ref().or(own).map(PathBuf::from)
    }

    pub fn pauses(&self) -> Pauses {
        let directory = self.store.committed().directory;
        Pauses {
            all: directory.paused,
            personal: directory.projects.iter().any(|project| project.personal && project.paused),
            projects: directory.projects.clone(),
        }
    }

    pub fn note_switched_off(&self, clients: Vec<String>) {
        *self.store.resident.files.switched_off.lock() = clients;
    }

    /// What a transcript would have of these memories, and of this person.
    pub fn phrases_of(&self, ids: &[String], person: Option<&PersonRef>) -> Result<Vec<String>> {
        self.as_owner("memory.erase", |call| {
            call.peek(|cx| {
                let records = memories::get_all(cx.db, &as_ids(&ids[..ids.len().min(MOST_PHRASES)]))?;
                let texts = records
                    .iter()
                    .filter_map(|record| mempane_files::transcripts::phrase_of(&record.content.text));
                let person = person
                    .map(|person| Subject::resolve(cx, person))
                    .transpose()?
                    .map(|subject| subject.content);
                let names =
                    person.into_iter().flat_map(|person| person.name.into_iter().chain(person.aliases));
                Ok(texts.map(String::from).chain(names.filter(|name| name.len() > 3)).collect())
            })
        })
    }

    pub fn log_transcript_deleted(&self) -> Result<()> {
        self.as_owner("transcripts.delete", |call| {
            call.write(|cx| audit::entry(Action::File).code("transcript_deleted").log(cx))
        })
    }
}
