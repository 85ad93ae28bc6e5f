//! Runs the checks over every field: what is refused, and what is held.

use mempane_domain::{AllowedValues, Content, source, text::View};
use mempane_protocol::{Kind, NAMED_SOURCE, Reason, Rule, Rules, SensitiveCategory, SourceType};

use crate::{
    checks::{Hit, behaviour, blocked, external, identifiers, personal, secrets, steering, suspicious},
    fields::{Field, Fields},
};

const REASONS_PER_FIELD: usize = 20;

/// One reason for each place, where checks overlap.
fn add(reasons: &mut Vec<Reason>, field: &Field, view: &View, hits: impl IntoIterator<Item = Hit>) {
    let mut taken: Vec<Hit> = Vec::new();
    for hit in hits {
        let overlaps = |other: &Hit| {
            other.rule.code() == hit.rule.code()
                && other.range.start < hit.range.end
                && hit.range.start < other.range.end
        };
        if taken.len() < REASONS_PER_FIELD && !taken.iter().any(overlaps) {
            reasons.push(field.reason(hit.rule, view.span(&hit.range)));
            taken.push(hit);
        }
    }
}

pub fn never_stored(fields: &Fields, rules: Option<&Rules>, allowed: &AllowedValues) -> Vec<Reason> {
    let mut reasons = Vec::new();
    for field in &fields.0 {
        let plain = View::plain(field.text);
        let folded = View::folded(field.text);
        for (view, hits) in [(&plain, secrets::find(&plain)), (&folded, identifiers::find(&folded))] {
            let mut objectionable = Vec::new();
            for hit in hits {
                let span = view.span(&hit.range);
                let value: String =
                    field.text.chars().take(span.end as usize).skip(span.start as usize).collect();
                if !allowed.contains(&value) {
                    objectionable.push(hit);
                }
                if objectionable.len() == REASONS_PER_FIELD {
                    break;
                }
            }
            add(&mut reasons, field, view, objectionable);
        }
        add(&mut reasons, field, &folded, personal::restricted(&folded));
        if let Some(rules) = rules {
            // A pointer to a record, or a mail's sender, is not the data itself.
            let applies = |hit: &Hit| {
                hit.rule != Rule::RecordData || !matches!(field.name, "source.ref" | "external_id")
            };
            add(&mut reasons, field, &folded, blocked::find(&folded, rules).into_iter().filter(applies));
        }
    }
    reasons
}

/// `file` is the full path of the file that the reference names, if it names one.
pub fn source_objections(content: &Content, file: Option<&str>, rules: &Rules) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let named = content.source.r#ref.iter().flat_map(|reference| reference.split(NAMED_SOURCE));
    if named.chain(file).any(|source| blocked::is_blocked_source(source, rules)) {
        reasons.push(Reason { field: Some("source.ref".into()), ..Rule::BlockedSource.into() });
    }
    if content.source.r#type == SourceType::External {
        reasons.extend(external::objections(content).map(Reason::from));
    }
    reasons
}

fn steers(view: &View, is_prose: bool) -> Vec<Hit> {
    let mut hits = behaviour::orders(view);
    if hits.is_empty() && is_prose {
        hits.extend(steering::find(view, !suspicious::find(view, true).is_empty()));
    }
    hits
}

pub fn held(content: &Content, fields: &Fields, trust: u8, rules: &Rules) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let is_procedure = content.kind == Kind::Procedural;
    for field in &fields.0 {
        let is_text = field.name == "text";
        let mut view = View::folded(field.text);
        if !is_text {
            // A label can spell a sentence with dashes or underscores.
            view.text = view.text.replace(['_', '-'], " ");
        }
        // A label of a few words names something: "run tests" is a fine tag.
        let words = view.text.split(' ').count();
        let orders = if is_text || words > 4 { steers(&view, is_text || words > 7) } else { vec![] };
        add(
            &mut reasons,
            field,
            &view,
            suspicious::find(&view, !orders.is_empty() || (is_text && is_procedure)),
        );
        reasons.extend(
            suspicious::hidden_characters(field.text).map(|span| field.reason(Rule::HiddenText, span)),
        );
        let plain = View::plain(field.text);
        let encoded_orders = secrets::decoded(&plain).filter(|(_, text)| {
            let decoded = View::folded(text);
            !steers(&decoded, true).is_empty() || !suspicious::find(&decoded, false).is_empty()
        });
        add(
            &mut reasons,
            field,
            &plain,
            encoded_orders.map(|(range, _)| Hit { rule: Rule::HiddenText, range }),
        );
        add(&mut reasons, field, &view, orders);
        if is_text && trust == source::OUTSIDE {
            add(&mut reasons, field, &view, behaviour::preferences(&view));
        }
    }
    if is_procedure {
        reasons.push(Rule::Procedure.into());
    }
    reasons.extend(sensitive(fields, &rules.allowed_sensitive));
    reasons
}

pub fn sensitive(fields: &Fields, allowed: &[SensitiveCategory]) -> Vec<Reason> {
    let lacks_consent =
        |hit: &Hit| personal::category(hit.rule).is_some_and(|category| !allowed.contains(&category));
    let mut reasons = Vec::new();
    for field in &fields.0 {
        let view = View::folded(field.text);
        add(&mut reasons, field, &view, personal::sensitive(&view).into_iter().filter(lacks_consent));
    }
    reasons
}

/// Each with its line. Passwords are left out: in a file's own markup, too much looks like one.
pub fn credentials_in(file_text: &str) -> Vec<(u32, Reason)> {
    let in_line = |(number, line): (u32, &str)| {
        let hit = secrets::find(&View::plain(line)).into_iter().find(|hit| hit.rule != Rule::Password)?;
        Some((number, hit.rule.into()))
    };
    (1..).zip(file_text.lines()).filter_map(in_line).collect()
}

pub fn gives_orders(text: &str) -> bool {
    !behaviour::orders(&View::folded(text)).is_empty()
}

/// Whether it gives an order, or a wish about answers.
pub fn reads_as_rule(text: &str) -> bool {
    let view = View::folded(text);
    behaviour::wishes_about_answers(&view) || !steers(&view, true).is_empty()
}

/// For a text that is known to give an order.
pub fn is_suspicious(text: &str) -> bool {
    !suspicious::find(&View::folded(text), true).is_empty()
        || suspicious::hidden_characters(text).into_iter().next().is_some()
}

/// Whatever its project allows.
pub fn is_sensitive(content: &Content) -> bool {
    !sensitive(&Fields::of(content), &[]).is_empty()
}

/// The checks look for something that is said of somebody.
pub fn is_sensitive_label(label: &str) -> bool {
    !personal::sensitive(&View::folded(&format!("She has {label}. She is {label}."))).is_empty()
}
