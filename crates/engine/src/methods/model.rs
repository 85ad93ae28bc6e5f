//! The store's side of the sentence model: which one it is, and the memories that wait for a vector.

use mempane_domain::{MemoryId, Record};
use mempane_gate::Text;
use mempane_protocol::{Action, IndexStatus, Result};
use mempane_store::vectors;

use crate::{
    context::{ReadContext, WriteContext, audit},
    indexes::StoreVersion,
    transactions::Call,
};

pub struct Unencoded {
    id: MemoryId,
    revision: u32,
    pub text: String,
}

/// Where the search for memories without a vector goes on.
#[derive(Default)]
pub struct VectorSearch {
    below: Option<i64>,
    /// When it last found none.
    done_at: Option<StoreVersion>,
}

impl VectorSearch {
    pub fn next(&mut self, call: &Call, limit: u32) -> Result<Vec<Unencoded>> {
        let version = call.store.committed().version;
        if self.done_at == Some(version) {
            return Ok(vec![]);
        }
        let below = self.below.unwrap_or(i64::MAX);
        let found = call.survey(|cx| {
            (vectors::count_missing(cx.db)? > 0).then(|| vectors::missing(cx.db, below, limit)).transpose()
        })?;
        self.done_at = found.is_none().then_some(version);
        let records = found.unwrap_or_default();
        self.below = records.last().map(|last| last.n).filter(|_| records.len() == limit as usize);
        let unencoded = |record: Record| Unencoded {
            id: record.id,
            revision: record.revision,
            text: record.content.text,
        };
        Ok(records.into_iter().map(unencoded).collect())
    }
}

pub fn index_status(cx: &ReadContext) -> Result<IndexStatus> {
    Ok(IndexStatus { pending: vectors::count_missing(cx.db)? })
}

pub fn choose(cx: &WriteContext, choice: Option<&str>) -> Result<()> {
    if vectors::model(cx.db)?.as_deref() == choice {
        return Ok(());
    }
    let choice = choice.map(|choice| cx.screen(Text::short("folder", choice.into()))).transpose()?;
    vectors::choose_model(cx.db, choice.as_ref())?;
    cx.directory()?.projects.iter().for_each(|project| cx.discard_index(&project.id));
    audit::entry(Action::Settings).log(cx)
}

pub fn store_vectors<'a>(
    cx: &WriteContext,
    encoded: impl IntoIterator<Item = (&'a Unencoded, Vec<f32>)>,
) -> Result<()> {
    encoded
        .into_iter()
        .try_for_each(|(memory, vector)| vectors::put(cx.db, &memory.id, memory.revision, &vector))
}
