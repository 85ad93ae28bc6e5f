use hmac::{Hmac, KeyInit, Mac};
use mempane_protocol::{Result, errors};
use zeroize::Zeroizing;

/// The raw database key.
#[derive(Clone, PartialEq)]
pub struct Key(Zeroizing<[u8; 32]>);

impl Key {
    pub fn generate() -> Self {
        Self(Zeroizing::new(crate::random()))
    }

    /// Spaces and dashes are allowed, as people group a key when they write it down.
    pub fn from_hex(text: &str) -> Result<Self> {
        let digits = Zeroizing::new(text.replace(|c: char| c.is_whitespace() || c == '-', ""));
        let mut bytes = Zeroizing::new([0; 32]);
        hex::decode_to_slice(&*digits, &mut *bytes).map_err(|_| errors::recovery_key_malformed())?;
        Ok(Self(bytes))
    }

    pub fn to_hex(&self) -> Zeroizing<String> {
        Zeroizing::new(hex::encode(*self.0))
    }

    pub fn owner_token(&self) -> String {
        let mut mac = Hmac::<sha2::Sha256>::new_from_slice(&*self.0).expect("HMAC takes a key of any length");
        mac.update(b"mempane owner token");
        format!("mempane_{}", hex::encode(mac.finalize().into_bytes()))
    }
}
