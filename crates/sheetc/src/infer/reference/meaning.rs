//! The table that a header means although it does not spell its name: `技能id` and `Skill`.

use super::name_match::{NameMatch, TargetNaming, subject};
use super::referring::ReferringColumns;
use super::spread::is_round;
use super::target::{ReferenceTarget, TargetKind};
use crate::infer::glossary::{GameThing, ITEM, means_goods, means_payment};
use crate::infer::hypothesis::InferredShape;
use crate::infer::id_value::IdValue;

/// Words for "list" that are glued to a header, as in `敌人列表`.
const GLUED_LIST_WORDS: &[&str] = &["列表", "목록", "리스트", "リスト"];

/// How the columns name each of the targets. Meanings are consulted only if no table is named
/// literally, and only the plainest count, so that `SkillLevel` does not compete with `Skill`.
pub(super) fn namings(
    referring: &ReferringColumns<'_>,
    targets: &[&ReferenceTarget<'_>],
) -> Vec<TargetNaming> {
    let literal = |target: &&ReferenceTarget<'_>| TargetNaming::between(referring, target);
    let mut namings: Vec<TargetNaming> = targets.iter().map(literal).collect();
    let is_named = targets.iter().zip(&namings).any(|(target, naming)| {
        matches!(target.kind, TargetKind::OwnKey | TargetKind::Group)
            && naming.level >= NameMatch::LastWord
    });
    if is_named {
        return namings;
    }
    let meaning = HeaderMeaning::of(referring);
    let levels: Vec<NameMatch> = targets.iter().map(|it| meaning.match_with(it)).collect();
    let plainest = levels.iter().copied().max();
    for (naming, level) in namings.iter_mut().zip(levels) {
        if Some(level) == plainest {
            naming.level = naming.level.max(level);
        }
    }
    namings
}

struct HeaderMeaning<'r, 'a> {
    referring: &'r ReferringColumns<'a>,
    /// The word that says what the column holds.
    word: &'r str,
    thing: Option<GameThing>,
    /// The thing whose ids the description says that it holds.
    described: Option<GameThing>,
    /// How plainly a word such as `rewards` points at a table of items.
    of_items: NameMatch,
}

impl<'r, 'a> HeaderMeaning<'r, 'a> {
    fn of(referring: &'r ReferringColumns<'a>) -> Self {
        let last = subject(&referring.stem, referring).last();
        let last = last.map_or("", String::as_str);
        let mut list_words = GLUED_LIST_WORDS.iter();
        let word = list_words.find_map(|it| last.strip_suffix(it));
        let word = word.unwrap_or(last);
        let description = referring.description.as_ref().filter(|it| it.is_id);
        Self {
            referring,
            word,
            thing: GameThing::at_end_of(word),
            described: description.and_then(|it| GameThing::at_end_of(it.words.last()?)),
            of_items: implies_items(word, referring),
        }
    }

    fn match_with(&self, target: &ReferenceTarget<'_>) -> NameMatch {
        if target.kind != TargetKind::OwnKey || target.place.table == self.referring.table_position
        {
            return NameMatch::None;
        }
        let levels = target.names.iter().map(|name| match name.as_slice() {
            [only] => self.match_with_word(only, target.thing),
            // `item_consumable` and `item_equipment` share the items between them.
            [first, ..] if first == self.word && self.referring.stem.is_id => NameMatch::Loose,
            _ => NameMatch::None,
        });
        levels.max().unwrap_or(NameMatch::None)
    }

    fn match_with_word(&self, name: &str, thing: Option<GameThing>) -> NameMatch {
        if self.abbreviates(name) {
            NameMatch::InContext
        } else if thing.is_none() {
            NameMatch::None
        } else if thing == self.thing && name.is_ascii() != self.word.is_ascii() {
            NameMatch::InContext
        } else if thing == self.thing || thing == self.described {
            NameMatch::LastWord
        } else if thing == Some(ITEM) {
            self.of_items
        } else {
            NameMatch::None
        }
    }

    /// Whether the columns are like `e1, e2` in `EnemyWave`, and the name is `enemy`.
    fn abbreviates(&self, name: &str) -> bool {
        let referring = self.referring;
        let [short] = referring.stem.words.as_slice() else {
            return false;
        };
        referring.is_series()
            && name.starts_with(short.as_str())
            && referring.table.words.iter().any(|word| word == name)
    }
}

fn implies_items(word: &str, referring: &ReferringColumns<'_>) -> NameMatch {
    let is_goods = means_goods(word);
    if !(is_goods || means_payment(word)) || looks_like_amounts(&referring.sample) {
        return NameMatch::None;
    }
    // A lone number may be an amount, and `drop_id` may be a row of some table of drops.
    let column = referring.first_column();
    let holds_several = column.shape != InferredShape::Single || !column.role.lies_in_sheet();
    if is_goods && holds_several && !referring.stem.is_id {
        NameMatch::InContext
    } else {
        NameMatch::Loose
    }
}

/// Half or more of a designer's amounts are round, and a fifth of ids are.
fn looks_like_amounts(sample: &[IdValue<'_>]) -> bool {
    let numbers = sample.iter().filter_map(IdValue::number);
    numbers.filter(|number| is_round(*number)).count() * 2 >= sample.len()
}
