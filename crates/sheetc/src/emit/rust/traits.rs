//! The frames of `Debug`, `Display`, `FromStr` and serde's traits, for the type that a file defines.

use proc_macro2::TokenStream;
use quote::quote;

use super::file::RustFile;

/// `body` writes `self` to the formatter `f`.
pub(super) fn add_debug(file: &mut RustFile<'_>, body: &TokenStream) {
    add_formatting(file, &quote!(Debug), body);
}

/// `body` writes `self` to the formatter `f`.
pub(super) fn add_display(file: &mut RustFile<'_>, body: &TokenStream) {
    add_formatting(file, &quote!(Display), body);
}

fn add_formatting(file: &mut RustFile<'_>, which: &TokenStream, body: &TokenStream) {
    let name = &file.name;
    file.add(quote! {
        impl core::fmt::#which for #name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result { #body }
        }
    });
}

/// `find` makes an `Option<Self>` of `text`. The error calls the type `label`.
pub(super) fn add_from_str(file: &mut RustFile<'_>, label: &str, find: &TokenStream) {
    let error = file.builtin("ParseError");
    let result = file.result();
    let name = &file.name;
    file.add(quote! {
        impl core::str::FromStr for #name {
            type Err = #error;
            fn from_str(text: &str) -> #result<Self, #error> {
                let found = #find;
                found.ok_or(#error { expected: #label })
            }
        }
    });
}

/// `serialize` gives `self` to `serializer`, and `deserialize` makes a `Self` from `deserializer`.
pub(super) fn add_serde(
    file: &mut RustFile<'_>,
    serialize: &TokenStream,
    deserialize: &TokenStream,
) {
    let result = file.result();
    let name = &file.name;
    file.add(quote! {
        #[cfg(feature = "serde")]
        impl serde::Serialize for #name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> #result<S::Ok, S::Error> {
                #serialize
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for #name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> #result<Self, D::Error> {
                #deserialize
            }
        }
    });
}
