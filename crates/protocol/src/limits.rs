//! Past a limit the answer is quick, names it, and changes nothing.

pub const TEXT_BYTES: usize = 64 * 1024;
/// Names, tags, keys, references and every other short field.
pub const LABEL_BYTES: usize = 2 * 1024;
pub const LABELS_PER_FIELD: usize = 100;
pub const QUERY_BYTES: usize = 8 * 1024;
pub const REQUEST_BYTES: usize = 16 * 1024 * 1024;
pub const JSON_DEPTH: usize = 64;
pub const BATCH: usize = 1_000;
pub const MANAGED_FILE_BYTES: u64 = 1024 * 1024;
pub const PROPOSALS: usize = 200;
pub const PAGE: u32 = 1_000;
pub const CONNECTIONS: usize = 256;
pub const WRITES_PER_MINUTE: usize = 20_000;
pub const PENDING_PER_AGENT: u32 = 5_000;
pub const EXTERNAL_CHARS: usize = 500;
/// For a project that states a purpose.
pub const PROPOSED_RETENTION_DAYS: u32 = 730;
pub const IMPORT_BYTES: u64 = 2 << 30;
/// A policy, or an officer's request.
pub const POLICY_BYTES: u64 = 256 * 1024;
/// In each of a policy's lists.
pub const POLICY_ENTRIES: usize = 1_000;
/// An answer, a status report or a receipt.
pub const ANSWER_BYTES: u64 = 64 << 20;
pub const SIGNED_LOG_BYTES: u64 = 2 << 30;
pub const COLLECTED_FILES: usize = 10_000;
/// The most that a lifetime or a retention period can be.
pub const LONGEST_DAYS: u32 = 36_500;

/// RFC 3339 has four digits for the year, and dates are added to.
pub fn is_writable(time: crate::Time) -> bool {
    (1..9999).contains(&chrono::Datelike::year(&time))
}

/// A far expiry is a way of saying "never", so it is brought into range rather than refused.
pub fn writable(time: crate::Time) -> crate::Time {
    let bounds = [0, 253_370_764_799]
        .map(|seconds| crate::Time::from_timestamp(seconds, 0).expect("both are in range"));
    time.clamp(bounds[0], bounds[1])
}
