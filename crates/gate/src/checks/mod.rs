//! The gate's checks. Each is pure: it takes a text and returns the spans that it objects to.

pub mod behaviour;
pub mod blocked;
pub mod external;
pub mod identifiers;
pub mod people;
pub mod personal;
pub mod secrets;
mod sensitive_terms;
pub mod steering;
pub mod suspicious;

use std::ops::Range;

use mempane_protocol::Rule;

/// The range is in bytes of the view that was checked.
#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    pub rule: Rule,
    pub range: Range<usize>,
}

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($($(#[$doc:meta])* $name:ident = $source:expr;)+) => {$(
        $(#[$doc])*
        static $name: std::sync::LazyLock<mempane_domain::text::Pattern> =
            std::sync::LazyLock::new(|| mempane_domain::text::compile(&$source));
    )+};
}
pub(crate) use pattern;

/// Up to `bytes` before a place in a text.
pub fn before(text: &[u8], at: usize, bytes: usize) -> &[u8] {
    &text[at.saturating_sub(bytes)..at]
}

pub fn after(text: &[u8], at: usize, bytes: usize) -> &[u8] {
    &text[at..text.len().min(at + bytes)]
}
