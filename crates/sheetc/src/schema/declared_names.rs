//! Which enum, struct, union or table a name means, from the module in which it is written.

use std::collections::HashMap;
use std::sync::Arc;

use super::model::{Enum, TableId};
use crate::suggest::closest;

/// The name of a module; `None` is the top of the project.
pub(super) type ModuleName = Option<Arc<str>>;

/// The position of a struct among those declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StructId(pub(super) usize);

/// The position of a union among those declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct UnionId(pub(super) usize);

/// What a name is declared as.
#[derive(Debug)]
pub(super) enum Declared {
    Enum(Arc<Enum>),
    Struct(StructId),
    Union(UnionId),
    Table(TableId),
}

#[derive(Default)]
pub(super) struct DeclaredNames {
    modules: HashMap<ModuleName, HashMap<String, Declared>>,
}

/// A name that may be suggested.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct KnownName<'a> {
    name: &'a str,
    /// What must be written to reach it.
    path: String,
}

impl DeclaredNames {
    pub(super) fn declare(&mut self, module: &ModuleName, name: &str, declared: Declared) {
        let names = self.modules.entry(module.clone()).or_default();
        names.insert(name.to_owned(), declared);
    }

    /// What this very module declares under a name.
    pub(super) fn get(&self, module: &ModuleName, name: &str) -> Option<&Declared> {
        self.modules.get(module)?.get(name)
    }

    pub(super) fn is_module(&self, name: &str) -> bool {
        self.modules.contains_key(&Some(name.into()))
    }

    /// Looks for `Name` in `from` and then at the top, or for `module::Name` or `crate::Name`.
    pub(super) fn find(&self, from: &ModuleName, path: &[String]) -> Option<&Declared> {
        match path {
            [name] => self.get(from, name).or_else(|| self.get(&None, name)),
            [module, name] if module == "crate" => self.get(&None, name),
            [module, name] => self.get(&Some(module.as_str().into()), name),
            _ => None,
        }
    }

    /// What an unknown path was meant to be, among the `wanted` declarations and the `built_in`
    /// names.
    pub(super) fn suggest(
        &self,
        from: &ModuleName,
        path: &[String],
        wanted: impl Fn(&Declared) -> bool,
        built_in: &[&str],
    ) -> Option<String> {
        let mut known = Vec::new();
        for name in built_in {
            let path = (*name).to_owned();
            known.push(KnownName { name, path });
        }
        for (module, names) in &self.modules {
            let needs_module = module != from || path.len() > 1;
            for (name, _) in names.iter().filter(|(_, declared)| wanted(declared)) {
                let path = match module {
                    Some(module) if needs_module => format!("{module}::{name}"),
                    _ => name.clone(),
                };
                known.push(KnownName { name, path });
            }
        }
        // The order of a hash map must not decide between two names that are equally close.
        known.sort();
        closest_path(path, &known).map(str::to_owned)
    }
}

/// The path that is closest as a whole, or else the one whose last step is closest.
fn closest_path<'a>(path: &[String], known: &'a [KnownName<'_>]) -> Option<&'a str> {
    let paths = known.iter().map(|known| known.path.as_str());
    if let Some(close) = closest(&path.join("::"), paths) {
        return Some(close);
    }
    let name = closest(path.last()?, known.iter().map(|known| known.name))?;
    let named = known.iter().find(|known| known.name == name)?;
    Some(&named.path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(text: &str) -> Vec<String> {
        text.split("::").map(str::to_owned).collect()
    }

    fn names() -> DeclaredNames {
        let mut names = DeclaredNames::default();
        let shop = Some("shop".into());
        names.declare(&None, "Item", Declared::Table(TableId(0)));
        names.declare(&shop, "Item", Declared::Table(TableId(1)));
        names.declare(&shop, "Offer", Declared::Table(TableId(2)));
        names
    }

    fn table(from: Option<&str>, written: &str) -> Option<u32> {
        match names().find(&from.map(Arc::from), &path(written))? {
            Declared::Table(id) => Some(id.0),
            _ => None,
        }
    }

    #[test]
    fn a_modules_own_name_hides_the_one_at_the_top() {
        assert_eq!(table(Some("shop"), "Item"), Some(1));
        assert_eq!(table(Some("shop"), "crate::Item"), Some(0));
        assert_eq!(table(Some("quests"), "Item"), Some(0));
        assert_eq!(table(None, "shop::Item"), Some(1));
        assert_eq!(table(None, "Offer"), None);
    }

    #[test]
    fn a_name_from_another_module_is_suggested_with_its_path() {
        let suggestion = names().suggest(&None, &path("Ofer"), |_| true, &[]);
        assert_eq!(suggestion.as_deref(), Some("shop::Offer"));
    }
}
