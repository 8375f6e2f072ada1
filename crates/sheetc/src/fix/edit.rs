//! Which findings can be mended, and the text that each of their cells is to hold.

use std::{collections::BTreeMap, ops::Range};

use super::{Mend, Spot, locate};
use crate::diagnostic::{FileName, Finding, Rule, text};
use crate::pipeline::Analysis;
use crate::schema::{Field, Header, Table, Type};
use crate::sheet::{Book, Cell, TextOptions};
use crate::suggest::is_invisible;

/// These leave the data as it was already read.
const SAFE: [Rule; 3] = [
    Rule::StrayWhitespace,
    Rule::InvisibleCharacter,
    Rule::AliasedColumn,
];
const SUGGESTED: [Rule; 5] = [
    Rule::MisspeltColumn,
    Rule::UnknownVariant,
    Rule::DanglingRef,
    Rule::InvalidValue,
    Rule::MissingFile,
];
/// What may stand next to a part of a cell, besides the separators that a project declares.
const PUNCTUATION: [&str; 14] = [
    ",", ";", "|", ":", "=", "\n", "[", "]", "(", ")", "{", "}", "\"", "'",
];

/// A cell's whole text, before and after.
pub(super) struct Edit {
    pub(super) old: String,
    pub(super) new: String,
    /// The new value, if a workbook is to store it as a number.
    pub(super) number: Option<f64>,
}

/// One finding's wish to have `value` replaced by `meant`.
struct Wish<'a> {
    finding: &'a Finding,
    table: &'a Table,
    value: &'a str,
    meant: &'a str,
}

/// The wishes for one file.
pub(super) struct Wishes<'a> {
    pub(super) text: TextOptions,
    cells: BTreeMap<Spot, Vec<Wish<'a>>>,
}

pub(super) fn wishes(report: &Analysis, suggested: bool) -> BTreeMap<FileName, Wishes<'_>> {
    let mut files = BTreeMap::new();
    for finding in &report.findings {
        let is_wanted =
            SAFE.contains(&finding.rule) || (suggested && SUGGESTED.contains(&finding.rule));
        let at = &finding.location;
        if let (true, Some(cell), Some(value), Some(meant)) =
            (is_wanted, at.cell, finding.value(), finding.suggestion())
            && !value.is_empty()
            && value != meant
            && !is_needed_elsewhere(report, finding, meant)
            && let Some(table) = report
                .catalog
                .schema
                .tables
                .iter()
                .find(|table| Some(&table.path) == finding.table.as_ref())
        {
            let file = files.entry(at.file.clone()).or_insert(Wishes {
                text: table.layout.text,
                cells: BTreeMap::new(),
            });
            file.cells
                .entry((at.sheet.clone(), cell))
                .or_default()
                .push(Wish {
                    finding,
                    table,
                    value,
                    meant,
                });
        }
    }
    files
}

/// Whether another table reads the same header, and would lose its column if that were renamed.
fn is_needed_elsewhere(report: &Analysis, finding: &Finding, meant: &str) -> bool {
    let reads_it = |table: &Table| {
        let mut others = table
            .fields()
            .filter(|(_, field)| !matches!(&field.header, Header::One(name) if **name == *meant));
        others.any(|(id, _)| {
            report.catalog.data(table.id).parts.iter().any(|part| {
                part.cols(id)
                    .into_iter()
                    .any(|col| part.headers().locate(col) == finding.location)
            })
        })
    };
    matches!(finding.rule, Rule::AliasedColumn | Rule::MisspeltColumn)
        && report
            .catalog
            .concrete()
            .filter(|table| Some(&table.path) != finding.table.as_ref())
            .any(reads_it)
}

impl Wishes<'_> {
    /// The edit of each cell. A wish whose place in its cell is in doubt goes to `declined`.
    pub(super) fn edits(
        &self,
        file: &FileName,
        book: &Book,
        declined: &mut Vec<Mend>,
    ) -> BTreeMap<Spot, Edit> {
        let mut edits = BTreeMap::new();
        for (spot, wishes) in &self.cells {
            let grid = book
                .grids
                .iter()
                .flatten()
                .flatten()
                .find(|grid| grid.sheet == spot.0);
            let cell = grid
                .and_then(|grid| grid.numbered(spot.1.row))
                .map_or(Cell::Empty, |row| row.get(spot.1.col));
            // A cell under a merge only repeats the merge's first, which has its own finding.
            if cell == Cell::Empty {
                continue;
            }
            let old = cell.shown().into_owned();
            let mut parts: Vec<(Range<usize>, &str)> = Vec::new();
            for (at, wish) in wishes.iter().enumerate() {
                if wishes[..at]
                    .iter()
                    .any(|earlier| earlier.value == wish.value)
                {
                    continue;
                }
                let Some(places) = wish.places(&old, wishes) else {
                    let why = text!(
                        "it is not clear how to change just that part of the cell",
                        "셀에서 그 부분만 바꿀 방법이 분명하지 않습니다"
                    );
                    let (old, new) = (wish.value.to_owned(), wish.meant.to_owned());
                    declined.push(Mend {
                        at: locate(file, spot),
                        old,
                        new,
                        declined: Some(why),
                    });
                    continue;
                };
                // A part that two findings blame gets its second mend in the next round.
                if places.iter().all(|new| {
                    parts
                        .iter()
                        .all(|(taken, _)| new.end <= taken.start || taken.end <= new.start)
                }) {
                    parts.extend(places.into_iter().map(|place| (place, wish.meant)));
                }
            }
            parts.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
            let mut new = old.clone();
            parts
                .into_iter()
                .for_each(|(place, meant)| new.replace_range(place, meant));
            let is_numeric = matches!(cell, Cell::Number(..))
                || wishes.iter().all(|wish| {
                    wish.field()
                        .is_some_and(|field| field.ty.written().is_number())
                });
            let number = stored_number(&new).filter(|_| is_numeric && spot.0.is_some());
            if new != old {
                edits.insert(spot.clone(), Edit { old, new, number });
            }
        }
        edits
    }
}

impl Wish<'_> {
    fn field(&self) -> Option<&Field> {
        self.table
            .columns
            .iter()
            .find(|field| Some(&field.name) == self.finding.column.as_ref())
    }

    /// Where the value stands as a whole part of the cell, if the findings blame every such place.
    fn places(&self, cell: &str, all: &[Self]) -> Option<Vec<Range<usize>>> {
        let alike = || all.iter().filter(|other| other.value == self.value);
        if alike().any(|other| other.meant != self.meant) {
            return None;
        }
        let mut marks = PUNCTUATION.to_vec();
        marks.extend(self.table.layout.separators.iter().map(String::as_str));
        if let Some(field) = self.field() {
            marks.extend(field.separators.iter().map(String::as_str));
            separators_within(&field.ty, &mut marks);
        }
        let is_blank = |c: char| c.is_whitespace() || is_invisible(c);
        let is_whole = |place: &Range<usize>| {
            let (before, after) = (&cell[..place.start], &cell[place.end..]);
            let (left, right) = (
                before.trim_end_matches(is_blank),
                after.trim_start_matches(is_blank),
            );
            let is_mark = |mark: &&str, gap: &str, touches: bool| {
                gap.contains(mark) || (touches && !mark.trim().is_empty())
            };
            let gaps = (&before[left.len()..], &after[..after.len() - right.len()]);
            (left.is_empty()
                || marks
                    .iter()
                    .any(|mark| is_mark(mark, gaps.0, left.ends_with(mark.trim()))))
                && (right.is_empty()
                    || marks
                        .iter()
                        .any(|mark| is_mark(mark, gaps.1, right.starts_with(mark.trim()))))
        };
        let places: Vec<_> = cell
            .match_indices(self.value)
            .map(|(at, found)| at..at + found.len())
            .filter(is_whole)
            .collect();
        let blamed = alike().filter(|other| {
            (
                other.finding.rule,
                &other.finding.table,
                &other.finding.column,
            ) == (self.finding.rule, &self.finding.table, &self.finding.column)
        });
        let would_split = cell.trim_matches(is_blank) != self.value.trim_matches(is_blank)
            && marks
                .iter()
                .any(|mark| self.meant.contains(mark) && !self.value.contains(mark));
        // Equal findings are reported once, but in a plain list equal elements are equally wrong.
        let is_plain_list = self.field().is_some_and(|field| {
            matches!(field.ty.written(), Type::List(_, element)
                if !matches!(element.written(), Type::List(..) | Type::Record(_) | Type::Choice(_)))
        });
        let mut used = marks.iter().filter(|mark| cell.contains(**mark));
        let is_repeated = places.len() > 1
            && is_plain_list
            && used
                .next()
                .is_some_and(|first| used.all(|mark| mark == first));
        ((places.len() == blamed.count() || is_repeated) && !would_split).then_some(places)
    }
}

fn separators_within<'a>(ty: &'a Type, marks: &mut Vec<&'a str>) {
    match ty.written() {
        Type::List(_, element) => separators_within(element, marks),
        Type::Record(record) => record.fields.iter().for_each(|field| {
            marks.extend(field.separators.iter().map(String::as_str));
            separators_within(&field.ty, marks);
        }),
        _ => {}
    }
}

/// Whether a text is digits, with at most a sign and a decimal mark.
pub(super) fn is_plain_number(text: &str) -> bool {
    let mut runs = text
        .strip_prefix(['-', '+'])
        .unwrap_or(text)
        .splitn(2, ['.', ',']);
    runs.all(|run| !run.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The number that a text spells, unless storing it would lose digits or settle what `1.500` means.
fn stored_number(text: &str) -> Option<f64> {
    let is_doubtful = text
        .split_once('.')
        .is_some_and(|(whole, fraction)| fraction.len() == 3 && whole != "0");
    text.parse()
        .ok()
        .filter(|_| is_plain_number(text) && text.len() <= 15 && !is_doubtful)
}
