//! Asks glibc's allocator to hold on to less. Elsewhere this does nothing.
#![allow(unsafe_code, reason = "these calls take no pointers, and are safe from any thread")]

/// A heap for each thread would keep free memory that `trim` cannot reach.
pub fn share_between_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    let _ = unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}

/// What was freed in the middle of the heap goes back to the system only when asked for.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    let _ = unsafe { libc::malloc_trim(0) };
}
