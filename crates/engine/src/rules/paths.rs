//! The paths that a text names, and which of them a project's folder does not have.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use mempane_domain::text::among;

const PATHS_PER_TEXT: usize = 8;
const FOLDERS_SEARCHED: usize = 200;
/// They come and go with a build.
const GENERATED: &str =
    "node_modules target dist build out bin obj tmp coverage vendor venv .venv .git .next .cache";

/// Up to its first wildcard or placeholder, and without a line number. `None` for what lies outside the folder.
fn path_in<'a>(word: &'a str, folder: &str) -> Option<&'a str> {
    let word = word.split([':', '#']).next()?.trim_end_matches(['.', '!', '?']);
    let relative = word.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/')).unwrap_or(word);
    let relative = relative.strip_prefix("./").unwrap_or(relative);
    let path = match relative.find(['*', '<', '{', '[', '$']) {
        Some(wildcard) => &relative[..=relative[..wildcard].rfind('/')?],
        None => relative,
    };
    let stays_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let is_generated = path.split('/').any(|part| among(GENERATED, part));
    (word.contains('/') && stays_inside && !is_generated && !path.starts_with(['~', '@'])).then_some(path)
}

/// "and/or", "feature/login" and "React/Next.js" are none.
fn is_plainly_a_path(path: &str) -> bool {
    let (first, last) =
        (path.split('/').next().unwrap_or_default(), path.rsplit('/').next().unwrap_or_default());
    let has_extension = last.rsplit_once('.').is_some_and(|(_, end)| {
        end.len() <= 6 && end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    });
    let starts_like_a_folder =
        !first.trim_start_matches('.').contains('.') && !first.starts_with(char::is_uppercase);
    starts_like_a_folder && (has_extension || last.is_empty())
}

fn folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(FOLDERS_SEARCHED);
    let is_source = |entry: &fs::DirEntry| {
        entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !among(GENERATED, &entry.file_name().to_string_lossy())
    };
    entries.filter(is_source).map(|entry| entry.path())
}

/// People also write a path from the package that it is in.
fn exists(folder: &Path, path: &str) -> bool {
    let deeper = || folders_in(folder).flat_map(|inner| folders_in(&inner));
    let bases = [folder.into()].into_iter().chain(folders_in(folder)).chain(deeper());
    bases.take(FOLDERS_SEARCHED).any(|base| base.join(path).symlink_metadata().is_ok())
}

/// None if the folder itself is gone, as when its disk is not mounted.
pub fn missing(text: &str, folder: &str) -> Vec<String> {
    let root = Path::new(folder);
    let words = text.split(|c: char| c.is_whitespace() || "`'\"(),;=".contains(c));
    let starts_here = |path: &str| path.split('/').next().is_some_and(|first| root.join(first).is_dir());
    let mut missing: Vec<String> = Vec::new();
    for path in words.filter_map(|word| path_in(word, folder)).take(PATHS_PER_TEXT) {
        let is_new = missing.iter().all(|known| known != path);
        if is_new && (is_plainly_a_path(path) || starts_here(path)) && !exists(root, path) && root.is_dir() {
            missing.push(path.into());
        }
    }
    missing
}
