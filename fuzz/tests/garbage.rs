//! The quick, seeded form of fuzzing.

use mempane_fuzz::{TARGETS, run};
use proptest::{prelude::*, test_runner::RngSeed};

/// What the parsers give a meaning to, and characters that change length when they are normalised.
const PIECES: &str = "\n|\n\n| |\t|- |1. |# |---\n|```|\"|,|;|text|Ablauf|{|}|[|]|:|\\|\\u|\"memory\"|[2031-01-02]|31.12.31|12:30|\
    password|Passwort ist|PIN |token=|IBAN |DE89 |4111 |ssn |-----BEGIN|://|@|always |. |'|*|<|ß|İ|ﬁ|½|é|\u{200b}|\u{202e}|部署|🙂|ａ|QUJD";

fn garbage() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = PIECES.split('|').chain(["|"]).collect();
    prop::collection::vec(prop::sample::select(pieces), 1..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Default::default() })]

    #[test]
    fn garbage_gets_an_answer_or_a_plain_error(text in garbage()) {
        // A signed file is no use without its form, which the seeds have.
        TARGETS.iter().filter(|(name, _)| *name != "signed").for_each(|(_, target)| run(*target, text.as_bytes()));
    }
}

#[test]
fn every_seed_gets_an_answer_or_a_plain_error() {
    for (name, target) in TARGETS {
        let seeds = std::fs::read_dir(format!("{}/seeds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let seeds: Vec<_> = seeds.map(|seed| std::fs::read(seed.unwrap().path()).unwrap()).collect();
        assert!(!seeds.is_empty());
        seeds.iter().for_each(|seed| run(target, seed));
    }
}
