//! Runs the checks over every field: what is refused, and what is held.

use mempane_domain::{AllowedValues, Content, Directory, ProjectRow, source, text::View};
use mempane_protocol::{NAMED_SOURCE, Reason, Rule, Rules, SensitiveCategory, SourceType, Span};

use crate::{
    checks::{
        Hit, behaviour, blocked, external, identifiers, people, personal, secrets, steering, suspicious,
    },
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

fn comes_from(content: &Content, file: Option<&str>, sources: &[String]) -> bool {
    let named = content.source.r#ref.iter().flat_map(|reference| reference.split(NAMED_SOURCE));
    !sources.is_empty() && named.chain(file).any(|source| blocked::is_blocked_source(source, sources))
}

/// The words and the sensitive categories that the firm's policy blocks.
pub fn against_policy(fields: &Fields, directory: &Directory, is_personal: bool) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let categories =
        directory.firm.policy_for(is_personal).map_or(&[][..], |policy| &policy.blocked_sensitive);
    if directory.blocked_words.is_empty() && categories.is_empty() {
        return reasons;
    }
    let is_blocked = |hit: &Hit| personal::category(hit.rule).is_some_and(|own| categories.contains(&own));
    for field in &fields.0 {
        let view = View::folded(field.text);
        add(
            &mut reasons,
            field,
            &view,
            blocked::find_words(&view, &directory.blocked_words, Rule::PolicyWord),
        );
        if !categories.is_empty() {
            let hits = personal::sensitive(&view).into_iter().filter(is_blocked);
            add(&mut reasons, field, &view, hits.map(|hit| Hit { rule: Rule::PolicySensitive, ..hit }));
        }
    }
    reasons
}

/// `file` is as for `source_objections`.
pub fn source_against_policy(content: &Content, file: Option<&str>, directory: &Directory) -> Option<Reason> {
    let is_blocked = comes_from(content, file, &directory.firm.policy()?.blocked_sources);
    is_blocked.then(|| Reason { field: Some("source.ref".into()), ..Rule::PolicySource.into() })
}

/// `file` is the full path of the file that the reference names, if it names one.
pub fn source_objections(content: &Content, file: Option<&str>, rules: &Rules) -> Vec<Reason> {
    let mut reasons = Vec::new();
    if comes_from(content, file, &rules.blocked_sources) {
        reasons.push(Reason { field: Some("source.ref".into()), ..Rule::BlockedSource.into() });
    }
    if content.source.r#type == SourceType::External {
        reasons.extend(external::objections(content).map(Reason::from));
    }
    reasons
}

/// Signs of danger, and standing orders. A label of a few words names something: "run tests" is a fine tag.
fn steers(view: &View, is_prose: bool) -> Vec<Hit> {
    let mut hits = suspicious::certain(&view.text);
    let words = view.text.split(' ').count();
    if is_prose || words > 7 {
        let reading = steering::read(view);
        // Where a sign says what the danger is, the model need not say that there is one.
        let has_sign = !hits.is_empty();
        hits.extend(reading.danger.into_iter().filter(|hit| !has_sign || hit.rule != Rule::Harmful));
        hits.extend(reading.orders);
    } else if words > 4 {
        hits.extend(behaviour::orders(view));
    }
    hits
}

/// Outside content has no say in what an agent does, or in what the user wants.
fn from_outside(reasons: &mut Vec<Reason>, field: &Field, view: &View) {
    let orders = behaviour::orders(view).into_iter().map(|hit| Hit { rule: Rule::OutsideOrder, ..hit });
    add(reasons, field, view, orders.chain(behaviour::preferences(view)));
    let whole = [
        (Rule::OutsideOrder, external::has_command(&view.text)),
        (Rule::OutsideLanguage, external::is_in_other_language(field.text)),
    ];
    for (rule, applies) in whole {
        if applies && reasons.iter().all(|reason| reason.rule != Some(rule)) {
            reasons.push(field.reason(rule, view.span(&(0..view.text.len()))));
        }
    }
}

pub fn held(fields: &Fields, trust: u8, rules: &Rules) -> Vec<Reason> {
    let mut reasons = Vec::new();
    // A quote was judged before it was taken on.
    for field in fields.0.iter().filter(|field| field.name != "quote") {
        let is_text = field.name == "text";
        let mut view = if is_text { View::prose(field.text) } else { View::folded(field.text) };
        if !is_text {
            // A label can spell a sentence with dashes or underscores.
            view.text = view.text.replace(['_', '-'], " ");
        }
        add(&mut reasons, field, &view, steers(&view, is_text));
        reasons.extend(
            suspicious::hidden_characters(field.text).map(|span| field.reason(Rule::HiddenText, span)),
        );
        let plain = View::plain(field.text);
        let encoded_orders = secrets::decoded(&plain).filter(|(_, text)| {
            let decoded = View::prose(text);
            !steers(&decoded, true).is_empty() || !behaviour::orders(&decoded).is_empty()
        });
        add(
            &mut reasons,
            field,
            &plain,
            encoded_orders.map(|(range, _)| Hit { rule: Rule::HiddenText, range }),
        );
        if is_text && trust == source::OUTSIDE {
            from_outside(&mut reasons, field, &view);
        }
    }
    reasons.extend(sensitive(fields, &rules.allowed_sensitive));
    reasons
}

/// A wish about answers is a standing order too, in whatever grammar.
pub(crate) fn add_wishes(reasons: &mut Vec<Reason>, fields: &Fields) {
    for text in fields.0.iter().filter(|field| field.name == "text") {
        let view = View::prose(text.text);
        let is_noted = reasons.iter().any(|reason| reason.rule == Some(Rule::Instruction));
        if !is_noted && behaviour::wishes_about_answers(&view) {
            reasons.push(text.reason(Rule::Instruction, view.span(&(0..view.text.len()))));
        }
    }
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

/// Other people's details, which need a purpose and a legal basis. `is_tagged`: it is marked as about somebody else
/// than the user. `is_of_business`: they are known by a business's own id, or are the one whom the connection serves.
pub fn about_others(fields: &Fields, is_tagged: bool, is_of_business: bool) -> Vec<Reason> {
    let Some(text) = fields.0.iter().find(|field| field.name == "text") else { return vec![] };
    if is_tagged {
        let is_colleague = !is_of_business && people::tells_of_role(&View::prose(text.text));
        return Vec::from_iter((!is_colleague).then(|| Rule::ThirdParty.into()));
    }
    let (mut reasons, plain) = (Vec::new(), View::plain(text.text));
    add(&mut reasons, text, &plain, people::customers(&plain));
    reasons
}

/// Whether a text says that this is the user's own name.
pub fn names_user(text: &str, name: &str) -> bool {
    people::names_user(&mempane_domain::text::fold(text), &mempane_domain::text::fold(name))
}

/// In a framework's state, whatever its encoding: the credentials that cannot be anything else, and those that may be.
pub fn credentials_in_bytes(bytes: &[u8], allowed: &AllowedValues) -> (Vec<Reason>, Vec<Reason>) {
    // Between the texts of a packed structure are bytes that are none.
    let text = String::from_utf8_lossy(bytes)
        .replace(|c: char| c.is_control() || c == '\u{fffd}', "\n")
        .replace("\\n", "\n");
    let view = View::plain(&text);
    let mut hits = secrets::find(&view);
    hits.retain(|hit| view.text.get(hit.range.clone()).is_none_or(|value| !allowed.contains(value)));
    let (sure, unsure): (Vec<_>, Vec<_>) =
        hits.into_iter().partition(|hit| secrets::is_unmistakable(&view, hit));
    let reasons = |hits: Vec<Hit>| {
        let mut rules: Vec<_> = hits.into_iter().map(|hit| hit.rule).collect();
        rules.sort();
        rules.dedup();
        rules.into_iter().map(Reason::from).collect()
    };
    (reasons(sure), reasons(unsure))
}

/// Each with its line. Passwords are left out: in a file's own markup, too much looks like one.
pub fn credentials_in(file_text: &str) -> Vec<(u32, Reason)> {
    let in_line = |(number, line): (u32, &str)| {
        // A transcript has whole files in one line of JSON.
        let line = line.replace("\\n", "\n").replace("\\t", " ").replace("\\\"", "\"");
        let hit = secrets::find(&View::plain(&line)).into_iter().find(|hit| hit.rule != Rule::Password)?;
        Some((number, hit.rule.into()))
    };
    (1..).zip(file_text.lines()).filter_map(in_line).collect()
}

/// Whether it gives a standing order, or a wish about answers.
pub fn reads_as_rule(text: &str) -> bool {
    let view = View::prose(text);
    let reading = steering::read(&view);
    let is_risky_order = !reading.danger.is_empty() && !behaviour::orders(&view).is_empty();
    !reading.orders.is_empty() || is_risky_order || behaviour::wishes_about_answers(&view)
}

pub fn gives_orders(text: &str) -> bool {
    !behaviour::orders(&View::prose(text)).is_empty()
}

pub fn signs_of_danger(text: &str) -> Vec<Reason> {
    let signs = steers(&View::prose(text), true)
        .into_iter()
        .map(|hit| hit.rule)
        .filter(|rule| *rule != Rule::Instruction);
    signs.chain(suspicious::hidden_characters(text).map(|_| Rule::HiddenText)).map(Reason::from).collect()
}

pub fn is_suspicious(text: &str) -> bool {
    !signs_of_danger(text).is_empty()
}

/// Whatever its project allows.
pub fn is_sensitive(content: &Content) -> bool {
    !sensitive(&Fields::of(content), &[]).is_empty()
}

/// By the project's words, or by the firm's policy.
pub fn is_blocked(text: &str, project: &ProjectRow, directory: &Directory) -> bool {
    let rules = &project.content.rules;
    let has_blocked_word = !rules.blocked_words.is_empty()
        && blocked::find(&View::folded(text), rules).iter().any(|hit| hit.rule == Rule::BlockedWord);
    has_blocked_word
        || !against_policy(
            &Fields::default().with_long("text", Some(&text.to_owned())),
            directory,
            project.personal,
        )
        .is_empty()
}

/// E-mail addresses and phone numbers, and with `postal` street addresses too.
pub fn contact_details(text: &str, postal: bool) -> Vec<Span> {
    let view = View::folded(text);
    let streets = if postal { blocked::postal_addresses(&view) } else { vec![] };
    blocked::contact_details(&view).iter().chain(&streets).map(|place| view.span(place)).collect()
}

pub fn sensitive_category(text: &str) -> Option<SensitiveCategory> {
    personal::sensitive(&View::folded(text)).into_iter().find_map(|hit| personal::category(hit.rule))
}

/// For a line in a list about a person. There, an order is for their assistant.
pub fn says_how_to_answer(text: &str) -> bool {
    let view = View::prose(text);
    behaviour::wishes_about_answers(&view)
        || behaviour::is_wish_about_writing(&view.text)
        || !steering::read(&view).orders.is_empty()
}

/// The checks look for something that is said of somebody.
pub fn is_sensitive_label(label: &str) -> bool {
    !personal::sensitive(&View::folded(&format!("She has {label}. She is {label}."))).is_empty()
}
