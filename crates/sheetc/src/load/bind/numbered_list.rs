//! Binds a list or a map to headers such as `item1` and `item2`.

use super::band::ValueHeader;
use super::binder::{ColumnBinder, SoughtPattern};
use super::binding::{Binding, EntryBinding};
use super::numbered::{ElementHeaders, NumberedHeaders};
use super::sought::SoughtValue;
use crate::schema::{ListKind, Type, spread_type};

impl<'a> ColumnBinder<'_, 'a> {
    pub(super) fn bind_numbered(
        &mut self,
        numbered: &NumberedHeaders<'a>,
        mut bind_element: impl FnMut(&mut Self, &ElementHeaders) -> Binding,
    ) -> Binding {
        let placeholder = numbered.placeholder;
        for pattern in &numbered.patterns {
            self.matching.patterns.push(SoughtPattern {
                pattern: pattern.clone(),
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
                value: bind_element(self, &element),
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

    /// Binds one element of a `list` that has a pattern for each field.
    pub(super) fn bind_numbered_record(
        &mut self,
        numbered: &NumberedHeaders<'a>,
        element: &ElementHeaders,
        list: SoughtValue<'a>,
    ) -> Binding {
        let Some(Type::Record(record)) = spread_type(list.ty).map(Type::written) else {
            return Binding::Missing;
        };
        let mut fields = Vec::new();
        for (position, field) in record.fields.iter().enumerate() {
            fields.push(self.bind_pattern(numbered, element, position, list.field(field)));
        }
        Binding::Fields(fields)
    }

    /// Binds a value to the header that an element has for the pattern at a position.
    pub(super) fn bind_pattern(
        &mut self,
        numbered: &NumberedHeaders<'a>,
        element: &ElementHeaders,
        position: usize,
        value: SoughtValue<'a>,
    ) -> Binding {
        let found = &element.by_pattern[position];
        let header = match (self.claim(&found.leaves), found.band()) {
            (Some(leaf), _) => ValueHeader::Leaf(leaf),
            (None, Some(band)) => ValueHeader::Band(band),
            (None, None) => {
                return self.missing(&numbered.patterns[position].filled(&element.label));
            }
        };
        self.bind_header(&header, value)
    }
}
