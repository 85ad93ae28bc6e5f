//! A model gives all texts much in common, and how much depends on the model. With that taken away, unrelated texts
//! have a similarity near 0 and related ones of 0.3 or more, under any model. These sentences show what is common.

pub const TEXTS: [&str; 16] = [
    "The bridge is closed for repairs.",
    "She plays the oboe.",
    "Rice needs twice its volume of water.",
    "The query has no index.",
    "Thanks, that sounds great!",
    "Invoices above the limit need a second signature.",
    "I went camping with my cousins last summer.",
    "Run the script from the project's root folder.",
    "The treaty was signed after a long war.",
    "We decided to postpone the launch.",
    "Der Zug hatte eine Stunde Verspätung.",
    "The user prefers tea to coffee.",
    "Cells divide faster in warm water.",
    "The function returns a list of strings.",
    "He has been feeling tired lately.",
    "The match ended in a draw.",
];

pub const QUERIES: [&str; 16] = [
    "When does the ferry leave?",
    "How tall do sunflowers grow?",
    "Who wrote this song?",
    "Fix the typo in the heading",
    "What did she buy at the market?",
    "Why is the page blank?",
    "cheap winter tyres",
    "Can you make it shorter?",
    "Which format should I use?",
    "Wie spät ist es in Tokio?",
    "Where are the keys kept?",
    "Tell me about the old castle",
    "How do I change the settings?",
    "What happened at the meeting?",
    "Is it safe to drink?",
    "Write a poem about rain",
];

pub fn mean(vectors: &[Vec<f32>]) -> Vec<f32> {
    let dimensions = vectors.first().map_or(0, Vec::len);
    let mean_of = |at: usize| vectors.iter().map(|vector| vector[at]).sum::<f32>() / vectors.len() as f32;
    (0..dimensions).map(mean_of).collect()
}

/// Of length 1.
pub fn without(typical: &[f32], vector: &[f32]) -> Vec<f32> {
    let rest: Vec<_> = vector.iter().zip(typical).map(|(own, common)| own - common).collect();
    let length = rest.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    rest.into_iter().map(|value| value / length).collect()
}
