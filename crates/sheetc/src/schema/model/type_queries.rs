//! What the stages ask of a type: its parts, and what can be done with its values.

use std::sync::Arc;

use super::item::{FieldId, Item};
use super::types::{ListKind, LookupColumns, Reference, Selection, Type};

impl Type {
    /// The types that one value of this type is made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Option(inner) | Self::List(_, inner) => vec![inner],
            Self::Record(record) => record.fields.iter().map(|field| &field.ty).collect(),
            Self::Choice(choice) => choice.arms.iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// This type and all that it is made of, outermost first.
    pub(crate) fn all(&self) -> Vec<&Self> {
        let mut all = vec![self];
        let mut next = 0;
        while let Some(ty) = all.get(next) {
            all.extend(ty.parts());
            next += 1;
        }
        all
    }

    pub(crate) fn references(&self) -> Vec<&Arc<Reference>> {
        let references = self.all().into_iter().filter_map(|ty| match ty {
            Self::Ref(reference) => Some(reference),
            _ => None,
        });
        references.collect()
    }

    /// Where all the references in it lead.
    pub(in crate::schema) fn destinations(&self) -> impl Iterator<Item = &LookupColumns> {
        let references = self.references().into_iter();
        references.flat_map(|reference| &reference.destinations)
    }

    /// Whether it or a part of it was reported as wrong.
    pub(in crate::schema) fn has_unknown_part(&self) -> bool {
        self.all().iter().any(|ty| matches!(ty, Self::Unknown))
    }

    /// The type inside an `Option`, or this one.
    pub(crate) fn required(&self) -> &Self {
        if let Self::Option(inner) = self {
            inner
        } else {
            self
        }
    }

    /// The type that a cell is read as: a reference's key, and no `Option`.
    pub(crate) fn written(&self) -> &Self {
        match self.required() {
            Self::Ref(reference) => &reference.key,
            other => other,
        }
    }

    /// The types that `min`, `max`, `pattern` and `file` apply to: a list's elements, a map's
    /// values.
    pub(crate) fn bounded(&self) -> Vec<&Self> {
        match self {
            Self::List(ListKind::Map, entry) => entry
                .parts()
                .last()
                .map(|value| value.bounded())
                .unwrap_or_default(),
            Self::Option(_) | Self::List(..) | Self::Choice(_) => {
                self.parts().into_iter().flat_map(Self::bounded).collect()
            }
            Self::Ref(reference) => vec![&reference.key],
            _ => vec![self],
        }
    }

    /// The column or field on which this type depends, if it has a `by`.
    pub(crate) fn selecting_sibling(&self) -> Option<FieldId> {
        let Self::Choice(choice) = self else {
            return None;
        };
        match choice.selection {
            Selection::Sibling(sibling) => Some(sibling),
            Selection::OwnTag => None,
        }
    }

    /// The signs that a struct or a union itself declares to stand between its parts.
    pub(crate) fn own_separator(&self) -> &[String] {
        match self {
            Self::Record(record) => &record.separator.signs,
            Self::Choice(choice) => &choice.separator.signs,
            _ => &[],
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::F32 | Self::F64 | Self::Decimal)
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text | Self::Id)
    }

    /// Whether one value takes several elements to write.
    pub(crate) fn is_compound(&self) -> bool {
        matches!(
            self.written(),
            Self::List(..) | Self::Record(_) | Self::Choice(_)
        )
    }

    /// Whether rows can be looked up by a value of this type.
    pub(crate) fn can_identify(&self) -> bool {
        match self {
            Self::Ref(reference) => !reference.many,
            _ => !matches!(
                self,
                Self::F32
                    | Self::F64
                    | Self::Duration
                    | Self::Option(_)
                    | Self::List(..)
                    | Self::Record(_)
                    | Self::Choice(_)
            ),
        }
    }

    /// The enum, struct or generated enum that this type names.
    pub(crate) fn item(&self) -> Option<&Item> {
        match self {
            Self::Enum(definition) => Some(&definition.item),
            Self::Record(record) => record.item.as_ref(),
            Self::Choice(choice) => Some(&choice.item),
            Self::Ref(reference) => reference.either.as_ref(),
            _ => None,
        }
    }
}

/// The type of a list's elements or of a map's values, if it can be spread over columns.
pub(crate) fn spread_type(ty: &Type) -> Option<&Type> {
    match ty.required() {
        Type::List(ListKind::Map, entry) => entry.parts().last().copied(),
        Type::List(_, element) => Some(element),
        _ => None,
    }
}
