//! Mempane's bridge beside the reference MCP memory server, each with 5,000 memories.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::{
    data::{Data, repository},
    medians, milliseconds, ratio, row,
    service::Service,
};

const SIZE: usize = 5_000;
const ROUNDS: usize = 200;
const REFERENCE: &str = "tests/mcp/node_modules/@modelcontextprotocol/server-memory/dist/index.js";

struct Server {
    child: Child,
    replies: BufReader<ChildStdout>,
    last_id: u64,
}

impl Server {
    fn start(command: &mut Command) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut server =
            Self { replies: BufReader::new(child.stdout.take().context("no stdout")?), child, last_id: 0 };
        server.ask("initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}))?;
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
        Ok(server)
    }

    fn send(&mut self, message: Value) -> Result<()> {
        Ok(self.child.stdin.as_mut().context("no stdin")?.write_all(format!("{message}\n").as_bytes())?)
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<()> {
        self.last_id += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}))?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        ensure!(reply.contains("\"result\""), "{method} failed: {reply}");
        Ok(())
    }

    fn time(&mut self, tool: &str, arguments: Value) -> Result<f64> {
        milliseconds(|| self.ask("tools/call", json!({"name": tool, "arguments": arguments})))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.stdin = None;
        let _ = self.child.wait();
    }
}

pub fn run(data: &Data) -> Result<()> {
    let texts = data.texts(0..SIZE + ROUNDS)?;
    let mut service = Service::start()?;
    let token = service.project("shared")?;
    let ids = service.fill_texts("shared", &texts[..SIZE])?;
    service.settle(&ids[0])?;
    let entity = |n: usize| json!({"type": "entity", "name": format!("note {n}"), "entityType": "note", "observations": [texts[n]]});
    let file = service.home.folder().join("reference.jsonl");
    std::fs::write(&file, (0..SIZE).map(|n| format!("{}\n", entity(n))).collect::<String>())?;
    let mut theirs =
        Server::start(Command::new("node").arg(repository().join(REFERENCE)).env("MEMORY_FILE_PATH", file))?;
    let mut ours = Server::start(
        Command::new(mempane_home::executable())
            .arg("mcp")
            .env("MEMPANE_HOME", service.home.folder())
            .env("MEMPANE_TOKEN", token),
    )?;

    let [own, other] = medians(ROUNDS, |round| {
        Ok([
            ours.time("remember", json!({"text": texts[SIZE + round]}))?,
            theirs.time("create_entities", json!({"entities": [entity(SIZE + round)]}))?,
        ])
    })?;
    row("The reference MCP server's write at 5,000, against ours", ratio(other, own), "at least 5 ×");
    // The reference matches a substring, so both get one word.
    let word = |round: usize| texts[round].split(|c: char| !c.is_alphabetic()).max_by_key(|word| word.len());
    let [own, other] = medians(ROUNDS, |round| {
        Ok([
            ours.time("recall", json!({"query": word(round)}))?,
            theirs.time("search_nodes", json!({"query": word(round)}))?,
        ])
    })?;
    row("The reference MCP server's search at 5,000, against ours", ratio(other, own), "at least 2 ×");
    Ok(())
}
