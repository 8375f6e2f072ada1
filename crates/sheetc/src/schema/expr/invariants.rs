//! Finds the parts of a condition that search a table and do not depend on the row.

use super::compiler::RuleContext;
use crate::schema::model::{Expr, Function, InvariantId};

/// Wraps each such part in an [`Expr::Invariant`], and says how many there are.
pub(in crate::schema) fn mark_invariants(condition: &mut Expr, context: &RuleContext<'_>) -> usize {
    let mut marker = InvariantMarker { count: 0 };
    let locals = usize::from(context.group_by.is_some());
    marker.mark_repeated(condition, locals);
    marker.count
}

struct InvariantMarker {
    count: usize,
}

/// An operand of an expression.
enum Operand<'a> {
    /// It is worked out at most once when the expression is.
    Plain(&'a mut Expr),
    /// It is worked out for each element, which is one more local.
    Body(&'a mut Expr),
}

impl InvariantMarker {
    /// Marks the largest invariants of an expression that is worked out many times. It can name
    /// this many `locals`.
    fn mark_repeated(&mut self, expr: &mut Expr, locals: usize) {
        let is_invariant = is_costly(expr) && !varies(expr, locals);
        if is_invariant {
            self.mark_bodies(expr, locals);
            let inner = std::mem::replace(expr, Expr::None);
            *expr = Expr::Invariant(Box::new(inner), InvariantId(self.count));
            self.count += 1;
            return;
        }
        for operand in operands(expr) {
            match operand {
                Operand::Plain(operand) => self.mark_repeated(operand, locals),
                Operand::Body(body) => self.mark_repeated(body, locals + 1),
            }
        }
    }

    /// In an expression that is worked out once, only the bodies of closures are repeated.
    fn mark_bodies(&mut self, expr: &mut Expr, locals: usize) {
        for operand in operands(expr) {
            match operand {
                Operand::Plain(operand) => self.mark_bodies(operand, locals),
                Operand::Body(body) => self.mark_repeated(body, locals + 1),
            }
        }
    }
}

fn is_costly(expr: &mut Expr) -> bool {
    let is_table = |part: &Expr| matches!(part, Expr::Rows(_));
    let is_search =
        |part: &Expr| matches!(part, Expr::Each { .. } | Expr::Call(Function::Contains, _));
    has_part(expr, &is_table) && has_part(expr, &is_search)
}

/// Whether an expression reads the row, or one of the `locals` that are bound outside it.
fn varies(expr: &mut Expr, locals: usize) -> bool {
    has_part(expr, &|part| match part {
        Expr::This => true,
        Expr::Local(depth) => *depth < locals,
        _ => false,
    })
}

fn has_part(expr: &mut Expr, is_wanted: &impl Fn(&Expr) -> bool) -> bool {
    is_wanted(expr)
        || operands(expr)
            .into_iter()
            .any(|(Operand::Plain(part) | Operand::Body(part))| has_part(part, is_wanted))
}

fn operands(expr: &mut Expr) -> Vec<Operand<'_>> {
    use Operand::{Body, Plain};

    match expr {
        Expr::Bool(_)
        | Expr::Number(_)
        | Expr::Text(_)
        | Expr::Variant(..)
        | Expr::None
        | Expr::This
        | Expr::Local(_)
        | Expr::Rows(_) => Vec::new(),
        Expr::List(parts) | Expr::Call(_, parts) => parts.iter_mut().map(Plain).collect(),
        Expr::Field(inner, _)
        | Expr::Payload(inner, _)
        | Expr::Within(inner, _)
        | Expr::Shown(inner, _)
        | Expr::Invariant(inner, _) => vec![Plain(inner)],
        Expr::If {
            condition,
            then,
            otherwise,
        } => vec![Plain(condition), Plain(then), Plain(otherwise)],
        Expr::Each { list, body, .. } => vec![Plain(list), Body(body)],
    }
}
