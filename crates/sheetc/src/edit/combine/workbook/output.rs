//! What is collected while a workbook is combined.

use super::draft::Draft;
use super::looks::StyleImport;
use super::sources::Sources;
use crate::diagnostic::Address;
use crate::edit::combine::difference::{Cause, Difference, Subject};
use crate::edit::combine::layout::{Side, TabIndex};
use crate::edit::combine::pick::Pick;
use crate::edit::refusal::Refusal;

pub(crate) struct Output<'a> {
    pub(super) draft: Draft<'a>,
    pub(super) styles: StyleImport<'a>,
    pub(super) differences: Vec<Difference>,
    sources: Sources<'a>,
    /// How many numbers have been given to new tables and blocks of shapes.
    numbers_given: u32,
}

/// What a difference would be about.
#[derive(Clone)]
pub(crate) struct Topic {
    pub(super) tab: Option<TabIndex>,
    pub(super) cell: Option<Address>,
    pub(super) subject: Subject,
}

impl<'a> Output<'a> {
    pub(super) fn new(sources: Sources<'a>) -> Result<Self, Refusal> {
        Ok(Self {
            draft: Draft::new(&sources.books.ours.archive)?,
            styles: StyleImport::new(sources.books, sources.looks),
            differences: Vec::new(),
            sources,
            numbers_given: 0,
        })
    }

    /// A number that none of our tables has.
    pub(super) fn new_table_id(&mut self) -> u32 {
        let ours = &self.sources.books.ours;
        let links = ours
            .sheets
            .iter()
            .flat_map(|sheet| ours.archive.links(&sheet.path));
        let tables = links.filter(|link| link.kind() == "table");
        let ids = tables.filter_map(|link| ours.archive.document(&link.target)?.root.number("id"));
        self.numbers_given += 1;
        ids.max().unwrap_or(0).saturating_add(self.numbers_given)
    }

    /// The number of a block of shapes, past those that Excel gives to our sheets one after another.
    pub(super) fn new_shape_block(&mut self) -> usize {
        self.numbers_given += 1;
        self.sources.books.ours.archive.paths().count() + self.numbers_given as usize
    }

    /// Lists a difference, unless the winner settles it.
    pub(super) fn report(&mut self, topic: Topic, cause: Cause) {
        let is_settled = match cause {
            Cause::BothChanged => self.sources.winner.is_some(),
            Cause::CellsGone => false,
            Cause::CannotCarry => self.sources.winner == Some(Side::Ours),
        };
        if !is_settled {
            let tab = topic.tab.map(|tab| self.sources.tabs[tab.0].layout);
            self.differences.push(Difference {
                tab: tab.and_then(|tab| tab.name.clone()),
                cell: topic.cell,
                subject: topic.subject,
                cause,
            });
        }
    }

    /// The side that the result follows. A dispute is reported.
    pub(super) fn settle(&mut self, pick: Pick, topic: &Topic) -> Side {
        if pick == Pick::Disputed {
            self.report(topic.clone(), Cause::BothChanged);
        }
        pick.side(self.sources.winner)
    }
}
