//! Which traits a struct or an enum with payloads derives: all those that its parts allow.

use proc_macro2::TokenStream;
use quote::quote;

use super::extra_derives;
use super::flags::enum_in_bits;
use super::keys::is_keyed;
use crate::emit::model::{Model, ScalarType, TypeModel};

/// The longest array for which serde has its traits.
const LONGEST_SERDE_ARRAY: u16 = 32;

pub(super) fn derives(model: &Model<'_>, ty: &TypeModel) -> TokenStream {
    let mut traits = quote!(Clone, Copy, Debug, PartialEq);
    if !ty.contains(&is_float) {
        traits.extend(quote!(, Eq));
    }
    if !ty.contains(&lacks_hash) {
        traits.extend(quote!(, Hash));
    }
    let mut attributes = quote!(#[derive(#traits)]);
    attributes.extend(extra_derives::of_compound(model, ty));
    if !ty.contains(&|part| lacks_serde(model, part)) {
        let mut serde_traits = quote!(serde::Serialize);
        if !ty.contains(&points_into_catalog) {
            serde_traits.extend(quote!(, serde::Deserialize));
        }
        attributes.extend(quote!(#[cfg_attr(feature = "serde", derive(#serde_traits))]));
    }
    attributes
}

fn is_float(ty: &TypeModel) -> bool {
    matches!(ty, TypeModel::Scalar(ScalarType::F32 | ScalarType::F64))
}

fn lacks_hash(ty: &TypeModel) -> bool {
    is_float(ty) || matches!(ty, TypeModel::Map { .. })
}

fn lacks_serde(model: &Model<'_>, ty: &TypeModel) -> bool {
    match ty {
        TypeModel::Array { length, .. } => *length > LONGEST_SERDE_ARRAY,
        _ => ty.referred_tables().iter().any(|id| !is_keyed(model, *id)),
    }
}

/// Such a value can be written, but not read from anywhere else.
fn points_into_catalog(ty: &TypeModel) -> bool {
    match ty {
        TypeModel::Text | TypeModel::List(_) | TypeModel::Map { .. } | TypeModel::Group(_) => true,
        TypeModel::Flags(_) => enum_in_bits(ty).is_none(),
        _ => false,
    }
}
