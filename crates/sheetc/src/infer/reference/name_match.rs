//! How plainly a column's header, its description or its stated type points at a table.

use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::words::{HeaderStem, ends_with_any};

/// Words for another row of the same table, as in `parent_id`.
const OWN_TABLE_WORDS: &[&str] = &[
    "parent",
    "next",
    "prev",
    "previous",
    "pre",
    "child",
    "children",
    "prerequisite",
    "다음",
    "이전",
    "부모",
    "선행",
    "前置",
    "后置",
    "父",
    "下一个",
    "次",
    "前",
    "親",
];

/// Words for a column that may hold the keys of a table of translated texts.
const TEXT_COLUMN_WORDS: &[&str] = &[
    "name",
    "desc",
    "des",
    "description",
    "title",
    "text",
    "string",
    "tooltip",
    "message",
    "label",
    "이름",
    "설명",
    "名称",
    "名字",
    "描述",
    "名前",
    "説明",
];

/// Words after a table's name that say how its rows are given, as in `skill_list`.
const TRAILING_WORDS: &[&str] = &["list", "array", "arr", "info", "data", "목록", "列表"];
/// The same, in a column of texts only. As a number, `skill_name` is the key of a translation.
const TRAILING_WORDS_OF_TEXTS: &[&str] = &["name", "type", "이름", "名称"];

/// A shorter name is the end of other words by chance, as `ring` is of `string`.
const SHORTEST_GLUED_NAME: usize = 5;
/// The fewest letters of a clipped word, such as `pro` for `property`.
const SHORTEST_CLIPPING: usize = 3;

/// From the weakest to the plainest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameMatch {
    None,
    /// A word in common: `material_id` and `MaterialItem`, or `mat` and `Material`.
    Word,
    /// The last words agree, and each has another that the other lacks: `boss_skill` and `PetSkill`.
    Loose,
    /// `skill_id` and `PetSkill`, or a name that only the description or the key's header gives.
    LastWord,
    /// The column's own table gives the rest of the name: `category_id` in `Item`, and `ItemCategory`.
    /// A name or a description points as plainly at a table of translations.
    InContext,
    /// `held_item_id` and `Items`.
    Whole,
}

/// The best way in which some columns name a target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TargetNaming {
    pub(super) level: NameMatch,
    /// How many words of the name are spelt out, so that `HeldItem` beats `Item`.
    pub(super) words: usize,
}

impl TargetNaming {
    pub(super) fn between(referring: &ReferringColumns<'_>, target: &ReferenceTarget<'_>) -> Self {
        let mut best = Self {
            level: indirect_match(referring, target),
            words: 1,
        };
        let header = subject(&referring.stem, referring);
        for name in &target.names {
            let stated = referring.stated_table.as_ref();
            let level = if stated.is_some_and(|stated| ends_with_name(&stated.words, name))
                || ends_with_name(&referring.stem.words, name)
            {
                NameMatch::Whole
            } else {
                match_name(header, name, referring)
            };
            // The tags `Item` and `RandomItem` are there to say different things.
            if referring.tag.is_some() && header.len() > name.len() {
                best.level = best.level.max(level.min(NameMatch::Word));
            } else if level >= NameMatch::InContext {
                let words = name.len();
                best = best.max(Self { level, words });
            } else {
                best.level = best.level.max(level);
            }
        }
        // `dialog_id` in `StageDialog` is about some other table of dialogs.
        let is_own_table = target.place.table == referring.table_position;
        if is_own_table && best.level < NameMatch::Whole && !points_at_own_table(referring) {
            let says_which = header.iter().any(|word| !target.table.words.contains(word));
            if !says_which || best.level == NameMatch::Word {
                best.level = NameMatch::None;
            }
        }
        best
    }
}

/// The words that say what a column holds, without those that only say in what form.
pub(super) fn subject<'s>(stem: &'s HeaderStem, referring: &ReferringColumns<'_>) -> &'s [String] {
    let mut words = stem.words.as_slice();
    while let [rest @ .., last] = words
        && !rest.is_empty()
        && (last.len() == 1
            || ends_with_any(words, TRAILING_WORDS)
            || (!referring.holds_integers && ends_with_any(words, TRAILING_WORDS_OF_TEXTS)))
    {
        words = rest;
    }
    words
}

fn match_name(header: &[String], name: &[String], referring: &ReferringColumns<'_>) -> NameMatch {
    let Some(last) = header.last() else {
        return NameMatch::None;
    };
    if ends_with_name(header, name) {
        return NameMatch::Whole;
    }
    if name.last() == Some(last) {
        let is_in_context = name.iter().all(|word| referring.mentions(word));
        let is_known = |word| name.contains(word) || referring.table.words.contains(word);
        let says_more = !header.iter().all(is_known);
        return match (is_in_context, says_more) {
            (true, false) => NameMatch::InContext,
            (false, false) => NameMatch::LastWord,
            (_, true) => NameMatch::Loose,
        };
    }
    if name.iter().any(|word| is_clipping(last, word)) || has_name(header, name) {
        return NameMatch::Word;
    }
    NameMatch::None
}

/// A match by anything but the header's words and the table's name.
fn indirect_match(referring: &ReferringColumns<'_>, target: &ReferenceTarget<'_>) -> NameMatch {
    if target.place.table == referring.table_position
        && target.is_key()
        && points_at_own_table(referring)
    {
        return NameMatch::LastWord;
    }
    let header = subject(&referring.stem, referring);
    let is_named_by = |words| target.aliases.iter().any(|it| ends_with_name(words, it));
    if may_hold_text_keys(&referring.stem) && target.holds_texts {
        return NameMatch::InContext;
    }
    if is_named_by(header) {
        return NameMatch::LastWord;
    }
    let Some(description) = &referring.description else {
        return NameMatch::None;
    };
    let mut names = target.names.iter().chain(&target.aliases);
    if description.is_id && names.any(|name| ends_with_name(&description.words, name)) {
        return NameMatch::LastWord;
    }
    let mut names = target.names.iter().chain(&target.aliases);
    if names.any(|name| has_name(&description.words, name)) {
        return NameMatch::Word;
    }
    NameMatch::None
}

/// Nothing shows where the words part in `itemid`, `dropitem` or `보상아이템`, so these are compared
/// as letters.
fn ends_with_name(words: &[String], name: &[String]) -> bool {
    let Some(last) = words.last() else {
        return false;
    };
    if words.ends_with(name) {
        return true;
    }
    let last = last.strip_suffix("id").unwrap_or(last);
    match name {
        [only] => last == only || (only.len() >= SHORTEST_GLUED_NAME && last.ends_with(only)),
        _ => name.last().is_some_and(|end| last.ends_with(end)) && last.ends_with(&name.concat()),
    }
}

fn has_name(words: &[String], name: &[String]) -> bool {
    let is_within = |word: &String| match name {
        [only] => !only.is_ascii() && word.contains(only),
        _ => false,
    };
    words.iter().any(is_within) || words.windows(name.len()).any(|some| some == name)
}

fn is_clipping(one: &str, other: &str) -> bool {
    one.len().min(other.len()) >= SHORTEST_CLIPPING
        && (one.starts_with(other) || other.starts_with(one))
}

/// Whether the header is like `parent`, `next_id` or, in `PetSkill`, `next_skill`.
pub(super) fn points_at_own_table(referring: &ReferringColumns<'_>) -> bool {
    let [first, rest @ ..] = referring.stem.words.as_slice() else {
        return false;
    };
    OWN_TABLE_WORDS.contains(&first.as_str())
        && rest.iter().all(|word| referring.table.words.contains(word))
}

pub(super) fn may_hold_text_keys(stem: &HeaderStem) -> bool {
    ends_with_any(&stem.words, TEXT_COLUMN_WORDS)
}
