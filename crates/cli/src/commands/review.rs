use std::{collections::BTreeSet, io::IsTerminal, process::ExitCode};

use mempane_protocol::{
    Decided, Decision, Result, ReviewDecide, ReviewItem, ReviewList, ReviewPage, ReviewType, limits, method,
};

use crate::{
    context::{Context, ask},
    output,
};

#[derive(clap::Args)]
pub struct Review {
    /// Only this project's items
    #[arg(long, short, global = true)]
    project: Option<String>,
    /// Of a `due` item, decide on this memory alone; of a `rules` item, make this one a rule
    #[arg(long = "only", value_name = "MEMORY", global = true)]
    memories: Vec<String>,
    /// Also decide on the items that are held for the same reason, from the same agent and in the same project
    #[arg(long, global = true, conflicts_with = "memories")]
    like: bool,
    /// Without one, it goes through the items with you
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the open items
    List,
    /// Approve items; of a contradiction, keep the newer
    Approve {
        #[arg(required = true)]
        ids: Vec<String>,
        /// Approve one item with this text instead
        #[arg(long, allow_hyphen_values = true)]
        text: Option<String>,
    },
    /// Reject items; of a contradiction, keep the older
    Reject {
        #[arg(required = true)]
        ids: Vec<String>,
        /// Do not ask before erasing the several memories of a `due` item
        #[arg(long, short)]
        yes: bool,
    },
    /// Keep the memories of items, without serving them
    Archive {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Say that both sides of a contradiction are true
    KeepBoth {
        #[arg(required = true)]
        ids: Vec<String>,
    },
}

/// With `»` and `«` around what the gate objects to.
fn marked(item: &ReviewItem) -> String {
    let in_text = item.reasons.iter().filter(|reason| reason.field.as_deref() == Some("text"));
    let spans: Vec<_> = in_text.filter_map(|reason| reason.span.as_ref()).collect();
    let mut marked = String::new();
    let mut is_open = false;
    for (at, c) in (0..).zip(item.proposed.text.chars()) {
        let is_inside = spans.iter().any(|span| (span.start..span.end).contains(&at));
        if std::mem::replace(&mut is_open, is_inside) != is_inside {
            marked.push(if is_inside { '»' } else { '«' });
        }
        marked.push(c);
    }
    marked + if is_open { "«" } else { "" }
}

fn describe_proposal(part: &ReviewItem) -> String {
    let text = output::short(&part.proposed.text);
    let what = match (part.r#type, part.current.first()) {
        (ReviewType::Edit, _) => {
            format!("file under {}: {text}", part.proposed.category.as_deref().unwrap_or_default())
        }
        (ReviewType::Contradiction, Some(old)) => format!("replace: {}\n    with: {text}", old.text),
        _ => format!("sum up {} as: {}", part.proposed.derived_from.len(), part.proposed.text),
    };
    format!("\n  {}  {what}", part.id)
}

fn describe(item: &ReviewItem) -> String {
    if let Some(parts) = &item.parts {
        let who = item.actor_name.as_deref().unwrap_or(&item.actor);
        let proposals: String = parts.iter().map(describe_proposal).collect();
        return format!(
            "{}  {} from {who}{proposals}\n",
            item.id,
            output::count(parts.len(), "proposal", "proposals")
        );
    }
    let offers_rules = item.r#type == ReviewType::Rules;
    if let Some(members) = item.members.as_ref().filter(|members| offers_rules || members.len() > 1) {
        let tick = |id: &String| match &item.unticked {
            Some(unticked) if unticked.contains(id) => "[ ] ",
            Some(_) => "[x] ",
            None => "",
        };
        let rows: String = members
            .iter()
            .map(|memory| format!("\n  {}{}  {}", tick(&memory.id), memory.id, output::short(&memory.text)))
            .collect();
        let more = Some(item.memories.len() - members.len())
            .filter(|more| *more > 0)
            .map(|more| format!("\n  and {more} more"));
        let count = output::memories(item.memories.len());
        return format!(
            "{}  {count} {}{rows}{}{}\n",
            item.id,
            if offers_rules { "to make rules of" } else { "due" },
            more.unwrap_or_default(),
            output::reasons(&item.reasons)
        );
    }
    let who = item.actor_name.as_deref().unwrap_or(&item.actor);
    let current =
        item.current.iter().map(|memory| format!("\n  now: {} ({})", memory.text, output::source(memory)));
    let origin = match &item.proposed.file {
        Some(file) => {
            format!("{} {}", if file.line.is_some() { "still in" } else { "taken out of" }, file.path)
        }
        None => format!("from {who}, {}", output::source(&item.proposed)),
    };
    let heading = format!("{}  {} {origin}", item.id, item.r#type);
    format!(
        "{heading}\n  {}{}{}\n",
        marked(item),
        current.collect::<String>(),
        output::reasons(&item.reasons)
    )
}

fn outcome(decided: &Decided) -> String {
    let missing =
        (!decided.not_found.is_empty()).then(|| format!("\nNot found: {}", decided.not_found.join(", ")));
    format!(
        "Decided {}.{}{}{}",
        output::count(decided.changed, "item", "items"),
        missing.unwrap_or_default(),
        output::reasons(&decided.reasons),
        output::way_back(&decided.undo)
    )
}

/// One item can stand for hundreds of memories, so rejecting it shows them and asks.
fn confirm_erasing_several(context: &mut Context, params: &ReviewDecide) -> Result<()> {
    let due = ReviewList {
        group: Some(mempane_protocol::ReviewGroup::Due),
        limit: Some(limits::PAGE),
        ..Default::default()
    };
    let mut items = context.call::<method::ReviewList>(&due)?.items;
    items
        .retain(|item| params.ids.contains(&item.id) && item.memories.len() > 1 && params.memories.is_none());
    if items.is_empty() {
        return Ok(());
    }
    let ids = Some(items.into_iter().flat_map(|item| item.memories).collect());
    let preview = context.call::<method::MemoryErase>(&mempane_protocol::MemoryErase {
        ids,
        dry_run: Some(true),
        ..Default::default()
    })?;
    eprintln!("{}", output::visible(&output::erasure(&preview)));
    crate::context::confirm("This cannot be undone. Erase?", false)
}

fn decide(context: &mut Context, params: &ReviewDecide) -> Result<bool> {
    let decided = context.call::<method::ReviewDecide>(params)?;
    context.print(&decided, outcome)?;
    Ok(decided.not_found.is_empty() && decided.refused.is_empty())
}

fn open_items(context: &mut Context, project: Option<String>) -> Result<ReviewPage> {
    context.call::<method::ReviewList>(&ReviewList {
        project,
        limit: Some(limits::PAGE),
        ..Default::default()
    })
}

fn with_like_ones(context: &mut Context, ids: Vec<String>) -> Result<Vec<String>> {
    let items = open_items(context, None)?.items;
    let likes: Vec<_> =
        items.iter().filter(|item| ids.contains(&item.id)).filter_map(|item| item.like.as_ref()).collect();
    let others = items.iter().filter(|item| item.like.as_ref().is_some_and(|like| likes.contains(&like)));
    Ok(ids.iter().chain(others.map(|item| &item.id)).cloned().collect())
}

/// Returns the items that are left to go through one by one.
fn decide_like_ones(context: &mut Context, mut items: Vec<ReviewItem>) -> Result<Vec<ReviewItem>> {
    let likes: BTreeSet<_> = items.iter().filter_map(|item| item.like.clone()).collect();
    for like in likes.into_iter().map(Some) {
        let alike: Vec<_> = items.iter().filter(|item| item.like == like).collect();
        if alike.len() < 2 {
            continue;
        }
        alike.iter().for_each(|item| eprint!("\n{}", output::visible(&describe(item))));
        let decision = match ask(&format!(
            "These {} are alike: [a]pprove all, [r]eject all, [o]ne by one?",
            alike.len()
        ))
        .as_deref()
        {
            Some("a") => Decision::Approve,
            Some("r") => Decision::Reject,
            _ => continue,
        };
        let ids = alike.iter().map(|item| item.id.clone()).collect();
        decide(context, &ReviewDecide { ids, decision, text: None, memories: None })?;
        items.retain(|item| item.like != like);
    }
    Ok(items)
}

fn walk_through(context: &mut Context, items: Vec<ReviewItem>) -> Result<()> {
    for item in decide_like_ones(context, items)? {
        eprintln!("\n{}", output::visible(&describe(&item)));
        let choices = match item.r#type {
            ReviewType::Contradiction => "[a] keep the newer, [r] keep the older, [b]oth are true",
            ReviewType::Rules => "[a] make the ticked ones rules, [r] keep them all as notes",
            ReviewType::Batch => "[a]pprove all, [r]eject all",
            ReviewType::Forget => "[a] erase it, [r] keep it",
            ReviewType::Due if item.memories.len() > 1 => "[a] keep them all, [r] erase them all",
            ReviewType::Due | ReviewType::Recheck => "[a] keep it, [e]dit and keep, [r] erase it",
            _ => "[a]pprove, [e]dit and approve, [r]eject",
        };
        let (decision, text) = match ask(&format!("{choices}, [s]kip, [q]uit?")).as_deref() {
            Some("a") => (Decision::Approve, None),
            Some("r") => (Decision::Reject, None),
            Some("b") if choices.contains("[b]") => (Decision::KeepBoth, None),
            Some("e") if choices.contains("[e]") => match ask("New text:").filter(|text| !text.is_empty()) {
                Some(text) => (Decision::Approve, Some(text)),
                None => continue,
            },
            Some("q") | None => break,
            Some(_) => continue,
        };
        let params = ReviewDecide { ids: vec![item.id], decision, text, memories: None };
        if decision != Decision::Reject || confirm_erasing_several(context, &params).is_ok() {
            decide(context, &params)?;
        }
    }
    Ok(())
}

pub fn run(context: &mut Context, review: Review) -> Result<ExitCode> {
    let asks = matches!(review.command, Some(Command::Reject { yes: false, .. }));
    let (ids, decision, text) = match review.command {
        Some(Command::Approve { ids, text }) => (ids, Decision::Approve, text),
        Some(Command::Reject { ids, .. }) => (ids, Decision::Reject, None),
        Some(Command::Archive { ids }) => (ids, Decision::Archive, None),
        Some(Command::KeepBoth { ids }) => (ids, Decision::KeepBoth, None),
        listing => {
            let page = open_items(context, review.project)?;
            eprint!("{}", output::visible(&super::answer::all_waiting(context)?));
            if listing.is_none() && !context.json && page.total > 0 && std::io::stdin().is_terminal() {
                walk_through(context, page.items)?;
            } else {
                context.print(&page, |page| {
                    page.items
                        .iter()
                        .map(describe)
                        .chain([format!("{} to review.", output::count(page.total, "item", "items"))])
                        .collect::<Vec<_>>()
                        .join("\n")
                })?;
            }
            return Ok(ExitCode::SUCCESS);
        }
    };
    let ids = if review.like { with_like_ones(context, ids)? } else { ids };
    let params = ReviewDecide { ids, decision, text, memories: super::given(review.memories) };
    if asks {
        confirm_erasing_several(context, &params)?;
    }
    decide(context, &params).map(output::exit_code)
}
