//! The prompt hook as a client runs it, against the least that any hook costs: a process's start and a recall.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::{data::Data, milliseconds, percentile, ratio, row, service::Service};

const SIZE: usize = 100_000;
const ROUNDS: usize = 300;
const PROMPTS_IN_A_SESSION: usize = 20;

fn run_mempane(service: &Service, arguments: &[&str], input: &str) -> Result<String> {
    let folder = service.home.folder();
    let mut command = Command::new(mempane_home::executable());
    command.args(arguments).env_clear().env("MEMPANE_HOME", folder).env("HOME", folder.join("user"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    child.stdin.take().context("stdin is piped")?.write_all(input.as_bytes())?;
    let finished = child.wait_with_output()?;
    ensure!(finished.status.success(), "`mempane {}` failed", arguments.join(" "));
    Ok(String::from_utf8(finished.stdout)?)
}

pub fn run(data: &Data) -> Result<()> {
    let mut service = Service::start()?;
    let workplace = tempfile::tempdir()?;
    let mut agent = service.agent("large")?;
    service.call("project.link", json!({"project": "large", "path": workplace.path()}))?;
    let ids = service.fill_texts("large", &data.texts(0..SIZE)?)?;
    service.settle(&ids[0])?;
    run_mempane(&service, &["connect", "claude-code", "--yes"], "")?;
    agent.call_json("memory.recall", &json!({"query": "hiking"}))?;

    let (mut starts, mut prompts, mut baselines) = (Vec::new(), Vec::new(), Vec::new());
    let mut answered = 0;
    for (round, question) in data.questions()?.iter().take(ROUNDS).enumerate() {
        let mut hook = |name: &str| {
            let session = format!("session {}", round / PROMPTS_IN_A_SESSION);
            let event = json!({"hook_event_name": name, "session_id": session, "cwd": workplace.path(), "prompt": question});
            let answer = run_mempane(&service, &["hook", "claude-code"], &event.to_string())?;
            ensure!(!answer.contains("systemMessage"), "the hook gave up: {answer}");
            answered += usize::from(name == "UserPromptSubmit" && !answer.is_empty());
            Ok(())
        };
        if round % PROMPTS_IN_A_SESSION == 0 {
            starts.push(milliseconds(|| hook("SessionStart"))?);
        }
        prompts.push(milliseconds(|| hook("UserPromptSubmit"))?);
        baselines.push(milliseconds(|| {
            run_mempane(&service, &["--version"], "")?;
            Ok(agent.call_json("memory.recall", &json!({"query": question}))?)
        })?);
    }
    for (name, share, goal) in [("median", 0.5, "at most 3 ×"), ("95th percentile", 0.95, "")] {
        let measure =
            format!("The prompt hook at 100,000, against `mempane --version` plus a recall: {name}");
        row(&measure, ratio(percentile(&prompts, share), percentile(&baselines, share)), goal);
    }
    row("Those prompts that got memories", crate::share(answered, ROUNDS), "");
    row("The start hook at 100,000", format!("{:.0} ms", percentile(&starts, 0.5)), "");
    Ok(())
}
