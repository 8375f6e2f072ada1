//! The sheet columns that a table needs, under their headers.

use super::choices::{Choices, KeyColumn};
use super::header_cells::insert_under_band;
use super::header_path::HeaderPath;
use super::laid_value::{LaidValue, RowUse};
use super::notes::note;
use super::spread::{Spread, present_sheet};
use super::template_column::{EntryFormat, TemplateColumn};
use crate::diagnostic::Language;
use crate::load::LoadedCatalog;
use crate::schema::{
    Choice, Field, Header, HeaderPattern, ListKind, RowCondition, Table, TaggedHeaders, Type,
    spread_type,
};

/// A list gets `spare` elements when no sheet shows how many it needs.
pub(super) fn columns_of(
    table: &Table,
    catalog: &LoadedCatalog,
    language: Language,
    spare: usize,
) -> Vec<TemplateColumn> {
    let mut columns = Vec::new();
    for (column, field) in table.fields().filter(|(_, field)| field.from.is_none()) {
        let spread = Spread {
            catalog,
            present: present_sheet(table, catalog),
            column,
            spare,
        };
        let mut adder = ColumnAdder {
            table,
            language,
            spread,
            columns: &mut columns,
        };
        adder.add_field(&field.header, LaidValue::of(field));
    }
    for condition in &table.conditions {
        add_condition(&mut columns, condition, table);
    }
    columns
}

/// Adds the header of a `where`, unless it is that of a column.
fn add_condition(columns: &mut Vec<TemplateColumn>, condition: &RowCondition, table: &Table) {
    let Header::One(name) = &condition.column.header else {
        return;
    };
    let mut column = TemplateColumn::plain(HeaderPath::parse(name, &table.layout).headers());
    if columns.iter().all(|other| other.headers != column.headers) {
        column.choices = Choices::Variants(condition.values.clone());
        insert_under_band(columns, column);
    }
}

/// Adds the sheet columns for one column of a table.
struct ColumnAdder<'a> {
    table: &'a Table,
    language: Language,
    spread: Spread<'a>,
    columns: &'a mut Vec<TemplateColumn>,
}

impl ColumnAdder<'_> {
    fn add_field(&mut self, header: &Header, value: LaidValue<'_>) {
        let value = value.in_one_row();
        let element = spread_type(value.ty).unwrap_or(value.ty);
        let members = match element.written() {
            Type::Record(record) => &record.fields[..],
            _ => &[],
        };
        match header {
            Header::One(name) => self.add_named(name, value),
            Header::Tagged(headers) => self.add_tagged(headers, value),
            Header::Fields(headers) => {
                for (header, member) in headers.iter().zip(members) {
                    self.add_field(header, value.member(member));
                }
            }
            Header::Zipped(names) => {
                for (name, member) in names.iter().zip(members) {
                    let list = Type::List(ListKind::Vec, Box::new(member.ty.clone()));
                    self.add_whole(&self.path(name), value.member(member).part(&list));
                }
            }
            Header::Each(pattern) => {
                for filling in self.spread.fillings(pattern, value.ty) {
                    self.add_value(&self.path(&pattern.filled(&filling)), value.part(element));
                }
            }
            Header::EachRecord(patterns) => self.add_groups(patterns, members, value),
            Header::Repeated(name) => self.add_repeated(&[(name, value.part(element))]),
            Header::RepeatedRecord(names) => {
                let values = members.iter().map(|member| value.member(member));
                self.add_repeated(&Vec::from_iter(names.iter().zip(values)));
            }
        }
    }

    fn path(&self, name: &str) -> HeaderPath {
        HeaderPath::parse(name, &self.table.layout)
    }

    /// A header that reaches over several cells in the present sheet does so in the template.
    fn add_named(&mut self, name: &str, value: LaidValue<'_>) {
        let path = self.path(name);
        let Some(width) = self.spread.present_width() else {
            self.add_value(&path, value);
            return;
        };
        let mut cells = self.spread.cell_types(value.ty);
        if matches!(value.ty.required(), Type::List(..)) {
            cells = cells.into_iter().cycle().take(width).collect();
        }
        self.add_cells(&path, value, &cells);
    }

    /// Adds a numbered group of columns for each element of a list.
    fn add_groups(&mut self, patterns: &[HeaderPattern], members: &[Field], list: LaidValue<'_>) {
        for filling in self.spread.fillings(&patterns[0], list.ty) {
            for (pattern, member) in patterns.iter().zip(members) {
                self.add_value(&self.path(&pattern.filled(&filling)), list.member(member));
            }
        }
    }

    /// Adds the same headers for each element of a list, each over a column for its value.
    fn add_repeated(&mut self, group: &[(&String, LaidValue<'_>)]) {
        for _ in 0..self.spread.repeats(group.len()) {
            for (name, value) in group {
                let column = self.column(&self.path(name), *value, value.ty);
                self.columns.push(column);
            }
        }
    }

    /// Adds a band with the value's parts under it, or else one header for all of it.
    fn add_value(&mut self, path: &HeaderPath, value: LaidValue<'_>) {
        let value = value.in_one_row();
        let parts = &self.table.layout.headers.parts;
        match value.ty.written() {
            Type::Record(entry) if value.rows == RowUse::Entry => {
                let names = [&parts.key[0], &parts.value[0]];
                for (name, field) in names.into_iter().zip(&entry.fields) {
                    self.add_value(&path.below(name), value.member(field));
                }
            }
            Type::Record(record) if path.has_row_below() || value.needs_field_headers() => {
                for field in &record.fields {
                    self.add_value(&path.below(&field.name), value.member(field));
                }
            }
            Type::Choice(union) if union.is_union() && path.has_row_below() => {
                self.add_cells(&path.below(&parts.tag[0]), value, &[value.ty]);
                let values = vec![&Type::Text; self.spread.most_values(union)];
                self.add_cells(&path.below(&parts.values[0]), value, &values);
            }
            Type::List(ListKind::Map, entry) if path.has_row_below() => {
                self.add_map(path, &entry.parts(), value);
            }
            _ => self.add_leaf(path, value),
        }
    }

    /// Only an enum says which keys a map will have.
    fn add_map(&mut self, path: &HeaderPath, entry: &[&Type], map: LaidValue<'_>) {
        let [Type::Enum(keys), value] = entry else {
            self.add_leaf(path, map);
            return;
        };
        for key in &keys.variants {
            self.add_value(&path.below(&key.name), map.part(value));
        }
    }

    fn add_tagged(&mut self, headers: &TaggedHeaders, value: LaidValue<'_>) {
        let element = value.part(spread_type(value.ty).unwrap_or(value.ty));
        let Some(union) = element.ty.as_union() else {
            return;
        };
        let Some(tags) = HeaderPattern::parse(&headers.tag) else {
            self.add_tag_and_values(headers, union, element);
            return;
        };
        for filling in self.spread.fillings(&tags, value.ty) {
            let group = headers.of_element(&filling);
            self.add_tag_and_values(&group, union, element);
        }
    }

    fn add_tag_and_values(
        &mut self,
        headers: &TaggedHeaders,
        union: &Choice,
        value: LaidValue<'_>,
    ) {
        let Some(values) = &headers.values else {
            self.add_whole(&self.path(&headers.tag), value);
            return;
        };
        self.add_cells(&self.path(&headers.tag), value, &[value.ty]);
        // The header is looked for even if no variant has a field.
        let count = self.spread.most_values(union).max(1);
        let Some(pattern) = HeaderPattern::parse(values) else {
            self.add_cells(&self.path(values), value, &vec![&Type::Text; count]);
            return;
        };
        for number in 1..=count {
            let path = self.path(&pattern.filled(&number.to_string()));
            self.add_cells(&path, value, &[&Type::Text]);
        }
    }

    fn add_leaf(&mut self, path: &HeaderPath, value: LaidValue<'_>) {
        if value.spans_columns {
            self.add_cells(path, value, &self.spread.cell_types(value.ty));
        } else {
            self.add_whole(path, value);
        }
    }

    /// Adds one column whose cells each hold all of a value.
    fn add_whole(&mut self, path: &HeaderPath, value: LaidValue<'_>) {
        let listed = match value.ty.required() {
            Type::List(ListKind::Vec | ListKind::Flags, element) => Some(element.required()),
            _ => None,
        };
        let mut column = self.column(path, value, listed.unwrap_or(value.ty));
        column.format = EntryFormat::of(value.ty);
        column.takes_more |= listed.is_some() || value.ty.as_union().is_some();
        self.add_columns(vec![column]);
    }

    /// Adds one header over a column for each of the `cells`.
    fn add_cells(&mut self, path: &HeaderPath, value: LaidValue<'_>, cells: &[&Type]) {
        let columns = cells.iter().map(|ty| self.column(path, value, ty));
        self.add_columns(columns.collect());
    }

    fn add_columns(&mut self, columns: Vec<TemplateColumn>) {
        let Some(first) = columns.first() else {
            return;
        };
        // Two columns of a table may read one header.
        if self
            .columns
            .iter()
            .any(|other| other.headers == first.headers)
        {
            return;
        }
        for column in columns {
            insert_under_band(self.columns, column);
        }
    }

    /// A column under the header of a `value`, whose cells hold a `ty`.
    fn column(&self, path: &HeaderPath, value: LaidValue<'_>, ty: &Type) -> TemplateColumn {
        let Spread {
            catalog, column, ..
        } = self.spread;
        let nulls = value
            .field
            .nulls
            .as_ref()
            .unwrap_or(&self.table.layout.nulls);
        // Designers add to such an enum after the template is made.
        let may_grow = matches!(ty.required(), Type::Enum(listed) if listed.listed_in.is_some());
        TemplateColumn {
            holds: Some(KeyColumn {
                table: self.table.id,
                field: column,
            }),
            headers: path.headers(),
            note: note(
                self.table.column(column),
                value,
                &catalog.schema,
                self.language,
            ),
            format: EntryFormat::of(ty),
            choices: Choices::of(ty.required(), catalog),
            takes_more: may_grow || !nulls.is_empty(),
        }
    }
}
