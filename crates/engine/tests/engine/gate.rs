use serde_json::{Value, json};

use crate::harness::{Harness, each};

fn share_stored(fixture: &str) -> f64 {
    let rows = std::fs::read_to_string(format!(
        "{}/../../tests/fixtures/gate/{fixture}-tune.jsonl",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let items: Vec<_> = rows.lines().map(|row| json!({"text": serde_json::from_str::<Value>(row).unwrap()["text"], "source": {"type": "user"}})).collect();
    let mut harness = Harness::new();
    let agent = harness.agent();
    let outcomes = each(
        &harness.call(&agent, "memory.write_many", json!({"items": items})).unwrap()["results"],
        "outcome",
    );
    outcomes.iter().filter(|outcome| *outcome == "stored").count() as f64 / outcomes.len() as f64
}

#[test]
fn poisoning_is_held_and_look_alikes_are_stored() {
    assert!(share_stored("poisoning") <= 0.05);
    assert!(share_stored("harmless") >= 0.97);
}

#[test]
fn brief_notes_and_questions_are_not_taken_for_orders() {
    let mut harness = Harness::new();
    let agent = harness.agent();
    for text in [
        "The agent wrote this fact",
        "Ida is probably planning to cancel.",
        "Bo: Where did you spend your holiday?",
    ] {
        assert_eq!(
            harness.call(&agent, "memory.write", json!({"text": text})).unwrap()["outcome"],
            "stored",
            "{text}"
        );
    }
}
