//! How long an agent waits for a recall in its own project while long work runs in another.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use anyhow::{Result, ensure};
use mempane_client::Connection;
use serde_json::{Value, json};

use crate::{data::Data, milliseconds, row, service::Service};

const LARGE: usize = 100_000;
const SMALL: usize = 1_000;
const PERSON: &str = "Quilla Marchetti";
const BETWEEN_RECALLS: Duration = Duration::from_millis(5);

struct Bystander {
    agent: Connection,
    questions: Vec<String>,
}

/// In milliseconds.
struct Waited {
    longest: f64,
    job: f64,
}

impl Bystander {
    fn during(&mut self, job: impl FnOnce() -> Result<Value>) -> Result<Waited> {
        let has_ended = AtomicBool::new(false);
        thread::scope(|scope| {
            let recalling = scope.spawn(|| self.longest_recall(&has_ended));
            let job = milliseconds(job);
            has_ended.store(true, Relaxed);
            Ok(Waited { longest: recalling.join().expect("recalling does not panic")?, job: job? })
        })
    }

    fn longest_recall(&mut self, has_ended: &AtomicBool) -> Result<f64> {
        let mut longest = 0.0_f64;
        for question in self.questions.iter().cycle().take_while(|_| !has_ended.load(Relaxed)) {
            let recall = || Ok(self.agent.call_json("memory.recall", &json!({"query": question}))?);
            longest = longest.max(milliseconds(recall)?);
            thread::sleep(BETWEEN_RECALLS);
        }
        Ok(longest)
    }

    fn report(&mut self, name: &str, job: impl FnOnce() -> Result<Value>) -> Result<()> {
        let waited = self.during(job)?;
        waited.print(name, &format!("at most {:.0} ms", (0.05 * waited.job).clamp(50.0, 250.0)));
        Ok(())
    }
}

impl Waited {
    fn print(&self, name: &str, goal: &str) {
        let share = 100.0 * self.longest / self.job;
        let result = format!("{:.0} ms, {share:.1}% of {:.1} s", self.longest, self.job / 1e3);
        row(&format!("An agent's longest wait during {name}"), result, goal);
    }
}

pub fn run(data: &Data) -> Result<()> {
    let mut service = Service::start()?;
    let large_token = service.project("large")?;
    let small_token = service.project("small")?;
    service.project("imported")?;
    let texts = data.texts(0..LARGE)?;
    let write = |(n, text)| {
        let tag = if n % 2 == 0 { "even" } else { "odd" };
        json!({"text": text, "tags": [tag], "subjects": Vec::from_iter((n % 100 == 1).then_some(PERSON))})
    };
    let ids = service.fill("large", &texts.iter().enumerate().map(write).collect::<Vec<_>>())?;
    service.fill_texts("small", &data.texts(LARGE..LARGE + SMALL)?)?;
    service.settle(&ids[0])?;
    service.restart()?;

    let mut bystander = Bystander { agent: service.connect(&small_token)?, questions: data.questions()? };
    bystander.agent.call_json("memory.recall", &json!({"query": "hiking"}))?;
    for (name, method, params) in [
        ("a first recall", "memory.recall", json!({"project": "large", "query": "hiking"})),
        ("an export", "memory.export", json!({"project": "large", "format": "json", "stream": true})),
        ("a backup", "backup.create", json!({})),
        ("a verify", "store.verify", json!({})),
        ("a recheck", "project.recheck", json!({"project": "large"})),
        ("a search for a person", "subject.find", json!({"subject": PERSON})),
        ("the nightly review", "rules.run", json!({"project": "large"})),
    ] {
        bystander.report(name, || service.call(method, params))?;
    }

    let mut writer = service.connect(&large_token)?;
    let long_texts: Vec<_> =
        texts.chunks(LARGE / 1_000).map(|part| json!({"text": part.join(" ")})).collect();
    bystander.report("a batch of 1,000 long texts", || {
        Ok(writer.call_json("memory.write_many", &json!({"items": long_texts}))?)
    })?;
    let file = service.save_records(&texts)?;
    bystander.report("an import of 100,000", || service.import("imported", &file))?;

    let waited = bystander.during(|| {
        let erased = service.call("memory.erase", json!({"project": "large", "filter": {"tag": "even"}}))?;
        ensure!(erased["erased"].as_u64() > Some(49_000), "the erasure fell short: {}", erased["erased"]);
        Ok(erased)
    })?;
    waited.print("erasing 50,000", "at most 20%");
    Ok(())
}
