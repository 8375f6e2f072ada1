//! `builtin/live_data.rs`, which describes the tables and has `load` and `pinned`, and the built-in pack.

use proc_macro2::TokenStream;
use quote::quote;

use super::identity::Identities;
use super::numbers::{LiveNumbers, position_of};
use crate::emit::model::{
    FieldModel, LookupKind, Model, ScalarType, TableId, TableKind, TableModel, TypeModel,
};
use crate::emit::pack::write_pack;
use crate::emit::rust::file::data_file_head;
use crate::emit::rust::syntax::{number, pretty, spaced};
use crate::generated_file::GeneratedFile;

const CODE_PATH: &str = "src/builtin/live_data.rs";
const PACK_PATH: &str = "src/builtin/live_data.bin";

pub(crate) fn catalog_files(
    model: &Model<'_>,
    numbers: &LiveNumbers,
) -> syn::Result<[GeneratedFile; 2]> {
    let mut bytes = data_file_head(PACK_PATH).into_bytes();
    let functions = spaced(&pretty(functions(bytes.len()))?);
    bytes.extend(write_pack(model));
    let schema = pretty(SchemaWriter { model, numbers }.schema())?;
    let code = [functions, schema].join("\n");
    let pack = GeneratedFile {
        path: PACK_PATH.to_owned(),
        bytes,
    };
    Ok([
        GeneratedFile::signed("//", CODE_PATH.to_owned(), &code),
        pack,
    ])
}

/// The pack starts after `head_length` bytes of its file.
fn functions(head_length: usize) -> TokenStream {
    let head_length = number(head_length);
    quote! {
        //! This crate's tables as the runtime knows them, and the data that it starts with.
        use super::live::{
            Backref, Cache, Column, LoadError, Lookup, LookupKind, Reader, Schema, Store, Table, Type,
        };

        static STORE: Store = Store::new(
            &SCHEMA,
            include_bytes!("live_data.bin").split_at(#head_length).1,
        );

        thread_local!(static CACHE: Cache = const { Cache::new() });

        #[inline(always)]
        pub(crate) fn reader() -> Reader { Reader { store: &STORE, cache: &CACHE } }

        /// Replaces the data, for all threads, with a pack that `sheetc pack` wrote.
        ///
        /// Handles and constants keep their keys. What the pack changes is never freed.
        ///
        /// # Errors
        ///
        /// If the pack is damaged or was made for other types. Then nothing changes.
        pub fn load(pack: &[u8]) -> Result<(), LoadError> { STORE.load(pack) }

        /// Calls `read`, during which this thread sees one version of the data whatever is loaded.
        pub fn pinned<T>(read: impl FnOnce() -> T) -> T { reader().pinned(read) }
    }
}

fn numbers_slice(numbers: impl IntoIterator<Item = usize>) -> TokenStream {
    let numbers = numbers.into_iter().map(number);
    quote!(&[#(#numbers),*])
}

struct SchemaWriter<'a> {
    model: &'a Model<'a>,
    numbers: &'a LiveNumbers,
}

impl SchemaWriter<'_> {
    fn schema(&self) -> TokenStream {
        let ids = self.numbers.tables();
        let identities = Identities::new(self.model, ids);
        let tables = ids.iter().map(|id| self.table(*id, &identities));
        let matching_order = self.table_numbers(&identities.matching_order);
        let families = self.numbers.families().iter().map(|it| self.family(it));
        let lookups = self.model.tables().flat_map(|table| self.lookups(table));
        let backrefs = self.numbers.backrefs().iter().map(|backref| {
            let family = number(self.numbers.family(&[backref.table]));
            let column = number(backref.column);
            quote!(Backref { family: #family, column: #column })
        });
        quote! {
            static SCHEMA: Schema = Schema {
                hash: super::SCHEMA_HASH,
                tables: &[#(#tables),*],
                matching_order: #matching_order,
                families: &[#(#families),*],
                lookups: &[#(#lookups),*],
                backrefs: &[#(#backrefs),*],
            };
        }
    }

    fn table_numbers<'t>(&self, ids: impl IntoIterator<Item = &'t TableId>) -> TokenStream {
        numbers_slice(ids.into_iter().map(|id| self.numbers.table(*id)))
    }

    fn family(&self, tables: &[TableId]) -> TokenStream {
        self.table_numbers(tables.iter().flat_map(|id| &self.model.table(*id).members))
    }

    fn table(&self, id: TableId, identities: &Identities) -> TokenStream {
        let table = self.model.table(id);
        let name = &*table.path;
        let is_singleton = matches!(table.kind, TableKind::Singleton);
        let first_column = number(self.numbers.column(id, 0));
        let names = table.fields.iter().map(|field| &*field.name);
        let types = table.fields.iter().map(|field| self.ty(&field.ty));
        let identity = numbers_slice(identities.columns[&id].iter().copied());
        quote! {
            Table {
                name: #name,
                is_singleton: #is_singleton,
                first_column: #first_column,
                columns: &[#(Column { name: #names, ty: #types }),*],
                identity: #identity,
            }
        }
    }

    fn lookups(&self, table: &TableModel) -> Vec<TokenStream> {
        let family = number(self.numbers.family(&[table.id]));
        let mut lookups = Vec::new();
        for lookup in &table.lookups {
            let kind = match lookup.kind {
                LookupKind::Key | LookupKind::Unique => quote!(LookupKind::Unique),
                LookupKind::Index => quote!(LookupKind::Index),
                LookupKind::Group => quote!(LookupKind::Group),
            };
            let columns = numbers_slice(lookup.fields.iter().map(|it| position_of(table, it)));
            lookups.push(quote!(Lookup { kind: #kind, family: #family, columns: #columns }));
        }
        lookups
    }

    fn ty(&self, ty: &TypeModel) -> TokenStream {
        match ty {
            TypeModel::Unknown => self.structure([]),
            TypeModel::Scalar(scalar) => scalar_type(*scalar),
            TypeModel::Text => quote!(Type::Text),
            TypeModel::Enum(enumeration) => {
                let count = number(enumeration.variants.len());
                quote!(Type::Enum(#count))
            }
            TypeModel::Option(inner) => around(&quote!(Option), &self.ty(inner)),
            TypeModel::List(element) => around(&quote!(List), &self.ty(element)),
            TypeModel::Flags(element) => around(&quote!(Flags), &self.ty(element)),
            TypeModel::Map { .. } => around(&quote!(List), &self.structure(ty.parts())),
            TypeModel::Array { element, length } => {
                let element = self.ty(element);
                let length = number(*length);
                quote!(Type::Array(&#element, #length))
            }
            TypeModel::Struct(structure) => self.fields(&structure.fields),
            TypeModel::Union(union) => {
                let variants = union.variants.iter().map(|it| self.fields(&it.fields));
                quote!(Type::Union(&[#(#variants),*]))
            }
            TypeModel::Choice(choice) => {
                let cases = choice.cases.iter().map(|it| self.structure(&it.payload));
                quote!(Type::Union(&[#(#cases),*]))
            }
            TypeModel::Row(row) => {
                let family = number(self.numbers.family(row.tables()));
                quote!(Type::Row(#family))
            }
            TypeModel::Group(group) => {
                let lookup = number(self.numbers.group(self.model, group));
                quote!(Type::Group(#lookup))
            }
        }
    }

    fn fields(&self, fields: &[FieldModel]) -> TokenStream {
        self.structure(fields.iter().map(|field| &field.ty))
    }

    fn structure<'t>(&self, parts: impl IntoIterator<Item = &'t TypeModel>) -> TokenStream {
        let parts = parts.into_iter().map(|part| self.ty(part));
        quote!(Type::Struct(&[#(#parts),*]))
    }
}

fn around(variant: &TokenStream, part: &TokenStream) -> TokenStream {
    quote!(Type::#variant(&#part))
}

fn scalar_type(scalar: ScalarType) -> TokenStream {
    let width = match scalar {
        ScalarType::Bool => return quote!(Type::Bool),
        ScalarType::Date => return quote!(Type::Date),
        ScalarType::DateTime => return quote!(Type::DateTime),
        ScalarType::Int(int) => usize::from(int.bits / 8),
        ScalarType::F32 => size_of::<f32>(),
        ScalarType::F64 | ScalarType::Decimal | ScalarType::Duration => size_of::<u64>(),
    };
    let width = number(width);
    quote!(Type::Number(#width))
}
