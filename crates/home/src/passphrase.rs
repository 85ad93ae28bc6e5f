//! Wraps a secret with a passphrase: Argon2id, then XChaCha20-Poly1305.

use argon2::{Algorithm, Argon2, Params, Version};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, aead::Aead};
use mempane_protocol::{Error, Result, errors};
use zeroize::Zeroizing;

const MIN_CHARS: usize = 8;

/// The costs are recorded, so that they can rise without locking anyone out.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Wrapped {
    memory_kib: u32,
    passes: u32,
    #[serde(with = "hex")]
    salt: [u8; 16],
    #[serde(with = "hex")]
    nonce: [u8; 24],
    #[serde(with = "hex")]
    sealed: Vec<u8>,
}

impl Wrapped {
    pub fn seal(secret: &str, passphrase: &str) -> Result<Self> {
        if passphrase.chars().count() < MIN_CHARS {
            return Err(errors::passphrase_too_short(MIN_CHARS));
        }
        let mut wrapped = Self {
            memory_kib: 64 * 1024,
            passes: 3,
            salt: crate::random(),
            nonce: crate::random(),
            sealed: vec![],
        };
        wrapped.sealed = wrapped
            .cipher(passphrase)?
            .encrypt(&wrapped.nonce.into(), secret.as_bytes())
            .map_err(|_| damaged())?;
        Ok(wrapped)
    }

    pub fn open(&self, passphrase: &str) -> Result<Zeroizing<String>> {
        let secret = self
            .cipher(passphrase)?
            .decrypt(&self.nonce.into(), self.sealed.as_slice())
            .map_err(|_| errors::passphrase_wrong())?;
        String::from_utf8(secret).map(Zeroizing::new).map_err(|_| damaged())
    }

    fn cipher(&self, passphrase: &str) -> Result<XChaCha20Poly1305> {
        let costs = Params::new(self.memory_kib, self.passes, 1, None).map_err(|_| damaged())?;
        let mut key = Zeroizing::new([0; 32]);
        Argon2::new(Algorithm::Argon2id, Version::V0x13, costs)
            .hash_password_into(passphrase.as_bytes(), &self.salt, &mut *key)
            .map_err(|_| damaged())?;
        Ok(XChaCha20Poly1305::new((&*key).into()))
    }
}

fn damaged() -> Error {
    errors::wrapped_key_damaged()
}
