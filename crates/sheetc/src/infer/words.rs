//! Names as words that can be compared, so that `HeldItemIDs` is found to be about `items`.

use super::glossary::GameThing;
use crate::schema::naming::{bare, snake};

/// Words that say that a column holds ids, and not of what.
const ID_WORDS: &[&str] = &[
    "id",
    "key",
    "code",
    "ref",
    "idx",
    "uid",
    "tid",
    "no",
    "아이디",
    "코드",
    "번호",
    "index",
    "identifier",
    "guid",
    "uuid",
    "인덱스",
    "키",
    "编号",
    "編號",
    "序号",
    "索引",
    "主键",
    "番号",
    "コード",
    "キー",
];

/// Words before an id word that still mean the table's own ids, as in `DataId`.
const OWN_ID_WORDS: &[&str] = &[
    "data",
    "template",
    "table",
    "config",
    "cfg",
    "unique",
    "row",
    "record",
    "entry",
    "master",
    "static",
    "primary",
    "internal",
    "고유",
    "데이터",
    "唯一",
    "配置",
    "管理",
];

/// The words of a sentence that say nothing of what a column holds.
const FILLER_WORDS: &[&str] = &["the", "a", "an", "of", "this", "that", "each", "its"];

const NAME_WORDS: &[&str] = &["name", "alias", "이름", "명칭", "名称", "名字", "名前"];

/// Words for a row's place among its siblings.
const ORDINAL_WORDS: &[&str] = &[
    "level",
    "lv",
    "lvl",
    "wave",
    "slot",
    "step",
    "order",
    "rank",
    "tier",
    "phase",
    "round",
    "floor",
    "star",
    "seq",
    "sort",
    "index",
    "idx",
    "no",
    "레벨",
    "단계",
    "순서",
    "번호",
    "인덱스",
    "等级",
    "顺序",
    "序号",
    "索引",
    "レベル",
    "順番",
    "番号",
];

/// Words for how much there is of something.
const AMOUNT_WORDS: &[&str] = &[
    "count", "cnt", "num", "amount", "quantity", "qty", "price", "cost", "gold", "exp", "xp",
    "weight", "rate", "ratio", "chance", "prob", "percent", "time", "duration", "cooldown",
    "delay", "speed", "range", "size", "width", "height", "min", "max", "limit", "priority",
    "point", "score", "power", "damage", "hp", "mp", "atk", "def", "수량", "개수", "가격", "확률",
    "시간", "数量", "价格", "概率", "权重", "时间", "个数", "価格", "確率", "時間", "個数",
];

/// What is glued to the end of a table's name and says nothing, as in `spelldat` and `道具表`.
const GLUED_TABLE_SUFFIXES: &[&str] = &[
    "data",
    "dat",
    "table",
    "info",
    "list",
    "테이블",
    "정보",
    "配置表",
    "配置",
    "表",
    "マスタ",
    "データ",
    "テーブル",
];

/// The word in the name of a column whose ids several rows share.
pub(super) const GROUP_WORD: &str = "group";

/// Shorter words, such as `is` and `as`, are not plurals.
const SHORTEST_PLURAL: usize = 3;
/// The endings of words that end in `s` and are singular, such as `class` and `status`.
const SINGULAR_ENDINGS: &[&str] = &["ss", "us", "is", "species", "series"];
/// The endings of plurals that add `es`, such as `boxes` and `heroes`.
const ES_PLURAL_ENDINGS: &[&str] = &["sses", "xes", "ches", "shes", "uses", "oes"];

/// The signs that head a column of row numbers.
const NUMBER_SIGNS: [&str; 4] = ["#", "＃", "№", "N°"];
/// The word for which they stand.
pub(super) const NUMBER_WORD: &str = "no";

pub(super) fn is_number_sign(header: &str) -> bool {
    NUMBER_SIGNS.contains(&header)
}

/// A name's words, singular and in lower case, without its numbers.
pub(super) fn words(name: &str) -> Vec<String> {
    if is_number_sign(name) {
        return vec![NUMBER_WORD.to_owned()];
    }
    // `IDs` would otherwise be split as `I` and `Ds`.
    let separated = snake(&without_plural_of_acronym(name).replace("IDs", "Ids"));
    bare(&separated)
        .split(|c: char| !c.is_alphabetic())
        .flat_map(split_at_change_of_script)
        .flat_map(split_off_id_word)
        .filter(|word| !word.is_empty())
        .map(singular)
        .collect()
}

/// `NPC` for `NPCs`.
fn without_plural_of_acronym(name: &str) -> &str {
    match name.as_bytes() {
        [.., b'A'..=b'Z', b'A'..=b'Z', b's'] => &name[..name.len() - 1],
        _ => name,
    }
}

/// Whether the last of some words is one of `known`.
pub(super) fn ends_with_any(words: &[String], known: &[&str]) -> bool {
    words
        .last()
        .is_some_and(|word| known.contains(&word.as_str()))
}

/// Splits `아이템id` in two. The second part is empty if there is only one script.
fn split_at_change_of_script(letters: &str) -> [&str; 2] {
    let starts_as_ascii = letters.starts_with(|c: char| c.is_ascii());
    let change = letters.find(|c: char| c.is_ascii() != starts_as_ascii);
    letters.split_at(change.unwrap_or(letters.len())).into()
}

/// Splits `道具编号` in two, for such scripts put nothing between words. A word of one letter, such
/// as `키`, ends too many others. `itemid` is split too, and `liquid` is not.
fn split_off_id_word(word: &str) -> [&str; 2] {
    if word.is_ascii() {
        return match word.strip_suffix("id") {
            Some(thing) if GameThing::called(thing).is_some() => [thing, "id"],
            _ => [word, ""],
        };
    }
    let mut glued = ID_WORDS
        .iter()
        .filter(|it| !it.is_ascii() && it.chars().count() > 1);
    let subject = glued.find_map(|it| word.strip_suffix(it)).unwrap_or(word);
    word.split_at(subject.len()).into()
}

/// Whether some words end in one for a place in an order, such as `level` or `slot`.
pub(super) fn is_ordinal(words: &[String]) -> bool {
    ends_in(words, ORDINAL_WORDS)
}

/// Whether some words end in one for a number that counts or measures.
pub(super) fn is_quantity(words: &[String]) -> bool {
    is_ordinal(words) || ends_in(words, AMOUNT_WORDS)
}

/// Like [`ends_with_any`], but `奖励数量` ends in `数量` too.
fn ends_in(words: &[String], known: &[&str]) -> bool {
    let Some(last) = words.last() else {
        return false;
    };
    known
        .iter()
        .any(|it| last == it || (!it.is_ascii() && last.ends_with(it)))
}

/// A table's words without a suffix that is glued to the last, if it has one.
pub(super) fn without_table_suffix(words: &[String]) -> Option<Vec<String>> {
    let (last, rest) = words.split_last()?;
    let short = GLUED_TABLE_SUFFIXES
        .iter()
        .find_map(|it| last.strip_suffix(it))?;
    (!short.is_empty()).then(|| [rest, &[singular(short)]].concat())
}

fn singular(word: &str) -> String {
    let has_ending = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if word.len() < SHORTEST_PLURAL || has_ending(SINGULAR_ENDINGS) {
        return word.to_owned();
    }
    // `abilities` is a plural of this kind, and `pies` is not.
    if let Some(stem) = word.strip_suffix("ies")
        && stem.len() > 1
    {
        return format!("{stem}y");
    }
    let suffix = if has_ending(ES_PLURAL_ENDINGS) {
        "es"
    } else {
        "s"
    };
    word.strip_suffix(suffix).unwrap_or(word).to_owned()
}

/// What a column's header says that it holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct HeaderStem {
    /// Its words without the one for "id": `held` and `item` for `held_item_id`.
    pub(super) words: Vec<String>,
    /// Whether it says that it holds ids.
    pub(super) is_id: bool,
}

impl HeaderStem {
    pub(super) fn of(header: &str) -> Self {
        Self::of_words(words(header))
    }

    /// The same for a description, which may be a sentence.
    pub(super) fn of_description(description: &str) -> Self {
        let mut words = words(description);
        words.retain(|word| !FILLER_WORDS.contains(&word.as_str()));
        Self::of_words(words)
    }

    fn of_words(mut words: Vec<String>) -> Self {
        if let Some(stem) = without_id_word(&words) {
            words = stem.to_vec();
            return Self { words, is_id: true };
        }
        let is_id = ends_with_any(&words, &[GROUP_WORD]);
        Self { words, is_id }
    }

    /// Whether it names the ids of the table with these words, as `id` and `item_id` do in `Items`.
    pub(super) fn is_own_id(&self, table_words: &[String]) -> bool {
        self.is_id && is_about_own_rows(&self.words, table_words)
    }

    /// Whether it gives the names of that table's rows, as `name` and `item_name` do in `Items`.
    pub(super) fn is_own_name(&self, table_words: &[String]) -> bool {
        ends_with_any(&self.words, NAME_WORDS)
            && is_about_own_rows(&self.words[..self.words.len() - 1], table_words)
    }

    /// The same, or the table's name only has its words: `item_name` in `Entity_ItemDataBase`.
    pub(super) fn may_be_own_name(&self, table_words: &[String]) -> bool {
        let is_in_table_name = |word: &String| table_words.contains(word);
        self.is_own_name(table_words)
            || (ends_with_any(&self.words, NAME_WORDS)
                && self.words.iter().rev().skip(1).all(is_in_table_name))
    }
}

fn is_about_own_rows(words: &[String], table_words: &[String]) -> bool {
    let is_general = |word: &String| OWN_ID_WORDS.contains(&word.as_str());
    let telling = words.iter().filter(|word| !is_general(word));
    words.iter().all(is_general)
        || words == table_words
        || telling.eq(table_words)
        || without_table_suffix(table_words).is_some_and(|short| short == words)
}

/// The words that say whose ids a column holds, if it says that it holds any.
fn without_id_word(words: &[String]) -> Option<&[String]> {
    let at = words
        .iter()
        .rposition(|word| ID_WORDS.contains(&word.as_str()))?;
    // The other id words have further meanings, as in `key_color`, so they count only at the end.
    if words[at] != "id" && at + 1 < words.len() {
        return None;
    }
    if at == 0 {
        return Some(&words[1..]);
    }
    // `world_id_to_unlock` holds worlds: what follows the id word only says what for.
    Some(&words[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_singular_and_have_no_numbers() {
        for (name, expected) in [
            ("HeldItemIDs", "held item id"),
            ("abilities_2", "ability"),
            ("pies", "pie"),
            ("lootBoxes", "loot box"),
            ("NPCs", "npc"),
            ("itemid", "item id"),
            ("liquid", "liquid"),
            ("status", "status"),
            ("type", "type"),
            ("아이템id", "아이템 id"),
        ] {
            assert_eq!(words(name).join(" "), expected);
        }
    }

    #[test]
    fn a_stem_says_whose_ids_a_column_holds() {
        for (header, expected, is_id) in [
            ("id", "", true),
            ("item_code", "item", true),
            ("id_monster", "monster", true),
            ("world_id_to_unlock", "world", true),
            ("drop_group", "drop group", true),
            ("道具编号", "道具", true),
            ("보상아이디", "보상", true),
            ("key_color", "key color", false),
        ] {
            let stem = HeaderStem::of(header);
            assert_eq!(stem.words.join(" "), expected);
            assert_eq!(stem.is_id, is_id, "{header}");
        }
    }
}
