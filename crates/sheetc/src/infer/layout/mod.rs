//! How a table's values lie in its cells. This step turns headers and rows into plain columns, which
//! the later steps give types, and into the fields that put those columns together again.
//!
//! | File | Question |
//! |---|---|
//! | [`over_rows`] | Do records take several rows, and which headers hold their lists? |
//! | [`numbered`] | Which headers count up, or repeat, together? |
//! | [`run`] | Do the cells under one header form a list or a struct? |
//! | [`union_columns`] | Does a tag give the columns after it their meaning? |
//! | [`union_cells`] | Does each cell hold a tag and its values? |
//! | [`unreal`] | Are the cells lists and structs as Unreal writes them? |
//! | [`bracketed`] | Are they JSON, or groups in brackets? |
//! | [`packed`] | Are they tuples between signs, as in `1001,5;1002,3`? |
//! | [`leaf`] | Which of those fits one header? |
//! | [`siblings`] | What follows from all that, for the headers under one band? |
//!
//! Where the evidence is not plain, a header stays a column of single cells, which loses nothing.

mod bracketed;
mod cell_texts;
mod columns;
mod kind;
mod leaf;
mod numbered;
mod over_rows;
mod packed;
mod packed_signs;
mod packing;
mod pieces;
mod run;
mod siblings;
mod union_cells;
mod union_columns;
mod unreal;

use self::columns::{PlainColumns, Scope};
use self::over_rows::RowsEvidence;
use super::headers::{PATH_SEPARATOR, ReadHeader, UNREAL_ROW_NAME};
use super::hypothesis::{CellRows, ColumnRole, FieldHeader, InferredField, PlainColumn};
use super::sheet_table::SheetTable;
use super::words::HeaderStem;

/// The header that Unreal gives the names of rows, where it does not write dashes.
const UNREAL_NAME: &str = "Name";

pub(super) struct TableLayout {
    /// The first row of each record.
    pub(super) records: CellRows,
    pub(super) columns: Vec<PlainColumn>,
    pub(super) fields: Vec<InferredField>,
}

/// `rows` are those of `sheet`, and of any others that have the same headers.
pub(super) fn infer(sheet: &SheetTable, rows: CellRows) -> TableLayout {
    let headers = with_key_outside_bands(&sheet.headers.read);
    let list = RowsEvidence::gather(&headers, &rows).and_then(RowsEvidence::into_list);
    let scope = Scope {
        rows,
        role: ColumnRole::OfRecord,
        band: String::new(),
    };
    let records = list
        .as_ref()
        .map_or(&scope.rows, |list| &list.starts)
        .clone();
    let mut columns = PlainColumns::new(sheet);
    let fields = siblings::with_list(&headers, list, &scope, &mut columns);
    let mut layout = TableLayout {
        records,
        columns: columns.finish(),
        fields,
    };
    layout.name_unreal_rows();
    layout
}

/// A key cannot be in a struct, so the headers under a band at the far left stand by themselves.
/// A numbered band is an element of a list, and holds no key.
fn with_key_outside_bands(headers: &[ReadHeader]) -> Vec<ReadHeader> {
    let mut headers = headers.to_vec();
    while let Some(band) = headers.first()
        && band.is_band()
        && !band.name.contains(|c: char| c.is_ascii_digit())
    {
        let band = headers.remove(0);
        let with_paths = band.children.into_iter().map(|child| ReadHeader {
            name: format!("{}{PATH_SEPARATOR}{}", band.name, child.name),
            ..child
        });
        headers.splice(0..0, with_paths);
    }
    headers
}

impl TableLayout {
    /// The first column of an Unreal data table is its key, whatever the other columns are called.
    fn name_unreal_rows(&mut self) {
        let mut roles = self.columns.iter().map(|column| column.role);
        let has_compound_cells = roles.any(|role| role == ColumnRole::Piece);
        let (Some(column), Some(field)) = (self.columns.first_mut(), self.fields.first_mut())
        else {
            return;
        };
        if field.header == FieldHeader::Named(UNREAL_ROW_NAME.to_owned()) {
            field.label = UNREAL_NAME.to_lowercase();
            column.header.clone_from(&field.label);
        } else if column.header != UNREAL_NAME || !has_compound_cells {
            return;
        }
        column.stem = HeaderStem::of("id");
    }
}
