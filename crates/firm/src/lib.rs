//! The files that a firm's computers exchange. Signatures are OpenSSH's (Ed25519, `ssh-keygen -Y`), and encryption is `age`.

pub mod disk;
mod documents;
mod keys;
pub mod policy;
pub mod sealed;
pub mod signed;

pub use documents::{Answer, Document, Kind, LogHeader, Request};
pub use keys::{PublicKey, SigningKey};
