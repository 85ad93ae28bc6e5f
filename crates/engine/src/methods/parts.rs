//! An export is made a part at a time. Streamed, each part is a read of its own, so a slow client holds nobody up, and
//! nothing is sent that was withdrawn meanwhile. Otherwise all parts are one read.

use mempane_protocol::{Exported, Part, Result};

use crate::{context::ReadContext, transactions::Call};

/// Where an export stands.
pub trait InParts: Sized {
    fn opening(&self) -> String;
    /// With where the export stands after it. It changes nothing, since a read may be done again.
    fn next_part(&self, cx: &ReadContext) -> Result<Option<(String, Self)>>;
    fn closing(&self) -> String;
    fn entries(&self) -> u32;
}

pub fn export<E: InParts>(
    call: &Call,
    stream: Option<bool>,
    begin: impl Fn(&ReadContext) -> Result<E>,
) -> Result<Exported> {
    if stream != Some(true) {
        return call.read(|cx| whole(cx, begin(cx)?));
    }
    let mut export = call.read(&begin)?;
    send(call, export.opening())?;
    while let Some((part, rest)) = call.read(|cx| export.next_part(cx))? {
        send(call, part)?;
        export = rest;
    }
    send(call, export.closing())?;
    Ok(Exported { content: String::new(), entries: export.entries() })
}

fn send(call: &Call, content: String) -> Result<()> {
    let part = Part { content };
    while !part.content.is_empty() && !(call.send_part)(&part)? {
        call.progress.check()?;
    }
    Ok(())
}

fn whole<E: InParts>(cx: &ReadContext, mut export: E) -> Result<Exported> {
    let mut content = export.opening();
    while let Some((part, rest)) = export.next_part(cx)? {
        content += &part;
        export = rest;
    }
    Ok(Exported { content: content + &export.closing(), entries: export.entries() })
}
