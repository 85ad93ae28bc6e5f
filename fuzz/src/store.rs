//! A real store with the project `shop`. It is replaced now and then, so that calls stay quick.

use std::cell::RefCell;

use mempane_engine::{Answer, Caller, Engine, Occasion};
use mempane_protocol::{ErrorCode, Hello, Request, Result};
use serde_json::{Value, json};

const CALLS_PER_STORE: u32 = 2_000;

struct Store {
    engine: Engine,
    agent: Caller,
    calls: u32,
    _folder: tempfile::TempDir,
}

thread_local!(static STORE: RefCell<Store> = RefCell::new(Store::new().expect("a new store opens")));

impl Store {
    fn new() -> Result<Self> {
        let folder = tempfile::tempdir().expect("a scratch folder can be made");
        let engine =
            Engine::open(&folder.path().join("memory.db"), &"ab".repeat(32), Box::new(chrono::Utc::now))?;
        answer(&engine, &Caller::owner(), request("project.create", json!({"name": "shop"})))?;
        let grant = json!({"name": "agent", "projects": ["shop"], "access": "write"});
        let created: Value = answer(&engine, &Caller::owner(), request("agent.create", grant))?
            .parse()
            .expect("a reply is JSON");
        let hello = Hello { token: created["token"].as_str().map(String::from), ..Default::default() };
        Ok(Self { agent: engine.hello(&hello, false)?.0, engine, calls: 0, _folder: folder })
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
        if store.calls == CALLS_PER_STORE {
            *store = Store::new().expect("a new store opens");
        }
        store.calls += 1;
        let reply =
            answer(&store.engine, &if is_owner { Caller::owner() } else { store.agent.clone() }, request);
        // The engine turns a panic of its own into this code.
        assert_ne!(reply.as_ref().err().map(|error| error.code), Some(ErrorCode::Storage), "{reply:?}");
        reply
    })
}

pub fn as_agent(request: Request) -> Result<String> {
    call(request, false)
}

pub fn as_owner(request: Request) -> Result<String> {
    call(request, true)
}
