use std::collections::HashMap;

use anyhow::Result;
use chrono::NaiveDateTime;
use mempane_client::Connection;
use serde_json::{Value, json};

use crate::{
    data::{self, Data, items, text},
    row,
    service::Service,
    share,
};

fn served(agent: &mut Connection, question: &str) -> Result<Vec<String>> {
    let recalled = agent.call_json("memory.recall", &json!({"query": question}))?;
    Ok(items(&recalled["items"]).iter().map(|memory| text(&memory["id"]).into()).collect())
}

/// The owner writes each turn in order. Returns the memory for each turn's id.
fn write_conversation(
    service: &mut Service,
    project: &str,
    conversation: &Value,
) -> Result<HashMap<String, String>> {
    let mut turn_ids = Vec::new();
    let mut writes = Vec::new();
    for session in
        (1..).map(|number| format!("session_{number}")).take_while(|session| conversation[session].is_array())
    {
        let at = NaiveDateTime::parse_from_str(
            text(&conversation[format!("{session}_date_time")]),
            "%I:%M %P on %d %B, %Y",
        )?
        .and_utc();
        for turn in items(&conversation[&session]) {
            turn_ids.push(text(&turn["dia_id"]).to_owned());
            let said = format!("{}: {}", text(&turn["speaker"]), text(&turn["text"]));
            writes.push(json!({"text": said, "kind": "episodic", "session": session, "observed_at": at}));
        }
    }
    Ok(turn_ids.into_iter().zip(service.fill(project, &writes)?).collect())
}

fn locomo(data: &Data, service: &mut Service, how: &str, goal: &str) -> Result<()> {
    let unrelated = data::read(&data::repository().join("tests/fixtures/unrelated-questions.txt"))?;
    let mut shares = Vec::new();
    let mut empty = 0;
    let mut asked = 0;
    for (number, sample) in items(&data.json("locomo-dev.json")?).iter().enumerate() {
        let project = format!("conversation {number}");
        let mut agent = service.agent(&project)?;
        let memories = write_conversation(service, &project, &sample["conversation"])?;
        service.wait_for_vectors()?;
        for pair in items(&sample["qa"]).iter().filter(|pair| pair["category"] != 5) {
            let evidence: Vec<_> =
                items(&pair["evidence"]).iter().filter_map(|turn| memories.get(text(turn))).collect();
            if !evidence.is_empty() {
                let served = served(&mut agent, text(&pair["question"]))?;
                shares.push(
                    evidence.iter().filter(|id| served.contains(id)).count() as f64 / evidence.len() as f64,
                );
            }
        }
        for question in unrelated.lines() {
            empty += usize::from(served(&mut agent, question)?.is_empty());
            asked += 1;
        }
    }
    row(
        &format!("Recall@10 on LoCoMo, {how}"),
        format!("{:.3} ({} questions)", shares.iter().sum::<f64>() / shares.len() as f64, shares.len()),
        goal,
    );
    row(&format!("Unrelated questions with an empty answer, {how}"), share(empty, asked), "at least 80%");
    Ok(())
}

fn xquad(data: &Data, service: &mut Service, how: &str, goal: &str) -> Result<()> {
    let xquad = data.json("xquad-de.json")?;
    let mut agent = service.agent("xquad")?;
    let paragraphs: Vec<_> =
        items(&xquad["data"]).iter().flat_map(|article| items(&article["paragraphs"])).collect();
    let ids = service.fill_texts(
        "xquad",
        &paragraphs.iter().map(|paragraph| text(&paragraph["context"]).into()).collect::<Vec<_>>(),
    )?;
    service.wait_for_vectors()?;
    let mut right = 0;
    let mut asked = 0;
    for (paragraph, id) in paragraphs.iter().zip(&ids) {
        for pair in items(&paragraph["qas"]) {
            right += usize::from(served(&mut agent, text(&pair["question"]))?.first() == Some(id));
            asked += 1;
        }
    }
    row(&format!("The right paragraph first on German XQuAD, {how}"), share(right, asked), goal);
    Ok(())
}

pub fn by_words(data: &Data) -> Result<()> {
    let service = &mut Service::start()?;
    locomo(data, service, "words alone", "at least 0.72")?;
    xquad(data, service, "words alone", "at least 91%")
}

pub fn by_meaning(data: &Data, model: &str, goal: &str) -> Result<()> {
    let service = &mut Service::start()?;
    let how = format!("with the {model} model");
    service.install_model(&model.to_lowercase())?;
    locomo(data, service, &how, goal)?;
    xquad(data, service, &how, "")
}
