//! Which declaration a name means, from where it is written.

use std::{collections::HashMap, sync::Arc};

use super::TableId;
use crate::suggest::closest;

pub(super) type Module = Option<Arc<str>>;

/// A declaration, by its position among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declared {
    Enum(usize),
    Struct(usize),
    Table(TableId),
}

#[derive(Default)]
pub(super) struct DeclaredNames(pub(super) HashMap<(Module, String), Declared>);

impl DeclaredNames {
    /// Looks for `Name` in `from` and then at the top, or for `module::Name`.
    pub(super) fn find(&self, from: &Module, path: &[String]) -> Option<Declared> {
        let get = |module: Module, name: &String| self.0.get(&(module, name.clone())).copied();
        match path {
            [name] => get(from.clone(), name).or_else(|| get(None, name)),
            [module, name] if module == "crate" => get(None, name),
            [module, name] => get(Some(module.as_str().into()), name),
            _ => None,
        }
    }

    /// What an unknown path was meant to be, among the `wanted` declarations and the `others`.
    pub(super) fn suggest(
        &self,
        from: &Module,
        path: &[String],
        wanted: impl Fn(Declared) -> bool,
        others: &[&str],
    ) -> Option<String> {
        let mut known: Vec<(&str, String)> = others
            .iter()
            .map(|name| (*name, (*name).to_owned()))
            .collect();
        for ((module, name), _) in self.0.iter().filter(|(_, declared)| wanted(**declared)) {
            let elsewhere = module.as_ref().filter(|_| module != from || path.len() > 1);
            known.push((
                name,
                elsewhere.map_or_else(|| name.clone(), |module| format!("{module}::{name}")),
            ));
        }
        known.sort();
        let by_path = closest(
            &path.join("::"),
            known.iter().map(|(_, path)| path.as_str()),
        );
        let by_name = || {
            closest(path.last()?, known.iter().map(|(name, _)| *name))
                .and_then(|best| known.iter().find(|(name, _)| *name == best))
        };
        by_path
            .map(str::to_owned)
            .or_else(|| by_name().map(|(_, path)| path.clone()))
    }
}
