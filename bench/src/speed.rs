use anyhow::{Result, ensure};
use mempane_client::Connection;
use serde_json::json;

use crate::{baseline::Baseline, data::Data, medians, milliseconds, ratio, row, service::Service};

const ROUNDS: usize = 300;
const IDLE: std::time::Duration = std::time::Duration::from_secs(5);
/// One memory in this many is about the person who is erased.
const STEP: usize = 100;

struct Store {
    service: Service,
    agent: Connection,
    bare: Baseline,
    first_recall: f64,
}

impl Store {
    fn of(data: &Data, size: usize) -> Result<Self> {
        let texts = data.texts(0..size)?;
        let mut service = Service::start()?;
        let token = service.project("large")?;
        let write = |(n, text)| json!({"text": text, "subjects": Vec::from_iter((n % STEP == 0).then_some("Quilla Marchetti"))});
        let ids = service.fill("large", &texts.iter().enumerate().map(write).collect::<Vec<_>>())?;
        service.settle(&ids[0])?;
        service.restart()?;
        let mut agent = service.connect(&token)?;
        let first_recall =
            milliseconds(|| Ok(agent.call_json("memory.recall", &json!({"query": "hiking"}))?))?;
        Ok(Self { service, agent, bare: Baseline::with(&texts)?, first_recall })
    }

    fn recall(&mut self, question: &str) -> Result<[f64; 2]> {
        Ok([
            milliseconds(|| Ok(self.agent.call_json("memory.recall", &json!({"query": question}))?))?,
            milliseconds(|| self.bare.search(question))?,
        ])
    }

    fn write(&mut self, text: &str) -> Result<[f64; 2]> {
        Ok([
            milliseconds(|| Ok(self.agent.call_json("memory.write", &json!({"text": text}))?))?,
            milliseconds(|| self.bare.insert(text))?,
        ])
    }

    fn page(&mut self) -> Result<f64> {
        milliseconds(|| {
            self.service.call("memory.list", json!({"project": "large", "limit": 100}))?;
            self.service.call("memory.facets", json!({"project": "large"}))
        })
    }
}

/// Of the service that took the writes and has answered questions since, not of a fresh one.
fn idle_memory(data: &Data, size: usize) -> Result<f64> {
    let mut service = Service::start()?;
    let mut agent = service.agent("large")?;
    let ids = service.fill_texts("large", &data.texts(0..size)?)?;
    for (question, text) in data.questions()?.iter().zip(data.texts(2_000_000..2_000_000 + ROUNDS)?) {
        agent.call_json("memory.recall", &json!({"query": question}))?;
        agent.call_json("memory.write", &json!({"text": text}))?;
    }
    service.settle(&ids[0])?;
    std::thread::sleep(IDLE);
    service.megabytes("VmRSS")
}

pub fn run(data: &Data) -> Result<()> {
    let questions = data.questions()?;
    let new = data.texts(2_000_000..2_000_000 + ROUNDS)?;
    row(
        "Idle resident memory after 5,000 writes",
        format!("{:.1} MB", idle_memory(data, 5_000)?),
        "at most 30 MB",
    );
    row(
        "Idle resident memory after 100,000 writes",
        format!("{:.0} MB", idle_memory(data, 100_000)?),
        "at most 150 MB",
    );

    let mut small = Store::of(data, 10_000)?;
    let mut large = Store::of(data, 100_000)?;
    for (size, store) in [("10,000", &mut small), ("100,000", &mut large)] {
        let [ours, bare] = medians(ROUNDS, |round| store.recall(&questions[round]))?;
        row(&format!("Word recall at {size}, against the bare query"), ratio(ours, bare), "at most 2 ×");
    }
    let [at_small, bare_small, at_large, bare_large] = medians(ROUNDS, |round| {
        let [a, b] = small.write(&new[round])?;
        let [c, d] = large.write(&new[round])?;
        Ok([a, b, c, d])
    })?;
    row("A gated write at 10,000, against a bare insert", ratio(at_small, bare_small), "at most 4 ×");
    row("A gated write at 100,000, against a bare insert", ratio(at_large, bare_large), "at most 4 ×");
    row("A gated write at 100,000, against one at 10,000", ratio(at_large, at_small), "at most 2 ×");
    let [at_small, at_large] = medians(100, |_| Ok([small.page()?, large.page()?]))?;
    row("A page and its counts at 100,000, against 10,000", ratio(at_large, at_small), "at most 3 ×");
    row(
        "The first recall after a start at 100,000, which builds the index",
        format!("{:.0} ms", large.first_recall),
        "",
    );

    let erasing = milliseconds(|| {
        let erased = large.service.call("subject.erase", json!({"subject": "Quilla Marchetti"}))?;
        ensure!(
            erased["erased"].as_u64() > Some(990) && erased["receipt"].is_object(),
            "the erasure fell short"
        );
        Ok(())
    })?;
    row(
        "Erasing a person with 1,000 of 100,000, against a bare delete",
        ratio(erasing, milliseconds(|| large.bare.delete_every(STEP))?),
        "at most 5 ×",
    );
    Ok(())
}

/// Computing 100,000 vectors takes minutes, and their values do not change the time of a scan,
/// so random ones are put into the store.
pub fn with_model(data: &Data) -> Result<()> {
    let questions = data.questions()?;
    let mut store = Store::of(data, 100_000)?;
    let [by_words, _] = medians(ROUNDS, |round| store.recall(&questions[round]))?;
    let service = &mut store.service;
    service.install_model("english")?;
    mempane_client::stop(&service.home)?;
    let db = rusqlite::Connection::open(service.home.database())?;
    db.execute_batch(&format!(
        "PRAGMA key = \"x'{}'\"; BEGIN; CREATE TEMP TABLE last AS SELECT max(id) AS id FROM contents;
         INSERT INTO contents SELECT last.id + n, CAST(x'0000403a' || randomblob(384) AS BLOB) FROM memories, last ORDER BY n;
         INSERT OR REPLACE INTO vectors SELECT memories.id, last.id + n FROM memories, last; COMMIT;",
        *service.home.vault().load(None)?.current.to_hex()
    ))?;
    drop(db);
    service.restart()?;
    service.wait_for("model.status", json!({}), |status| status["state"] == "ready")?;
    let encoder = mempane_model::Encoder::load(&mempane_home::models_folder()?, "english")?;
    let [ours, embedding] = medians(100, |round| {
        let recalling = milliseconds(|| {
            service.call("memory.recall", json!({"project": "large", "query": questions[round]}))
        })?;
        Ok([recalling, milliseconds(|| Ok(encoder.encode_query(&questions[round])?))?])
    })?;
    row(
        "Recall with a model at 100,000, against one embedding plus three word recalls",
        ratio(ours, embedding + 3.0 * by_words),
        "at most 1 ×",
    );
    let resident = format!("{:.0} MB", service.megabytes("VmRSS")?);
    row("The service's resident memory then, with the model", resident, "under 300 MB beside the weights");
    Ok(())
}

pub fn million(data: &Data) -> Result<()> {
    let questions = data.questions()?;
    let new = data.texts(2_000_000..2_000_000 + ROUNDS)?;
    let mut store = Store::of(data, 1_000_000)?;
    let [ours, bare] = medians(100, |round| store.recall(&questions[round]))?;
    row("Word recall at 1,000,000, against the bare query", ratio(ours, bare), "");
    let [ours, bare] = medians(ROUNDS, |round| store.write(&new[round]))?;
    row("A gated write at 1,000,000, against a bare insert", ratio(ours, bare), "");
    row(
        "A page and its counts at 1,000,000",
        format!("{:.0} ms", medians(20, |_| Ok([store.page()?]))?[0]),
        "",
    );
    row("Resident memory at 1,000,000", format!("{:.0} MB", store.service.megabytes("VmRSS")?), "");
    row("The first recall after a start at 1,000,000", format!("{:.0} ms", store.first_recall), "");
    Ok(())
}
