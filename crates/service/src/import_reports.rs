//! The reports of the last imports. They hold the first words of memories, so few are kept, and only in memory.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::AtomicBool},
};

use mempane_protocol::{ImportReport, Result, errors};
use parking_lot::Mutex;

const REPORTS_KEPT: usize = 8;

#[derive(Default)]
pub struct ImportReports {
    reports: Vec<ImportReport>,
    /// How often the reports of running imports have dropped their texts.
    clearings: u64,
    running: HashMap<String, Arc<Running>>,
    /// How each path that is kept in view looked when it was last read.
    pub seen: HashMap<String, u64>,
}

/// Shared by an import's thread and whoever cancels it.
#[derive(Default)]
pub struct Running {
    pub is_cancelled: AtomicBool,
    /// Held while a transaction runs and is added to the report.
    pub turn: Mutex<()>,
}

fn forget_texts(report: &mut ImportReport) {
    report.rows.clear();
    report.since_last = None;
    report.errors.iter_mut().for_each(|problem| problem.file.clear());
}

impl ImportReports {
    pub fn get(&mut self, id: &str) -> Result<&mut ImportReport> {
        self.reports.iter_mut().find(|report| report.id == id).ok_or_else(errors::no_such_import)
    }

    pub fn running(&self, id: &str) -> Option<Arc<Running>> {
        self.running.get(id).cloned()
    }

    pub fn begin(&mut self, report: ImportReport) -> Arc<Running> {
        let oldest_ended = self.reports.iter().position(|report| !self.running.contains_key(&report.id));
        if let Some(oldest) = oldest_ended.filter(|_| self.reports.len() >= REPORTS_KEPT) {
            self.reports.remove(oldest);
        }
        let running = Arc::clone(self.running.entry(report.id.clone()).or_default());
        self.reports.push(report);
        running
    }

    pub fn end(&mut self, id: &str) -> Result<&mut ImportReport> {
        self.running.remove(id);
        self.get(id)
    }

    /// A copy to go on with, and what `put_back` needs.
    pub fn take_copy(&mut self, id: &str) -> Result<(ImportReport, u64)> {
        Ok((self.get(id)?.clone(), self.clearings))
    }

    pub fn put_back(&mut self, mut copy: ImportReport, clearings_then: u64) -> Result<()> {
        if self.clearings != clearings_then {
            forget_texts(&mut copy);
        }
        let report = self.get(&copy.id)?;
        *report = copy;
        Ok(())
    }

    /// After any erasure, since a report cannot tell which of its rows that was about. An import that erases
    /// something has left that out of its own report.
    pub fn forget_texts(&mut self, is_by_import: bool) {
        self.clearings += u64::from(!is_by_import);
        let is_spared = |report: &ImportReport| is_by_import && self.running.contains_key(&report.id);
        self.reports.iter_mut().filter(|report| !is_spared(report)).for_each(forget_texts);
    }
}
