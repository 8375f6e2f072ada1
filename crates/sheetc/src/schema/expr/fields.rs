//! `owner.name`: a field of a struct, a column of a row, or a variant of a union or a `by` column.

use super::compiler::Compiler;
use super::error::{CompileError, Compiled, text_of};
use super::expr_type::{ExprType, TypedExpr};
use crate::diagnostic::facts::schema::{NameList, RuleMistake, WantedOperand};
use crate::schema::model::{Choice, Expr, Field, FieldId, Schema, Table, TableId, VariantId};
use crate::schema::naming;

/// What may follow the dot after a row or a struct.
struct Members<'a> {
    fields: &'a [Field],
    /// The tables in which a row may be. A struct has none.
    tables: &'a [TableId],
}

impl Members<'_> {
    /// Whether the row can be narrowed to a table, as in `item.Weapon`.
    fn narrows_to(&self, id: TableId, schema: &Schema) -> bool {
        let mut tables = self.tables.iter();
        self.tables != [id] && tables.any(|table| schema.descends_from(id, *table))
    }
}

pub(super) fn field_of(
    compiler: &Compiler<'_>,
    owner_syntax: &syn::Expr,
    owner: TypedExpr,
    name: &str,
) -> Compiled<TypedExpr> {
    let schema = compiler.schema();
    let members = match &owner.ty {
        ExprType::Choice(union) if union.is_union() => {
            return union_variant(owner_syntax, owner.expr, union, name);
        }
        ExprType::Choice(choice) => return payload(owner.expr, choice, name),
        ExprType::Row(tables) => row_members(tables, schema),
        ExprType::Record(record) => Members {
            fields: &record.fields,
            tables: &[],
        },
        other => {
            return Err(compiler.wrong_operand(owner_syntax, other, WantedOperand::RowOrStruct));
        }
    };
    if let Some(id) = field_named(members.fields, name) {
        return read_field(owner.expr, members.fields, id);
    }
    let mut namesakes = schema.table_index.named(name).iter().copied();
    if let Some(id) = namesakes.find(|id| members.narrows_to(*id, schema)) {
        let expr = Expr::Within(Box::new(owner.expr), id);
        return Ok(TypedExpr::new(expr, ExprType::row_of(id).optional()));
    }
    let fields = members.fields.iter().map(|field| &*field.name);
    let tables = schema
        .tables
        .iter()
        .filter(|table| members.narrows_to(table.id, schema))
        .map(|table| &*table.item.name);
    let among = NameList::PartsOf(owner.ty.kind(schema));
    Err(CompileError::unknown_name(
        name,
        among,
        fields.chain(tables),
    ))
}

/// A row of one of several tables has the columns of their nearest common ancestor.
fn row_members<'a>(tables: &'a [TableId], schema: &'a Schema) -> Members<'a> {
    let is_above_all = |table: &&Table| tables.iter().all(|id| schema.descends_from(*id, table.id));
    let ancestor = tables
        .first()
        .and_then(|first| schema.lineage(*first).find(is_above_all));
    Members {
        fields: ancestor.map_or(&[], |table| &table.columns),
        tables,
    }
}

fn payload(owner: Expr, choice: &Choice, name: &str) -> Compiled<TypedExpr> {
    let mut known = Vec::new();
    for (id, arm) in choice.selector.ids().zip(&choice.arms) {
        let Some(ty) = arm else {
            continue;
        };
        let variant = choice.selector.variant(id).name.as_str();
        if variant == name {
            let expr = Expr::Payload(Box::new(owner), id);
            return Ok(TypedExpr::new(expr, ExprType::of(ty)?.optional()));
        }
        known.push(variant);
    }
    Err(CompileError::unknown_name(
        name,
        NameList::VariantsWithType,
        known,
    ))
}

/// The fields of a union's value, if it is of the named variant. A variant with none holds `true`.
fn union_variant(
    owner_syntax: &syn::Expr,
    owner: Expr,
    union: &Choice,
    name: &str,
) -> Compiled<TypedExpr> {
    let Some(id) = variant_named(union, name) else {
        return Err(no_such_variant(owner_syntax, union, name));
    };
    let held = match &union.arms[id.0 as usize] {
        Some(fields) => ExprType::of(fields)?,
        None => ExprType::Bool,
    };
    let expr = Expr::Payload(Box::new(owner), id);
    Ok(TypedExpr::new(expr, held.optional()))
}

/// A variant by its name, or by its Rust name if its own is no identifier.
fn variant_named(union: &Choice, name: &str) -> Option<VariantId> {
    let tags = &union.selector;
    let has_rust_name = |id: &VariantId| naming::camel(&tags.variant(*id).name) == name;
    let exact = tags.ids().find(|id| tags.variant(*id).name == name);
    exact.or_else(|| tags.ids().find(has_rust_name))
}

fn no_such_variant(owner_syntax: &syn::Expr, union: &Choice, name: &str) -> CompileError {
    let mut variants = union.variants_with_fields();
    if let Some((variant, _)) = variants.find(|(_, fields)| field_named(fields, name).is_some()) {
        let mistake = RuleMistake::FieldWithoutVariant {
            owner: text_of(owner_syntax),
            variant: naming::camel(&variant.name),
            field: name.to_owned(),
        };
        return CompileError::at(name, mistake);
    }
    let among = NameList::VariantsOfUnion {
        union: union.item.name.to_string(),
    };
    let known: Vec<String> = union.selector.names().map(naming::camel).collect();
    CompileError::unknown_name(name, among, known.iter().map(String::as_str))
}

/// A field by its name, or by its Rust name if its own is no identifier.
pub(super) fn field_named(fields: &[Field], name: &str) -> Option<FieldId> {
    let has_rust_name = |field: &Field| naming::bare(&field.rust_name()) == name;
    let exact = fields.iter().position(|field| *field.name == *name);
    exact
        .or_else(|| fields.iter().position(has_rust_name))
        .map(FieldId)
}

/// One of the `fields` that `owner` has.
pub(super) fn read_field(owner: Expr, fields: &[Field], id: FieldId) -> Compiled<TypedExpr> {
    let ty = ExprType::of(&fields[id.0].ty)?;
    Ok(TypedExpr::new(Expr::Field(Box::new(owner), id), ty))
}
