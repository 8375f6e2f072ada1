//! Which sheets are parts of one table, whose rows then have the name of their sheet as a column.
//!
//! Equal headers are not enough, because many distinct tables are just `id,name`. The names of the
//! sheets must also plainly be data.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::sheet_name::{TableTitle, file_stem, folder_name, is_default_name};
use super::sheet_table::{SheetShape, SheetTable};
use super::words::{HeaderStem, ends_with_any, words};
use crate::diagnostic::FileName;
use crate::notation::wildcard;
use crate::schema::document::NameSource;

/// `Skill1` and `Skill2` may be a table and its successor. From this many on, numbers are data.
const FEWEST_NUMBERED_SHEETS: usize = 3;

/// `Reward_v1` and `Reward_v2` are editions of a table, and not parts of it.
const VERSION_WORDS: &[&str] = &["v", "ver", "version", "rev", "copy"];

/// A path with one of these cannot be a part of a glob.
const GLOB_SIGNS: [char; 4] = ['*', '?', '[', '{'];

/// The sheets of one table.
pub(super) struct SheetGroup {
    pub(super) first: SheetTable,
    pub(super) others: Vec<SheetTable>,
    pub(super) title: TableTitle,
    /// What the table's `source` lists.
    pub(super) sources: Vec<String>,
    /// The name in which the sheets differ, if there are several.
    pub(super) origin: Option<NameSource>,
}

impl SheetGroup {
    pub(super) fn all(&self) -> impl Iterator<Item = &SheetTable> {
        std::iter::once(&self.first).chain(&self.others)
    }
}

/// The tables, in the order of their first sheets. `files` are all the sheet files that there are.
pub(super) fn join(sheets: Vec<SheetTable>, files: &[&FileName]) -> Vec<SheetGroup> {
    let mut joins: HashMap<usize, Join> = HashMap::new();
    let mut taken = HashSet::new();
    let mentioned = mentioned_names(&sheets);
    for origin in [NameSource::Folder, NameSource::Sheet, NameSource::File] {
        for evidence in JoinEvidence::gather(&sheets, origin, &taken) {
            if evidence.is_enough(&mentioned) {
                taken.extend(evidence.positions.iter().copied());
                joins.insert(evidence.positions[0], evidence.into_join(files));
            }
        }
    }

    let mut sheets: Vec<Option<SheetTable>> = sheets.into_iter().map(Some).collect();
    let mut groups = Vec::new();
    for at in 0..sheets.len() {
        let Some(first) = sheets[at].take() else {
            continue;
        };
        let join = joins.remove(&at).unwrap_or_else(|| Join::alone(&first));
        groups.push(SheetGroup {
            first,
            others: join
                .others
                .iter()
                .filter_map(|at| sheets[*at].take())
                .collect(),
            title: join.title,
            sources: join.sources,
            origin: join.origin,
        });
    }
    groups
}

/// A group before it has taken its sheets.
struct Join {
    others: Vec<usize>,
    title: TableTitle,
    sources: Vec<String>,
    origin: Option<NameSource>,
}

impl Join {
    fn alone(sheet: &SheetTable) -> Self {
        Self {
            others: Vec::new(),
            title: sheet.title(),
            sources: vec![sheet.source()],
            origin: None,
        }
    }
}

/// Where a sheet is, without the one name in which it may differ from the others of its table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SharedPlace<'a> {
    /// The path before that name.
    before: &'a str,
    /// The path after it.
    after: &'a str,
    tab: Option<&'a str>,
}

impl<'a> SharedPlace<'a> {
    fn of(sheet: &'a SheetTable, origin: NameSource) -> Option<Self> {
        let file = &sheet.grid().file;
        let path = file.as_str();
        let name = name_of(sheet, origin);
        if name.is_empty() {
            return None;
        }
        let base_start = path.len() - file.base().len();
        let around = |start: usize| Self {
            before: &path[..start],
            after: &path[start + name.len()..],
            tab: sheet.named_tab(),
        };
        Some(match origin {
            NameSource::File => around(base_start),
            NameSource::Folder => around(base_start - name.len() - '/'.len_utf8()),
            NameSource::Sheet => Self {
                before: path,
                after: "",
                tab: None,
            },
        })
    }
}

fn name_of(sheet: &SheetTable, origin: NameSource) -> &str {
    let grid = sheet.grid();
    match origin {
        NameSource::File => file_stem(&grid.file),
        NameSource::Folder => folder_name(&grid.file),
        NameSource::Sheet => grid.sheet.as_deref().unwrap_or_default(),
    }
}

/// Several sheets of one shape, which differ only in one name.
struct JoinEvidence<'a> {
    origin: NameSource,
    place: SharedPlace<'a>,
    /// Their positions among all the sheets.
    positions: Vec<usize>,
    sheets: Vec<&'a SheetTable>,
    /// Whether they are all the tables of their folder or their workbook.
    fill_their_place: bool,
}

impl<'a> JoinEvidence<'a> {
    fn gather(sheets: &'a [SheetTable], origin: NameSource, taken: &HashSet<usize>) -> Vec<Self> {
        let mut alike: IndexMap<(SharedPlace<'a>, SheetShape<'a>), Vec<usize>> = IndexMap::new();
        let mut neighbours: HashMap<&str, usize> = HashMap::new();
        for (at, sheet) in sheets.iter().enumerate() {
            let Some(place) = SharedPlace::of(sheet, origin) else {
                continue;
            };
            *neighbours.entry(place.before).or_default() += 1;
            if !taken.contains(&at)
                && let Some(shape) = sheet.shape()
            {
                alike.entry((place, shape)).or_default().push(at);
            }
        }
        alike.retain(|_, positions| positions.len() > 1);
        let groups = alike.into_iter().map(|((place, _), positions)| Self {
            origin,
            place,
            sheets: positions.iter().map(|at| &sheets[*at]).collect(),
            fill_their_place: neighbours[place.before] == positions.len(),
            positions,
        });
        groups.collect()
    }

    fn names(&self) -> impl Iterator<Item = &'a str> {
        self.sheets.iter().map(|sheet| name_of(sheet, self.origin))
    }

    fn is_enough(&self, mentioned: &HashSet<Vec<String>>) -> bool {
        // The same file name in each folder says that it is the same table.
        if self.origin == NameSource::Folder {
            return true;
        }
        let is_named_by_a_column = self
            .sheets
            .iter()
            .any(|sheet| mentioned.contains(&sheet.title().words()));
        !is_named_by_a_column && (self.are_numbered() || self.are_one_for_each_thing())
    }

    /// Whether the names differ only in a number, as `stage1` and `stage2` do.
    fn are_numbered(&self) -> bool {
        let stems: HashSet<Vec<String>> = self.names().map(words).collect();
        self.sheets.len() >= FEWEST_NUMBERED_SHEETS
            && stems.len() == 1
            && self
                .names()
                .all(|name| name.contains(|c: char| c.is_ascii_digit()))
            && !stems.iter().any(|stem| ends_with_any(stem, VERSION_WORDS))
    }

    /// Whether they are like `classes/monk.csv` and `classes/rogue.csv`: they fill a folder or a
    /// workbook of their own, and their rows have no ids but start alike, as levels do.
    fn are_one_for_each_thing(&self) -> bool {
        let first_header = &self.sheets[0].headers.read[0];
        let first_value = |sheet: &&'a SheetTable| {
            Some(sheet.records().next()?.get(first_header.cols[0]).shown())
        };
        let first_values: HashSet<_> = self.sheets.iter().map(first_value).collect();
        let stem = HeaderStem::of(&first_header.name);
        self.fill_their_place
            && !self.sheets[0].is_headerless()
            && !self.place.before.is_empty()
            && !stem.is_id
            && !stem.words.is_empty()
            && first_values.len() == 1
    }

    fn into_join(self, files: &[&FileName]) -> Join {
        Join {
            others: self.positions[1..].to_vec(),
            title: self.title(),
            sources: self.sources(files),
            origin: Some(self.origin),
        }
    }

    fn title(&self) -> TableTitle {
        let first = self.sheets[0];
        let file = &first.grid().file;
        let name = name_of(first, self.origin);
        if self.origin == NameSource::Folder {
            return first.title();
        }
        let around = if self.origin == NameSource::File {
            folder_name(file)
        } else {
            file_stem(file)
        };
        let unnumbered = name.replace(|c: char| c.is_ascii_digit(), "");
        let says_what = unnumbered.contains(char::is_alphabetic) && !is_default_name(name);
        let own = if (self.are_numbered() && says_what) || around.is_empty() {
            unnumbered
        } else {
            around.to_owned()
        };
        let owner = around.to_owned();
        TableTitle { own, owner }
    }

    /// A glob, which also takes in the sheets that are added later, unless it would match another.
    fn sources(&self, files: &[&FileName]) -> Vec<String> {
        let SharedPlace { before, after, tab } = self.place;
        let glob = format!("{before}*{after}");
        let matches = files.iter().filter(|file| wildcard(&glob, file.as_str()));
        let is_literal = !before.contains(GLOB_SIGNS) && !after.contains(GLOB_SIGNS);
        if self.origin != NameSource::Sheet
            && tab.is_none()
            && is_literal
            && matches.count() == self.sheets.len()
        {
            return vec![glob];
        }
        self.sheets.iter().map(|sheet| sheet.source()).collect()
    }
}

/// The names of tables that headers may mean: `held item` and `item` for `held_item_id`.
fn mentioned_names(sheets: &[SheetTable]) -> HashSet<Vec<String>> {
    let mut names = HashSet::new();
    let mut waiting: Vec<_> = sheets
        .iter()
        .flat_map(|sheet| &sheet.headers.read)
        .collect();
    let mut seen = HashSet::new();
    while let Some(header) = waiting.pop() {
        waiting.extend(&header.children);
        if seen.insert(&header.name) {
            let words = HeaderStem::of(&header.name).words;
            names.extend((0..words.len()).map(|start| words[start..].to_vec()));
        }
    }
    names
}
