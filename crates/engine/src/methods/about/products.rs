//! ChatGPT and its like keep their own copy, which only the user can ask them to change.

use mempane_domain::{BatchRow, MemoryId, ProjectId, ProjectRow, Record, Scope, text};
use mempane_protocol::{
    Counted, Elsewhere, Language, Mention, Product, ProductTold, Result, Rewording, State,
};
use mempane_store::{
    imports::{self, told},
    ledger, memories,
};

use crate::{
    context::{ReadContext, WriteContext},
    methods::recall::block::quoted,
};

/// Newest first.
fn pastes(cx: &ReadContext, project: &ProjectId, product: Product) -> Result<Vec<BatchRow>> {
    let is_own = |batch: &BatchRow| batch.project == project && batch.content.product == Some(product);
    Ok(imports::all(cx.db)?.into_iter().filter(is_own).collect())
}

/// The memories that the product has, as far as is known here.
pub fn held_by(cx: &ReadContext, project: &ProjectId, product: Product) -> Result<Vec<MemoryId>> {
    let pastes = pastes(cx, project, product)?;
    let mut held = Vec::new();
    for id in told::given_by(cx.db, &Vec::from_iter(pastes.iter().map(|batch| batch.id.as_str())))? {
        held.extend((told::revision(cx.db, &id, product)? != Some(told::GONE)).then_some(id));
    }
    Ok(held)
}

pub fn is_withdrawn(record: &Record) -> bool {
    matches!(record.state, State::Archived | State::Superseded)
}

/// With the words that the product has.
pub fn as_it_has(cx: &ReadContext, record: &Record, product: Product) -> Result<Mention> {
    let known = told::revision(cx.db, &record.id, product)?.unwrap_or(1);
    let version = memories::versions(cx.db, record)?.into_iter().find(|version| version.revision >= known);
    let text = version.map_or_else(|| record.content.text.clone(), |version| version.content.text);
    Ok(Mention { id: record.id.to_string(), project: record.project.to_string(), text })
}

fn message(elsewhere: &Elsewhere, language: Language) -> String {
    let [forget, correct, instead] = match language {
        Language::German => [
            "Bitte vergiss diese Erinnerungen an mich:",
            "Bitte berichtige diese Erinnerungen:",
            "stimmt nicht mehr. Richtig ist:",
        ],
        _ => [
            "Please forget these memories about me:",
            "Please correct these memories:",
            "is no longer right. It should be:",
        ],
    };
    let to_forget: String =
        elsewhere.to_forget.iter().map(|own| format!("\n- {}", quoted(&own.text))).collect();
    let line = |own: &Rewording| format!("\n- {} {instead} {}", quoted(&own.before.text), quoted(&own.now));
    let to_correct: String = elsewhere.to_correct.iter().map(line).collect();
    let parts =
        [(forget, to_forget), (correct, to_correct)].into_iter().filter(|(_, lines)| !lines.is_empty());
    parts.map(|(heading, lines)| format!("{heading}{lines}")).collect::<Vec<_>>().join("\n\n")
}

pub fn all(
    cx: &ReadContext,
    scope: &Scope,
    project: &ProjectRow,
    language: Language,
) -> Result<Vec<Elsewhere>> {
    let mut all = Vec::new();
    for product in Product::ALL.iter().copied() {
        let Some(latest) = pastes(cx, &project.id, product)?.into_iter().next() else { continue };
        let mut elsewhere = Elsewhere { product, pasted_at: latest.at, ..Default::default() };
        for id in held_by(cx, &project.id, product)? {
            let Some(record) = memories::get(cx.db, &id)? else {
                elsewhere.erased += u32::from(ledger::was_erased_by_hand(cx.db, &id)?);
                continue;
            };
            let is_changed = is_withdrawn(&record) || record.revision > 1;
            let Some(record) = scope.admit(record).filter(|_| is_changed) else { continue };
            let before = as_it_has(cx, &record, product)?;
            if is_withdrawn(&record) {
                elsewhere.to_forget.push(before);
            } else if text::canonical(&before.text) != text::canonical(&record.content.text) {
                elsewhere.to_correct.push(Rewording { before, now: record.content.text.clone() });
            }
        }
        all.push(Elsewhere { message: message(&elsewhere, language), ..elsewhere });
    }
    Ok(all)
}

pub fn told(cx: &WriteContext, params: ProductTold) -> Result<Counted> {
    let project = super::named_or_personal(cx, params.project.as_deref())?;
    let mut changed = 0;
    for id in held_by(cx, &project.id, params.product)? {
        let revision = match memories::get(cx.db, &id)? {
            Some(record) if !is_withdrawn(&record) => record.revision,
            _ => told::GONE,
        };
        if revision != told::revision(cx.db, &id, params.product)?.unwrap_or(1) {
            told::note(cx.db, &id, params.product, Some(revision))?;
            changed += 1;
        }
    }
    Ok(Counted { changed })
}
