//! The columns and fields whose names say that they are the two ends of a range.

use std::collections::HashMap;

use crate::schema::{Field, FieldId, ListKind, Type};
use crate::suggest::loose;

/// The words by which the names of a lower and an upper bound differ.
const BOUND_WORDS: &[[&str; 2]] = &[
    ["min", "max"],
    ["minimum", "maximum"],
    ["low", "high"],
    ["lowest", "highest"],
    ["최소", "최대"],
    ["최솟", "최댓"],
    ["최저", "최고"],
    ["하한", "상한"],
    ["最小", "最大"],
    ["最低", "最高"],
    ["最少", "最多"],
    ["最短", "最长"],
    ["最短", "最長"],
    ["下限", "上限"],
];
/// The same for two ends that may come in either order, as those of a path or a fade do.
const END_WORDS: &[[&str; 2]] = &[
    ["from", "to"],
    ["start", "end"],
    ["start", "stop"],
    ["start", "finish"],
    ["begin", "end"],
    ["first", "last"],
    ["open", "close"],
    ["lower", "upper"],
    ["lo", "hi"],
    ["시작", "종료"],
    ["시작", "끝"],
    ["开始", "结束"],
    ["起始", "结束"],
    ["開始", "結束"],
    ["開始", "終了"],
];
/// Words in the name of one column that holds both ends.
const RANGE_WORDS: &[&str] = &[
    "range",
    "minmax",
    "between",
    "interval",
    "bounds",
    "limits",
    "범위",
    "구간",
    "范围",
    "区间",
    "範圍",
    "範囲",
    "区間",
    "上下限",
];

/// Words in the names of what is added to each end of a range, or handed to a formula.
const STEP_WORDS: &[&str] = &["perlev", "perlv", "growth", "param", "성장", "成长", "成長"];
/// The ways to write "level", with the longer before those that they contain.
const LEVEL_WORDS: &[&str] = &["level", "lev", "lvl", "lv"];

/// How firmly names say that the first of two values is the smaller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RangeKind {
    /// A minimum and a maximum.
    Bounds,
    /// A start and an end, which are in order only if the other rows say so.
    Ends,
    /// What a minimum and a maximum gain with each level. The minimum may well gain more.
    Steps,
}

/// Two of some columns or fields.
pub(super) struct NamedRange {
    pub(super) low: FieldId,
    pub(super) high: FieldId,
    pub(super) kind: RangeKind,
    /// What the names of `min1` and `min2` share. Such ranges share their habits too.
    pub(super) family: String,
}

/// A word may be glued in anywhere, as in `mindam`, because it is its partner that confirms it.
pub(super) fn named_ranges(fields: &[Field]) -> Vec<NamedRange> {
    let mut quantities = Vec::new();
    let mut by_name = HashMap::new();
    for (at, field) in fields.iter().enumerate() {
        if holds_quantities(&field.ty) {
            let name = loose(&field.name);
            by_name.entry(name.clone()).or_insert(FieldId(at));
            quantities.push((FieldId(at), name));
        }
    }
    let mut ranges = Vec::new();
    for (low, name) in quantities {
        for (kind, words) in [
            (RangeKind::Bounds, BOUND_WORDS),
            (RangeKind::Ends, END_WORDS),
        ] {
            if let Some(high) = partner(&name, words, &by_name) {
                let family = name.replace(|c: char| c.is_ascii_digit(), "");
                ranges.push(NamedRange {
                    low,
                    high,
                    kind,
                    family,
                });
                break;
            }
        }
    }
    let families: Vec<String> = ranges.iter().map(|range| range.family.clone()).collect();
    for range in &mut ranges {
        if range.kind == RangeKind::Bounds && names_steps(&range.family, &families) {
            range.kind = RangeKind::Steps;
        }
    }
    ranges
}

/// Whether a name says that it is a step, or is that of another range and "level", as `minLevDam`
/// is beside `minDam`.
fn names_steps(family: &str, families: &[String]) -> bool {
    if STEP_WORDS.iter().any(|word| family.contains(word)) {
        return true;
    }
    let Some(level) = LEVEL_WORDS.iter().find(|word| family.contains(*word)) else {
        return false;
    };
    let rest = family.replacen(level, "", 1);
    // A bare `minLevel` beside `min` is a range of levels.
    let is_bare = BOUND_WORDS.iter().any(|[low, _]| rest == *low);
    let letters = sorted_letters(&rest);
    !is_bare && families.iter().any(|it| sorted_letters(it) == letters)
}

/// Glued words may come in any order.
fn sorted_letters(name: &str) -> Vec<char> {
    let mut letters: Vec<char> = name.chars().collect();
    letters.sort_unstable();
    letters
}

fn partner(name: &str, words: &[[&str; 2]], by_name: &HashMap<String, FieldId>) -> Option<FieldId> {
    words.iter().find_map(|[low, high]| {
        name.match_indices(low).find_map(|(at, _)| {
            let partner = [&name[..at], high, &name[at + low.len()..]].concat();
            by_name.get(&partner).copied()
        })
    })
}

/// Whether a type is a quantity, or a list of them such as `min1` and `min2` make.
fn holds_quantities(ty: &Type) -> bool {
    match ty.required() {
        Type::List(kind, element) => *kind != ListKind::Map && holds_quantities(element),
        Type::Ref(reference) => holds_quantities(&reference.key),
        Type::Duration | Type::Date | Type::DateTime => true,
        // A few texts among numbers make a column of text.
        ty => ty.is_number() || ty.is_text(),
    }
}

/// Whether the name of a column or a field says that each of its values is a whole range.
pub(super) fn names_a_range(field: &Field) -> bool {
    let name = loose(&field.name);
    RANGE_WORDS.iter().any(|word| name.contains(word))
}
