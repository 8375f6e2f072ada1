//! OpenDocument spreadsheets, streamed.
//!
//! calamine is not used here. It holds an ods sheet as a full rectangle, so one far-away cell costs
//! gigabytes, and it has no merges and runs ruby text into its base.

use std::{collections::HashSet, io::BufReader, sync::Arc};

use quick_xml::events::{BytesStart, Event};

use super::grid::Merge;
use super::package::{Package, attribute};
use super::{Book, Cell, Grid, NumberLook, Read, Request, Tab, limits};
use crate::notation::time;

/// Elements inside a cell whose text is not the cell's.
const ASIDES: &[&str] = &[
    "annotation",
    "ruby-text",
    "frame",
    "custom-shape",
    "g",
    "detective",
    "rect",
    "line",
    "ellipse",
    "caption",
    "table",
    "shapes",
];

pub(super) fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let mut package = Package::open(bytes, request)?;
    if memchr::memmem::find(
        &package.small_part("META-INF/manifest.xml")?,
        b"encryption-data",
    )
    .is_some()
    {
        return Err(request.protected());
    }
    let part = package
        .find("content.xml")
        .ok_or_else(|| request.cut_short())?;
    package.scan(part, limits::SHEET, |_| {})?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(
        package
            .archive
            .by_index(part)
            .map_err(|error| request.damaged(&error))?,
    ));
    (
        xml.config_mut().expand_empty_elements,
        xml.config_mut().check_end_names,
    ) = (true, false);
    let (mut document, mut buffer) = (Document::default(), Vec::new());
    loop {
        match xml
            .read_event_into(&mut buffer)
            .map_err(|error| request.damaged(&error))?
        {
            Event::Start(element) => document.open(&element, request),
            Event::End(element) => document.close(element.local_name().as_ref()),
            Event::Text(text) => document.write(&text.xml10_content().replace('\n', " ")),
            Event::CData(text) => document.write(&text),
            Event::GeneralRef(entity) => document.write(
                &quick_xml::escape::unescape(&format!("&{};", &*entity)).unwrap_or_default(),
            ),
            Event::Eof if document.sheet.is_some() => return Err(request.cut_short()),
            Event::Eof => {
                let Document { tabs, grids, .. } = document;
                let grids = grids
                    .into_iter()
                    .enumerate()
                    .map(|(at, grid)| grid.filter(|_| (request.wanted)(&tabs, at)))
                    .collect();
                return Ok(Book { tabs, grids });
            }
            _ => {}
        }
        buffer.clear();
    }
}

/// A cell as its element gives it.
#[derive(Default)]
struct Written {
    col: u32,
    repeats: u32,
    kind: String,
    value: Option<String>,
    has_formula: bool,
    is_error: bool,
    /// What it displays, once it has a paragraph.
    text: Option<String>,
}

#[derive(Default)]
struct Document {
    tabs: Vec<Tab>,
    grids: Vec<Option<Read<Arc<Grid>>>>,
    style: String,
    hidden_styles: HashSet<String>,
    sheet: Option<Read<Grid>>,
    /// The filled cells of all sheets so far, since all are held at once.
    filled: usize,
    row: u32,
    row_repeats: u32,
    col: u32,
    cells: Vec<Written>,
    cell: Option<Written>,
    in_paragraph: bool,
    /// How deep inside an aside the parser is.
    aside: usize,
}

fn count(element: &BytesStart<'_>, name: &str) -> u32 {
    attribute(element, name)
        .map_or(1, |text| text.parse().unwrap_or(u32::MAX))
        .max(1)
}

impl Document {
    fn open(&mut self, element: &BytesStart<'_>, request: &Request<'_>) {
        let name = element.local_name();
        match name.as_ref() {
            name if self.aside > 0 || (self.sheet.is_some() && ASIDES.contains(&name)) => {
                self.aside += 1
            }
            "style" => self.style = attribute(element, "name").unwrap_or_default(),
            "table-properties" if attribute(element, "display").as_deref() == Some("false") => {
                _ = self.hidden_styles.insert(self.style.clone())
            }
            "table" => {
                let name: Arc<str> = attribute(element, "name").unwrap_or_default().into();
                self.tabs.push(Tab {
                    name: Some(name.clone()),
                    hidden: attribute(element, "style-name")
                        .is_some_and(|style| self.hidden_styles.contains(&style)),
                });
                (self.sheet, self.row) = (Some(Ok(Grid::new(request.file, Some(name)))), 0);
            }
            "table-row" => {
                (self.row_repeats, self.col) = (count(element, "number-rows-repeated"), 0)
            }
            "table-cell" | "covered-table-cell" => self.open_cell(element),
            "p" | "h" => {
                self.in_paragraph = true;
                if let Some(cell) = &mut self.cell {
                    cell.text = Some(
                        cell.text
                            .take()
                            .map_or_else(String::new, |text| text + "\n"),
                    );
                }
            }
            "s" => {
                self.write(&" ".repeat((count(element, "c") as usize).min(limits::CELL_BYTES + 1)))
            }
            "tab" => self.write("\t"),
            "line-break" => self.write("\n"),
            _ => {}
        }
    }

    fn open_cell(&mut self, element: &BytesStart<'_>) {
        let mut cell = Written {
            col: self.col,
            repeats: 1,
            ..Written::default()
        };
        let (mut rows, mut cols) = (1_u32, 1_u32);
        for found in element.attributes().with_checks(false).flatten() {
            let number = || found.value.parse().unwrap_or(u32::MAX).max(1);
            match found.key.local_name().as_ref() {
                "number-columns-repeated" => cell.repeats = number(),
                "number-rows-spanned" => rows = number(),
                "number-columns-spanned" => cols = number(),
                "formula" => cell.has_formula = true,
                "value-type" if found.value == "error" => cell.is_error = true,
                "value-type" => cell.kind = found.value.to_string(),
                name @ ("value" | "date-value" | "time-value" | "boolean-value"
                | "string-value") => cell.value = attribute(element, name),
                _ => {}
            }
        }
        if let Some(Ok(grid)) = &mut self.sheet
            && (rows > 1 || cols > 1)
        {
            let end = (
                self.row.saturating_add(rows - 1),
                self.col.saturating_add(cols - 1),
            );
            grid.merges.extend(Merge::of(&calamine::Dimensions {
                start: (self.row, self.col),
                end,
            }));
        }
        self.col = self.col.saturating_add(cell.repeats);
        self.cell = Some(cell);
    }

    fn write(&mut self, more: &str) {
        let text = self.cell.as_mut().and_then(|cell| cell.text.as_mut());
        // One byte past the limit is enough for the grid to refuse it.
        if let Some(text) = text
            .filter(|text| self.in_paragraph && self.aside == 0 && text.len() <= limits::CELL_BYTES)
        {
            text.push_str(more);
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            _ if self.aside > 0 => self.aside -= 1,
            "p" | "h" => self.in_paragraph = false,
            "table-cell" | "covered-table-cell" => {
                let is_within = self
                    .cells
                    .last()
                    .is_none_or(|last| last.col < limits::COLUMNS);
                self.cells.extend(
                    self.cell
                        .take()
                        .filter(|cell| is_within && cell.content() != Cell::Empty),
                );
            }
            "table-row" => {
                if let Err(finding) = self.end_row() {
                    self.sheet = Some(Err(finding));
                }
                self.cells.clear();
                self.row = self.row.saturating_add(self.row_repeats);
            }
            "table" => self.grids.extend(
                self.sheet
                    .take()
                    .map(|sheet| Some(sheet.map(|grid| Arc::new(grid.finish())))),
            ),
            _ => {}
        }
    }

    fn end_row(&mut self) -> Read<()> {
        let Some(Ok(grid)) = self.sheet.as_mut().filter(|_| !self.cells.is_empty()) else {
            return Ok(());
        };
        let width: usize = self.cells.iter().map(|cell| cell.repeats as usize).sum();
        let filled = self
            .filled
            .saturating_add(width.saturating_mul(self.row_repeats as usize));
        limits::check_counts(grid, filled)?;
        self.filled = filled;
        let contents: Vec<Cell<'_>> = self.cells.iter().map(Written::content).collect();
        for row in (0..self.row_repeats).map(|step| self.row.saturating_add(step)) {
            for (cell, content) in self.cells.iter().zip(&contents) {
                (0..cell.repeats)
                    .try_for_each(|step| grid.push(row, cell.col.saturating_add(step), *content))?;
            }
        }
        Ok(())
    }
}

impl Written {
    fn content(&self) -> Cell<'_> {
        let shown = self.text.as_deref().unwrap_or_default();
        match (self.kind.as_str(), self.value.as_deref()) {
            _ if self.is_error
                || (self.has_formula && matches!(Cell::typed(shown), Cell::Error(_))) =>
            {
                Cell::Error(if shown.is_empty() { "#ERROR!" } else { shown })
            }
            ("float" | "currency" | "percentage", Some(value)) => match value.parse::<f64>() {
                Ok(number) if number.is_finite() => Cell::Number(number, self.look(number, shown)),
                _ => Cell::Error("#NUM!"),
            },
            ("boolean", Some(value)) => {
                Cell::Bool(value.eq_ignore_ascii_case("true") || value == "1")
            }
            ("date", Some(value)) => Cell::from_iso(value),
            ("time", Some(value)) => clock(value).map_or(Cell::Text(shown), Cell::Time),
            (_, Some(value)) if !value.is_empty() => Cell::typed(value),
            (_, None) if self.has_formula && self.text.is_none() => Cell::Uncalculated,
            _ => Cell::typed(shown),
        }
    }

    /// The number's format, going by how it is displayed.
    fn look(&self, number: f64, shown: &str) -> NumberLook {
        let digits_before_sign = shown
            .chars()
            .skip_while(|c| !c.is_ascii_digit())
            .take_while(char::is_ascii_digit)
            .count();
        match shown.as_bytes() {
            _ if self.kind == "percentage" => NumberLook::Percent,
            [b'0', _, ..] if shown.bytes().all(|byte| byte.is_ascii_digit()) => {
                NumberLook::Padded(shown.len().min(30) as u8)
            }
            _ if number.abs() >= 1000.0
                && (1..=3).contains(&digits_before_sign)
                && !shown.contains('E') =>
            {
                NumberLook::Grouped
            }
            _ if shown.contains(|c: char| c.is_alphabetic() && !"Esec초秒".contains(c))
                && self.kind == "float" =>
            {
                NumberLook::Lettered
            }
            _ => NumberLook::Plain,
        }
    }
}

/// An ISO 8601 duration in milliseconds. Its seconds may have more places than that.
fn clock(value: &str) -> Option<i64> {
    let (sign, value) = value
        .strip_prefix('-')
        .map_or((1, value), |rest| (-1, rest));
    let (whole, fraction) = value
        .strip_suffix('S')
        .and_then(|rest| rest.rsplit_once('.'))
        .map_or((value.to_owned(), "0"), |(whole, digits)| {
            (format!("{whole}S"), digits)
        });
    time::duration(&whole)?
        .checked_add((format!("0.{fraction}").parse::<f64>().ok()? * 1000.0).round() as i64)
        .map(|millis| sign * millis)
}
