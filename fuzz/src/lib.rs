//! Each function takes any bytes, and panics if Mempane gives neither an answer nor a plain error.

// Taken by path, so that fuzzing needs no instrumented build of the service and its model runtime.
mod firm;
#[path = "../../crates/service/src/framing.rs"]
mod framing;
mod hook;
mod managed;
mod store;

pub use firm::{policy, signed};
use framing::Frame;
pub use hook::hook;
pub use managed::managed;
use mempane_protocol::rpc;
use serde_json::{Value, json};

pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 7] = [
    ("socket", socket),
    ("importers", importers),
    ("gate", gate),
    ("hook", hook),
    ("managed", managed),
    ("policy", policy),
    ("signed", signed),
];

pub fn run(target: Target, bytes: &[u8]) {
    store::renew_now_and_then();
    target(bytes)
}

const LONGEST_LINE: usize = 512;

/// What an agent sends after `hello`.
pub fn socket(mut bytes: &[u8]) {
    let runtime = tokio::runtime::Builder::new_current_thread().build().expect("a runtime starts");
    loop {
        let reply = match runtime.block_on(framing::read(&mut bytes, LONGEST_LINE)) {
            Frame::End => return,
            Frame::TooLong => {
                runtime.block_on(framing::skip_line(&mut bytes));
                continue;
            }
            Frame::Line(line) => match rpc::parse_call(&line) {
                Ok(call) => {
                    Some(rpc::reply_line(&call.id.unwrap_or_default(), &store::as_agent(call.request)))
                }
                Err(rpc::Rejected(reply)) => reply,
            },
        };
        if let Some(reply) = reply {
            assert_eq!(reply.find('\n'), Some(reply.len() - 1), "a reply is one line");
            serde_json::from_str::<Value>(&reply).expect("a reply is JSON");
        }
    }
}

/// A file's content. Its first byte chooses the extension.
pub fn importers(bytes: &[u8]) {
    const NAMES: [&str; 4] = ["notes.md", "table.csv", "data.json", "export.zip"];
    let folder = tempfile::tempdir().expect("a scratch folder can be made");
    let path = folder.path().join(NAMES[usize::from(*bytes.first().unwrap_or(&0)) % NAMES.len()]);
    std::fs::write(&path, bytes.get(1..).unwrap_or_default()).expect("the scratch folder is writable");
    if let Err(error) = mempane_formats::read_path(&path, Default::default(), &mut |_| Ok(())) {
        assert!(!error.message.is_empty());
    }
}

/// One text, as a memory, a tag, a query and a name.
pub fn gate(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let written = store::as_agent(store::request("memory.write", json!({"text": text, "tags": [text]})));
    let written: Value = written.map_or(Value::Null, |reply| reply.parse().expect("a reply is JSON"));
    let spans =
        written["reasons"].as_array().into_iter().flatten().filter_map(|reason| reason["span"].as_object());
    for span in spans {
        let [start, end] = ["start", "end"].map(|edge| span[edge].as_u64().expect("a span has two edges"));
        assert!(start <= end && end <= text.chars().count() as u64, "a span lies within its text");
    }
    let _ = store::as_agent(store::request("memory.recall", json!({"query": text, "max_tokens": 90})));
    let _ = store::as_owner(store::request(
        "memory.list",
        json!({"project": "shop", "query": text, "fuzzy": true}),
    ));
    let _ = store::as_owner(store::request("subject.export", json!({"subject": text})));
}
