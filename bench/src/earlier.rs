//! This build against an earlier one. They take turns, each on its own copy of a store that the earlier one filled.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::{data::Data, medians, milliseconds, ratio, row, service::Service};

const ROUNDS: usize = 300;
const STARTS: usize = 3;
const EMBEDDED: usize = 500;

pub fn run(data: &Data, program: &Path, size: usize, size_name: &str) -> Result<()> {
    let mut earlier = Service::start_with(program)?;
    let token = earlier.project("large")?;
    let ids = earlier.fill_texts("large", &data.texts(0..size)?)?;
    earlier.settle(&ids[0])?;
    let mut services = [earlier.copy_for(&mempane_home::executable())?, earlier];

    let [ours, theirs] = medians(STARTS, |_| {
        each(&mut services, |service| {
            service.restart()?;
            let mut agent = service.connect(&token)?;
            milliseconds(|| Ok(agent.call_json("memory.recall", &json!({"query": "hiking"}))?))
        })
    })?;
    row(
        &format!("The first recall after a start at {size_name}, against the earlier build"),
        ratio(ours, theirs),
        "",
    );

    let mut agents = each(&mut services, |service| service.connect(&token))?;
    let new_texts = data.texts(2_000_000..2_000_000 + ROUNDS)?;
    for (name, method, field, values) in [
        ("Word recall", "memory.recall", "query", data.questions()?),
        ("A gated write", "memory.write", "text", new_texts),
    ] {
        let [ours, theirs] = medians(ROUNDS, |round| {
            each(&mut agents, |agent| {
                milliseconds(|| Ok(agent.call_json(method, &json!({field: values[round]}))?))
            })
        })?;
        row(&format!("{name} at {size_name}, against the earlier build"), ratio(ours, theirs), "");
    }
    Ok(())
}

/// With the English model: the time until 500 new memories have their vectors, and that of a recall among them.
pub fn embedding(data: &Data, program: &Path) -> Result<()> {
    let (texts, questions) = (data.texts(0..EMBEDDED)?, data.questions()?);
    let mut services = [Service::start()?, Service::start_with(program)?];
    let [ours, theirs] = each(&mut services, |service| {
        service.project("small")?;
        service.install_model("english")?;
        milliseconds(|| service.fill_texts("small", &texts).and_then(|_| service.wait_for_vectors()))
    })?;
    row("Computing 500 vectors, against the earlier build", ratio(ours, theirs), "at most 0.5 ×");
    let [ours, theirs] = medians(100, |round| {
        let query = json!({"project": "small", "query": questions[round]});
        each(&mut services, |service| milliseconds(|| service.call("memory.recall", query.clone())))
    })?;
    row("Recall with a model among them, against the earlier build", ratio(ours, theirs), "at most 1 ×");
    Ok(())
}

fn each<T, R>([ours, theirs]: &mut [T; 2], mut work: impl FnMut(&mut T) -> Result<R>) -> Result<[R; 2]> {
    Ok([work(ours)?, work(theirs)?])
}
