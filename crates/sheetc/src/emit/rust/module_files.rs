//! `lib.rs` and each module's `mod.rs`, which declare and export the other files.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::{bare, module_name, type_ident, type_name};
use super::paths::{CratePaths, folder, folder_name, types_of};
use super::syntax::{ident, pretty};
use crate::emit::model::{Model, ModuleModel};
use crate::generated_file::GeneratedFile;

/// The built-in types that are also at the crate's root, unless one of the user's has the name.
const ROOT_BUILTINS: [&str; 9] = [
    "Date",
    "DateTime",
    "Decimal",
    "Duration",
    "Flags",
    "Iter",
    "List",
    "Map",
    "ParseError",
];

pub(super) fn file(
    model: &Model<'_>,
    paths: &CratePaths,
    module: &ModuleModel,
) -> syn::Result<GeneratedFile> {
    let (file_name, mut items) = match &module.name {
        None => ("lib.rs", crate_head(model, module)),
        Some(name) => ("mod.rs", module_head(name)),
    };
    for ty in types_of(module) {
        items.extend(declare_private_module(module, paths.stem(ty)));
    }
    for ty in types_of(module) {
        let stem = ident(paths.stem(ty));
        let name = type_ident(&ty.name);
        items.extend(quote!(pub use self::#stem::#name;));
    }
    let path = format!("{}/{file_name}", folder(module.name.as_deref()));
    Ok(GeneratedFile::signed("//", path, &pretty(items)?))
}

fn module_head(name: &str) -> TokenStream {
    let doc = format!(" The tables and types of `{}`.", bare(&module_name(name)));
    quote!(#![doc = #doc])
}

fn crate_head(model: &Model<'_>, root: &ModuleModel) -> TokenStream {
    let own_types: Vec<String> = types_of(root).map(|ty| type_name(&ty.name)).collect();
    let builtins = ROOT_BUILTINS
        .into_iter()
        .filter(|builtin| own_types.iter().all(|own| own != builtin))
        .map(ident);
    let modules = model
        .modules
        .iter()
        .filter_map(|module| module.name.as_deref())
        .map(declare_public_module);
    let allowed_lints = allowed_lints();
    let no_std = (!model.is_live).then(|| quote!(#![no_std]));
    quote! {
        //! The game's data, compiled from its sheets.
        #no_std
        #![forbid(unsafe_code)]
        #![cfg_attr(rustfmt, rustfmt::skip)]
        #allowed_lints
        #[rustfmt::skip]
        pub mod builtin;
        pub use self::builtin::{#(#builtins),*};
        #(#modules)*
    }
}

/// Whatever passes `check` must compile with no warning, so these are the lints that the data and
/// the designers' names can set off. A column `a (b)` is the accessor `a__b_`, for example.
fn allowed_lints() -> TokenStream {
    quote! {
        #![allow(
            dead_code,
            long_running_const_eval,
            unreachable_code,
            unused_imports,
            unused_variables,
            clippy::match_single_binding,
            reason = "what is needed depends on the data"
        )]
        #![allow(
            non_camel_case_types,
            non_snake_case,
            non_upper_case_globals,
            confusable_idents,
            mixed_script_confusables,
            uncommon_codepoints,
            clippy::disallowed_names,
            clippy::enum_variant_names,
            clippy::just_underscores_and_digits,
            clippy::large_enum_variant,
            clippy::len_without_is_empty,
            clippy::module_inception,
            clippy::new_ret_no_self,
            clippy::self_named_constructors,
            clippy::should_implement_trait,
            clippy::too_many_arguments,
            clippy::type_complexity,
            clippy::upper_case_acronyms,
            clippy::wrong_self_convention,
            clippy::misnamed_getters,
            clippy::inherent_to_string,
            clippy::inherent_to_string_shadow_display,
            clippy::doc_lazy_continuation,
            clippy::doc_overindented_list_items,
            clippy::doc_nested_refdefs,
            clippy::doc_suspicious_footnotes,
            clippy::test_attr_in_doctest,
            clippy::needless_doctest_main,
            rustdoc::all,
            reason = "the names, shapes and texts are the designers'"
        )]
    }
}

fn declare_public_module(module: &str) -> TokenStream {
    let name = module_name(module);
    let folder = folder_name(module);
    let path = if name.is_ascii() && folder == name {
        quote!()
    } else {
        path_attribute(&format!("{folder}/mod.rs"))
    };
    let name = ident(&name);
    quote!(#[rustfmt::skip] #path pub mod #name;)
}

/// Other files call the helpers in these modules, so each is visible in the whole crate.
fn declare_private_module(parent: &ModuleModel, stem: &str) -> TokenStream {
    let path = if stem.is_ascii() {
        quote!()
    } else {
        path_attribute(&format!("{stem}.rs"))
    };
    let visibility = match parent.name {
        None => quote!(),
        Some(_) => quote!(pub(crate)),
    };
    let name = ident(stem);
    quote!(#[rustfmt::skip] #path #visibility mod #name;)
}

/// rustc finds a module's file by itself only if it has the module's name, and that is ASCII.
fn path_attribute(path: &str) -> TokenStream {
    quote!(#[path = #path])
}
