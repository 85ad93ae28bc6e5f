//! What a client hands its hook.

// Taken by path, like the service's framing. The executable uses the rest of them.
#[allow(dead_code)]
#[path = "../../crates/cli/src/hook/event.rs"]
mod event;
#[path = "../../crates/cli/src/hook/transcript.rs"]
mod transcript;
#[path = "../../crates/cli/src/hook/writing.rs"]
mod writing;

use mempane_connect::CLIENTS;
use serde_json::json;

use crate::store::{self, request};

/// An event on stdin, and a transcript's lines.
pub fn hook(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a scratch folder can be made");
    let file = folder.path().join("MEMORY.md");
    std::fs::write(&file, bytes).expect("the scratch folder is writable");
    for client in CLIENTS {
        transcript::Bookmark::default().new_summary(client.product, &file).expect("the file can be read");
    }
    let Ok(mut event) = serde_json::from_slice::<event::Event>(bytes) else { return };
    let mut block = None;
    if let Some(prompt) = event.prompt() {
        let params =
            json!({"profile": event.follows_compaction(), "prompt": prompt, "typed": event.is_typed()});
        block = store::as_agent(request("hook.deliver", params)).ok();
        let _ = store::as_agent(request("memory.write", json!({"text": prompt, "quote": prompt})));
    }
    if let Some(summary) = &event.compact_summary {
        let _ = store::as_agent(request(
            "session.compact",
            json!({"session": event.session(), "summary": summary}),
        ));
    }
    if let Some(writing) = &mut event.tool_input {
        writing.file_path = file;
        let _ = store::as_agent(request("files.check", json!({"text": writing.new_lines(folder.path())})));
    }
    for answer in CLIENTS.iter().filter_map(|client| event.answer(client, block.clone(), None)) {
        assert!(!answer.to_string().contains('\n'), "an answer is one line");
    }
}
