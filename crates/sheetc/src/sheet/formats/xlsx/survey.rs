//! Measures a sheet and collects its merges by searching its bytes, at a tenth of the cost of parsing.

use memchr::memmem;

use crate::diagnostic::Address;
use crate::sheet::grid::Merge;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::package::{Package, PartIndex};
use crate::sheet::workbook::xml::{attribute, elements};

#[derive(Default)]
pub(super) struct SheetSurvey {
    pub(super) has_formulas: bool,
    pub(super) merges: Vec<Merge>,
    value_count: usize,
}

/// How the tags that matter start, with the namespace prefix that this sheet's writer chose.
struct TagStarts {
    formula: String,
    value: String,
    merge: String,
}

/// Refuses a sheet that is past a limit.
pub(super) fn survey(
    package: &mut Package<'_>,
    part: PartIndex,
    tab: &Tab,
    request: &Request<'_>,
) -> Read<SheetSurvey> {
    let mut survey = SheetSurvey::default();
    let mut tags = None;
    package.scan(part, limits::SHEET, |piece| {
        if tags.is_none() {
            tags = TagStarts::learn_from(piece);
        }
        if let Some(tags) = &tags {
            survey.add_piece(piece, tags);
        }
    })?;
    limits::check_counts(survey.value_count, survey.merges.len())
        .map_err(|limit| request.failure_in(tab, limit))?;
    Ok(survey)
}

impl TagStarts {
    /// Takes the prefix from the element round all cells, if that starts in this piece.
    fn learn_from(piece: &[u8]) -> Option<Self> {
        let name_start = memmem::find(piece, b"sheetData")?;
        let tag_start = memchr::memrchr(b'<', &piece[..name_start])?;
        let opening = String::from_utf8_lossy(&piece[tag_start..name_start]);
        Some(Self {
            formula: format!("{opening}f"),
            value: format!("{opening}v>"),
            merge: format!("{opening}mergeCell "),
        })
    }
}

impl SheetSurvey {
    fn add_piece(&mut self, piece: &[u8], tags: &TagStarts) {
        self.has_formulas = self.has_formulas || has_tag(piece, &tags.formula);
        self.value_count += memmem::find_iter(piece, &tags.value).count();
        if let Some(first_merge) = memmem::find(piece, tags.merge.as_bytes()) {
            let room = limits::MERGES.saturating_sub(self.merges.len());
            let tags = piece[first_merge..].split_inclusive(|byte| *byte == b'>');
            self.merges.extend(tags.filter_map(merge_in).take(room));
        }
    }
}

/// Whether a tag has this very name, and not a longer one such as `<filter` for `<f`.
fn has_tag(piece: &[u8], tag_start: &str) -> bool {
    memmem::find_iter(piece, tag_start).any(|at| {
        let next = piece.get(at + tag_start.len());
        !next.is_some_and(u8::is_ascii_alphabetic)
    })
}

/// The merge of a tag such as `<mergeCell ref="A1:B2"/>`.
fn merge_in(tag: &[u8]) -> Option<Merge> {
    let range = attribute(elements(tag, "mergeCell").first()?, "ref")?;
    let (first, last) = range.split_once(':')?;
    let first = Address::parse(first)?;
    let last = Address::parse(last)?;
    Some(Merge {
        rows: first.row..=last.row,
        cols: first.col.0..=last.col.0,
    })
}
