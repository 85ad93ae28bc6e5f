//! The files that a client loads by itself. They are listed with their size, and never shown.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mempane_home::working_tree;
use mempane_protocol::{ContextItem, ContextKind};

use crate::{change::parse, clients::Product, connector::Connector};

const LARGEST_READ: u64 = 1 << 20;
const DEEPEST_IMPORT: usize = 5;

/// A file, with the folder that its links and imports must stay in to be followed. The user's own files have none.
struct Found {
    path: PathBuf,
    fence: Option<PathBuf>,
}

impl Found {
    fn real_path(&self) -> Option<PathBuf> {
        let real = self.path.canonicalize().ok().filter(|real| real.is_file())?;
        self.fence.as_ref().is_none_or(|fence| real.starts_with(fence)).then_some(real)
    }

    fn text(&self) -> Option<String> {
        let real =
            self.real_path().filter(|real| real.metadata().is_ok_and(|file| file.len() <= LARGEST_READ))?;
        fs::read_to_string(real).ok()
    }

    fn front_matter(&self) -> String {
        let text = self.text().unwrap_or_default();
        text.strip_prefix("---")
            .and_then(|rest| rest.split_once("\n---"))
            .map(|(head, _)| head.into())
            .unwrap_or_default()
    }

    /// Its `@path`s outside of code.
    fn imports(&self) -> Vec<Self> {
        let text = self.text().unwrap_or_default();
        let words = text.split('`').step_by(2).flat_map(str::split_whitespace);
        let locate = |named: &str| match named.strip_prefix("~/") {
            Some(in_home) => std::env::home_dir().map(|home| home.join(in_home)),
            None => self.path.parent().map(|folder| folder.join(named)),
        };
        words
            .filter_map(|word| locate(word.strip_prefix('@')?))
            .map(|path| Self { path, fence: self.fence.clone() })
            .collect()
    }
}

fn of_user(path: PathBuf) -> Found {
    Found { path, fence: None }
}

fn of_folder(folder: &Path, name: impl AsRef<Path>) -> Found {
    Found { path: folder.join(name), fence: Some(working_tree(folder).unwrap_or(folder).into()) }
}

fn below(folder: PathBuf, ending: &str) -> Vec<PathBuf> {
    let entries =
        walkdir::WalkDir::new(folder).follow_root_links(false).sort_by_file_name().into_iter().flatten();
    entries
        .map(walkdir::DirEntry::into_path)
        .filter(|path| path.extension().is_some_and(|own| own == ending))
        .collect()
}

/// From the repository's root down to this one.
fn down_to(folder: &Path) -> Vec<&Path> {
    let root = working_tree(folder).unwrap_or(folder);
    let mut folders: Vec<_> = folder.ancestors().take_while(|above| above.starts_with(root)).collect();
    folders.reverse();
    folders
}

fn first_present<const N: usize>(files: [Found; N]) -> Option<Found> {
    files.into_iter().find(|file| file.real_path().is_some())
}

/// A linked worktree's `.git` is a file that points into the main one's.
fn main_tree(folder: &Path) -> PathBuf {
    let root = working_tree(folder).unwrap_or(folder);
    let pointer = of_folder(root, ".git").text().unwrap_or_default();
    let private = root.join(pointer.strip_prefix("gitdir:").unwrap_or_default().trim());
    let common =
        private.ancestors().find(|above| above.ends_with(".git") && above.join("worktrees").is_dir());
    common.and_then(Path::parent).unwrap_or(root).into()
}

/// With `within`, a repository's imports are followed only inside that folder.
fn with_imports(mut files: Vec<Found>, within: Option<&Path>) -> Vec<Found> {
    let mut from = 0;
    for _ in 0..DEEPEST_IMPORT {
        let imported: Vec<_> = files[from..].iter().flat_map(Found::imports).collect();
        from = files.len();
        for mut file in imported {
            file.fence = file.fence.map(|fence| within.map_or(fence, Path::to_owned));
            if file
                .real_path()
                .is_some_and(|real| files.iter().all(|known| known.real_path().as_ref() != Some(&real)))
            {
                files.push(file);
            }
        }
    }
    files
}

impl Connector<'_> {
    fn claude_instructions(&self, folder: &Path) -> Vec<Found> {
        let settings = &self.locations.folder;
        // A rule with `paths` is loaded once such a file is touched.
        let is_for_all = |rule: &Found| !rule.front_matter().lines().any(|line| line.starts_with("paths:"));
        let mut files = vec![of_user(settings.join("CLAUDE.md"))];
        files.extend(below(settings.join("rules"), "md").into_iter().map(of_user).filter(is_for_all));
        let above: Vec<_> = folder.ancestors().collect();
        let named = |names: &[&str]| -> Vec<Found> {
            let all = above.iter().rev().flat_map(|folder| names.iter().map(|name| of_folder(folder, name)));
            all.filter(|file| file.real_path().is_some() && !file.path.starts_with(settings)).collect()
        };
        let own = named(&["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]);
        files.extend(if own.is_empty() { named(&["AGENTS.md"]) } else { own });
        for folder in above.iter().rev() {
            let rules = below(folder.join(".claude").join("rules"), "md");
            files.extend(rules.into_iter().map(|rule| of_folder(folder, rule)).filter(is_for_all));
        }
        // It asks before it follows one out of the folder that it was started in.
        let state = parse(&self.locations.servers).unwrap_or_default();
        let root = working_tree(folder).unwrap_or(folder).to_string_lossy();
        let may_leave = state["projects"][&*root]["hasClaudeMdExternalIncludesApproved"] == true;
        with_imports(files, (!may_leave).then_some(folder))
    }

    fn instruction_files(&self, folder: &Path) -> Vec<Found> {
        let settings = &self.locations.folder;
        let root = working_tree(folder).unwrap_or(folder);
        match self.client.product {
            Product::ClaudeCode => self.claude_instructions(folder),
            Product::Codex => {
                let names = ["AGENTS.override.md", "AGENTS.md"];
                let users = first_present(names.map(|name| of_user(settings.join(name))));
                let folders =
                    down_to(folder).into_iter().map(|folder| names.map(|name| of_folder(folder, name)));
                users.into_iter().chain(folders.filter_map(first_present)).collect()
            }
            Product::Gemini => {
                let folders = down_to(folder).into_iter().map(|folder| of_folder(folder, "GEMINI.md"));
                with_imports([of_user(settings.join("GEMINI.md"))].into_iter().chain(folders).collect(), None)
            }
            Product::Cursor => {
                let rules = below(root.join(".cursor").join("rules"), "mdc")
                    .into_iter()
                    .map(|rule| of_folder(root, rule));
                let always = rules.filter(|rule| rule.front_matter().contains("alwaysApply: true"));
                [".cursorrules", "AGENTS.md"]
                    .map(|name| of_folder(root, name))
                    .into_iter()
                    .chain(always)
                    .collect()
            }
            Product::VsCode => {
                [".github/copilot-instructions.md", "AGENTS.md"].map(|name| of_folder(root, name)).into()
            }
            Product::ClaudeDesktop => vec![],
        }
    }

    /// The index of the client's own memory. It reads the other files there when it wants to.
    fn memory_index(&self, folder: &Path) -> Option<Found> {
        let settings = &self.locations.folder;
        let project = match self.client.product {
            Product::ClaudeCode
                if parse(&settings.join("settings.json")).ok()?["autoMemoryEnabled"] != false =>
            {
                let root = main_tree(folder);
                settings
                    .join("projects")
                    .join(root.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
            }
            Product::Gemini => {
                let ids = parse(&settings.join("projects.json")).ok()?;
                settings.join("tmp").join(ids["projects"][&*folder.to_string_lossy()].as_str()?)
            }
            _ => return None,
        };
        Some(of_user(project.join("memory").join("MEMORY.md")))
    }

    pub(super) fn own_files(&self, folder: &Path) -> Vec<ContextItem> {
        let instructions =
            self.instruction_files(folder).into_iter().map(|file| (ContextKind::InstructionFile, file));
        let mut items: Vec<ContextItem> = Vec::new();
        for (kind, file) in
            instructions.chain(self.memory_index(folder).map(|file| (ContextKind::MemoryFile, file)))
        {
            let Some(real) = file.real_path() else { continue };
            let (from, bytes) = (real.to_string_lossy().into(), real.metadata().map_or(0, |file| file.len()));
            if bytes > 0 && items.iter().all(|known| known.from != from) {
                items.push(ContextItem {
                    kind,
                    from,
                    bytes: bytes.try_into().unwrap_or(u32::MAX),
                    text: None,
                });
            }
        }
        items
    }
}
