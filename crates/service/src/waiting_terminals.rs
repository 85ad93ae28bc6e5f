//! The commands that wait for the window's approval.

use mempane_home::processes::Process;
use mempane_protocol::TerminalCommand;

const MOST_WAITING: usize = 8;

pub struct Waiting {
    pub shown: TerminalCommand,
    pub is_approved: Option<bool>,
}

#[derive(Default)]
pub struct Terminals {
    waiting: Vec<Waiting>,
    asked: u64,
}

impl Terminals {
    pub fn add(&mut self, process: &Process) -> Option<String> {
        (self.waiting.len() < MOST_WAITING).then(|| {
            self.asked += 1;
            let id = format!("{}.{}", process.id, self.asked);
            let shown = TerminalCommand { id: id.clone(), command: process.command_line.join(" ") };
            self.waiting.push(Waiting { shown, is_approved: None });
            id
        })
    }

    pub fn decision(&self, id: &str) -> Option<bool> {
        self.waiting.iter().find(|command| command.shown.id == id)?.is_approved
    }

    pub fn remove(&mut self, id: &str) {
        self.waiting.retain(|command| command.shown.id != id);
    }

    pub fn undecided(&mut self) -> impl Iterator<Item = &mut Waiting> {
        self.waiting.iter_mut().filter(|command| command.is_approved.is_none())
    }
}
