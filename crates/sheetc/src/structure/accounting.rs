//! Accounts for every filled cell of a sheet: what is not read is a memo by a rule, or gets a note.
//!
//! The rules are those of "Cells that are not read" in `docs/reading-cells.md`. The matches on roles
//! have no catch-all arm, so a new role does not compile until it is accounted for here.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::record_likeness::looks_like_a_record;
use super::region::Region;
use super::role::{CellRole, RowRole};
use super::shared_sheet::{LeftoverCell, SharedSheet, saved_address};
use super::span::RowSpan;
use crate::diagnostic::facts::leftover_cells::{LeftoverCells, LeftoverPlace};
use crate::diagnostic::{Address, Col, Finding};
use crate::sheet::Row;

/// Who said where a region's headers are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LayoutOrigin {
    /// A project file gives their row.
    StatedRow,
    /// A project file gives their names.
    StatedNames,
    /// Nobody, so nobody has said that anything is a memo.
    Inferred,
}

/// A column whose value has parts, of which more may have been typed in the cells after it.
pub(crate) struct CompoundColumn {
    pub(crate) name: Arc<str>,
    pub(crate) last_col: Col,
    /// Whether `span = true` would make it take those cells.
    pub(crate) can_span: bool,
}

/// The accounting of one region of a sheet.
pub(crate) struct Accounting<'a> {
    pub(crate) region: &'a Region,
    pub(crate) origin: LayoutOrigin,
    pub(crate) compounds: Vec<CompoundColumn>,
    /// The cells at which a finding already says that a row or a column is not read.
    pub(crate) reported: &'a HashSet<Address>,
}

/// The cells that share a note.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CellGroup {
    AboveHeaders,
    RecordsAboveHeaders,
    BelowHeaders,
    Comments,
    /// Under the header in this column.
    Column(Col),
    /// In neighbouring columns with no header, from this one on.
    Headerless(Col),
    /// The same, in rows that have nothing else.
    AloneInRow(Col),
}

struct Tally {
    first: LeftoverCell,
    count: usize,
}

impl Accounting<'_> {
    /// A note for each group of leftover cells that no rule makes memos.
    pub(crate) fn notes(&self, leftovers: &[LeftoverCell]) -> Vec<Finding> {
        let blocks = headerless_blocks(leftovers);
        let mut tallies: BTreeMap<CellGroup, Tally> = BTreeMap::new();
        for in_row in leftovers.chunk_by(|a, b| a.row == b.row) {
            let row = self.region.grid().row(in_row[0].row);
            let of_row = self.group_of_row(row);
            for &first in in_row {
                let group = match first.role {
                    CellRole::Header | CellRole::Value => None,
                    // The cells under it are what is lost.
                    CellRole::UnreadHeader => None,
                    // Its column has one warning for all such cells.
                    CellRole::Surplus => None,
                    CellRole::UnreadValue => self.group_under_header(first.col),
                    CellRole::Headerless => self.group_of_headerless(in_row, blocks[&first.col]),
                    CellRole::InRow(_) => of_row,
                };
                if let Some(group) = group {
                    let tally = tallies.entry(group).or_insert(Tally { first, count: 0 });
                    tally.count += 1;
                }
            }
        }
        tallies
            .iter()
            .filter_map(|(group, tally)| self.note(*group, tally))
            .collect()
    }

    fn is_inferred(&self) -> bool {
        self.origin == LayoutOrigin::Inferred
    }

    /// The group of a row that holds neither headers nor data, unless it needs no note.
    fn group_of_row(&self, row: Row<'_>) -> Option<CellGroup> {
        let group = match self.region.row_role(row.at) {
            // Their cells are judged one by one.
            RowRole::Headers | RowRole::Record | RowRole::Unread => return None,
            // Another table reads it, or else `load` reports that none does.
            RowRole::LeftToOthers => return None,
            // Each is a `skipped-row`.
            RowRole::Types | RowRole::RepeatedHeaders | RowRole::Skipped(_) => return None,
            RowRole::Title if self.is_inferred() => CellGroup::AboveHeaders,
            RowRole::Title if self.is_stray_record(row) => CellGroup::RecordsAboveHeaders,
            RowRole::Description if self.is_inferred() => CellGroup::BelowHeaders,
            RowRole::Comment if self.is_inferred() => CellGroup::Comments,
            RowRole::Title | RowRole::Description | RowRole::Comment => return None,
        };
        let is_reported = row.cols().any(|col| self.is_reported(row, col));
        (!is_reported).then_some(group)
    }

    /// Whether a row above the headers may be a record that sorting or pasting has put there.
    fn is_stray_record(&self, row: Row<'_>) -> bool {
        self.origin == LayoutOrigin::StatedNames
            && self.region.outline.comment_marker(row).is_none()
            && looks_like_a_record(self.region, row)
    }

    /// With a project file, a header that is not read is a stated memo or has a finding of its own.
    fn group_under_header(&self, col: Col) -> Option<CellGroup> {
        self.is_inferred().then_some(CellGroup::Column(col))
    }

    /// `block` is the first of the neighbouring headerless columns.
    fn group_of_headerless(&self, in_row: &[LeftoverCell], block: Col) -> Option<CellGroup> {
        let row = in_row[0].row;
        // Such a row is `malformed-csv`.
        if self.region.is_shifted(RowSpan::one(row)) {
            return None;
        }
        if self.is_inferred() || self.compound_before(block).is_some() {
            return Some(CellGroup::Headerless(block));
        }
        let is_alone = self.region.row_role(row) == RowRole::Unread
            && in_row.len() == self.region.grid().row(row).filled().count()
            && in_row.iter().all(|cell| cell.role == CellRole::Headerless);
        is_alone.then_some(CellGroup::AloneInRow(block))
    }

    fn compound_before(&self, col: Col) -> Option<&CompoundColumn> {
        let before = Col(col.0.checked_sub(1)?);
        let mut compounds = self.compounds.iter();
        compounds.find(|compound| compound.last_col == before)
    }

    fn is_reported(&self, row: Row<'_>, col: Col) -> bool {
        self.reported.contains(&saved_address(row, col))
    }

    fn note(&self, group: CellGroup, tally: &Tally) -> Option<Finding> {
        let row = self.region.grid().row(tally.first.row);
        if self.is_reported(row, tally.first.col) {
            return None;
        }
        let place = match group {
            CellGroup::AboveHeaders => LeftoverPlace::AboveHeaders,
            CellGroup::RecordsAboveHeaders => LeftoverPlace::RecordsAboveHeaders,
            CellGroup::BelowHeaders => LeftoverPlace::BelowHeaders,
            CellGroup::Comments => LeftoverPlace::Comments,
            CellGroup::Column(col) => self.place_under_header(col)?,
            CellGroup::Headerless(block) => self.place_of_headerless(block),
            CellGroup::AloneInRow(_) => LeftoverPlace::AloneInRow,
        };
        Some(note_at(row, tally.first.col, place, tally.count))
    }

    /// There is none if the header has a finding of its own.
    fn place_under_header(&self, col: Col) -> Option<LeftoverPlace> {
        let leaves = self.region.outline.headers.leaves();
        let Some(header) = leaves.iter().find(|header| header.cols.contains(col)) else {
            return Some(LeftoverPlace::Headerless);
        };
        if self.is_reported(self.region.grid().row(header.row), header.col()) {
            return None;
        }
        let header = header.typed.trim().to_owned();
        Some(LeftoverPlace::LeftOutColumn { header })
    }

    fn place_of_headerless(&self, block: Col) -> LeftoverPlace {
        match self.compound_before(block) {
            Some(compound) if compound.can_span && !self.is_inferred() => {
                let column = compound.name.clone();
                LeftoverPlace::AfterCompound { column }
            }
            _ => LeftoverPlace::Headerless,
        }
    }
}

/// The first column of the block that each headerless column is in.
fn headerless_blocks(leftovers: &[LeftoverCell]) -> BTreeMap<Col, Col> {
    let mut blocks = BTreeMap::new();
    for cell in leftovers {
        if cell.role == CellRole::Headerless {
            blocks.insert(cell.col, cell.col);
        }
    }
    let cols: Vec<Col> = blocks.keys().copied().collect();
    for block in cols.chunk_by(|left, right| left.0 + 1 == right.0) {
        blocks.extend(block.iter().map(|col| (*col, block[0])));
    }
    blocks
}

/// A note for the cells that merges hide, and one for those outside every range.
pub(crate) fn notes_outside_regions(sheet: &SharedSheet<'_>) -> Vec<Finding> {
    let mut hidden = Vec::new();
    let mut outside = Vec::new();
    let cells = sheet.cells_in_no_region();
    let mut merges = sheet.saved.merge_sweep();
    for in_row in cells.chunk_by(|(a, _), (b, _)| a.at == b.at) {
        let crossing = merges.advance_to(in_row[0].0.number());
        for &(row, col) in in_row {
            let mut crossing = crossing.iter();
            match crossing.find(|merge| merge.hides(row.address(col))) {
                // Some programs copy a merge's value into all its cells.
                Some(merge) if sheet.saved.cell_at(merge.anchor()) == row.get(col) => {}
                Some(_) => hidden.push((row, col)),
                None => outside.push((row, col)),
            }
        }
    }
    let mut notes = Vec::new();
    for (cells, place) in [
        (hidden, LeftoverPlace::UnderMerge),
        (outside, LeftoverPlace::OutsideRanges),
    ] {
        if let Some(&(row, col)) = cells.first() {
            notes.push(note_at(row, col, place, cells.len()));
        }
    }
    notes
}

fn note_at(row: Row<'_>, col: Col, place: LeftoverPlace, count: usize) -> Finding {
    let first = row.get(col).shown().into_owned();
    let fact = LeftoverCells {
        place,
        first: first.clone(),
        count,
    };
    Finding::new(fact, row.locate(col)).with_value(first)
}
