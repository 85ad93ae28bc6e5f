//! Recall and the search field, on an index in memory. Their quality is measured in the benchmark.

use mempane_domain::{Content, Record};
use mempane_protocol::Time;
use mempane_search::{Candidates, ProjectIndex, SearchTerms, lookup, rank};

const TEXTS: [&str; 6] = [
    "The kiln is fired on Mondays",
    "Invoices are sent by the bookkeeper",
    "parseHTTPResponse drops empty headers",
    "Die Rechnungen gehen an die Buchhaltung",
    "The glaze needs two coats",
    "部署在周五进行",
];

fn record(n: usize, text: &str) -> Record {
    Record { n: n as i64, content: Content { text: text.into(), ..Default::default() }, ..Default::default() }
}

fn index() -> ProjectIndex {
    let mut index = ProjectIndex::default();
    for (n, text) in TEXTS.iter().enumerate() {
        assert!(index.put(&record(n, text), 1, &[]));
    }
    index
}

fn recalled(index: &ProjectIndex, query: &str) -> Vec<i64> {
    let candidates = Candidates::new([index], |_| true);
    let hits =
        rank::relevant(&candidates, &SearchTerms::parse(query, Time::UNIX_EPOCH), &[], Time::UNIX_EPOCH);
    hits.iter().map(|hit| hit.meta.n).collect()
}

#[test]
fn recall_finds_other_forms_of_a_word_and_nothing_else() {
    let cases: [(&str, &[i64]); 7] = [
        ("KILN", &[0]),
        ("Who sends the invoice?", &[1]),
        ("http response", &[2]),
        ("Wohin geht die Rechnung?", &[3]),
        ("部署", &[5]),
        ("How tall is a giraffe?", &[]),
        ("", &[]),
    ];
    let index = index();
    for (query, expected) in cases {
        assert_eq!(recalled(&index, query), expected, "{query}");
    }
}

#[test]
fn the_search_field_completes_and_mends_only_from_what_may_be_seen() {
    let cases: [(&str, i64, &[i64]); 4] =
        [("bookk", -1, &[1]), ("invoces ", -1, &[1]), ("bookk", 1, &[]), ("invoces ", 1, &[])];
    let index = index();
    for (typed, hidden, expected) in cases {
        let candidates = Candidates::new([&index], |meta| meta.n != hidden);
        let found = lookup::search(&candidates, typed, true, &[], Time::UNIX_EPOCH);
        assert_eq!(found.hits.iter().map(|hit| hit.meta.n).collect::<Vec<_>>(), expected, "{typed}");
        assert!(!expected.is_empty() || found.corrections.is_empty(), "{typed}");
    }
}

#[test]
fn words_go_with_their_memory() {
    let mut index = index();
    index.put(&record(0, "The oven is cold"), 1, &[]);
    index.remove(4);
    assert_eq!(["kiln", "glaze"].map(|word| index.words.find(word)), [None, None]);
    assert_eq!(recalled(&index, "oven"), [0]);
}
