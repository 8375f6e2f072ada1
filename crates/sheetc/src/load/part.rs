//! One sheet's share of a table: its region, and where each column is read from.

use std::sync::Arc;

use super::bind::{Binding, TableBindings, bind_table, spellings};
use super::marks::MarkCols;
use super::row_filter::{RowFilter, tested_columns};
use super::store::RecordId;
use crate::diagnostic::facts::header_row::HeaderRowFault;
use crate::diagnostic::facts::skipped_row::SkippedRow;
use crate::diagnostic::{Address, Col, Finding, Hint, Location, Rule};
use crate::notation::number;
use crate::schema::{FieldId, OverlayId, Table, Type};
use crate::sheet::{Grid, Read, Row};
use crate::structure::{
    Arrangement, ColumnUse, HeaderCell, HeaderStyle, NoHeaderRow, Outline, Region, RowRole,
    RowSpan, StatedRows, arrange, find_outline, is_type_word,
};

pub(crate) struct Part {
    /// The whole sheet, as it was saved.
    pub(crate) saved: Arc<Grid>,
    pub(crate) region: Region,
    /// Where each column is read from.
    pub(super) bindings: Vec<Binding>,
    /// The columns that are read from a misspelt header.
    pub(super) guessed: Vec<FieldId>,
    pub(super) filter: RowFilter,
    /// Whether a record may have several rows.
    pub(super) has_rows: bool,
    /// The position of its first record among all the table's.
    pub(crate) first: u32,
    /// `None` in the table's own sheets.
    pub(super) overlay: Option<OverlayPart>,
}

/// Which source of which overlay a sheet belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct OverlayPlace {
    pub(super) overlay: OverlayId,
    pub(super) source: usize,
}

#[derive(Clone, Copy)]
pub(super) struct OverlayPart {
    pub(super) place: OverlayPlace,
    pub(super) marks: MarkCols,
}

impl Part {
    /// Finds a table in a sheet, and reports what is odd about its headers and rows.
    pub(super) fn find(
        table: &Table,
        sheet: &Arc<Grid>,
        first: u32,
        findings: &mut Vec<Finding>,
    ) -> Read<Self> {
        let outline = arranged_outline(table, sheet, findings)?;
        let filter = RowFilter::find(table, &outline, findings)?;
        let mut part = Self::bind(table, sheet, outline, filter, None, findings);
        part.first = first;
        Ok(part)
    }

    /// The same in an overlay's sheet, which keeps every record and need not have a `where`'s headers.
    pub(super) fn find_in_overlay(
        table: &Table,
        sheet: &Arc<Grid>,
        place: OverlayPlace,
        findings: &mut Vec<Finding>,
    ) -> Read<Self> {
        let mut outline = arranged_outline(table, sheet, findings)?;
        let marks = MarkCols::take_from(&mut outline.headers);
        let filter = RowFilter::find(table, &outline, findings).unwrap_or_default();
        let overlay = Some(OverlayPart { place, marks });
        let part = Self::bind(table, sheet, outline, filter, overlay, findings);
        findings
            .retain(|it| it.rule != Rule::UnknownColumn || !part.is_header_of_where(&it.location));
        Ok(part)
    }

    fn bind(
        table: &Table,
        sheet: &Arc<Grid>,
        outline: Outline,
        filter: RowFilter,
        overlay: Option<OverlayPart>,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let mut about_headers = Vec::new();
        let bound = bind_table(table, &outline, &mut about_headers);
        let mut columns = column_use(table, &bound);
        columns.read.extend(filter.cols());
        columns
            .read
            .extend(overlay.iter().flat_map(|it| it.marks.cols()));
        let mut part = Self {
            saved: sheet.uncropped(),
            has_rows: !columns.row_wise.is_empty(),
            region: Region::new(outline, columns),
            bindings: bound.bindings,
            guessed: bound.guessed,
            filter,
            first: 0,
            overlay,
        };
        part.apply_filter(&mut about_headers);
        findings.extend(about_headers);
        let surplus = bound.surplus.iter();
        findings.extend(surplus.filter_map(|columns| columns.warning(table, &part.region)));
        part.report_odd_rows(table, findings);
        part
    }

    /// The finding for a sheet in which no row has a table's headers.
    pub(super) fn no_headers(table: &Table, sheet: &Grid) -> Finding {
        Finding::new(
            header_row_fault(table, NoHeaderRow::NoRowMatches),
            sheet.whole(),
        )
    }

    pub(crate) fn is_in_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn overlay_id(&self) -> Option<OverlayId> {
        self.overlay.map(|overlay| overlay.place.overlay)
    }

    /// Keeps the records that a `where` takes. With none, the sheet need not have the table's columns.
    fn apply_filter(&mut self, about_headers: &mut Vec<Finding>) {
        if self.filter.is_empty() || self.is_in_overlay() {
            return;
        }
        self.region.keep_records(|record| self.filter.takes(record));
        if self.region.records().is_empty() {
            let about_lack = [Rule::MissingColumn, Rule::MisspeltColumn];
            about_headers.retain(|finding| !about_lack.contains(&finding.rule));
        }
    }

    fn report_odd_rows(&self, table: &Table, findings: &mut Vec<Finding>) {
        findings.extend(self.region.type_row_notes());
        findings.extend(self.region.repeated_header_notes());
        findings.extend(self.region.non_record_notes());
        let comments = self.region.skipped_rows(RowRole::Comment);
        findings.extend(comments.filter_map(|row| self.commented_record_note(table, row)));
        findings.extend(self.region.shift_findings());
    }

    pub(crate) fn grid(&self) -> &Grid {
        self.region.grid()
    }

    /// The lowest row of headers.
    pub(crate) fn headers(&self) -> Row<'_> {
        self.region.outline.header_row()
    }

    /// The lowest header over a sheet column.
    pub(crate) fn header_over(&self, col: Col) -> Option<&HeaderCell> {
        self.region.outline.headers.over(col).last()
    }

    /// Where the lowest header over a sheet column was typed.
    pub(crate) fn locate_header(&self, col: Col) -> Location {
        match self.header_over(col) {
            Some(header) => self.grid().row(header.row).locate(header.col()),
            None => self.headers().locate(col),
        }
    }

    /// How many of the table's rows it holds.
    pub(crate) fn len(&self) -> usize {
        self.region.records().len()
    }

    /// The sheet columns from which a column is read.
    pub(crate) fn cols(&self, column: FieldId) -> Vec<Col> {
        self.bindings[column.0].cols()
    }

    pub(super) fn is_in_sheet_of(&self, location: &Location) -> bool {
        self.grid().file == location.file && self.grid().sheet == location.sheet
    }

    /// Whether a place is in its sheet and, if it is a cell, in its range.
    pub(crate) fn covers(&self, location: &Location) -> bool {
        self.is_in_sheet_of(location) && location.cell.is_none_or(|cell| self.grid().covers(cell))
    }

    /// The record that holds a cell.
    pub(crate) fn record_at(&self, location: &Location) -> Option<RecordId> {
        let number = self.arranged(location)?.row;
        let record = self.region.record_at(self.grid().numbered(number)?.at)?;
        Some(RecordId(self.first + record as u32))
    }

    /// The column that reads a cell.
    pub(crate) fn column_at(&self, location: &Location) -> Option<FieldId> {
        let col = self.arranged(location)?.col;
        let mut bindings = self.bindings.iter();
        bindings
            .position(|it| it.cols().contains(&col))
            .map(FieldId)
    }

    /// Whether it reads any of the cells under a header.
    pub(super) fn reads_under(&self, header: &Location) -> bool {
        self.arranged(header)
            .is_some_and(|cell| self.region.reads(cell.col))
    }

    fn is_header_of_where(&self, header: &Location) -> bool {
        let cell = self.arranged(header);
        cell.is_some_and(|cell| self.filter.cols().any(|col| col == cell.col))
    }

    /// Where a cell that it covers is, once the sheet is turned so that the headers run across.
    fn arranged(&self, location: &Location) -> Option<Address> {
        let cell = location.cell?;
        if !self.covers(location) {
            return None;
        }
        if !self.grid().is_transposed() {
            return Some(cell);
        }
        Some(Address {
            row: cell.col.0.into(),
            col: Col(cell.row.try_into().ok()?),
        })
    }

    /// Whether no record can have been lost, to a broken line or for want of a column.
    pub(super) fn is_whole(&self, table: &Table) -> bool {
        let mut columns = table.columns.iter().zip(&self.bindings);
        let has_every_column =
            columns.all(|(column, binding)| column.from.is_some() || binding.is_complete());
        let has_unread_rows = self.region.skipped_rows(RowRole::Unread).next().is_some();
        // The cell that `where` goes by is read, so it makes a record of any row of the table.
        let finds_every_row = has_every_column || !has_unread_rows || !self.filter.is_empty();
        !self.grid().partial && finds_every_row
    }

    /// Adds how to skip the row, if the value is invalid because its row describes the columns.
    pub(super) fn hinted(&self, finding: Finding, record: RowSpan) -> Finding {
        match self.region.end_of_descriptions(record) {
            Some(last) if finding.rule == Rule::InvalidValue => {
                let next_row = last.number() + 1;
                finding.with_hint(Hint::MayDescribeColumns {
                    data_row: next_row + 1,
                })
            }
            _ => finding,
        }
    }

    /// The note for a comment row that looks like a record.
    fn commented_record_note(&self, table: &Table, row: Row<'_>) -> Option<Finding> {
        let marker = self.region.outline.comment_marker(row)?;
        let id = *table.key.first()?;
        let column = table.column(id);
        let col = self.bindings[id.0].first_col()?;
        let shown = row.get(col).shown();
        let key = shown.trim().strip_prefix(marker).unwrap_or(&shown).trim();
        let looks_like_a_record = match column.ty.written() {
            Type::Enum(definition) => definition.find(key).is_some(),
            ty if ty.is_number() => number::parse(key).is_some(),
            // `##` starts the rows of a tagged sheet that are about its columns.
            _ => could_be_a_text_key(key) && !marker.starts_with("##") && row.filled().count() > 1,
        };
        if !looks_like_a_record {
            return None;
        }
        let fact = SkippedRow::CommentedOut {
            key: key.to_owned(),
            marker: marker.to_owned(),
        };
        Some(
            Finding::new(fact, row.locate(col))
                .with_value(key)
                .in_column(&column.name),
        )
    }
}

fn could_be_a_text_key(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && !text.contains(char::is_whitespace)
        && !is_type_word(text)
}

fn arranged_outline(
    table: &Table,
    sheet: &Arc<Grid>,
    findings: &mut Vec<Finding>,
) -> Read<Outline> {
    let arrangement = Arrangement {
        transposed: table.layout.transposed,
        fill_merged: table.layout.fill_merged,
    };
    let grid = arrange(sheet, arrangement)?;
    findings.extend(grid.findings.iter().cloned());
    outline_of(table, &grid)
}

fn outline_of(table: &Table, grid: &Arc<Grid>) -> Read<Outline> {
    let headers = &table.layout.headers;
    let stated = StatedRows {
        header_row: table.layout.header_row,
        headerless: table.layout.headerless,
        data_row: table.layout.data_row,
        skip_rows: &table.layout.skip_rows,
        comment_markers: &table.layout.comment,
        header_style: HeaderStyle {
            further_rows: headers.further_rows,
            markers: &headers.markers,
            pattern: headers.pattern.as_ref(),
            brackets: headers.brackets.as_ref(),
        },
    };
    // A sheet with no row of the table may have none of its columns, and only the header of `where`.
    let by_where = || find_outline(grid, stated, &tested_columns(table)?).ok();
    find_outline(grid, stated, table)
        .or_else(|why| by_where().ok_or(why))
        .map_err(|why| Box::new(Finding::new(header_row_fault(table, why), grid.whole())))
}

fn header_row_fault(table: &Table, why: NoHeaderRow) -> HeaderRowFault {
    let columns = table.columns.iter();
    let headers = columns.flat_map(|field| spellings(&field.header)).collect();
    let table = table.item.name.clone();
    match why {
        NoHeaderRow::StatedRowIsEmpty(number) => {
            HeaderRowFault::StatedRowIsEmpty { row: number + 1 }
        }
        NoHeaderRow::NoRowMatches => HeaderRowFault::NoRowMatches { table, headers },
        NoHeaderRow::SheetIsEmpty => HeaderRowFault::SheetIsEmpty { table, headers },
    }
}

fn column_use(table: &Table, bound: &TableBindings) -> ColumnUse {
    let bindings = &bound.bindings;
    let surplus = bound.surplus.iter();
    let numeric = table
        .fields()
        .filter(|(_, field)| field.ty.written().is_number());
    ColumnUse {
        read: bindings.iter().flat_map(Binding::cols).collect(),
        numeric: numeric.flat_map(|(id, _)| bindings[id.0].cols()).collect(),
        row_wise: bindings.iter().flat_map(Binding::row_wise_cols).collect(),
        surplus: surplus.flat_map(|it| it.further.iter().copied()).collect(),
        one_record: table.singleton,
    }
}
