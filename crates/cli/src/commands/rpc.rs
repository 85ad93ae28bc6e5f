use std::{
    io::{self, BufRead, BufReader, Write},
    sync::Arc,
};

use mempane_client::Identity;
use mempane_home::Home;
use mempane_protocol::{ErrorCode, Hello, Result};

use crate::{
    context::{self, Context},
    failure, output,
};

#[derive(clap::Args)]
pub struct Rpc {
    /// Act as the owner, unless MEMPANE_TOKEN is set
    #[arg(long)]
    owner: bool,
    /// Bind the connection to this project
    #[arg(long, short)]
    project: Option<String>,
    /// Name the session
    #[arg(long)]
    session: Option<String>,
}

/// Requests are answered in order, so the reply to this one means that all others are through.
const LAST_ID: &str = "\"end of mempane rpc's input\"";

pub fn run(_: &mut Context, command: Rpc) -> Result<()> {
    let home = Home::locate()?;
    if Identity::of_agent(&home).is_none() && !command.owner {
        return Err(failure::new(
            ErrorCode::Unauthenticated,
            "Set MEMPANE_TOKEN to a token from `mempane agent create`, or add --owner.",
        ));
    }
    let hello = Hello { project: command.project, session: command.session, ..Default::default() };
    let replies = Arc::new(context::sign_in(&home, None, hello)?.0.into_stream());
    let stream = Arc::clone(&replies);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        let mut requests = &*stream;
        // Not `io::copy`, which may splice, and so hold back a line until more arrives.
        while let Some(chunk) = input.fill_buf().ok().filter(|chunk| !chunk.is_empty()) {
            let length = chunk.len();
            requests.write_all(chunk)?;
            input.consume(length);
        }
        requests.write_all(format!("\n{{\"id\":{LAST_ID},\"method\":\"service.status\"}}\n").as_bytes())
    });
    let last_reply = format!("{{\"jsonrpc\":\"2.0\",\"id\":{LAST_ID}");
    for line in BufReader::new(&*replies).lines().map_while(io::Result::ok) {
        if line.starts_with(&last_reply) {
            return Ok(());
        }
        output::raw((line + "\n").as_bytes())?;
    }
    Err(failure::unavailable("The service closed the connection."))
}
