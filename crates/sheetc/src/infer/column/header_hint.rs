//! What a header says about the kind of value under it.

use crate::infer::names::column_name;
use crate::infer::words::{HeaderStem, ends_with_any, words};

// All these words are in the form that `words` gives them, which makes `ha` of `has`. Chinese,
// Japanese and Korean headers have no gaps, so their words are looked for inside the header.
const LIST_WORDS: &[&str] = &["list", "array", "arr"];
const LIST_PARTS: &[&str] = &["목록", "리스트", "列表", "数组", "リスト", "配列"];
const PROSE_WORDS: &[&str] = &[
    "desc",
    "de", // This is what is left of `des`.
    "description",
    "text",
    "note",
    "comment",
    "remark",
    "message",
    "title",
    "tooltip",
];
const PROSE_PARTS: &[&str] = &["설명", "대사", "描述", "说明", "文本", "説明", "テキスト"];
const VERSION_WORDS: &[&str] = &["version", "ver", "patch", "revision", "chapter", "section"];
const VERSION_PARTS: &[&str] = &["버전", "版本", "バージョン"];
const FIRST_WORDS_OF_QUESTIONS: &[&str] = &[
    "is", "ha", "can", "use", "should", "allow", "enable", "disable", "show", "hide",
];
const LAST_WORDS_OF_QUESTIONS: &[&str] = &["enabled", "disabled", "hidden", "visible", "yn"];
const QUESTION_PARTS: &[&str] = &["여부", "유무", "是否", "フラグ", "有無"];

pub(in crate::infer) struct HeaderHint {
    name: String,
    words: Vec<String>,
    is_id: bool,
}

impl HeaderHint {
    pub(in crate::infer) fn of(header: &str) -> Self {
        let name = column_name(header);
        Self {
            words: words(&name),
            is_id: HeaderStem::of(&name).is_id,
            name,
        }
    }

    /// Whether it speaks of a list or of ids, which have no fractions. A plural says less, because
    /// `seconds` and `coins` are single numbers.
    pub(super) fn rules_out_amounts(&self) -> bool {
        self.is_id || self.ends_with(LIST_WORDS, LIST_PARTS)
    }

    pub(super) fn is_plural(&self) -> bool {
        let name = self.name.to_lowercase();
        // `words` keeps the `s` of a singular such as `class`.
        let has_lost_its_s = self.words.last().is_some_and(|word| !word.ends_with('s'));
        (name.ends_with('s') && has_lost_its_s) || self.ends_with(LIST_WORDS, LIST_PARTS)
    }

    pub(in crate::infer) fn names_prose(&self) -> bool {
        !self.is_id && self.ends_with(PROSE_WORDS, PROSE_PARTS)
    }

    /// Whether `1.10` under it is a label, and not an amount.
    pub(super) fn names_versions(&self) -> bool {
        self.is_id || self.ends_with(VERSION_WORDS, VERSION_PARTS)
    }

    pub(super) fn asks_a_question(&self) -> bool {
        let first = self.words.first().map_or("", String::as_str);
        // Unreal's programmers write `bHidden`.
        let rest = self.name.strip_prefix('b').unwrap_or_default();
        FIRST_WORDS_OF_QUESTIONS.contains(&first)
            || rest.starts_with(|c: char| c.is_ascii_uppercase())
            || self.ends_with(LAST_WORDS_OF_QUESTIONS, QUESTION_PARTS)
    }

    fn ends_with(&self, words: &[&str], parts: &[&str]) -> bool {
        ends_with_any(&self.words, words) || parts.iter().any(|part| self.name.contains(part))
    }
}
