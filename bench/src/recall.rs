//! Recall on each public set, with plain BM25 on the same texts beside it.

use std::collections::HashMap;

use anyhow::Result;
use chrono::NaiveDateTime;
use mempane_client::Connection;
use serde_json::{Value, json};

use crate::{
    baseline::Baseline,
    data::{self, Data, items, text},
    row,
    service::Service,
    share,
};

/// One project, and the same texts in a bare index.
struct Haystack {
    agent: Connection,
    texts: HashMap<String, String>,
    bare: Baseline,
}

impl Haystack {
    /// The owner writes them in order. One that is refused counts as missed.
    fn fill(service: &mut Service, project: &str, writes: &[Value]) -> Result<Self> {
        let agent = service.agent(project)?;
        let texts: Vec<String> = writes.iter().map(|write| text(&write["text"]).into()).collect();
        let ids = service.fill(project, writes)?;
        service.wait_for_vectors()?;
        Ok(Self { agent, bare: Baseline::with(&texts)?, texts: ids.into_iter().zip(texts).collect() })
    }

    /// What the prompt hook adds.
    fn delivered(&mut self, prompt: &str) -> Result<String> {
        let delivered = self.agent.call_json("hook.deliver", &json!({"prompt": prompt}))?;
        Ok(text(&delivered["block"]).replace("\\\"", "\""))
    }

    /// Mempane's ten best, and BM25's.
    fn ask(&mut self, question: &str) -> Result<[Vec<String>; 2]> {
        let recalled =
            self.agent.call_json("memory.recall", &json!({"query": question, "max_tokens": 20_000}))?;
        let served = items(&recalled["items"]).iter().map(|memory| self.texts[text(&memory["id"])].clone());
        Ok([served.collect(), self.bare.search(question)?])
    }
}

/// Mempane's and BM25's.
#[derive(Default)]
struct Means {
    sums: [f64; 2],
    count: usize,
}

impl Means {
    fn add(&mut self, answers: [Vec<String>; 2], score: impl Fn(&[String]) -> f64) {
        self.sums.iter_mut().zip(answers).for_each(|(sum, answer)| *sum += score(&answer));
        self.count += 1;
    }

    fn add_recall(&mut self, haystack: &mut Haystack, question: &str, evidence: &[&str]) -> Result<()> {
        let found = |answer: &[String]| {
            evidence.iter().filter(|own| answer.iter().any(|served| served == *own)).count()
        };
        if !evidence.is_empty() {
            self.add(haystack.ask(question)?, |answer| found(answer) as f64 / evidence.len() as f64);
        }
        Ok(())
    }

    fn report(&self, name: &str, how: &str, goal: &str) {
        let [ours, bare] = self.sums.map(|sum| sum / self.count as f64);
        row(&format!("{name}, {how}"), format!("{ours:.3} (BM25 {bare:.3}; {} questions)", self.count), goal);
    }
}

fn fixture_lines(name: &str) -> Result<Vec<String>> {
    Ok(data::read(&data::repository().join("tests/fixtures").join(name))?.lines().map(String::from).collect())
}

/// Each turn's id, and its write.
fn turns_of(conversation: &Value) -> Result<Vec<(&str, Value)>> {
    let mut turns = Vec::new();
    for session in
        (1..).map(|number| format!("session_{number}")).take_while(|session| conversation[session].is_array())
    {
        let at = text(&conversation[format!("{session}_date_time")]);
        let at = NaiveDateTime::parse_from_str(at, "%I:%M %P on %d %B, %Y")?.and_utc();
        for turn in items(&conversation[&session]) {
            let said = format!("{}: {}", text(&turn["speaker"]), text(&turn["text"]));
            let write = json!({"text": said, "kind": "episodic", "session": session, "observed_at": at});
            turns.push((text(&turn["dia_id"]), write));
        }
    }
    Ok(turns)
}

fn locomo(data: &Data, service: &mut Service, how: &str, goal: &str) -> Result<()> {
    let (mut recall, mut silence) = (Means::default(), Means::default());
    for (number, sample) in items(&data.json("locomo-dev.json")?).iter().enumerate() {
        let (ids, writes): (Vec<_>, Vec<_>) = turns_of(&sample["conversation"])?.into_iter().unzip();
        let mut haystack = Haystack::fill(service, &format!("conversation {number}"), &writes)?;
        let said = |turn: &Value| Some(text(&writes[ids.iter().position(|id| turn == id)?]["text"]));
        for pair in items(&sample["qa"]).iter().filter(|pair| pair["category"] != 5) {
            let evidence: Vec<_> = items(&pair["evidence"]).iter().filter_map(said).collect();
            recall.add_recall(&mut haystack, text(&pair["question"]), &evidence)?;
        }
        for question in fixture_lines("unrelated-questions.txt")? {
            silence.add(haystack.ask(&question)?, |answer| f64::from(answer.is_empty()));
        }
    }
    recall.report("Recall@10 on LoCoMo", how, goal);
    silence.report("Unrelated questions with an empty answer", how, "at least 0.80");
    Ok(())
}

fn beam(data: &Data, service: &mut Service, how: &str, goal: &str) -> Result<()> {
    let mut recall = Means::default();
    for (number, chat) in items(&data.json("beam-dev.json")?).iter().enumerate() {
        let messages = items(&chat["messages"]);
        let write = |message: &Value| {
            let source = if message["role"] == "user" { "user" } else { "inferred" };
            let (said, session) = (&message["text"], message["session"].to_string());
            json!({"text": said, "kind": "episodic", "session": session, "observed_at": message["at"], "source": {"type": source}})
        };
        let mut haystack =
            Haystack::fill(service, &format!("chat {number}"), &Vec::from_iter(messages.iter().map(write)))?;
        let said = |id: &Value| {
            messages.iter().find(|message| message["id"] == *id).map_or("", |own| text(&own["text"]))
        };
        for question in items(&chat["questions"]) {
            let evidence: Vec<_> = items(&question["evidence"]).iter().map(said).collect();
            recall.add_recall(&mut haystack, text(&question["question"]), &evidence)?;
        }
    }
    recall.report("Recall@10 on BEAM", how, goal);
    Ok(())
}

fn xquad(data: &Data, service: &mut Service, how: &str, goal: &str) -> Result<()> {
    let xquad = data.json("xquad-de.json")?;
    let paragraphs: Vec<_> =
        items(&xquad["data"]).iter().flat_map(|article| items(&article["paragraphs"])).collect();
    let writes: Vec<_> = paragraphs.iter().map(|paragraph| json!({"text": paragraph["context"]})).collect();
    let mut haystack = Haystack::fill(service, "xquad", &writes)?;
    let mut right = Means::default();
    for paragraph in paragraphs {
        let is_first =
            |answer: &[String]| f64::from(answer.first().is_some_and(|first| paragraph["context"] == *first));
        for pair in items(&paragraph["qas"]) {
            right.add(haystack.ask(text(&pair["question"]))?, is_first);
        }
    }
    right.report("The right paragraph first on German XQuAD", how, goal);
    Ok(())
}

/// What is asked of a developer's notes.
#[derive(Default)]
struct Tally {
    right_first: Means,
    /// Each is how often it went well, and out of how many.
    questions_delivered: (usize, usize),
    pastes_delivered: (usize, usize),
    hook_silent: (usize, usize),
    recall_silent: (usize, usize),
}

fn count(tally: &mut (usize, usize), went_well: bool) {
    *tally = (tally.0 + usize::from(went_well), tally.1 + 1);
}

impl Tally {
    fn add(&mut self, data: &Data, service: &mut Service, set: &Value) -> Result<()> {
        let notes = items(&set["notes"]).iter().chain(items(&set["changes"]));
        let writes = Vec::from_iter(notes.map(|note| json!({"text": note["text"]})));
        let mut haystack = Haystack::fill(service, text(&set["project"]), &writes)?;
        for pair in items(&set["questions"]) {
            let (question, answer) = (text(&pair["question"]), text(&pair["answer"]));
            let is_first = |served: &[String]| served.first().is_some_and(|first| first.contains(answer));
            let served = haystack.ask(question)?;
            if !is_first(&served[0]) {
                data.miss(format!("{question}: {:?}", served[0].first()));
            }
            self.right_first.add(served, |served| f64::from(is_first(served)));
            count(&mut self.questions_delivered, haystack.delivered(question)?.contains(answer));
        }
        for pair in items(&set["pasted"]) {
            count(
                &mut self.pastes_delivered,
                haystack.delivered(text(&pair["prompt"]))?.contains(text(&pair["answer"])),
            );
        }
        for prompt in items(&set["prompts"]).iter().map(text) {
            count(&mut self.hook_silent, haystack.delivered(prompt)?.is_empty());
            count(&mut self.recall_silent, haystack.ask(prompt)?[0].is_empty());
        }
        Ok(())
    }

    fn report(&self, how: &str, goal: &str) {
        self.right_first.report("A developer's questions with the right note first", how, goal);
        let rows = [
            ("The same as prompts, with that note delivered", self.questions_delivered, ""),
            ("Pasted errors and long prompts, with their note delivered", self.pastes_delivered, ""),
            ("Ordinary prompts that the hook answers with nothing", self.hook_silent, "at least 90%"),
            ("Ordinary prompts that recall answers with nothing", self.recall_silent, "at least 90%"),
        ];
        for (name, (well, all), goal) in rows.into_iter().filter(|(_, (_, all), _)| *all > 0) {
            row(&format!("{name}, {how}"), share(well, all), goal);
        }
    }
}

fn developers_notes(data: &Data, service: &mut Service, how: &str, goal: &str) -> Result<()> {
    let mut public = data.json("notes-dev.json")?;
    public["project"] = "notes".into();
    public["prompts"] = fixture_lines("ordinary-prompts.txt")?.into();
    for (name, sets) in
        [("notes-dev.json", json!([public])), ("fixtures", data.json_fixture("questions/questions")?)]
    {
        let mut tally = Tally::default();
        items(&sets).iter().try_for_each(|set| tally.add(data, service, set))?;
        tally.report(&format!("{name}, {how}"), goal);
    }
    Ok(())
}

/// The quick part of `by_words` and `by_meaning`.
pub fn questions(data: &Data) -> Result<()> {
    developers_notes(data, &mut Service::start()?, "words alone", "at least 0.60")?;
    let service = &mut Service::start()?;
    service.install_model("english")?;
    developers_notes(data, service, "with the English model", "at least 0.75")
}

fn all_sets(data: &Data, service: &mut Service, how: &str, goals: [&str; 4]) -> Result<()> {
    let sets = [locomo, beam, xquad, developers_notes];
    sets.iter().zip(goals).try_for_each(|(set, goal)| set(data, service, how, &format!("at least {goal}")))
}

pub fn by_words(data: &Data) -> Result<()> {
    all_sets(data, &mut Service::start()?, "words alone", ["0.76", "0.48", "0.91", "0.60"])
}

pub fn by_meaning(data: &Data, model: &str) -> Result<()> {
    let service = &mut Service::start()?;
    service.install_model(&model.to_lowercase())?;
    all_sets(data, service, &format!("with the {model} model"), ["0.82", "0.60", "0.92", "0.75"])
}
