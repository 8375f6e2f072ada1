//! Gives each column of a table its binding, and keeps track of the headers that this takes.

use std::collections::HashSet;

use super::binding::{Binding, EntryBinding};
use super::declared::DeclaredHeaders;
use super::named::NamedHeader;
use super::numbered::{ElementHeaders, NumberedHeaders};
use super::placeholder::Placeholder;
use super::sheet_headers::{HeaderId, HeaderMatch, Respelling, SheetHeader, SheetHeaders};
use crate::schema::{FieldId, Header, HeaderPattern, ListKind, Table, Type};
use crate::structure::HeaderTree;

/// How a table's columns and a sheet's headers came out against each other.
pub(super) struct Matching<'a> {
    pub(super) headers: SheetHeaders<'a>,
    /// One for each column.
    pub(super) bindings: Vec<Binding>,
    pub(super) mismatches: Vec<Mismatch>,
    /// Every pattern that was looked for.
    pub(super) patterns: Vec<SoughtPattern<'a>>,
    claimed: HashSet<HeaderId>,
}

/// A column does not have exactly one header of the right name.
pub(super) struct Mismatch {
    pub(super) column: FieldId,
    pub(super) kind: MismatchKind,
}

pub(super) enum MismatchKind {
    Missing { name: String },
    Duplicate { header: HeaderId, first: HeaderId },
    Aliased { header: HeaderId, name: String },
}

pub(super) struct SoughtPattern<'a> {
    pub(super) pattern: &'a HeaderPattern,
    pub(super) placeholder: Placeholder<'a>,
}

impl<'a> Matching<'a> {
    pub(super) fn new(
        table: &'a Table,
        tree: &'a HeaderTree,
        respellings: &'a [Respelling],
    ) -> Self {
        let declared = DeclaredHeaders::of(table);
        let mut matching = Self {
            headers: SheetHeaders::new(tree, &table.layout, respellings),
            bindings: Vec::new(),
            mismatches: Vec::new(),
            patterns: Vec::new(),
            claimed: HashSet::new(),
        };
        for (column, field) in table.fields() {
            let mut binder = ColumnBinder {
                column,
                declared: &declared,
                matching: &mut matching,
            };
            let binding = binder.bind(&field.header, &field.aliases, &field.ty);
            matching.bindings.push(binding);
        }
        matching
    }

    /// Whether a header is neither a column's nor a memo.
    pub(super) fn is_unknown(&self, header: &SheetHeader<'_>) -> bool {
        !header.is_memo && !self.claimed.contains(&header.id)
    }

    /// The headers that were looked for and not found.
    pub(super) fn missing_names(&self) -> impl Iterator<Item = &str> {
        self.mismatches
            .iter()
            .filter_map(|mismatch| match &mismatch.kind {
                MismatchKind::Missing { name } => Some(name.as_str()),
                _ => None,
            })
    }

    /// The first column that is read from under a header.
    pub(super) fn column_under(&self, header: HeaderId) -> Option<FieldId> {
        let col = self.headers[header].cell.col();
        let reads_it = |binding: &Binding| !binding.all_cols(&|other| other != col);
        self.bindings.iter().position(reads_it).map(FieldId)
    }
}

struct ColumnBinder<'b, 'a> {
    column: FieldId,
    declared: &'b DeclaredHeaders,
    matching: &'b mut Matching<'a>,
}

impl<'a> ColumnBinder<'_, 'a> {
    fn bind(&mut self, header: &'a Header, aliases: &[String], ty: &'a Type) -> Binding {
        match (header, ty.written()) {
            (Header::One(name), _) => self.bind_name(name, aliases),
            (Header::Zipped(names), _) => {
                let lists = names.iter().map(|name| self.bind_name(name, &[]));
                Binding::Zipped(lists.collect())
            }
            (Header::Fields(headers), Type::Record(record)) => {
                let fields = headers.iter().zip(&record.fields);
                let fields = fields.map(|(header, field)| self.bind(header, &[], &field.ty));
                Binding::Fields(fields.collect())
            }
            (Header::Each(pattern), Type::List(kind, element)) => {
                let patterns = std::slice::from_ref(pattern);
                let numbered = NumberedHeaders::new(patterns, aliases, *kind, element);
                self.bind_numbered(&numbered, only_binding)
            }
            (Header::EachRecord(patterns), Type::List(kind, element)) => {
                let numbered = NumberedHeaders::new(patterns, &[], *kind, element);
                self.bind_numbered(&numbered, Binding::Fields)
            }
            // The header does not fit the type, which the schema has reported.
            _ => Binding::Missing,
        }
    }

    fn bind_name(&mut self, name: &str, aliases: &[String]) -> Binding {
        let matches = NamedHeader { name, aliases }.matches(&self.matching.headers, self.declared);
        self.claim(name, &matches)
    }

    /// `join` makes an element's binding of those of its patterns.
    fn bind_numbered(
        &mut self,
        numbered: &NumberedHeaders<'a>,
        join: fn(Vec<Binding>) -> Binding,
    ) -> Binding {
        let placeholder = numbered.placeholder;
        for pattern in numbered.patterns {
            self.matching.patterns.push(SoughtPattern {
                pattern,
                placeholder,
            });
        }
        let elements = numbered.elements(&self.matching.headers, self.declared);
        if elements.is_empty() {
            return self.missing(&numbered.patterns[0].filled(placeholder.example()));
        }
        let mut entries = Vec::new();
        for element in elements {
            entries.push(EntryBinding {
                value: join(self.claim_element(numbered.patterns, &element)),
                key: element.label,
            });
        }
        if numbered.kind == ListKind::Map {
            // A map's entries keep the order of the sheet, where a list's follow their numbers.
            entries.sort_by_key(|entry| entry.value.first_col());
            Binding::Entries(entries)
        } else {
            Binding::Elements(entries.into_iter().map(|entry| entry.value).collect())
        }
    }

    fn claim_element(
        &mut self,
        patterns: &[HeaderPattern],
        element: &ElementHeaders,
    ) -> Vec<Binding> {
        patterns
            .iter()
            .zip(&element.by_pattern)
            .map(|(pattern, matches)| self.claim(&pattern.filled(&element.label), matches))
            .collect()
    }

    /// Takes all the headers that mean `name`, and reads from under the first.
    fn claim(&mut self, name: &str, matches: &[HeaderMatch]) -> Binding {
        let Some((first, others)) = matches.split_first() else {
            return self.missing(name);
        };
        self.matching.claimed.insert(first.header);
        for other in others {
            self.matching.claimed.insert(other.header);
            self.note(MismatchKind::Duplicate {
                header: other.header,
                first: first.header,
            });
        }
        if others.is_empty()
            && let Some(name) = &first.alias_of
        {
            self.note(MismatchKind::Aliased {
                header: first.header,
                name: name.clone(),
            });
        }
        Binding::Cell(self.matching.headers[first.header].cell.col())
    }

    fn missing(&mut self, name: &str) -> Binding {
        let name = name.to_owned();
        self.note(MismatchKind::Missing { name });
        Binding::Missing
    }

    fn note(&mut self, kind: MismatchKind) {
        let column = self.column;
        self.matching.mismatches.push(Mismatch { column, kind });
    }
}

fn only_binding(mut bindings: Vec<Binding>) -> Binding {
    bindings.pop().unwrap_or(Binding::Missing)
}
