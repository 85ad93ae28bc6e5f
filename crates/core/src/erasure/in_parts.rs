//! An erasure needs as much room in the write-ahead log as it erases. On a full disk, a large one goes a few memories at a time.

use mempane_protocol::{Erased, Error, Request, Result};

use super::Plan;
use crate::{
    Caller, Core,
    store::{json, memories, tombstones::Severity},
};

const MEMORIES_AT_A_TIME: usize = 8;

impl Core {
    /// `None` for a request that cannot be split.
    pub(crate) fn erase_in_parts(&mut self, caller: &Caller, request: &Request) -> Option<Result<String>> {
        let (mut preview, mut rest) = (request.clone(), request.clone());
        let severity = match (&mut preview, &mut rest) {
            (Request::MemoryErase(preview), _) => {
                preview.dry_run = Some(true);
                Some(Severity::Hold)
            }
            (Request::ProjectReset(preview), Request::ProjectReset(rest))
            | (Request::ProjectDelete(preview), Request::ProjectDelete(rest)) => {
                (preview.dry_run, rest.expect) = (Some(true), None);
                None
            }
            _ => return None,
        };
        let rest = (!matches!(rest, Request::MemoryErase(_))).then_some(rest);
        Some(self.erase_previewed(caller, preview, severity, rest))
    }

    fn erase_previewed(
        &mut self,
        caller: &Caller,
        preview: Request,
        severity: Option<Severity>,
        rest: Option<Request>,
    ) -> Result<String> {
        let previewed: Erased = serde_json::from_str(&self.serve(caller, preview)?)
            .map_err(|error| Error::storage(error.to_string()))?;
        // What derives from the others comes last, and so goes first.
        for part in previewed.ids.rchunks(MEMORIES_AT_A_TIME) {
            self.transact(caller, true, |op| {
                Plan::new(op, memories::get_all(op.db, part)?)?.execute(op, severity)
            })?;
        }
        rest.map(|rest| self.serve(caller, rest)).transpose()?;
        Ok(json(&Erased { preview: None, details: None, ..previewed }))
    }
}
