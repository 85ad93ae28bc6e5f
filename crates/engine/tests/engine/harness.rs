use std::sync::{Arc, Mutex};

use chrono::TimeDelta;
use mempane_engine::{Answer, Caller, Engine, Occasion};
use mempane_protocol::{Hello, Request, Result, Time};
use serde_json::{Value, json};

/// A store with the project `shop`, and a clock that the test moves.
pub struct Harness {
    pub engine: Engine,
    now: Arc<Mutex<Time>>,
    _folder: tempfile::TempDir,
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

pub fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

impl Harness {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let now = Arc::new(Mutex::new("2031-01-01T12:00:00Z".parse().unwrap()));
        let clock = Arc::clone(&now);
        let engine = Engine::open(
            &folder.path().join("memory.db"),
            &"ab".repeat(32),
            Box::new(move || *clock.lock().unwrap()),
        )
        .unwrap();
        let mut harness = Self { engine, now, _folder: folder };
        harness.owner("project.create", json!({"name": "shop"}));
        harness.owner("settings.update", json!({"daily_backups": 0}));
        harness
    }

    pub fn now(&self) -> Time {
        *self.now.lock().unwrap()
    }

    pub fn advance(&mut self, by: TimeDelta) {
        *self.now.lock().unwrap() += by;
    }

    /// As on a computer that runs every day.
    pub fn pass_days(&mut self, days: i64) {
        self.engine.keep_house().unwrap();
        for _ in 0..days {
            self.advance(TimeDelta::days(1));
            self.engine.keep_house().unwrap();
        }
    }

    pub fn call(&mut self, caller: &Caller, method: &str, params: Value) -> Result<Value> {
        let request = Request::parse(method, params).unwrap()?;
        let Answer::Reply(reply) = self.engine.answer(caller, request, &Occasion::default())? else {
            panic!("`{method}` is the service's");
        };
        self.engine.take_notices();
        Ok(serde_json::from_str(&reply).unwrap())
    }

    pub fn owner(&mut self, method: &str, params: Value) -> Value {
        self.call(&Caller::owner(), method, params).unwrap()
    }

    pub fn agent_with(&mut self, grant: Value) -> Caller {
        let token = Some(text(&self.owner("agent.create", grant)["token"]));
        self.engine.hello(&Hello { token, ..Default::default() }, false).unwrap().0
    }

    pub fn agent(&mut self) -> Caller {
        self.agent_with(json!({"name": "agent", "projects": ["shop"], "access": "write"}))
    }

    pub fn write(&mut self, caller: &Caller, mut write: Value) -> String {
        write["project"] = json!("shop");
        text(&self.call(caller, "memory.write", write).unwrap()["id"])
    }

    pub fn recall(&mut self, caller: &Caller, query: &str) -> Vec<String> {
        each(
            &self.call(caller, "memory.recall", json!({"project": "shop", "query": query})).unwrap()["items"],
            "id",
        )
    }

    pub fn state(&mut self, id: &str) -> String {
        self.call(&Caller::owner(), "memory.get", json!({"id": id}))
            .map_or("gone".into(), |memory| text(&memory["state"]))
    }

    pub fn in_review(&mut self) -> Vec<Value> {
        self.owner("review.list", json!({"limit": 1000}))["items"].as_array().unwrap().clone()
    }
}
