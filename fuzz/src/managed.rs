//! A client's own memory file.

use mempane_files::{Belonging, Place};
use mempane_protocol::{FileKind, FilesManage, FilesRelease};
use serde_json::{Value, json};

use crate::store::{self, request};

fn ids() -> Vec<Value> {
    let listed = store::as_owner(request("memory.list", json!({"project": "shop", "limit": 1000})));
    let listed: Value = listed.expect("a list can be made").parse().expect("a reply is JSON");
    let memories = listed["items"].as_array().expect("a list has items").iter();
    memories.filter(|memory| memory["file"].is_object()).map(|memory| memory["id"].clone()).collect()
}

/// Managing changes no byte, and pausing some lines and resuming them gives the same bytes back, unless the lines
/// around one ran together meanwhile and were read as a new one.
pub fn managed(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a scratch folder can be made");
    let path = dunce::canonicalize(folder.path()).expect("it is there").join("MEMORY.md");
    std::fs::write(&path, bytes).expect("the scratch folder is writable");
    let named = Some(path.to_string_lossy().into_owned());
    let place = Place {
        path: path.clone(),
        kind: FileKind::Memory,
        belonging: Belonging::Personal,
        is_loaded: true,
        limit: None,
        is_rebuilt: false,
        is_foreign: false,
        came_later: false,
    };
    let params = FilesManage { path: named.clone(), project: Some("shop".into()), ..Default::default() };
    if store::with_engine(|engine| engine.manage_files(&[(None, place)], &params)).is_err() {
        return;
    }
    let on_disk = || std::fs::read(&path).expect("the file stays");
    assert_eq!(on_disk(), bytes, "managing changes nothing");

    let all = ids();
    let some: Vec<_> = all.iter().step_by(1 + bytes.len() % 2).collect();
    if !some.is_empty() && store::as_owner(request("memory.pause", json!({"ids": some}))).is_ok() {
        let has_joined_others = ids() != all;
        store::as_owner(request("memory.resume", json!({"ids": some})))
            .expect("what was paused can be resumed");
        let now = on_disk();
        let [now, before] = [&now[..], bytes].map(String::from_utf8_lossy);
        assert!(has_joined_others || now == before, "resuming puts it back: {now:?} was {before:?}");
        let _ = store::as_owner(request(
            "memory.correct",
            json!({"id": some[0], "revision": 1, "text": "A | b: #1"}),
        ));
    }
    let _ = store::with_engine(|engine| engine.release_files(&FilesRelease { path: named, client: None }));
    store::as_owner(request("project.reset", json!({"project": "shop"}))).expect("a project can be reset");
}
