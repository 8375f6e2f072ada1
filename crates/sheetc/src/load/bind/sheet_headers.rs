//! The headers that a sheet has, in the forms in which they are compared.
//!
//! Only leaves are listed, each named by its path: `min` under the band `attack` is `attack.min`,
//! just as if one cell said so. The parts between the dots are its steps.

use std::collections::HashMap;
use std::ops::Index;
use std::ptr;

use crate::diagnostic::Col;
use crate::notation::wildcard;
use crate::schema::Layout;
use crate::structure::{HeaderCell, HeaderTree};
use crate::suggest::loose;

/// What stands between the steps of a path.
pub(super) const DOT: char = '.';

/// No band lies deeper than this. It keeps a header that is all dots from taking quadratic time.
const DEEPEST_BAND: usize = 32;

/// The position of a header among a sheet's, from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct HeaderId(usize);

/// One step of a header's path.
#[derive(Clone, Copy)]
pub(super) struct HeaderStep {
    pub(super) header: HeaderId,
    pub(super) position: usize,
}

pub(super) struct SheetHeader<'a> {
    pub(super) id: HeaderId,
    /// The leaf.
    pub(super) cell: &'a HeaderCell,
    /// The cell in which each step of its name was typed.
    pub(super) step_cells: Vec<&'a HeaderCell>,
    /// What it is taken for: its own path, or the one that it stands for.
    pub(super) name: String,
    pub(super) loose: String,
    /// Whether it or its band has no name, is listed under `ignore` or starts as a comment does.
    pub(super) is_memo: bool,
}

impl SheetHeader<'_> {
    /// Whether its path is spread over several cells.
    pub(super) fn is_under_band(&self) -> bool {
        self.step_cells[0].is_band()
    }

    pub(super) fn step(&self, position: usize) -> &str {
        self.name.split(DOT).nth(position).unwrap_or_default()
    }

    /// Its path from a step on.
    pub(super) fn path_from(&self, position: usize) -> &str {
        let mut parts = self.name.splitn(position + 1, DOT);
        parts.nth(position).unwrap_or_default()
    }

    /// The steps at which a further cell of its path starts.
    pub(super) fn cell_starts(&self) -> impl Iterator<Item = usize> {
        let cells = &self.step_cells;
        (1..cells.len()).filter(|at| !ptr::eq(cells[at - 1], cells[*at]))
    }
}

/// The first `count` steps of a path, or all that it has.
pub(super) fn first_steps(path: &str, count: usize) -> &str {
    match path.match_indices(DOT).nth(count.saturating_sub(1)) {
        Some((end, _)) => &path[..end],
        None => path,
    }
}

pub(super) fn step_count(path: &str) -> usize {
    path.split(DOT).count()
}

/// The paths of the bands that a path lies in, outermost first.
pub(super) fn bands_of(path: &str) -> impl Iterator<Item = &str> {
    let dots = path.match_indices(DOT).take(DEEPEST_BAND);
    dots.map(|(end, _)| &path[..end])
}

/// A header that is taken for another.
pub(super) struct Respelling {
    pub(super) header: HeaderId,
    pub(super) meant: String,
    /// The step of `meant` that is misspelt. With none, it only leaves out bands.
    pub(super) misspelt_step: Option<usize>,
}

impl Respelling {
    /// That of one header, among some that are in the order of their headers.
    pub(super) fn of(header: HeaderId, all: &[Self]) -> Option<&Self> {
        let at = all.binary_search_by_key(&header, |it| it.header).ok()?;
        Some(&all[at])
    }
}

/// A header that may be a column's.
pub(super) struct HeaderMatch {
    pub(super) header: HeaderId,
    /// The proper name, if the header is only an alias of it.
    pub(super) alias_of: Option<String>,
}

pub(super) struct SheetHeaders<'a> {
    headers: Vec<SheetHeader<'a>>,
    by_loose: HashMap<String, Vec<HeaderId>>,
    /// The headers under each band, by the loose form of its path.
    by_band: HashMap<String, Vec<HeaderId>>,
}

impl<'a> SheetHeaders<'a> {
    pub(super) fn new(tree: &'a HeaderTree, layout: &Layout, respellings: &[Respelling]) -> Self {
        let mut headers = Vec::new();
        let mut by_loose: HashMap<String, Vec<HeaderId>> = HashMap::new();
        let mut by_band: HashMap<String, Vec<HeaderId>> = HashMap::new();
        for cell in tree.leaves() {
            let id = HeaderId(headers.len());
            let path: Vec<&HeaderCell> = tree.over(cell.col()).collect();
            let name = match Respelling::of(id, respellings) {
                Some(respelling) => respelling.meant.clone(),
                None => joined_names(&path),
            };
            for band in bands_of(&name) {
                by_band.entry(loose(band)).or_default().push(id);
            }
            let loose = loose(&name);
            by_loose.entry(loose.clone()).or_default().push(id);
            let has_memo_cell = path.iter().any(|cell| is_memo(&cell.name, layout));
            headers.push(SheetHeader {
                id,
                cell,
                step_cells: step_cells(&path, cell, step_count(&name)),
                is_memo: has_memo_cell || is_memo(&name, layout),
                name,
                loose,
            });
        }
        Self {
            headers,
            by_loose,
            by_band,
        }
    }

    /// All of them, left to right.
    pub(super) fn iter(&self) -> impl Iterator<Item = &SheetHeader<'a>> {
        self.headers.iter()
    }

    /// Those that have this loose form, left to right.
    pub(super) fn loosely(&self, loose: &str) -> impl Iterator<Item = &SheetHeader<'a>> {
        let ids = self.by_loose.get(loose).into_iter().flatten();
        ids.map(|id| &self[*id])
    }

    /// Those under the band whose path has this loose form, left to right.
    pub(super) fn under(&self, loose: &str) -> &[HeaderId] {
        self.by_band.get(loose).map_or(&[], Vec::as_slice)
    }

    /// Whether a leaf or a band has this loose form.
    pub(super) fn has(&self, loose: &str) -> bool {
        self.by_loose.contains_key(loose) || self.by_band.contains_key(loose)
    }

    pub(super) fn cell_of(&self, step: HeaderStep) -> &'a HeaderCell {
        self[step.header].step_cells[step.position]
    }

    /// The column in which one more header would be typed.
    pub(super) fn next_free_col(&self) -> Col {
        match self.headers.last() {
            Some(last) => Col(last.cell.cols.last.0.saturating_add(1)),
            None => Col(0),
        }
    }
}

impl<'a> Index<HeaderId> for SheetHeaders<'a> {
    type Output = SheetHeader<'a>;

    fn index(&self, id: HeaderId) -> &SheetHeader<'a> {
        &self.headers[id.0]
    }
}

fn joined_names(path: &[&HeaderCell]) -> String {
    let names: Vec<&str> = path.iter().map(|cell| cell.name.as_str()).collect();
    names.join(".")
}

/// The cells of the last `count` steps of a path. A respelt name may have more steps than were typed.
fn step_cells<'a>(
    path: &[&'a HeaderCell],
    leaf: &'a HeaderCell,
    count: usize,
) -> Vec<&'a HeaderCell> {
    let mut cells = Vec::new();
    for cell in path.iter().rev() {
        cells.extend(std::iter::repeat_n(*cell, step_count(&cell.name)));
    }
    cells.resize(count, leaf);
    cells.reverse();
    cells
}

fn is_memo(name: &str, layout: &Layout) -> bool {
    let is_ignored = layout.ignore.iter().any(|pattern| wildcard(pattern, name));
    let is_comment = layout.comment.iter().any(|marker| name.starts_with(marker));
    is_ignored || is_comment || name.is_empty()
}
