//! Measures the real service over its socket, and prints a table. Speeds are ratios within this one run.

mod baseline;
mod changes;
mod data;
mod earlier;
mod gate;
mod hook;
mod lives;
mod mcp;
mod notes;
mod people;
mod recall;
mod service;
mod speed;
mod transfer;
mod waits;

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Gate,
    Notes,
    Recall,
    /// Downloads the English model
    Meaning,
    /// A developer's questions alone, which `recall` and `meaning` include; it runs only when it is named
    Questions,
    /// Downloads the English model
    Lives,
    /// Downloads the multilingual model, and runs only when it is named
    Multilingual,
    MeaningSpeed,
    Changes,
    Speed,
    People,
    Waits,
    Transfer,
    Mcp,
    Hook,
    /// Runs only when it is named
    Million,
}

#[derive(Parser)]
struct Options {
    /// A folder with the data that docs/figures.md lists
    data: PathBuf,
    /// [default: all but questions, multilingual and million]
    parts: Vec<Part>,
    /// Use the tuning halves of the fixtures, and print the rows that go wrong
    #[arg(long)]
    tune: bool,
    /// The `mempane` of an earlier release: `speed`, `meaning-speed` and `million` then compare this build with it
    #[arg(long, value_name = "PROGRAM")]
    earlier: Option<PathBuf>,
}

pub fn row(measure: &str, result: impl std::fmt::Display, goal: &str) {
    println!("| {measure} | {result} | {goal} |");
}

pub fn share(count: usize, total: usize) -> String {
    format!("{:.1}% ({count} of {total})", 100.0 * count as f64 / total as f64)
}

/// Two times in milliseconds.
pub fn ratio(ours: f64, theirs: f64) -> String {
    format!("{:.2} × ({ours:.2} ms against {theirs:.2} ms)", ours / theirs)
}

pub fn milliseconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work().map(|_| start.elapsed().as_secs_f64() * 1e3)
}

pub fn percentile(times: &[f64], share: f64) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() as f64 * share) as usize]
}

/// The median of each. They take turns, so that whatever else the machine does hits all alike.
pub fn medians<const N: usize>(
    rounds: usize,
    mut round: impl FnMut(usize) -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    let times = (0..rounds).map(&mut round).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|which| {
        percentile(&times.iter().map(|round| round[which]).collect::<Vec<_>>(), 0.5)
    }))
}

fn main() -> Result<()> {
    let Options { data, parts, tune, earlier } = Options::parse();
    let data = data::Data { folder: data, tune };
    println!("| Measure | Result | Goal |\n|---|---|---|");
    let is_usual = |part| ![Part::Questions, Part::Multilingual, Part::Million].contains(part);
    let is_chosen =
        |part: &&'static Part| if parts.is_empty() { is_usual(*part) } else { parts.contains(part) };
    for part in Part::value_variants().iter().filter(is_chosen) {
        match part {
            Part::Gate => gate::run(&data),
            Part::Notes => notes::run(&data),
            Part::Recall => recall::by_words(&data),
            Part::Meaning => recall::by_meaning(&data, "English"),
            Part::Multilingual => recall::by_meaning(&data, "multilingual"),
            Part::Questions => recall::questions(&data),
            Part::Lives => lives::run(&data),
            Part::MeaningSpeed if let Some(program) = &earlier => earlier::embedding(&data, program),
            Part::MeaningSpeed => speed::with_model(&data),
            Part::Changes => changes::run(&data),
            Part::Speed if let Some(program) = &earlier => earlier::run(&data, program, 100_000, "100,000"),
            Part::Speed => speed::run(&data),
            Part::People => people::run(&data),
            Part::Waits => waits::run(&data),
            Part::Transfer => transfer::run(&data),
            Part::Mcp => mcp::run(&data),
            Part::Hook => hook::run(&data),
            Part::Million if let Some(program) = &earlier => {
                earlier::run(&data, program, 1_000_000, "1,000,000")
            }
            Part::Million => speed::million(&data),
        }?;
    }
    Ok(())
}
