//! Gathers each `sep` of a field, from its type and its title, into a `separator` for each level.

use crate::import::luban::definitions::{BeanField, Definitions, NamedType};
use crate::import::luban::titles::{Title, VALUE_TITLE};
use crate::import::luban::type_text::{LubanType, TypeForm};
use crate::schema::document::{At, Many, WrittenSeparators};

/// What joins the items of a flags enum that states nothing else.
const FLAGS_SEPARATOR: &str = "|";

/// Each character of a `sep` separates.
pub(super) fn alternatives(sep: &str) -> Many<String> {
    let mut signs: Vec<String> = Vec::new();
    for sign in sep.chars().map(String::from) {
        if !signs.contains(&sign) {
            signs.push(sign);
        }
    }
    Many(signs)
}

/// The `separator` of a struct or a union.
pub(super) fn of_bean(sep: &str) -> Option<At<Many<String>>> {
    (!sep.is_empty()).then(|| alternatives(sep).into())
}

pub(super) fn of_field(
    field: &BeanField,
    title: Option<&Title>,
    definitions: &Definitions,
) -> Option<At<WrittenSeparators>> {
    let types = std::iter::successors(Some(&field.ty), |ty| ty.element());
    let mut levels: Vec<String> = types
        .filter_map(|ty| of_level(ty, field.bean.module(), definitions))
        .collect();
    if let Some(title) = title
        && let Some(outermost) = levels.first_mut()
    {
        outermost.push_str(title.tags.separators());
        drop_spread_level(&mut levels, title, &field.ty);
    }
    while levels.last().is_some_and(String::is_empty) {
        levels.pop();
    }
    if levels.is_empty() {
        return None;
    }
    Some(Many(levels.iter().map(|sep| alternatives(sep)).collect()).into())
}

/// A value that is spread over rows or titles is not cut out of a text, so it has no level.
fn drop_spread_level(levels: &mut Vec<String>, title: &Title, ty: &LubanType) {
    let has_rows = title.has_rows && ty.element().is_some();
    let is_entry_in_row = has_rows && !title.is_band() && matches!(ty.form, TypeForm::Map { .. });
    let has_values = title.child(VALUE_TITLE).is_some() && ty.element().is_none();
    if is_entry_in_row || has_values || !(has_rows || title.is_band()) {
        return;
    }
    let dropped = levels.remove(0);
    // With a row for each element, a `sep` can only be meant for the element's parts.
    if has_rows && levels.first().is_some_and(String::is_empty) {
        levels[0] = dropped;
    }
}

/// `None` for a single value, which has no level.
fn of_level(ty: &LubanType, module: &str, definitions: &Definitions) -> Option<String> {
    let own = ty.tags.separators();
    let TypeForm::Named(name) = &ty.form else {
        return Some(own.to_owned());
    };
    match definitions.named_type(module, name)? {
        NamedType::Bean(_) => Some(own.to_owned()),
        NamedType::Enum(flags) if flags.is_flags => {
            let stated = [own, &flags.separators].into_iter().find(|s| !s.is_empty());
            Some(stated.unwrap_or(FLAGS_SEPARATOR).to_owned())
        }
        NamedType::Enum(_) => None,
    }
}
