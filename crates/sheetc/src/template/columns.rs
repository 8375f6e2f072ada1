//! The sheet columns that a table needs, with what helps to fill each in.

use super::choices::{Choices, present_keys};
use super::wording::NoteLine;
use crate::diagnostic::Language;
use crate::load::LoadedCatalog;
use crate::schema::{
    Field, FieldId, Header, HeaderPattern, ListKind, Table, TaggedHeaders, Type, spread_type,
};

/// How many numbered columns a list gets when no sheet shows how many it needs.
const SPARE_COLUMNS: usize = 3;
/// A map that is keyed by a table gets a column for each of its rows, but that table may be huge.
const MOST_KEY_COLUMNS: usize = 100;

pub(super) struct TemplateColumn {
    /// The table's column of which it holds all or a part.
    pub(super) field: FieldId,
    pub(super) header: String,
    pub(super) note: String,
    pub(super) format: EntryFormat,
    pub(super) choices: Choices,
    /// Whether a cell may hold more than a choice: a list of them, or a marker for "empty".
    pub(super) takes_more: bool,
}

/// How the spreadsheet program is to treat what is typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EntryFormat {
    General,
    Date,
    DateTime,
    /// As text, `007`, `2-3`, `100,200` and long ids stay as they are typed.
    Text,
}

impl EntryFormat {
    fn of(ty: &Type) -> Self {
        match ty.written() {
            Type::Date => Self::Date,
            Type::DateTime => Self::DateTime,
            // A spreadsheet's numbers have 15 digits, which is too few for 64 bits.
            Type::Int(int) if int.bits < 64 => Self::General,
            Type::F32 | Type::F64 | Type::Decimal | Type::Bool => Self::General,
            _ => Self::Text,
        }
    }

    /// The number format, as Excel spells it.
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::General => "General",
            Self::Date => "yyyy-mm-dd",
            Self::DateTime => "yyyy-mm-dd hh:mm:ss",
            Self::Text => "@",
        }
    }
}

pub(super) fn columns_of(
    table: &Table,
    catalog: &LoadedCatalog,
    language: Language,
) -> Vec<TemplateColumn> {
    let mut columns = Vec::new();
    for (id, field) in table.fields() {
        let mut adder = ColumnAdder {
            catalog,
            table,
            language,
            id,
            columns: &mut columns,
        };
        adder.add_field(&field.header, field);
    }
    columns
}

/// Adds the sheet columns for one column of a table.
struct ColumnAdder<'a> {
    catalog: &'a LoadedCatalog,
    table: &'a Table,
    language: Language,
    id: FieldId,
    columns: &'a mut Vec<TemplateColumn>,
}

impl ColumnAdder<'_> {
    /// The `field` is the table's column, or a field of a struct in it.
    fn add_field(&mut self, header: &Header, field: &Field) {
        let element = spread_type(&field.ty).unwrap_or(&field.ty);
        let members = match element.written() {
            Type::Record(record) => &record.fields[..],
            _ => &[],
        };
        match header {
            Header::One(name) => self.add_column(name.clone(), &field.ty, field),
            Header::Fields(headers) => {
                for (header, member) in headers.iter().zip(members) {
                    self.add_field(header, member);
                }
            }
            Header::Zipped(names) => {
                for (name, member) in names.iter().zip(members) {
                    let list = Type::List(ListKind::Vec, Box::new(member.ty.clone()));
                    self.add_column(name.clone(), &list, member);
                }
            }
            Header::Tagged(headers) => self.add_tagged(headers, element, field),
            Header::Each(pattern) => {
                for filling in self.fillings(pattern, &field.ty) {
                    self.add_column(pattern.filled(&filling), element, field);
                }
            }
            Header::EachRecord(patterns) => {
                for filling in self.fillings(&patterns[0], &field.ty) {
                    for (pattern, member) in patterns.iter().zip(members) {
                        self.add_column(pattern.filled(&filling), &member.ty, member);
                    }
                }
            }
        }
    }

    /// Adds the tag and the values of a `union`, or of each in a list.
    fn add_tagged(&mut self, headers: &TaggedHeaders, union: &Type, field: &Field) {
        let Type::Choice(choice) = union.written() else {
            return;
        };
        let most_fields = choice
            .arms
            .iter()
            .flatten()
            .map(|arm| arm.parts().len())
            .max();
        let mut groups = vec![headers.clone()];
        if let Some(tags) = HeaderPattern::parse(&headers.tag) {
            let numbers = self.fillings(&tags, &field.ty);
            groups = numbers.iter().map(|it| headers.of_element(it)).collect();
        }
        for group in groups {
            self.add_column(group.tag, &Type::Enum(choice.selector.clone()), field);
            let Some(values) = group.values else {
                continue;
            };
            for number in numbers_up_to(most_fields.unwrap_or(0).max(1)) {
                let header = values.replace("{}", &number);
                self.add_column(header, &Type::Option(Box::new(Type::Text)), field);
            }
        }
    }

    /// What stands for `{}` in each header of a list or a map that is spread over columns.
    fn fillings(&self, pattern: &HeaderPattern, ty: &Type) -> Vec<String> {
        let present = self.present_fillings(pattern);
        let Type::List(kind, element) = ty.required() else {
            return present;
        };
        match (kind, element.parts().first()) {
            (ListKind::Array(length), _) if present.len() != usize::from(*length) => {
                numbers_up_to(usize::from(*length))
            }
            (ListKind::Map, Some(Type::Enum(definition))) => {
                let variants = definition.variants.iter();
                variants.map(|variant| variant.name.clone()).collect()
            }
            _ if !present.is_empty() => present,
            (ListKind::Map, Some(Type::Ref(reference))) => {
                let mut keys = present_keys(reference, self.catalog);
                keys.truncate(MOST_KEY_COLUMNS);
                keys
            }
            _ => numbers_up_to(SPARE_COLUMNS),
        }
    }

    /// What stands for `{}` in the table's first sheet, if it has one already.
    fn present_fillings(&self, pattern: &HeaderPattern) -> Vec<String> {
        let Some(part) = self.catalog.data(self.table.id).parts.first() else {
            return Vec::new();
        };
        let mut fillings = Vec::new();
        for col in part.cols(self.id) {
            if let Some(header) = part.header_over(col)
                && header.col() == col
                && let Some(filling) = pattern.capture(&header.name)
            {
                fillings.push(filling.to_owned());
            }
        }
        fillings
    }

    /// Adds a column whose cells hold a `ty`, under the bounds and defaults of a `field`.
    fn add_column(&mut self, header: String, ty: &Type, field: &Field) {
        // Two columns of a table may read one header.
        if self.columns.iter().any(|column| column.header == header) {
            return;
        }
        let listed = match ty.required() {
            Type::List(ListKind::Vec | ListKind::Flags, element) => Some(element.required()),
            _ => None,
        };
        let nulls = field.nulls.as_ref().unwrap_or(&self.table.layout.nulls);
        self.columns.push(TemplateColumn {
            field: self.id,
            header,
            note: self.note(ty, field),
            format: EntryFormat::of(ty),
            choices: Choices::of(listed.unwrap_or(ty.required()), self.catalog),
            takes_more: listed.is_some() || !nulls.is_empty(),
        });
    }

    fn note(&self, ty: &Type, field: &Field) -> String {
        let mut lines = Vec::new();
        let column = self.table.column(self.id);
        if let Some(doc) = field.doc.as_ref().or(column.doc.as_ref()) {
            lines.push(doc.clone());
        }
        let type_name = self.catalog.schema.spell(ty);
        for line in note_lines(&type_name, ty, field) {
            lines.push(line.text().get(self.language).to_owned());
        }
        lines.join("\n")
    }
}

fn note_lines<'a>(type_name: &'a str, ty: &Type, field: &'a Field) -> Vec<NoteLine<'a>> {
    let mut lines = vec![NoteLine::Type(type_name)];
    if let Some(min) = &field.min {
        lines.push(NoteLine::Minimum(&min.text));
    }
    if let Some(max) = &field.max {
        lines.push(NoteLine::Maximum(&max.text));
    }
    if let Some(default) = &field.default {
        lines.push(NoteLine::Default(&default.text));
    }
    if matches!(ty, Type::Option(_)) {
        lines.push(NoteLine::Optional);
    }
    lines
}

fn numbers_up_to(last: usize) -> Vec<String> {
    (1..=last).map(|number| number.to_string()).collect()
}
