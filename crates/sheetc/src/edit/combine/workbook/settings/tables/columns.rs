//! Lists the columns of a combined Excel table.

use std::collections::HashSet;

use super::{Table, TableCombiner, header_rows};
use crate::diagnostic::Address;
use crate::edit::combine::axis::address;
use crate::edit::combine::difference::Cause;
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::workbook::cells::Source;
use crate::edit::combine::workbook::formula::{Block, Formula};
use crate::edit::combine::workbook::output::Output;
use crate::edit::combine::workbook::settings::item::Item;
use crate::edit::combine::workbook::xml::{Element, unescaped};
use crate::edit::xlsx::escaped;
use crate::sheet::raw::without_excel_escapes;

impl TableCombiner<'_> {
    pub(super) fn columns(
        &self,
        cells: Block,
        header_rows: u32,
        output: &mut Output<'_>,
    ) -> Vec<Element> {
        let own_columns = self.owner.list(Version::Ours, "tableColumns");
        let mut last_id = own_columns
            .filter_map(|own| own.number("id"))
            .max()
            .unwrap_or(0);
        let mut names = HashSet::new();
        let mut columns = Vec::new();
        for col in cells.left..=cells.right {
            let mut items = self.details(|version, table| self.column_at(version, table, col));
            let own_id = items.ours.as_ref().and_then(|own| own.element.number("id"));
            if items.ours.is_none() || items.theirs.is_none() {
                items.base = None;
            }
            let column = self.column(&items, address(cells.top + header_rows, col), output);
            let mut column = column.unwrap_or_else(|| self.owner.root.sibling("tableColumn"));
            last_id = last_id.saturating_add(own_id.is_none().into());
            column.set("id", own_id.unwrap_or(last_id));
            let header =
                (header_rows > 0).then(|| self.header(address(cells.top, col), own_id.is_some()));
            if let Some(name) = header.flatten()
                && column.get("name").map(without_excel_escapes) != Some(name.as_str().into())
            {
                column.set("name", stored_name(&name));
            }
            let name = column.get("name").unwrap_or_default().to_lowercase();
            if name.is_empty() || !names.insert(name) {
                column.set("name", format!("Column{}", col + 1));
                if header_rows > 0 {
                    output.report(self.topic.clone(), Cause::CellsGone);
                }
            }
            columns.push(column);
        }
        columns
    }

    /// A version's entry for a column of the result. Its formula is written for its first row of
    /// data, which it is given as the cell of a rule.
    fn column_at(&self, version: Version, table: &Table<'_>, col: u32) -> Option<Element> {
        let own = self.tab.aligned.axes(version)?.columns.origin(col)?;
        let root = &table.document.root;
        let entry = root
            .list("tableColumns")
            .nth(own.checked_sub(table.cells.left)? as usize)?;
        let first = address(table.cells.top + header_rows(root), own);
        Some(entry.clone().with("sqref", first))
    }

    fn column(
        &self,
        items: &Three<Option<Item>>,
        first: Address,
        output: &mut Output<'_>,
    ) -> Option<Element> {
        let mut items = items.clone();
        for version in [Version::Base, Version::Ours, Version::Theirs] {
            if let Some(cell) = items[version]
                .as_mut()
                .and_then(|item| item.pointers.first_mut())
            {
                *cell = Formula::of_cell(first);
            }
        }
        let mut column = self.settle(&items, output)?;
        column.unset("sqref");
        Some(column)
    }

    /// The text of a header cell, unless it is ours and its column is already listed.
    fn header(&self, cell: Address, is_listed: bool) -> Option<String> {
        let source = self.outcomes.at(cell).map(|outcome| outcome.source);
        let side = match source {
            Some(Source::Text(text)) => return Some(text.into()),
            Some(Source::Side(Side::Theirs)) => Side::Theirs,
            _ => Side::Ours,
        };
        let own = self
            .tab
            .aligned
            .axes(side)
            .and_then(|axes| axes.origin(cell));
        if side == Side::Ours && is_listed && own.map(|own| own.row) == Some(self.home.cells.top) {
            let entry = self.column_at(Version::Ours, self.home, cell.col.0.into())?;
            return Some(without_excel_escapes(entry.get("name")?).into_owned());
        }
        let value = self.tab.aligned.value(side, cell);
        Some(
            value
                .map(|value| value.shown().into_owned())
                .unwrap_or_default(),
        )
    }
}

fn stored_name(name: &str) -> String {
    let escaped = escaped(name).replace('\n', "_x000a_");
    unescaped(&escaped).into_owned()
}
