//! Combines xlsx and xlsm workbooks. Parts and rows of ours in which nothing changes keep their bytes.
//!
//! `read` indexes each version. `cells` decides and writes the rows, `settings` all else, and both
//! use `formula` to follow cells that move and `looks` to compare and copy styles. `write` puts the
//! parts together.

mod cells;
mod draft;
mod formula;
mod looks;
mod output;
mod read;
mod read_back;
mod settings;
mod sources;
mod write;
mod xml;

use self::cells::{Outcomes, RowView};
pub(super) use self::formula::TabNames;
use self::looks::Looks;
use self::read::Workbook;
use self::sources::Sources;
use super::alignment::AlignedTab;
use super::difference::Difference;
use super::layout::{CellChange, Choices, Side, TabIndex, Three, Version};
use crate::diagnostic::Address;
use crate::edit::refusal::Refusal;
use crate::sheet::Request;

pub(super) struct Workbooks {
    books: Three<Workbook>,
    looks: Three<Looks>,
}

pub(super) struct AlignedWorkbooks<'a>(Sources<'a>);

impl Workbooks {
    pub(super) fn read(bytes: &Three<&[u8]>, request: &Request<'_>) -> Result<Self, Refusal> {
        let books = bytes.try_map_at_once(|bytes| Workbook::read(bytes, request))?;
        let looks = Looks::of_all(&books);
        Ok(Self { books, looks })
    }

    /// Without its `=`.
    pub(super) fn formula(&self, version: Version, tab: TabIndex, cell: Address) -> Option<String> {
        let sheet = self.books[version].sheets.get(tab.0)?;
        let cell = sheet.cell(sheet.row(cell.row)?, cell.col.0.into())?;
        Some(sheet.formula(cell)?.formula.to_string())
    }

    pub(super) fn aligned<'a>(
        &'a self,
        tabs: &'a [AlignedTab<'a>],
        names: &'a TabNames,
    ) -> AlignedWorkbooks<'a> {
        AlignedWorkbooks(Sources {
            books: &self.books,
            looks: &self.looks,
            tabs,
            names,
            winner: None,
        })
    }
}

impl<'a> AlignedWorkbooks<'a> {
    pub(super) fn change(&self, side: Side, tab: &'a AlignedTab<'a>, cell: Address) -> CellChange {
        RowView::new(&self.0.tab(tab), cell.row).change(side, cell.col.0.into())
    }

    pub(super) fn has_changed_settings(&self, side: Side, tab: &'a AlignedTab<'a>) -> bool {
        settings::has_changed_settings(&self.0.tab(tab), side)
    }

    pub(super) fn disputed_cells(&self, tab: &'a AlignedTab<'a>) -> Vec<Address> {
        let no_choices = Choices::default();
        let outcomes = Outcomes::of(&self.0.tab(tab), &no_choices);
        let disputed = outcomes.all().filter(|outcome| outcome.is_disputed);
        disputed.map(|outcome| outcome.address).collect()
    }

    pub(super) fn combine(
        &self,
        our_bytes: &[u8],
        request: &Request<'_>,
        choices: &Choices,
    ) -> Result<(Vec<u8>, Vec<Difference>), Refusal> {
        let sources = Sources {
            winner: choices.winner,
            ..self.0
        };
        write::write(sources, our_bytes, request, choices)
    }
}
