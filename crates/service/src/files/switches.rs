//! While memory is paused, so is each connected client's own, where that has a switch.

use std::path::PathBuf;

use mempane_connect::{CLIENTS, Connector, Paused, ProjectFolder};
use mempane_engine::Pauses;
use mempane_protocol::{Result, errors};

use crate::service::Service;

/// They change what is paused, or which folder is a paused project's.
pub const AFTER: [&str; 9] = [
    "service.pause",
    "service.resume",
    "project.pause",
    "project.resume",
    "project.delete",
    "project.merge",
    "project.link",
    "project.update",
    "backup.restore",
];

pub fn connectors(service: &Service) -> impl Iterator<Item = Connector<'_>> {
    CLIENTS.iter().filter_map(|client| Connector::as_connected(&service.home, client).ok())
}

pub fn follow_pauses(service: &Service) -> Result<()> {
    let _one_at_a_time = service.switching.lock();
    let Pauses { all, personal, projects } = service.with_engine(|engine| Ok(engine.pauses()))?;
    let folders = projects.iter().flat_map(|project| {
        let (id, is_paused) = (&project.id, project.paused);
        let folder = move |path| ProjectFolder { project: id.to_string(), path, is_paused };
        project.content.folders().map(PathBuf::from).map(folder)
    });
    let paused = Paused { all, personal, folders: folders.collect() };
    let (mut switched, mut failure) = (Vec::new(), None);
    for connector in connectors(service) {
        match connector.switch(&paused) {
            Ok(has_switch) => switched.extend(has_switch.then(|| connector.client.name.into())),
            Err(error) => failure = Some(errors::switch_failed(error)),
        }
    }
    service.with_engine(|engine| {
        engine.note_switched_off(switched);
        failure.map_or(Ok(()), Err)
    })
}
