//! A year of daily use, with and without housekeeping. `--nocapture` prints the figures.

use chrono::TimeDelta;
use mempane_domain::Caller;
use serde_json::json;

use crate::harness::Harness;

const THINGS: [&str; 12] = [
    "kiln",
    "wheel",
    "glaze",
    "catalogue",
    "courier",
    "boiler",
    "storefront",
    "newsletter",
    "workshop",
    "scanner",
    "ledger",
    "van",
];
const TROUBLES: [&str; 5] =
    ["overheated at noon", "stalled twice", "needed a new fuse", "was cleaned thoroughly", "arrived damaged"];

struct Year {
    active_by_quarter: Vec<u64>,
    found: usize,
    asked: usize,
}

fn accept_suggestions(harness: &mut Harness) {
    for item in harness.in_review() {
        let rule = item["reasons"].as_array().unwrap().last().unwrap()["rule"].as_str().unwrap();
        let members = item["members"].as_array().into_iter().flatten();
        let unpinned: Vec<_> =
            members.filter(|member| member["pinned"] == false).map(|member| &member["id"]).collect();
        if rule == "rule_archives" {
            harness.owner(
                "review.decide",
                json!({"ids": [item["id"]], "decision": "archive", "memories": unpinned}),
            );
        }
        let decision = if ["summary", "unused"].contains(&rule) { "archive" } else { "approve" };
        harness.owner("review.decide", json!({"ids": [item["id"]], "decision": decision}));
    }
}

fn live(keeps_house: bool) -> Year {
    let mut harness = Harness::new();
    let agent = harness.agent();
    let rules = json!([{"fate": "delete", "category": "Chat", "condition": "older", "days": 14}, {"fate": "archive", "category": "Events", "condition": "unused", "days": 60}]);
    harness.owner("project.update", json!({"project": "shop", "forgetting": rules}));

    let confirmed =
        harness.write(&Caller::owner(), json!({"text": "The studio opens at nine.", "category": "Chat"}));
    let pinned = harness.write(&agent, json!({"text": "Rent is due on the first.", "category": "Events"}));
    harness.owner("memory.pin", json!({"ids": [pinned]}));

    let mut year = Year { active_by_quarter: vec![], found: 0, asked: 0 };
    let mut current = vec![String::new(); THINGS.len()];
    for day in 0..364 {
        let thing = day % THINGS.len();
        let said = json!({"type": "user"});
        harness.write(
            &agent,
            json!({"text": format!("Chat note {day} on the weather"), "category": "Chat", "source": said}),
        );
        let trouble = format!(
            "The {} {} on day {day}.",
            THINGS[day * 5 % THINGS.len()],
            TROUBLES[day % TROUBLES.len()]
        );
        harness.write(&agent, json!({"text": trouble, "kind": "episodic", "session": "log", "category": "Events", "source": said}));
        if day % 60 < THINGS.len() {
            current[thing] = harness.write(&agent, json!({"text": format!("The budget for the {} is {} euros.", THINGS[thing], 100 + day), "source": said}));
        }
        let asked = day * 7 % THINGS.len();
        if !current[asked].is_empty() {
            year.asked += 1;
            year.found += usize::from(
                harness.recall(&agent, &format!("What is the {} budget?", THINGS[asked])).first()
                    == Some(&current[asked]),
            );
        }
        harness.advance(TimeDelta::days(1));
        if keeps_house {
            harness.engine.keep_house().unwrap();
            accept_suggestions(&mut harness);
        }
        if day % 91 == 90 {
            year.active_by_quarter
                .push(harness.owner("memory.facets", json!({"project": "shop"}))["served"].as_u64().unwrap());
        }
    }
    if keeps_house {
        assert_eq!([harness.state(&confirmed), harness.state(&pinned)], ["active", "active"]);
    }
    println!(
        "housekeeping {keeps_house}: active by quarter {:?}, current fact first {} of {}",
        year.active_by_quarter, year.found, year.asked
    );
    year
}

#[test]
fn the_active_set_levels_off_and_current_facts_are_still_found() {
    let kept = live(true);
    let left = live(false);
    assert!(kept.active_by_quarter[3] * 4 <= kept.active_by_quarter[1] * 5);
    assert!(left.active_by_quarter[3] * 4 > left.active_by_quarter[1] * 5);
    assert!(kept.found >= left.found);
}
