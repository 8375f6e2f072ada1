//! A `ref` as a type such as `Ref<Item>` or, where it cannot be one, as a rule.

use super::checks::Test;
use super::context::Context;
use super::keys::TableKeys;
use crate::diagnostic::Text;
use crate::import::luban::concessions::ReferenceVerdict;
use crate::import::luban::definitions::{BeanField, comma_separated};
use crate::import::luban::type_text::{LubanType, TypeForm, built_in_type};
use crate::import::luban::wording;
use crate::schema::document::TypeSyntax;
use crate::schema::naming::field_name;

pub(super) struct LubanReference {
    destinations: Vec<Destination>,
    /// It is written with `?`, which lets 0 or an empty text through.
    pub(super) may_be_none: bool,
    is_text: bool,
}

struct Destination {
    /// What stands inside `Ref`, if a reference can lead there.
    in_reference: Option<TypeSyntax>,
    /// An expression that lists its values.
    values: String,
}

impl LubanReference {
    /// Reads `table`, `key@table`, a group of tables, or a list of these.
    pub(super) fn find(
        written: &str,
        ty: &LubanType,
        module: &str,
        context: &Context<'_>,
    ) -> Result<Self, Text> {
        let groups = &context.project.definitions.ref_groups;
        let mut names = Vec::new();
        for name in comma_separated(written) {
            match groups.get(name.trim_end_matches('?')) {
                Some(tables) => names.extend(tables.iter().cloned()),
                None => names.push(name),
            }
        }
        let destinations = names
            .iter()
            .map(|name| destination(name, ty, module, context));
        match destinations.collect::<Option<Vec<_>>>() {
            Some(destinations) if !destinations.is_empty() => Ok(Self {
                destinations,
                may_be_none: written.contains('?') || names.iter().any(|n| n.ends_with('?')),
                is_text: kind_of(ty) == Some("String"),
            }),
            _ => Err(wording::not_referable(&names)),
        }
    }

    /// Its type, or why it must keep its key's. `is_needed_as_value` if a key or a check reads it.
    pub(super) fn as_type(
        &self,
        field: &BeanField,
        is_needed_as_value: bool,
        context: &Context<'_>,
    ) -> Result<TypeSyntax, Text> {
        match context.concessions.references.get(&field.full_name()) {
            Some(ReferenceVerdict::Failed) => return Err(wording::sheets_fail_it()),
            Some(ReferenceVerdict::Suspected(why) | ReferenceVerdict::Unfit(why)) => {
                return Err(why.clone());
            }
            Some(ReferenceVerdict::Cleared) | None => {}
        }
        if self.may_be_none && !self.is_text {
            return Err(wording::zero_means_none());
        }
        let tables = self.destinations.iter().map(|to| to.in_reference.clone());
        match tables.collect() {
            Some(tables) if !is_needed_as_value => Ok(TypeSyntax::reference(tables)),
            _ => Err(wording::needed_as_value()),
        }
    }

    pub(super) fn test(&self) -> Test {
        let none = if self.is_text { "\"\"" } else { "0" };
        Test::Key {
            lists: self
                .destinations
                .iter()
                .map(|to| to.values.clone())
                .collect(),
            none: self.may_be_none.then_some(none),
        }
    }
}

fn destination(
    written: &str,
    ty: &LubanType,
    module: &str,
    context: &Context<'_>,
) -> Option<Destination> {
    let written = written.trim_end_matches('?');
    let (column, table) = written.split_once('@').unwrap_or(("", written));
    let definitions = &context.project.definitions;
    let table = definitions.table(module, table)?;
    let name = context.table_names.get(&table.name)?;
    let fields = definitions.fields(definitions.bean(table.name.module(), &table.value_type)?);
    let keys = TableKeys::of(table, &fields, context);
    let column = match column {
        "" if table.index.is_empty() => &fields.first()?.name,
        "" => table.index.as_str(),
        named => named,
    };
    let field = fields.iter().find(|field| field.name == column)?;
    if let Some(conceded) = context.conceded(&table.name)
        && (conceded.left_out.is_some() || conceded.columns.contains_key(column))
    {
        return None;
    }

    let accessor = field_name(column);
    if keys.is_singleton {
        return Some(Destination {
            in_reference: None,
            values: format!("{name}::get().{accessor}.keys()"),
        });
    }
    if kind_of(&field.ty) != kind_of(ty) {
        return None;
    }
    let in_reference = if keys.key == [column] {
        Some(TypeSyntax::named(name))
    } else if keys.unique.iter().any(|unique| unique == column) {
        Some(TypeSyntax::column(name, column))
    } else {
        None
    };
    let values = format!("{name}::all().map(|row| row.{accessor})");
    Some(Destination {
        in_reference,
        values,
    })
}

/// Two types with the same kind hold the same keys. Whole numbers of any size are one kind.
fn kind_of(ty: &LubanType) -> Option<&str> {
    let TypeForm::Named(name) = &ty.form else {
        return None;
    };
    match built_in_type(name) {
        Some("u8" | "i16" | "i32" | "i64") => Some("i64"),
        Some(other) => Some(other),
        None => name.rsplit('.').next(),
    }
}
