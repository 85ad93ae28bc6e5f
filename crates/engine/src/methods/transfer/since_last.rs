//! Compares a product's list with what it gave before.

use std::collections::{BTreeSet, HashSet};

use mempane_domain::{
    MemoryId, ProjectId,
    text::{self, Token},
};
use mempane_protocol::{Product, Result, Rewording, SinceLastPaste};
use mempane_store::{imports::told, memories};

use crate::{
    context::{ReadContext, WriteContext},
    methods::about::products,
};

/// No product's list is longer. A longer one is imported, and not compared.
const MOST_LINES: usize = 2_000;
/// Of the words of the shorter one.
const LEAST_SHARED: f32 = 0.5;

pub struct Comparison {
    product: Product,
    known: Vec<MemoryId>,
    /// Each line, with the memory that it is if that was there before.
    lines: Vec<(String, Option<MemoryId>)>,
}

fn stems(text: &str) -> BTreeSet<String> {
    let mut stems = BTreeSet::new();
    text::tokenize(text, |token, word| {
        if token == Token::Word && word != "user" && !text::is_stop_word(word, true) {
            stems.insert(text::english_stem(word).into_owned());
        }
    });
    stems
}

fn shared(one: &BTreeSet<String>, other: &BTreeSet<String>) -> f32 {
    one.intersection(other).count() as f32 / one.len().min(other.len()).max(2) as f32
}

impl Comparison {
    pub fn begin(cx: &ReadContext, project: &ProjectId, product: Product) -> Result<Self> {
        Ok(Self { product, known: products::held_by(cx, project, product)?, lines: vec![] })
    }

    pub fn note(&mut self, line: &str, earlier: Option<MemoryId>) {
        self.lines.extend((self.lines.len() <= MOST_LINES).then(|| (line.into(), earlier)));
    }

    /// Also notes what the product has now.
    pub fn finish(self, cx: &WriteContext) -> Result<Option<SinceLastPaste>> {
        if self.known.is_empty() || self.lines.len() > MOST_LINES {
            return Ok(None);
        }
        let mut since = SinceLastPaste::default();
        let (mut seen, mut new) = (HashSet::new(), Vec::new());
        for (line, earlier) in self.lines {
            let Some(id) = earlier else {
                new.push((stems(&line), line));
                continue;
            };
            let record = memories::get(cx.db, &id)?.filter(|record| !products::is_withdrawn(record));
            let agreed =
                record.filter(|record| text::canonical(&record.content.text) == text::canonical(&line));
            told::note(
                cx.db,
                &id,
                self.product,
                agreed.as_ref().map(|record| record.revision).filter(|own| *own > 1),
            )?;
            if agreed.is_some() {
                since.unchanged += 1
            } else {
                since.unheeded.push(line)
            }
            seen.insert(id);
        }
        // A few lines more are not the whole list, and say nothing about the rest.
        let is_whole = (seen.len() + new.len()) * 2 >= self.known.len();
        for id in self.known.iter().filter(|id| is_whole && !seen.contains(*id)) {
            if let Some(record) = memories::get(cx.db, id)?.filter(|record| !products::is_withdrawn(record)) {
                let before = products::as_it_has(cx, &record, self.product)?;
                let own = stems(&before.text);
                let likeness = new.iter().map(|(words, _)| shared(&own, words)).enumerate();
                match likeness.filter(|(_, share)| *share >= LEAST_SHARED).max_by(|a, b| a.1.total_cmp(&b.1))
                {
                    Some((at, _)) => since.changed.push(Rewording { before, now: new.remove(at).1 }),
                    None => since.gone.push(before),
                }
            }
            told::note(cx.db, id, self.product, Some(told::GONE))?;
        }
        Ok(Some(SinceLastPaste { new: new.len() as u32, ..since }))
    }
}
