//! Keyed hashes, by which the store finds a text without keeping it twice.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub type Hash = [u8; 16];

/// The key of every hash in the store. It is not the database key, so that rotating that one changes no hash.
#[derive(Clone)]
pub struct Secret(Hmac<Sha256>);

impl Secret {
    pub fn new(bytes: &[u8]) -> Self {
        Self(Hmac::new_from_slice(bytes).expect("HMAC takes a key of any length"))
    }

    pub fn hash<P: AsRef<[u8]>>(&self, purpose: &'static str, parts: &[P]) -> Hash {
        let mut mac = self.0.clone();
        for part in std::iter::once(purpose.as_bytes()).chain(parts.iter().map(AsRef::as_ref)) {
            mac.update(&(part.len() as u64).to_le_bytes());
            mac.update(part);
        }
        mac.finalize().into_bytes()[..16].try_into().expect("SHA-256 has 32 bytes")
    }
}
