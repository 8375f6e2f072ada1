//! Gives each column of a table its binding, and keeps track of the headers that this takes.

use std::collections::HashSet;
use std::rc::Rc;

use super::band::{Band, ValueHeader};
use super::binding::Binding;
use super::declared::DeclaredHeaders;
use super::named::NamedHeader;
use super::numbered::NumberedHeaders;
use super::placeholder::Placeholder;
use super::sheet_headers::{
    HeaderId, HeaderMatch, HeaderStep, Respelling, SheetHeader, SheetHeaders,
};
use super::sought::SoughtValue;
use super::surplus::SurplusColumns;
use crate::diagnostic::Col;
use crate::schema::{FieldId, Header, HeaderPattern, Layout, Table, Type, spread_type};
use crate::structure::{HeaderCell, HeaderTree};

/// How a table's columns and a sheet's headers came out against each other.
pub(super) struct Matching<'a> {
    pub(super) headers: SheetHeaders<'a>,
    pub(super) declared: Rc<DeclaredHeaders>,
    /// One for each column.
    pub(super) bindings: Vec<Binding>,
    pub(super) mismatches: Vec<Mismatch>,
    /// Every pattern that was looked for.
    pub(super) patterns: Vec<SoughtPattern<'a>>,
    /// The paths of headers that a band may have, and need not.
    pub(super) optional_names: Vec<String>,
    pub(super) surplus: Vec<SurplusColumns>,
    /// The sheet columns that each column took, in order.
    pub(super) claims: Vec<Claim>,
    claimed: HashSet<HeaderId>,
}

pub(super) struct Claim {
    pub(super) column: FieldId,
    pub(super) header: HeaderId,
    pub(super) col: Col,
}

/// A column does not have exactly one header of the right name.
pub(super) struct Mismatch {
    pub(super) column: FieldId,
    pub(super) kind: MismatchKind,
}

pub(super) enum MismatchKind {
    /// With the band that lacks it, if it belongs under one.
    Missing {
        name: String,
        band: Option<HeaderStep>,
    },
    Duplicate {
        header: HeaderId,
        first: HeaderId,
    },
    Aliased {
        header: HeaderId,
        name: String,
    },
    AliasedBand {
        band: HeaderStep,
        name: String,
    },
}

pub(super) struct SoughtPattern<'a> {
    pub(super) pattern: HeaderPattern,
    pub(super) placeholder: Placeholder<'a>,
}

impl<'a> Matching<'a> {
    /// A `span` that no header follows ends at `last_col`.
    pub(super) fn new(
        table: &'a Table,
        tree: &'a HeaderTree,
        last_col: Col,
        respellings: &[Respelling],
    ) -> Self {
        let declared = Rc::new(DeclaredHeaders::of(table));
        let mut matching = Self {
            headers: SheetHeaders::new(tree, &table.layout, respellings),
            declared: declared.clone(),
            bindings: Vec::new(),
            mismatches: Vec::new(),
            patterns: Vec::new(),
            optional_names: Vec::new(),
            surplus: Vec::new(),
            claims: Vec::new(),
            claimed: HashSet::new(),
        };
        for (column, field) in table.fields() {
            let mut binder = ColumnBinder {
                column,
                layout: &table.layout,
                last_col,
                declared: &declared,
                matching: &mut matching,
            };
            let binding = binder.bind(&field.header, &field.aliases, SoughtValue::column(field));
            matching.bindings.push(binding);
        }
        matching
    }

    pub(super) fn is_claimed(&self, header: &SheetHeader<'_>) -> bool {
        self.claimed.contains(&header.id)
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
                MismatchKind::Missing { name, .. } => Some(name.as_str()),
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

/// Binds one column. `banded_record`, `banded_list`, `numbered_list`, `repeated_list` and
/// `tagged` have more of its methods.
pub(super) struct ColumnBinder<'b, 'a> {
    column: FieldId,
    pub(super) layout: &'a Layout,
    last_col: Col,
    pub(super) declared: &'b DeclaredHeaders,
    pub(super) matching: &'b mut Matching<'a>,
}

impl<'a> ColumnBinder<'_, 'a> {
    fn bind(&mut self, header: &'a Header, aliases: &[String], value: SoughtValue<'a>) -> Binding {
        if let Some(element) = value.row_element() {
            return self.bind(header, aliases, element).in_rows();
        }
        match (header, value.ty.written()) {
            (Header::One(name), _) => self.bind_name(name, aliases, value),
            (Header::Tagged(headers), _) => self.bind_tagged(headers, value),
            (Header::Zipped(names), _) => {
                let lists = names.iter();
                let lists = lists.map(|name| self.bind_name(name, &[], SoughtValue::CELL));
                Binding::Zipped(lists.collect())
            }
            (Header::Fields(headers), Type::Record(record)) => {
                let fields = headers.iter().zip(&record.fields);
                let fields =
                    fields.map(|(header, field)| self.bind(header, &[], value.field(field)));
                Binding::Fields(fields.collect())
            }
            (Header::Each(pattern), Type::List(kind, element)) => {
                let numbered = NumberedHeaders::new(vec![pattern.clone()], aliases, *kind, element);
                let part = value.part(spread_type(value.ty).unwrap_or(element));
                self.bind_numbered(&numbered, |binder, headers| {
                    binder.bind_pattern(&numbered, headers, 0, part)
                })
            }
            (Header::EachRecord(patterns), Type::List(kind, element)) => {
                let numbered = NumberedHeaders::new(patterns.clone(), &[], *kind, element);
                self.bind_numbered(&numbered, |binder, headers| {
                    binder.bind_numbered_record(&numbered, headers, value)
                })
            }
            (Header::Repeated(name), Type::List(_, element)) => {
                self.bind_repeated(name, value.part(element))
            }
            (Header::RepeatedRecord(names), Type::List(_, element)) => match element.written() {
                Type::Record(record) => self.bind_repeated_record(names, record, value),
                _ => Binding::Missing,
            },
            // The header does not fit the type, which the schema has reported.
            _ => Binding::Missing,
        }
    }

    pub(super) fn bind_name(
        &mut self,
        name: &str,
        aliases: &[String],
        value: SoughtValue<'a>,
    ) -> Binding {
        match self.find_name(name, aliases) {
            Some(header) => self.bind_header(&header, value),
            None => self.missing(name),
        }
    }

    /// The leaf, or else the band, that a name or one of its aliases means.
    pub(super) fn find_name(&mut self, name: &str, aliases: &[String]) -> Option<ValueHeader> {
        let matches = NamedHeader { name, aliases }.matches(&self.matching.headers, self.declared);
        if let Some(leaf) = self.claim(&matches) {
            return Some(ValueHeader::Leaf(leaf));
        }
        let band_named = |name: &str| Band::named(name, &self.matching.headers);
        if let Some(band) = band_named(name) {
            return Some(ValueHeader::Band(band));
        }
        let band = aliases.iter().find_map(|alias| band_named(alias))?;
        for member in &band.members {
            self.note(MismatchKind::AliasedBand {
                band: band.own_step_in(*member),
                name: name.to_owned(),
            });
        }
        Some(ValueHeader::Band(band))
    }

    /// Binds a value to the header that was found for it.
    pub(super) fn bind_header(&mut self, header: &ValueHeader, value: SoughtValue<'a>) -> Binding {
        if let Some(element) = value.row_element() {
            return self.bind_header(header, element).in_rows();
        }
        let leaf = match header {
            ValueHeader::Band(band) => return self.bind_band(band, value),
            ValueHeader::Leaf(leaf) => *leaf,
        };
        let mut cols = self.claim_cols(header, value);
        let is_single = !value.ty.is_compound() && !matches!(value.ty, Type::Unknown);
        if is_single && cols.len() > 1 {
            self.matching.surplus.push(SurplusColumns {
                column: self.column,
                header: self.matching.headers[leaf].name.clone(),
                first: cols[0],
                further: cols.split_off(1),
            });
        }
        Binding::run(cols)
    }

    /// Takes a header with all under it, and gives their columns from left to right.
    pub(super) fn claim_cols(&mut self, header: &ValueHeader, value: SoughtValue<'_>) -> Vec<Col> {
        let leaves = header.leaves();
        let mut cols = Vec::new();
        for leaf in leaves {
            self.matching.claimed.insert(*leaf);
            let cell = self.matching.headers[*leaf].cell;
            let mut last = cell.cols.last;
            if value.spans_columns {
                last = last.max(self.end_of_span(cell));
            }
            for col in (cell.col().0..=last.0).map(Col) {
                cols.push(col);
                self.matching.claims.push(Claim {
                    column: self.column,
                    header: *leaf,
                    col,
                });
            }
        }
        cols
    }

    /// The last of the headerless columns after a header.
    fn end_of_span(&self, header: &HeaderCell) -> Col {
        match header.room_ends_before {
            Some(next) => Col(next.0.saturating_sub(1)),
            None => self.last_col,
        }
    }

    /// Takes all the headers that mean one name, and gives the first, under which it is read.
    pub(super) fn claim(&mut self, matches: &[HeaderMatch]) -> Option<HeaderId> {
        let (first, others) = matches.split_first()?;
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
        Some(first.header)
    }

    pub(super) fn missing(&mut self, name: &str) -> Binding {
        let name = name.to_owned();
        self.note(MismatchKind::Missing { name, band: None });
        Binding::Missing
    }

    pub(super) fn note(&mut self, kind: MismatchKind) {
        let column = self.column;
        self.matching.mismatches.push(Mismatch { column, kind });
    }
}
