//! Takes columns over from a proposal, with the types that they need, under the project's names.

use std::collections::{HashMap, HashSet};

use crate::schema::document::{
    Document, Named, TypeSyntax, WrittenColumn, WrittenColumns, WrittenEnum, WrittenVariants,
};
use crate::schema::naming::camel;
use crate::schema::{Item, Schema, Type};
use crate::suggest::loose;
use crate::update::proposed_types::{destinations, is_declared, key_type, path_of, rewritten};

pub(super) struct Adoption<'a> {
    proposal: &'a Document,
    schema: &'a Schema,
    /// The loose form of each name that the project has, in any module.
    taken: HashSet<String>,
    /// The project's path for each of the proposal's types, tables and `Table::column`s.
    paths: HashMap<Vec<String>, Vec<String>>,
    /// The enums, structs and unions that the columns adopted so far need.
    pub(super) types: Document,
}

impl<'a> Adoption<'a> {
    pub(super) fn new(proposal: &'a Document, schema: &'a Schema) -> Self {
        let mut taken = HashSet::new();
        for item in items(schema) {
            taken.insert(loose(&item.name));
            taken.extend(item.module.as_deref().map(loose));
        }
        Self {
            proposal,
            schema,
            taken,
            paths: HashMap::new(),
            types: Document::default(),
        }
    }

    /// Takes the wanted name or, if it is not free, one with a prefix or a number.
    pub(super) fn claim(&mut self, wanted: &str, prefix: &str) -> String {
        let prefixed = format!("{prefix}{wanted}");
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let mut choices = [wanted.to_owned(), prefixed].into_iter().chain(numbered);
        choices
            .find(|name| self.taken.insert(loose(name)))
            .unwrap_or_default()
    }

    /// Says what the project calls a table or a `Table::column` of the proposal. A reference to
    /// any other becomes its key's type.
    pub(super) fn identify(&mut self, proposed: Vec<String>, in_project: Vec<String>) {
        self.paths.insert(proposed, in_project);
    }

    /// The path that leads to a declaration from any file.
    pub(super) fn path_to(&self, item: &Item) -> Vec<String> {
        let name = item.name.to_string();
        let is_hidden = items(self.schema).any(|it| it.name == item.name && it.module.is_some());
        match &item.module {
            Some(module) => vec![module.to_string(), name],
            None if is_hidden => vec!["crate".to_owned(), name],
            None => vec![name],
        }
    }

    pub(super) fn columns(&mut self, columns: &WrittenColumns, owner: &str) -> WrittenColumns {
        let mut adopted = WrittenColumns::default();
        for (name, column) in &columns.0 {
            adopted.push(name.clone(), self.column(column, owner));
        }
        adopted
    }

    /// `owner` is the table's name, which goes before that of a type if it is taken.
    pub(super) fn column(&mut self, column: &WrittenColumn, owner: &str) -> WrittenColumn {
        rewritten(column, &mut |ty| {
            if let Some(destinations) = destinations(ty) {
                let arguments = destinations.iter().map(|it| self.known(it)).collect();
                return Some(match arguments {
                    Some(arguments) => TypeSyntax::generic(&path_of(ty)[0], arguments),
                    None => key_type(ty, self.proposal),
                });
            }
            if !is_declared(ty, self.proposal) {
                return None;
            }
            if self.known(ty).is_none() {
                self.adopt_type(&path_of(ty)[0], owner);
            }
            self.known(ty)
        })
    }

    fn known(&self, ty: &TypeSyntax) -> Option<TypeSyntax> {
        Some(TypeSyntax::Named {
            path: self.paths.get(path_of(ty))?.clone(),
            arguments: Vec::new(),
        })
    }

    /// Lets the next column bring its own types, because it may go into another file.
    pub(super) fn take_types(&mut self) -> Document {
        let types = std::mem::take(&mut self.types);
        let enums = types.enums.names();
        let names = enums
            .chain(types.structs.names())
            .chain(types.unions.names());
        for name in names {
            self.paths.retain(|_, path| *path != [name.value.clone()]);
        }
        types
    }

    fn adopt_type(&mut self, proposed: &str, owner: &str) {
        let proposal = self.proposal;
        let written_enum = entry(&proposal.enums, proposed);
        if let Some(item) = written_enum.and_then(|it| self.declared_twin(proposed, it)) {
            self.identify(vec![proposed.to_owned()], self.path_to(item));
            return;
        }
        let name = self.claim(proposed, &camel(owner));
        self.identify(vec![proposed.to_owned()], vec![name.clone()]);
        if let Some(written) = written_enum {
            self.types.enums.push(name, written.clone());
        } else if let Some(written) = entry(&proposal.structs, proposed) {
            let mut written = written.clone();
            written.fields = self.columns(&written.fields, owner);
            self.types.structs.push(name, written);
        } else if let Some(written) = entry(&proposal.unions, proposed) {
            let mut written = written.clone();
            for (_, fields) in &mut written.variants.0 {
                fields.0 = self.columns(&fields.0, owner);
            }
            self.types.unions.push(name, written);
        }
    }

    /// The project's enum that has all the variants of a proposed one. One with its name comes first.
    fn declared_twin(&self, name: &str, proposed: &WrittenEnum) -> Option<&'a Item> {
        let variants: Vec<&str> = match &proposed.values {
            Some(WrittenVariants::Names(names)) => names.iter().map(|it| it.as_str()).collect(),
            Some(WrittenVariants::Numbered(names)) => names.names().map(|it| it.as_str()).collect(),
            None => Vec::new(),
        };
        let mut twins = Vec::new();
        for ty in &self.schema.types {
            let Type::Enum(declared) = ty else {
                continue;
            };
            let shared = variants.iter().filter(|it| declared.is_named(it)).count();
            let has_name = loose(&declared.item.name) == loose(name);
            let is_twin = if variants.is_empty() {
                has_name && declared.listed_in.is_some()
            } else {
                shared == variants.len()
            };
            if is_twin {
                twins.push((has_name, &declared.item));
            }
        }
        let best = twins.into_iter().min_by_key(|(has_name, _)| !has_name);
        best.map(|(_, item)| item)
    }
}

fn entry<'a, T>(named: &'a Named<T>, name: &str) -> Option<&'a T> {
    let (_, value) = named.0.iter().find(|(it, _)| it.value == name)?;
    Some(value)
}

/// Every table, enum, struct and union.
fn items(schema: &Schema) -> impl Iterator<Item = &Item> {
    let types = schema.types.iter().filter_map(|ty| match ty {
        Type::Enum(definition) => Some(&definition.item),
        Type::Record(record) => record.item.as_ref(),
        Type::Choice(union) => Some(&union.item),
        _ => None,
    });
    types.chain(schema.tables.iter().map(|table| &table.item))
}
