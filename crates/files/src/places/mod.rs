//! Where each client keeps its own memory, and which instruction files it loads.

mod claude;
mod found;
mod others;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use mempane_protocol::{ClientFolder, FileKind};

use self::found::Found;

/// Whose memories a file has.
#[derive(Debug, Clone, PartialEq)]
pub enum Belonging {
    Personal,
    Folder(PathBuf),
    /// A project whose folder is not known.
    Named(String),
}

/// How much of a file its client loads.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Limit {
    pub lines: usize,
    pub bytes: usize,
}

impl Limit {
    /// How many of the lines, and how many bytes, are within it.
    pub fn reach<'a>(self, lines: impl IntoIterator<Item = &'a str>) -> (usize, usize) {
        let ends = lines.into_iter().take(self.lines).scan(0, |bytes, line| {
            *bytes += line.len();
            Some(*bytes)
        });
        (1..).zip(ends.take_while(|bytes| *bytes <= self.bytes)).last().unwrap_or_default()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    /// Without links.
    pub path: PathBuf,
    pub kind: FileKind,
    pub belonging: Belonging,
    /// Its client puts it before the model unasked, at a session's start or once that works where it applies.
    pub is_loaded: bool,
    pub limit: Option<Limit>,
    /// Its client writes it anew from a database.
    pub is_rebuilt: bool,
    /// It came with a folder, and need not be the user's.
    pub is_foreign: bool,
    /// It was written after its client was connected.
    pub came_later: bool,
}

/// One client's files.
#[derive(Clone, Copy)]
pub struct Finder<'a> {
    /// As `mempane connect` names it.
    pub client: &'a str,
    /// The folder of its settings.
    pub settings: &'a Path,
}

pub fn working_tree(folder: &Path) -> &Path {
    folder.ancestors().find(|above| above.join(".git").exists()).unwrap_or(folder)
}

fn places(files: impl IntoIterator<Item = Found>) -> Vec<Place> {
    let mut seen = HashSet::new();
    files.into_iter().filter_map(Found::into_place).filter(|place| seen.insert(place.path.clone())).collect()
}

impl Finder<'_> {
    /// Its own memory, for all projects, and the user's instructions to it. `folders` may help to tell whose a memory is.
    pub fn of_user(self, folders: &[PathBuf]) -> Vec<Place> {
        places(match self.client {
            "claude-code" => claude::of_user(self.settings, folders),
            _ => others::of_user(self),
        })
    }

    /// All that it may load while it works anywhere in this folder.
    pub fn of_folder(self, folder: &Path) -> Vec<Place> {
        places(match self.client {
            "claude-code" => claude::of_folder(self.settings, folder),
            _ => others::of_folder(self, folder),
        })
    }

    /// What it loads when a session starts in this folder.
    pub fn at_start(self, folder: &Path) -> Vec<Place> {
        places(match self.client {
            "claude-code" => claude::at_start(self.settings, folder),
            _ => others::at_start(self, folder),
        })
    }

    /// Those of them that are prose in that folder's repository. It is quicker than `of_folder`.
    pub fn in_project_at_start(self, folder: &Path) -> Vec<Place> {
        let root = found::resolved(working_tree(folder));
        let mut places = self.at_start(folder);
        places.retain(|place| {
            place.is_foreign && place.path.starts_with(&root) && found::is_prose(&place.path)
        });
        places
    }

    /// Those that it has been run in, and that are still there.
    pub fn known_folders(self) -> Vec<PathBuf> {
        let mut folders = match self.client {
            "claude-code" => claude::known_folders(self.settings),
            _ => others::known_folders(self),
        };
        folders.retain(|folder| folder.is_absolute() && folder.is_dir());
        folders.sort();
        folders.dedup();
        folders
    }

    /// The user's files, and those of these folders and of all that it knows.
    pub fn everywhere(self, folders: &[PathBuf]) -> Vec<Place> {
        let mut folders = [folders, &self.known_folders()].concat();
        folders.sort();
        folders.dedup();
        let mut all = self.of_user(&folders);
        let mut seen: HashSet<_> = all.iter().map(|place| place.path.clone()).collect();
        all.extend(
            folders
                .iter()
                .flat_map(|folder| self.of_folder(folder))
                .filter(|place| seen.insert(place.path.clone())),
        );
        all
    }

    /// The folders in which a new file of its memory would turn up, or a folder on the way to one.
    pub fn folders_to_watch(self) -> Vec<PathBuf> {
        let mut folders = match self.client {
            "claude-code" => claude::folders_to_watch(self.settings),
            _ => others::folders_to_watch(self),
        };
        folders.push(self.settings.into());
        folders.iter().filter_map(|folder| dunce::canonicalize(folder).ok()).collect()
    }

    /// Whether its model takes notes in this file, which need not be there yet.
    pub fn takes_notes_in(self, file: &Path, cwd: &Path) -> bool {
        let file = found::resolved(&cwd.join(file));
        match self.client {
            "claude-code" => claude::takes_notes_in(self.settings, &file, cwd),
            _ => others::takes_notes_in(self, &file),
        }
    }
}

/// A folder that one client has been run in may have another's instructions too.
pub fn folders_known_to(clients: &[ClientFolder]) -> Vec<PathBuf> {
    clients.iter().flat_map(|client| Finder::of(client).known_folders()).collect()
}

impl<'a> Finder<'a> {
    pub fn of(ClientFolder { client, folder }: &'a ClientFolder) -> Self {
        Self { client, settings: Path::new(folder) }
    }
}

impl Place {
    /// Empty if it cannot be read.
    pub fn text(&self) -> String {
        Found::of_user(self.path.clone()).text()
    }

    /// The prose at a path that the owner names. `None` if it is a repository's link that leads out of that.
    pub fn all_at(path: &Path) -> Option<Vec<Self>> {
        let stays_inside = |path: &Path| {
            let root = found::resolved(working_tree(path.parent().unwrap_or(path)));
            !path.is_symlink() || !root.join(".git").exists() || found::resolved(path).starts_with(root)
        };
        let files = match path.is_dir() {
            true => ["md", "mdc"]
                .iter()
                .flat_map(|ending| found::below(path, ending))
                .filter(|file| stays_inside(file))
                .collect(),
            false => vec![path.to_owned()],
        };
        let prose = places(found::only_prose(files.into_iter().map(Found::of_user).collect()));
        stays_inside(path).then(|| prose.into_iter().map(|place| Self::named(place.path)).collect())
    }

    /// As far as its surroundings tell, if no client is known to load it.
    fn named(path: PathBuf) -> Self {
        let folder = path.parent().unwrap_or(&path);
        let root = working_tree(folder);
        Self {
            kind: if folder.join("MEMORY.md").exists() { FileKind::Memory } else { FileKind::Instructions },
            is_foreign: root.join(".git").exists(),
            belonging: Belonging::Folder(root.into()),
            is_loaded: false,
            limit: None,
            is_rebuilt: false,
            came_later: false,
            path,
        }
    }
}
