//! A cursor is the sort key of a page's last row, so rows that come or go meanwhile shift nothing.

use mempane_protocol::{Result, errors, limits};

const DEFAULT_LIMIT: u32 = 100;

pub fn limit(limit: Option<u32>) -> Result<usize> {
    match limit.unwrap_or(DEFAULT_LIMIT) {
        limit if limit > limits::PAGE => Err(errors::over_limit("limit", limits::PAGE)),
        limit => Ok(limit as usize),
    }
}

pub fn parse_cursor<const N: usize>(cursor: Option<&str>) -> Result<Option<[i64; N]>> {
    let parse = |cursor: &str| {
        let parts = cursor.split('_').map(|part| part.parse().ok()).collect::<Option<Vec<i64>>>();
        parts.and_then(|parts| parts.try_into().ok()).ok_or_else(errors::cursor_unknown)
    };
    cursor.map(parse).transpose()
}

/// Given one row more than the limit, drops it and returns the cursor for the next page.
pub fn cut<T, const N: usize>(
    rows: &mut Vec<T>,
    limit: usize,
    key: impl Fn(&T) -> [i64; N],
) -> Option<String> {
    let has_more = rows.len() > limit;
    rows.truncate(limit);
    rows.last().filter(|_| has_more).map(|row| key(row).map(|part| part.to_string()).join("_"))
}

/// Relevance shifts with time and use, so this cursor counts rows, among the matches that the first page had.
#[derive(Clone, Copy, Default)]
pub struct RankCursor {
    pub rows: usize,
    pub matches: usize,
    pub newest: i64,
}

impl RankCursor {
    /// Takes matches that are gone to have been on earlier pages: a row may then come twice, but none is skipped.
    pub fn rows_left_of(&self, matches: usize) -> usize {
        self.rows.saturating_sub(self.matches.saturating_sub(matches))
    }

    pub fn parts(&self) -> [i64; 3] {
        [self.rows as i64, self.matches as i64, self.newest]
    }
}

impl From<[i64; 3]> for RankCursor {
    fn from([rows, matches, newest]: [i64; 3]) -> Self {
        let count = |number: i64| number.clamp(0, u32::MAX.into()) as usize;
        Self { rows: count(rows), matches: count(matches), newest }
    }
}
