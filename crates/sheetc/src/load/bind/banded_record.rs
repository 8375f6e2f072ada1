//! Binds a struct, a union or a map's entry to the headers under a band, by their names.

use super::band::{Band, ValueHeader};
use super::binder::{ColumnBinder, MismatchKind};
use super::binding::{Binding, MarkedBinding, UnionBinding};
use super::sought::SoughtValue;
use crate::schema::{Choice, Record, Selection, Type};
use crate::suggest::loose;

impl<'a> ColumnBinder<'_, 'a> {
    pub(super) fn bind_band(&mut self, band: &Band, value: SoughtValue<'a>) -> Binding {
        match value.ty.written() {
            Type::Record(entry) if value.is_entry => self.bind_entry(band, entry, value),
            Type::Record(record) => self.bind_struct(band, record, value),
            Type::Choice(choice) if choice.selection == Selection::OwnTag => {
                self.bind_union(band, choice, value)
            }
            Type::List(kind, element) => self.bind_banded_list(band, *kind, element, value),
            // No header can be called wrong for a type that is itself wrong, or not yet known.
            Type::Unknown | Type::Choice(_) => {
                let cols = self.claim_cols(&ValueHeader::Band(band.clone()), value);
                Binding::run(cols)
            }
            // The headers under it are left unclaimed, and so are reported.
            _ => {
                let step = band.own_step();
                let cell = self.matching.headers.cell_of(step);
                if cell.is_band() {
                    Binding::Cell(cell.col())
                } else {
                    let path = band.path_of("", &self.matching.headers);
                    self.missing(path.trim_end_matches('.'))
                }
            }
        }
    }

    /// An optional struct may have a tag that says whether it is there.
    fn bind_struct(&mut self, band: &Band, record: &'a Record, value: SoughtValue<'a>) -> Binding {
        let parts = &self.layout.headers.parts;
        let fields = match self.part_header(band, &parts.values, &[record]) {
            Some(name) => self.bind_lower(band, name, value),
            None => self.bind_fields(band, record, value),
        };
        if matches!(value.ty, Type::Option(_))
            && let Some(name) = self.part_header(band, &parts.tag, &[record])
            && let Some(tag) = self.bind_lower(band, name, SoughtValue::CELL).first_col()
        {
            return Binding::Marked(Box::new(MarkedBinding { tag, value: fields }));
        }
        fields
    }

    fn bind_fields(&mut self, band: &Band, record: &'a Record, value: SoughtValue<'a>) -> Binding {
        let fields = record.fields.iter();
        let fields = fields.map(|field| self.bind_lower(band, &field.name, value.field(field)));
        Binding::Fields(fields.collect())
    }

    /// The value has a header of its own, or else its fields stand beside the key.
    fn bind_entry(&mut self, band: &Band, entry: &'a Record, sought: SoughtValue<'a>) -> Binding {
        let [key, value] = &entry.fields[..] else {
            return Binding::Missing;
        };
        let parts = &self.layout.headers.parts;
        let key_name = self.required_part_header(band, &parts.key);
        let key = self.bind_lower(band, key_name, sought.field(key));

        let value = sought.field(value);
        let value = match self.part_header(band, &parts.value, &records_in(value.ty)) {
            Some(name) => self.bind_lower(band, name, value),
            None => match self.beside(band, &key) {
                Some(rest) if value.ty.is_compound() => self.bind_band(&rest, value),
                _ => self.bind_lower(band, &parts.value[0], value),
            },
        };
        Binding::Fields(vec![key, value])
    }

    /// The rest of a band, without the headers that a binding reads.
    fn beside(&self, band: &Band, binding: &Binding) -> Option<Band> {
        let cols = binding.cols();
        band.keeping(|id| !cols.contains(&self.matching.headers[id].cell.col()))
    }

    fn bind_union(&mut self, band: &Band, choice: &'a Choice, value: SoughtValue<'a>) -> Binding {
        let parts = &self.layout.headers.parts;
        let tag_name = self.required_part_header(band, &parts.tag);
        let tag = self.bind_lower(band, tag_name, SoughtValue::CELL);

        if let Some(name) = self.part_header(band, &parts.values, &records_in(value.ty))
            && let Some(header) = self.find_lower(band, name)
        {
            return Binding::tagged_run(&tag, self.claim_cols(&header, value));
        }
        let arms = choice.arms.iter();
        let arms = arms.map(|arm| self.bind_variant(band, arm.as_ref(), value));
        let arms = arms.collect();
        match tag.first_col() {
            Some(tag) => Binding::Union(Box::new(UnionBinding::new(tag, arms))),
            None => Binding::Missing,
        }
    }

    /// A sheet needs no headers for the fields of a variant that it does not use.
    fn bind_variant(
        &mut self,
        band: &Band,
        arm: Option<&'a Type>,
        union: SoughtValue<'a>,
    ) -> Binding {
        let Some(Type::Record(record)) = arm else {
            return Binding::Fields(Vec::new());
        };
        let mut fields = Vec::new();
        for field in &record.fields {
            fields.push(match self.find_lower(band, &field.name) {
                Some(header) => self.bind_header(&header, union.field(field)),
                None => {
                    self.may_lack(band, &field.name);
                    Binding::Absent
                }
            });
        }
        Binding::Fields(fields)
    }

    /// Binds a value to the header of this name under a band, or reports that there is none.
    fn bind_lower(&mut self, band: &Band, name: &str, value: SoughtValue<'a>) -> Binding {
        if let Some(header) = self.find_lower(band, name) {
            return self.bind_header(&header, value);
        }
        self.missing_under(band, name)
    }

    pub(super) fn missing_under(&mut self, band: &Band, name: &str) -> Binding {
        self.note(MismatchKind::Missing {
            name: band.path_of(name, &self.matching.headers),
            band: Some(band.own_step()),
        });
        Binding::Missing
    }

    /// Notes a header that need not be there, so that a misspelling of it is recognised.
    pub(super) fn may_lack(&mut self, band: &Band, name: &str) {
        let path = band.path_of(name, &self.matching.headers);
        self.matching.optional_names.push(path);
    }

    fn find_lower(&mut self, band: &Band, name: &str) -> Option<ValueHeader> {
        let leaves = band.leaves_named(name, &self.matching.headers);
        match self.claim(&leaves) {
            Some(leaf) => Some(ValueHeader::Leaf(leaf)),
            None => band
                .inner(name, &self.matching.headers)
                .map(ValueHeader::Band),
        }
    }

    /// Which of the `part_headers` a band has, unless a field of the `records` has that name.
    fn part_header(
        &self,
        band: &Band,
        names: &'a [String],
        records: &[&Record],
    ) -> Option<&'a str> {
        let name = band.first_present(names, &self.matching.headers)?;
        let mut fields = records.iter().flat_map(|record| &record.fields);
        let is_a_field = fields.any(|field| loose(&field.name) == loose(name));
        (!is_a_field).then_some(name)
    }

    /// The one of the `part_headers` that a band has, or else the one to ask for.
    fn required_part_header(&self, band: &Band, names: &'a [String]) -> &'a str {
        let present = band.first_present(names, &self.matching.headers);
        present.unwrap_or(&names[0])
    }
}

/// A struct, or the variants of a union.
fn records_in(ty: &Type) -> Vec<&Record> {
    match ty.written() {
        Type::Record(record) => vec![record],
        union @ Type::Choice(_) => union.parts().into_iter().flat_map(records_in).collect(),
        _ => Vec::new(),
    }
}
