//! The methods of maps. A map is a list of entries, and has the other methods of lists too.

use super::list::list_method;
use super::method_call::MethodCall;
use crate::schema::expr::build::{call, each, first};
use crate::schema::expr::compiler::Compiler;
use crate::schema::expr::error::Compiled;
use crate::schema::expr::expr_type::{ExprType, TypedExpr};
use crate::schema::expr::fields::field_of;
use crate::schema::model::{Expr, Fold, Function};

pub(super) const MAP_ONLY_METHODS: &[&str] = &["keys", "values"];

pub(super) fn map_method(
    compiler: &mut Compiler<'_>,
    map: Expr,
    entry: &ExprType,
    method: &MethodCall<'_>,
) -> Compiled<Option<TypedExpr>> {
    let each_entry = TypedExpr::new(compiler.next_local(), entry.clone());
    let key = field_of(compiler, method.receiver, each_entry.clone(), "key")?;
    let value = field_of(compiler, method.receiver, each_entry, "value")?;
    Ok(Some(match (method.name, method.arguments) {
        ("keys", []) => TypedExpr::new(each(Fold::Map, map, key.expr), key.ty.listed()),
        ("values", []) => TypedExpr::new(each(Fold::Map, map, value.expr), value.ty.listed()),
        ("contains" | "contains_key", [wanted]) => {
            let has_key = has_key(compiler, key, wanted)?;
            TypedExpr::bool(each(Fold::Any, map, has_key))
        }
        ("get", [wanted]) => {
            let has_key = has_key(compiler, key, wanted)?;
            let found = each(Fold::Filter, map, has_key);
            let values = each(Fold::Map, found, value.expr);
            TypedExpr::new(first(values), value.ty.optional())
        }
        _ => return list_method(compiler, map, entry, method),
    }))
}

/// The test of an entry's `key`. The wanted key is worked out inside it, where there is one more local.
fn has_key(compiler: &mut Compiler<'_>, key: TypedExpr, wanted: &syn::Expr) -> Compiled<Expr> {
    let wanted =
        compiler.inside_each(Vec::new(), |compiler| compiler.comparable(wanted, &key.ty))?;
    Ok(call(Function::Equal, [key.expr, wanted.expr]))
}
