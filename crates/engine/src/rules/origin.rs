//! The filter `source_origin`. Cards have a file's name as its reference spells it, so a full path is turned into that
//! spelling for each import and each project's folder that it lies in.

use std::{collections::HashMap, path::Path};

use mempane_domain::{Base, Metadata, digest, source};
use mempane_protocol::Result;
use mempane_store::imports;

use super::sources;
use crate::context::ReadContext;

pub struct OriginMatcher {
    name: u64,
    /// `None` takes all of that import.
    in_imports: HashMap<String, Option<u64>>,
    in_projects: HashMap<i64, u64>,
}

impl OriginMatcher {
    pub fn new(cx: &ReadContext, wanted: &str) -> Result<Self> {
        let name = source::origin(wanted);
        let inside =
            |folder: &Path| Some(digest(&Path::new(&name).strip_prefix(folder).ok()?.to_string_lossy()));
        let mut in_imports = HashMap::from([(name.clone(), None)]);
        for batch in imports::all(cx.db)? {
            match batch.content.path {
                Some(path) if path == name => in_imports.insert(batch.id, None),
                Some(path) => sources::name_in(&path, &name)
                    .and_then(|file| in_imports.insert(batch.id, Some(digest(&file)))),
                None => None,
            };
        }
        let directory = cx.directory()?;
        let in_projects = directory.projects.iter().filter_map(|project| {
            Some((project.n, inside(Path::new(project.content.path.as_deref().unwrap_or(&project.id)))?))
        });
        Ok(Self { name: digest(&name), in_imports, in_projects: in_projects.collect() })
    }

    pub fn matches(&self, meta: &Metadata) -> bool {
        let Some((own, labels)) =
            meta.labels.as_deref().and_then(|labels| Some((labels.source_origin?, labels)))
        else {
            return false;
        };
        let in_import = || self.in_imports.get(meta.attributes.batch.as_ref()?);
        own == self.name
            || match labels.origin_within {
                Some(Base::Import) => in_import().is_some_and(|file| file.is_none_or(|file| file == own)),
                Some(Base::Project) => self.in_projects.get(&meta.attributes.project) == Some(&own),
                None => false,
            }
    }
}
