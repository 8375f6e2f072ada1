//! What a combined workbook is made from.

use super::formula::{Mapping, TabNames};
use super::looks::Looks;
use super::read::{Sheet, Workbook};
use crate::edit::combine::alignment::AlignedTab;
use crate::edit::combine::layout::{Side, TabIndex, Three};

#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub(super) books: &'a Three<Workbook>,
    pub(super) looks: &'a Three<Looks>,
    pub(super) tabs: &'a [AlignedTab<'a>],
    pub(super) names: &'a TabNames,
    pub(super) winner: Option<Side>,
}

/// What one tab of the result is made from.
pub(crate) struct TabSources<'a> {
    pub(super) all: Sources<'a>,
    pub(super) aligned: &'a AlignedTab<'a>,
    pub(super) sheets: Three<Option<&'a Sheet>>,
    pub(super) mappings: Three<Mapping<'a>>,
}

impl<'a> Sources<'a> {
    pub(super) fn mappings(self, own_tab: Option<TabIndex>) -> Three<Mapping<'a>> {
        Three::from_fn(|version| Mapping {
            version,
            tabs: self.tabs,
            names: self.names,
            own_tab,
        })
    }

    pub(super) fn tab(self, aligned: &'a AlignedTab<'a>) -> TabSources<'a> {
        let origin = aligned.layout.origin;
        TabSources {
            all: self,
            aligned,
            sheets: Three::from_fn(|version| self.books[version].sheets.get(origin[version]?.0)),
            mappings: self.mappings(Some(aligned.index)),
        }
    }
}
