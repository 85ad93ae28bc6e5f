//! Claude Code's files.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use serde_json::Value;

use super::{
    Belonging, Limit,
    found::{
        Found, below, entries, folders_below, has_ending, only_prose, resolved, settings_in, source_folders,
        with_imports,
    },
    working_tree,
};

const INDEX_LIMIT: Limit = Limit { lines: 200, bytes: 25_000 };
/// A longer one is cut there, and given a hash.
const LONGEST_SLUG: usize = 200;
const INSTRUCTIONS: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const SUBAGENTS: [&str; 2] = ["agent-memory", "agent-memory-local"];

fn slug(name: &str) -> String {
    let unit = |unit: u16| char::from_u32(unit.into()).filter(char::is_ascii_alphanumeric).unwrap_or('-');
    name.encode_utf16().map(unit).collect()
}

fn is_slug_of(name: &str, folder: &Path) -> bool {
    let own = slug(&folder.to_string_lossy());
    own == name
        || (own.len() > LONGEST_SLUG && name.len() > LONGEST_SLUG && name.starts_with(&own[..LONGEST_SLUG]))
}

/// A slug has lost its separators, so the folders that exist decide what it meant. One that `is_cut` may end in a name.
fn folders_for(rest: &str, parent: &Path, is_cut: bool) -> Vec<PathBuf> {
    let deeper = |child: PathBuf| {
        let own = slug(&child.file_name()?.to_string_lossy());
        if is_cut && format!("{own}-").starts_with(rest) {
            let repositories = folders_below(&child).into_iter().filter(|inner| inner.join(".git").exists());
            return Some(
                Some(repositories.collect::<Vec<_>>())
                    .filter(|found| !found.is_empty())
                    .unwrap_or(vec![child]),
            );
        }
        match rest.strip_prefix(&own).filter(|_| child.is_dir())? {
            "" => Some(vec![child]),
            more => Some(folders_for(more.strip_prefix('-')?, &child, is_cut)),
        }
    };
    entries(parent).into_iter().filter_map(deeper).flatten().collect()
}

/// Its transcripts say where it ran.
fn folder_in_transcripts(project: &Path) -> Option<PathBuf> {
    entries(project).iter().filter(|file| has_ending(file, "jsonl") && file.is_file()).take(3).find_map(
        |file| {
            let mut lines =
                BufReader::new(File::open(file).ok()?.take(1 << 18)).lines().map_while(Result::ok);
            lines.find_map(|line| Some(serde_json::from_str::<Value>(&line).ok()?["cwd"].as_str()?.into()))
        },
    )
}

/// Two folders can have one slug. Then neither is guessed.
fn folder_of(project: &Path, known: &[PathBuf]) -> Option<PathBuf> {
    let name = project.file_name()?.to_str()?;
    let fits = |folder: &PathBuf| is_slug_of(name, folder) && folder.is_dir();
    let told = folder_in_transcripts(project).and_then(|cwd| [main_tree(&cwd), cwd].into_iter().find(fits));
    let mut folders: Vec<_> =
        told.map_or_else(|| known.iter().filter(|folder| fits(folder)).cloned().collect(), |one| vec![one]);
    if folders.is_empty() {
        let (start, is_cut) = (name.get(..LONGEST_SLUG).unwrap_or(name), name.len() > LONGEST_SLUG);
        folders = match start.split_once("--").filter(|(drive, _)| drive.len() == 1) {
            Some((drive, rest)) => folders_for(rest, Path::new(&format!("{drive}:\\")), is_cut),
            None => folders_for(start.strip_prefix('-')?, Path::new("/"), is_cut),
        };
    }
    folders.pop().filter(|_| folders.is_empty())
}

/// A linked worktree's `.git` is a file that points into the main one's.
fn main_tree(folder: &Path) -> PathBuf {
    let root = working_tree(folder);
    let private =
        root.join(Found::in_folder(root, ".git").text().strip_prefix("gitdir:").unwrap_or_default().trim());
    let common =
        private.ancestors().find(|above| above.ends_with(".git") && above.join("worktrees").is_dir());
    common.and_then(Path::parent).unwrap_or(root).into()
}

fn state(settings: &Path) -> Value {
    let usual = settings.ends_with(".claude").then(|| settings.with_file_name(".claude.json"));
    settings_in(&usual.filter(|file| file.exists()).unwrap_or(settings.join(".claude.json")))
}

fn moved_to(settings_file: &Path) -> Option<PathBuf> {
    let named = settings_in(settings_file)["autoMemoryDirectory"].as_str()?.to_owned();
    let folder = named
        .strip_prefix("~/")
        .map_or(Some(PathBuf::from(&named)), |rest| Some(std::env::home_dir()?.join(rest)));
    folder.filter(|folder| folder.is_absolute())
}

/// A repository's setting must not lead out of it, and even the local one may have been checked in.
fn moved_for(folder: &Path) -> Option<PathBuf> {
    let root = working_tree(folder);
    let moved = ["settings.local.json", "settings.json"]
        .iter()
        .find_map(|name| moved_to(&root.join(".claude").join(name)));
    moved.filter(|moved| resolved(moved).starts_with(resolved(root)) && resolved(moved) != resolved(root))
}

fn memory_in(folder: &Path, belonging: &Belonging, has_index: bool) -> impl Iterator<Item = Found> + use<> {
    let (index, belonging) = (folder.join("MEMORY.md"), belonging.clone());
    below(folder, "md").into_iter().map(move |file| {
        let limit = (has_index && file == index).then_some(INDEX_LIMIT);
        Found::memory(file, &belonging, limit)
    })
}

fn is_for_all(rule: &Found) -> bool {
    !rule.front_matter().lines().any(|line| line.starts_with("paths:"))
}

fn users_instructions(settings: &Path) -> Vec<Found> {
    [settings.join("CLAUDE.md")]
        .into_iter()
        .chain(below(&settings.join("rules"), "md"))
        .map(Found::of_user)
        .collect()
}

pub fn of_user(settings: &Path, known: &[PathBuf]) -> Vec<Found> {
    let mut files = only_prose(with_imports(users_instructions(settings), None));
    let moved = moved_to(&settings.join("settings.json"));
    files.extend(moved.iter().flat_map(|folder| memory_in(folder, &Belonging::Personal, true)));
    files.extend(memory_in(&settings.join(SUBAGENTS[0]), &Belonging::Personal, false));
    for project in
        entries(&settings.join("projects")).into_iter().filter(|project| project.join("memory").is_dir())
    {
        let name = || {
            Belonging::Named(
                project.file_name().unwrap_or_default().to_string_lossy().trim_matches('-').into(),
            )
        };
        let folder = folder_of(&project, known);
        // Once its folder is renamed, the client starts another memory, and this one reaches it through the hooks.
        let is_loaded = moved.is_none() && folder.is_some();
        files.extend(memory_in(
            &project.join("memory"),
            &folder.map_or_else(name, Belonging::Folder),
            is_loaded,
        ));
    }
    files
}

/// Of these folders. `AGENTS.md` counts only where none of them has a `CLAUDE.md`.
fn instructions(settings: &Path, folders: &[PathBuf]) -> Vec<Found> {
    let named = |names: &[&str]| -> Vec<Found> {
        let all = folders.iter().flat_map(|folder| names.iter().map(|name| Found::in_folder(folder, name)));
        all.filter(|file| file.exists() && !file.place.path.starts_with(settings)).collect()
    };
    let mut files =
        Some(named(&INSTRUCTIONS)).filter(|own| !own.is_empty()).unwrap_or_else(|| named(&["AGENTS.md"]));
    for folder in folders.iter().filter(|folder| folder.join(".claude") != settings) {
        files.extend(
            below(&folder.join(".claude").join("rules"), "md")
                .into_iter()
                .map(|rule| Found::in_folder(folder, rule)),
        );
    }
    files
}

fn up_from(folder: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<_> = folder.ancestors().map(PathBuf::from).collect();
    folders.reverse();
    folders
}

pub fn of_folder(settings: &Path, folder: &Path) -> Vec<Found> {
    let root = working_tree(folder);
    let mut files = only_prose(with_imports(
        instructions(settings, &[up_from(root), source_folders(folder)].concat()),
        None,
    ));
    // What lies above a project is for many, and makes none of its own.
    for above in files.iter_mut().filter(|file| !file.place.path.starts_with(root)) {
        above.place.belonging = Belonging::Personal;
    }
    let belonging = Belonging::Folder(root.into());
    let subagents = SUBAGENTS.iter().map(|name| (root.join(".claude").join(name), false));
    for (memory, has_index) in subagents.chain(moved_for(folder).map(|moved| (moved, true))) {
        for mut file in memory_in(&memory, &belonging, has_index).filter(|_| !memory.starts_with(settings)) {
            (file.fence, file.place.is_foreign) = (Some(resolved(root)), true);
            files.push(file);
        }
    }
    files
}

fn memory_index(settings: &Path, folder: &Path) -> Option<Found> {
    let own = working_tree(folder).join(".claude");
    let root = main_tree(folder);
    let users = settings.join("settings.json");
    let of_main_tree = root.join(".claude").join("settings.local.json");
    let layers = [own.join("settings.local.json"), of_main_tree, own.join("settings.json"), users.clone()];
    if layers.iter().find_map(|file| settings_in(file)["autoMemoryEnabled"].as_bool()) == Some(false) {
        return None;
    }
    let usual = || {
        let is_its = |project: &PathBuf| {
            project.file_name().is_some_and(|name| is_slug_of(&name.to_string_lossy(), &root))
        };
        Some(entries(&settings.join("projects")).into_iter().find(is_its)?.join("memory"))
    };
    let memory = moved_for(folder).or_else(|| moved_to(&users)).or_else(usual)?;
    Some(Found::memory(memory.join("MEMORY.md"), &Belonging::Folder(root), Some(INDEX_LIMIT)))
}

pub fn at_start(settings: &Path, folder: &Path) -> Vec<Found> {
    let mut files = users_instructions(settings);
    files.extend(instructions(settings, &up_from(folder)));
    // A rule with `paths` is loaded once such a file is touched.
    files.retain(is_for_all);
    // It asks before it follows an import out of the folder that it was started in.
    let project = &state(settings)["projects"][&*working_tree(folder).to_string_lossy()];
    let mut files =
        with_imports(files, (project["hasClaudeMdExternalIncludesApproved"] != true).then_some(folder));
    files.extend(memory_index(settings, folder));
    files
}

pub fn known_folders(settings: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<_> = state(settings)["projects"]
        .as_object()
        .into_iter()
        .flat_map(|all| all.keys())
        .map(PathBuf::from)
        .collect();
    let found: Vec<_> = entries(&settings.join("projects"))
        .iter()
        .filter_map(|project| folder_of(project, &folders))
        .collect();
    folders.extend(found);
    folders
}

pub fn folders_to_watch(settings: &Path) -> Vec<PathBuf> {
    let projects = entries(&settings.join("projects"));
    let trees = projects.iter().map(|project| project.join("memory"));
    let trees = trees
        .chain([settings.join("rules"), settings.join(SUBAGENTS[0])])
        .chain(moved_to(&settings.join("settings.json")));
    let mut folders: Vec<_> = trees.flat_map(|tree| folders_below(&tree)).collect();
    folders.extend(projects.into_iter().chain([settings.join("projects")]));
    folders
}

pub fn takes_notes_in(settings: &Path, file: &Path, cwd: &Path) -> bool {
    let in_projects = file.strip_prefix(resolved(&settings.join("projects"))).ok();
    let own = working_tree(cwd).join(".claude");
    let folders = [settings, &own].into_iter().flat_map(|folder| SUBAGENTS.map(|name| folder.join(name)));
    let mut folders = folders.chain(moved_for(cwd)).chain(moved_to(&settings.join("settings.json")));
    in_projects.is_some_and(|inside| inside.iter().nth(1).is_some_and(|name| name == "memory"))
        || folders.any(|folder| file.starts_with(resolved(&folder)))
}
