//! A sheet with all the regions that lie in it, and the filled cells that none of them reads.

use super::region::Region;
use super::role::{CellRole, RowRole};
use crate::diagnostic::{Address, Col};
use crate::sheet::{Grid, Row, RowAt};

pub(crate) struct SharedSheet<'a> {
    /// The sheet as it was saved, before any region arranged it.
    pub(crate) saved: &'a Grid,
    pub(crate) regions: Vec<&'a Region>,
}

/// A filled cell in a region's grid that is neither a header nor a value of any region.
#[derive(Clone, Copy)]
pub(crate) struct LeftoverCell {
    pub(crate) row: RowAt,
    pub(crate) col: Col,
    pub(crate) role: CellRole,
}

/// How much a region makes of a cell. A cell belongs to the first region that makes most of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    InOtherRow,
    AmongColumns,
    Read,
}

impl Claim {
    fn of(role: CellRole) -> Self {
        match role {
            CellRole::Header | CellRole::Value => Self::Read,
            CellRole::UnreadHeader
            | CellRole::UnreadValue
            | CellRole::Surplus
            | CellRole::Headerless => Self::AmongColumns,
            CellRole::InRow(_) => Self::InOtherRow,
        }
    }
}

impl<'a> SharedSheet<'a> {
    /// The leftover cells that belong to the region at a position, row after row.
    pub(crate) fn leftovers(&self, position: usize) -> Vec<LeftoverCell> {
        let mut cells = unread_by(self.regions[position]);
        if self.regions.len() > 1 {
            cells.retain(|cell| self.belongs_to(position, *cell));
        }
        cells
    }

    /// The filled cells of the saved sheet that are outside every range, or hidden under a merge.
    pub(crate) fn cells_in_no_region(&self) -> Vec<(Row<'a>, Col)> {
        let mut grids = self.regions.iter().map(|region| region.grid().upright());
        if grids.any(|grid| std::ptr::eq(grid, self.saved)) {
            return Vec::new();
        }
        let mut cells = Vec::new();
        for row in self.saved.rows() {
            let grids = self.regions.iter().map(|region| region.grid().upright());
            let kept: Vec<Row<'_>> = grids
                .filter_map(|grid| grid.numbered(row.number()))
                .collect();
            for (col, cell) in row.filled() {
                if kept.iter().all(|kept| kept.get(col) != cell) {
                    cells.push((row, col));
                }
            }
        }
        cells
    }

    fn belongs_to(&self, position: usize, cell: LeftoverCell) -> bool {
        let row = self.regions[position].grid().row(cell.row);
        let address = saved_address(row, cell.col);
        let own = Some(Claim::of(cell.role));
        let claim = |region: &&Region| role_at(region, address).map(Claim::of);
        let earlier = &self.regions[..position];
        let later = &self.regions[position + 1..];
        earlier.iter().all(|region| claim(region) < own)
            && later.iter().all(|region| claim(region) <= own)
    }
}

/// The one pass over a region. In a record it looks only at the columns of the cells that are read.
fn unread_by(region: &Region) -> Vec<LeftoverCell> {
    let mut cells = Vec::new();
    let mut roles_in_records: Vec<CellRole> = Vec::new();
    for row in region.grid().rows() {
        let is_record = region.row_role(row.at) == RowRole::Record;
        for col in row.cols() {
            let role = if is_record {
                role_in_record(region, row.at, col, &mut roles_in_records)
            } else {
                region.cell_role(row.at, col)
            };
            if Claim::of(role) != Claim::Read && !row.get(col).is_blank() {
                let row = row.at;
                cells.push(LeftoverCell { row, col, role });
            }
        }
    }
    cells
}

/// A column has one role in all records, so `known` keeps it.
#[inline]
fn role_in_record(region: &Region, row: RowAt, col: Col, known: &mut Vec<CellRole>) -> CellRole {
    while known.len() <= usize::from(col.0) {
        known.push(region.cell_role(row, Col(known.len() as u16)));
    }
    known[usize::from(col.0)]
}

/// The role of a cell of the saved sheet, if the region has that cell.
fn role_at(region: &Region, address: Address) -> Option<CellRole> {
    let grid = region.grid();
    let own = if grid.is_transposed() {
        swapped(address)
    } else {
        address
    };
    let row = grid.numbered(own.row)?;
    (!row.get(own.col).is_blank()).then(|| region.cell_role(row.at, own.col))
}

/// Where a cell of a region's grid is in the saved sheet.
pub(super) fn saved_address(row: Row<'_>, col: Col) -> Address {
    if row.grid.is_transposed() {
        swapped(row.address(col))
    } else {
        row.address(col)
    }
}

fn swapped(address: Address) -> Address {
    Address {
        row: address.col.0.into(),
        col: Col(u16::try_from(address.row).unwrap_or(u16::MAX)),
    }
}
