//! Random operations by several agents, against a simple model of who may be served what.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use mempane_protocol::Time;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::harness::{Harness, each, text};

const PROJECTS: [&str; 2] = ["shop", "studio"];
const CATEGORIES: [&str; 2] = ["open", "closed"];
/// Each agent's projects, and how many of the categories it has.
const GRANTS: [(&[usize], usize); 3] = [(&[0, 1], 2), (&[0], 1), (&[1], 2)];

struct Known {
    id: String,
    review: Option<String>,
    project: usize,
    category: usize,
    parent: Option<usize>,
    expires_at: Time,
    paused: bool,
    erased: bool,
}

#[derive(Default)]
struct Model {
    memories: Vec<Known>,
    paused_projects: [bool; 2],
}

impl Model {
    fn served(&self, agent: usize, project: usize, now: Time) -> BTreeSet<String> {
        let (projects, categories) = GRANTS[agent];
        let is_served = |known: &&Known| {
            let is_granted =
                projects.contains(&project) && known.project == project && known.category < categories;
            is_granted
                && !self.paused_projects[project]
                && known.review.is_none()
                && !known.paused
                && !known.erased
                && known.expires_at > now
        };
        self.memories.iter().filter(is_served).map(|known| known.id.clone()).collect()
    }

    fn erase(&mut self, index: usize) {
        self.memories[index].erased = true;
        for later in index..self.memories.len() {
            self.memories[later].erased |=
                self.memories[later].parent.is_some_and(|parent| self.memories[parent].erased);
        }
    }
}

fn ids(reply: mempane_protocol::Result<Value>) -> BTreeSet<String> {
    reply.map(|reply| each(&reply["items"], "id")).unwrap_or_default().into_iter().collect()
}

fn run(steps: Vec<(u8, usize, usize)>) {
    let mut harness = Harness::new();
    let mut model = Model::default();
    harness.owner("project.create", json!({"name": "studio"}));
    let agents = GRANTS.map(|(projects, categories)| {
        let projects: Vec<_> = projects.iter().map(|project| PROJECTS[*project]).collect();
        harness.agent_with(json!({"name": "agent", "projects": projects, "access": "write", "categories": CATEGORIES[..categories]}))
    });
    for (number, (action, a, b)) in steps.into_iter().enumerate() {
        let project = a % 2;
        let chosen = b.checked_rem(model.memories.len());
        match (action, chosen) {
            (0..=3, _) => {
                let category = b % 2;
                let expires_at = harness.now() + TimeDelta::days(1 + a as i64);
                let visible = model.served(0, project, harness.now());
                let parent = chosen.filter(|index| {
                    action == 3
                        && visible.contains(&model.memories[*index].id)
                        && model.memories[*index].category == category
                });
                let write = json!({
                    "project": PROJECTS[project], "text": format!("{} number {number}", if action == 0 { "Always glaze pot" } else { "Pot" }), "category": CATEGORIES[category], "expires_at": expires_at,
                    "derived_from": Vec::from_iter(parent.map(|index| &model.memories[index].id)),
                });
                let written = harness.call(&agents[0], "memory.write", write).unwrap();
                assert_eq!(written["outcome"] == "refused", model.paused_projects[project]);
                if !model.paused_projects[project] {
                    let id = text(&written["id"]);
                    let review = (action == 0).then(|| text(&written["review"]));
                    model.memories.push(Known {
                        id,
                        review,
                        project,
                        category,
                        parent,
                        expires_at,
                        paused: false,
                        erased: false,
                    });
                }
            }
            (4, Some(index)) => {
                model.memories[index].paused ^= true;
                harness.owner(
                    if model.memories[index].paused { "memory.pause" } else { "memory.resume" },
                    json!({"ids": [model.memories[index].id]}),
                );
            }
            (5, Some(index)) => {
                harness.owner("memory.erase", json!({"ids": [model.memories[index].id]}));
                model.erase(index);
            }
            (6, _) => {
                let Some(index) = model.memories.iter().position(|known| known.review.is_some()) else {
                    continue;
                };
                let review = model.memories[index].review.take();
                harness.owner(
                    "review.decide",
                    json!({"ids": [review], "decision": if a % 3 == 0 { "reject" } else { "approve" }}),
                );
                if a % 3 == 0 {
                    model.erase(index);
                }
            }
            (7, _) => {
                model.paused_projects[project] = b % 3 == 0;
                harness.owner(
                    if b % 3 == 0 { "project.pause" } else { "project.resume" },
                    json!({"project": PROJECTS[project]}),
                );
            }
            _ => harness.advance(TimeDelta::days(b as i64 % 9)),
        }
        let agent = b % agents.len();
        let name = PROJECTS[project];
        let expected = model.served(agent, project, harness.now());
        let mut ask = |method, params| harness.call(&agents[agent], method, params);
        assert_eq!(ids(ask("memory.list", json!({"project": name}))), expected);
        assert_eq!(
            ids(ask(
                "memory.recall",
                json!({"project": name, "query": "pot", "limit": 100, "max_tokens": 9000})
            )),
            expected
        );
        assert!(ids(ask("memory.profile", json!({"project": name}))).is_subset(&expected));
        for known in model.memories.iter().filter(|known| known.project == project) {
            assert_eq!(ask("memory.get", json!({"id": known.id})).is_ok(), expected.contains(&known.id));
        }
    }
    assert_eq!(harness.owner("store.verify", json!({}))["ok"], true);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_agent_gets_what_is_held_paused_expired_erased_or_outside_its_grant(
        steps in prop::collection::vec((0..9_u8, 0..30_usize, 0..90_usize), 40..70)
    ) {
        run(steps);
    }
}
