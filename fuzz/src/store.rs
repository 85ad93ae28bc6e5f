//! A real store with the project `shop`. It is replaced now and then, so that calls stay quick.

use std::cell::RefCell;

use mempane_engine::{Answer, Caller, Engine, Host, Occasion};
use mempane_protocol::{ErrorCode, Hello, Request, Result};
use serde_json::{Value, json};

const CALLS_PER_STORE: u32 = 600;
const MANAGED_POLICY: &str = "managed.toml";

struct Store {
    engine: Engine,
    agent: Caller,
    calls: u32,
    folder: tempfile::TempDir,
}

thread_local!(static STORE: RefCell<Store> = RefCell::new(Store::new().expect("a new store opens")));

impl Store {
    fn new() -> Result<Self> {
        let folder = tempfile::tempdir().expect("a scratch folder can be made");
        let engine =
            Engine::open(&folder.path().join("memory.db"), &"ab".repeat(32), Box::new(chrono::Utc::now))?;
        let places = [MANAGED_POLICY, "policy.toml"].map(|name| folder.path().join(name));
        std::fs::write(&places[1], format!("office_key = {:?}", crate::firm::key().public().text()))
            .expect("the scratch folder is writable");
        engine.settle_in(Host { name: "computer".into(), policy_places: places.into() })?;
        answer(&engine, &Caller::owner(), request("project.create", json!({"name": "shop"})))?;
        let grant = json!({"name": "agent", "projects": ["shop"], "access": "write"});
        let created: Value = answer(&engine, &Caller::owner(), request("agent.create", grant))?
            .parse()
            .expect("a reply is JSON");
        let hello = Hello { token: created["token"].as_str().map(String::from), ..Default::default() };
        Ok(Self { agent: engine.hello(&hello, false)?.0, engine, calls: 0, folder })
    }
}

fn answer(engine: &Engine, caller: &Caller, request: Request) -> Result<String> {
    let answer = engine.answer(caller, request, &Occasion::default());
    engine.take_notices();
    Ok(if let Answer::Reply(reply) = answer? { reply } else { "{}".into() })
}

pub fn request(method: &str, params: Value) -> Request {
    Request::parse(method, params).expect("the method exists").expect("the parameters fit")
}

fn call(request: Request, is_owner: bool) -> Result<String> {
    STORE.with_borrow_mut(|store| {
        store.calls += 1;
        let reply =
            answer(&store.engine, &if is_owner { Caller::owner() } else { store.agent.clone() }, request);
        // The engine turns a panic of its own into this code.
        assert_ne!(reply.as_ref().err().map(|error| error.code), Some(ErrorCode::Storage), "{reply:?}");
        reply
    })
}

/// Before an input, and not within one.
pub fn renew_now_and_then() {
    if STORE.with_borrow(|store| store.calls >= CALLS_PER_STORE) {
        STORE.set(Store::new().expect("a new store opens"));
    }
}

pub fn with_engine<T>(work: impl FnOnce(&Engine) -> Result<T>) -> Result<T> {
    let result = STORE.with_borrow(|store| work(&store.engine));
    assert_ne!(result.as_ref().err().map(|error| &error.key), Some(&mempane_protocol::errors::fault().key));
    result
}

pub fn under_policy(policy: &[u8], work: impl FnOnce()) {
    let path = STORE.with_borrow(|store| store.folder.path().join(MANAGED_POLICY));
    std::fs::write(&path, policy).expect("the scratch folder is writable");
    work();
    std::fs::remove_file(path).expect("the scratch folder is writable");
}

pub fn as_agent(request: Request) -> Result<String> {
    call(request, false)
}

pub fn as_owner(request: Request) -> Result<String> {
    call(request, true)
}
