//! Which files there are to manage.

use std::path::{Path, PathBuf};

use mempane_connect::{Client, Connector};
use mempane_engine::{Caller, Sighting};
use mempane_files::{Finder, Place, places::folders_known_to};
use mempane_protocol::{
    ClientFolder, Empty, FileChanges, FilesManage, FilesRelease, FoundFiles, ImportDiscover, Result, errors,
};

use super::switches::{self, connectors};
use crate::{file_watcher::News, service::Service};

fn named_or_all(service: &Service, named: Option<Vec<ClientFolder>>) -> Result<Vec<ClientFolder>> {
    let clients = named.unwrap_or_else(|| connectors(service).map(|connector| connector.folder()).collect());
    for ClientFolder { client, folder } in &clients {
        Client::named(client)?;
        Path::new(folder).is_absolute().then_some(()).ok_or_else(|| errors::path_not_absolute("folder"))?;
    }
    Ok(clients)
}

/// The engine does not know where the clients are.
pub fn complete(service: &Service, params: &mut ImportDiscover) -> Result<()> {
    let mut clients = named_or_all(service, params.clients.take())?;
    if let Some(folder) = params.claude_folder.take() {
        clients.retain(|known| known.client != "claude-code");
        clients.insert(0, ClientFolder { client: "claude-code".into(), folder });
    }
    params.clients = Some(named_or_all(service, Some(clients))?);
    Ok(())
}

fn sightings(clients: &[ClientFolder], look: impl Fn(Finder) -> Vec<Place>) -> Vec<Sighting> {
    let finders = clients.iter().map(Finder::of);
    finders
        .flat_map(|finder| look(finder).into_iter().map(move |place| (Some(finder.client.into()), place)))
        .collect()
}

/// Where a client is known to read one of them, it is treated as that client's.
fn at_path(path: &Path, clients: &[ClientFolder], folders: &[PathBuf]) -> Result<Vec<Sighting>> {
    if !path.is_absolute() {
        return Err(errors::path_not_absolute("path"));
    }
    path.metadata().map_err(|error| errors::cannot_read(path.display(), error))?;
    let named = Place::all_at(path).ok_or_else(|| errors::link_leads_out(path.display()))?;
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let mut known = sightings(clients, |finder| [finder.of_user(folders), finder.of_folder(folder)].concat());
    known.retain(|(_, place)| named.iter().any(|named| named.path == place.path));
    let unknown: Vec<_> =
        named.into_iter().filter(|named| known.iter().all(|(_, place)| place.path != named.path)).collect();
    known.extend(unknown.into_iter().map(|place| (None, place)));
    Some(known).filter(|found| !found.is_empty()).ok_or_else(|| errors::file_not_prose(path.display()))
}

pub fn manage(service: &Service, mut params: FilesManage) -> Result<FoundFiles> {
    let clients = named_or_all(service, params.clients.take())?;
    let folders = service.with_engine(|engine| engine.project_folders())?;
    let found = match &params.path {
        Some(path) => at_path(Path::new(path), &clients, &folders)?,
        None => {
            let folders = [folders, folders_known_to(&clients)].concat();
            sightings(&clients, |finder| finder.everywhere(&folders))
        }
    };
    let found = service.with_engine(|engine| engine.manage_files(&found, &params))?;
    if params.dry_run != Some(true) {
        service.file_watcher.tell(News::Roster);
        switches::follow_pauses(service)?;
    }
    Ok(found)
}

pub fn release(service: &Service, params: FilesRelease) -> Result<FileChanges> {
    let released = service.with_engine(|engine| engine.release_files(&params));
    service.file_watcher.tell(News::Roster);
    switches::follow_pauses(service).and(released)
}

pub fn managing_clients(service: &Service) -> Vec<ClientFolder> {
    connectors(service).filter(Connector::manages_files).map(|connector| connector.folder()).collect()
}

/// Manages what has turned up for the clients whose files the owner has agreed to manage.
pub fn manage_new(service: &Service, look: impl Fn(Finder, &[PathBuf]) -> Vec<Place>) -> Result<()> {
    let clients = managing_clients(service);
    if clients.is_empty() {
        return Ok(());
    }
    let folders = service.with_engine(|engine| engine.project_folders())?;
    let mut found = sightings(&clients, |finder| look(finder, &folders));
    let connected: Vec<_> =
        connectors(service).map(|connector| (connector.client.name, connector.set_up_at())).collect();
    for (client, place) in found.iter_mut().filter(|(_, place)| !place.is_foreign) {
        let since =
            connected.iter().find(|(name, _)| client.as_deref() == Some(name)).and_then(|(_, at)| *at);
        let written = place.path.metadata().and_then(|file| file.modified()).ok();
        place.came_later = since.is_some() && written >= since;
    }
    let params = FilesManage { unless_released: Some(true), ..Default::default() };
    service.with_engine(|engine| engine.manage_files(&found, &params)).map(drop)
}

/// A hook asks for this before its client reads its files. What takes longer is left to the watcher.
pub fn sync(service: &Service, caller: &Caller) -> Result<Empty> {
    let folder = service.with_engine(|engine| Ok(engine.folder_of(caller)))?;
    service.with_engine(|engine| engine.sync_files(|_| false))?;
    manage_new(service, |finder, folders| {
        let mut places = finder.of_user(folders);
        places.extend(folder.iter().flat_map(|folder| finder.in_project_at_start(folder)));
        places
    })?;
    service.file_watcher.tell(folder.map_or(News::Roster, News::Folder));
    Ok(Empty {})
}
