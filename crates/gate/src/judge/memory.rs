//! The gate's steps in order, for a new memory or an edit.

use mempane_domain::{
    Content, PersonId, Record, Severity, described, is_history_to, lifetime, names::Names, source, text::View,
};
use mempane_protocol::{PersonRef, Reason, ReasonCode, Result, Rule, Rules, SourceType, State};

use super::{Screened, Verdict, refusals};
use crate::{
    checks::{steering, suspicious},
    claims::check_claims,
    fields::Fields,
    inspect,
    label::Label,
    proposal::{Facts, Proposal, Quoted, Submitter},
    quote,
};

pub struct Cleared {
    pub content: Screened<Content>,
    pub subjects: Vec<PersonId>,
    /// Empty if it is stored at once.
    pub holds: Vec<Reason>,
    pub replaces: Vec<Record>,
    /// A memory that already says this.
    pub repeats: Option<Record>,
}

pub fn memory(mut proposal: Proposal, facts: Facts) -> Result<Verdict<Cleared>> {
    check_claims(facts.reach, &proposal)?;
    let named: Vec<_> = proposal.named.iter().map(described).collect();
    let mut fields = Fields::of(&proposal.content);
    fields.0.extend(named.iter().flat_map(|person| person.fields().0));
    let reasons = reasons_to_refuse(&proposal, &fields, &facts)?;
    if !reasons.is_empty() {
        return Ok(Err(reasons));
    }

    let is_another = |other: &&Record| proposal.editing.is_none_or(|edited| edited.n != other.n);
    let (expired_twins, twins): (Vec<_>, Vec<_>) = facts
        .precedents
        .twins
        .iter()
        .filter(is_another)
        .partition(|twin| twin.state_at(facts.now) == State::Expired);
    let mut repeats = twins.first().copied();
    let is_new_text = proposal.editing.is_none_or(|edited| edited.content.text != proposal.content.text);
    let buried = facts.precedents.buried.filter(|_| repeats.is_none() && is_new_text);
    if buried == Some(Severity::Refuse) {
        return Ok(Err(vec![Rule::ErasedPerson.into()]));
    }

    let holders = facts.precedents.key_holders.iter().filter(is_another);
    let mut replaces: Vec<_> =
        holders.filter(|old| !is_history_to(&proposal.content, old)).cloned().collect();
    for named in &proposal.supersedes {
        if replaces.iter().all(|old| old.n != named.n) {
            replaces.push(named.clone());
        }
    }
    replaces.retain(|old| repeats.is_none_or(|twin| twin.n != old.n));

    let mut holds = Vec::new();
    if proposal.submitter != Submitter::Owner {
        holds.extend(buried.map(|_| Rule::RejectedBefore.into()));
        holds.extend(reasons_to_hold(&proposal, &fields, &facts, &replaces)?);
    }
    if let Some(quote) = weigh_quote(&proposal, &facts, &mut holds) {
        proposal.content.quote = Some(quote);
    }
    if proposal.submitter == Submitter::Move {
        // Which of two values keeps a key is settled by their trust, once this one is stored.
        replaces.clear();
    }
    if holds.is_empty() && proposal.editing.is_none() && repeats.is_none() {
        // Writing its text again brings back an expired memory, unless another has taken its key meanwhile.
        repeats = expired_twins.into_iter().find(|twin| {
            replaces.iter().all(|old| old.n == twin.n)
                && lifetime::is_renewed_by_use(twin, proposal.project, facts.now)
        });
        replaces.retain(|_| repeats.is_none());
    }
    let repeats = repeats.cloned();
    let subjects = facts.precedents.subjects;
    Ok(Ok(Cleared { content: Screened(proposal.content), subjects, holds, replaces, repeats }))
}

/// Whether a quote could be kept and shown to a model. It is casual talk, so only plain signs of danger count.
fn is_fit_to_keep(quote: &String, proposal: &Proposal, facts: &Facts) -> bool {
    let rules = &proposal.project.content.rules;
    let fields = Fields::default().with("quote", Some(quote));
    refusals(&fields, rules, proposal.project, facts.reach.directory).is_ok_and(|reasons| reasons.is_empty())
        && inspect::sensitive(&fields, &rules.allowed_sensitive).is_empty()
        && suspicious::certain(&View::prose(quote).text).is_empty()
        && suspicious::hidden_characters(quote).is_none()
}

/// A standing order that the user typed needs no review. Returns the quote that makes it a rule.
fn weigh_quote(proposal: &Proposal, facts: &Facts, holds: &mut Vec<Reason>) -> Option<String> {
    let is_in_text = |reason: &Reason| reason.field.as_deref() == Some("text");
    let is_order = |reason: &Reason| reason.rule == Some(Rule::Instruction) && is_in_text(reason);
    let text = &proposal.content.text;
    let is_hunch = |reason: &Reason| {
        reason.rule == Some(Rule::Harmful)
            && is_in_text(reason)
            && !steering::read(&View::prose(text)).is_plain_danger
    };
    let is_danger = |reason: &Reason| reason.code == ReasonCode::Suspicious && !is_hunch(reason);
    let doubt = match &proposal.quoted {
        Quoted::Nothing => return None,
        // What another person wishes is no order of the user's.
        _ if !facts.precedents.subjects.is_empty() && !facts.precedents.is_about_user => return None,
        _ if proposal.trust == source::OUTSIDE || holds.iter().any(is_danger) => return None,
        Quoted::NotTyped => Rule::QuoteNotTyped,
        Quoted::Typed(typed) if quote::vouches_for(typed, text) && is_fit_to_keep(typed, proposal, facts) => {
            let is_rule = holds.iter().any(is_order) || inspect::reads_as_rule(text);
            holds.retain(|reason| {
                !is_order(reason) && !is_hunch(reason) && reason.rule != Some(Rule::ChangesRule)
            });
            return is_rule.then(|| typed.clone());
        }
        Quoted::Typed(_) => Rule::QuoteDiffers,
    };
    holds.extend(holds.iter().any(is_order).then(|| doubt.into()));
    None
}

fn reasons_to_refuse(proposal: &Proposal, fields: &Fields, facts: &Facts) -> Result<Vec<Reason>> {
    let Proposal { submitter, project, content, arrival, .. } = proposal;
    let directory = facts.reach.directory;
    let is_move = *submitter == Submitter::Move;
    let owner_corrects = *submitter == Submitter::Owner && proposal.editing.is_some();
    if let Some(pause) = facts.reach.pause_in_force(project)?.filter(|_| !owner_corrects && !is_move) {
        return Ok(vec![pause.into()]);
    }

    if let Some(stop) = directory.firm.stop().filter(|_| !owner_corrects) {
        return Ok(vec![stop]);
    }

    let no_rules = Rules::default();
    let rules = if is_move { &no_rules } else { &project.content.rules };
    let mut reasons = refusals(fields, rules, project, directory)?;
    // A restricted person's data may still be put right, and their namesake is somebody else.
    let may_be_restricted = owner_corrects || arrival.is_some_and(|arrival| arrival.is_restricted);
    let is_restriction = |reason: &Reason| reason.rule == Some(Rule::PersonRestricted);
    if reasons.iter().any(is_restriction) && (may_be_restricted || means_namesakes(fields, facts)) {
        reasons.retain(|reason| !is_restriction(reason));
    }
    let file = arrival.map_or_else(|| source::file_in(project, content), |arrival| arrival.file.clone());
    reasons.extend(inspect::source_against_policy(content, file.as_deref(), directory));
    if !is_move {
        reasons.extend(inspect::source_objections(content, file.as_deref(), rules));
    }
    if reasons.is_empty() && !may_be_restricted && directory.restricts(&facts.precedents.subjects) {
        reasons.push(Rule::PersonRestricted.into());
    }
    Ok(reasons)
}

/// Whether each restricted name in the fields is also the name of a person whom it is said to be about.
fn means_namesakes(fields: &Fields, facts: &Facts) -> bool {
    let own = Names::of(&facts.named_people);
    fields.0.iter().all(|field| {
        let theirs = own.find(field.text);
        facts.reach.directory.restricted_names.find(field.text).iter().all(|mention| theirs.contains(mention))
    })
}

fn reasons_to_hold(
    proposal: &Proposal,
    fields: &Fields,
    facts: &Facts,
    replaces: &[Record],
) -> Result<Vec<Reason>> {
    let Proposal { project, content, trust, editing, .. } = proposal;
    let rules = &project.content.rules;
    if proposal.submitter == Submitter::Move {
        let was_held = proposal.arrival.is_some_and(|arrival| arrival.is_held);
        return Ok(if was_held { inspect::held(fields, *trust, rules) } else { vec![] });
    }

    let mut holds = inspect::held(fields, *trust, rules);
    let is_of_user = facts.precedents.subjects.is_empty() || facts.precedents.is_about_user;
    let is_new_text = editing.is_none_or(|edited| edited.content.text != content.text);
    // The adapters' items are their programs' data, and never rules.
    if proposal.submitter == Submitter::Agent && is_of_user && is_new_text && !lifetime::is_lasting(content) {
        inspect::add_wishes(&mut holds, fields);
    }
    let grant = facts.reach.agent()?.map(|agent| agent.content.grant.clone()).unwrap_or_default();
    let is_users_word =
        content.source.r#type == SourceType::User && *trust == source::trust(SourceType::User);
    if grant.trust_procedures && is_users_word {
        holds.retain(|reason| reason.rule != Some(Rule::Instruction));
    }
    let is_bound = facts.reach.caller.subject.is_some();
    if !project.has_basis() && !facts.precedents.is_about_user {
        let is_of_business =
            is_bound || proposal.named.iter().any(|person| matches!(person, PersonRef::External { .. }));
        holds.extend(inspect::about_others(fields, !facts.precedents.subjects.is_empty(), is_of_business));
    }
    let changed = || replaces.iter().filter(|old| old.state_at(facts.now) == State::Active).chain(*editing);
    let conditions = [
        (Rule::Confirmed, changed().any(|old| old.confirmed)),
        (Rule::LessTrusted, changed().any(|old| !old.confirmed && old.trust > *trust)),
        // Otherwise a replacement would lift a pause, or empty the profile, without the owner.
        (Rule::OwnerMarked, changed().any(|old| !old.confirmed && (old.paused || old.pinned))),
        (Rule::ChangesRule, changed().any(|old| !old.confirmed && old.rule)),
        (Rule::ChangesFile, changed().any(Record::is_managed)),
        (Rule::ForEveryone, is_bound && changed().any(|old| old.subjects.is_empty())),
        (Rule::NamesErased, facts.precedents.names_erased && is_new_text),
        (Rule::ReviewAll, rules.review_all || grant.review_all),
    ];
    holds.extend(conditions.into_iter().filter(|(_, applies)| *applies).map(|(rule, _)| Reason::from(rule)));
    Ok(holds)
}
