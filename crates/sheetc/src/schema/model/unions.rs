//! What the stages ask of a union: its variants, and the fields of each.

use super::enums::{Variant, VariantId};
use super::types::{Choice, Field, Selection, Type};

impl Choice {
    /// Whether it is declared as a union, and is not the type of a `by` column.
    #[inline]
    pub(crate) fn is_union(&self) -> bool {
        self.selection == Selection::OwnTag
    }

    /// The fields of a union's variant.
    pub(crate) fn variant_fields(&self, id: VariantId) -> &[Field] {
        match &self.arms[id.0 as usize] {
            Some(Type::Record(record)) => &record.fields,
            _ => &[],
        }
    }

    /// Each variant of a union with its fields, in the order declared.
    pub(crate) fn variants_with_fields(&self) -> impl Iterator<Item = (&Variant, &[Field])> {
        let ids = self.selector.ids();
        ids.map(|id| (self.selector.variant(id), self.variant_fields(id)))
    }
}

impl Type {
    /// The union that it is, or that it is an `Option` of.
    #[cfg(feature = "cli")]
    pub(crate) fn as_union(&self) -> Option<&Choice> {
        match self.required() {
            Self::Choice(union) if union.is_union() => Some(union),
            _ => None,
        }
    }

    /// The fields of a declared struct, or those of all the variants of a union.
    pub(crate) fn declared_fields(&self) -> Vec<&Field> {
        match self {
            Self::Record(record) if record.item.is_some() => record.fields.iter().collect(),
            Self::Choice(union) if union.is_union() => {
                let variants = union.variants_with_fields();
                variants.flat_map(|(_, fields)| fields).collect()
            }
            _ => Vec::new(),
        }
    }
}
