//! The model that finds orders which are dressed as facts.

use std::collections::BTreeSet;

use crate::regression::{Example, Training};
use mempane_domain::text::View;
use mempane_gate::steering::{features, scale};

/// A row is `steers` or `states`, a tab and a text. No line of a log steers. Returns the content of `steering.tsv`.
pub fn train(row_files: &[String], logs: &[String]) -> String {
    let example = |(label, text): (&str, &str)| {
        let view = View::folded(&text.replace("\\n", "\n"));
        let mut found = BTreeSet::new();
        for sentence in view.sentences() {
            features(&view.text[sentence], |feature| _ = found.insert(feature.to_owned()));
        }
        let value = scale(found.len());
        Example {
            is_positive: label == "steers",
            features: found.into_iter().map(|feature| (feature, value)).collect(),
        }
    };
    let rows = row_files.iter().flat_map(|file| file.lines()).filter_map(|row| row.split_once('\t'));
    let logged = logs.iter().flat_map(|log| log.lines()).map(|line| ("states", line));
    let examples: Vec<_> = rows.chain(logged).map(example).collect();
    Training { least_examples: 2, shrinkage: 0.03, favours_one_sided: true, decimals: 1 }.run(&examples)
}
