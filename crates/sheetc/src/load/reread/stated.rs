//! Texts that give a value and are in no record, such as a `default`.

use std::sync::LazyLock;

use super::value::OwnedValue;
use crate::diagnostic::{Location, Text};
use crate::load::read::{default_type, read_stated};
use crate::schema::{Field, Layout, Schema, Stated, Table, Type};

/// A struct or a union belongs to no one table.
static PLAIN_LAYOUT: LazyLock<Layout> = LazyLock::new(Layout::default);

/// How such a text is read.
#[derive(Clone, Copy)]
pub(crate) struct StatedText<'a> {
    pub(crate) field: &'a Field,
    pub(crate) ty: &'a Type,
    pub(crate) layout: &'a Layout,
}

impl<'a> StatedText<'a> {
    /// The value, with no reference linked, or why the text is none.
    pub(crate) fn read(self, text: &str) -> Result<OwnedValue<'a>, Text> {
        let (values, problem) = read_stated(self.field, self.ty, self.layout, text);
        match problem {
            Some(problem) => Err(problem.message.text().clone()),
            None => Ok(OwnedValue {
                ty: self.ty,
                values,
            }),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct StatedDefault<'a> {
    /// There is none for a field of a struct or a union.
    pub(crate) table: Option<&'a Table>,
    pub(crate) reader: StatedText<'a>,
    pub(crate) text: &'a str,
    pub(crate) at: &'a Location,
}

/// Every `default`. That of a column with `by` comes once for each of its types.
pub(crate) fn defaults(schema: &Schema) -> Vec<StatedDefault<'_>> {
    let mut defaults = Vec::new();
    for table in &schema.tables {
        for (_, column) in table.own_fields() {
            defaults.extend(defaults_of(column, Some(table)));
        }
    }
    for field in schema.types.iter().flat_map(Type::declared_fields) {
        defaults.extend(defaults_of(field, None));
    }
    defaults
}

fn defaults_of<'a>(field: &'a Field, table: Option<&'a Table>) -> Vec<StatedDefault<'a>> {
    let Some(Stated { text, at }) = &field.default else {
        return Vec::new();
    };
    let layout = table.map_or(&*PLAIN_LAYOUT, |table| &table.layout);
    let types = default_type(field).map_or_else(|| field.ty.parts(), |ty| vec![ty]);
    let defaults = types.into_iter().map(|ty| StatedDefault {
        table,
        reader: StatedText { field, ty, layout },
        text,
        at,
    });
    defaults.collect()
}
