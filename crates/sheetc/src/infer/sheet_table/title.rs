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

    /// A few words that stand alone above the headers, but for a sign such as `#`.
    pub(in crate::infer) fn caption(&self) -> Option<String> {
        let row = self.title_rows().next()?;
        let texts = row.filled().map(|(_, cell)| cell.shown());
        let mut texts = texts.filter(|text| text.contains(char::is_alphanumeric));
        let text = texts.next()?;
        let is_short = (1..=MOST_WORDS_IN_A_CAPTION).contains(&words(&text).len());
        (is_short && texts.next().is_none()).then(|| text.into_owned())
    }

    /// `skill`, if the first header is `skill_id`.
    fn subject_of_ids(&self) -> Option<String> {
        let stem = HeaderStem::of(&self.headers.read.first()?.name);
        (stem.is_id && !stem.words.is_empty()).then(|| stem.words.join(" "))
    }
}
