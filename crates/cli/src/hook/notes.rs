//! What a session's model has been given, and its person told. They are ids and keys, never text.
//! They are kept outside the store, since they matter most when that cannot be reached.

use std::{fs, path::PathBuf, time::Duration};

use mempane_connect::Client;
use mempane_home::{Home, files};

use super::{event::Event, transcript::Bookmark};

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// What was given longer ago than this has left any context.
const MOST_GIVEN: usize = 1_000;

#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The folder's project that the model has the profile of, or an empty text for none.
    pub has_profile_of: Option<String>,
    pub given: Vec<String>,
    told: Vec<String>,
    pub bookmark: Bookmark,
}

impl Notes {
    pub fn lose_context(&mut self) {
        (self.has_profile_of, self.given) = (None, vec![]);
    }

    pub fn add_given(&mut self, given: Vec<String>) {
        self.given.retain(|earlier| !given.contains(earlier));
        self.given.extend(given);
        self.given.drain(..self.given.len().saturating_sub(MOST_GIVEN));
    }

    /// True the first time.
    pub fn tell(&mut self, key: &str) -> bool {
        let is_new = !self.told.iter().any(|told| told == key);
        self.told.extend(is_new.then(|| key.into()));
        is_new
    }
}

fn folder(home: &Home) -> PathBuf {
    home.clients().join("sessions")
}

pub fn file(home: &Home, client: &Client, event: &Event) -> PathBuf {
    let whose = serde_json::json!([client.name, event.session(), event.agent_id]);
    folder(home).join(mempane_home::digest(whose.to_string().as_bytes()))
}

pub fn remove_old(home: &Home) {
    for entry in fs::read_dir(folder(home)).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > KEPT_FOR) {
            let _ = files::remove_if_present(&entry.path());
        }
    }
}
