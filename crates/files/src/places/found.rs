//! A file that a client would look for, and the ways in which clients look.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use mempane_protocol::{FileKind, limits};
use serde_json::Value;
use walkdir::WalkDir;

use super::{Belonging, Limit, Place, working_tree};

const DEEPEST_IMPORT: usize = 5;
const DEEPEST_FOLDER: usize = 8;
const MOST_FOLDERS: usize = 5_000;
const NO_SOURCE: [&str; 8] =
    ["node_modules", "target", "vendor", "dist", "build", "venv", "__pycache__", "Pods"];

pub struct Found {
    pub place: Place,
    /// The folder that its links and imports must stay in to be followed. The user's own files have none.
    pub fence: Option<PathBuf>,
}

impl Found {
    pub fn of_user(path: PathBuf) -> Self {
        let place = Place {
            path,
            kind: FileKind::Instructions,
            belonging: Belonging::Personal,
            is_loaded: true,
            limit: None,
            is_rebuilt: false,
            is_foreign: false,
            came_later: false,
        };
        Self { place, fence: None }
    }

    pub fn in_folder(folder: &Path, name: impl AsRef<Path>) -> Self {
        let root = working_tree(folder);
        let own = Self::of_user(folder.join(name)).place;
        let place = Place { belonging: Belonging::Folder(root.into()), is_foreign: true, ..own };
        Self { place, fence: Some(resolved(root)) }
    }

    /// With a limit it is an index, which is loaded. The model reads the other files when it wants to.
    pub fn memory(path: PathBuf, belonging: &Belonging, index_limit: Option<Limit>) -> Self {
        let own = Self::of_user(path).place;
        let is_loaded = index_limit.is_some();
        let place = Place {
            kind: FileKind::Memory,
            belonging: belonging.clone(),
            is_loaded,
            limit: index_limit,
            ..own
        };
        Self { place, fence: None }
    }

    fn real_path(&self) -> Option<PathBuf> {
        let real = dunce::canonicalize(&self.place.path).ok().filter(|real| real.is_file())?;
        self.fence.as_ref().is_none_or(|fence| real.starts_with(fence)).then_some(real)
    }

    pub fn exists(&self) -> bool {
        self.real_path().is_some()
    }

    pub fn into_place(self) -> Option<Place> {
        Some(Place { path: self.real_path()?, ..self.place })
    }

    pub fn text(&self) -> String {
        self.real_path().map(|real| text_of(&real)).unwrap_or_default()
    }

    pub fn front_matter(&self) -> String {
        let text = self.text();
        let block =
            text.trim_start_matches('\u{feff}').strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
        block.map(|(head, _)| head.into()).unwrap_or_default()
    }

    /// Its `@path`s outside of code.
    fn imports(&self) -> Vec<Self> {
        let locate = |named: &str| match named.strip_prefix("~/") {
            Some(in_home) => std::env::home_dir().map(|home| home.join(in_home)),
            None => self.place.path.parent().map(|folder| folder.join(named)),
        };
        let text = self.text();
        let words = text.split('`').step_by(2).flat_map(str::split_whitespace);
        let paths = words.filter_map(|word| locate(word.strip_prefix('@')?));
        let imported = |path| Place { path, kind: FileKind::Instructions, limit: None, ..self.place.clone() };
        paths.map(|path| Self { place: imported(path), fence: self.fence.clone() }).collect()
    }
}

fn text_of(path: &Path) -> String {
    let is_fit =
        path.metadata().is_ok_and(|file| file.is_file() && file.len() <= 16 * limits::MANAGED_FILE_BYTES);
    is_fit.then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default()
}

/// `Null` if it cannot be read.
pub fn settings_in(path: &Path) -> Value {
    let text = text_of(path);
    let text = text.trim_start_matches('\u{feff}');
    match path.extension().is_some_and(|ending| ending == "toml") {
        true => toml_edit::de::from_str(text).unwrap_or_default(),
        false => serde_json::from_str(text).unwrap_or_default(),
    }
}

/// Without links, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut so_far, part| {
        match part {
            Component::ParentDir => drop(so_far.pop()),
            part => so_far.push(part),
        }
        dunce::canonicalize(&so_far).unwrap_or(so_far)
    })
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    entries.sort();
    entries
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn walk(folder: &Path) -> impl Iterator<Item = walkdir::DirEntry> + use<> {
    let is_source = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || NO_SOURCE.contains(&&*name))
    };
    WalkDir::new(folder)
        .max_depth(DEEPEST_FOLDER)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_source)
        .flatten()
}

/// The files with this ending, at any depth.
pub fn below(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = walk(folder).take(10 * MOST_FOLDERS).map(walkdir::DirEntry::into_path);
    paths.filter(|path| has_ending(path, ending)).collect()
}

pub fn folders_below(folder: &Path) -> Vec<PathBuf> {
    let folders = walk(folder)
        .filter(|entry| entry.path().is_dir() && (entry.depth() == 0 || !entry.path_is_symlink()));
    folders.take(MOST_FOLDERS).map(walkdir::DirEntry::into_path).collect()
}

/// All folders of its repository, but for those of another one inside it. Outside a repository, the folder alone.
pub fn source_folders(folder: &Path) -> Vec<PathBuf> {
    let root = working_tree(folder);
    let is_home = std::env::home_dir().is_some_and(|home| resolved(&home) == resolved(root));
    if is_home || !root.join(".git").exists() {
        return vec![folder.into()];
    }
    folders_below(root).into_iter().filter(|inner| working_tree(inner) == root).collect()
}

/// From the repository's root down to this one.
pub fn down_to(folder: &Path) -> Vec<PathBuf> {
    let root = working_tree(folder);
    let mut folders: Vec<_> =
        folder.ancestors().take_while(|above| above.starts_with(root)).map(PathBuf::from).collect();
    folders.reverse();
    folders
}

/// With `within`, a repository's imports are followed only inside that folder.
pub fn with_imports(mut files: Vec<Found>, within: Option<&Path>) -> Vec<Found> {
    files.retain(Found::exists);
    let mut from = 0;
    for _ in 0..DEEPEST_IMPORT {
        let imported: Vec<_> = files[from..].iter().flat_map(Found::imports).collect();
        from = files.len();
        for mut file in imported {
            file.fence = file.fence.map(|fence| within.map_or(fence, Path::to_owned));
            if file.exists() && files.iter().all(|known| known.real_path() != file.real_path()) {
                files.push(file);
            }
        }
    }
    files
}

pub fn is_prose(path: &Path) -> bool {
    ["md", "mdc", "markdown", "txt"].iter().any(|ending| has_ending(path, ending))
        || path.ends_with(".cursorrules")
}

/// An import can name any file, such as `package.json`, and only prose has memories.
pub fn only_prose(mut files: Vec<Found>) -> Vec<Found> {
    files.retain(|file| is_prose(&file.place.path));
    files
}
