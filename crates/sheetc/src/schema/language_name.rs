//! The language that a column's name stands for: `ko` for `KR`, `Korean`, `한국어` or `text_ko`.
//!
//! Generated code has a variant for each code, so a name that is added here renames a variant in
//! the projects that list such a column.

use std::fmt;
use std::sync::Arc;

/// Each code, and then its other names in lower case.
const LANGUAGES: &[&[&str]] = &[
    &[
        "en", "eng", "english", "영어", "영문", "英語", "英语", "英文",
    ],
    &[
        "ko",
        "kr",
        "kor",
        "korean",
        "한국어",
        "한글",
        "국문",
        "韓国語",
        "韩语",
        "韩文",
    ],
    &[
        "ja",
        "jp",
        "jpn",
        "japanese",
        "일본어",
        "日本語",
        "日语",
        "日文",
    ],
    &["zh", "cn", "chn", "chinese", "중국어", "中文", "中国語"],
    &[
        "zh-CN",
        "chs",
        "schinese",
        "chinesesimplified",
        "simplifiedchinese",
        "간체",
        "简体",
        "简体中文",
    ],
    &[
        "zh-TW",
        "tw",
        "cht",
        "tchinese",
        "chinesetraditional",
        "traditionalchinese",
        "번체",
        "繁體",
        "繁體中文",
        "繁体中文",
    ],
    &["de", "deu", "ger", "german", "deutsch", "독일어"],
    &["fr", "fra", "french", "français", "프랑스어"],
    &["es", "spa", "spanish", "español", "스페인어"],
    &["pt", "por", "portuguese", "português", "포르투갈어"],
    &["ru", "rus", "russian", "русский", "러시아어"],
    &["it", "ita", "italian", "italiano", "이탈리아어"],
    &["id", "indonesian", "인도네시아어"],
    &["th", "tha", "thai", "태국어"],
    &["vi", "vn", "vie", "vietnamese", "베트남어"],
    &["tr", "tur", "turkish"],
    &["pl", "pol", "polish"],
    &["nl", "dutch"],
    &["ar", "arabic"],
    &["uk", "ukr", "ukrainian"],
    &["cs", "czech"],
    &["hu", "hungarian"],
    &["sv", "swedish"],
    &["da", "danish"],
    &["fi", "finnish"],
    &["no", "norwegian"],
    &["ro", "romanian"],
    &["el", "greek"],
    &["he", "hebrew"],
    &["hi", "hindi"],
    &["ms", "malay"],
];

/// Codes that are as likely to be words or abbreviations.
const AMBIGUOUS: &[&str] = &[
    "id", "no", "it", "hi", "he", "ms", "cs", "el", "da", "ar", "uk",
];

/// What may follow a language in its code. Any two letters would take in `en_hp` and `ko_id`.
const REGIONS: &[&str] = &[
    "US", "GB", "UK", "AU", "CA", "KR", "JP", "CN", "TW", "HK", "SG", "DE", "AT", "CH", "FR", "BE",
    "ES", "MX", "AR", "419", "PT", "BR", "RU", "IT", "TH", "VN", "TR", "PL", "NL", "SA", "UA",
    "CZ", "HU", "SE", "DK", "FI", "RO", "GR", "IL", "IN", "MY", "Hans", "Hant",
];

/// Such as `ko` or `zh-CN`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LanguageCode(Arc<str>);

impl LanguageCode {
    /// The code that a column's name stands for, or else the name itself.
    pub(crate) fn of_column(name: &str) -> Self {
        LanguageName::parse(name).map_or_else(|| Self(name.into()), |parsed| parsed.code)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for LanguageCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A name that ends or starts with a language.
pub(crate) struct LanguageName {
    pub(crate) code: LanguageCode,
    /// Its other words in lower case: `text` for `text_en`, and none for `en`.
    pub(crate) subject: Vec<String>,
    /// Whether it may well mean something else, as `id` and `no` do.
    pub(crate) is_ambiguous: bool,
}

impl LanguageName {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let words = words_of(name);
        let splits = [2, 1].into_iter().flat_map(|length| {
            let at_end = words.len().checked_sub(length).map(|at| words.split_at(at));
            let at_start = words.split_at_checked(length);
            [at_end, at_start.map(|(language, rest)| (rest, language))]
        });
        let readings = splits.flatten().filter_map(Self::of_parts);
        // Of equals the first is taken, so a longer name wins, and then one at the end.
        readings.min_by_key(|reading| reading.is_ambiguous)
    }

    fn of_parts((subject, language): (&[String], &[String])) -> Option<Self> {
        let joined = language.concat();
        let code = match language {
            [_] => code_named(&joined)?.to_owned(),
            [first, second] => code_of_two_words(first, second)?,
            _ => return None,
        };
        // `English (en)` names its language twice, and has no subject.
        let others = subject
            .iter()
            .filter(|word| code_named(word) != Some(&code));
        Some(Self {
            subject: others.cloned().collect(),
            code: LanguageCode(code.into()),
            is_ambiguous: AMBIGUOUS.contains(&joined.as_str()),
        })
    }
}

fn code_named(word: &str) -> Option<&'static str> {
    let names = LANGUAGES.iter().find(|names| names.contains(&word))?;
    names.first().copied()
}

/// `zh_CN` or `Chinese (Simplified)`.
fn code_of_two_words(first: &str, second: &str) -> Option<String> {
    let language = code_named(first);
    let region = REGIONS.iter().find(|it| it.eq_ignore_ascii_case(second));
    if let (Some(language), Some(region)) = (language, region)
        && language == first
    {
        return Some(format!("{language}-{region}"));
    }
    let is_script_of_chinese =
        language == Some("zh") && code_named(second).is_some_and(|code| code.starts_with("zh-"));
    if is_script_of_chinese {
        return code_named(second).map(str::to_owned);
    }
    let joined = code_named(&format!("{first}{second}"))?;
    joined.starts_with("zh-").then(|| joined.to_owned())
}

/// In lower case. A word ends at a sign, and before a capital that follows a small letter.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_small_letter = false;
    for letter in name.chars() {
        if follows_small_letter && letter.is_uppercase() {
            spaced.push(' ');
        }
        follows_small_letter = letter.is_lowercase();
        spaced.push(letter);
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_has_the_code_of_its_language_or_else_its_name() {
        for (code, names) in [
            (
                "ko",
                "ko|KR|Korean|한국어|text_ko|NameKR|kor_name|Korean (ko)",
            ),
            ("ko-KR", "ko-KR|koKR|text_ko_kr"),
            ("zh-CN", "zh_CN|Chinese (Simplified)|중국어(간체)|CHS"),
            ("zh-Hant", "zh-hant"),
            ("en", "EN|English|en_id|text_en"),
            ("id", "ID|Indonesian"),
            ("pirate", "pirate"),
            ("open", "open"),
        ] {
            for name in names.split('|') {
                assert_eq!(LanguageCode::of_column(name).as_str(), code, "{name}");
            }
        }
    }
}
