//! The sheet columns that a table needs, with what helps to fill each in.

use crate::diagnostic::{Language, text};
use crate::load::Catalog;
use crate::schema::{
    Enum, Field, FieldId, Header, HeaderPattern, ListKind, Table, TableId, Type, spread_type,
};

/// How many numbered columns a list gets when no sheet shows how many it needs.
const SPARE: usize = 3;

#[derive(Clone)]
pub(super) enum Choices {
    Free,
    Fixed(Vec<String>),
    /// The keys that a reference can name: the column that holds them all, and what they are today.
    Keys {
        live: Option<(TableId, FieldId)>,
        today: Vec<String>,
    },
}

#[derive(Clone)]
pub(super) struct Column {
    pub(super) field: FieldId,
    pub(super) header: String,
    pub(super) note: String,
    /// Its number format.
    pub(super) format: &'static str,
    pub(super) choices: Choices,
    /// Whether a cell may hold more than a choice: a list of them, or a marker for "empty".
    pub(super) takes_more: bool,
}

struct Builder<'a> {
    catalog: &'a Catalog,
    table: &'a Table,
    language: Language,
    id: FieldId,
    columns: Vec<Column>,
}

pub(super) fn of(catalog: &Catalog, table: &Table, language: Language) -> Vec<Column> {
    let mut builder = Builder {
        catalog,
        table,
        language,
        id: FieldId(0),
        columns: Vec::new(),
    };
    for (id, field) in table.fields() {
        builder.id = id;
        builder.header(&field.header, &field.ty, field);
    }
    builder.columns
}

impl Builder<'_> {
    fn header(&mut self, header: &Header, ty: &Type, field: &Field) {
        let element = spread_type(ty).unwrap_or(ty);
        let fields = if let Type::Record(record) = element.written() {
            &record.fields[..]
        } else {
            &[]
        };
        match header {
            Header::One(name) => self.cell(name.clone(), ty, field),
            Header::Fields(headers) => headers
                .iter()
                .zip(fields)
                .for_each(|(header, field)| self.header(header, &field.ty, field)),
            Header::Zipped(names) => names.iter().zip(fields).for_each(|(name, field)| {
                self.cell(
                    name.clone(),
                    &Type::List(ListKind::Vec, Box::new(field.ty.clone())),
                    field,
                )
            }),
            Header::Each(pattern) => self
                .fillings(pattern, ty)
                .iter()
                .for_each(|filling| self.cell(pattern.filled(filling), element, field)),
            Header::EachRecord(patterns) => {
                for filling in self.fillings(&patterns[0], ty) {
                    patterns.iter().zip(fields).for_each(|(pattern, field)| {
                        self.cell(pattern.filled(&filling), &field.ty, field)
                    });
                }
            }
        }
    }

    /// What stands for `{}`: as in the table's present sheet, if it has one.
    fn fillings(&self, pattern: &HeaderPattern, ty: &Type) -> Vec<String> {
        let parts = self.catalog.data(self.table.id).parts.iter().take(1);
        let present = parts.flat_map(|part| {
            part.cols(self.id).into_iter().filter_map(|col| {
                pattern
                    .capture(part.headers().get(col).shown().trim())
                    .map(str::to_owned)
            })
        });
        let (present, numbers): (Vec<String>, _) = (present.collect(), |count: usize| {
            (1..=count).map(|number| number.to_string()).collect()
        });
        let Type::List(kind, element) = ty.required() else {
            return present;
        };
        match (kind, element.parts().first()) {
            (ListKind::Array(length), _) if present.len() != usize::from(*length) => {
                numbers(usize::from(*length))
            }
            (ListKind::Map, Some(Type::Enum(definition))) => definition
                .variants
                .iter()
                .map(|variant| variant.name.clone())
                .collect(),
            _ if !present.is_empty() => present,
            (ListKind::Map, Some(key @ Type::Ref(_))) => {
                if let Choices::Keys { today, .. } = self.choices(key) {
                    today.into_iter().take(100).collect()
                } else {
                    present
                }
            }
            _ => numbers(SPARE),
        }
    }

    fn cell(&mut self, header: String, ty: &Type, field: &Field) {
        // Two columns may read one header.
        if self.columns.iter().any(|column| column.header == header) {
            return;
        }
        let format = match ty.written() {
            Type::Date => "yyyy-mm-dd",
            Type::DateTime => "yyyy-mm-dd hh:mm:ss",
            Type::Int(int) if int.bits < 64 => "General",
            Type::F32 | Type::F64 | Type::Decimal | Type::Bool => "General",
            // As text, `007`, `2-3`, `100,200` and long ids stay as they are typed.
            _ => "@",
        };
        let (one, is_list) = match ty.required() {
            Type::List(ListKind::Vec | ListKind::Flags, element) => (element.required(), true),
            one => (one, false),
        };
        let takes_more = is_list
            || !field
                .nulls
                .as_ref()
                .unwrap_or(&self.table.layout.nulls)
                .is_empty();
        self.columns.push(Column {
            field: self.id,
            note: self.note(ty, field),
            header,
            format,
            choices: self.choices(one),
            takes_more,
        });
    }

    fn note(&self, ty: &Type, field: &Field) -> String {
        let spelt = self.catalog.schema.spell(ty);
        let facts = [
            Some(text!("Type: {spelt}", "타입: {spelt}")),
            field
                .min
                .as_ref()
                .map(|bound| &bound.text)
                .map(|min| text!("At least {min}", "최소 {min}")),
            field
                .max
                .as_ref()
                .map(|bound| &bound.text)
                .map(|max| text!("At most {max}", "최대 {max}")),
            field
                .default
                .as_ref()
                .map(|default| &default.text)
                .map(|default| text!("If empty: {default}", "비우면 {default}")),
            matches!(ty, Type::Option(_)).then(|| text!("May be left empty", "비워도 됩니다")),
        ];
        let doc = field
            .doc
            .as_ref()
            .or(self.table.column(self.id).doc.as_ref())
            .cloned();
        doc.into_iter()
            .chain(
                facts
                    .iter()
                    .flatten()
                    .map(|fact| fact.get(self.language).to_owned()),
            )
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn choices(&self, ty: &Type) -> Choices {
        let catalog = self.catalog;
        match ty {
            Type::Enum(definition) => Choices::Fixed(spellings(definition)),
            Type::Ref(reference) => {
                let today = reference.destinations.iter().flat_map(|target| {
                    catalog
                        .index(target)
                        .groups()
                        .map(|rows| catalog.spell(rows[0], &target.columns))
                });
                let live = if let [only] = &reference.destinations[..]
                    && let [column] = only.columns[..]
                {
                    Some((only.table, column))
                } else {
                    None
                };
                Choices::Keys {
                    live,
                    today: today.collect(),
                }
            }
            _ => Choices::Free,
        }
    }
}

/// An enum's names and aliases. Aliases come first, since they are what designers write.
fn spellings(definition: &Enum) -> Vec<String> {
    let all = definition.spellings.keys();
    all.clone()
        .skip(definition.variants.len())
        .chain(all.take(definition.variants.len()))
        .cloned()
        .collect()
}
