//! Gathers the TypeScript declarations of the commands and of every type that they reach.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
pub(crate) struct Declarations {
    types: BTreeMap<String, String>,
    commands: String,
}

impl Declarations {
    /// The type's name in TypeScript. It is declared as well, with all that it is made of.
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&Config::new())
    }

    pub fn command(&mut self, name: &str, arguments: &[(&str, String)], reply: &str) {
        let arguments: Vec<_> = arguments.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        let arguments = match arguments.is_empty() {
            true => "Record<string, never>".to_owned(),
            false => format!("{{ {} }}", arguments.join(", ")),
        };
        self.commands += &format!("  {name}: {{ args: {arguments}, reply: {reply} }},\n");
    }

    pub fn finish(self) -> String {
        let types: String = self.types.into_values().collect();
        let text = format!(
            "// Generated from the Rust types by `make types`. Do not edit.\n\nexport type Commands = {{\n{}}};\n{types}",
            self.commands
        );
        text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        let config = Config::new();
        if T::output_path().is_some() && !self.types.contains_key(&T::name(&config)) {
            let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.types.insert(T::name(&config), declaration);
            T::visit_dependencies(self);
        }
    }
}
