//! One generated file as it is put together: its imports, its code and its data.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::layout::{Layout, Unit};
use super::{File, signature, signed};
use crate::escape::is_disruptive;
use crate::schema::naming::{camel, snake};
use crate::schema::{Item, ListKind, Reference, TableId, Type};

/// An identifier from a name that [`crate::schema::naming`] has made legal.
pub(super) fn ident(name: &str) -> Ident {
    name.strip_prefix("r#").map_or_else(
        || Ident::new(name, Span::call_site()),
        |name| Ident::new_raw(name, Span::call_site()),
    )
}

pub(super) fn number(value: impl TryInto<u64>) -> Literal {
    Literal::u64_unsuffixed(value.try_into().unwrap_or(u64::MAX))
}

pub(super) fn pretty(tokens: TokenStream) -> Result<String, syn::Error> {
    Ok(prettyplease::unparse(&syn::parse2(tokens)?))
}

/// A doc comment, a line to an attribute, with nothing in it that could end or reorder the line.
pub(super) fn doc(text: Option<&str>, fallback: impl FnOnce() -> String) -> TokenStream {
    let text = text
        .map(str::trim)
        .filter(|text| !text.is_empty())
        .map_or_else(fallback, str::to_owned);
    let lines = text.lines().map(|line| {
        format!(
            " {}",
            line.replace(|c| is_disruptive(c) || crate::suggest::is_invisible(c), " ")
        )
        .trim_end()
        .to_owned()
    });
    quote! { #(#[doc = #lines])* }
}

/// Names that generated code uses without importing them.
const RESERVED: &[&str] = &[
    "Option",
    "Result",
    "Row",
    "RowData",
    "S",
    "D",
    "From",
    "Some",
    "None",
    "Ok",
    "Err",
    "Clone",
    "Copy",
    "Debug",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
];

/// A run of items.
enum Block {
    Tokens(TokenStream),
    /// Lines that are laid out already.
    Lines(String),
}

pub(super) struct Source<'a> {
    pub(super) layout: &'a Layout<'a>,
    unit: &'a Unit<'a>,
    pub(super) name: Ident,
    /// The path of the module from which each imported name comes.
    imports: BTreeMap<String, String>,
    blocks: Vec<Block>,
    /// Packed columns and indexes.
    pub(super) data: Vec<u8>,
    /// Packed text.
    pub(super) text: String,
    pub(super) is_packed: bool,
    helpers: usize,
}

impl<'a> Source<'a> {
    pub(super) fn new(layout: &'a Layout<'a>, unit: &'a Unit<'a>) -> Self {
        Self {
            layout,
            unit,
            name: ident(&camel(&unit.item.name)),
            imports: BTreeMap::new(),
            blocks: Vec::new(),
            data: Vec::new(),
            text: String::new(),
            is_packed: false,
            helpers: 0,
        }
    }

    /// Keeps data in files of its own. The zero byte tells git that they are not text.
    pub(super) fn pack(&mut self) {
        self.is_packed = true;
        self.data = format!("\0{}\n", signature(&self.path("bin"))).into_bytes();
        self.text = format!("\0{}\n", signature(&self.path("str")));
    }

    fn path(&self, extension: &str) -> String {
        format!("{}/{}.{extension}", self.unit.folder, self.unit.stem)
    }

    pub(super) fn add(&mut self, items: TokenStream) {
        self.blocks.push(Block::Tokens(items));
    }

    pub(super) fn add_lines(&mut self, lines: String) {
        self.blocks.push(Block::Lines(lines));
    }

    /// Adds `const fn name(at: u32) -> ty`, and returns its path.
    pub(super) fn helper(&mut self, ty: &TokenStream, body: &TokenStream) -> TokenStream {
        self.helpers += 1;
        let name = ident(&format!("part_{}", self.helpers));
        self.add(quote! { #[inline] const fn #name(at: u32) -> #ty { #body } });
        quote!(self::#name)
    }

    /// Appends numbers to the data, and returns where they start.
    pub(super) fn words(&mut self, words: impl IntoIterator<Item = u32>) -> Literal {
        let offset = number(self.data.len());
        self.data
            .extend(words.into_iter().flat_map(u32::to_le_bytes));
        offset
    }

    /// How this file spells a name of `module`: bare if it can be imported, else in full.
    fn import(&mut self, module: String, name: &str) -> String {
        let is_free = self.name != name && !RESERVED.contains(&name);
        if is_free
            && *self
                .imports
                .entry(name.to_owned())
                .or_insert_with(|| module.clone())
                == module
        {
            name.to_owned()
        } else {
            format!("{module}::{name}")
        }
    }

    pub(super) fn item_path(&mut self, item: &Item) -> String {
        let module = item.module.as_ref().map_or_else(
            || "crate".to_owned(),
            |module| format!("crate::{}", snake(module)),
        );
        if item == self.unit.item {
            self.name.to_string()
        } else {
            self.import(module, &camel(&item.name))
        }
    }

    pub(super) fn builtin_path(&mut self, name: &str) -> String {
        self.import("crate::builtin".to_owned(), name)
    }

    pub(super) fn item(&mut self, item: &Item) -> TokenStream {
        tokens(&self.item_path(item))
    }

    pub(super) fn table(&mut self, id: TableId) -> TokenStream {
        self.item(&self.layout.table(id).item)
    }

    pub(super) fn builtin(&mut self, name: &str) -> TokenStream {
        tokens(&self.builtin_path(name))
    }

    pub(super) fn option(&self) -> TokenStream {
        if self.name == "Option" {
            quote!(core::option::Option)
        } else {
            quote!(Option)
        }
    }

    pub(super) fn result(&self) -> TokenStream {
        if self.name == "Result" {
            quote!(core::result::Result)
        } else {
            quote!(Result)
        }
    }

    /// The handle, or the enum of handles, for one row that a reference names.
    pub(super) fn handle(&mut self, reference: &Reference) -> TokenStream {
        self.item(
            reference
                .either
                .as_ref()
                .unwrap_or(&self.layout.table(reference.destinations[0].table).item),
        )
    }

    /// The Rust type of a value.
    pub(super) fn ty(&mut self, ty: &Type) -> TokenStream {
        let parts: Vec<TokenStream> = match ty {
            Type::List(ListKind::Map, entry) => entry
                .parts()
                .into_iter()
                .map(|part| self.ty(part))
                .collect(),
            _ if ty.item().is_some() => Vec::new(),
            _ => ty.parts().into_iter().map(|part| self.ty(part)).collect(),
        };
        let generic = |outer: TokenStream| quote!(#outer<#(#parts),*>);
        match ty {
            Type::Unknown => quote!(()),
            Type::Bool | Type::Int(_) | Type::F32 | Type::F64 => {
                tokens(&self.layout.catalog.schema.spell(ty))
            }
            Type::Text | Type::Id => quote!(&'static str),
            Type::Decimal | Type::Date | Type::DateTime | Type::Duration => {
                self.builtin(&self.layout.catalog.schema.spell(ty))
            }
            Type::Option(_) => generic(self.option()),
            Type::List(ListKind::Vec, _) => generic(self.builtin("List")),
            Type::List(ListKind::Flags, _) => generic(self.builtin("Flags")),
            Type::List(ListKind::Map, _) => generic(self.builtin("Map")),
            Type::List(ListKind::Array(length), _) => {
                let length = number(*length);
                quote!([#(#parts)*; #length])
            }
            Type::Ref(reference) if reference.many => {
                let (list, handle) = (self.builtin("List"), self.handle(reference));
                quote!(#list<#handle>)
            }
            Type::Ref(reference) => self.handle(reference),
            Type::Enum(_) | Type::Record(_) | Type::Choice(_) => ty
                .item()
                .map_or_else(|| quote!((#(#parts),*)), |item| self.item(item)),
        }
    }

    pub(super) fn finish(mut self) -> Result<Vec<File>, syn::Error> {
        let mut files = Vec::new();
        let (bin, text) = (
            format!("{}.bin", self.unit.stem),
            format!("{}.str", self.unit.stem),
        );
        if self.is_packed {
            self.add(quote! { static DATA: &[u8] = include_bytes!(#bin); static TEXT: &str = include_str!(#text); });
            files.push(File {
                path: self.path("bin"),
                bytes: std::mem::take(&mut self.data),
            });
            files.push(File {
                path: self.path("str"),
                bytes: std::mem::take(&mut self.text).into_bytes(),
            });
        } else if !self.data.is_empty() {
            let escaped: String = self
                .data
                .iter()
                .map(|byte| {
                    if *byte == 0 {
                        "\\0".to_owned()
                    } else {
                        format!("\\x{byte:02x}")
                    }
                })
                .collect();
            self.add_lines(format!(
                "/// The indexes, which follow from the rows.\n#[rustfmt::skip]\nstatic DATA: &[u8] = b\"{escaped}\";\n"
            ));
        }
        let mut modules: BTreeMap<&str, Vec<Ident>> = BTreeMap::new();
        self.imports
            .iter()
            .for_each(|(name, module)| modules.entry(module).or_default().push(ident(name)));
        let imports = modules.into_iter().map(|(module, names)| {
            let module = tokens(module);
            quote!(use #module::{#(#names),*};)
        });
        let mut blocks = vec![pretty(imports.collect())?];
        let path = self.path("rs");
        for block in self.blocks {
            blocks.push(match block {
                Block::Tokens(items) => spaced(&pretty(items)?),
                Block::Lines(lines) => lines,
            });
        }
        blocks.retain(|block| !block.is_empty());
        files.push(signed("//", path, &blocks.join("\n")));
        Ok(files)
    }
}

/// The tokens of a path whose steps are all legal names.
fn tokens(path: &str) -> TokenStream {
    let steps = path.split("::").map(ident);
    quote!(#(#steps)::*)
}

/// Puts a blank line between items, which prettyplease does not.
fn spaced(code: &str) -> String {
    let mut out = String::with_capacity(code.len() + 64);
    let mut item_ended = false;
    for line in code.lines() {
        if item_ended
            && ["///", "#[", "impl", "pub", "fn ", "const "]
                .iter()
                .any(|start| line.trim_start().starts_with(start))
        {
            out.push('\n');
        }
        item_ended = line == "}" || line == "    }";
        out.extend([line, "\n"]);
    }
    out
}
