//! The closures that methods take: `|x| ...` or, for a struct or a map's entry, `|(a, b)| ...`.

use super::compiler::{Compiler, LocalName};
use super::error::{CompileError, Compiled, text_of};
use super::expr_type::{ExprType, TypedExpr};
use super::fields::read_field;
use super::syntax::name_of;
use crate::diagnostic::facts::schema::RuleMistake;
use crate::schema::model::{Expr, FieldId};

/// The body of a closure that takes an `element` and may give anything.
pub(super) fn closure(
    compiler: &mut Compiler<'_>,
    syntax: &syn::Expr,
    element: &ExprType,
) -> Compiled<TypedExpr> {
    in_closure(compiler, syntax, element, |compiler, body| {
        compiler.compile(body)
    })
}

/// The body of a closure that takes an `element` and must give a `result`.
pub(super) fn closure_giving(
    compiler: &mut Compiler<'_>,
    syntax: &syn::Expr,
    element: &ExprType,
    result: &ExprType,
) -> Compiled<Expr> {
    in_closure(compiler, syntax, element, |compiler, body| {
        compiler.expect(body, result)
    })
}

fn in_closure<T>(
    compiler: &mut Compiler<'_>,
    syntax: &syn::Expr,
    element: &ExprType,
    compile_body: impl FnOnce(&mut Compiler<'_>, &syn::Expr) -> Compiled<T>,
) -> Compiled<T> {
    let not_a_closure = || CompileError::at(&text_of(syntax), RuleMistake::NotAClosure);
    let syn::Expr::Closure(closure) = syntax else {
        return Err(not_a_closure());
    };
    if closure.inputs.len() != 1 {
        return Err(not_a_closure());
    }
    let element = TypedExpr::new(compiler.next_local(), element.clone());
    let mut names = Vec::new();
    for (pattern, value) in destructure(&closure.inputs[0], element)? {
        match pattern {
            syn::Pat::Ident(binding) => {
                let name = name_of(&binding.ident);
                names.push(LocalName { name, value });
            }
            syn::Pat::Wild(_) => {}
            _ => return Err(not_a_closure()),
        }
    }
    compiler.inside_each(names, |compiler| compile_body(compiler, &closure.body))
}

/// Pairs each part of a tuple pattern with its field, or else the whole pattern with the element.
fn destructure(pattern: &syn::Pat, element: TypedExpr) -> Compiled<Vec<(&syn::Pat, TypedExpr)>> {
    if let (syn::Pat::Tuple(tuple), ExprType::Record(record)) = (pattern, &element.ty)
        && tuple.elems.len() == record.fields.len()
    {
        let mut parts = Vec::new();
        for (at, part) in tuple.elems.iter().enumerate() {
            let field = read_field(element.expr.clone(), &record.fields, FieldId(at))?;
            parts.push((part, field));
        }
        return Ok(parts);
    }
    Ok(vec![(pattern, element)])
}
