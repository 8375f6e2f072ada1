//! Where a cell is in the saved file: its address and, in a text file, its line.

use super::row::Row;
use super::storage::{Grid, MultilineCell};
use crate::diagnostic::{Address, Col, Location};
use crate::sheet::lines::line_breaks;

impl Row<'_> {
    pub(crate) fn locate(self, col: Col) -> Location {
        if col == Col::FILE_NAME {
            return Location::file(&self.grid.file);
        }
        if col == Col::SHEET_NAME {
            return self.grid.whole();
        }
        if let Some(upright) = &self.grid.upright {
            let saved = Address {
                row: col.0.into(),
                col: Col(self.number() as u16),
            };
            return upright.locate(saved);
        }
        // Line breaks in the cells that were cut off count too.
        if let Some(crop) = &self.grid.crop {
            return crop.whole_sheet.locate(self.address(col));
        }
        Location {
            cell: Some(self.address(col)),
            line: self.line_of(col),
            ..self.grid.whole()
        }
    }

    /// Each line break in a quoted field moves the fields after it a line down.
    fn line_of(self, col: Col) -> Option<u32> {
        let first_line = self.head().line;
        if first_line == 0 {
            return None;
        }
        let grid = self.grid;
        let multiline = grid
            .multiline_cells
            .get_or_init(|| grid.find_multiline_cells());
        let place = (self.number(), col);
        let earlier =
            multiline.partition_point(|cell| (cell.address.row, cell.address.col) < place);
        match multiline[..earlier].last() {
            Some(cell) if cell.address.row == self.number() => {
                Some(first_line + cell.breaks_so_far)
            }
            _ => Some(first_line),
        }
    }
}

impl Grid {
    fn find_multiline_cells(&self) -> Vec<MultilineCell> {
        let mut multiline = Vec::new();
        // Most files have none, which one quick search shows.
        let mut texts = self.blocks.iter().map(|block| block.text.as_bytes());
        if texts.all(|text| line_breaks(text) == 0) {
            return multiline;
        }
        for row in self.rows() {
            let mut breaks_so_far = 0;
            for (col, cell) in row.cells() {
                let breaks = line_breaks(cell.shown().as_bytes());
                if breaks > 0 {
                    breaks_so_far += breaks;
                    multiline.push(MultilineCell {
                        address: row.address(col),
                        breaks_so_far,
                    });
                }
            }
        }
        multiline
    }

    fn locate(&self, address: Address) -> Location {
        match self.numbered(address.row) {
            Some(row) => row.locate(address.col),
            None => Location {
                cell: Some(address),
                ..self.whole()
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::FileName;
    use crate::sheet::cell::Cell;
    use crate::sheet::grid::builder::GridBuilder;

    #[test]
    fn a_cell_is_moved_down_only_by_the_breaks_to_its_left() {
        let records = [
            (1, ["a\nb", "c", "d\n\ne", "f"]),
            (5, ["g", "h", "i\nj", "k"]),
        ];
        let mut builder = GridBuilder::for_text_file(&FileName::new("a.csv"), b',');
        for ((line, fields), row) in records.into_iter().zip(0..) {
            for (field, col) in fields.into_iter().zip(0..) {
                builder.push(row, col, Cell::Text(field)).unwrap();
            }
            builder.end_record(row, line, fields.len());
        }
        let grid = builder.finish();
        let lines = |row: Row<'_>| [0, 1, 2, 3].map(|col| row.line_of(Col(col)).unwrap());
        let found: Vec<_> = grid.rows().map(lines).collect();
        assert_eq!(found, [[1, 2, 2, 4], [5, 5, 5, 6]]);
    }
}
