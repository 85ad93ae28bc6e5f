//! No modules use each other in a circle. A module and those inside it count as one towards their neighbours.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Result, ensure};
use syn::{Item, UseTree, visit::Visit};

use crate::root;

/// From the crate's root.
type ModulePath = Vec<String>;

/// Each module with the neighbours that it uses.
type Graph = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

#[derive(Default)]
struct Module {
    defined: BTreeSet<String>,
    /// By the name that they have here.
    imports: BTreeMap<String, Vec<String>>,
    globs: Vec<Vec<String>>,
    /// Every path in it, as written.
    paths: Vec<Vec<String>>,
}

impl Module {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree) {
        let (original, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.import(path.clone(), item));
            }
            UseTree::Glob(_) => {
                self.paths.push(path.clone());
                return self.globs.push(path);
            }
            UseTree::Name(own) => (&own.ident, &own.ident),
            UseTree::Rename(renamed) => (&renamed.ident, &renamed.rename),
        };
        path.push(original.to_string());
        self.paths.push(path.clone());
        self.imports.insert(name.to_string(), path);
    }
}

impl Visit<'_> for Module {
    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            // Those written inline are tests.
            Item::Mod(_) => return,
            Item::Use(import) => return self.import(Vec::new(), &import.tree),
            Item::Fn(function) => Some(&function.sig.ident),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. })
            | Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. }) => Some(ident),
            _ => None,
        };
        self.defined.extend(name.map(ToString::to_string));
        syn::visit::visit_item(self, item);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    fn add(&mut self, path: ModulePath, source: &str) -> Result<()> {
        self.0.entry(path).or_default().visit_file(&syn::parse_file(source)?);
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, path: &[String]) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let file = entry?.path();
            let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let is_root = ["lib", "main", "mod"].contains(&name.as_str());
            let own = [path, &[name]].concat();
            if file.is_dir() {
                self.add_folder(&file, &own)?;
            } else if file.extension().is_some_and(|extension| extension == "rs") {
                self.add(if is_root { path.to_vec() } else { own }, &fs::read_to_string(file)?)?;
            }
        }
        Ok(())
    }

    /// The module that defines what `path` names, through any re-exports. `None` if it is not in this crate.
    fn home_of(&self, from: &[String], path: &[String], steps_left: u32) -> Option<ModulePath> {
        let steps_left = steps_left.checked_sub(1)?;
        let module = self.0.get(from)?;
        let Some((first, rest)) = path.split_first() else { return Some(from.to_vec()) };
        let inner = [from, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.home_of(&[], rest, steps_left),
            "self" => self.home_of(from, rest, steps_left),
            "super" => self.home_of(from.split_last()?.1, rest, steps_left),
            _ if self.0.contains_key(&inner) => self.home_of(&inner, rest, steps_left).or(Some(inner)),
            name if module.defined.contains(name) => Some(from.to_vec()),
            name => match module.imports.get(name) {
                Some(imported) => self.home_of(from, &[imported, rest].concat(), steps_left),
                None => module.globs.iter().find_map(|glob| {
                    let source = self.home_of(from, glob, steps_left.min(glob.len() as u32 + 1))?;
                    self.0[&source].defined.contains(name).then_some(source)
                }),
            },
        }
    }

    fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for (user, module) in &self.0 {
            for used in module.paths.iter().filter_map(|path| self.home_of(user, path, 16)) {
                if let Some(fork) = user.iter().zip(&used).position(|(one, other)| one != other) {
                    graph.entry(user[..=fork].to_vec()).or_default().insert(used[..=fork].to_vec());
                }
            }
        }
        graph
    }

    /// The uses that are part of a circle.
    fn cycles(&self) -> Vec<String> {
        let graph = self.graph();
        let uses = graph.iter().flat_map(|(user, used)| used.iter().map(move |used| (user, used)));
        uses.filter(|(user, used)| reaches(&graph, used, user))
            .map(|(user, used)| format!("{} uses {}", user.join("::"), used.join("::")))
            .collect()
    }
}

fn reaches(graph: &Graph, start: &ModulePath, goal: &ModulePath) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(module) = waiting.pop() {
        waiting.extend(graph.get(module).into_iter().flatten().filter(|next| seen.insert(*next)));
    }
    seen.contains(goal)
}

pub fn check() -> Result<()> {
    let mut folders = vec![root().join("src-tauri")];
    for entry in fs::read_dir(root().join("crates"))? {
        folders.push(entry?.path());
    }
    let mut cycles = Vec::new();
    for folder in folders {
        let mut own = Crate::default();
        own.add_folder(&folder.join("src"), &[])?;
        let name = folder.file_name().unwrap_or_default().display();
        cycles.extend(own.cycles().iter().map(|cycle| format!("{name}: {cycle}")));
    }
    ensure!(cycles.is_empty(), "these modules use each other in a circle:\n{}", cycles.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_is_found_however_it_is_written() {
        let cases = [
            ("fn two() {}", 0),
            ("use crate::a::one;", 2),
            ("fn two() { super::super::a::one() }", 2),
            ("use crate::{renamed};", 2),
            ("use crate::One;", 2),
            ("use crate::Own; use other_crate::a::one;", 0),
        ];
        for (source, expected) in cases {
            let mut own = Crate::default();
            own.add(vec![], "pub use a::{one as renamed, *}; struct Own;").unwrap();
            own.add(vec!["a".into()], "use crate::b; struct One; fn one() {}").unwrap();
            own.add(vec!["b".into()], "").unwrap();
            own.add(vec!["b".into(), "inner".into()], source).unwrap();
            assert_eq!(own.cycles().len(), expected, "{source}");
        }
    }
}
