//! The firm's policy file, which is looked at before each call, and its folder of requests.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    time::SystemTime,
};

use mempane_domain::PolicyFile;
use mempane_protocol::{FirmOpen, PersonRef, Result};

use super::{Engine, files};
use crate::{
    context::Host,
    methods::firm::{policy, requests},
};

/// Where the officer's requests may turn up, and what they must be signed with.
#[derive(Clone, PartialEq)]
pub struct RequestsSource {
    pub folder: PathBuf,
    office_key: String,
}

/// Tells that a file has changed, without reading it.
#[derive(PartialEq)]
pub(super) struct Stamp {
    /// Among the host's places. The first is the system's.
    place: usize,
    size_and_time: Option<(u64, Option<SystemTime>)>,
}

/// A file that is there but cannot be looked at counts, so that it stops writes.
fn find(places: &[PathBuf]) -> Option<Stamp> {
    let is_absent = |path: &PathBuf| {
        path.symlink_metadata()
            .is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
    };
    let place = places.iter().position(|path| !is_absent(path))?;
    Some(Stamp {
        place,
        size_and_time: places[place].metadata().ok().map(|file| (file.len(), file.modified().ok())),
    })
}

impl Engine {
    /// The policy is in force when this returns.
    pub fn settle_in(&self, host: Host) -> Result<()> {
        let _ = self.store.resident.host.set(host);
        self.follow_policy()
    }

    fn read_policy(&self, places: &[PathBuf], place: usize) -> PolicyFile {
        let path = &places[place];
        let file =
            PolicyFile { path: path.to_string_lossy().into(), is_managed: place == 0, ..Default::default() };
        match mempane_firm::policy::read(path) {
            Ok(policy) => PolicyFile { policy: Some(policy), ..file },
            Err(trouble) => PolicyFile {
                policy: self.store.committed().directory.firm.policy().cloned(),
                trouble: Some(trouble.error),
                troubled_line: trouble.line,
                ..file
            },
        }
    }

    /// Calls wait here while a changed policy is applied to what is stored.
    pub(super) fn follow_policy(&self) -> Result<()> {
        let Some(Host { policy_places: places, .. }) = self.store.resident.host.get() else { return Ok(()) };
        let mut followed = self.followed_policy.lock();
        let found = find(places);
        let in_force = self.store.committed().directory;
        // What mends a file, such as the right to read it, need not change its stamp.
        if followed.as_ref() == Some(&found) && in_force.firm.trouble().is_none() {
            return Ok(());
        }
        let file = found.as_ref().map(|found| self.read_policy(places, found.place));
        if file != in_force.firm.file {
            self.as_system("policy.get", |call| {
                files::followed(call, || {
                    call.write(|cx| policy::take(cx, file.clone())).map(|()| String::new())
                })
            })?;
        }
        *followed = Some(found);
        Ok(())
    }

    /// `None` while the policy cannot be read, or names no officer.
    pub fn requests_source(&self) -> Option<RequestsSource> {
        let directory = self.store.committed().directory;
        let file = directory.firm.file.as_ref().filter(|file| file.trouble.is_none())?;
        let policy = file.policy.as_ref()?;
        let folder =
            Path::new(&file.path).parent()?.join(policy.requests_folder.as_deref().unwrap_or("requests"));
        Some(RequestsSource { folder, office_key: policy.office_key.clone()? })
    }

    pub fn take_request(&self, path: &Path) -> Result<()> {
        let params = FirmOpen { path: path.to_string_lossy().into(), again: None };
        self.as_system("firm.open", |call| requests::open(call, params)).map(drop)
    }

    /// The names that a waiting request gives, for searching transcripts.
    pub fn person_in_request(&self, id: &str) -> Result<Option<PersonRef>> {
        let request = self.as_owner("firm.show", |call| call.peek(|cx| requests::waiting(cx, id)))?;
        let chosen = request.chosen.flatten().map(String::from);
        Ok(chosen
            .or(request.content.and_then(|person| person.names().next().cloned()))
            .map(PersonRef::IdOrName))
    }
}
