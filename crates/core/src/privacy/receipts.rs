use mempane_protocol::{Action, Event, Receipt, ReceiptVerified, ReceiptVerify, Receipts, Result};

use crate::{
    audit,
    events::Notice,
    op::Op,
    store::{Columns, json, micros},
};

/// Records an erasure whose receipt is still to be issued, so that a crash only delays it.
pub fn owe(op: &Op, receipt: &Receipt) -> Result<()> {
    op.shared.log_holds_erased.set(true);
    op.db.run("INSERT INTO receipts VALUES (?, false, ?)", (&receipt.id, json(receipt))).map(drop)
}

pub fn all(op: &Op, issued: bool) -> Result<Vec<Receipt>> {
    op.db
        .all("SELECT receipt FROM receipts WHERE issued = ? ORDER BY rowid DESC", [issued], |row| row.json(0))
}

fn seal(op: &Op, receipt: &Receipt) -> String {
    hex::encode(op.db.secret.hash("receipt", &[json(&Receipt { seal: String::new(), ..receipt.clone() })]))
}

pub fn issue_owed(op: &Op, backups_scrubbed: u32) -> Result<()> {
    for owed in all(op, false)? {
        let audit_seq = audit::entry(Action::Receipt).target(&owed.id).log(op)?;
        let mut receipt = Receipt { completed_at: op.now, backups_scrubbed, audit_seq, ..owed };
        receipt.seal = seal(op, &receipt);
        op.db.run(
            "UPDATE receipts SET issued = true, receipt = ? WHERE id = ?",
            (json(&receipt), &receipt.id),
        )?;
        op.db.run(
            "UPDATE requests SET receipt = ?, outcome = ?, closed_at = ? WHERE id = ?",
            (
                &receipt.id,
                if receipt.kept.is_empty() { "fulfilled" } else { "partly" },
                micros(op.now),
                &receipt.request,
            ),
        )?;
        op.notify(Notice::Inspectors(Event::People));
    }
    Ok(())
}

pub fn list(op: &Op) -> Result<Receipts> {
    Ok(Receipts { items: all(op, true)? })
}

pub fn verify(op: &Op, params: ReceiptVerify) -> Result<ReceiptVerified> {
    let receipt = serde_json::from_value::<Receipt>(params.receipt.clone()).ok();
    let problem = match receipt {
        None => Some("It is not a Mempane receipt."),
        // A field that was added is a change too.
        Some(receipt)
            if receipt.seal != seal(op, &receipt) || serde_json::json!(receipt) != params.receipt =>
        {
            Some("It was changed, or another store issued it.")
        }
        Some(_) if !audit::chain::verify(op.db)?.ok => {
            Some("The receipt is unchanged, but the audit chain is broken.")
        }
        Some(receipt) => {
            let first: i64 = op.db.value("SELECT min(seq) FROM audit", [])?.unwrap_or(0);
            // A receipt that outlived its store is logged again, further on.
            let sql = "SELECT 1 FROM audit WHERE action = 'receipt' AND target = ?";
            let is_logged =
                op.db.exists(&format!("{sql} AND seq = ?"), (&receipt.id, receipt.audit_seq as i64))?
                    || op.db.exists(sql, [&receipt.id])?;
            let was_pruned = (receipt.audit_seq as i64) < first;
            (!is_logged && !was_pruned).then_some("The receipt is unchanged, but the audit chain has no entry for it, as when an older backup has replaced the store.")
        }
    };
    Ok(ReceiptVerified { ok: problem.is_none(), problem: problem.map(String::from) })
}
