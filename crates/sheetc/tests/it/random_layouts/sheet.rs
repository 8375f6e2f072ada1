//! A sheet that is being made up, before it has a file format.

use std::collections::BTreeMap;
use std::fmt;

/// Counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub row: u16,
    pub col: u16,
}

impl Place {
    pub fn right(self, cols: u16) -> Self {
        let col = self.col + cols;
        Self { col, ..self }
    }

    pub fn down(self, rows: u16) -> Self {
        let row = self.row + rows;
        Self { row, ..self }
    }

    pub fn transposed(self) -> Self {
        Self {
            row: self.col,
            col: self.row,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Merge {
    pub first: Place,
    pub last: Place,
}

impl Merge {
    pub fn covers(self, place: Place) -> bool {
        (self.first.row..=self.last.row).contains(&place.row)
            && (self.first.col..=self.last.col).contains(&place.col)
    }
}

#[derive(Clone, Default)]
pub struct Sheet {
    /// A text of digits is saved as a number.
    pub cells: BTreeMap<Place, String>,
    pub merges: Vec<Merge>,
}

impl Sheet {
    pub fn set(&mut self, place: Place, text: &str) {
        if !text.is_empty() {
            self.cells.insert(place, text.to_owned());
        }
    }

    /// Sets a header that is merged over some columns.
    pub fn set_merged(&mut self, first: Place, width: u16, text: &str) {
        self.set(first, text);
        if width > 1 {
            let last = first.right(width - 1);
            self.merges.push(Merge { first, last });
        }
    }

    pub fn filled(&self) -> Vec<Place> {
        self.cells.keys().copied().collect()
    }

    pub fn text(&self, place: Place) -> &str {
        self.cells.get(&place).map_or("", String::as_str)
    }

    /// Every place up to the last that is filled or merged, row by row.
    pub fn rows(&self) -> Vec<Vec<Place>> {
        let merge_ends = self.merges.iter().map(|merge| merge.last);
        let places: Vec<Place> = self.cells.keys().copied().chain(merge_ends).collect();
        let last_row = places.iter().map(|place| place.row).max().unwrap_or(0);
        let last_col = places.iter().map(|place| place.col).max().unwrap_or(0);
        (0..=last_row)
            .map(|row| (0..=last_col).map(|col| Place { row, col }).collect())
            .collect()
    }

    pub fn transposed(&self) -> Self {
        let cells = self.cells.iter();
        let merges = self.merges.iter().map(|merge| Merge {
            first: merge.first.transposed(),
            last: merge.last.transposed(),
        });
        Self {
            cells: cells
                .map(|(place, text)| (place.transposed(), text.clone()))
                .collect(),
            merges: merges.collect(),
        }
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            let texts: Vec<&str> = row.into_iter().map(|place| self.text(place)).collect();
            writeln!(f, "{}", texts.join(" | "))?;
        }
        Ok(())
    }
}
