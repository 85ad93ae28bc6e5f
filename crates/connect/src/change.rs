//! What connecting or disconnecting does to a client's files.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use mempane_home::files;
use mempane_protocol::{FoundFile, Result, errors};
use serde_json::Value;

use crate::{
    edit,
    setting::{self, Part, Setting},
};

#[derive(serde::Serialize)]
pub struct Change {
    pub files: Vec<FileChange>,
    /// The client's own files that are managed, or with a disconnection released.
    pub managed: Vec<FoundFile>,
}

/// Mempane's parts that come or go. The rest of such a file may hold other servers' secrets, and is not shown.
#[derive(serde::Serialize)]
pub struct FileChange {
    pub path: PathBuf,
    pub removed: Vec<String>,
    pub added: Vec<String>,
    pub backup: Option<PathBuf>,
    /// `None` is no file.
    #[serde(skip)]
    before: Option<String>,
    #[serde(skip)]
    after: Option<String>,
    #[serde(skip)]
    is_first: bool,
}

/// One file's settings: as they are to be, as they were last set up, and with none wanted.
pub(crate) struct Versions<'a> {
    pub wanted: Vec<&'a Setting>,
    pub present: Vec<&'a Setting>,
    pub none: Vec<&'a Setting>,
}

pub(crate) fn read(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(files::failure(path)),
    }
}

/// `Null` if there is no such file.
pub(crate) fn parse(path: &Path) -> Result<Value> {
    let text = read(path)?.unwrap_or_default();
    edit::parse(path, &text).map_err(|problem| errors::configuration_unreadable(path.display(), problem))
}

/// With `None`, the file goes.
pub(crate) fn write(path: &Path, text: Option<&str>) -> Result<()> {
    let Some(text) = text else { return files::remove_if_present(path) };
    path.parent().map_or(Ok(()), files::create_private_folder)?;
    let permissions = fs::metadata(path).map(|file| file.permissions());
    files::replace_private(path, text.as_bytes())?;
    permissions.map_or(Ok(()), |kept| fs::set_permissions(path, kept)).map_err(files::failure(path))
}

pub(crate) fn backup_of(path: &Path) -> PathBuf {
    PathBuf::from(format!("{}.before-mempane", path.display()))
}

/// A line for each setting's place in this text. An entry made by hand may hold a token, so it is only named.
fn lines(path: &Path, text: Option<&str>, settings: &[&Setting]) -> Vec<String> {
    let text = text.unwrap_or_default();
    let root = edit::parse(path, text).unwrap_or_default();
    let mut lines = Vec::new();
    for setting in settings {
        let found = edit::at(&root, &setting.path);
        let line = |value: &dyn std::fmt::Display| format!("{}: {value}", setting.path.join("."));
        match &setting.part {
            Part::Whole(_) => lines.extend(text.lines().map(String::from)),
            _ if found.is_null() => {}
            Part::Member(own) if found["env"] != own["env"] => lines.push(line(&found["command"])),
            Part::Member(_) => {
                let members = found.as_object().into_iter().flatten();
                lines.extend(
                    members.map(|(name, value)| format!("{}.{name}: {value}", setting.path.join("."))),
                );
            }
            Part::Required(_) => lines.push(line(found)),
            Part::Items(own) => {
                let is_listed =
                    |item: &&String| found.as_array().is_some_and(|list| list.iter().any(|one| one == *item));
                lines.extend(own.iter().filter(is_listed).map(|item| line(item)));
            }
            Part::Hook(_) => {
                lines.extend(setting::hook_commands(found).iter().map(|(.., command)| line(command)))
            }
        }
    }
    lines
}

impl FileChange {
    /// `is_set_up`: an earlier connection has changed it, so that the backup has it as it was. `None` if it stays as it is.
    pub(crate) fn plan(path: &Path, settings: &Versions, is_set_up: bool) -> Result<Option<Self>> {
        let is_wanted = settings.wanted.iter().any(|setting| setting.is_wanted);
        if !is_wanted && !is_set_up {
            return Ok(None);
        }
        let before = read(path)?;
        let original = if is_set_up { read(&backup_of(path))? } else { before.clone() };
        let (old, earlier) = (before.as_deref().unwrap_or_default(), original.as_deref().unwrap_or_default());
        let edited = |text: &str, settings: &[&Setting]| edit::apply(text, settings, earlier);
        let new = edited(old, &settings.wanted)
            .map_err(|problem| errors::configuration_unreadable(path.display(), problem))?;
        // If nothing else has changed since, the file goes back to the very bytes that it had, or away.
        let untouched =
            || edited(earlier, &settings.present).and_then(|set_up| edited(&set_up, &settings.none));
        let after = match () {
            () if is_wanted => Some(new),
            () if before.is_none() => None,
            () if untouched().is_ok_and(|text| text == new) => original,
            () => Some(new),
        };
        let [old_lines, new_lines] =
            [&before, &after].map(|text| lines(path, text.as_deref(), &settings.wanted));
        let lacking = |from: &[String], other: &[String]| {
            from.iter().filter(|line| !other.contains(line)).cloned().collect()
        };
        Ok((before != after).then(|| Self {
            path: path.into(),
            removed: lacking(&old_lines, &new_lines),
            added: lacking(&new_lines, &old_lines),
            backup: (!is_set_up && before.is_some()).then(|| backup_of(path)),
            is_first: !is_set_up,
            before,
            after,
        }))
    }

    fn write(&self, text: Option<&str>) -> Result<()> {
        write(&self.path, text)
    }

    fn apply(&self) -> Result<()> {
        match &self.before {
            Some(before) if self.is_first => {
                files::replace_private(&backup_of(&self.path), before.as_bytes())?
            }
            None if self.is_first => files::remove_if_present(&backup_of(&self.path))?,
            _ => {}
        }
        self.write(self.after.as_deref())
    }
}

impl Change {
    /// The folders that applying it makes, the innermost first.
    pub(crate) fn new_folders(&self) -> Vec<PathBuf> {
        let above = self.files.iter().flat_map(|file| file.path.ancestors().skip(1));
        let mut folders: Vec<_> = above.filter(|folder| !folder.exists()).map(PathBuf::from).collect();
        folders.sort_by(|one, other| other.cmp(one));
        folders.dedup();
        folders
    }

    /// All files change, or none.
    pub(crate) fn apply(&self) -> Result<()> {
        for (done, file) in self.files.iter().enumerate() {
            if let Err(error) = file.apply() {
                self.files[..done].iter().for_each(|file| _ = file.write(file.before.as_deref()));
                return Err(error);
            }
        }
        Ok(())
    }
}
