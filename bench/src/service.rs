use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail};
use mempane_client::Connection;
use mempane_home::{Home, Key, Keys, socket};
use mempane_protocol::{Keystore, PROTOCOL_VERSION};
use serde_json::{Value, json};

use crate::data::{items, text};

/// A service of its own, in a scratch folder.
pub struct Service {
    pub home: Home,
    program: PathBuf,
    owner: Connection,
    _folder: tempfile::TempDir,
}

/// Returns the owner's connection.
fn launch(program: &Path, home: &Home) -> Result<Connection> {
    let mut command = Command::new(program);
    command.args(["serve", "--on-demand"]).env("MEMPANE_HOME", home.folder()).stdout(Stdio::piped());
    let mut child = command.spawn().with_context(|| format!("cannot start {}", program.display()))?;
    // It writes a line once it listens.
    BufReader::new(child.stdout.take().context("stdout is piped")?).read_line(&mut String::new())?;
    std::thread::spawn(move || child.wait());
    sign_in(home, &home.vault().load(None)?.current.owner_token())
}

fn sign_in(home: &Home, token: &str) -> Result<Connection> {
    let mut connection = Connection::open(&socket::path(home)?)?;
    connection.call_json("hello", &json!({"protocol": PROTOCOL_VERSION, "token": token}))?;
    Ok(connection)
}

impl Service {
    pub fn start() -> Result<Self> {
        Self::start_with(&mempane_home::executable())
    }

    pub fn start_with(program: &Path) -> Result<Self> {
        let mut service = Self::prepared(program, Key::generate(), |_| Ok(()))?;
        service.call("settings.update", json!({"daily_backups": 0}))?;
        Ok(service)
    }

    /// Another program, on a copy of this store. This one is stopped.
    pub fn copy_for(&self, program: &Path) -> Result<Self> {
        mempane_client::stop(&self.home)?;
        let key = self.home.vault().load(None)?.current;
        Self::prepared(program, key, |home| {
            Ok(std::fs::copy(self.home.database(), home.database()).map(drop)?)
        })
    }

    fn prepared(program: &Path, key: Key, prepare: impl FnOnce(&Home) -> Result<()>) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let home = Home::at(folder.path())?;
        home.vault().save(&Keys::only(key), Keystore::File, None)?;
        prepare(&home)?;
        Ok(Self { owner: launch(program, &home)?, home, program: program.into(), _folder: folder })
    }

    pub fn restart(&mut self) -> Result<()> {
        mempane_client::stop(&self.home)?;
        self.owner = launch(&self.program, &self.home)?;
        Ok(())
    }

    pub fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        Ok(self.owner.call_json(method, &params)?)
    }

    /// Creates a project, and returns the token of an agent that has it.
    pub fn project(&mut self, name: &str) -> Result<String> {
        self.project_with(name, json!({"purpose": "Measuring", "legal_basis": "None needed"}))
    }

    pub fn project_with(&mut self, name: &str, mut settings: Value) -> Result<String> {
        settings["name"] = name.into();
        self.call("project.create", settings)?;
        Ok(text(&self.call("agent.create", json!({"name": name, "projects": [name], "access": "write"}))?["token"]).into())
    }

    pub fn connect(&self, token: &str) -> Result<Connection> {
        sign_in(&self.home, token)
    }

    pub fn agent(&mut self, project: &str) -> Result<Connection> {
        let token = self.project(project)?;
        self.connect(&token)
    }

    /// As the owner. Returns an id for each, empty if it was refused.
    pub fn fill(&mut self, project: &str, writes: &[Value]) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for batch in writes.chunks(1_000) {
            let written = self.call("memory.write_many", json!({"project": project, "items": batch}))?;
            ids.extend(items(&written["results"]).iter().map(|result| text(&result["id"]).to_owned()));
        }
        Ok(ids)
    }

    pub fn fill_texts(&mut self, project: &str, texts: &[String]) -> Result<Vec<String>> {
        self.fill(project, &texts.iter().map(|text| json!({"text": text})).collect::<Vec<_>>())
    }

    pub fn install_model(&mut self, model: &str) -> Result<()> {
        self.call("model.install", json!({"model": model}))?;
        self.wait_for("model.status", json!({}), |status| status["state"] == "ready").map(drop)
    }

    pub fn wait_for_vectors(&mut self) -> Result<()> {
        self.wait_for("index.status", json!({}), |status| status["pending"] == 0).map(drop)
    }

    /// Asks again and again until the reply fits.
    pub fn wait_for(&mut self, method: &str, params: Value, fits: impl Fn(&Value) -> bool) -> Result<Value> {
        loop {
            match self.call(method, params.clone())? {
                reply if reply["state"] == "failed" => bail!("{reply}"),
                reply if fits(&reply) => return Ok(reply),
                _ => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
        }
    }

    /// Returns the report.
    pub fn import(&mut self, project: &str, file: &Path) -> Result<Value> {
        let job = self.call("import.start", json!({"path": file, "project": project}))?;
        self.wait_for("import.status", job, |report| report["state"] == "done")
    }

    /// A JSON Lines file in the scratch folder.
    pub fn save_records<'a>(&self, texts: impl IntoIterator<Item = &'a String>) -> Result<PathBuf> {
        let path = self.home.folder().join("records.jsonl");
        let records: String =
            texts.into_iter().map(|text| format!("{}\n", json!({"memory": text}))).collect();
        std::fs::write(&path, records)?;
        Ok(path)
    }

    /// Until the work that calls leave for later is done, so that it is not timed with the next call.
    pub fn settle(&mut self, id: &str) -> Result<()> {
        self.call("audit.list", json!({"memory": id, "limit": 1})).map(drop)
    }

    /// `VmRSS` now, or `VmHWM` at its highest, in MB. Linux alone has them.
    pub fn megabytes(&self, field: &str) -> Result<f64> {
        let pid = mempane_client::running(&self.home).context("the service is gone")?.pid;
        let status = std::fs::read_to_string(format!("/proc/{pid}/status"))?;
        let line = status.lines().find(|line| line.starts_with(field)).context("no such field")?;
        Ok(line.split_whitespace().nth(1).unwrap_or_default().parse::<f64>()? * 1_024.0 / 1e6)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = mempane_client::stop(&self.home);
    }
}
