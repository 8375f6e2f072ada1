//! Tabs that a designer keeps beside a workbook's tables, and that the team's own tool does not export.

use std::collections::HashSet;

use crate::diagnostic::facts::skipped_row::NotATable;
use crate::infer::sheet_name::is_default_name;
use crate::infer::sheet_table::SheetTable;
use crate::suggest::loose;

/// The signs with which teams start the name of a tab that is not exported.
const UNEXPORTED_SIGNS: [char; 5] = ['_', '#', '~', '!', '※'];

/// The names of tabs that hold no data, in their [`loose`] form and without any number.
const SIDE_TAB_NAMES: &[&str] = &[
    "readme",
    "guide",
    "help",
    "note",
    "notes",
    "memo",
    "todo",
    "changelog",
    "changes",
    "history",
    "scratch",
    "draft",
    "temp",
    "tmp",
    "calc",
    "calculation",
    "calculations",
    "simulation",
    "pivot",
    "설명",
    "가이드",
    "메모",
    "참고",
    "히스토리",
    "변경이력",
    "수정이력",
    "변경내역",
    "임시",
    "계산",
    "시뮬레이션",
    "说明",
    "备注",
    "更新日志",
    "修改记录",
    "草稿",
    "临时",
    "计算",
    "公式",
    "辅助",
    "説明",
    "メモ",
    "変更履歴",
    "更新履歴",
    "計算",
    "作業用",
];

/// So many files with a row of types show that the team's tool needs one.
const FEWEST_TYPED_FILES: usize = 3;
/// At most one file in so many may then have none.
const FILES_TO_AN_UNTYPED_ONE: usize = 4;

/// What the sheets that a team exports have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExportHabit {
    RowOfTypes,
    Unknown,
}

impl ExportHabit {
    pub(super) fn of<'a>(files: impl Iterator<Item = &'a [&'a SheetTable]>) -> Self {
        let (typed, untyped): (Vec<_>, Vec<_>) =
            files.partition(|tabs| tabs.iter().any(|tab| tab.has_row_of_types()));
        let is_the_rule = untyped.len() * FILES_TO_AN_UNTYPED_ONE <= typed.len() + untyped.len();
        if typed.len() >= FEWEST_TYPED_FILES && is_the_rule {
            Self::RowOfTypes
        } else {
            Self::Unknown
        }
    }
}

/// The tabs of one workbook that look like tables.
pub(super) struct Workbook<'a> {
    tabs: &'a [&'a SheetTable],
    has_tagged_tab: bool,
    needs_types: bool,
    /// Whether some tab has nothing against it. A workbook is never all side tabs.
    has_plain_tab: bool,
    has_unsigned_ids: bool,
}

impl<'a> Workbook<'a> {
    pub(super) fn new(tabs: &'a [&'a SheetTable], habit: ExportHabit) -> Self {
        let has_typed_tab = tabs.iter().any(|tab| tab.has_row_of_types());
        Self {
            tabs,
            has_tagged_tab: tabs.iter().any(|tab| tab.is_tagged),
            needs_types: habit == ExportHabit::RowOfTypes && has_typed_tab,
            has_plain_tab: tabs.iter().any(|tab| !is_signed(tab) && !is_scratch(tab)),
            has_unsigned_ids: tabs
                .iter()
                .any(|tab| !is_signed(tab) && tab.starts_with_ids()),
        }
    }

    pub(super) fn judge(&self, position: usize) -> Option<NotATable> {
        let tab = self.tabs[position];
        if tab.is_tagged {
            return None;
        }
        if self.has_tagged_tab {
            return Some(NotATable::Untagged);
        }
        let is_named_table = tab.starts_with_ids() && !is_default_name(name_of(tab));
        if self.needs_types && !tab.has_row_of_types() && !is_named_table && !tab.is_singleton {
            return Some(NotATable::Untyped);
        }
        if !self.has_plain_tab {
            return None;
        }
        // Some teams put the sign on the tabs that they do export.
        if is_signed(tab) && (self.has_unsigned_ids || !tab.starts_with_ids()) {
            return Some(NotATable::MarkedUnexported);
        }
        is_scratch(tab).then_some(NotATable::Scratch)
    }
}

fn name_of(tab: &SheetTable) -> &str {
    tab.grid().sheet.as_deref().unwrap_or_default()
}

fn is_signed(tab: &SheetTable) -> bool {
    name_of(tab).starts_with(UNEXPORTED_SIGNS)
}

/// A tab with ids or types is a table whatever it is called: `Guide` may be the game's tutorial.
fn is_scratch(tab: &SheetTable) -> bool {
    if tab.starts_with_ids() || tab.has_row_of_types() {
        return false;
    }
    let name = loose(name_of(tab));
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit());
    SIDE_TAB_NAMES.contains(&unnumbered)
        || tab.is_headerless()
        || (is_default_name(name_of(tab)) && has_loose_headers(tab))
}

/// Whether its headers repeat, or its rows start to the left of them.
fn has_loose_headers(tab: &SheetTable) -> bool {
    let leaves = tab.header_cells();
    let distinct: HashSet<&str> = leaves.iter().map(|header| header.name.as_str()).collect();
    let first_header = leaves.first().map(|header| header.col());
    let starts_further_left = tab
        .records()
        .next()
        .is_some_and(|row| row.filled().next().map(|(col, _)| col) < first_header);
    distinct.len() + 1 < leaves.len() || starts_further_left
}
