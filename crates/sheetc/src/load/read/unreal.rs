//! Tells a list in Unreal's parentheses from a text or a struct that has parentheses of its own.

use crate::notation::list;
use crate::schema::{Field, ListKind, Record, Type};
use crate::suggest::loose;

/// The elements of `("a","b")` or `((X=1),(X=2))`. `None` if the parentheses belong to an element,
/// as in `(sighs)` and `(X=1)`, or if the elements are of a type that never has any.
pub(super) fn list_elements<'t>(element: &Type, text: &'t str) -> Option<Vec<&'t str>> {
    let may_have_parentheses = element.written().is_text() || element.is_compound();
    if !may_have_parentheses {
        return None;
    }
    elements_of(element, text)
}

fn elements_of<'t>(element: &Type, text: &'t str) -> Option<Vec<&'t str>> {
    let pieces = list::in_parentheses(text)?;
    let is_list = pieces.iter().all(|piece| is_element(element, piece));
    is_list.then_some(pieces)
}

fn is_element(ty: &Type, piece: &str) -> bool {
    match ty.written() {
        Type::Text | Type::Id => list::unquoted(piece).is_some(),
        Type::List(ListKind::Map, _) => piece.starts_with('('),
        Type::List(_, element) => elements_of(element, piece).is_some(),
        Type::Record(record) => is_record(record, piece),
        Type::Choice(choice) => piece.ends_with(')') || choice.selector.find(piece).is_some(),
        _ => true,
    }
}

/// Whether a piece is a whole record, and cannot be just its first field.
fn is_record(record: &Record, piece: &str) -> bool {
    let Some(parts) = list::in_parentheses(piece) else {
        return false;
    };
    let Some(first_field) = record.fields.first() else {
        return false;
    };
    match first_field.ty.written() {
        Type::Record(inner) => names_fields(record, &parts) && !has_shape_of(inner, &parts),
        ty if ty.is_text() || ty.is_compound() => names_fields(record, &parts),
        _ => true,
    }
}

/// Whether some part is written `name=value`, with the name of a field.
fn names_fields(record: &Record, parts: &[&str]) -> bool {
    let mut pairs = parts.iter().filter_map(|part| list::pair(part));
    pairs.any(|(name, _)| field_named(record, name).is_some())
}

/// Whether every part names a field, and is nested as that field is. A struct and the one inside it
/// may well have fields of the same names.
fn has_shape_of(record: &Record, parts: &[&str]) -> bool {
    parts.iter().all(|part| {
        let Some((name, value)) = list::pair(part) else {
            return false;
        };
        field_named(record, name).is_some_and(|field| is_nested_as(&field.ty, value))
    })
}

fn is_nested_as(ty: &Type, value: &str) -> bool {
    match (ty.written(), list::in_parentheses(value)) {
        (Type::Record(record), Some(parts)) if names_fields(record, &parts) => {
            has_shape_of(record, &parts)
        }
        (Type::Record(record), None) => record.fields.len() == 1,
        (_, Some(parts)) => {
            ty.is_compound() || !parts.iter().any(|part| list::pair(part).is_some())
        }
        (_, None) => true,
    }
}

fn field_named<'r>(record: &'r Record, name: &str) -> Option<&'r Field> {
    let name = loose(name);
    record
        .fields
        .iter()
        .find(|field| loose(&field.name) == name)
}
