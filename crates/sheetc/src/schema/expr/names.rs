//! What a name or a path in a rule stands for: a local, a column or a variant.

use std::sync::Arc;

use super::compiler::{Compiler, GROUP_NAME, RuleContext};
use super::error::{CompileError, Compiled};
use super::expr_type::{ExprType, TypedExpr};
use super::fields::{field_named, read_field};
use crate::diagnostic::facts::schema::{NameList, RuleMistake};
use crate::schema::declared_names::Declared;
use crate::schema::model::{Enum, Expr, VariantId};
use crate::schema::naming::camel;

pub(super) fn compile_path(compiler: &Compiler<'_>, path: &[String]) -> Compiled<TypedExpr> {
    match path {
        [owner @ .., name] if !owner.is_empty() => variant(compiler.context, owner, name),
        _ => single_name(compiler, &path.concat()),
    }
}

/// A local hides a column, and a column hides the names that rules bring.
fn single_name(compiler: &Compiler<'_>, name: &str) -> Compiled<TypedExpr> {
    let context = compiler.context;
    let locals = compiler.local_names();
    if let Some(local) = locals.iter().rfind(|local| local.name == name) {
        return Ok(local.value.clone());
    }
    let columns = &context.schema.table(context.table).columns;
    if let Some(id) = field_named(columns, name) {
        if context.group_by.is_some_and(|shared| !shared.contains(&id)) {
            let column = name.to_owned();
            return Err(CompileError::at(
                name,
                RuleMistake::DiffersInGroup { column },
            ));
        }
        return read_field(Expr::This, columns, id);
    }
    let is_for_one_row = context.group_by.is_none();
    match name {
        "None" => Ok(TypedExpr::new(Expr::None, ExprType::Any.optional())),
        "self" if is_for_one_row => Ok(TypedExpr::new(Expr::This, ExprType::row_of(context.table))),
        GROUP_NAME if is_for_one_row => Err(CompileError::at(name, RuleMistake::RowsWithoutGroup)),
        _ => {
            let columns = columns.iter().map(|field| &*field.name);
            let known = columns.chain(locals.iter().map(|local| local.name.as_str()));
            Err(CompileError::unknown_name(
                name,
                NameList::OwnColumns,
                known,
            ))
        }
    }
}

fn variant(context: &RuleContext<'_>, owner: &[String], name: &str) -> Compiled<TypedExpr> {
    let definition = enum_named(context, owner, name)?;
    let Some(id) = definition
        .ids()
        .find(|id| names_variant(name, definition, *id))
    else {
        return Err(CompileError::unknown_name(
            name,
            NameList::Variants,
            definition.names(),
        ));
    };
    let expr = Expr::Variant(definition.clone(), id);
    Ok(TypedExpr::new(expr, ExprType::Enum(definition.clone())))
}

/// A variant goes by any name that is its own in Rust, unless that is exactly another variant's.
fn names_variant(name: &str, definition: &Enum, id: VariantId) -> bool {
    let in_rust = camel(&definition.variant(id).name);
    let exact = definition.spellings.get(name);
    let means_another = exact.is_some_and(|exact| *exact != id);
    (in_rust == name || in_rust == camel(name)) && !means_another
}

/// The enum that a rule names before one of its variants.
fn enum_named<'a>(
    context: &RuleContext<'a>,
    steps: &[String],
    variant: &str,
) -> Compiled<&'a Arc<Enum>> {
    let path = steps.join("::");
    let mistake = match declaration_named(context, steps)? {
        Declared::Enum(definition) => return Ok(definition),
        Declared::Union(_) => RuleMistake::UnionAsEnum {
            path: path.clone(),
            variant: variant.to_owned(),
        },
        Declared::Struct(_) | Declared::Table(_) => RuleMistake::NotAnEnum { path: path.clone() },
    };
    Err(CompileError::at(&path, mistake))
}

pub(super) fn declaration_named<'a>(
    context: &RuleContext<'a>,
    path: &[String],
) -> Compiled<&'a Declared> {
    if let Some(declared) = context.names.find(context.module, path) {
        if matches!(declared, Declared::Enum(definition) if definition.is_unknown) {
            return Err(CompileError::AlreadyReported);
        }
        return Ok(declared);
    }
    let is_enum_or_table =
        |declared: &Declared| matches!(declared, Declared::Enum(_) | Declared::Table(_));
    let suggestion = context
        .names
        .suggest(context.module, path, is_enum_or_table, &[]);
    let path = path.join("::");
    let mistake = RuleMistake::NoSuchEnumOrTable { path: path.clone() };
    Err(CompileError::suggesting(&path, mistake, suggestion))
}
