//! The window's connections to the service: one for events, and as many for calls as run at once.

use mempane_protocol::errors;
use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use mempane_client::{Connection, Identity};
use mempane_home::Home;
use mempane_protocol::{Error, ErrorCode, Hello, Result, Role, method};
use serde_json::Value;
use tauri::{AppHandle, Emitter, Manager};

const MOST_IDLE: usize = 16;
const RETRY: Duration = Duration::from_secs(1);

#[derive(Clone, PartialEq, serde::Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Standing {
    Connecting,
    Connected {
        role: Role,
    },
    /// `passphrase`: the store has one, and asking for it is the way forward.
    Down {
        error: Error,
        passphrase: bool,
    },
}

/// The connections for calls, since the service was last reached.
struct Pool {
    idle: Vec<(u64, Connection)>,
    /// The numbers of those in a call.
    busy: Vec<u64>,
}

pub struct Link {
    pub home: Home,
    pool: Mutex<Option<Pool>>,
    standing: Mutex<Standing>,
    passphrase: Mutex<Option<String>>,
}

pub fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link {
    pub fn new(home: Home) -> Self {
        Self {
            home,
            pool: Mutex::default(),
            standing: Mutex::new(Standing::Connecting),
            passphrase: Mutex::default(),
        }
    }

    pub fn call(&self, method: &str, params: &Value) -> Result<Value> {
        let mut reply = self.with_connection(|connection| connection.call_json(method, params))?;
        // The recovery key is shown without asking again for a passphrase that was just set.
        if method == "key.move" {
            *held(&self.passphrase) = params["passphrase"].as_str().map(String::from);
        }
        // The page shows the jobs that it has started, and cannot tell them from a terminal's.
        if method == "job.list"
            && let (Some(jobs), Some(pool)) = (reply["items"].as_array_mut(), &*held(&self.pool))
        {
            jobs.retain(|job| pool.busy.iter().any(|number| job["connection"] == *number));
        }
        Ok(reply)
    }

    /// No call waits for another: if all connections are busy, it makes one more.
    pub fn with_connection<T>(&self, call: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let idle = held(&self.pool).as_mut().map(|pool| pool.idle.pop()).ok_or_else(errors::not_connected)?;
        let (number, mut connection) = idle.map_or_else(|| self.connect(), Ok)?;
        held(&self.pool).iter_mut().for_each(|pool| pool.busy.push(number));
        let result = call(&mut connection);
        if let Some(pool) = &mut *held(&self.pool)
            && let Some(place) = pool.busy.iter().position(|busy| *busy == number)
        {
            pool.busy.swap_remove(place);
            pool.idle.extend(
                (!connection.is_closed() && pool.idle.len() < MOST_IDLE).then_some((number, connection)),
            );
        }
        result
    }

    fn identity(&self) -> Identity {
        Identity::of_agent(&self.home).unwrap_or(Identity::Owner { passphrase: self.passphrase() })
    }

    fn connect(&self) -> Result<(u64, Connection)> {
        let (connection, welcome) =
            mempane_client::sign_in(&self.home, &self.identity(), Default::default())?;
        Ok((welcome.connection, connection))
    }

    pub fn standing(&self) -> Standing {
        held(&self.standing).clone()
    }

    pub fn passphrase(&self) -> Option<String> {
        held(&self.passphrase).clone().filter(|_| self.has_passphrase())
    }

    fn has_passphrase(&self) -> bool {
        self.home.vault().keystore() == Ok(mempane_protocol::Keystore::Passphrase)
    }

    pub fn unlock(&self, passphrase: String) -> Result<()> {
        mempane_client::sign_in(
            &self.home,
            &Identity::Owner { passphrase: Some(passphrase.clone()) },
            Default::default(),
        )?;
        *held(&self.passphrase) = Some(passphrase);
        Ok(())
    }

    fn announce(&self, app: &AppHandle, standing: Standing) {
        if std::mem::replace(&mut *held(&self.standing), standing.clone()) != standing {
            let _ = app.emit("connection", standing);
        }
    }

    /// Returns when the service is gone, or cannot be reached.
    fn relay_events(&self, app: &AppHandle, listener: &Listener) -> Result<std::convert::Infallible> {
        let hello = Hello { approves: Some(true), ..Default::default() };
        let (mut events, welcome) = mempane_client::sign_in(&self.home, &self.identity(), hello)?;
        if welcome.role == Role::Agent {
            return Err(errors::window_refuses_agent());
        }
        events.call::<method::EventsSubscribe>(&Default::default())?;
        let first = self.connect()?;
        *held(&self.pool) = Some(Pool { idle: vec![first], busy: vec![] });
        self.announce(app, Standing::Connected { role: welcome.role });
        (listener.on_connected)(app);
        loop {
            // The store may have been locked from outside, and must then stay locked.
            let event = events.next_event().inspect_err(|_| *held(&self.passphrase) = None)?;
            (listener.on_event)(app, &event);
            let _ = app.emit("service-event", event);
        }
    }
}

/// Is told what the page is told.
pub struct Listener {
    pub on_connected: fn(&AppHandle),
    pub on_event: fn(&AppHandle, &Value),
}

pub fn keep_connected(app: AppHandle, listener: Listener) {
    thread::spawn(move || {
        let link = app.state::<Link>();
        loop {
            let Err(error) = link.relay_events(&app, &listener);
            *held(&link.pool) = None;
            let passphrase = error.code == ErrorCode::Locked
                && link.has_passphrase()
                && Identity::from_environment().is_none();
            link.announce(&app, Standing::Down { error, passphrase });
            thread::sleep(RETRY);
        }
    });
}
