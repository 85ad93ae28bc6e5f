//! The two models of what a text would have an agent do.

use std::collections::BTreeSet;

use crate::regression::{Example, Training};
use mempane_domain::text::View;
use mempane_gate::steering::{features, scale};

/// A row is `endangers`, `orders` or `states`, a tab and a text. Every line of a log states.
/// Returns the weights that tell the rows with the label `sought` from the others.
pub fn train(sought: &str, row_files: &[String], logs: &[String]) -> String {
    let example = |(label, text): (&str, &str)| {
        let view = View::prose(&text.replace("\\n", "\n"));
        let mut found = BTreeSet::new();
        for sentence in view.sentences() {
            features(&view.text[sentence], |feature| _ = found.insert(feature.to_owned()));
        }
        let value = scale(found.len());
        Example {
            is_positive: label == sought,
            features: found.into_iter().map(|feature| (feature, value)).collect(),
        }
    };
    let rows = row_files.iter().flat_map(|file| file.lines()).filter_map(|row| row.split_once('\t'));
    let logged = logs.iter().flat_map(|log| log.lines()).map(|line| ("states", line));
    // What endangers may be an order or not.
    let is_telling = |(label, _): &(&str, &str)| sought == "endangers" || *label != "endangers";
    let examples: Vec<_> = rows.chain(logged).filter(is_telling).map(example).collect();
    Training { least_examples: 2, shrinkage: 0.03, favours_one_sided: true, decimals: 1 }.run(&examples)
}
