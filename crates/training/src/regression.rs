//! Logistic regression on named features. It is deterministic, and its result is a table that a person can read.

use std::collections::BTreeMap;

use mempane_linear::BIAS;

const ROUNDS: usize = 200;

/// The examples that have a feature, each with its value.
type Column = Vec<(usize, f64)>;

pub struct Example {
    pub is_positive: bool,
    pub features: BTreeMap<String, f32>,
}

pub struct Training {
    /// A feature that fewer examples have gets no weight.
    pub least_examples: usize,
    /// How strongly weights are pulled towards zero.
    pub shrinkage: f64,
    /// Shrinks a feature the less, the more one-sided it is by itself, as naive Bayes would rate it. It suits words.
    pub favours_one_sided: bool,
    pub decimals: u8,
}

impl Training {
    /// Returns lines of a feature, a tab and its weight.
    pub fn run(&self, examples: &[Example]) -> String {
        let mut counts = BTreeMap::<&str, usize>::new();
        for feature in examples.iter().flat_map(|example| example.features.keys()) {
            *counts.entry(feature).or_default() += 1;
        }
        counts.retain(|_, count| *count >= self.least_examples);
        let names: Vec<&str> = counts.into_keys().collect();
        let mut columns = vec![Vec::new(); names.len()];
        for (row, example) in examples.iter().enumerate() {
            for (feature, value) in &example.features {
                if let Ok(column) = names.binary_search(&feature.as_str()) {
                    columns[column].push((row, f64::from(*value)));
                }
            }
        }
        let positives = examples.iter().filter(|example| example.is_positive).count();
        let mut shrinkages: Vec<f64> =
            columns.iter().map(|column| self.shrinkage_of(column, examples, positives)).collect();
        shrinkages.push(0.0);
        columns.push((0..examples.len()).map(|row| (row, 1.0)).collect());
        let weights = descend(examples, &columns, &shrinkages);
        let least = 0.1f64.powi(self.decimals.into());
        let decimals = usize::from(self.decimals);
        let rows = names.into_iter().chain([BIAS]).zip(weights).filter(|(_, weight)| weight.abs() >= least);
        rows.map(|(feature, weight)| format!("{feature}\t{weight:.decimals$}\n")).collect()
    }

    fn shrinkage_of(&self, column: &Column, examples: &[Example], positives: usize) -> f64 {
        if !self.favours_one_sided {
            return self.shrinkage;
        }
        let with = column.iter().filter(|(row, _)| examples[*row].is_positive).count();
        let share = |part: usize, whole: usize| (part + 1) as f64 / whole as f64;
        let sidedness =
            (share(with, positives) / share(column.len() - with, examples.len() - positives)).ln();
        self.shrinkage / sidedness.powi(2).max(1e-6)
    }
}

/// A Newton step for one weight after the other.
fn descend(examples: &[Example], columns: &[Column], shrinkages: &[f64]) -> Vec<f64> {
    let mut weights = vec![0.0; columns.len()];
    let mut scores = vec![0.0f64; examples.len()];
    for (index, column) in (0..ROUNDS).flat_map(|_| columns.iter().enumerate()) {
        let shrinkage = shrinkages[index];
        let mut slope = shrinkage * weights[index];
        let mut curvature = shrinkage + 1e-9;
        for (row, value) in column {
            let chance = 1.0 / (1.0 + (-scores[*row]).exp());
            slope += (chance - f64::from(examples[*row].is_positive)) * value;
            curvature += chance * (1.0 - chance) * value * value;
        }
        let step = (slope / curvature).clamp(-1.0, 1.0);
        weights[index] -= step;
        column.iter().for_each(|(row, value)| scores[*row] -= step * value);
    }
    weights
}

#[cfg(test)]
mod tests {
    use mempane_linear::{Weights, key};

    use super::*;

    #[test]
    fn it_learns_the_odds_and_leaves_out_rare_features() {
        let example = |is_positive, features: &[&str]| Example {
            is_positive,
            features: features.iter().map(|feature| (feature.to_string(), 1.0)).collect(),
        };
        // One to three without the feature, and three to one with it.
        let mut examples = Vec::from([true, false, false, false].map(|label| example(label, &[])));
        examples.extend([true, true, true].map(|label| example(label, &["cue"])));
        examples.push(example(false, &["cue", "rare"]));
        let table = Training { least_examples: 2, shrinkage: 0.0, favours_one_sided: false, decimals: 1 }
            .run(&examples);
        let weights = Weights::parse(&table);
        assert_eq!([weights.bias(), weights.of(key("cue")), weights.of(key("rare"))], [-1.1, 2.2, 0.0]);
    }
}
