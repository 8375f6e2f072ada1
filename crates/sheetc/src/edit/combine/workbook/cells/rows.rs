//! Writes the rows of a combined sheet. A row of ours in which nothing changes keeps its bytes.

use std::fmt::Write;

use super::cell_xml::CellWriter;
use super::compare::CellView;
use super::formulas::{SharedFormulas, has_moved_formulas, is_broken};
use super::lines::{ROW, write_attribute};
use super::outcomes::{Outcome, Outcomes, RowOutcomes, Source};
use super::row_view::{OwnRow, RowView};
use crate::diagnostic::Address;
use crate::edit::combine::axis::address;
use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Side, Version};
use crate::edit::combine::workbook::formula::{Block, LAST_COLUMN};
use crate::edit::combine::workbook::output::{Output, Topic};

use crate::edit::combine::workbook::sources::TabSources;

#[derive(Default)]
pub(crate) struct WrittenRows {
    pub(crate) xml: String,
    /// Whether they differ from ours.
    pub(crate) has_changed: bool,
    /// Whether formulas are in other cells than ours.
    pub(crate) has_moved_formulas: bool,
    pub(crate) has_stale_results: bool,
    /// The cells that they list.
    pub(crate) extent: Option<Block>,
}

/// The elements get this prefix.
pub(crate) fn write_rows(
    tab: &TabSources<'_>,
    outcomes: &Outcomes<'_>,
    prefix: &str,
    output: &mut Output<'_>,
) -> WrittenRows {
    let mut writer = RowWriter {
        tab,
        cells: CellWriter::new(tab, prefix),
        prefix,
        shared: SharedFormulas::new(tab, outcomes),
        written: WrittenRows::default(),
        output,
    };
    let own_len = tab.sheets.ours.map_or(0, |sheet| sheet.data.len());
    writer.written.xml.reserve(own_len + own_len / 8);
    let mut copied = 0;
    for row in &outcomes.rows {
        let len = writer.written.xml.len();
        if writer.row(row) {
            copied += 1;
        } else {
            writer.written.has_changed |= writer.written.xml.len() > len;
        }
    }
    let mut written = writer.written;
    written.has_changed |= copied != tab.sheets.ours.map_or(0, |sheet| sheet.rows.len());
    written.has_stale_results = writer.cells.has_stale_results;
    written.has_moved_formulas = has_moved_formulas(tab, outcomes);
    written
}

/// What a row's tag says besides its number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    Bare,
    Ours,
    Changed,
}

struct RowWriter<'w, 'o> {
    tab: &'w TabSources<'w>,
    cells: CellWriter<'w>,
    prefix: &'w str,
    shared: SharedFormulas,
    written: WrittenRows,
    output: &'w mut Output<'o>,
}

impl RowWriter<'_, '_> {
    fn topic(&self, cell: Address, subject: Subject) -> Topic {
        Topic {
            tab: Some(self.tab.aligned.index),
            cell: Some(cell),
            subject,
        }
    }

    /// Tells whether it is a row of ours, byte for byte.
    fn row(&mut self, outcomes: &RowOutcomes<'_>) -> bool {
        let view = RowView::new(self.tab, outcomes.number);
        let start = self.written.xml.len();
        let opening = self.open_row(&view);
        let start_of_cells = self.written.xml.len();
        let own = view.versions.ours.and_then(|own| Some((own, own.row?)));
        let has_columns_in_place = own.is_some_and(|(own, row)| {
            let is_in_place = |col: u32| own.columns.position(col) == Some(col);
            (row.has_addresses || self.is_unmoved())
                && own.cells().iter().all(|cell| is_in_place(cell.col.into()))
        });
        let mut is_as_ours = has_columns_in_place
            && opening != Opening::Changed
            && own.is_some_and(|(own, _)| own.number == view.number);
        let is_plain = outcomes.cells.is_empty() && !outcomes.has_new_looks;
        match own {
            Some((own, _)) if is_plain && is_as_ours => self.extend_extent_by(&view, &own),
            Some((own, _)) if is_plain => self.move_cells(&view, &own),
            _ => is_as_ours &= self.cells(&view, outcomes),
        }
        let xml = &mut self.written.xml;
        match own {
            Some((own, row)) if is_as_ours => {
                xml.truncate(start);
                xml.push_str(&own.sheet.xml[row.range.clone()]);
            }
            None if opening == Opening::Bare && xml.len() == start_of_cells => xml.truncate(start),
            _ => xml.extend(["</", self.prefix, "row>"]),
        }
        is_as_ours
    }

    fn open_row(&mut self, view: &RowView<'_>) -> Opening {
        let lines = view.versions.map(|own| {
            let own = own.as_ref()?;
            Some(
                own.row
                    .map_or("", |row| &own.sheet.xml[row.attributes.clone()]),
            )
        });
        let topic = self.topic(address(view.number, 0), Subject::Row);
        let combined = ROW.combine(lines, self.tab, &topic, self.output);
        let xml = &mut self.written.xml;
        let _ = write!(xml, "<{}row r=\"{}\"", self.prefix, view.number + 1);
        let bare_len = xml.len();
        for (key, value) in combined.iter().flatten() {
            write_attribute(xml, key, value);
        }
        for (key, value) in ROW.own(
            lines
                .ours
                .filter(|_| combined.is_none())
                .unwrap_or_default(),
        ) {
            write_attribute(xml, key, value);
        }
        let is_bare = xml.len() == bare_len;
        xml.push('>');
        match combined {
            Some(_) => Opening::Changed,
            None if is_bare => Opening::Bare,
            None => Opening::Ours,
        }
    }

    /// Writes our cells with nothing new but their addresses.
    fn move_cells(&mut self, view: &RowView<'_>, own: &OwnRow<'_>) {
        let cells = own.cells().iter();
        let moved = cells.filter_map(|cell| Some((own.columns.position(cell.col.into())?, cell)));
        let mut moved: Vec<_> = moved.filter(|(col, _)| *col <= LAST_COLUMN).collect();
        moved.sort_by_key(|(col, _)| *col);
        for (col, cell) in &moved {
            let place = address(view.number, *col);
            self.cells
                .copy(&mut self.written.xml, own.sheet, cell, place, None);
        }
        let ends = [moved.first(), moved.last()].into_iter().flatten();
        ends.for_each(|(col, _)| self.extend_extent(address(view.number, *col)));
    }

    /// Tells whether all are as in our sheet, but for their addresses.
    fn cells(&mut self, view: &RowView<'_>, outcomes: &RowOutcomes<'_>) -> bool {
        let mut columns = view.listed_columns();
        columns.extend(
            outcomes
                .cells
                .iter()
                .map(|own| u32::from(own.address.col.0)),
        );
        columns.sort();
        columns.dedup();
        let mut are_ours = true;
        for col in columns {
            let len = self.written.xml.len();
            are_ours &= self.cell(&view.cell(col), outcomes.at(col));
            if self.written.xml.len() > len {
                self.extend_extent(address(view.number, col));
            }
        }
        are_ours
    }

    fn is_unmoved(&self) -> bool {
        let axes = self.tab.aligned.axes(Version::Ours);
        axes.is_some_and(|axes| axes.is_unmoved())
    }

    fn extend_extent_by(&mut self, view: &RowView<'_>, own: &OwnRow<'_>) {
        for cell in [own.cells().first(), own.cells().last()]
            .into_iter()
            .flatten()
        {
            self.extend_extent(address(view.number, cell.col.into()));
        }
    }

    fn extend_extent(&mut self, cell: Address) {
        let extent = self.written.extent.get_or_insert(Block::single(cell));
        extent.bottom = cell.row;
        extent.left = extent.left.min(cell.col.0.into());
        extent.right = extent.right.max(cell.col.0.into());
    }

    /// Tells whether it is as in our sheet, but for its address.
    fn cell(&mut self, view: &CellView<'_>, outcome: Option<&Outcome<'_>>) -> bool {
        let (taken, is_disputed) = view.taken_aspects();
        if is_disputed {
            let topic = self.topic(view.address, Subject::Look);
            self.output.report(topic, Cause::BothChanged);
        }
        let own_style = view.cells.ours.map(|own| own.style);
        let style = match view.cells.theirs {
            Some(theirs) if !taken.is_empty() => {
                self.output
                    .styles
                    .style(own_style.unwrap_or(0), theirs.style, taken)
            }
            _ => own_style.unwrap_or(0),
        };
        if outcome.is_some_and(|outcome| is_broken(self.tab, view, outcome)) {
            let topic = self.topic(view.address, Subject::Formula);
            self.output.report(topic, Cause::CellsGone);
        }
        let keeps_element = outcome.is_some_and(|outcome| self.shared.keeps_element(view, outcome));
        let keeps_content = outcome.is_none_or(|outcome| {
            outcome.source == Source::Side(Side::Ours)
                && (outcome.formula.is_none()
                    || (keeps_element && self.cells.keeps_result(view, outcome)))
        });
        let xml = &mut self.written.xml;
        let listed = view.cells.ours.and_then(|own| Some((own.sheet, own.cell?)));
        let keeps_style = own_style == Some(style);
        match (listed, outcome) {
            (None, _) if keeps_content && (keeps_style || view.cells.theirs.is_none()) => {}
            (Some((sheet, cell)), _) if keeps_content => {
                let new_style = (!keeps_style).then_some(style);
                self.cells.copy(xml, sheet, cell, view.address, new_style);
                return keeps_style;
            }
            _ => {
                self.cells.write(xml, view, outcome, style, keeps_element);
                return false;
            }
        }
        true
    }
}
