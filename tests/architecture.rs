//! Imports point down the layers, and no files import each other in a circle. Test code is exempt.
//!
//! A path is followed through re-exports to the file that defines its item. A call of a method
//! names no path, so it is not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Token, UseTree, Visibility};

/// From the top down. Modules of one layer do not import each other.
const LAYERS: [&[&str]; 10] = [
    &["tasks"],
    &["draw"],
    &["solve"],
    &["models"],
    &["formats"],
    &["puzzle"],
    &["light_up", "garden"],
    &["formula"],
    &["process"],
    &["base"],
];

type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    /// What each `use` binds.
    names: BTreeMap<String, Segments>,
    /// The paths in its code and private imports. A re-export alone is no use of an item.
    uses: BTreeSet<Segments>,
    children: Vec<syn::ItemMod>,
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    let mut lists = attributes
        .iter()
        .filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl Module {
    fn bind(&mut self, prefix: &[String], tree: &UseTree, is_private: bool) {
        let with = |last: &dyn ToString| [prefix, &[last.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(path) => return self.bind(&with(&path.ident), &path.tree, is_private),
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.bind(prefix, tree, is_private));
            }
            UseTree::Name(name) if name.ident == "self" => {
                (prefix[prefix.len() - 1].clone(), prefix.to_vec())
            }
            UseTree::Name(name) => (name.ident.to_string(), with(&name.ident)),
            UseTree::Rename(rename) => (rename.rename.to_string(), with(&rename.ident)),
            UseTree::Glob(_) => ("*".to_owned(), with(&"*")),
        };
        self.uses.extend(is_private.then(|| path.clone()));
        self.names.insert(name, path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(syn::ItemMod { attrs, .. })
            | Item::Use(syn::ItemUse { attrs, .. })
            | Item::Fn(syn::ItemFn { attrs, .. })
            | Item::Impl(syn::ItemImpl { attrs, .. })
                if is_test_only(attrs) => {}
            Item::Mod(child) => self.children.push(child.clone()),
            Item::Use(import) => self.bind(
                &[],
                &import.tree,
                matches!(import.vis, Visibility::Inherited),
            ),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.uses.insert(
            path.segments
                .iter()
                .map(|segment| segment.ident.to_string())
                .collect(),
        );
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments
            .iter()
            .flatten()
            .for_each(|argument| self.visit_expr(argument));
        visit::visit_macro(self, call);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn load(
        &mut self,
        at: Segments,
        file: &str,
        inline: Option<Vec<Item>>,
        read: &dyn Fn(&str) -> Option<String>,
    ) {
        let mut module = Module {
            file: file.to_owned(),
            ..Module::default()
        };
        let items =
            inline.unwrap_or_else(|| syn::parse_file(&read(file).expect(file)).expect(file).items);
        items.iter().for_each(|item| module.visit_item(item));
        for child in std::mem::take(&mut module.children) {
            let at = [&at[..], &[child.ident.to_string()]].concat();
            let own = [".rs", "/mod.rs"]
                .map(|end| at.join("/") + end)
                .into_iter()
                .find(|file| read(file).is_some());
            self.load(
                at,
                own.as_deref().unwrap_or(file),
                child.content.map(|(_, items)| items),
                read,
            );
        }
        self.0.insert(at, module);
    }

    /// The module that defines the item that `path` names in the module `at`. None for a path that
    /// ends at a module, or leaves the crate.
    fn definer(&self, at: &[String], path: &[String], is_start: bool) -> Option<Segments> {
        let (name, rest) = path.split_first()?;
        let child = [at, &path[..1]].concat();
        match (name.as_str(), self.0[at].names.get(name)) {
            ("crate", _) => self.definer(&[], rest, false),
            ("super", _) => self.definer(&at[..at.len() - 1], rest, false),
            ("self", _) => self.definer(at, rest, false),
            (_, import)
                if self.0.contains_key(&child) && (import.is_none() || !rest.is_empty()) =>
            {
                self.definer(&child, rest, false)
            }
            ("*", _) => Some(at.to_vec()),
            // In `use shlex::shlex` the name is also that of another crate.
            (_, Some(import)) if import[0] == *name && !self.0.contains_key(&child) => None,
            (_, Some(import)) => self.definer(at, &[import, rest].concat(), true),
            _ => (!is_start).then(|| at.to_vec()),
        }
    }

    fn offences(&self) -> Vec<String> {
        let layer = |at: &[String]| {
            at.first()
                .and_then(|top| LAYERS.iter().position(|layer| layer.contains(&&**top)))
        };
        let mut offences = BTreeSet::new();
        let mut imports = BTreeMap::<(&str, &str), BTreeSet<&str>>::new();
        for (at, module) in &self.0 {
            if at.len() == 1 && layer(at).is_none() {
                offences.insert(format!("{} is in no layer", module.file));
            }
            for path in module.uses.iter().chain(module.names.values()) {
                let Some(home) = self.definer(at, path, true) else {
                    continue;
                };
                let (from, to) = (&module.file, &self.0[&home].file);
                if at.first() != home.first() && layer(&home) <= layer(at) {
                    offences.insert(format!("{from} imports {to}, which is not below it"));
                }
                if from != to && module.uses.contains(path) {
                    imports
                        .entry((from, to))
                        .or_default()
                        .insert(&path[path.len() - 1]);
                }
            }
        }
        for (&(from, to), names) in &imports {
            let mut reached = vec![to];
            for index in 0.. {
                let Some(&file) = reached.get(index) else {
                    break;
                };
                let next = imports
                    .keys()
                    .filter(|(from, to)| *from == file && !reached.contains(to));
                reached.extend(next.map(|&(_, to)| to).collect_vec());
            }
            if reached.contains(&from) {
                offences.insert(format!(
                    "{from} imports {to} in a circle: {}",
                    names.iter().join(", ")
                ));
            }
        }
        offences.into_iter().collect()
    }
}

fn offences(read: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let mut source = Crate::default();
    source.load(Vec::new(), "lib.rs", None, &read);
    source.offences()
}

#[test]
fn imports_point_down_and_form_no_circle() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let offences = offences(|file| std::fs::read_to_string(source.join(file)).ok());
    assert!(offences.is_empty(), "\n{}\n", offences.join("\n"));
}

#[test]
fn offences_are_found_behind_re_exports() {
    let files = BTreeMap::from([
        (
            "lib.rs",
            "mod base; mod tasks; mod stray; pub use tasks::Flags;",
        ),
        ("stray.rs", ""),
        (
            "base.rs",
            "fn f() { dbg!(crate::Flags); } #[cfg(test)] mod tests { use crate::tasks::Exit; }",
        ),
        (
            "tasks/mod.rs",
            "mod flags; mod run; pub use flags::Flags; pub use run::run; struct Exit; fn f() { run() }",
        ),
        ("tasks/flags.rs", "pub struct Flags;"),
        ("tasks/run.rs", "use super::{Exit, Flags}; pub fn run() {}"),
    ]);
    let expected = [
        "base.rs imports tasks/flags.rs, which is not below it",
        "stray.rs is in no layer",
        "tasks/mod.rs imports tasks/run.rs in a circle: run",
        "tasks/run.rs imports tasks/mod.rs in a circle: Exit",
    ];
    assert_eq!(
        offences(|file| files.get(file).map(ToString::to_string)),
        expected
    );
}
