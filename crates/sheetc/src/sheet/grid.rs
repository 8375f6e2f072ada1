//! A sheet's filled cells, stored sparsely so that a far-away cell costs nothing.

use std::{ops::RangeInclusive, sync::Arc};

use super::cell::{Cell, NumberLook};
use super::limits;
use crate::builtin::DateTime;
use crate::diagnostic::{Address, Col, FileName, Finding, Location};

/// A cell in twelve bytes. `payload` is a number's bits, or where a text lies in the grid's text.
#[derive(Clone, Copy)]
struct Stored {
    payload: [u32; 2],
    col: Col,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Number(NumberLook),
    Bool,
    Date,
    Time,
    Error,
    Uncalculated,
}

#[derive(Clone, Copy)]
struct RowHead {
    number: u32,
    /// Where its cells start in the grid's cells.
    start: u32,
    /// In a text file, the physical line on which it starts; otherwise 0.
    line: u32,
    /// In a text file, how many fields it has, empty ones included.
    fields: u16,
}

/// A block of merged cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Merge {
    pub(crate) rows: RangeInclusive<u32>,
    pub(crate) cols: RangeInclusive<u16>,
}

impl Merge {
    pub(super) fn of(area: &calamine::Dimensions) -> Option<Self> {
        let last = area.end.1.min(limits::COLUMNS - 1) as u16;
        Some(Self {
            rows: area.start.0..=area.end.0,
            cols: u16::try_from(area.start.1).ok()?..=last,
        })
    }
}

/// The position of a row among those of its grid that hold something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RowAt(u32);

/// The cells of one sheet or text file.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) file: FileName,
    pub(crate) sheet: Option<Arc<str>>,
    rows: Vec<RowHead>,
    cells: Vec<Stored>,
    text: String,
    pub(crate) merges: Vec<Merge>,
    /// The field separator, if it is a text file.
    pub(crate) delimiter: Option<char>,
    /// The grid as saved, if this one has its rows and columns swapped.
    upright: Option<Arc<Grid>>,
    /// What the reader found wrong without having to give up.
    pub(crate) findings: Vec<Finding>,
    /// Whether rows were lost to one of those findings.
    pub(crate) partial: bool,
    in_order: bool,
}

impl Grid {
    pub(crate) fn new(file: &FileName, sheet: Option<Arc<str>>) -> Self {
        Self {
            file: file.clone(),
            sheet,
            rows: Vec::new(),
            cells: Vec::new(),
            text: String::new(),
            merges: Vec::new(),
            delimiter: None,
            upright: None,
            findings: Vec::new(),
            partial: false,
            in_order: true,
        }
    }

    fn emptied(&self) -> Self {
        Self {
            delimiter: self.delimiter,
            findings: self.findings.clone(),
            partial: self.partial,
            ..Self::new(&self.file, self.sheet.clone())
        }
    }

    /// Adds a cell. Call [`Grid::finish`] after the last one.
    #[inline(always)]
    pub(crate) fn push(&mut self, row: u32, col: u32, cell: Cell<'_>) -> Result<(), Box<Finding>> {
        let words = |bits: u64| [bits as u32, (bits >> 32) as u32];
        let (kind, payload) = match cell {
            Cell::Empty | Cell::Text("") => return Ok(()),
            Cell::Text(text) => (Kind::Text, self.keep(text, row, col)?),
            Cell::Error(text) => (Kind::Error, self.keep(text, row, col)?),
            Cell::Number(number, look) => (Kind::Number(look), words(number.to_bits())),
            Cell::Bool(truth) => (Kind::Bool, words(truth.into())),
            Cell::Date(moment) => (Kind::Date, words(moment.unix_millis() as u64)),
            Cell::Time(millis) => (Kind::Time, words(millis as u64)),
            Cell::Uncalculated => (Kind::Uncalculated, [0, 0]),
        };
        if row >= limits::ROWS || col >= limits::COLUMNS || self.cells.len() >= limits::CELLS {
            return Err(limits::too_many(self.whole(), row, col));
        }
        let col = Col(col as u16);
        match self.rows.last() {
            Some(last) if last.number == row => {
                self.in_order &= self.cells.last().is_some_and(|last| last.col < col)
            }
            last => {
                self.in_order &= last.is_none_or(|last| last.number < row);
                self.rows.push(RowHead {
                    number: row,
                    start: self.cells.len() as u32,
                    line: 0,
                    fields: 0,
                });
            }
        }
        self.cells.push(Stored { payload, col, kind });
        Ok(())
    }

    #[inline]
    fn keep(&mut self, text: &str, row: u32, col: u32) -> Result<[u32; 2], Box<Finding>> {
        if text.len() > limits::CELL_BYTES || self.text.len() + text.len() > limits::TEXT_BYTES {
            return Err(limits::too_much_text(self.whole(), row, col, text.len()));
        }
        let place = [self.text.len() as u32, text.len() as u32];
        self.text.push_str(text);
        Ok(place)
    }

    /// Records where a text file's row starts and how many fields it has, once its cells are in.
    pub(super) fn end_record(&mut self, row: u32, line: u32, fields: usize) {
        if let Some(last) = self.rows.last_mut().filter(|last| last.number == row) {
            (last.line, last.fields) = (line, u16::try_from(fields).unwrap_or(u16::MAX));
        }
    }

    /// Puts the cells in order. Of two cells at one address, the later one stays.
    pub(crate) fn finish(mut self) -> Self {
        if !self.in_order {
            let mut all: Vec<(u32, Stored)> = self
                .rows()
                .flat_map(|row| row.cells.iter().map(move |cell| (row.number(), *cell)))
                .collect();
            all.reverse();
            all.sort_by_key(|(row, cell)| (*row, cell.col));
            all.dedup_by_key(|(row, cell)| (*row, cell.col));
            (self.rows, self.cells, self.in_order) = (Vec::new(), Vec::new(), true);
            for (number, cell) in all {
                if self.rows.last().is_none_or(|last| last.number != number) {
                    self.rows.push(RowHead {
                        number,
                        start: self.cells.len() as u32,
                        line: 0,
                        fields: 0,
                    });
                }
                self.cells.push(cell);
            }
        }
        self.cells.shrink_to_fit();
        self.text.shrink_to_fit();
        self
    }

    /// A copy with rows and columns swapped, whose locations are still those of the saved sheet.
    pub(crate) fn transposed(self: &Arc<Self>) -> Result<Self, Box<Finding>> {
        let mut turned = self.emptied();
        for row in self.rows() {
            row.cells()
                .try_for_each(|(col, cell)| turned.push(col.0.into(), row.number(), cell))?;
        }
        turned.upright = Some(self.clone());
        Ok(turned.finish())
    }

    /// The grid as it was saved.
    pub(crate) fn upright(&self) -> &Self {
        self.upright.as_deref().unwrap_or(self)
    }

    pub(crate) fn is_transposed(&self) -> bool {
        self.upright.is_some()
    }

    /// The rows that hold something, top to bottom.
    pub(crate) fn rows(
        &self,
    ) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        (0..self.rows.len() as u32).map(|at| self.row(RowAt(at)))
    }

    #[inline]
    pub(crate) fn row(&self, at: RowAt) -> Row<'_> {
        let head = &self.rows[at.0 as usize];
        let end = self
            .rows
            .get(at.0 as usize + 1)
            .map_or(self.cells.len(), |next| next.start as usize);
        Row {
            grid: self,
            at,
            cells: &self.cells[head.start as usize..end],
        }
    }

    /// The row with this number, counted from 0, if it holds something.
    pub(crate) fn numbered(&self, number: u32) -> Option<Row<'_>> {
        self.rows
            .binary_search_by_key(&number, |head| head.number)
            .ok()
            .map(|at| self.row(RowAt(at as u32)))
    }

    /// The location of the sheet as a whole.
    pub(crate) fn whole(&self) -> Location {
        Location {
            sheet: self.sheet.clone(),
            ..Location::file(&self.file)
        }
    }

    #[inline(always)]
    fn cell(&self, stored: &Stored) -> Cell<'_> {
        let [low, high] = stored.payload;
        let bits = u64::from(low) | u64::from(high) << 32;
        let text = || &self.text[low as usize..low as usize + high as usize];
        match stored.kind {
            Kind::Text => Cell::Text(text()),
            Kind::Error => Cell::Error(text()),
            Kind::Number(look) => Cell::Number(f64::from_bits(bits), look),
            Kind::Bool => Cell::Bool(bits != 0),
            Kind::Date => Cell::Date(DateTime(bits as i64)),
            Kind::Time => Cell::Time(bits as i64),
            Kind::Uncalculated => Cell::Uncalculated,
        }
    }
}

/// A row that holds something.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) at: RowAt,
    cells: &'a [Stored],
}

impl<'a> Row<'a> {
    fn head(self) -> RowHead {
        self.grid.rows[self.at.0 as usize]
    }

    /// Counted from 0.
    pub(crate) fn number(self) -> u32 {
        self.head().number
    }

    /// How many fields it has, if it is a row of a text file.
    pub(crate) fn fields(self) -> Option<u16> {
        Some(self.head().fields).filter(|fields| *fields > 0)
    }

    #[inline]
    pub(crate) fn get(self, col: Col) -> Cell<'a> {
        // In a row without gaps a cell's position is its column.
        let found = self
            .cells
            .get(usize::from(col.0))
            .filter(|cell| cell.col == col);
        let found = found.or_else(|| {
            self.cells
                .binary_search_by_key(&col, |cell| cell.col)
                .ok()
                .map(|at| &self.cells[at])
        });
        found.map_or(Cell::Empty, |stored| self.grid.cell(stored))
    }

    /// Its stored cells, left to right.
    pub(crate) fn cells(self) -> impl DoubleEndedIterator<Item = (Col, Cell<'a>)> + Clone {
        self.cells
            .iter()
            .map(move |stored| (stored.col, self.grid.cell(stored)))
    }

    /// The cells in which its author sees something.
    pub(crate) fn filled(self) -> impl DoubleEndedIterator<Item = (Col, Cell<'a>)> + Clone {
        self.cells().filter(|(_, cell)| !cell.is_blank())
    }

    pub(crate) fn locate(self, col: Col) -> Location {
        if let Some(upright) = &self.grid.upright {
            let cell = Address {
                row: col.0.into(),
                col: Col(self.number() as u16),
            };
            let saved = upright.numbered(cell.row).map(|row| row.locate(cell.col));
            return saved.unwrap_or_else(|| Location {
                cell: Some(cell),
                ..upright.whole()
            });
        }
        let line = Some(self.head().line)
            .filter(|line| *line > 0)
            .map(|first| {
                let before = self.cells().take_while(|(held, _)| *held < col);
                first
                    + before
                        .map(|(_, cell)| super::delimited::line_breaks(cell.shown().as_bytes()))
                        .sum::<u32>()
            });
        Location {
            cell: Some(Address {
                row: self.number(),
                col,
            }),
            line,
            ..self.grid.whole()
        }
    }
}

impl Grid {
    /// A copy in which the cells under a merge are empty, as they look, or repeat the merge's value.
    pub(crate) fn unmerged(&self, fill: bool) -> Result<Self, Box<Finding>> {
        let mut copy = self.emptied();
        let mut waiting: Vec<&Merge> = self.merges.iter().collect();
        waiting.sort_by_key(|merge| std::cmp::Reverse(*merge.rows.start()));
        let mut open: Vec<&Merge> = Vec::new();
        for row in self.rows() {
            while let Some(merge) = waiting.pop_if(|merge| *merge.rows.start() <= row.number()) {
                open.push(merge);
            }
            open.retain(|merge| *merge.rows.end() >= row.number());
            let covered = |col: Col| {
                open.iter().any(|merge| {
                    merge.cols.contains(&col.0)
                        && (row.number(), col.0) != (*merge.rows.start(), *merge.cols.start())
                })
            };
            let mut visible: Vec<(Col, Cell<'_>)> =
                row.cells().filter(|(col, _)| !covered(*col)).collect();
            // A row that holds nothing of its own stays blank, however far a merge reaches.
            if fill && !visible.is_empty() {
                for merge in &open {
                    let value = self
                        .numbered(*merge.rows.start())
                        .map_or(Cell::Empty, |top| top.get(Col(*merge.cols.start())));
                    visible.extend(merge.cols.clone().map(|col| (Col(col), value)));
                }
                visible.sort_by_key(|(col, _)| *col);
                visible.dedup_by_key(|(col, _)| *col);
            }
            visible
                .into_iter()
                .try_for_each(|(col, cell)| copy.push(row.number(), col.0.into(), cell))?;
        }
        copy.merges.clone_from(&self.merges);
        Ok(copy.finish())
    }
}
