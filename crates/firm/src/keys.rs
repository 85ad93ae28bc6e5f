//! A computer's key, and the officer's.

use mempane_protocol::{Result, errors};
use sha2::Sha256;
use ssh_key::{Algorithm, HashAlg, LineEnding, SshSig, private::Ed25519Keypair};

/// Keeps a signature from counting for any other program. A file's first line tells Mempane's own kinds apart.
const NAMESPACE: &str = "mempane";

pub struct SigningKey(ssh_key::PrivateKey);

#[derive(Clone, Debug)]
pub struct PublicKey(ssh_key::PublicKey);

impl SigningKey {
    pub fn new_seed() -> [u8; 32] {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).expect("the system provides random bytes");
        seed
    }

    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(Ed25519Keypair::from_seed(seed).into())
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.public_key().clone())
    }

    pub(crate) fn sign(&self, text: Sha256) -> String {
        let signature = self.0.sign_digest(NAMESPACE, text).and_then(|own| own.to_pem(LineEnding::LF));
        signature.expect("an Ed25519 key signs any digest")
    }
}

impl PublicKey {
    /// As `office init` prints it. Its first word may be left out.
    pub fn parse(text: &str) -> Option<Self> {
        let words = text.trim().trim_start_matches(Algorithm::Ed25519.as_str()).trim_start();
        ssh_key::PublicKey::from_openssh(&format!("{} {words}", Algorithm::Ed25519)).ok().map(Self::bare)
    }

    fn bare(key: ssh_key::PublicKey) -> Self {
        Self(key.key_data().clone().into())
    }

    pub fn text(&self) -> String {
        self.0.to_openssh().expect("an Ed25519 key can be written")
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }

    /// Whose signature it is, if it holds for this text.
    pub(crate) fn that_signed(text: Sha256, signature: &str) -> Result<Self> {
        let holding = SshSig::from_pem(signature).ok().and_then(|signature| {
            let key = ssh_key::PublicKey::from(signature.public_key().clone());
            let holds = key.verify_digest(NAMESPACE, text, &signature).is_ok();
            (holds && signature.version() == SshSig::VERSION).then_some(Self(key))
        });
        holding.ok_or_else(errors::signed_file_altered)
    }
}
