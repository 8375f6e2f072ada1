//! Lookups by key and by index, groups, and back-references, all from tables built here.

use proc_macro2::TokenStream;
use quote::quote;

use super::layout::Layout;
use super::source::{Source, doc, ident, number};
use crate::builtin::storage::Hash;
use crate::load::{Link, RowId, Slot, Value};
use crate::schema::naming::snake;
use crate::schema::{Field, Lookup, LookupColumns, Referrer, Table, TableId, Type};

/// The private method that gives a group of a `Rows` target by its number.
pub(super) fn group_reader(target: &LookupColumns) -> String {
    format!("inGroup{}", target.columns[0].0)
}

/// The methods for all of a table's lookups.
pub(super) fn finders(source: &mut Source<'_>, table: &Table) -> TokenStream {
    let layout = source.layout;
    let shown = |lookup: &&Lookup| {
        lookup
            .columns
            .iter()
            .all(|id| table.column(*id).target_filter.includes(layout.output))
    };
    table
        .lookups
        .iter()
        .filter(shown)
        .map(|lookup| finder(source, table, lookup))
        .collect()
}

/// Stores lists of rows, and returns the code that gives list `at`.
fn lists(source: &mut Source<'_>, of: TableId, lists: &[Vec<RowId>]) -> TokenStream {
    let layout = source.layout;
    let bounds = source.words([0].into_iter().chain(lists.iter().scan(0, |end, rows| {
        *end += rows.len() as u32;
        Some(*end)
    })));
    let rows = source.words(lists.iter().flatten().map(|row| layout.ordinal([of], *row)));
    let (handle, list, storage) = (
        source.table(of),
        source.builtin("List"),
        source.builtin("storage"),
    );
    let member = source.helper(
        &handle,
        &quote!(#handle::atRow(#storage::word(DATA, #rows, at))),
    );
    quote!(#list::reading(#storage::span(DATA, #bounds, at), #member))
}

fn finder(source: &mut Source<'_>, table: &Table, lookup: &Lookup) -> TokenStream {
    let (layout, target) = (source.layout, table.lookup_columns(&lookup.columns));
    let groups = layout
        .catalog
        .index(&target)
        .groups()
        .map(|rows| rows.iter().copied().filter(|row| layout.has(row.table)));
    let firsts: Vec<RowId> = groups.clone().filter_map(|mut rows| rows.next()).collect();
    let (list, storage) = (source.builtin("List"), source.builtin("storage"));
    let group = (!lookup.kind.is_unique()).then(|| {
        lists(
            source,
            table.id,
            &groups
                .map(Iterator::collect)
                .filter(|rows: &Vec<_>| !rows.is_empty())
                .collect::<Vec<_>>(),
        )
    });
    let Some(name) = lookup.rust_name(table).map(|name| ident(&name)) else {
        let name = ident(&group_reader(&target));
        return quote! { pub(crate) const fn #name(at: u32) -> #list<Self> { #group } };
    };
    let hashes = firsts.iter().map(|row| {
        lookup.columns.iter().fold(Hash::START, |hash, id| {
            mix(layout, hash, layout.catalog.slot(*row, *id))
        })
    });
    let slots = hash_table(
        hashes.zip(
            firsts
                .iter()
                .zip(0..firsts.len() as u32)
                .map(|(row, group)| {
                    if lookup.kind.is_unique() {
                        layout.ordinal([table.id], *row)
                    } else {
                        group
                    }
                }),
        ),
    );
    let (count, offset) = (number(slots.len()), source.words(slots));
    let fields: Vec<&Field> = lookup.columns.iter().map(|id| table.column(*id)).collect();
    let names: Vec<_> = fields
        .iter()
        .map(|field| ident(&field.rust_name()))
        .collect();
    let types: Vec<_> = fields
        .iter()
        .map(|field| {
            if field.ty.required().is_text() {
                quote!(&str)
            } else {
                source.ty(field.ty.required())
            }
        })
        .collect();
    let (hash, matches) = comparison(&fields, &storage);
    let what = table.names(&lookup.columns);
    let (docs, result, row, found, none) = match group {
        None => (
            format!("The row with this `{what}`."),
            source.option(),
            quote!(Self::atRow(at)),
            quote!(Some(row)),
            quote!(None),
        ),
        Some(group) => {
            let first = source.words(firsts.iter().map(|row| layout.ordinal([table.id], *row)));
            (
                format!("The rows with this `{what}`."),
                list.clone(),
                quote!(Self::atRow(#storage::word(DATA, #first, at))),
                group,
                quote!(#list::of(&[])),
            )
        }
    };
    let docs = doc(None, || docs);
    quote! {
        #docs
        #[inline]
        pub const fn #name(#(#names: #types),*) -> #result<Self> {
            let key = (#(#names,)*);
            let mut probe = #storage::Probe::new(DATA, #offset, #count, #hash);
            while let Some(at) = probe.candidate() {
                let row = #row;
                if #matches { return #found; }
            }
            #none
        }
    }
}

/// The code that hashes `key`, and the code that compares it with `row`.
fn comparison(fields: &[&Field], storage: &TokenStream) -> (TokenStream, TokenStream) {
    let (mut hash, mut tests) = (quote!(#storage::Hash::START), Vec::new());
    for (at, field) in fields.iter().enumerate() {
        let (position, accessor, ty) = (number(at), ident(&field.rust_name()), field.ty.required());
        let (key, is_optional) = (quote!(key.#position), matches!(field.ty, Type::Option(_)));
        let held = if is_optional {
            quote!(held)
        } else {
            quote!(row.#accessor())
        };
        let plain = |value: &TokenStream| match ty {
            Type::Decimal => quote!(#value.millionths()),
            Type::Date => quote!(#value.unix_days()),
            Type::DateTime => quote!(#value.unix_millis()),
            Type::Enum(_) => quote!(#value.number()),
            Type::Ref(_) => quote!(#value.rowNumber()),
            _ => quote!(#value),
        };
        let (key, held) = (plain(&key), plain(&held));
        let cast = (!matches!(ty, Type::Int(int) if int.bits == 64 && !int.signed))
            .then(|| quote!(as u64));
        hash.extend(if ty.is_text() {
            quote!(.text(#key))
        } else {
            quote!(.word(#key #cast))
        });
        let test = if ty.is_text() {
            quote!(#storage::same(#held, #key))
        } else {
            quote!(#held == #key)
        };
        tests.push(if is_optional {
            quote!(matches!(row.#accessor(), Some(held) if #test))
        } else {
            test
        });
    }
    (hash, quote!(#(#tests)&&*))
}

/// Hashes a value exactly as the code from [`comparison`] will.
fn mix(layout: &Layout<'_>, hash: Hash, slot: Slot<'_>) -> Hash {
    hash.word(match slot.get() {
        Value::Text(text) => return hash.text(text),
        Value::Option(Some(inner)) => return mix(layout, hash, inner),
        Value::Bool(truth) => truth.into(),
        Value::Int(number) => number as u64,
        Value::Decimal(number) => number.millionths() as u64,
        Value::Date(date) => date.unix_days() as u64,
        Value::DateTime(moment) => moment.unix_millis() as u64,
        Value::Variant(definition, id) => definition.variant(id).number as u64,
        Value::Ref(reference, Link::Row(row), _) => layout
            .ordinal(
                reference.destinations.iter().map(|target| target.table),
                row,
            )
            .into(),
        _ => 0,
    })
}

/// Slots for linear probing, at most half of them full.
fn hash_table(entries: impl ExactSizeIterator<Item = (Hash, u32)>) -> Vec<u32> {
    let mut slots = vec![0; (entries.len() * 2).next_power_of_two()];
    let mask = slots.len() - 1;
    for (hash, entry) in entries {
        let mut at = hash.0 as u32 as usize & mask;
        while slots[at] != 0 {
            at = (at + 1) & mask;
        }
        slots[at] = entry + 1;
    }
    slots
}

/// The columns in this output that lead back to a table, each with its accessor's name.
pub(super) fn backrefs<'a>(layout: &Layout<'a>, id: TableId) -> Vec<(Referrer, &'a str)> {
    let shown = |referrer: &Referrer| {
        layout.has(referrer.table)
            && layout
                .table(referrer.table)
                .column(referrer.column)
                .target_filter
                .includes(layout.output)
    };
    layout
        .catalog
        .schema
        .backrefs(id)
        .into_iter()
        .filter(|(referrer, _)| shown(referrer))
        .map(|(referrer, name)| (referrer, name.text.as_str()))
        .collect()
}

pub(super) fn backref_body(
    source: &mut Source<'_>,
    table: &Table,
    referrer: Referrer,
) -> TokenStream {
    let layout = source.layout;
    let mut referring: Vec<Vec<RowId>> = vec![Vec::new(); layout.count(table.id) as usize];
    for row in layout
        .catalog
        .rows(referrer.table)
        .filter(|row| layout.has(row.table))
    {
        layout.catalog.each_target(row, referrer.column, |target| {
            if target.table == table.id && referring[target.at as usize].last() != Some(&row) {
                referring[target.at as usize].push(row);
            }
        });
    }
    let list = lists(source, referrer.table, &referring);
    quote! { let at = self.row; #list }
}

pub(super) fn backref_method(
    source: &mut Source<'_>,
    referrer: Referrer,
    name: &str,
    body: &TokenStream,
) -> TokenStream {
    let owner = source.layout.table(referrer.table);
    let docs = doc(None, || {
        format!(
            "The rows of `{}` whose `{}` refers to this one.",
            owner.item.name,
            owner.column(referrer.column).name
        )
    });
    let (name, list, handle) = (
        ident(&snake(name)),
        source.builtin("List"),
        source.table(referrer.table),
    );
    quote! { #docs #[inline] pub const fn #name(self) -> #list<#handle> { #body } }
}
