//! Writes one sheet of a template: its headers, their notes, and the formats of the cells to fill.

use rust_xlsxwriter::{
    Format, FormatAlign, FormatBorder, Note, Table, TableColumn, Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use super::drop_downs::DropDowns;
use super::header_cells::{HeaderCell, header_cells};
use super::template_column::{EntryFormat, TemplateColumn};
use super::template_sheet::{CellBlock, TemplateSheet, TemplateTable};

const HEADER_COLOUR: &str = "#DDE5F4";

/// In characters. A column is as wide as its header, within these bounds.
const HEADER_MARGIN: usize = 4;
const NARROWEST_NUMBER_COLUMN: usize = 10;
const NARROWEST_OTHER_COLUMN: usize = 20;
const WIDEST_COLUMN: usize = 60;
/// The columns of a transposed sheet hold values of every kind, so they all get one width.
const TRANSPOSED_COLUMN_WIDTH: u16 = 28;
/// A table that ends within so many lines has its cells formatted one by one, since another table
/// may lie in the same columns. A longer one has its whole columns formatted.
const MOST_LINES_FORMATTED_SINGLY: u32 = 1000;

/// In characters. A `doc` may be longer than a note can hold or anyone would read there.
const LONGEST_NOTE: usize = 2000;
/// In pixels: room for a line of description, the type and the bounds.
const NOTE_WIDTH: u32 = 280;
const NOTE_HEIGHT: u32 = 110;

pub(super) fn write_sheet(
    sheet: &TemplateSheet<'_>,
    drop_downs: &mut DropDowns<'_>,
) -> Result<Worksheet, XlsxError> {
    let mut worksheet = Worksheet::new();
    worksheet.set_name(&sheet.name)?;
    for table in &sheet.tables {
        write_table(&mut worksheet, table, drop_downs)?;
    }
    freeze_headers(&mut worksheet, &sheet.tables)?;
    Ok(worksheet)
}

fn write_table(
    worksheet: &mut Worksheet,
    table: &TemplateTable<'_>,
    drop_downs: &mut DropDowns<'_>,
) -> Result<(), XlsxError> {
    for (column, position) in table.columns.iter().zip(0..) {
        let cells = table.entry_cells(position);
        set_width(worksheet, table, column, &cells)?;
        format_entries(worksheet, table, column, &cells)?;
        if let Some(list) = drop_downs.list_for(column)? {
            worksheet.add_data_validation(
                cells.top(),
                cells.left(),
                cells.bottom(),
                cells.right(),
                &list,
            )?;
        }
    }
    if let Some(name) = table.excel_table {
        add_excel_table(worksheet, table, name)?;
    }
    if !table.layout.headerless {
        for header in header_cells(&table.columns, table.header_levels()) {
            write_header(worksheet, table, &header)?;
        }
    }
    write_filled_lines(worksheet, table)
}

/// Headers stay in view only where those of all the sheet's tables end at one line.
fn freeze_headers(
    worksheet: &mut Worksheet,
    tables: &[TemplateTable<'_>],
) -> Result<(), XlsxError> {
    let Some((first, others)) = tables.split_first() else {
        return Ok(());
    };
    let is_in_line = |other: &TemplateTable<'_>| {
        other.layout.transposed == first.layout.transposed
            && other.first_data_line() == first.first_data_line()
    };
    if !others.iter().all(is_in_line) {
        return Ok(());
    }
    let entries = first.entry_cells(0);
    if first.layout.transposed {
        worksheet.set_freeze_panes(0, entries.left())?;
    } else {
        worksheet.set_freeze_panes(entries.top(), 0)?;
    }
    Ok(())
}

fn set_width(
    worksheet: &mut Worksheet,
    table: &TemplateTable<'_>,
    column: &TemplateColumn,
    entries: &CellBlock,
) -> Result<(), XlsxError> {
    if table.layout.transposed {
        let first_header = table.written_cells().left();
        worksheet.set_column_range_width(first_header, entries.left(), TRANSPOSED_COLUMN_WIDTH)?;
    } else {
        worksheet.set_column_width(entries.left(), width_of(column) as f64)?;
    }
    Ok(())
}

fn width_of(column: &TemplateColumn) -> usize {
    let narrowest = if column.format == EntryFormat::General {
        NARROWEST_NUMBER_COLUMN
    } else {
        NARROWEST_OTHER_COLUMN
    };
    let header = column.headers.last().map_or(0, |header| header.width());
    (header + HEADER_MARGIN).clamp(narrowest, WIDEST_COLUMN)
}

fn format_entries(
    worksheet: &mut Worksheet,
    table: &TemplateTable<'_>,
    column: &TemplateColumn,
    entries: &CellBlock,
) -> Result<(), XlsxError> {
    let format = number_format(column.format);
    let lines = table.area.lines(table.layout);
    if lines.end() - lines.start() < MOST_LINES_FORMATTED_SINGLY {
        // The borders show where the table ends.
        let format = format.set_border(FormatBorder::Hair);
        for row in entries.rows.clone() {
            for col in entries.left()..=entries.right() {
                worksheet.write_blank(row, col, &format)?;
            }
        }
    } else if table.layout.transposed {
        worksheet.set_row_format(entries.top(), &format)?;
    } else {
        worksheet.set_column_format(entries.left(), &format)?;
    }
    Ok(())
}

fn number_format(format: EntryFormat) -> Format {
    Format::new().set_num_format(format.code())
}

fn add_excel_table(
    worksheet: &mut Worksheet,
    table: &TemplateTable<'_>,
    name: &str,
) -> Result<(), XlsxError> {
    let mut excel_table = Table::new().set_name(name);
    let headers = header_cells(&table.columns, table.header_levels());
    // Excel's own row of headers is one row, with a text of its own above each column.
    let has_plain_headers = !table.layout.transposed
        && !table.layout.headerless
        && table.header_levels() == 1
        && headers.len() == table.columns.len();
    if has_plain_headers {
        let columns = headers
            .iter()
            .map(|header| TableColumn::new().set_header(header.text));
        excel_table = excel_table.set_columns(&columns.collect::<Vec<_>>());
    } else {
        excel_table = excel_table.set_header_row(false);
    }
    let cells = table.written_cells();
    worksheet.add_table(
        cells.top(),
        cells.left(),
        cells.bottom(),
        cells.right(),
        &excel_table,
    )?;
    Ok(())
}

fn write_header(
    worksheet: &mut Worksheet,
    table: &TemplateTable<'_>,
    header: &HeaderCell<'_>,
) -> Result<(), XlsxError> {
    let first_line = table.header_line();
    let lines = first_line + header.levels.start()..=first_line + header.levels.end();
    let cells = table.cells(lines, header.positions.clone());
    let format = number_format(EntryFormat::Text)
        .set_bold()
        .set_background_color(HEADER_COLOUR)
        .set_border_bottom(FormatBorder::Thin);
    // Excel allows no merged cell in one of its tables.
    if cells.is_one_cell() || table.excel_table.is_some() {
        worksheet.write_string_with_format(cells.top(), cells.left(), header.text, &format)?;
    } else {
        let centred = format
            .set_align(FormatAlign::Center)
            .set_align(FormatAlign::VerticalCenter);
        worksheet.merge_range(
            cells.top(),
            cells.left(),
            cells.bottom(),
            cells.right(),
            header.text,
            &centred,
        )?;
    }
    if !header.note.is_empty() {
        worksheet.insert_note(cells.top(), cells.left(), &note(header.note))?;
    }
    Ok(())
}

fn note(text: &str) -> Note {
    let text: String = text.chars().take(LONGEST_NOTE).collect();
    Note::new(text)
        .add_author_prefix(false)
        .set_width(NOTE_WIDTH)
        .set_height(NOTE_HEIGHT)
}

fn write_filled_lines(
    worksheet: &mut Worksheet,
    table: &TemplateTable<'_>,
) -> Result<(), XlsxError> {
    for (texts, line) in table.filled_lines.iter().zip(table.first_data_line()..) {
        for (column, position) in table.columns.iter().zip(0..) {
            if let Some(text) = texts.get(&column.headers.join(".")) {
                let cell = table.cells(line..=line, position..=position);
                worksheet.write_string(cell.top(), cell.left(), text)?;
            }
        }
    }
    Ok(())
}
