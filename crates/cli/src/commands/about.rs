use mempane_protocol::{
    About, AboutGet, Elsewhere, Product, ProductTold, Result, SinceLastPaste, Topic, method,
};

use crate::{context::Context, output};

#[derive(clap::Args)]
pub struct Command {
    /// [default: Personal]
    #[arg(long, short)]
    project: Option<String>,
    /// Also show what is under private topics
    #[arg(long)]
    private: bool,
    /// Say that you have pasted its message into chatgpt, claude, gemini or copilot
    #[arg(long, value_name = "PRODUCT")]
    told: Option<Product>,
}

fn topic(topic: &Topic, shows_private: bool) -> String {
    let mut text = format!("{} ({})", topic.name.as_deref().unwrap_or("Unfiled"), topic.count);
    if let Some(viewers) = &topic.seen_by {
        let names: Vec<_> = viewers.iter().map(|viewer| viewer.name.as_str()).collect();
        text += &format!(
            ", private: given to {}",
            if names.is_empty() { "no assistant".into() } else { names.join(", ") }
        );
    }
    let shown = topic.memories.iter().filter(|_| shows_private || !topic.private);
    shown.fold(text, |text, memory| format!("{text}\n  {}  {}", memory.id, output::short(&memory.text)))
}

fn elsewhere(own: &Elsewhere) -> Option<String> {
    let name = own.product.name();
    let message = (!own.message.is_empty()).then(|| format!("Paste this into {name}:\n{}", own.message));
    let erased = (own.erased > 0).then(|| {
        format!(
            "{name} may still have {} that you deleted. Import its list again to see which.",
            output::memories(own.erased)
        )
    });
    message.into_iter().chain(erased).reduce(|one, other| format!("{one}\n{other}"))
}

fn describe(about: &About, shows_private: bool) -> String {
    let heading =
        format!("{} about {}.", output::memories(about.total), about.name.as_deref().unwrap_or("you"));
    let names: Vec<_> = about.people.iter().map(|person| person.name.as_str()).collect();
    let people = (!names.is_empty()).then(|| format!("Other people: {}", names.join(", ")));
    let doubts = about.doubts.iter().map(|doubt| {
        let ids: Vec<_> = doubt.memories.iter().map(|memory| memory.id.as_str()).collect();
        format!("\n  {}: {}", doubt.kind, ids.join(", "))
    });
    let doubts = (!about.doubts.is_empty()).then(|| format!("In doubt:{}", doubts.collect::<String>()));
    let topics = about.topics.iter().map(|own| topic(own, shows_private));
    let parts = [heading].into_iter().chain(topics).chain(people).chain(doubts);
    parts.chain(about.products.iter().filter_map(elsewhere)).collect::<Vec<_>>().join("\n\n")
}

pub fn since_last_paste(since: &SinceLastPaste) -> String {
    let SinceLastPaste { unchanged, new, changed, gone, unheeded } = since;
    let mut text = format!("\nSince its last list: {unchanged} unchanged, {new} new.");
    text.extend(
        changed.iter().map(|own| {
            format!("\nChanged: {} → {}", output::short(&own.before.text), output::short(&own.now))
        }),
    );
    text.extend(gone.iter().map(|own| format!("\nNo longer there: {}", output::short(&own.text))));
    text.extend(
        unheeded
            .iter()
            .map(|line| format!("\nStill there, though corrected or deleted here: {}", output::short(line))),
    );
    text
}

pub fn run(context: &mut Context, command: Command) -> Result<()> {
    let Command { project, private, told } = command;
    match told {
        Some(product) => context.show::<method::ProductTold>(&ProductTold { product, project }, |counted| {
            format!("{} has been told of {}.", product.name(), output::memories(counted.changed))
        }),
        None => context.show::<method::AboutGet>(&AboutGet { project, ..Default::default() }, |about| {
            describe(about, private)
        }),
    }
}
