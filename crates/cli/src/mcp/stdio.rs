//! Stdio for the MCP library, which drops a line that it cannot parse and so leaves the client waiting.

use std::{
    io::{self, Write},
    pin::Pin,
    task::{Context, Poll},
};

use mempane_protocol::rpc;
use rmcp::model::ClientJsonRpcMessage;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};

fn print(lines: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(lines).and_then(|()| stdout.flush())
}

/// Prints whole lines, so that an answer of ours never lands inside one of the library's.
#[derive(Default)]
struct WholeLines(Vec<u8>);

impl AsyncWrite for WholeLines {
    fn poll_write(mut self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.0.extend(bytes);
        let whole = self.0.iter().rposition(|byte| *byte == b'\n').map_or(0, |at| at + 1);
        Poll::Ready(print(self.0.drain(..whole).as_slice()).map(|()| bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

/// The error for a line that the library would drop. A notification gets none.
fn objection(line: &[u8]) -> Option<String> {
    let error = serde_json::from_slice::<ClientJsonRpcMessage>(line).err()?;
    match serde_json::from_slice::<serde_json::Value>(line) {
        Ok(message) if message.get("method").is_some() && message.get("id").is_none() => None,
        Ok(_) => Some(rpc::malformed_line(line, &error)),
        Err(error) => Some(rpc::malformed_line(line, &error)),
    }
}

pub fn answering_malformed_lines() -> (impl AsyncRead + Send + Unpin, impl AsyncWrite + Send + Unpin) {
    let (mut sound_lines, for_library) = tokio::io::duplex(1 << 16);
    tokio::spawn(async move {
        let mut lines = BufReader::new(tokio::io::stdin()).split(b'\n');
        while let Some(line) = lines.next_segment().await? {
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            match objection(line) {
                _ if line.is_empty() => {}
                Some(error) => print(error.as_bytes())?,
                None => sound_lines.write_all(&[line, b"\n"].concat()).await?,
            }
        }
        Ok::<_, io::Error>(())
    });
    (for_library, WholeLines::default())
}
