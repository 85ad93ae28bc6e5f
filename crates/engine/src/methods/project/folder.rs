//! Which folder a project belongs to. Git's files are read directly, so git need not be installed.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mempane_protocol::{Result, errors};

/// One spelling for each folder, as far as it exists.
pub fn normalise(field: &str, path: &str) -> Result<PathBuf> {
    let path = Path::new(path);
    if !path.is_absolute() {
        return Err(errors::path_not_absolute(field));
    }
    Ok(dunce::canonicalize(path).unwrap_or_else(|_| path.components().collect()))
}

/// A file of git's that holds one path.
fn read_pointer(file: &Path, prefix: &str) -> Option<PathBuf> {
    fs::metadata(file).ok().filter(|found| found.is_file() && found.len() < 8_192)?;
    dunce::canonicalize(file.parent()?.join(fs::read_to_string(file).ok()?.strip_prefix(prefix)?.trim())).ok()
}

/// The main working tree, if this folder is a linked worktree.
fn main_worktree(root: &Path) -> Option<PathBuf> {
    let private = read_pointer(&root.join(".git"), "gitdir:")?;
    // Git points both ways. Without this check, any folder could claim to belong to any project.
    read_pointer(&private.join("gitdir"), "").filter(|back| back.parent() == Some(root))?;
    let common = read_pointer(&private.join("commondir"), "")?;
    Some(if common.ends_with(".git") { common.parent()?.into() } else { common })
}

pub fn worktrees(root: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(root.join(".git/worktrees")).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Some(read_pointer(&entry.path().join("gitdir"), "")?.parent()?.into()))
        .collect()
}

pub struct Place {
    /// The folders whose project it would belong to, nearest first.
    pub candidates: Vec<PathBuf>,
    /// Where a new project for it is rooted.
    pub root: PathBuf,
}

pub fn locate(folder: &Path) -> Place {
    let home = std::env::home_dir().and_then(|home| dunce::canonicalize(&home).ok());
    let mut candidates = Vec::new();
    // A project or a repository in the home folder does not take in everything below it.
    for ancestor in folder
        .ancestors()
        .take_while(|up| *up == folder || (up.parent().is_some() && Some(*up) != home.as_deref()))
    {
        candidates.push(ancestor.to_owned());
        if let Some(main) = main_worktree(ancestor) {
            let mirrored: Vec<_> = candidates
                .iter()
                .filter_map(|own| Some(main.join(own.strip_prefix(ancestor).ok()?)))
                .collect();
            candidates.extend(mirrored);
            return Place { candidates, root: main };
        }
        if ancestor.join(".git").is_dir() {
            return Place { candidates, root: ancestor.into() };
        }
    }
    Place { candidates, root: folder.into() }
}

/// A client with no folder open starts its programs in the home folder, at the root, or among its own settings.
pub fn is_no_workplace(place: &Place) -> bool {
    let home = std::env::home_dir().and_then(|home| dunce::canonicalize(&home).ok());
    let in_home = home.and_then(|home| place.root.strip_prefix(home).ok().map(Path::to_owned));
    let is_settings = |first: &std::ffi::OsStr| {
        first.as_encoded_bytes().starts_with(b".") && !place.root.join(".git").exists()
    };
    place.root.parent().is_none()
        || in_home.is_some_and(|inside| inside.iter().next().is_none_or(is_settings))
}

/// One spelling for a repository's addresses over SSH and HTTPS, without the credentials that one may hold.
fn plain_remote(url: &str) -> String {
    let (has_scheme, rest) = url.split_once("://").map_or((false, url), |(_, rest)| (true, rest));
    let rest = rest.split(['?', '#']).next().unwrap_or_default();
    let rest = rest.rsplit_once('@').map_or(rest, |(_, after_user)| after_user);
    let (authority, path) =
        rest.split_once(if has_scheme { &['/'][..] } else { &[':', '/'] }).unwrap_or((rest, ""));
    let host = authority.split(':').next().unwrap_or_default();
    format!("{host}/{}", path.trim_matches('/').trim_end_matches(".git")).to_lowercase()
}

/// `origin`, or else the first.
fn remote_in(config: &str) -> Option<String> {
    let mut section = "";
    let mut urls = Vec::new();
    for line in config.lines().map(str::trim) {
        match line.split_once('=') {
            _ if line.starts_with('[') => section = line,
            Some((name, url)) if name.trim() == "url" && section.starts_with("[remote ") => {
                urls.push((section != r#"[remote "origin"]"#, url.trim().trim_matches('"')));
            }
            _ => {}
        }
    }
    urls.into_iter().min_by_key(|(is_other, _)| *is_other).map(|(_, url)| plain_remote(url))
}

/// Of the repository whose main working tree this is.
pub fn remote(root: &Path) -> Option<String> {
    let config = root.join(".git/config");
    fs::metadata(&config).ok().filter(|found| found.is_file() && found.len() < 1 << 20)?;
    remote_in(&fs::read_to_string(config).ok()?)
}

/// The folder's name, with as many of its parents as it takes to tell it from the others.
pub fn distinct_name(root: &Path, is_taken: impl Fn(&str) -> bool) -> String {
    let parts: Vec<_> = root.iter().map(|part| part.to_string_lossy()).skip(1).collect();
    let mut names = (1..=parts.len()).map(|count| parts[parts.len() - count..].join("/"));
    names.find(|name| !is_taken(name)).unwrap_or_else(|| root.to_string_lossy().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repository_has_one_remote_however_it_is_reached() {
        for url in [
            "git@example.com:Team/Shop.git",
            "https://example.com/team/shop",
            "https://dev:pass@word@example.com/team/shop.git/",
            "ssh://git@example.com:2222/team/shop.git",
        ] {
            let config = format!("[remote \"fork\"]\n\turl = x:y\n[remote \"origin\"]\n\turl = {url}\n");
            assert_eq!(remote_in(&config).as_deref(), Some("example.com/team/shop"), "{url}");
        }
        assert_eq!(remote_in("[submodule \"lib\"]\n\turl = x:y\n"), None);
    }
}
