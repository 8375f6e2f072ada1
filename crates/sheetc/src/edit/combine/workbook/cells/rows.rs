//! Writes the rows of a combined sheet. A row of ours in which nothing changes keeps its bytes.

use std::collections::HashMap;
use std::fmt::Write;

use super::cell_xml::{CellWriter, write_address};
use super::compare::{CellView, OwnCell, RowView};
use super::lines::{ROW, write_attribute};
use super::outcomes::{Outcome, Outcomes, RowOutcomes, Source};
use crate::diagnostic::Address;
use crate::edit::combine::axis::address;
use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Side, Version};
use crate::edit::combine::workbook::formula::Block;
use crate::edit::combine::workbook::output::{Output, Topic};
use crate::edit::combine::workbook::read::{FormulaKind, attributes};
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
        intact_shared: intact_shared_formulas(tab, outcomes),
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
    let unmoved = outcomes
        .all()
        .filter(|own| has_own_formula_in_place(tab, own));
    let own_count = tab.sheets.ours.map_or(0, |sheet| sheet.formulas().len());
    written.has_moved_formulas = unmoved.count() != own_count
        || outcomes.all().filter(|own| own.formula.is_some()).count() != own_count;
    written
}

fn our_cell<'a>(tab: &'a TabSources<'a>, cell: Address) -> Option<OwnCell<'a>> {
    RowView::new(tab, cell.row)
        .cell(cell.col.0.into())
        .cells
        .ours
}

fn has_own_formula_in_place(tab: &TabSources<'_>, outcome: &Outcome<'_>) -> bool {
    outcome.formula.is_some()
        && our_cell(tab, outcome.address)
            .is_some_and(|own| own.address == outcome.address && own.formula().is_some())
}

/// Whether the result has our formula, in its place and with its text.
fn keeps_formula(own: &OwnCell<'_>, outcome: &Outcome<'_>) -> bool {
    let both = own.formula().zip(outcome.formula.as_ref());
    outcome.source == Source::Side(Side::Ours)
        && own.address == outcome.address
        && both.is_some_and(|(old, new)| old.formula == new.formula)
}

/// For each of our shared formulas, whether every copy stays as it is.
fn intact_shared_formulas(tab: &TabSources<'_>, outcomes: &Outcomes<'_>) -> HashMap<u32, bool> {
    let mut lost_copies: HashMap<u32, usize> = HashMap::new();
    for formula in tab.sheets.ours.iter().flat_map(|sheet| sheet.formulas()) {
        if let FormulaKind::Shared(number) = formula.kind {
            *lost_copies.entry(number).or_default() += 1;
        }
    }
    for outcome in outcomes.all().filter(|own| own.formula.is_some()) {
        if let Some(own) = our_cell(tab, outcome.address)
            && let Some(FormulaKind::Shared(number)) = own.formula().map(|own| own.kind)
            && keeps_formula(&own, outcome)
        {
            lost_copies.entry(number).and_modify(|lost| *lost -= 1);
        }
    }
    lost_copies
        .into_iter()
        .map(|(number, lost)| (number, lost == 0))
        .collect()
}

struct RowWriter<'w, 'o> {
    tab: &'w TabSources<'w>,
    cells: CellWriter<'w>,
    prefix: &'w str,
    intact_shared: HashMap<u32, bool>,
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
        let lines = view.versions.map(|own| {
            let own = own.as_ref()?;
            Some(
                own.row
                    .map_or("", |row| &own.sheet.xml[row.attributes.clone()]),
            )
        });
        let topic = self.topic(address(outcomes.number, 0), Subject::Row);
        let new_attributes = ROW.combine(lines, self.tab.all, &topic, self.output);
        let mut columns = view.listed_columns();
        columns.extend(
            outcomes
                .cells
                .iter()
                .map(|own| u32::from(own.address.col.0)),
        );
        if !outcomes.cells.is_empty() {
            columns.sort();
            columns.dedup();
        }
        self.extend_extent(outcomes.number, &columns);

        let own = view.versions.ours.and_then(|own| Some((own, own.row?)));
        let is_in_place = own.is_some_and(|(own, row)| {
            own.number == outcomes.number
                && new_attributes.is_none()
                && (row.has_addresses || self.is_unmoved())
                && own
                    .sheet
                    .cells_of(row)
                    .iter()
                    .all(|cell| own.columns.position(cell.col.into()) == Some(cell.col.into()))
        });
        let start = self.written.xml.len();
        let xml = &mut self.written.xml;
        let _ = write!(xml, "<{}row r=\"{}\"", self.prefix, outcomes.number + 1);
        let bare_len = xml.len();
        match &new_attributes {
            Some(new) => new
                .iter()
                .for_each(|(key, value)| write_attribute(xml, key, value)),
            None => ROW
                .own(lines.ours.unwrap_or_default())
                .for_each(|(key, value)| write_attribute(xml, key, value)),
        }
        xml.push('>');
        let mut is_as_ours = is_in_place;
        match own {
            Some(_) if is_in_place && outcomes.cells.is_empty() && !outcomes.has_new_looks => {}
            _ => {
                for col in columns {
                    is_as_ours &= self.cell(&view.cell(col), outcomes.at(col));
                }
            }
        }
        let xml = &mut self.written.xml;
        match own {
            Some((own, row)) if is_as_ours => {
                xml.truncate(start);
                xml.push_str(&own.sheet.xml[row.range.clone()]);
            }
            None if xml.len() == bare_len + 1 => xml.truncate(start),
            _ => xml.extend(["</", self.prefix, "row>"]),
        }
        is_as_ours
    }

    fn is_unmoved(&self) -> bool {
        let axes = self.tab.aligned.axes(Version::Ours);
        axes.is_some_and(|axes| axes.is_unmoved())
    }

    fn extend_extent(&mut self, row: u32, columns: &[u32]) {
        let (Some(first), Some(last)) = (columns.first(), columns.last()) else {
            return;
        };
        let extent = &mut self.written.extent;
        let extent = extent.get_or_insert(Block::single(address(row, *first)));
        extent.bottom = row;
        extent.left = extent.left.min(*first);
        extent.right = extent.right.max(*last);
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
        if let Some(outcome) = outcome.filter(|own| own.formula.is_some()) {
            self.check_formula(view, outcome);
        }
        let keeps_element = outcome.is_some_and(|outcome| self.keeps_element(view, outcome));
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
                let (own_attributes, rest) = sheet.split(cell);
                xml.extend(["<", self.prefix, "c"]);
                write_address(xml, view.address);
                for (key, value) in attributes(own_attributes) {
                    if key != "r" && (key != "s" || keeps_style) {
                        write_attribute(xml, key, value);
                    }
                }
                if !keeps_style {
                    let _ = write!(xml, " s=\"{style}\"");
                }
                xml.push_str(rest);
                return keeps_style;
            }
            _ => {
                self.cells.write(xml, view, outcome, style, keeps_element);
                return false;
            }
        }
        true
    }

    /// Whether the element of our formula can stay as it is written.
    fn keeps_element(&self, view: &CellView<'_>, outcome: &Outcome<'_>) -> bool {
        let Some(own) = view.cells.ours.filter(|own| keeps_formula(own, outcome)) else {
            return false;
        };
        match own.formula().map(|own| own.kind) {
            Some(FormulaKind::Shared(number)) => self.intact_shared.get(&number) == Some(&true),
            _ => true,
        }
    }

    /// Reports a formula that the other side's changes break.
    fn check_formula(&mut self, view: &CellView<'_>, outcome: &Outcome<'_>) {
        let (Source::Side(side), Some(new)) = (outcome.source, &outcome.formula) else {
            return;
        };
        let formulas = view.cells.map(|own| own.and_then(|own| own.formula()));
        let Some(own) = formulas[side] else {
            return;
        };
        let broken = formulas.map(|own| own.map_or(0, |own| own.formula.broken_count()));
        let is_unmoved = self
            .tab
            .aligned
            .axes(side)
            .is_some_and(|axes| axes.is_unmoved());
        let is_sound = match own.kind {
            FormulaKind::DataTable(_) => is_unmoved,
            FormulaKind::Array(block) if !block.is_single() => self.stays_whole(side, block),
            _ => true,
        };
        if !is_sound || new.formula.broken_count() > broken.ours.max(broken.theirs) {
            let topic = self.topic(view.address, Subject::Formula);
            self.output.report(topic, Cause::CellsGone);
        }
    }

    fn stays_whole(&self, side: Side, block: Block) -> bool {
        let Some(axes) = self.tab.aligned.axes(side) else {
            return true;
        };
        let corners = [block.corner(), address(block.bottom, block.right)];
        let [Some(first), Some(last)] = corners.map(|corner| axes.position(corner)) else {
            return false;
        };
        last.row.checked_sub(first.row) == Some(block.bottom - block.top)
            && last.col.0.checked_sub(first.col.0).map(u32::from) == Some(block.right - block.left)
    }
}
