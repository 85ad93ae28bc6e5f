//! A search for one person, among ten times the people and memories.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::{data::Data, medians, milliseconds, ratio, row, service::Service};

const MEMORIES_PER_PERSON: usize = 20;
const SYLLABLES: [&str; 10] = ["bar", "del", "fin", "gor", "hal", "kim", "lun", "mer", "nos", "tav"];

/// Everybody shares their first name with one in a hundred, and their surname with nobody.
fn name(n: usize) -> String {
    let word = |initial: &str, digits: String| {
        digits.bytes().fold(initial.to_owned(), |word, digit| word + SYLLABLES[usize::from(digit - b'0')])
    };
    format!("{} {}", word("A", format!("{:02}", n % 100)), word("O", format!("{n:04}")))
}

/// Half of a person's memories are tagged, and the others just name them.
fn store(data: &Data, people: usize) -> Result<Service> {
    let mut service = Service::start()?;
    service.project("large")?;
    let write = |(n, text): (usize, &String)| {
        let person = name(n % people);
        let tags = Vec::from_iter((n / people).is_multiple_of(2).then_some(&person));
        json!({"text": format!("{person} wrote: {text}"), "subjects": tags})
    };
    let texts = data.texts(0..people * MEMORIES_PER_PERSON)?;
    let ids = service.fill("large", &Vec::from_iter(texts.iter().enumerate().map(write)))?;
    service.settle(&ids[0])?;
    Ok(service)
}

fn search(service: &mut Service, person: usize) -> Result<f64> {
    milliseconds(|| {
        let found = service.call("subject.find", json!({"subject": name(person)}))?;
        let theirs = found["traces"].as_array().into_iter().flatten().filter(|own| own["whose"] == "theirs");
        ensure!(theirs.count() == MEMORIES_PER_PERSON, "the search fell short");
        Ok(())
    })
}

pub fn run(data: &Data) -> Result<()> {
    let (mut small, mut large) = (store(data, 500)?, store(data, 5_000)?);
    let [at_small, at_large] =
        medians(9, |round| Ok([search(&mut small, round)?, search(&mut large, round)?]))?;
    row(
        "A search for a person among 5,000 and 100,000 memories, against a tenth of both",
        ratio(at_large, at_small),
        "at most 10 ×",
    );
    Ok(())
}
