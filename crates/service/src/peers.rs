//! The connections that have said `hello`.

use std::{collections::HashMap, sync::Arc};

use mempane_engine::{Caller, Engine, Notices};
use mempane_protocol::Event;
use tokio::sync::Notify;

use crate::outbox::Outbox;

pub struct Peer {
    pub caller: Caller,
    pub outbox: Outbox,
    pub cut: Arc<Notify>,
    pub subscribed: bool,
    /// It is the owner's, and shows the commands that wait for approval.
    pub approves: bool,
    /// Its process, if the owner approved that in the window.
    pub approved_process: Option<u32>,
}

#[derive(Default)]
pub struct Peers {
    by_number: HashMap<u64, Peer>,
    last_number: u64,
}

impl Peers {
    /// Returns its number.
    pub fn add(&mut self, peer: Peer) -> u64 {
        self.last_number += 1;
        self.by_number.insert(self.last_number, peer);
        self.last_number
    }

    pub fn has(&self, number: u64) -> bool {
        self.by_number.contains_key(&number)
    }

    pub fn remove(&mut self, number: u64) -> Option<Peer> {
        self.by_number.remove(&number)
    }

    pub fn subscribe(&mut self, number: u64) {
        self.by_number.entry(number).and_modify(|peer| peer.subscribed = true);
    }

    fn windows(&self) -> impl Iterator<Item = &Peer> {
        self.by_number.values().filter(|peer| peer.subscribed && peer.approves)
    }

    pub fn has_window(&self) -> bool {
        self.windows().next().is_some()
    }

    pub fn tell_windows(&self, event: &Event) {
        self.windows().for_each(|window| window.outbox.send_event(event));
    }

    pub fn is_approved(&self, process: u32) -> bool {
        self.by_number.values().any(|peer| peer.approved_process == Some(process))
    }

    pub fn tell(&self, engine: &Engine, notices: &Notices) {
        if notices.is_empty() {
            return;
        }
        for peer in self.by_number.values().filter(|peer| peer.subscribed) {
            engine.events_for(&peer.caller, notices).iter().for_each(|event| peer.outbox.send_event(event));
        }
        if notices.concern_agents() {
            self.cut(|_, peer| engine.is_revoked(&peer.caller));
        }
    }

    pub fn cut(&self, is_to_go: impl Fn(u64, &Peer) -> bool) {
        self.by_number
            .iter()
            .filter(|(number, peer)| is_to_go(**number, peer))
            .for_each(|(_, peer)| peer.cut.notify_one());
    }
}
