//! What a table is called, going by its sheet.

use super::SheetTable;
use crate::infer::sheet_name::{TableTitle, is_default_name};
use crate::infer::words::{HeaderStem, words};

/// More words above a table are a remark, and not its name.
const MOST_WORDS_IN_A_CAPTION: usize = 3;

impl SheetTable {
    /// A table that shares its sheet is called after its Excel table, its caption or its ids.
    pub(in crate::infer) fn title(&self) -> TableTitle {
        let of_sheet = TableTitle::of(self.grid());
        if self.grid().range().is_none() {
            return of_sheet;
        }
        let excel_name = self
            .excel_table
            .clone()
            .filter(|name| !is_default_name(name));
        match excel_name
            .or_else(|| self.caption())
            .or_else(|| self.subject_of_ids())
        {
            Some(own) => TableTitle {
                own,
                owner: of_sheet.own,
            },
            None => of_sheet,
        }
    }

    /// A few words that stand alone above the headers.
    fn caption(&self) -> Option<String> {
        let row = self.title_rows().next()?;
        let (_, cell) = row.filled().next()?;
        let is_short = (1..=MOST_WORDS_IN_A_CAPTION).contains(&words(&cell.shown()).len());
        (is_short && row.filled().count() == 1).then(|| cell.shown().into_owned())
    }

    /// `skill`, if the first header is `skill_id`.
    fn subject_of_ids(&self) -> Option<String> {
        let stem = HeaderStem::of(&self.headers.read.first()?.name);
        (stem.is_id && !stem.words.is_empty()).then(|| stem.words.join(" "))
    }
}
