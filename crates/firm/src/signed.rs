//! A signed file is readable text: a title, JSON, and the signature of all the lines before it.

use std::io::{BufRead, Read};

use mempane_protocol::{Error, Receipt, Result, errors, json};
use sha2::{Digest, Sha256};

use crate::{Document, Kind, PublicKey, SigningKey};

const SIGNATURE_BEGINS: &str = "-----BEGIN SSH SIGNATURE-----";
const SIGNATURE_ENDS: &str = "-----END SSH SIGNATURE-----";
/// More than a memory's text takes in JSON, or a row of the log.
const LONGEST_LINE: u64 = 1 << 20;
const MOST_SIGNATURE_LINES: usize = 1_000;

/// For a file that is written a part at a time.
#[derive(Clone, Default)]
pub struct Signing(Sha256);

impl Signing {
    pub fn add(&mut self, lines: &str) {
        self.0.update(lines);
    }

    pub fn signature(self, key: &SigningKey) -> String {
        key.sign(self.0)
    }
}

pub fn write<D: Document>(document: &D, key: &SigningKey) -> String {
    let text = format!("{}\n{:#}\n", D::KIND.title(), serde_json::json!(document));
    let signature = key.sign(Sha256::new_with_prefix(&text));
    text + &signature
}

/// Nothing that it reads is to be believed before `signer` has returned.
pub struct Reader<R> {
    source: R,
    pub kind: Kind,
    text: Sha256,
}

/// Without its ending, which mail may have changed.
fn read_line(source: &mut impl BufRead) -> Result<Option<String>> {
    let mut line = String::new();
    match source.take(LONGEST_LINE).read_line(&mut line) {
        Ok(0) => Ok(None),
        Ok(_) => Ok(Some(line.trim_end_matches(['\n', '\r']).into())),
        Err(error) if error.kind() == std::io::ErrorKind::InvalidData => Err(errors::signed_file_altered()),
        Err(error) => Err(errors::file_unreadable(error)),
    }
}

impl<R: BufRead> Reader<R> {
    /// `unwanted` is the error for a file that is of none of the `wanted` kinds.
    pub fn open(mut source: R, wanted: &[Kind], unwanted: fn() -> Error) -> Result<Self> {
        let mut lines = std::iter::from_fn(|| read_line(&mut source).ok()?).take(MOST_SIGNATURE_LINES);
        let first =
            lines.find(|line| !line.trim_start_matches('\u{feff}').trim().is_empty()).unwrap_or_default();
        let title = first.trim_start_matches('\u{feff}');
        let name = title.split(", format ").next();
        let kind = Kind::ALL.into_iter().find(|kind| Some(kind.name()) == name && wanted.contains(kind));
        match kind {
            None => Err(unwanted()),
            Some(kind) if title == kind.name() => Err(errors::signed_file_cut_off()),
            Some(kind) if title != kind.title() => Err(errors::signed_file_too_new()),
            Some(kind) => Ok(Self { source, kind, text: Sha256::new_with_prefix(format!("{title}\n")) }),
        }
    }

    /// `None` where the signature begins.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        let line = read_line(&mut self.source)?.ok_or_else(errors::signed_file_cut_off)?;
        if line == SIGNATURE_BEGINS {
            return Ok(None);
        }
        self.text.update(&line);
        self.text.update("\n");
        Ok(Some(line))
    }

    /// After the last line.
    pub fn signer(mut self) -> Result<PublicKey> {
        let mut lines = vec![SIGNATURE_BEGINS.to_owned()];
        while let Some(line) = read_line(&mut self.source)? {
            if lines.len() == MOST_SIGNATURE_LINES {
                return Err(errors::signed_file_altered());
            }
            lines.push(line);
        }
        let signature = lines.join("\n");
        if !signature.contains(SIGNATURE_ENDS) {
            return Err(errors::signed_file_cut_off());
        }
        PublicKey::that_signed(self.text, signature.trim_end())
    }

    pub fn document<D: Document>(mut self) -> Result<(D, PublicKey)> {
        assert_eq!(self.kind, D::KIND);
        let mut body = String::new();
        while let Some(line) = self.next_line()? {
            body += &line;
            if body.len() as u64 > mempane_protocol::limits::ANSWER_BYTES {
                return Err(errors::signed_file_altered());
            }
        }
        let signer = self.signer()?;
        Ok((serde_json::from_str(&body).map_err(|_| errors::signed_file_too_new())?, signer))
    }
}

pub fn read<D: Document>(source: impl BufRead, unwanted: fn() -> Error) -> Result<(D, PublicKey)> {
    Reader::open(source, &[D::KIND], unwanted)?.document()
}

fn text_of(receipt: &Receipt) -> Sha256 {
    let unsigned = Receipt { signature: None, ..receipt.clone() };
    Sha256::new_with_prefix(format!("{}\n{}\n", Kind::Receipt.title(), json(&unsigned)))
}

/// A receipt is plain JSON, so it has its signature in a field.
pub fn sign_receipt(receipt: Receipt, key: &SigningKey) -> Receipt {
    Receipt { signature: Some(key.sign(text_of(&receipt))), ..receipt }
}

pub fn signer_of(receipt: &Receipt) -> Result<PublicKey> {
    PublicKey::that_signed(text_of(receipt), receipt.signature.as_deref().unwrap_or_default())
}
