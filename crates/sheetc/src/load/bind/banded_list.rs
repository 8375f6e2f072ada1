//! Binds a list, a map or a set of flags to the headers under a band, an element to each.

use std::collections::{HashMap, HashSet};

use super::band::{Band, LowerHeader, ValueHeader};
use super::binder::{ColumnBinder, MismatchKind};
use super::binding::{Binding, EntryBinding};
use super::placeholder::{Filling, Placeholder};
use super::sheet_headers::{HeaderId, SheetHeader};
use super::sought::SoughtValue;
use crate::schema::{ListKind, Record, Type, spread_type};
use crate::suggest::loose;

impl<'a> ColumnBinder<'_, 'a> {
    pub(super) fn bind_banded_list(
        &mut self,
        band: &Band,
        kind: ListKind,
        element: &'a Type,
        list: SoughtValue<'a>,
    ) -> Binding {
        let value = list.part(spread_type(list.ty).unwrap_or(element));
        let mut lower = self.element_headers(band, kind, value.ty);
        if let Type::Record(record) = value.ty.written()
            && kind != ListKind::Map
            && name_fields(&lower, record)
        {
            lower = field_groups(band, &lower);
        }
        if lower.is_empty() {
            return self.missing_under(band, Placeholder::of(kind, element).example());
        }
        match (kind, element) {
            (ListKind::Map, _) => {
                self.bind_entries(band, lower, Placeholder::of(kind, element), value)
            }
            // Under headers such as `1` and `2`, each cell names a flag instead.
            (ListKind::Flags, Type::Enum(flags))
                if lower.iter().any(|header| flags.is_named(&header.label)) =>
            {
                self.bind_entries(band, lower, Placeholder::VariantKey(flags), value)
            }
            (ListKind::Array(length), _) => self.bind_elements(band, &lower, length.into(), value),
            _ => self.bind_elements(band, &lower, lower.len(), value),
        }
    }

    fn element_headers(&self, band: &Band, kind: ListKind, element: &Type) -> Vec<LowerHeader> {
        let headers = &self.matching.headers;
        let Some(band) = band.keeping(|id| self.may_be_an_element(band, kind, &headers[id])) else {
            return Vec::new();
        };
        if element.is_compound() {
            band.lower_headers(headers)
        } else {
            band.leaves(headers)
        }
    }

    /// Whether a header is neither a memo nor another column's, by its path or by its name alone.
    fn may_be_an_element(&self, band: &Band, kind: ListKind, header: &SheetHeader<'_>) -> bool {
        // A key may be spelt as a column that an overlay leaves out, and is a key all the same.
        let may_be_a_key =
            self.layout.may_lack_columns && matches!(kind, ListKind::Map | ListKind::Flags);
        let name = loose(band.rest_of(header));
        let is_needed_elsewhere =
            self.declared.loosely(&name).next().is_some() && !self.matching.headers.has(&name);
        !header.is_memo && !self.declared.contains(header) && (may_be_a_key || !is_needed_elsewhere)
    }

    fn bind_elements(
        &mut self,
        band: &Band,
        lower: &[LowerHeader],
        length: usize,
        element: SoughtValue<'a>,
    ) -> Binding {
        let mut elements = Vec::new();
        for position in 0..length {
            elements.push(match lower.get(position) {
                Some(lower) => self.bind_header(&lower.header, element),
                None => self.missing_under(band, &(position + 1).to_string()),
            });
        }
        Binding::Elements(elements)
    }

    /// A header that is no key is left unclaimed, and so is reported.
    fn bind_entries(
        &mut self,
        band: &Band,
        lower: Vec<LowerHeader>,
        keys: Placeholder<'a>,
        value: SoughtValue<'a>,
    ) -> Binding {
        let mut firsts: HashMap<Filling, HeaderId> = HashMap::new();
        let mut entries = Vec::new();
        for LowerHeader { label, header } in lower {
            let Some(key) = keys.key(&label) else {
                continue;
            };
            let leaf = header.leaves()[0];
            let first = *firsts.entry(key).or_insert(leaf);
            if first == leaf {
                let value = self.bind_header(&header, value);
                entries.push(EntryBinding { key: label, value });
            } else {
                self.claim_cols(&header, value);
                self.note(MismatchKind::Duplicate {
                    header: leaf,
                    first,
                });
            }
        }
        for name in keys.names() {
            self.may_lack(band, name);
        }
        Binding::Entries(entries)
    }
}

/// Whether at least half of the headers are a struct's fields, as in `item, count, item, count`.
fn name_fields(lower: &[LowerHeader], record: &Record) -> bool {
    let fields: HashSet<String> = record
        .fields
        .iter()
        .map(|field| loose(&field.name))
        .collect();
    let named = lower
        .iter()
        .filter(|header| fields.contains(&loose(&header.label)));
    named.count() * 2 >= lower.len()
}

/// A band for each element. The next starts wherever a header comes again.
fn field_groups(band: &Band, lower: &[LowerHeader]) -> Vec<LowerHeader> {
    let mut groups: Vec<Vec<HeaderId>> = Vec::new();
    let mut labels = HashSet::new();
    for header in lower {
        let label = loose(&header.label);
        if groups.is_empty() || labels.contains(&label) {
            groups.push(Vec::new());
            labels.clear();
        }
        labels.insert(label);
        if let Some(group) = groups.last_mut() {
            group.extend(header.header.leaves());
        }
    }
    let bands = groups
        .into_iter()
        .filter_map(|members| band.with_members(members));
    bands
        .map(|group| LowerHeader {
            label: String::new(),
            header: ValueHeader::Band(group),
        })
        .collect()
}
