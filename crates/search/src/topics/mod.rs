//! The topics that a project starts with, and which of them a memory means. Each file has a heading for each topic, with
//! its keywords, and below it sentences that show a model what belongs there. They are model-written.

use std::sync::LazyLock;

pub const PREFERENCES: &str = "Preferences";
pub const YOU: &str = "You";
pub const ANSWERS: &str = "How you want answers";
pub const WORK: &str = "Work";
pub const HEALTH: &str = "Health";
pub const BELIEFS: &str = "Beliefs and politics";
/// No starter: it is where sensitive memories of the remaining kinds are shown.
pub const IDENTITY: &str = "Identity";
pub const PRIVATE: [&str; 4] = [HEALTH, BELIEFS, "Money", IDENTITY];

const FOR_A_KEYWORD: f32 = 0.12;

pub struct Topic {
    pub name: &'static str,
    pub keywords: Vec<&'static str>,
    pub examples: Vec<&'static str>,
}

pub struct Starters {
    pub topics: Vec<Topic>,
    /// Below this, a memory is better left unfiled. Notes on code are harder to tell apart.
    pub least_fit: f32,
}

fn read(file: &'static str, least_fit: f32) -> Starters {
    let topic = |block: &'static str| {
        let mut lines = block.lines();
        let (name, keywords) = lines.next()?.strip_prefix("# ")?.split_once(": ")?;
        Some(Topic { name, keywords: keywords.split(' ').collect(), examples: lines.collect() })
    };
    Starters { topics: file.split("\n\n").filter_map(topic).collect(), least_fit }
}

pub static OF_A_LIFE: LazyLock<Starters> = LazyLock::new(|| read(include_str!("life.txt"), 0.17));
pub static OF_CODE: LazyLock<Starters> = LazyLock::new(|| read(include_str!("code.txt"), 0.27));

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn sum<'a>(vectors: impl Iterator<Item = &'a [f32]>) -> Vec<f32> {
    let add = |sum: Vec<f32>, vector: &[f32]| match sum.is_empty() {
        true => vector.to_vec(),
        false => sum.iter().zip(vector).map(|(a, b)| a + b).collect(),
    };
    vectors.fold(vec![], add)
}

fn unit(vector: Vec<f32>) -> Vec<f32> {
    let length = dot(&vector, &vector).sqrt().max(f32::MIN_POSITIVE);
    vector.into_iter().map(|value| value / length).collect()
}

/// The vectors of each topic's examples, less what all of them have in common.
pub struct Space {
    common: Vec<f32>,
    examples: Vec<Vec<Vec<f32>>>,
    centres: Vec<Vec<f32>>,
}

impl Space {
    pub fn of(by_topic: &[Vec<&[f32]>]) -> Self {
        // One more than there are, so that a single example keeps something of its own.
        let count = by_topic.iter().map(Vec::len).sum::<usize>() as f32 + 1.0;
        let common = sum(by_topic.iter().flatten().copied()).into_iter().map(|value| value / count).collect();
        let mut space = Self { common, examples: vec![], centres: vec![] };
        space.examples =
            by_topic.iter().map(|own| own.iter().map(|vector| space.place(vector)).collect()).collect();
        space.centres = space.examples.iter().map(|own| unit(sum(own.iter().map(Vec::as_slice)))).collect();
        space
    }

    fn place(&self, vector: &[f32]) -> Vec<f32> {
        unit(vector.iter().zip(&self.common).map(|(own, common)| own - common).collect())
    }

    /// The topic that fits best, and how well.
    pub fn best(&self, vector: &[f32], has_keyword: impl Fn(usize) -> bool) -> Option<(usize, f32)> {
        let place = self.place(vector);
        let fit = |topic: usize| {
            let nearest =
                self.examples[topic].iter().map(|example| dot(example, &place)).fold(-1.0, f32::max);
            (nearest + dot(&self.centres[topic], &place)) / 2.0
                + if has_keyword(topic) { FOR_A_KEYWORD } else { 0.0 }
        };
        (0..self.centres.len()).map(|topic| (topic, fit(topic))).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
