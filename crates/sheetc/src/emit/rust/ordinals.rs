//! The code that goes between stored numbers and the rows, groups and variants that they stand for.
//!
//! None of it is a method, since a column could have any method's name, and none is in a trait,
//! since a `const fn` could not call it. A handle has its ordinal in the field `row`. An enum of
//! handles has two free functions in its private module, and a plain enum has an array there.

use proc_macro2::TokenStream;
use quote::quote;

use super::file::RustFile;
use super::names::group_function_name;
use super::syntax::path;
use crate::emit::model::{EnumModel, GroupType, ModelName, RowType, TableId, TableModel};

/// The function that makes an enum of handles from an ordinal.
pub(super) const FROM_ORDINAL: &str = "from_ordinal";
/// The function that gives the ordinal of an enum of handles.
pub(super) const TO_ORDINAL: &str = "to_ordinal";
/// The array of a plain enum's variants.
pub(super) const ALL_VARIANTS: &str = "ALL";
/// The function that gives the position of a plain enum's variant.
pub(super) const POSITION: &str = "position";

/// A function from an ordinal to a row of the table that the file defines.
pub(super) fn from_ordinal(file: &mut RustFile<'_>, table: &TableModel) -> TokenStream {
    if table.is_abstract() {
        return path(&file.private_path(&table.name, FROM_ORDINAL));
    }
    let row = table_row_at(file, table.id, &quote!(at));
    quote!(|at| #row)
}

/// The row whose ordinal the expression `ordinal` gives.
pub(super) fn row_at(file: &mut RustFile<'_>, row: &RowType, ordinal: &TokenStream) -> TokenStream {
    if let Some(union) = enum_of_handles(file, row) {
        let function = path(&file.private_path(union, FROM_ORDINAL));
        return quote!(#function(#ordinal));
    }
    let handle = file.table_type(row.tables()[0]);
    let storage = file.builtin("storage");
    quote!(#handle { row: #storage::ordinal(#ordinal) })
}

/// The same for a row of one table.
pub(super) fn table_row_at(
    file: &mut RustFile<'_>,
    table: TableId,
    ordinal: &TokenStream,
) -> TokenStream {
    row_at(file, &RowType::Table(table), ordinal)
}

/// The ordinal of the row that the expression `value` gives.
pub(super) fn ordinal_of(file: &RustFile<'_>, row: &RowType, value: &TokenStream) -> TokenStream {
    if let Some(union) = enum_of_handles(file, row) {
        let function = path(&file.private_path(union, TO_ORDINAL));
        return quote!(#function(#value));
    }
    quote!(#value.row.get())
}

/// The variant whose position the expression `position` gives, as a number of any type.
pub(super) fn variant_at(
    file: &RustFile<'_>,
    enumeration: &EnumModel,
    position: &TokenStream,
) -> TokenStream {
    let all = path(&file.private_path(&enumeration.name, ALL_VARIANTS));
    quote!(#all[#position as usize])
}

/// The path of the function that gives a group's rows from its position.
pub(super) fn group_function(file: &RustFile<'_>, group: &GroupType) -> String {
    let table = file.model.table(group.table);
    file.private_path(&table.name, &group_function_name(&group.column))
}

/// The name of a row's type, if that is an enum of handles and not a handle.
fn enum_of_handles<'a>(file: &RustFile<'a>, row: &'a RowType) -> Option<&'a ModelName> {
    match row {
        RowType::Union(union) => Some(&union.name),
        RowType::Table(id) => {
            let table = file.model.table(*id);
            table.is_abstract().then_some(&table.name)
        }
    }
}
