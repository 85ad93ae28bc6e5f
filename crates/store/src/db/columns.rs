use std::str::FromStr;

use mempane_domain::{Managed, from_micros};
use mempane_protocol::Time;
use rusqlite::{Row, types::Type};

/// Columns of the types that the store uses throughout.
pub(crate) trait Columns {
    fn time(&self, index: usize) -> rusqlite::Result<Time>;
    fn maybe_time(&self, index: usize) -> rusqlite::Result<Option<Time>>;
    fn word<T: FromStr<Err = mempane_protocol::Error>>(&self, index: usize) -> rusqlite::Result<T>;
    fn managed(&self, index: usize) -> rusqlite::Result<Managed>;
    /// Separated by spaces.
    fn ids<Id: From<String>>(&self, index: usize) -> rusqlite::Result<Vec<Id>>;
    fn json<T: serde::de::DeserializeOwned>(&self, index: usize) -> rusqlite::Result<T>;
}

impl Columns for Row<'_> {
    fn time(&self, index: usize) -> rusqlite::Result<Time> {
        self.get(index).map(from_micros)
    }

    fn maybe_time(&self, index: usize) -> rusqlite::Result<Option<Time>> {
        Ok(self.get::<_, Option<i64>>(index)?.map(from_micros))
    }

    fn word<T: FromStr<Err = mempane_protocol::Error>>(&self, index: usize) -> rusqlite::Result<T> {
        self.get_ref(index)?.as_str()?.parse().map_err(|error| unreadable(index, error))
    }

    fn managed(&self, index: usize) -> rusqlite::Result<Managed> {
        Ok(match self.get(index)? {
            0 => Managed::No,
            1 => Managed::Served,
            _ => Managed::Unapproved,
        })
    }

    fn ids<Id: From<String>>(&self, index: usize) -> rusqlite::Result<Vec<Id>> {
        let ids = self.get_ref(index)?.as_str_or_null()?.unwrap_or_default();
        Ok(ids.split_whitespace().map(|id| id.to_owned().into()).collect())
    }

    fn json<T: serde::de::DeserializeOwned>(&self, index: usize) -> rusqlite::Result<T> {
        let bytes = self.get_ref(index)?.as_bytes_or_null()?.unwrap_or(b"null");
        serde_json::from_slice(bytes).map_err(|error| unreadable(index, error))
    }
}

fn unreadable(index: usize, error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(index, Type::Text, Box::new(error))
}
