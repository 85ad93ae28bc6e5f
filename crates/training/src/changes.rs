//! Plays the training rows into made-up projects, so that the model meets the pairs that a real one would show it.

use std::collections::{BTreeMap, BTreeSet};

use mempane_search::{
    contradictions::{COMPARED, Comparison, LEAST_LIKENESS, Statement},
    likeness::Usage,
};

use crate::regression::{Example, Training};

/// Neighbouring rows may share their older text, and so go to different projects.
const PROJECTS_PER_FILE: usize = 3;

#[derive(Default)]
struct Project<'a> {
    statements: Vec<&'a Statement>,
    uses: BTreeMap<&'a str, usize>,
    places_by_stem: BTreeMap<&'a str, BTreeSet<usize>>,
}

impl Usage for Project<'_> {
    fn memories(&self) -> usize {
        self.statements.len()
    }

    fn memories_with(&self, word: &str) -> usize {
        self.uses.get(word).copied().unwrap_or(0)
    }
}

impl<'a> Project<'a> {
    /// Returns the places of the earlier statements that are most like it.
    fn add(&mut self, statement: &'a Statement) -> Vec<usize> {
        let place = self.statements.len();
        self.statements.push(statement);
        let words: BTreeMap<_, _> = statement.words.iter().map(|word| (word.folded.as_str(), word)).collect();
        words.keys().for_each(|word| *self.uses.entry(word).or_default() += 1);
        let mut total = 0.0;
        let mut shared = BTreeMap::<usize, f32>::new();
        for word in words.values().filter(|word| !word.is_small) {
            let rarity = self.rarity(&word.folded);
            let places = self.places_by_stem.entry(&word.stem).or_default();
            places.range(..place).for_each(|earlier| *shared.entry(*earlier).or_default() += rarity);
            places.insert(place);
            total += rarity;
        }
        let mut alike: Vec<_> =
            shared.into_iter().filter(|(_, rarity)| rarity / total >= LEAST_LIKENESS).collect();
        alike.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        alike.into_iter().take(COMPARED).map(|(place, _)| place).collect()
    }
}

fn example(pair: &Comparison, usage: &impl Usage, is_positive: bool) -> Example {
    let mut features = BTreeMap::new();
    pair.features(usage, |feature, value| _ = features.insert(feature.to_owned(), value));
    Example { is_positive, features }
}

/// `label` takes the places of the newer and the older statement, and leaves out the pairs that it has none for.
fn play(statements: &[Statement], label: impl Fn(usize, usize) -> Option<bool>, examples: &mut Vec<Example>) {
    let mut project = Project::default();
    for (newer, statement) in statements.iter().enumerate() {
        for older in project.add(statement) {
            let labelled = label(newer, older)
                .and_then(|label| Some((Comparison::of(statement, &statements[older])?, label)));
            examples.extend(labelled.map(|(pair, label)| example(&pair, &project, label)));
        }
    }
}

/// A file of pairs has rows of `changes` or `agrees`, the older and the newer text, with tabs between. In a log, no
/// line contradicts another. Returns the content of `weights.tsv`.
pub fn train(pair_files: &[String], logs: &[String]) -> String {
    let mut examples = Vec::new();
    for (file, part) in
        pair_files.iter().flat_map(|file| (0..PROJECTS_PER_FILE).map(move |part| (file, part)))
    {
        let rows: Vec<Vec<&str>> =
            file.lines().skip(part).step_by(PROJECTS_PER_FILE).map(|row| row.split('\t').collect()).collect();
        let statements: Vec<_> =
            [1, 2].iter().flat_map(|column| rows.iter().map(|row| Statement::of(row[*column]))).collect();
        let changes = |row: usize| rows[row][0] == "changes";
        for (row, (older, newer)) in statements.iter().zip(&statements[rows.len()..]).enumerate() {
            examples.extend(Comparison::of(newer, older).map(|pair| example(&pair, &pair, changes(row))));
        }
        // Chance neighbours are many and easy, so half of those of the newer texts are enough.
        let label = |newer: usize, older: usize| match newer.checked_sub(rows.len())? {
            row if row == older => Some(changes(row)),
            _ => ((newer + older) % 2 == 1).then_some(false),
        };
        play(&statements, label, &mut examples);
    }
    for log in logs {
        play(&log.lines().map(Statement::of).collect::<Vec<_>>(), |_, _| Some(false), &mut examples);
    }
    Training { least_examples: 4, shrinkage: 65.0, favours_one_sided: false, decimals: 2 }.run(&examples)
}
