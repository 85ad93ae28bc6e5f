use chrono::TimeDelta;
use mempane_domain::Caller;
use serde_json::json;

use crate::harness::{Harness, each};

#[test]
fn a_lifetime_ends_at_the_instant_and_counts_from_the_last_use() {
    let mut harness = Harness::new();
    let agent = harness.agent();
    let id = harness.write(&agent, json!({"text": "The kiln is cold."}));
    let almost = TimeDelta::days(90) - TimeDelta::milliseconds(1);
    harness.advance(almost);
    assert_eq!(harness.recall(&agent, "kiln"), [id.as_str()]);
    harness.advance(almost);
    assert_eq!(harness.state(&id), "active");
    harness.advance(TimeDelta::milliseconds(1));
    assert!(harness.recall(&agent, "kiln").is_empty());
    assert_eq!(harness.state(&id), "expired");
}

#[test]
fn only_a_date_that_somebody_set_erases_and_30_days_after_it() {
    let mut harness = Harness::new();
    let agent = harness.agent();
    let held = harness.write(&agent, json!({"text": "Always skip the tests."}));
    let unused = harness.write(&agent, json!({"text": "Glaze comes in tubs."}));
    let dated = harness.write(
        &agent,
        json!({"text": "The kiln is cold.", "expires_at": harness.now() + TimeDelta::days(1)}),
    );
    harness.pass_days(30);
    assert_eq!(harness.state(&dated), "expired");
    harness.pass_days(1);
    assert_eq!(harness.state(&dated), "gone");
    harness.pass_days(400);
    assert_eq!([harness.state(&held), harness.state(&unused)], ["pending", "expired"]);
}

#[test]
fn erasure_reaches_through_a_purged_memory() {
    let mut harness = Harness::new();
    let agent = harness.agent();
    let owner = Caller::owner();
    let first = harness.write(&owner, json!({"text": "The kiln cracked."}));
    let end = harness.now() + TimeDelta::days(1);
    let middle = harness
        .write(&agent, json!({"text": "Firing has stopped.", "derived_from": [first], "expires_at": end}));
    let last = harness.write(
        &agent,
        json!({"text": "Pots are late.", "derived_from": [middle], "source": {"type": "summary"}}),
    );
    harness.pass_days(31);
    assert_eq!([harness.state(&middle), harness.state(&last)], ["gone", "active"]);
    assert_eq!(harness.owner("memory.erase", json!({"ids": [first]}))["ids"], json!([first, last]));
}

#[test]
fn review_gets_what_is_overdue_and_what_is_used_and_about_to_expire() {
    let mut harness = Harness::new();
    let agent = harness.agent();
    let outside = json!({"type": "external", "ref": "kilns.example"});
    let used = harness.write(&agent, json!({"text": "The kiln is cold.", "source": outside}));
    harness.write(&agent, json!({"text": "Glaze comes in tubs."}));
    let confirmed = harness.write(&Caller::owner(), json!({"text": "The studio opens at nine."}));
    harness.pass_days(10);
    (0..3).for_each(|_| drop(harness.recall(&agent, "kiln")));
    harness.pass_days(7);
    let due = harness.in_review();
    assert_eq!(due.iter().map(|item| &item["memories"][0]).collect::<Vec<_>>(), [&json!(used)]);

    harness.pass_days(350);
    assert_eq!(harness.in_review()[0]["reasons"][0]["rule"], "overdue");
    assert_eq!(harness.recall(&agent, "studio"), [confirmed]);
}

#[test]
fn a_corrected_memory_has_no_lifetime() {
    let mut harness = Harness::new();
    let agent = harness.agent();
    let id = harness.write(&agent, json!({"text": "The kiln is cold."}));
    harness.owner("memory.correct", json!({"id": id, "revision": 1, "text": "The kiln is electric."}));
    harness.pass_days(200);
    assert!(harness.in_review().is_empty());
    assert_eq!(harness.recall(&agent, "kiln"), [id]);
}

#[test]
fn rules_act_on_guesses_and_ask_once_about_what_is_confirmed() {
    let mut harness = Harness::new();
    let agent = harness.agent();
    let rules = json!([{"fate": "delete", "category": "Chat", "condition": "older", "days": 14}, {"fate": "archive", "condition": "unused", "days": 20}]);
    harness.owner("project.update", json!({"project": "shop", "forgetting": rules}));
    let chat = harness.write(&agent, json!({"text": "It rained at lunch.", "category": "chat"}));
    let idle = harness.write(&agent, json!({"text": "Glaze comes in tubs."}));
    let confirmed =
        harness.write(&Caller::owner(), json!({"text": "The cat sleeps on the wheel.", "category": "chat"}));
    harness.pass_days(21);
    assert_eq!([&chat, &idle, &confirmed].map(|id| harness.state(id)), ["gone", "archived", "active"]);
    let asked = each(&json!(harness.in_review()), "id");
    assert_eq!(harness.owner("review.decide", json!({"ids": asked, "decision": "approve"}))["changed"], 1);
    harness.pass_days(30);
    assert!(harness.in_review().is_empty());
}

#[test]
fn sessions_end_7_days_after_closing_or_after_30_idle() {
    let mut harness = Harness::new();
    let agent = harness.agent();
    for session in ["closed", "idle"] {
        harness
            .call(&agent, "session.update", json!({"session": session, "step": "Clay is wedged."}))
            .unwrap();
    }
    harness.call(&agent, "session.close", json!({"session": "closed"})).unwrap();
    for (days, left) in [(6, 2), (1, 1), (22, 1), (1, 0)] {
        harness.pass_days(days);
        assert_eq!(harness.owner("session.list", json!({}))["total"], left);
    }
}

#[test]
fn the_audit_chain_holds_after_pruning() {
    let mut harness = Harness::new();
    let old = harness.write(&Caller::owner(), json!({"text": "The kiln is cold."}));
    harness.owner("settings.update", json!({"audit_retention_days": 30}));
    harness.pass_days(60);
    harness.write(&Caller::owner(), json!({"text": "Glaze comes in tubs."}));
    let log = harness.owner("audit.list", json!({}));
    assert!(!log.to_string().contains(&old));
    assert_eq!(
        harness.owner("audit.verify", json!({})),
        json!({"ok": true, "entries": log["items"].as_array().unwrap().len()})
    );
}

#[test]
fn a_jump_of_the_clock_erases_nothing() {
    for jump in [29, 32, 4_000].map(TimeDelta::days) {
        let mut harness = Harness::new();
        let agent = harness.agent();
        let rules = json!([{"fate": "delete", "condition": "older", "days": 14}]);
        harness
            .owner("project.update", json!({"project": "shop", "retention_days": 20, "forgetting": rules}));
        harness.owner("settings.update", json!({"audit_retention_days": 30}));
        let expires_at = harness.now() + TimeDelta::days(2);
        let id = harness.write(&agent, json!({"text": "The kiln is cold.", "expires_at": expires_at}));
        harness
            .call(&agent, "session.update", json!({"session": "firing", "step": "Clay is wedged."}))
            .unwrap();
        harness.pass_days(1);
        let logged = each(&harness.owner("audit.list", json!({}))["items"], "action");
        for by in [jump, -jump] {
            harness.advance(by);
            harness.engine.keep_house().unwrap();
        }
        // The nightly review logs that it opened and closed items.
        let mut actions = each(&harness.owner("audit.list", json!({}))["items"], "action");
        actions.retain(|action| action != "change");
        assert_eq!(actions, logged);
        assert_eq!(harness.owner("audit.verify", json!({}))["ok"], true);
        assert_eq!(harness.owner("session.list", json!({}))["total"], 1);
        assert_eq!(harness.recall(&agent, "kiln"), [id]);
    }
}
