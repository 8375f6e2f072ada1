//! Binds a list to headers that come again for each element, as in `item, count, item, count`.

use super::band::ValueHeader;
use super::binder::ColumnBinder;
use super::binding::Binding;
use super::named::NamedHeader;
use super::sheet_headers::HeaderId;
use super::sought::SoughtValue;
use crate::schema::Record;

impl<'a> ColumnBinder<'_, 'a> {
    /// Binds a list that has an `element` under each header of this name.
    pub(super) fn bind_repeated(&mut self, name: &str, element: SoughtValue<'a>) -> Binding {
        let mut elements = Vec::new();
        for header in self.headers_named(name) {
            let header = ValueHeader::Leaf(header);
            if element.ty.is_compound() {
                elements.push(self.bind_header(&header, element));
            } else {
                // Equal headers side by side may have been merged into one.
                let cols = self.claim_cols(&header, element);
                elements.extend(cols.into_iter().map(Binding::Cell));
            }
        }
        if elements.is_empty() {
            return self.missing(name);
        }
        Binding::Elements(elements)
    }

    /// Binds a `list` whose first element is under the first header of each name, and so on.
    pub(super) fn bind_repeated_record(
        &mut self,
        names: &[String],
        record: &'a Record,
        list: SoughtValue<'a>,
    ) -> Binding {
        let by_field: Vec<Vec<HeaderId>> =
            names.iter().map(|name| self.headers_named(name)).collect();
        let found = by_field.iter().map(Vec::len).max().unwrap_or(0);
        let length = found.max(1);
        let mut elements = vec![Vec::new(); length];
        for ((name, headers), field) in names.iter().zip(by_field).zip(&record.fields) {
            if headers.len() < length {
                self.missing(name);
            }
            for (position, fields) in elements.iter_mut().enumerate() {
                fields.push(match headers.get(position) {
                    Some(header) => {
                        self.bind_header(&ValueHeader::Leaf(*header), list.field(field))
                    }
                    None => Binding::Missing,
                });
            }
        }
        Binding::Elements(elements.into_iter().map(Binding::Fields).collect())
    }

    fn headers_named(&self, name: &str) -> Vec<HeaderId> {
        let named = NamedHeader { name, aliases: &[] };
        let matches = named.matches(&self.matching.headers, self.declared);
        matches.iter().map(|found| found.header).collect()
    }
}
