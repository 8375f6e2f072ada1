//! A sheet as a grid of cells that can be edited, and that remembers where each row came from.

/// How a file stores a cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stored {
    #[default]
    Text,
    /// A field of a text file as it was written, quotes included.
    Field(String),
    Number(f64),
    Bool(bool),
    Date(f64),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub text: String,
    pub stored: Stored,
}

impl Cell {
    pub fn from_text(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            stored: Stored::Text,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub cells: Vec<Cell>,
    /// Its index in the file as it was read. A row that was added has none.
    pub origin: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// The tab's name. A text file has none.
    pub tab: Option<String>,
    pub is_hidden: bool,
    pub rows: Vec<Row>,
    pub merges: Vec<calamine::Dimensions>,
}

impl Sheet {
    /// The cell's text, without the spaces around it.
    pub fn text(&self, row: usize, column: usize) -> &str {
        self.cell(row, column).map_or("", |cell| cell.text.trim())
    }

    pub fn cell(&self, row: usize, column: usize) -> Option<&Cell> {
        self.rows.get(row)?.cells.get(column)
    }

    pub fn texts(&self, row: usize) -> impl Iterator<Item = &str> {
        let cells = self.rows.get(row).into_iter().flat_map(|row| &row.cells);
        cells.map(|cell| cell.text.trim())
    }

    pub fn filled(&self, row: usize) -> impl Iterator<Item = &str> {
        self.texts(row).filter(|text| !text.is_empty())
    }

    /// Types over a cell. As in Excel, a number that is typed over a number is stored as one.
    pub fn set(&mut self, row: usize, column: usize, text: &str) {
        let cells = &mut self.rows[row].cells;
        if cells.len() <= column {
            cells.resize(column + 1, Cell::default());
        }
        let cell = &mut cells[column];
        cell.stored = match (&cell.stored, text.parse()) {
            (Stored::Number(_), Ok(number)) => Stored::Number(number),
            _ => Stored::Text,
        };
        cell.text = text.to_owned();
    }

    pub fn push(&mut self, cells: Vec<Cell>) {
        let origin = Some(self.rows.len());
        self.rows.push(Row { cells, origin });
    }

    /// Adds a row above `row`, and moves the merges as Excel does.
    pub fn insert(&mut self, row: usize, cells: Vec<Cell>) {
        let origin = None;
        self.rows.insert(row, Row { cells, origin });
        for merge in &mut self.merges {
            for corner in [&mut merge.start, &mut merge.end] {
                if corner.0 as usize >= row {
                    corner.0 += 1;
                }
            }
        }
    }
}
