//! Which items an output has, and which file each is in.

use std::collections::{BTreeMap, HashSet};

use quote::quote;

use super::source::{ident, pretty};
use super::{File, signed};
use crate::load::{Catalog, RowId};
use crate::schema::naming::{bare, camel, snake};
use crate::schema::{Field, FieldId, Item, Output, Table, TableId, Type};

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Table(&'a Table),
    Type(&'a Type),
}

/// An item with its file.
pub(super) struct Unit<'a> {
    pub(super) item: &'a Item,
    pub(super) subject: Subject<'a>,
    pub(super) folder: String,
    /// The name of its file and of its private module.
    pub(super) stem: String,
}

pub(super) struct Layout<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) output: &'a Output,
    pub(super) units: Vec<Unit<'a>>,
}

/// Names that Cargo, Rust or Windows gives a meaning as the name of a file.
fn is_reserved(stem: &str) -> bool {
    let is_device = stem.len() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(|c: char| c.is_ascii_digit());
    is_device
        || [
            "lib", "main", "mod", "bin", "builtin", "core", "alloc", "con", "prn", "aux", "nul",
        ]
        .contains(&stem)
        || crate::schema::naming::is_keyword(stem)
}

fn folder_of(module: Option<&str>) -> String {
    module.map_or_else(
        || "src".to_owned(),
        |module| {
            let name = bare(&snake(module)).to_owned();
            if is_reserved(&name) {
                format!("src/{name}-module")
            } else {
                format!("src/{name}")
            }
        },
    )
}

impl<'a> Layout<'a> {
    pub(super) fn new(catalog: &'a Catalog, output: &'a Output) -> Self {
        let schema = &catalog.schema;
        let mut layout = Self {
            catalog,
            output,
            units: Vec::new(),
        };
        let tables: Vec<&Table> = schema
            .tables
            .iter()
            .filter(|table| schema.is_in(table.id, output))
            .collect();
        let shown: Vec<&Type> = tables
            .iter()
            .flat_map(|table| layout.columns(table))
            .flat_map(|(_, field)| field.ty.all())
            .collect();
        // A type that only left-out columns use would give their design away.
        let used: HashSet<&Item> = schema
            .tables
            .iter()
            .flat_map(|table| &table.columns)
            .flat_map(|field| field.ty.all())
            .filter_map(Type::item)
            .collect();
        let is_reachable = |ty: &Type| {
            ty.references()
                .iter()
                .flat_map(|reference| &reference.destinations)
                .all(|target| schema.is_in(target.table, output))
        };
        let unused = schema
            .types
            .iter()
            .filter(|ty| ty.item().is_some_and(|item| !used.contains(item)) && is_reachable(ty))
            .flat_map(Type::all);
        let mut seen = HashSet::new();
        let types = shown
            .into_iter()
            .chain(unused)
            .filter_map(|ty| Some((ty.item()?, Subject::Type(ty))))
            .filter(|(item, _)| seen.insert(*item));
        let mut subjects: Vec<(&Item, Subject<'_>)> = tables
            .iter()
            .map(|table| (&table.item, Subject::Table(table)))
            .chain(types)
            .collect();
        subjects.sort_by_key(|(item, _)| (&item.module, &item.name));
        let mut taken: HashSet<(Option<&str>, String)> = subjects
            .iter()
            .map(|(item, _)| (item.module.as_deref(), camel(&item.name)))
            .collect();
        taken.extend(subjects.iter().filter_map(|(item, _)| {
            Some((None, bare(&snake(item.module.as_deref()?)).to_owned()))
        }));
        for (item, subject) in subjects {
            let mut stem: String = bare(&snake(&item.name)).chars().take(60).collect();
            while is_reserved(&stem) || !taken.insert((item.module.as_deref(), stem.clone())) {
                stem.push('_');
            }
            layout.units.push(Unit {
                item,
                subject,
                folder: folder_of(item.module.as_deref()),
                stem,
            });
        }
        layout
    }

    pub(super) fn table(&self, id: TableId) -> &'a Table {
        self.catalog.schema.table(id)
    }

    pub(super) fn has(&self, id: TableId) -> bool {
        self.catalog.schema.is_in(id, self.output)
    }

    /// The columns of a table that this output has.
    pub(super) fn columns(&self, table: &'a Table) -> Vec<(FieldId, &'a Field)> {
        table
            .fields()
            .filter(|(_, field)| field.target_filter.includes(self.output))
            .collect()
    }

    fn members(&self, id: TableId) -> impl Iterator<Item = TableId> {
        self.table(id)
            .members
            .iter()
            .copied()
            .filter(|member| self.has(*member))
    }

    /// How many rows a table has in this output.
    pub(super) fn count(&self, id: TableId) -> u32 {
        self.members(id)
            .map(|member| self.catalog.data(member).len)
            .sum()
    }

    /// A row's place among the rows of some tables, taken one after another.
    pub(super) fn ordinal(&self, tables: impl IntoIterator<Item = TableId>, row: RowId) -> u32 {
        let before = tables
            .into_iter()
            .flat_map(|id| self.members(id))
            .take_while(|member| *member != row.table);
        before
            .map(|member| self.catalog.data(member).len)
            .sum::<u32>()
            + row.at
    }

    /// `lib.rs` and each module's `mod.rs`.
    pub(super) fn module_files(&self) -> Result<Vec<File>, syn::Error> {
        let mut modules: BTreeMap<Option<&str>, Vec<&Unit<'_>>> =
            BTreeMap::from([(None, Vec::new())]);
        self.units.iter().for_each(|unit| {
            modules
                .entry(unit.item.module.as_deref())
                .or_default()
                .push(unit)
        });
        let file = |(module, units): (&Option<&str>, &Vec<&Unit<'_>>)| {
            let declarations = units.iter().map(|unit| {
                let (name, path) = (
                    ident(&unit.stem),
                    (!unit.stem.is_ascii())
                        .then(|| format!("{}.rs", unit.stem))
                        .into_iter(),
                );
                quote! { #[rustfmt::skip] #(#[path = #path])* mod #name; }
            });
            let exports = units.iter().map(|unit| {
                let (module, name) = (ident(&unit.stem), ident(&camel(&unit.item.name)));
                quote! { pub use self::#module::#name; }
            });
            let (name, head) = match module {
                None => (
                    "lib",
                    self.crate_head(modules.keys().flatten().copied(), units),
                ),
                Some(module) => ("mod", {
                    let doc = format!(" The tables and types of `{}`.", bare(&snake(module)));
                    quote!(#![doc = #doc])
                }),
            };
            Ok(signed(
                "//",
                format!("{}/{name}.rs", folder_of(*module)),
                &pretty(quote! { #head #(#declarations)* #(#exports)* })?,
            ))
        };
        modules.iter().map(file).collect()
    }

    fn crate_head(
        &self,
        modules: impl Iterator<Item = &'a str>,
        own: &[&Unit<'_>],
    ) -> proc_macro2::TokenStream {
        let modules = modules.map(|module| {
            let (name, folder) = (
                snake(module),
                folder_of(Some(module)).split_off("src/".len()),
            );
            let (path, name) = (
                (!name.is_ascii() || folder != name)
                    .then(|| format!("{folder}/mod.rs"))
                    .into_iter(),
                ident(&name),
            );
            quote! { #[rustfmt::skip] #(#[path = #path])* pub mod #name; }
        });
        let builtins = [
            "Date",
            "DateTime",
            "Decimal",
            "Duration",
            "Flags",
            "Iter",
            "List",
            "Map",
            "ParseError",
        ];
        let builtins = builtins
            .into_iter()
            .filter(|name| own.iter().all(|unit| camel(&unit.item.name) != *name))
            .map(ident);
        quote! {
            //! The game's data, compiled from its sheets.
            #![no_std]
            #![forbid(unsafe_code)]
            #![cfg_attr(rustfmt, rustfmt::skip)]
            #![allow(dead_code, unreachable_code, unused_imports, unused_variables, reason = "what is needed depends on the data")]
            #![allow(
                non_camel_case_types, non_snake_case, non_upper_case_globals, confusable_idents, mixed_script_confusables, uncommon_codepoints,
                clippy::disallowed_names, clippy::enum_variant_names, clippy::just_underscores_and_digits, clippy::large_enum_variant, clippy::len_without_is_empty,
                clippy::module_inception, clippy::new_ret_no_self, clippy::self_named_constructors, clippy::should_implement_trait, clippy::too_many_arguments,
                clippy::type_complexity, clippy::upper_case_acronyms, clippy::wrong_self_convention, clippy::misnamed_getters, clippy::inherent_to_string,
                clippy::inherent_to_string_shadow_display, clippy::doc_lazy_continuation, clippy::doc_overindented_list_items, clippy::doc_nested_refdefs,
                clippy::doc_suspicious_footnotes, clippy::test_attr_in_doctest, clippy::needless_doctest_main, rustdoc::all,
                reason = "the names, shapes and texts are the designers'"
            )]
            #[rustfmt::skip]
            pub mod builtin;
            pub use self::builtin::{#(#builtins),*};
            #(#modules)*
        }
    }
}
