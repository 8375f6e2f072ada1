//! The file of one table or type as it is put together: its imports, its code and its data.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::extra_derives;
use super::imports::Imports;
use super::live::LiveNumbers;
use super::names::{type_ident, type_name};
use super::paths::{CratePaths, public_module};
use super::syntax::{byte_string, path, pretty, spaced};
use crate::emit::model::{Model, ModelName, Storage, TableId};
use crate::emit::packed::PackedBuffers;
use crate::generated_file::{GeneratedFile, signature};
use crate::schema::TypeKind;

const DATA_EXTENSION: &str = "bin";
const TEXT_EXTENSION: &str = "str";

/// A run of items.
enum ItemRun {
    Tokens(TokenStream),
    /// Lines that are laid out already.
    Lines(String),
}

pub(super) struct RustFile<'a> {
    pub(super) model: &'a Model<'a>,
    paths: &'a CratePaths,
    definition: &'a ModelName,
    /// The name of the type that the file defines.
    pub(super) name: Ident,
    pub(super) storage: Storage,
    /// It is set in every file of a live crate.
    pub(super) live: Option<&'a LiveNumbers>,
    /// What its code reads as `DATA` and `TEXT`: indexes and, in packed storage, columns.
    pub(super) buffers: PackedBuffers,
    imports: Imports,
    runs: Vec<ItemRun>,
    reader_count: usize,
}

impl<'a> RustFile<'a> {
    pub(super) fn new(
        model: &'a Model<'a>,
        paths: &'a CratePaths,
        definition: &'a ModelName,
        storage: Storage,
        live: Option<&'a LiveNumbers>,
    ) -> Self {
        let mut buffers = PackedBuffers::default();
        if storage == Storage::Packed {
            buffers.data = data_file_head(&paths.file(definition, DATA_EXTENSION)).into_bytes();
            buffers.text = data_file_head(&paths.file(definition, TEXT_EXTENSION));
        }
        Self {
            model,
            paths,
            definition,
            name: type_ident(&definition.name),
            storage,
            live,
            buffers,
            imports: Imports::new(type_name(&definition.name)),
            runs: Vec::new(),
            reader_count: 0,
        }
    }

    pub(super) fn add(&mut self, items: TokenStream) {
        self.runs.push(ItemRun::Tokens(items));
    }

    pub(super) fn add_lines(&mut self, lines: String) {
        self.runs.push(ItemRun::Lines(lines));
    }

    /// The keyword `const` for a method that reads data, unless the data can change.
    pub(super) fn constness(&self) -> Option<TokenStream> {
        self.live.is_none().then(|| quote!(const))
    }

    /// The project's own derives for the table or the enum that this file defines.
    pub(super) fn extra_derives(&self, kind: TypeKind) -> TokenStream {
        extra_derives::of_plain(self.model, kind, self.definition)
    }

    pub(super) fn new_reader_name(&mut self) -> Ident {
        self.reader_count += 1;
        format_ident!("part_{}", self.reader_count)
    }

    /// Adds a private function that makes a `ty` of `at: u32`, and returns its path.
    pub(super) fn add_reader(&mut self, ty: &TokenStream, body: &TokenStream) -> TokenStream {
        let name = self.new_reader_name();
        self.add(quote! {
            #[inline]
            const fn #name(at: u32) -> #ty { #body }
        });
        // With `self::`, no parameter that is named after a column can hide it.
        quote!(self::#name)
    }

    /// How this file spells a definition's type.
    pub(super) fn type_path(&mut self, name: &ModelName) -> String {
        if name == self.definition {
            return self.name.to_string();
        }
        self.imports
            .spell(&public_module(name), &type_name(&name.name))
    }

    /// How this file spells an item of `builtin`.
    pub(super) fn builtin_path(&mut self, name: &str) -> String {
        self.imports.spell("crate::builtin", name)
    }

    /// How this file spells an item of a definition's private module. It is never imported, so it
    /// can meet no name of a user's.
    pub(super) fn private_path(&self, owner: &ModelName, item: &str) -> String {
        if owner == self.definition {
            return format!("self::{item}");
        }
        format!("{}::{item}", self.paths.private_module(owner))
    }

    pub(super) fn defined_type(&mut self, name: &ModelName) -> TokenStream {
        path(&self.type_path(name))
    }

    /// A table's handle or, if it is abstract, its enum.
    pub(super) fn table_type(&mut self, id: TableId) -> TokenStream {
        self.defined_type(&self.model.table(id).name)
    }

    pub(super) fn builtin(&mut self, name: &str) -> TokenStream {
        path(&self.builtin_path(name))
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

    /// The Rust file and, in packed storage, the two data files beside it.
    pub(super) fn finish(mut self) -> syn::Result<Vec<GeneratedFile>> {
        let buffers = std::mem::take(&mut self.buffers);
        let mut files = Vec::new();
        match self.storage {
            Storage::Literal => self.add_indexes(&buffers.data),
            Storage::Live => {}
            Storage::Packed => {
                self.add_includes();
                files.push(self.data_file(DATA_EXTENSION, buffers.data));
                files.push(self.data_file(TEXT_EXTENSION, buffers.text.into_bytes()));
            }
        }
        let path = self.paths.file(self.definition, "rs");
        files.push(GeneratedFile::signed("//", path, &self.into_code()?));
        Ok(files)
    }

    fn add_indexes(&mut self, data: &[u8]) {
        if data.is_empty() {
            return;
        }
        self.add_lines(format!(
            "/// The indexes, which follow from the rows.\n\
             #[rustfmt::skip]\n\
             static DATA: &[u8] = {};\n",
            byte_string(data)
        ));
    }

    fn add_includes(&mut self) {
        let stem = self.paths.stem(self.definition);
        let data = format!("{stem}.{DATA_EXTENSION}");
        let text = format!("{stem}.{TEXT_EXTENSION}");
        self.add(quote! {
            static DATA: &[u8] = include_bytes!(#data);
            static TEXT: &str = include_str!(#text);
        });
    }

    fn data_file(&self, extension: &str, bytes: Vec<u8>) -> GeneratedFile {
        GeneratedFile {
            path: self.paths.file(self.definition, extension),
            bytes,
        }
    }

    fn into_code(self) -> syn::Result<String> {
        let mut sections = vec![pretty(self.imports.declarations())?];
        for run in self.runs {
            sections.push(match run {
                ItemRun::Tokens(items) => spaced(&pretty(items)?),
                ItemRun::Lines(lines) => lines,
            });
        }
        sections.retain(|section| !section.is_empty());
        Ok(sections.join("\n"))
    }
}

/// The first line of a data file. The zero byte tells git that the file is not text.
pub(super) fn data_file_head(path: &str) -> String {
    format!("\0{}\n", signature(path))
}
