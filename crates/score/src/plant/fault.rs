//! A planted fault: the edit that makes it, and the cells at which a finding counts.

use serde::Serialize;

use crate::set::{Cell, Place, Set, SheetId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    HeaderSlip,
    KeySlip,
    ReferenceSlip,
    CategorySlip,
    TwinKey,
    StrayRow,
    SwappedRange,
}

impl FaultKind {
    pub const ALL: [Self; 7] = [
        Self::HeaderSlip,
        Self::KeySlip,
        Self::ReferenceSlip,
        Self::CategorySlip,
        Self::TwinKey,
        Self::StrayRow,
        Self::SwappedRange,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::HeaderSlip => "header slip",
            Self::KeySlip => "key slip",
            Self::ReferenceSlip => "reference slip",
            Self::CategorySlip => "category slip",
            Self::TwinKey => "twin key",
            Self::StrayRow => "stray row",
            Self::SwappedRange => "swapped range",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Overwrite {
    pub column: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Overwrite(Vec<Overwrite>),
    InsertAbove(Vec<Cell>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub sheet: SheetId,
    pub row: usize,
    pub edit: Edit,
    /// Cells besides the edited ones that show the fault: the rows of twins, or the cells that refer
    /// to a slipped key.
    pub witnesses: Vec<Place>,
}

impl Fault {
    pub fn in_cell(kind: FaultKind, sheet: SheetId, row: usize, overwrite: Overwrite) -> Self {
        Self {
            kind,
            sheet,
            row,
            edit: Edit::Overwrite(vec![overwrite]),
            witnesses: Vec::new(),
        }
    }

    pub fn plant(&self, set: &mut Set) {
        let sheet = set.edit(self.sheet);
        match &self.edit {
            Edit::InsertAbove(cells) => sheet.insert(self.row, cells.clone()),
            Edit::Overwrite(cells) => {
                for cell in cells {
                    sheet.set(self.row, cell.column, &cell.text);
                }
            }
        }
    }

    /// The cells at which a finding counts.
    pub fn places(&self) -> Vec<Place> {
        let mut places = self.witnesses.clone();
        match &self.edit {
            Edit::Overwrite(cells) => {
                let columns = cells.iter().map(|cell| self.sheet.column(cell.column));
                places.extend(columns.map(|column| column.at(self.row)));
            }
            Edit::InsertAbove(cells) => {
                let columns = (0..cells.len()).map(|index| self.sheet.column(index));
                places.extend(columns.map(|column| Place { column, row: None }));
            }
        }
        places
    }

    /// Says where it is and what it changes in the set before planting.
    pub fn describe(&self, set: &Set, header_row: usize) -> String {
        let sheet = set.sheet(self.sheet);
        match &self.edit {
            Edit::InsertAbove(cells) => {
                let texts: Vec<_> = cells.iter().map(|cell| cell.text.as_str()).collect();
                let name = set.sheet_name(self.sheet);
                format!("{name} above row {}: {:?}", self.row + 1, texts.join(","))
            }
            Edit::Overwrite(cells) => {
                let changes = cells.iter().map(|cell| {
                    let place = set.place_name(self.sheet.column(cell.column).at(self.row));
                    let header = sheet.text(header_row, cell.column);
                    let before = sheet.text(self.row, cell.column);
                    format!("{place} ({header}): {before:?} became {:?}", cell.text)
                });
                changes.collect::<Vec<_>>().join("; ")
            }
        }
    }
}
