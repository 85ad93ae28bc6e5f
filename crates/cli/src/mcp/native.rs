use chrono::{Local, NaiveDate};
use mempane_protocol::{
    ById, Erased, Filter, Kind, MemoryCorrect, MemoryErase, MemoryExpand, MemoryRecall, MemoryWrite, Outcome,
    PersonRef, Recalled, Result, Source, SourceType, Written, days, errors, method,
};
use serde::Deserialize;

use super::{Answer, arguments::Arguments, link::Link};
use crate::{failure, output};

#[derive(Deserialize)]
struct Claim {
    source: Option<SourceType>,
    source_ref: Option<String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Scope {
    Project,
    Personal,
}

/// Besides what `memory.recall` takes.
#[derive(Deserialize)]
struct Narrowing {
    topic: Option<String>,
    day: Option<String>,
    since: Option<String>,
    until: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Remember {
    text: String,
    scope: Option<Scope>,
    #[serde(rename = "source")]
    _source: Option<SourceType>,
    #[serde(rename = "source_ref")]
    _source_ref: Option<String>,
    kind: Option<Kind>,
    key: Option<String>,
    category: Option<String>,
    tags: Option<Vec<String>>,
    subjects: Option<Vec<PersonRef>>,
    derived_from: Option<Vec<String>>,
    quote: Option<String>,
    #[serde(default)]
    replaces: Vec<String>,
}

#[derive(Deserialize)]
struct Correct {
    id: String,
    text: String,
}

/// A reference without a type names something outside.
fn source(arguments: &Arguments) -> Result<Option<Source>> {
    let Claim { source, source_ref } = arguments.read()?;
    Ok(source
        .or(source_ref.as_ref().map(|_| SourceType::External))
        .map(|r#type| Source { r#type, r#ref: source_ref }))
}

pub fn explain(written: &Written) -> String {
    let advice = match (written.outcome, &written.review) {
        (Outcome::Held, _) | (Outcome::Duplicate, Some(_)) => {
            "\nIt is not in effect until the user approves it in Mempane. Do not reword it or try again; tell the user if it matters."
        }
        _ if written.rule == Some(true) => {
            "\nTell the user that it is now a rule, which they can undo in Mempane."
        }
        (Outcome::Refused, _) => "\nNothing was kept.",
        _ => "",
    };
    output::written(written).replace("`source.ref`", "`source_ref`") + advice
}

fn written(written: Written) -> Answer {
    Answer { is_error: written.outcome == Outcome::Refused, ..explain(&written).into() }
}

fn served(recalled: Recalled, when_empty: &str) -> Answer {
    match recalled {
        Recalled { paused: true, .. } => "Memory is paused. Carry on without it.".into(),
        Recalled { block, omitted: omitted @ 1.., .. } if block.is_empty() => {
            format!("{} left out by the limit.", output::memories(omitted))
        }
        Recalled { block, .. } if block.is_empty() => when_empty.into(),
        Recalled { block, .. } => block,
    }
    .into()
}

fn forgotten(erased: Erased) -> Result<Answer> {
    match (erased.held.is_empty(), erased.erased) {
        (false, _) => {
            Ok("Only the user can erase this memory, and has been asked. You are not given it meanwhile."
                .to_owned()
                .into())
        }
        (_, 0) => Err(errors::no_such_memory()),
        (_, count) => Ok(format!("Erased {}.", output::memories(count)).into()),
    }
}

fn personal_project(link: &mut Link) -> Result<String> {
    let personal = link
        .call::<method::ProjectList>(&Default::default())?
        .items
        .into_iter()
        .find(|project| project.personal);
    personal
        .map(|project| project.id)
        .ok_or_else(|| failure::denied("This agent is not granted Personal. Leave out `scope`."))
}

fn day(field: &str, text: Option<&str>) -> Result<Option<NaiveDate>> {
    let today = Local::now().date_naive();
    Ok(match text.unwrap_or_default().trim().to_lowercase().as_str() {
        "" => None,
        "today" => Some(today),
        "yesterday" => today.pred_opt(),
        date => {
            let wrong = |_| {
                failure::invalid(format!("`{field}` must be a day such as 2031-12-31, today or yesterday."))
            };
            Some(date.split('t').next().unwrap_or(date).parse().map_err(wrong)?)
        }
    })
}

fn narrowed(arguments: &Arguments) -> Result<MemoryRecall> {
    let Narrowing { topic, day: one_day, since, until } = arguments.read()?;
    let one_day = day("day", one_day.as_deref())?;
    let mut recall: MemoryRecall =
        arguments.without(&["topic", "day", "since", "until"]).or("query", "").read()?;
    let given = recall.filter.take().unwrap_or_default();
    let filter = Filter {
        category: topic.filter(|topic| !topic.trim().is_empty()).or(given.category.clone()),
        happened_after: day("since", since.as_deref())?.or(one_day).map(days::start),
        happened_before: day("until", until.as_deref())?
            .or(one_day)
            .and_then(|last| last.succ_opt())
            .map(days::start),
        ..given
    };
    if filter == Filter::default() && recall.query.trim().is_empty() {
        return Err(failure::invalid("Give a `query`, a `topic` or a `day`."));
    }
    Ok(MemoryRecall { filter: (filter != Filter::default()).then_some(filter), ..recall })
}

/// Nothing is lost if this fails, so it is no error.
fn older_on_its_subject(link: &mut Link, written: &Written) -> Option<String> {
    let id = written.id.clone().filter(|_| written.outcome == Outcome::Stored)?;
    let block = link.call::<method::MemoryAlike>(&ById { id }).ok()?.block;
    let advice = "If it makes one of these untrue, call `remember` again with the same text and that id as `replaces`.";
    (!block.is_empty()).then(|| format!("\n{advice}\n{block}"))
}

fn remember(link: &mut Link, arguments: &Arguments) -> Result<Answer> {
    let Remember { text, scope, kind, key, category, tags, subjects, derived_from, quote, replaces, .. } =
        arguments.read()?;

    let write = MemoryWrite {
        project: (scope == Some(Scope::Personal)).then(|| personal_project(link)).transpose()?,
        text,
        kind,
        key,
        category,
        tags,
        subjects,
        derived_from,
        quote,
        source: source(arguments)?,
        replaces: Some(replaces.clone()),
        ..Default::default()
    };
    let written = link.call::<method::MemoryWrite>(&write)?;
    let mut said = explain(&written);
    if replaces.is_empty() {
        said.extend(older_on_its_subject(link, &written));
    } else if written.outcome != Outcome::Refused && written.review.is_none() {
        let lead = if written.reasons.is_empty() { "It" } else { "The user is asked whether it" };
        said += &format!("\n{lead} replaces {}.", replaces.join(", "));
    }
    Ok(Answer { is_error: written.outcome == Outcome::Refused, ..said.into() })
}

pub fn call(link: &mut Link, tool: &str, arguments: &Arguments) -> Result<Answer> {
    match tool {
        "remember" => remember(link, arguments),
        "recall" => {
            let recall = narrowed(arguments)?;
            let recalled = if recall.query.starts_with("mem_") && recall.query.len() == 20 {
                link.call::<method::MemoryExpand>(&MemoryExpand { id: recall.query, max_tokens: None })
            } else {
                link.call::<method::MemoryRecall>(&recall)
            };
            Ok(served(recalled?, "No memory bears on that."))
        }
        "correct" => {
            let Correct { id, text } = arguments.read()?;
            let revision = link.call::<method::MemoryGet>(&ById { id: id.clone() })?.revision;
            let correction = MemoryCorrect {
                id,
                revision,
                text: Some(text),
                source: source(arguments)?,
                ..Default::default()
            };
            link.call::<method::MemoryCorrect>(&correction).map(written)
        }
        "forget" => {
            let ById { id } = arguments.read()?;
            let erasure =
                MemoryErase { ids: Some(vec![id]), with_replaced: Some(true), ..Default::default() };
            forgotten(link.call::<method::MemoryErase>(&erasure)?)
        }
        _ => Ok(served(
            link.call::<method::MemoryProfile>(&Default::default())?,
            "There are no rules yet, and nothing is pinned.",
        )),
    }
}
