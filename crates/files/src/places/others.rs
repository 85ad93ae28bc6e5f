//! The files of Codex, Gemini CLI, Cursor and Copilot in VS Code.

use std::path::{Path, PathBuf};

use super::{
    Belonging, Finder, Limit,
    found::{
        Found, below, down_to, entries, folders_below, only_prose, resolved, settings_in, source_folders,
        with_imports,
    },
    working_tree,
};

const WHOLE: Limit = Limit { lines: usize::MAX, bytes: usize::MAX };
const CODEX_INSTRUCTIONS: [&str; 2] = ["AGENTS.override.md", "AGENTS.md"];
const CODEX_LIMIT: Limit = Limit { lines: usize::MAX, bytes: 32 * 1024 };
const CODEX_SUMMARY: &str = "memory_summary.md";
const COPILOT_MEMORY: &str = "globalStorage/github.copilot-chat/memory-tool/memories";

fn codex_memory(settings: &Path) -> Vec<Found> {
    let config = settings_in(&settings.join("config.toml"));
    let is_read = config["features"]["memories"] == true && config["memories"]["use_memories"] != false;
    let folder = settings.join("memories");
    let file = |path: PathBuf| {
        let limit = (is_read && path == folder.join(CODEX_SUMMARY)).then_some(WHOLE);
        let mut file = Found::memory(path, &Belonging::Personal, limit);
        file.place.is_rebuilt = true;
        file
    };
    below(&folder, "md").into_iter().map(file).collect()
}

fn codex_instructions(settings: &Path, folders: &[PathBuf]) -> Vec<Found> {
    let users =
        CODEX_INSTRUCTIONS.map(|name| Found::of_user(settings.join(name))).into_iter().find(Found::exists);
    let in_folder = |folder: &PathBuf| {
        let mut file =
            CODEX_INSTRUCTIONS.map(|name| Found::in_folder(folder, name)).into_iter().find(Found::exists)?;
        file.place.limit = Some(CODEX_LIMIT);
        Some(file)
    };
    users.into_iter().chain(folders.iter().filter_map(in_folder)).collect()
}

/// Each folder of private notes, with the project's folder.
fn gemini_projects(settings: &Path) -> Vec<(PathBuf, Option<PathBuf>)> {
    let ids = settings_in(&settings.join("projects.json"));
    let folder_of = |private: &PathBuf| {
        let mut listed = ids["projects"].as_object().into_iter().flatten();
        let by_list = listed
            .find(|(_, id)| id.as_str().is_some_and(|id| private.ends_with(id)))
            .map(|(folder, _)| folder.clone());
        let named = by_list.unwrap_or_else(|| Found::of_user(private.join(".project_root")).text());
        Some(PathBuf::from(named.trim())).filter(|folder| folder.is_absolute() && folder.is_dir())
    };
    entries(&settings.join("tmp"))
        .iter()
        .map(|private| (private.join("memory"), folder_of(private)))
        .collect()
}

/// Its model writes the user's `GEMINI.md` as its memory.
fn gemini_user(settings: &Path) -> Found {
    Found::memory(settings.join("GEMINI.md"), &Belonging::Personal, Some(WHOLE))
}

fn gemini_notes(memory: &Path, folder: Option<PathBuf>) -> Vec<Found> {
    let id = memory.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let belonging = folder.map_or_else(|| Belonging::Named(id.into()), Belonging::Folder);
    let file = |path: PathBuf| {
        let limit = (path == memory.join("MEMORY.md")).then_some(WHOLE);
        Found::memory(path, &belonging, limit)
    };
    below(memory, "md").into_iter().map(file).collect()
}

fn in_each(folders: &[PathBuf], name: &str) -> Vec<Found> {
    folders.iter().map(|folder| Found::in_folder(folder, name)).collect()
}

fn rules_in(root: &Path, folder: &str, ending: &str) -> Vec<Found> {
    below(&root.join(folder), ending).into_iter().map(|rule| Found::in_folder(root, rule)).collect()
}

fn copilot_memory(settings: &Path) -> Vec<Found> {
    let files = below(&settings.join(COPILOT_MEMORY), "md").into_iter();
    files.map(|file| Found::memory(file, &Belonging::Personal, Some(WHOLE))).collect()
}

pub fn of_user(Finder { client, settings }: Finder) -> Vec<Found> {
    match client {
        "codex" => codex_instructions(settings, &[]).into_iter().chain(codex_memory(settings)).collect(),
        "gemini" => {
            let notes = gemini_projects(settings)
                .into_iter()
                .flat_map(|(memory, folder)| gemini_notes(&memory, folder));
            only_prose(with_imports(vec![gemini_user(settings)], None)).into_iter().chain(notes).collect()
        }
        "vscode" => copilot_memory(settings),
        _ => vec![],
    }
}

pub fn of_folder(Finder { client, settings }: Finder, folder: &Path) -> Vec<Found> {
    let (root, folders) = (working_tree(folder), source_folders(folder));
    let groups = match client {
        "codex" => vec![codex_instructions(settings, &folders)],
        "gemini" => vec![only_prose(with_imports(in_each(&folders, "GEMINI.md"), None))],
        "cursor" => {
            let mut groups =
                vec![vec![Found::in_folder(root, ".cursorrules")], in_each(&folders, "AGENTS.md")];
            groups.extend(folders.iter().map(|folder| rules_in(folder, ".cursor/rules", "mdc")));
            groups
        }
        "vscode" => {
            let named =
                [".github/copilot-instructions.md", "AGENTS.md"].map(|name| Found::in_folder(root, name));
            vec![named.into(), rules_in(root, ".github/instructions", "md")]
        }
        _ => vec![],
    };
    groups.into_iter().flatten().collect()
}

pub fn at_start(finder @ Finder { client, settings }: Finder, folder: &Path) -> Vec<Found> {
    let root = working_tree(folder);
    let named = |names: [&str; 2]| names.map(|name| Found::in_folder(root, name)).into_iter();
    let mut files: Vec<_> = match client {
        "codex" => {
            codex_instructions(settings, &down_to(folder)).into_iter().chain(codex_memory(settings)).collect()
        }
        "gemini" => {
            let instructions =
                [gemini_user(settings)].into_iter().chain(in_each(&down_to(folder), "GEMINI.md"));
            let own = gemini_projects(settings).into_iter().filter(|(_, own)| own.as_deref() == Some(folder));
            let notes = own.flat_map(|(memory, folder)| gemini_notes(&memory, folder));
            with_imports(instructions.collect(), None).into_iter().chain(notes).collect()
        }
        "cursor" => {
            let mut always = rules_in(root, ".cursor/rules", "mdc");
            always.retain(|rule| rule.front_matter().contains("alwaysApply: true"));
            named([".cursorrules", "AGENTS.md"]).chain(always).collect()
        }
        "vscode" => {
            let text = Found::of_user(settings.join("settings.json")).text().replace(' ', "");
            let is_off = text.contains(r#"tools.memory.enabled":false"#);
            named([".github/copilot-instructions.md", "AGENTS.md"])
                .chain(of_user(finder).into_iter().filter(|_| !is_off))
                .collect()
        }
        _ => vec![],
    };
    files.retain(|file| file.place.is_loaded);
    files
}

pub fn known_folders(Finder { client, settings }: Finder) -> Vec<PathBuf> {
    let list = match client {
        "codex" => "config.toml",
        "gemini" => "projects.json",
        _ => return vec![],
    };
    settings_in(&settings.join(list))["projects"]
        .as_object()
        .into_iter()
        .flat_map(|all| all.keys())
        .map(PathBuf::from)
        .collect()
}

pub fn folders_to_watch(Finder { client, settings }: Finder) -> Vec<PathBuf> {
    let trees = match client {
        "codex" => vec![settings.join("memories")],
        "gemini" => gemini_projects(settings).into_iter().map(|(memory, _)| memory).collect(),
        "vscode" => vec![settings.join(COPILOT_MEMORY)],
        _ => vec![],
    };
    let on_the_way =
        trees.iter().flat_map(|tree| tree.ancestors().take_while(|above| above.starts_with(settings)));
    let mut folders: Vec<_> =
        on_the_way.map(PathBuf::from).chain(trees.iter().flat_map(|tree| folders_below(tree))).collect();
    folders.extend((client == "gemini").then(|| settings.join("tmp")));
    folders
}

pub fn takes_notes_in(Finder { client, settings }: Finder, file: &Path) -> bool {
    let in_private = file.strip_prefix(resolved(&settings.join("tmp"))).ok();
    let is_private_note =
        in_private.is_some_and(|inside| inside.iter().nth(1).is_some_and(|name| name == "memory"));
    client == "gemini" && (is_private_note || file.ends_with("GEMINI.md"))
}
