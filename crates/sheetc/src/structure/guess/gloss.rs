//! Headers that have a translation or a description beside their names, such as `Rarity (등급)` and
//! `웨이브 등급 (Wave_Rank)`.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::sheet::Row;
use crate::suggest::{clean_key, loose};

/// A lone remark, as in `Time(초)` among plain names, is no habit of the sheet.
const FEWEST_GLOSSES: usize = 2;

/// Where the name stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Gloss {
    /// A bracket or a line break follows it, and then another script, a dash or four words.
    AfterName,
    /// It is in brackets, after words in another script.
    BeforeName,
}

impl Gloss {
    const ALL: [Self; 2] = [Self::AfterName, Self::BeforeName];

    /// That of a row of headers, unless leaving it out would make two names the same.
    pub(super) fn of(headers: Row<'_>) -> Option<Self> {
        let texts: HashSet<_> = headers.filled().map(|(_, cell)| cell.shown()).collect();
        let texts: Vec<_> = texts.iter().map(|text| clean_key(text)).collect();
        Self::ALL.into_iter().find(|gloss| {
            let glossed = texts.iter().filter_map(|it| gloss.name_in(it)).count();
            let are_most = glossed * 2 > texts.len();
            // A few brackets after words in another script hold units, as in `시간(sec)`.
            let is_habit = glossed >= FEWEST_GLOSSES && (are_most || *gloss == Self::AfterName);
            let names = texts.iter().map(|it| gloss.name_in(it).unwrap_or(it));
            is_habit && names.map(loose).collect::<HashSet<_>>().len() == texts.len()
        })
    }

    /// The `header_pattern` that leaves it out.
    pub(super) const fn pattern(self) -> &'static str {
        match self {
            Self::AfterName => {
                r"([A-Za-z_][A-Za-z0-9_.]*(?: [A-Za-z0-9]+)?)\s*[(（\n](?:[^)]*[^\x00-\xFF]|\s*-\s|(?:[^\s)]+\s+){3}).*"
            }
            Self::BeforeName => r"[^(（]*[^\x00-\xFF][^(（]*[(（]([A-Za-z_][A-Za-z0-9_.]+)[)）].*",
        }
    }

    fn name_in(self, header: &str) -> Option<&str> {
        static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
            let whole = |gloss: Gloss| Regex::new(&format!("^(?s:{})$", gloss.pattern()));
            Gloss::ALL.map(|gloss| whole(gloss).expect("the pattern is a constant"))
        });
        // Most sheets have no such header, and are spared the building of the patterns.
        if !header.contains(['(', '（', '\n']) {
            return None;
        }
        let groups = PATTERNS[self as usize].captures(header)?;
        Some(groups.get(1)?.as_str())
    }

    /// What a header says beside its name, on one line.
    pub(super) fn text_in(self, header: &str) -> Option<String> {
        let header = clean_key(header);
        let name = self.name_in(&header)?;
        let rest = match self {
            Self::AfterName => header[name.len()..].to_owned(),
            Self::BeforeName => {
                let (before, bracketed) = header.split_once(['(', '（'])?;
                let (_, after) = bracketed.split_once([')', '）'])?;
                format!("{before} {after}")
            }
        };
        let unbracketed = match rest.trim().strip_prefix(['(', '（']) {
            Some(opened) => opened.replacen([')', '）'], " ", 1),
            None => rest.trim().trim_start_matches('-').to_owned(),
        };
        Some(unbracketed.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Whether a header is a name with a gloss, however long that is.
pub(super) fn is_glossed_name(header: &str) -> bool {
    let mut glosses = Gloss::ALL.into_iter();
    glosses.any(|gloss| gloss.name_in(header.trim()).is_some())
}
