//! What About you makes of a pasted list of memories.

use anyhow::Result;
use serde_json::{Value, json};

use crate::{
    data::{Data, items, text},
    row,
    service::Service,
    share,
};

const MEASURES: [(&str, &str); 9] = [
    ("Lines under a fitting topic", "at least 70% with a model"),
    ("Lines under another topic", ""),
    ("Past plans, marked", "at least 75%"),
    ("Other lines, marked as passed", ""),
    ("Lines that name somebody, noticed", "at least 70%"),
    ("Other lines, taken to name somebody", ""),
    ("Lines that disagree with an earlier one, in such a doubt", ""),
    ("Other lines that are the newer in such a doubt", ""),
    ("The user's name and wishes about answers, in the profile or waiting for a yes", "all"),
];

/// For each measure that applies to the line, whether it holds.
fn judge(line: &Value, about: &Value, untagged: &Value, profile: &str) -> [Option<bool>; MEASURES.len()] {
    let is_line = |memory: &Value| memory["text"] == line["text"];
    let topic = items(&about["topics"]).iter().find(|topic| items(&topic["memories"]).iter().any(is_line));
    let memory = topic.and_then(|topic| items(&topic["memories"]).iter().find(|memory| is_line(memory)));
    let name = topic.map_or(&Value::Null, |topic| &topic["name"]);
    let fits = items(&line["topics"]).contains(name);
    let has_passed = memory.is_some_and(|memory| memory["passed"] == true);
    let is_noticed =
        memory.is_some_and(|own| items(&untagged["items"]).iter().any(|item| item["id"] == own["id"]));
    let disagrees = items(&about["doubts"])
        .iter()
        .any(|doubt| doubt["kind"] == "disagrees" && is_line(&doubt["memories"][0]));
    let is_given = profile.contains(&line["text"].to_string())
        || memory.is_some_and(|memory| memory["state"] == "pending");
    let split =
        |is_expected: bool, holds: bool| [is_expected.then_some(holds), (!is_expected).then_some(holds)];
    let [passed, passed_wrongly] = split(line["passed"] == true, has_passed);
    let [noticed, noticed_wrongly] = split(!items(&line["names"]).is_empty(), is_noticed);
    let [doubted, doubted_wrongly] = split(line["disagrees_with"].is_string(), disagrees);
    let in_profile = (line["wish"] == true || line["own_name"].is_string()).then_some(is_given);
    let elsewhere = !fits && !name.is_null();
    [
        Some(fits),
        Some(elsewhere),
        passed,
        passed_wrongly,
        noticed,
        noticed_wrongly,
        doubted,
        doubted_wrongly,
        in_profile,
    ]
}

fn one_person(data: &Data, lines: &[Value], with_model: bool) -> Result<Vec<[Option<bool>; MEASURES.len()]>> {
    let mut service = Service::start()?;
    if with_model {
        service.install_model("english")?;
    }
    let list = Vec::from_iter(lines.iter().map(|line| text(&line["text"]))).join("\n");
    let job =
        service.call("import.start", json!({"text": list, "project": "Personal", "product": "chatgpt"}))?;
    service.wait_for("import.status", job, |report| report["state"] == "done")?;
    service.wait_for_vectors()?;
    let about = service.call("about.get", json!({}))?;
    let untagged = service.call("person.untagged", json!({}))?;
    let profile = service.call("profile.preview", json!({"project": "Personal"}))?;
    let judged = |line: &Value| {
        let verdicts = judge(line, &about, &untagged, text(&profile["block"]));
        let wrong =
            verdicts.iter().enumerate().filter(|(at, verdict)| **verdict == Some(at % 2 == 1) && *at > 0);
        wrong.for_each(|(at, _)| data.miss(format!("{}: {}", MEASURES[at].0, line["text"])));
        verdicts
    };
    Ok(lines.iter().map(judged).collect())
}

pub fn run(data: &Data) -> Result<()> {
    let lines = data.fixture("lives/lives")?;
    for (with_model, how) in [(false, "words alone"), (true, "with the English model")] {
        let people = lines.chunk_by(|one, other| one["person"] == other["person"]);
        let verdicts =
            people.map(|own| one_person(data, own, with_model)).collect::<Result<Vec<_>>>()?.concat();
        for (at, (name, goal)) in MEASURES.iter().enumerate() {
            let judged: Vec<_> = verdicts.iter().filter_map(|verdicts| verdicts[at]).collect();
            row(
                &format!("{name}, {how}"),
                share(judged.iter().filter(|holds| **holds).count(), judged.len()),
                goal,
            );
        }
    }
    Ok(())
}
