//! An answer is signed, and then encrypted to the officer.

use age::{DecryptError, pq, secrecy::ExposeSecret};
use mempane_protocol::{Result, errors};

const BEGINS: &str = "-----BEGIN AGE ENCRYPTED FILE-----";

/// The officer's.
pub struct Identity(pq::Identity);

impl Identity {
    pub fn new_secret() -> String {
        pq::Identity::generate().to_string().expose_secret().into()
    }

    pub fn from_secret(secret: &str) -> Option<Self> {
        secret.parse().ok().map(Self)
    }

    pub fn recipient(&self) -> String {
        self.0.to_public().to_string()
    }

    pub fn open(&self, file: &[u8]) -> Result<Vec<u8>> {
        age::decrypt(&self.0, trimmed(file)).map_err(|error| match error {
            DecryptError::NoMatchingKeys => errors::answer_for_other_office(),
            _ => errors::answer_damaged(),
        })
    }
}

/// Without what an editor or a mail puts around it.
fn trimmed(file: &[u8]) -> &[u8] {
    file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii()
}

pub fn is_sealed(file: &[u8]) -> bool {
    trimmed(file).starts_with(BEGINS.as_bytes())
}

pub fn is_recipient(text: &str) -> bool {
    text.parse::<pq::Recipient>().is_ok()
}

pub fn seal(text: &str, recipient: &str) -> Result<String> {
    let recipient: pq::Recipient = recipient.parse().map_err(|_| errors::not_a_request())?;
    age::encrypt_and_armor(&recipient, text.as_bytes()).map_err(|_| errors::fault())
}
