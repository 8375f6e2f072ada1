//! `Flags` as bits, for every enum that has few enough variants. Those of any other are a list.

use quote::quote;

use super::file::RustFile;
use super::ordinals::{ALL_VARIANTS, POSITION};
use super::syntax::ident;
use crate::emit::model::{EnumModel, TypeModel};

/// The bits of a `u128`.
const MOST_VARIANTS: usize = 128;

/// The enum of a type, if that is a `Flags` that is held as bits.
pub(super) fn enum_in_bits(ty: &TypeModel) -> Option<&EnumModel> {
    let TypeModel::Flags(element) = ty else {
        return None;
    };
    match &**element {
        TypeModel::Enum(enumeration) if fits_in_bits(enumeration) => Some(enumeration),
        _ => None,
    }
}

fn fits_in_bits(enumeration: &EnumModel) -> bool {
    enumeration.variants.len() <= MOST_VARIANTS
}

/// Adds the ways from variants to a set. They are the enum's, because a generic `const fn` cannot
/// ask for a variant's position.
pub(super) fn add_constructors(file: &mut RustFile<'_>, enumeration: &EnumModel) {
    if !fits_in_bits(enumeration) {
        return;
    }
    let name = file.name.clone();
    let flags = file.builtin("Flags");
    let all = ident(ALL_VARIANTS);
    let position = ident(POSITION);
    file.add(quote! {
        impl #name {
            /// The set of this variant alone.
            #[inline]
            pub const fn flag(self) -> #flags<Self> { #flags::from_bits_truncate(1 << #position(self)) }

            /// The set of these variants.
            #[inline]
            pub const fn flags(mut variants: &[Self]) -> #flags<Self> {
                let mut bits = 0;
                while let [first, rest @ ..] = variants {
                    bits |= 1 << #position(*first);
                    variants = rest;
                }
                #flags::from_bits_truncate(bits)
            }
        }

        impl crate::builtin::FlagEnum for #name { const VARIANTS: &'static [Self] = &#all; }

        impl core::ops::BitOr for #name {
            type Output = #flags<Self>;
            fn bitor(self, other: Self) -> #flags<Self> { Self::flags(&[self, other]) }
        }
    });
}
