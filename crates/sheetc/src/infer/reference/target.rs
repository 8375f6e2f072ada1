//! The keys, unique columns and group columns that other columns may refer to.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::key_form::KeyForm;
use super::misplaced_key::MisplacedKey;
use crate::infer::glossary::GameThing;
use crate::infer::hypothesis::{
    ColumnPlace, ColumnPosition, InferredColumn, InferredShape, InferredTable, TablePosition,
};
use crate::infer::id_value::{IdSet, IdValue};
use crate::infer::names::column_name;
use crate::infer::sheet_table::SheetTable;
use crate::infer::words::{GROUP_WORD, HeaderStem, ends_with_any, without_table_suffix, words};
use crate::suggest::Suggester;

const GROUP_WORDS: &[&str] = &[GROUP_WORD, "그룹", "组", "グループ"];

/// Words in the name of a table of translated texts.
const TEXT_TABLE_WORDS: &[&str] = &[
    "string",
    "text",
    "locale",
    "localization",
    "localisation",
    "localize",
    "translation",
    "lang",
    "language",
    "loc",
    "스트링",
    "텍스트",
    "文本",
    "多语言",
    "テキスト",
];

/// A column with one of these in its name cannot be spelt inside `Rows<Table::column>`.
const TYPE_PUNCTUATION: [char; 7] = ['<', '>', ',', ';', '[', ']', ':'];

/// What stands before the key in a row that is commented out, as in `// 509`.
const COMMENT_SIGNS: [char; 7] = ['/', '#', '_', '-', ';', '*', ' '];

/// In fewer rows, any column is unique.
const FEWEST_UNIQUE_ROWS: usize = 3;
/// A second name for a row stands near its key, among this many first columns.
const LEADING_COLUMNS: usize = 6;

/// So many of a column's missing values are compared with the keys for a slip of the hand.
pub(super) const MOST_SUGGESTIONS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TargetKind {
    /// A key that is named as its table's own, or not as an id at all.
    OwnKey,
    /// A key that is named for other rows, as `item_id` is in `ItemPrice`.
    BorrowedKey,
    /// A code or a name that tells the rows apart as the key does.
    Unique,
    /// Several rows share each value.
    Group,
}

pub(super) struct ReferenceTarget<'a> {
    pub(super) place: ColumnPlace,
    pub(super) table: &'a InferredTable,
    pub(super) column: &'a InferredColumn,
    pub(super) kind: TargetKind,
    /// The words of its table and its caption and, for a group, also those with its header's.
    pub(super) names: Vec<Vec<String>>,
    /// What its rows are, if its name is one common word.
    pub(super) thing: Option<GameThing>,
    /// What its header, its description and its first value call its rows.
    pub(super) aliases: Vec<Vec<String>>,
    /// Whether it is the key of a table of translated texts.
    pub(super) holds_texts: bool,
    pub(super) ids: IdSet<'a>,
    /// Those of the ids that are numbers, in ascending order.
    pub(super) numbers: Vec<i64>,
    pub(super) form: KeyForm,
    /// The keys of its comment rows, which show what was meant although they are no rows.
    commented_ids: IdSet<'a>,
    lower_case_ids: OnceLock<HashSet<String>>,
    misplaced_keys: OnceLock<Vec<MisplacedKey>>,
    suggester: OnceLock<Suggester<'static>>,
}

impl<'a> ReferenceTarget<'a> {
    pub(super) fn all_in(table: &'a InferredTable, table_position: TablePosition) -> Vec<Self> {
        let at = |column| ColumnPlace {
            table: table_position,
            column,
        };
        let positions = table.par_column_positions();
        positions
            .filter_map(|column| Self::new(table, at(column), kind_of(table, column)?))
            .collect()
    }

    fn new(table: &'a InferredTable, place: ColumnPlace, kind: TargetKind) -> Option<Self> {
        let column = table.column(place.column);
        let ids = distinct_ids(column, kind)?;
        let mut numbers: Vec<i64> = ids.iter().filter_map(IdValue::number).collect();
        numbers.sort_unstable();
        let commented = column.ids(table.sheets.all().flat_map(SheetTable::comment_rows));
        let names = names(table, column, kind);
        Some(Self {
            place,
            table,
            column,
            kind,
            thing: names.iter().find_map(|name| thing_named(name)),
            names,
            aliases: aliases(table, column, ids.first()?),
            holds_texts: table.is_keyed_by(place.column) && is_table_of_texts(table, column),
            form: KeyForm::of(&ids, &numbers),
            commented_ids: commented.filter_map(uncommented_number).collect(),
            ids,
            numbers,
            lower_case_ids: OnceLock::new(),
            misplaced_keys: OnceLock::new(),
            suggester: OnceLock::new(),
        })
    }

    pub(super) fn is_key(&self) -> bool {
        matches!(self.kind, TargetKind::OwnKey | TargetKind::BorrowedKey)
    }

    pub(super) fn is_group(&self) -> bool {
        self.kind == TargetKind::Group
    }

    /// Whether a row has the id, be it only a row that is commented out.
    pub(super) fn has(&self, id: &IdValue<'a>) -> bool {
        self.ids.contains(id) || self.commented_ids.contains(id)
    }

    pub(super) fn has_in_any_case(&self, text: &str) -> bool {
        let all = || self.texts().map(str::to_lowercase).collect();
        let known = self.lower_case_ids.get_or_init(all);
        known.contains(&text.to_lowercase())
    }

    pub(super) fn misplaced_keys(&self) -> &[MisplacedKey] {
        self.misplaced_keys
            .get_or_init(|| MisplacedKey::all_in(&self.ids))
    }

    /// The ids that are a slip of the hand away from a text.
    pub(super) fn ids_near(&self, text: &str) -> impl Iterator<Item = &str> {
        self.suggester().near(text)
    }

    /// The one id that a text was plainly meant to be.
    pub(super) fn suggest(&self, text: &str) -> Option<&str> {
        self.suggester().suggest(text)
    }

    fn suggester(&self) -> &Suggester<'static> {
        self.suggester.get_or_init(|| {
            let names = self.texts().map(|text| Cow::Owned(text.to_owned()));
            Suggester::new(names, MOST_SUGGESTIONS)
        })
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().filter_map(IdValue::text)
    }
}

/// `None` if a column that has to be unique is not.
fn distinct_ids(column: &InferredColumn, kind: TargetKind) -> Option<IdSet<'_>> {
    let mut ids = IdSet::default();
    if kind != TargetKind::Group {
        ids.reserve(column.rows.len());
    }
    let pass = column.visit_ids(|id| {
        let is_repeat = !ids.insert(id);
        if is_repeat && kind == TargetKind::Unique {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    pass.is_continue().then_some(ids)
}

fn kind_of(table: &InferredTable, position: ColumnPosition) -> Option<TargetKind> {
    let column = table.column(position);
    if column_name(&column.header).contains(TYPE_PUNCTUATION) {
        return None;
    }
    if is_id_beside_name(table, position) {
        return Some(TargetKind::Unique);
    }
    if !column.may_identify_rows() {
        return None;
    }
    if table.is_keyed_by(position) {
        let is_own = !column.stem.is_id || is_named_after(&column.stem, &table.words);
        return Some(if is_own {
            TargetKind::OwnKey
        } else {
            TargetKind::BorrowedKey
        });
    }
    if is_group(table, position) {
        return Some(TargetKind::Group);
    }
    may_be_unique(table, position).then_some(TargetKind::Unique)
}

/// Whether a column is like `ZoneID` or `Info.ZoneID` in a table whose key is `ZoneName`.
fn is_id_beside_name(table: &InferredTable, position: ColumnPosition) -> bool {
    let column = table.column(position);
    let [key] = table.key_columns() else {
        return false;
    };
    column.stem.is_id
        && !column.stem.words.is_empty()
        && table.column(*key).stem.is_own_name(&column.stem.words)
        && table
            .column(*key)
            .stem
            .words
            .starts_with(&column.stem.words)
        && column.role.may_hold_lists()
        && column.holds_integers()
        && column.shape == InferredShape::Single
        && !column.is_numbered()
        && column.rows.len() >= FEWEST_UNIQUE_ROWS
}

fn is_named_after(stem: &HeaderStem, table_words: &[String]) -> bool {
    let is_own_word = |word: &String| word == GROUP_WORD || table_words.last() == Some(word);
    stem.is_own_id(table_words) || stem.words.iter().all(is_own_word)
}

/// Whether a column that is not the key gathers its table's rows, as `group` does in `Drop`.
fn is_group(table: &InferredTable, position: ColumnPosition) -> bool {
    let stem = &table.column(position).stem;
    let is_own_word = |word: &String| word == GROUP_WORD || table.words.contains(word);
    let is_own = !stem.is_id || stem.words.iter().all(is_own_word);
    let says_group = ends_with_any(&stem.words, GROUP_WORDS);
    if position == ColumnPosition::FIRST {
        says_group || (stem.is_id && is_own)
    } else {
        says_group && is_own
    }
}

/// Whether a column is headed as a second name for its rows, such as `code` or `item_name`.
fn may_be_unique(table: &InferredTable, position: ColumnPosition) -> bool {
    let column = table.column(position);
    let mut leading = table.column_positions().take(LEADING_COLUMNS);
    let is_code = column.stem.is_id && is_named_after(&column.stem, &table.words);
    let is_name = column.holds_text() && column.stem.may_be_own_name(&table.words);
    let is_first_text = column.holds_text() && position == ColumnPosition::FIRST;
    (is_code || is_name || is_first_text)
        && !column.is_optional
        && table.records.len() >= FEWEST_UNIQUE_ROWS
        && leading.any(|at| at == position)
}

fn names(table: &InferredTable, column: &InferredColumn, kind: TargetKind) -> Vec<Vec<String>> {
    let mut names = vec![table.words.clone()];
    names.extend(without_table_suffix(&table.words));
    // A caption is a name only if it says that it is a table's.
    if let Some(caption) = table.sheet().caption() {
        names.extend(without_table_suffix(&words(&caption)));
    }
    if kind == TargetKind::Group {
        let mut words = table.words.clone();
        let own = column.stem.words.iter();
        words.extend(own.filter(|word| !table.words.contains(word)).cloned());
        names.push(words);
    }
    names.retain(|name| !name.is_empty());
    names
}

/// Numbered texts are often divided by topic, as in the tab `Item` of `Language.xlsx`.
fn is_table_of_texts(table: &InferredTable, key: &InferredColumn) -> bool {
    let is_text_word = |word: &String| TEXT_TABLE_WORDS.contains(&word.as_str());
    table.words.iter().any(is_text_word)
        || (key.holds_integers() && words(&table.sheets.title.owner).iter().any(is_text_word))
}

fn thing_named(name: &[String]) -> Option<GameThing> {
    match name {
        [only] => GameThing::called(only),
        _ => None,
    }
}

fn aliases(
    table: &InferredTable,
    column: &InferredColumn,
    first: &IdValue<'_>,
) -> Vec<Vec<String>> {
    let description = table.sheet().description(column.cols[0]);
    let mut stems = vec![column.stem.clone()];
    stems.extend(description.as_deref().map(HeaderStem::of_description));
    stems.retain(|stem| stem.is_id && !stem.is_own_id(&[]) && stem.words != [GROUP_WORD]);
    let mut aliases: Vec<Vec<String>> = stems.into_iter().map(|stem| stem.words).collect();
    // Ids such as `Boss_01` say what they stand for.
    if let Some(text) = first.text()
        && text.ends_with(|c: char| c.is_ascii_digit())
    {
        aliases.push(HeaderStem::of(text).words);
    }
    aliases.retain(|alias| !alias.is_empty());
    aliases
}

fn uncommented_number(id: IdValue<'_>) -> Option<IdValue<'_>> {
    let IdValue::Text(text) = id else {
        return Some(id);
    };
    let number = text.trim_start_matches(COMMENT_SIGNS).parse().ok()?;
    Some(IdValue::Number(number))
}
