//! Which headers are read, and which of them stand under a band.

use indexmap::IndexMap;

use super::repeated_headers::repeated_in_step;
use super::words::is_number_sign;
use crate::diagnostic::Col;
use crate::structure::{GuessedOutline, HeaderCell};
use crate::suggest::loose;

/// Headers that mean "memo", in their [`loose`] form.
const MEMO_NAMES: &[&str] = &["memo", "메모", "비고", "주석", "备注", "メモ"];
/// The signs with which teams start the header of a memo.
const MEMO_SIGNS: [char; 3] = ['_', '*', '#'];

/// In a tagged sheet, this starts the header of a list that has an element in each row.
pub(super) const ROWS_SIGN: char = '*';

/// What Unreal writes over the names of a data table's rows.
pub(super) const UNREAL_ROW_NAME: &str = "---";

/// Stands for the number in the header of numbered columns, as in `item{}`.
pub(super) const NUMBER_PLACEHOLDER: &str = "{}";

/// Stands between a band and a header under it, as in `attack.min`.
pub(super) const PATH_SEPARATOR: char = '.';

/// A header with more dots than this is no path.
const MOST_PATH_SEPARATORS: usize = 4;

/// The headers, less those of memos and of legends beside the table.
#[derive(Default)]
pub(super) struct HeaderChoice {
    /// Those that stand under no other, left to right.
    pub(super) read: Vec<ReadHeader>,
    /// Those of memos and legends.
    pub(super) memos: Vec<String>,
    /// Those with `{}` in them, which a project file cannot name.
    pub(super) unnameable: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ReadHeader {
    pub(super) name: String,
    /// The columns that are read under it. There is at least one.
    pub(super) cols: Vec<Col>,
    /// Whether only the first of them is its own, and the others have no header.
    pub(super) spans_blanks: bool,
    /// Whether it is typed again over each of them, as the header of a list's elements.
    pub(super) is_repeated: bool,
    /// The headers under it, if it is a band.
    pub(super) children: Vec<ReadHeader>,
}

impl ReadHeader {
    fn band(name: &str, children: Vec<Self>) -> Self {
        Self {
            name: name.to_owned(),
            cols: cols_of(&children),
            spans_blanks: false,
            is_repeated: false,
            children,
        }
    }

    pub(super) fn is_band(&self) -> bool {
        !self.children.is_empty()
    }

    /// Whether it stands right over a single column.
    pub(super) fn is_plain(&self) -> bool {
        !self.is_band() && self.cols.len() == 1
    }
}

pub(super) fn cols_of(headers: &[ReadHeader]) -> Vec<Col> {
    let cols = headers.iter().flat_map(|header| &header.cols);
    cols.copied().collect()
}

pub(super) fn choose_headers(guess: &GuessedOutline) -> HeaderChoice {
    let mut choice = HeaderChoice::default();
    let mut read = choice.choose_among(&guess.outline.headers.roots, guess);
    let mut repeated = repeated_in_step(&guess.outline);
    for header in &mut read {
        if let Some(cols) = repeated.remove(header.name.as_str()) {
            header.cols = cols;
            header.spans_blanks = false;
            header.is_repeated = true;
        }
    }
    choice.read = with_dotted_bands(read);
    choice
}

impl HeaderChoice {
    fn choose_among(&mut self, siblings: &[HeaderCell], guess: &GuessedOutline) -> Vec<ReadHeader> {
        let mut read: Vec<ReadHeader> = Vec::new();
        for header in siblings {
            let mut legends = guess.legends.iter();
            let is_in_legend = legends.any(|legend| legend.contains(header.col()));
            if is_in_legend || is_memo(header, &read, guess) {
                self.memos.push(header.name.clone());
            } else if header.name.contains(NUMBER_PLACEHOLDER) {
                self.unnameable.push(header.name.clone());
            } else if read.iter().any(|earlier| earlier.name == header.name) {
                // A repeat is a mistake and no memo, so checking is left to report it.
                continue;
            } else if header.children.is_empty() {
                read.push(leaf(header, guess));
            } else {
                let children = self.choose_among(&header.children, guess);
                if !children.is_empty() {
                    read.push(ReadHeader::band(&header.name, children));
                }
            }
        }
        read
    }
}

fn leaf(header: &HeaderCell, guess: &GuessedOutline) -> ReadHeader {
    let span = guess.spans.iter().find(|span| span.first == header.col());
    let cols = span.unwrap_or(&header.cols);
    ReadHeader {
        name: header.name.clone(),
        cols: (cols.first.0..=cols.last.0).map(Col).collect(),
        spans_blanks: span.is_some(),
        is_repeated: false,
        children: Vec::new(),
    }
}

fn is_memo(header: &HeaderCell, earlier: &[ReadHeader], guess: &GuessedOutline) -> bool {
    let name = &header.name;
    if name.starts_with("//") || name.starts_with("##") {
        return true;
    }
    if guess.is_tagged && name.starts_with(ROWS_SIGN) {
        return false;
    }
    if is_number_sign(name) && earlier.is_empty() && guess.outline.numbers_rows_in(header.col()) {
        return false;
    }
    // Some teams call their key `_id`.
    let is_key = earlier.is_empty() && loose(name).ends_with("id");
    !is_key && (name.starts_with(MEMO_SIGNS) || MEMO_NAMES.contains(&loose(name).as_str()))
}

/// Puts `attack.min` and `attack.max` under a band `attack`, which stands where the first did.
fn with_dotted_bands(headers: Vec<ReadHeader>) -> Vec<ReadHeader> {
    let mut by_start: IndexMap<String, Vec<ReadHeader>> = IndexMap::new();
    for header in headers {
        let start = split_path(&header).map_or(header.name.as_str(), |(band, _)| band);
        by_start.entry(start.to_owned()).or_default().push(header);
    }
    let mut joined = Vec::new();
    for (start, members) in by_start {
        let children: Option<Vec<ReadHeader>> = members.iter().map(without_band).collect();
        match children {
            Some(children) if children.len() > 1 => {
                joined.push(ReadHeader::band(&start, with_dotted_bands(children)));
            }
            _ => joined.extend(members),
        }
    }
    joined.sort_by_key(|header| header.cols[0]);
    joined
}

fn without_band(header: &ReadHeader) -> Option<ReadHeader> {
    let (_, rest) = split_path(header)?;
    Some(ReadHeader {
        name: rest.to_owned(),
        ..header.clone()
    })
}

/// `Lv.1` and `Max. speed` are no paths.
fn split_path(header: &ReadHeader) -> Option<(&str, &str)> {
    let (band, rest) = header.name.split_once(PATH_SEPARATOR)?;
    let is_path = header.is_plain()
        && header.name.matches(PATH_SEPARATOR).count() <= MOST_PATH_SEPARATORS
        && band.starts_with(char::is_alphabetic)
        && rest.starts_with(char::is_alphabetic);
    is_path.then_some((band, rest))
}
