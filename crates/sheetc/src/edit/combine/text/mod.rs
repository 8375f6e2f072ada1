//! Combines text sheets. Our encoding, separator, quotes and line ends stay.

mod records;

use std::borrow::Cow;

use rayon::prelude::*;

use self::records::Records;
use super::alignment::AlignedTab;
use super::axis::address;
use super::layout::{CellChange, CellChoice, Choices, ResultCell, Side, TabIndex, Three};
use super::pick::Pick;
use crate::diagnostic::Address;
use crate::edit::refusal::Refusal;
use crate::sheet::{self, Cell, Request, Row};

pub(super) fn change(tab: &AlignedTab<'_>, side: Side, cell: Address) -> CellChange {
    let base = tab.value(super::Version::Base, cell).unwrap_or(Cell::Empty);
    match tab.value(side, cell) {
        Some(own) if own != base => CellChange::Content,
        _ => CellChange::None,
    }
}

pub(super) fn disputed_cells(tab: &AlignedTab<'_>) -> Vec<Address> {
    let rows = (0..tab.layout.rows.len() as u32).into_par_iter();
    let disputed = rows.flat_map_iter(|number| {
        let row = AlignedRow::new(tab, number);
        let columns = 0..tab.layout.columns.len() as u32;
        let disputed = columns.filter(move |col| pick(&row.cells(*col)) == Pick::Disputed);
        disputed.map(move |col| address(number, col))
    });
    disputed.collect()
}

pub(super) fn combine(
    tab: &AlignedTab<'_>,
    bytes: &Three<&[u8]>,
    request: &Request<'_>,
    choices: &Choices,
) -> Result<Vec<u8>, Refusal> {
    let (ours, theirs) = rayon::join(
        || Records::read(bytes.ours, request),
        || Records::read(bytes.theirs, request),
    );
    let writer = Writer {
        tab,
        ours: ours?,
        theirs: theirs?,
        choices,
    };
    let combined = writer.style().encoded(&writer.text())?;
    if combined != bytes.ours && !writer.reads_back(&combined, request) {
        return Err(Refusal::WouldNotReadBack);
    }
    Ok(combined)
}

/// A row of the result, with its number and its cells in each version that has it.
struct AlignedRow<'a> {
    tab: &'a AlignedTab<'a>,
    number: u32,
    origin: Three<Option<u32>>,
    rows: Three<Option<Row<'a>>>,
}

impl<'a> AlignedRow<'a> {
    fn new(tab: &'a AlignedTab<'a>, number: u32) -> Self {
        let origin = Three::from_fn(|version| tab.axes(version)?.rows.origin(number));
        let rows = Three::from_fn(|version| {
            let grid = tab.versions[version].as_ref()?.grid;
            grid.numbered(origin[version]?)
        });
        Self {
            tab,
            number,
            origin,
            rows,
        }
    }

    fn cells(&self, col: u32) -> Three<Option<Cell<'a>>> {
        Three::from_fn(|version| {
            self.origin[version]?;
            let col = address(0, self.tab.axes(version)?.columns.origin(col)?).col;
            Some(self.rows[version].map_or(Cell::Empty, |row| row.get(col)))
        })
    }
}

fn pick(cells: &Three<Option<Cell<'_>>>) -> Pick {
    match (cells.ours, cells.theirs) {
        (_, None) => Pick::Ours,
        (None, _) => Pick::Theirs,
        _ => Pick::of(&cells.map(|cell| cell.unwrap_or(Cell::Empty))),
    }
}

enum Source<'a> {
    Side(Side, Cell<'a>),
    Text(&'a str),
}

struct Writer<'a> {
    tab: &'a AlignedTab<'a>,
    ours: Records<'a>,
    theirs: Records<'a>,
    choices: &'a Choices,
}

impl<'a> Writer<'a> {
    fn records(&self, side: Side) -> &Records<'a> {
        match side {
            Side::Ours => &self.ours,
            Side::Theirs => &self.theirs,
        }
    }

    /// The side whose way of writing the result has.
    fn styling_side(&self) -> Side {
        match self.tab.versions.ours {
            Some(_) => Side::Ours,
            None => Side::Theirs,
        }
    }

    fn style(&self) -> &Records<'a> {
        self.records(self.styling_side())
    }

    fn height(&self) -> u32 {
        let axes = self.tab.axes(self.styling_side());
        let own_len = axes.map_or(0, |axes| axes.rows.own_len());
        let blank_at_end = self.style().len().saturating_sub(own_len);
        let chosen = self.choices.cells.keys().next_back();
        let listed = self.tab.layout.rows.len() as u32 + blank_at_end;
        listed.max(chosen.map_or(0, |cell| cell.address.row + 1))
    }

    fn text(&self) -> String {
        let style = self.style();
        let height = self.height();
        let lines = (0..height).into_par_iter().map(|number| {
            let row = AlignedRow::new(self.tab, number);
            let mut line = self.fields(&row).join(style.delimiter());
            if number + 1 < height || style.ends_with_line_end() {
                let own = row.origin.ours.and_then(|own| self.ours.line_end(own));
                line += own.unwrap_or(style.usual_line_end());
            }
            line
        });
        let body: String = lines.collect();
        [style.before_records(), &body, style.after_records()].concat()
    }

    fn fields<'w>(&'w self, row: &AlignedRow<'w>) -> Vec<Cow<'w, str>> {
        let own_width = self.own_width(row);
        let width = own_width.max(self.tab.layout.columns.len());
        let fields = (0..width as u32).map(|col| self.field(row, col));
        let mut fields: Vec<_> = fields.collect();
        while fields.len() > own_width && fields.last().is_some_and(|last| last.is_empty()) {
            fields.pop();
        }
        fields
    }

    /// How many fields a row has even if they are empty. A short row, such as a title, stays short.
    fn own_width(&self, row: &AlignedRow<'_>) -> usize {
        let listed = self.tab.layout.columns.len();
        let side = Side::BOTH.into_iter().find_map(|side| {
            let columns = &self.tab.axes(side)?.columns;
            Some((self.records(side).width(row.origin[side]?), columns))
        });
        let Some((width, columns)) = side else {
            return listed;
        };
        if width >= columns.own_len() {
            return listed + (width - columns.own_len()) as usize;
        }
        if width <= 1 {
            return 0;
        }
        let last = (0..width).filter_map(|col| columns.position(col)).max();
        last.map_or(0, |last| last as usize + 1)
    }

    fn source<'w>(&'w self, row: &AlignedRow<'w>, col: u32) -> Source<'w> {
        let cells = row.cells(col);
        let place = ResultCell {
            tab: TabIndex(0),
            address: address(row.number, col),
        };
        let side = match self.choices.cells.get(&place) {
            Some(CellChoice::Text(text)) => return Source::Text(text),
            Some(CellChoice::Side(side)) => *side,
            None => pick(&cells).side(self.choices.winner),
        };
        Source::Side(side, cells[side].unwrap_or(Cell::Empty))
    }

    fn field<'w>(&'w self, row: &AlignedRow<'w>, col: u32) -> Cow<'w, str> {
        let style = self.style();
        let own = self.written(Side::Ours, row, col).unwrap_or_default();
        match self.source(row, col) {
            Source::Side(Side::Ours, _) => own.into(),
            Source::Side(Side::Theirs, cell) => {
                let is_alike = self.theirs.delimiter() == style.delimiter();
                match self.written(Side::Theirs, row, col) {
                    Some(written) if is_alike && !own.starts_with('"') => written.into(),
                    _ => style.field_for(&cell.shown(), own).into(),
                }
            }
            Source::Text(text) => style.field_for(text, own).into(),
        }
    }

    fn written(&self, side: Side, row: &AlignedRow<'_>, col: u32) -> Option<&str> {
        let col = self.tab.axes(side)?.columns.origin(col)?;
        self.records(side).field(row.origin[side]?, col)
    }

    fn reads_back(&self, bytes: &[u8], request: &Request<'_>) -> bool {
        let mut request = *request;
        request.text.delimiter = self.style().delimiter().bytes().next();
        let Ok(book) = sheet::parse(bytes, &request) else {
            return bytes.is_empty();
        };
        let [Some(Ok(grid))] = &book.grids[..] else {
            return false;
        };
        let height = self.tab.layout.rows.len() as u32;
        (0..height).into_par_iter().all(|number| {
            let row = AlignedRow::new(self.tab, number);
            let read = grid.numbered(number);
            (0..self.tab.layout.columns.len() as u32).all(|col| {
                let cell = read.map_or(Cell::Empty, |read| read.get(address(number, col).col));
                match self.source(&row, col) {
                    Source::Side(_, meant) => cell == meant,
                    Source::Text(text) => cell.shown().lines().eq(text.lines()),
                }
            })
        })
    }
}
