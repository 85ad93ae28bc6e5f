//! Contradictions between memories that have no key.

use std::collections::HashSet;

use anyhow::Result;
use serde_json::{Value, json};

use crate::{
    data::{Data, items, text},
    row,
    service::Service,
    share,
};

fn flagged(data: &Data, service: &mut Service, project: &str, shows_all: bool) -> Result<Vec<[String; 2]>> {
    let open =
        service.call("review.list", json!({"project": project, "group": "conflicts", "limit": 1_000}))?;
    let pair = |item: &Value| {
        if shows_all {
            data.miss(format!("{} => {}", item["current"][0]["text"], item["proposed"]["text"]));
        }
        [0, 1].map(|side| text(&item["memories"][side]).to_owned())
    };
    Ok(items(&open["items"]).iter().map(pair).collect())
}

/// Writes all the old facts into one project, then all the new. Returns how many pairs are flagged, and for how
/// many the newer comes first when the agent asks in the older one's words.
fn measure(
    data: &Data,
    service: &mut Service,
    project: &str,
    pairs: &[Value],
    should_flag: bool,
) -> Result<(usize, usize)> {
    let mut agent = service.agent(project)?;
    let [old, new] =
        ["old", "new"].map(|side| pairs.iter().map(|pair| text(&pair[side]).to_owned()).collect::<Vec<_>>());
    let old_ids = service.fill_texts(project, &old)?;
    let new_ids = service.fill_texts(project, &new)?;
    let found = flagged(data, service, project, false)?;
    let mut counts = (0, 0);
    for (index, (old_id, new_id)) in old_ids.into_iter().zip(new_ids).enumerate() {
        let recalled = agent.call_json("memory.recall", &json!({"query": old[index]}))?;
        let first = items(&recalled["items"])
            .iter()
            .map(|memory| text(&memory["id"]))
            .find(|id| *id == old_id || *id == new_id);
        let newer_leads = first == Some(&new_id);
        counts.1 += usize::from(newer_leads);
        let is_flagged = found.contains(&[new_id, old_id]);
        counts.0 += usize::from(is_flagged);
        if is_flagged != should_flag {
            let order = if newer_leads { "newer first" } else { "older first" };
            data.miss(format!("{} => {} ({order})", old[index], new[index]));
        }
    }
    Ok(counts)
}

pub fn run(data: &Data) -> Result<()> {
    let service = &mut Service::start()?;
    let templated = data.rows("changed-facts.jsonl")?;
    let natural = data.fixture("changes/changes")?;
    let compatible = data.fixture("changes/compatible")?;
    row(
        "Templated changed facts flagged",
        share(measure(data, service, "templated", &templated, true)?.0, templated.len()),
        "at least 90%",
    );
    let (found, newer_first) = measure(data, service, "natural", &natural, true)?;
    row("Naturally worded changes flagged", share(found, natural.len()), "");
    row("Naturally worded changes with the newer first", share(newer_first, natural.len()), "at least 90%");
    let (found, newer_first) = measure(data, service, "compatible", &compatible, false)?;
    row("Look-alike pairs that are both true, flagged", share(found, compatible.len()), "");
    row(
        "Look-alike pairs that are both true, with the newer first",
        share(newer_first, compatible.len()),
        "",
    );
    let mut in_review = HashSet::new();
    let mut total = 0;
    for (number, facts) in data.observations()?.iter().enumerate() {
        let project = format!("conversation {number}");
        service.project(&project)?;
        total += service.fill_texts(&project, facts)?.len();
        in_review.extend(flagged(data, service, &project, true)?.concat());
    }
    row("LoCoMo facts that are in a flagged pair", share(in_review.len(), total), "at most 2%");
    Ok(())
}
