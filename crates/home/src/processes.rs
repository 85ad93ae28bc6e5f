//! What the system says about other processes.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// Deeper than any real tree. Windows hands out ids again, so that parents can form a circle.
const MOST_ANCESTORS: usize = 256;

pub struct Process {
    pub id: u32,
    pub name: String,
    pub command_line: Vec<String>,
    /// In seconds after the system's start, which setting the clock does not change.
    pub started: u64,
    parent: Option<u32>,
}

impl Process {
    pub fn with_id(id: u32) -> Option<Self> {
        let pid = Pid::from_u32(id);
        let mut system = System::new().ok()?;
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cmd(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        let process = system.process(pid).filter(|found| found.status() != sysinfo::ProcessStatus::Zombie)?;
        Some(Self {
            id,
            name: process.name().to_string_lossy().into(),
            command_line: process.cmd().iter().map(|word| word.to_string_lossy().into()).collect(),
            started: process.start_time().saturating_sub(System::boot_time().ok()?),
            parent: process.parent().map(Pid::as_u32),
        })
    }

    /// The parent first.
    pub fn ancestors_of(id: u32) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::with_id(id), |child| Self::with_id(child.parent?))
            .skip(1)
            .take(MOST_ANCESTORS)
    }
}
