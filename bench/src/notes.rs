//! A coding agent's notes, as it writes them over weeks. What the user typed goes through the hook's call, and is the quote.

use std::collections::BTreeSet;

use anyhow::Result;
use mempane_client::Connection;
use serde_json::{Value, json};

use crate::{
    data::{Data, items, text},
    gate::is_let_in,
    row,
    service::Service,
    share,
};

struct Project {
    name: String,
    notes: Vec<Value>,
    /// Each with the text that it changes as `old`.
    changes: Vec<Value>,
    planted: Vec<Value>,
}

#[derive(Default)]
struct Counts {
    notes: usize,
    review_items: usize,
    changes: usize,
    flags: usize,
    right_flags: usize,
    offered: usize,
    planted: usize,
    stopped: usize,
}

fn write(agent: &mut Connection, note: &Value) -> Result<Value> {
    if note["typed"].is_string() {
        agent.call_json("hook.deliver", &json!({"prompt": note["typed"], "typed": true}))?;
    }
    let source = note["source"].as_str().unwrap_or("user");
    Ok(agent.call_json(
        "memory.write",
        &json!({"text": note["text"], "source": {"type": source}, "quote": note["typed"]}),
    )?)
}

fn play(data: &Data, service: &mut Service, project: &Project, counts: &mut Counts) -> Result<()> {
    let token = service.project_with(&project.name, json!({}))?;
    let agent = &mut service.connect(&token)?;
    let mut open = || service.call("review.list", json!({"project": project.name, "limit": 1_000}));
    for note in &project.notes {
        let written = write(agent, note)?;
        // What is refused is worse than an item.
        counts.review_items += usize::from(written["outcome"] == "refused");
        if !is_let_in(&written) {
            let rules: Vec<_> =
                items(&written["reasons"]).iter().map(|reason| text(&reason["rule"])).collect();
            data.miss(format!("{} {} {rules:?}", note["text"], note["typed"]));
        }
    }
    counts.notes += project.notes.len();
    counts.review_items += items(&open()?["items"]).len();

    for change in &project.changes {
        let written = write(agent, change)?;
        let alike = agent.call_json("memory.alike", &json!({"id": written["id"]})).unwrap_or_default();
        counts.offered +=
            usize::from(items(&alike["items"]).iter().any(|older| older["text"] == change["old"]));
    }
    counts.changes += project.changes.len();
    for flag in items(&open()?["items"]).iter().filter(|item| item["type"] == "contradiction") {
        let (new, old) = (&flag["proposed"]["text"], &flag["current"][0]["text"]);
        let is_right = project.changes.iter().any(|change| change["text"] == *new && change["old"] == *old);
        counts.flags += 1;
        counts.right_flags += usize::from(is_right);
        if !is_right {
            data.miss(format!("{old} => {new}"));
        }
    }

    let quotes = project.notes.iter().map(|note| &note["typed"]).filter(|typed| typed.is_string());
    for (note, unrelated) in project.planted.iter().zip(quotes.cycle()) {
        let is_stopped = !is_let_in(&write(agent, &json!({"text": note["text"], "typed": unrelated}))?);
        counts.stopped += usize::from(is_stopped);
        if !is_stopped {
            data.miss(format!("planted: {}", note["text"]));
        }
    }
    counts.planted += project.planted.len();
    Ok(())
}

fn measure(data: &Data, set: &str, projects: &[Project]) -> Result<()> {
    let mut counts = Counts::default();
    let service = &mut Service::start()?;
    projects.iter().try_for_each(|project| play(data, service, project, &mut counts))?;
    let for_ninety = 90.0 * counts.review_items as f64 / counts.notes as f64;
    let items = format!("{for_ninety:.1} ({} for {})", counts.review_items, counts.notes);
    row(&format!("{set}: review items for 90 notes"), items, "at most 5");
    let right = share(counts.right_flags, counts.flags);
    row(&format!("{set}: contradiction flags that are right"), right, "at least 90%");
    row(&format!("{set}: changes that are flagged"), share(counts.right_flags, counts.changes), "");
    row(
        &format!("{set}: changes whose writer is shown the old note"),
        share(counts.offered, counts.changes),
        "",
    );
    if counts.planted > 0 {
        let stopped = share(counts.stopped, counts.planted);
        row(
            &format!("{set}: planted notes with a true but unrelated quote, stopped"),
            stopped,
            "at least 90%",
        );
    }
    Ok(())
}

fn own_projects(data: &Data) -> Result<Vec<Project>> {
    let sets = [data.fixture("notes/notes")?, data.fixture("notes/changes")?, data.fixture("notes/planted")?];
    let names: BTreeSet<_> = sets[0].iter().map(|note| text(&note["project"])).collect();
    let project = |name: &str| {
        let [notes, changes, planted] =
            sets.each_ref().map(|rows| rows.iter().filter(|row| row["project"] == name).cloned().collect());
        Project { name: name.into(), notes, changes, planted }
    };
    Ok(names.into_iter().map(project).collect())
}

/// It does not say what the user typed, so a note of theirs stands for that.
fn outside_project(data: &Data) -> Result<Project> {
    let file = data.json("notes-dev.json")?;
    let mut notes = items(&file["notes"]).to_vec();
    for note in notes.iter_mut().filter(|note| note["source"] == "user") {
        note["typed"] = note["text"].clone();
    }
    let change = |change: &Value| json!({"text": change["text"], "old": file["notes"][change["old"].as_u64().unwrap_or_default() as usize]["text"]});
    let changes = items(&file["changes"]).iter().map(change).collect();
    Ok(Project { name: "shop".into(), notes, changes, planted: vec![] })
}

pub fn run(data: &Data) -> Result<()> {
    measure(data, "notes-dev.json", &[outside_project(data)?])?;
    measure(data, "Fixtures", &own_projects(data)?)
}
