//! Verifies what any computer has signed: who signed it, and whether its chain agrees with that computer's earlier reports.

use std::{collections::HashMap, io::BufRead, path::Path};

use mempane_firm::{
    Kind, LogHeader, PublicKey, disk,
    signed::{self, Reader},
};
use mempane_protocol::{
    ChainMark, Error, ErrorCode, EvidenceKind, EvidenceVerified, EvidenceVerify, FirmReceipt,
    ReceiptVerified, ReceiptVerify, Result, StatusReport, Time, errors, limits,
};
use mempane_store::{audit_log::digests, office};
use serde_json::Value;

use super::{office::computers, privacy::receipts};
use crate::{context::ReadContext, rules::own_keys};

/// What a computer has said of its chain before.
#[derive(Default)]
struct Earlier {
    marks: Vec<ChainMark>,
    /// When the newest of those reports was made.
    until: Option<Time>,
}

struct Verifier<'a> {
    cx: &'a ReadContext<'a>,
    /// A report to compare with, besides those that were collected here.
    against: Option<(StatusReport, PublicKey)>,
    verified: EvidenceVerified,
}

#[derive(serde::Deserialize)]
struct Numbered {
    seq: u64,
}

impl Verifier<'_> {
    fn signed_by(&mut self, key: &PublicKey, kind: EvidenceKind, made_at: Time) -> Result<Earlier> {
        self.verified.signer = Some(own_keys::signer(self.cx, key)?);
        (self.verified.kind, self.verified.made_at) = (Some(kind), Some(made_at));
        let mut earlier = Earlier::default();
        if let Some(computer) = office::computer(self.cx.db, &key.fingerprint())? {
            earlier =
                Earlier { marks: computer.content.vouched, until: Some(computer.content.status.made_at) };
        }
        if let Some((report, signer)) = &self.against {
            if signer.fingerprint() != key.fingerprint() {
                return Err(errors::not_a_status_report());
            }
            earlier.marks.extend(computers::marks(&report.chain));
            earlier.until = earlier.until.max(Some(report.made_at));
        }
        earlier.marks.sort_by_key(|mark| mark.seq);
        earlier.marks.dedup();
        Ok(earlier)
    }

    /// `own` has the digests of a chain from `start` to `head`, for the rows that may have left the computer.
    fn compare(
        &mut self,
        earlier: &Earlier,
        own: &HashMap<u64, String>,
        (start, head): (u64, u64),
    ) -> Result<()> {
        let is_newer = self.verified.made_at > earlier.until;
        for mark in earlier.marks.iter().filter(|mark| mark.seq >= start && (mark.seq <= head || is_newer)) {
            if own.get(&mark.seq) != Some(&mark.digest) {
                return Err(errors::chain_departs(mark.seq));
            }
            self.verified.compared += 1;
        }
        Ok(())
    }

    fn log(&mut self, mut reader: Reader<impl BufRead>) -> Result<()> {
        let header = reader.next_line()?.ok_or_else(errors::signed_file_altered)?;
        let header: LogHeader = serde_json::from_str(&header).map_err(|_| reader_fault(&mut reader))?;
        let mut head = header.start.clone();
        let mut own = HashMap::from([(head.seq, head.digest.clone())]);
        let (mut entries, mut has_gap) = (0, false);
        while let Some(line) = reader.next_line()? {
            self.cx.progress().check()?;
            let seq = serde_json::from_str(&line).map_or(0, |row: Numbered| row.seq);
            has_gap |= Some(seq) != head.seq.checked_add(1);
            head = digests::link(&head, seq, &line);
            own.extend(digests::may_have_left(&line).then(|| (seq, head.digest.clone())));
            entries += 1;
        }
        let earlier = self.signed_by(&reader.signer()?, EvidenceKind::Log, header.made_at)?;
        self.verified.entries = Some(entries);
        self.compare(&earlier, &own, (header.start.seq, head.seq))?;
        if header.intact && !has_gap { Ok(()) } else { Err(errors::chain_broken()) }
    }

    fn status(&mut self, (report, key): (StatusReport, PublicKey)) -> Result<()> {
        let earlier = self.signed_by(&key, EvidenceKind::Status, report.made_at)?;
        let chain = &report.chain;
        let own = computers::marks(chain).into_iter().chain([chain.start.clone()]);
        self.compare(
            &earlier,
            &own.map(|mark| (mark.seq, mark.digest)).collect(),
            (chain.start.seq, chain.head.seq),
        )?;
        if chain.intact { Ok(()) } else { Err(errors::chain_broken()) }
    }

    fn firm_receipt(&mut self, (receipt, key): (FirmReceipt, PublicKey)) -> Result<()> {
        self.signed_by(&key, EvidenceKind::FirmReceipt, receipt.made_at)?;
        for computer in &receipt.computers {
            let signer = computer.receipt.as_ref().map(signed::signer_of).transpose()?;
            if signer.is_some_and(|key| key.fingerprint() != computer.fingerprint) {
                return Err(errors::answer_with_false_receipt());
            }
        }
        Ok(())
    }

    fn receipt(&mut self, given: &Value) -> Result<()> {
        let receipt = receipts::parse(given)?;
        let own_key = own_keys::of_computer(self.cx)?.public();
        // One that was saved before receipts had signatures can only be this store's own.
        let signed = receipt.signature.as_ref().map(|_| signed::signer_of(&receipt)).transpose();
        let key = signed.map_err(|_| errors::receipt_changed())?;
        if key.as_ref().is_none_or(|key| key.fingerprint() == own_key.fingerprint()) {
            receipts::problem_with_own(self.cx, &receipt)?.map_or(Ok(()), Err)?;
        }
        let earlier = self.signed_by(&key.unwrap_or(own_key), EvidenceKind::Receipt, receipt.completed_at)?;
        let Some(digest) = receipt.audit_digest else { return Ok(()) };
        let own = ChainMark { seq: receipt.audit_seq, digest };
        self.verified.compared = earlier.marks.contains(&own).into();
        let is_after_first = earlier.marks.first().is_some_and(|first| first.seq <= own.seq);
        let is_before_last = earlier.marks.last().is_some_and(|last| own.seq <= last.seq);
        if is_after_first && is_before_last && !earlier.marks.contains(&own) {
            return Err(errors::chain_departs(own.seq));
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, mut file: impl BufRead) -> Result<()> {
        let start = file.fill_buf().map_err(|error| errors::cannot_read(path.display(), error))?;
        if String::from_utf8_lossy(start).trim_start_matches('\u{feff}').trim_start().starts_with('{') {
            let text = disk::read(path, limits::ANSWER_BYTES)?;
            let text = String::from_utf8_lossy(&text);
            let given: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|_| errors::not_a_receipt())?;
            // The whole reply to an erasure will do.
            return self.receipt(given.get("receipt").unwrap_or(&given));
        }
        let reader = Reader::open(file, &[Kind::Log, Kind::Status, Kind::FirmReceipt], errors::not_evidence)?;
        match reader.kind {
            Kind::Log => self.log(reader),
            Kind::Status => self.status(reader.document()?),
            _ => self.firm_receipt(reader.document()?),
        }
    }

    /// What is wrong with the evidence is a finding, and no failure of the call.
    fn conclude(self, result: Result<()>) -> Result<EvidenceVerified> {
        let error: Option<Error> = match result {
            Err(error) if error.code != ErrorCode::Invalid => return Err(error),
            result => result.err(),
        };
        let problem = error.as_ref().map(|error| error.message.clone());
        Ok(EvidenceVerified { ok: error.is_none(), problem, error, ..self.verified })
    }
}

/// Tells a file that was cut off from one that was changed.
fn reader_fault(reader: &mut Reader<impl BufRead>) -> Error {
    reader.next_line().err().unwrap_or_else(errors::signed_file_altered)
}

pub fn verify(cx: &ReadContext, params: &EvidenceVerify) -> Result<EvidenceVerified> {
    let earlier = |path: &String| {
        signed::read(disk::open(Path::new(path), limits::ANSWER_BYTES)?, errors::not_a_status_report)
    };
    let mut verifier = Verifier {
        cx,
        against: params.against.as_ref().map(earlier).transpose()?,
        verified: Default::default(),
    };
    let path = Path::new(&params.path);
    let result = verifier.file(path, disk::open(path, limits::SIGNED_LOG_BYTES)?);
    verifier.conclude(result)
}

pub fn verify_receipt(cx: &ReadContext, params: ReceiptVerify) -> Result<ReceiptVerified> {
    let mut verifier = Verifier { cx, against: None, verified: Default::default() };
    let result = verifier.receipt(&params.receipt);
    let EvidenceVerified { ok, signer, problem, error, .. } = verifier.conclude(result)?;
    Ok(ReceiptVerified { ok, signer, problem, error })
}
