//! Generates the window's types, so that it cannot drift from the service.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{Error, Event, Method, MethodVisitor, errors, json, visit_methods};

struct Declarations<'a> {
    config: &'a Config,
    by_name: BTreeMap<String, String>,
    signatures: String,
}

impl MethodVisitor for Declarations<'_> {
    fn visit<M: Method>(&mut self) {
        TypeVisitor::visit::<M::Params>(self);
        TypeVisitor::visit::<M::Reply>(self);
        let params = M::Params::name(self.config);
        let reply = M::Reply::name(self.config);
        let kind = M::KIND.to_lowercase();
        self.signatures +=
            &format!("  \"{}\": {{ kind: \"{kind}\"; params: {params}; reply: {reply} }};\n", M::NAME);
    }
}

impl TypeVisitor for Declarations<'_> {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.by_name.contains_key(&T::ident(self.config)) {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(self.config));
        self.by_name.insert(T::ident(self.config), declaration);
        T::visit_dependencies(self);
    }
}

pub fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations =
        Declarations { config: &config, by_name: BTreeMap::new(), signatures: String::new() };
    visit_methods(&mut declarations);
    TypeVisitor::visit::<Event>(&mut declarations);
    TypeVisitor::visit::<Error>(&mut declarations);

    let mut file =
        String::from("// Generated from crates/protocol by `cargo xtask generate`. Do not edit.\n\n");
    file += &format!("export interface Methods {{\n{}}}\n\n", declarations.signatures);
    file += "/** The English of each error, by its key. */\nexport const ERRORS = {\n";
    for wording in errors::ALL {
        file += &format!("  {}: {},\n", wording.key, json(&wording.english));
    }
    file += "} as const;\n";
    for declaration in declarations.by_name.values() {
        file += "\n";
        file += declaration;
    }
    file.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
