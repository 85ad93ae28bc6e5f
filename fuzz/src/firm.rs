//! The files that pass between a firm's computers.

use std::path::Path;

use mempane_firm::{Kind, Request, SigningKey, sealed, signed::Signing};
use serde_json::{Value, json};

use crate::store::{self, request};

const KINDS: [Kind; 5] = [Kind::Request, Kind::Answer, Kind::Status, Kind::Log, Kind::FirmReceipt];

/// The store's policy names it as the officer's. It signs for an employee too.
pub fn key() -> SigningKey {
    SigningKey::from_seed(&[7; 32])
}

/// `policy.toml`.
pub fn policy(bytes: &[u8]) {
    match mempane_firm::policy::parse(Path::new("policy.toml"), bytes) {
        Err(trouble) => {
            let lines = 1 + bytes.iter().filter(|byte| **byte == b'\n').count() as u32;
            assert!(trouble.line.is_some_and(|line| (1..=lines).contains(&line)), "a fault has its line");
        }
        Ok(_) => store::under_policy(bytes, || {
            let text = String::from_utf8_lossy(bytes);
            let _ = store::as_agent(request(
                "memory.write",
                json!({"text": text, "source": {"type": "user", "ref": text}}),
            ));
            store::as_owner(request("policy.get", json!({}))).expect("a policy can be shown");
        }),
    }
}

fn reply(method: &str, params: Value) -> Option<Value> {
    store::as_owner(request(method, params)).ok().map(|reply| reply.parse().expect("a reply is JSON"))
}

/// One that this store has issued as an officer.
fn issued(kind: &str) -> Request {
    reply("office.init", json!({}));
    let asked = reply("office.ask", json!({"type": kind, "subject": "Ada Quenby"})).expect("it can be asked");
    let file = asked["file"]["content"].as_str().expect("a request has a file");
    mempane_firm::signed::read(file.as_bytes(), mempane_protocol::errors::fault).expect("it can be read").0
}

/// The first byte chooses: the rest is a file as it is, or is signed as one kind of document, to get past the signature.
pub fn signed(bytes: &[u8]) {
    let Some((choice, rest)) = bytes.split_first() else { return };
    let asked = issued(if rest.len() % 2 == 0 { "access" } else { "erasure" });
    let mut content = rest.to_vec();
    if let Some(kind) = KINDS.get(usize::from(choice % 8)) {
        let body = String::from_utf8_lossy(rest).replace("@ID@", &asked.id).replace("@KEY@", &asked.reply_to);
        let text = format!("{}\n{body}\n", kind.title());
        let mut signing = Signing::default();
        signing.add(&text);
        let text = text + &signing.signature(&key());
        content = if *kind == Kind::Answer {
            sealed::seal(&text, &asked.reply_to).expect("it can be sealed")
        } else {
            text
        }
        .into();
    }
    let folder = tempfile::tempdir().expect("a scratch folder can be made");
    let path = folder.path().join("file");
    std::fs::write(&path, content).expect("the scratch folder is writable");

    if let Some(opened) = reply("firm.open", json!({"path": path})) {
        let preview = reply("firm.show", json!({"id": opened["id"]})).map(|found| found["preview"].clone());
        reply("firm.answer", json!({"id": opened["id"], "expect": preview}));
    }
    reply("evidence.verify", json!({"path": path}));
    let collected = reply("office.collect", json!({"folder": path, "accept_new": true}))
        .expect("a file can be collected");
    if collected["answers"] != 0 || collected["reports"] != 0 {
        for method in ["office.report", "office.receipt"] {
            reply(method, json!({"id": asked.id, "html": "de"}));
        }
        reply("audit.record", json!({"html": "en"})).expect("a record can be made");
    }
}
