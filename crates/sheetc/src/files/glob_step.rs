//! What a glob has between two slashes, and the names that it matches.

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};
use glob::{MatchOptions, Pattern};
use unicode_normalization::UnicodeNormalization;

use super::interface::FolderEntry;

pub(super) const WILDCARDS: [char; 3] = ['*', '?', '['];

const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// The encodings that a name may be in if it is not Unicode.
const NAME_ENCODINGS: [&Encoding; 4] = [EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252];

pub(super) enum GlobStep<'a> {
    Name(&'a str),
    Wildcard(Pattern),
    /// `**`.
    AnyFolders,
}

impl<'a> GlobStep<'a> {
    pub(super) fn parse(step: &'a str) -> Option<Self> {
        if step == "**" {
            Some(Self::AnyFolders)
        } else if step.contains(WILDCARDS) {
            Pattern::new(&composed(step)).ok().map(Self::Wildcard)
        } else {
            Some(Self::Name(step))
        }
    }

    /// Whether an entry's name matches or, if it is not Unicode, may be meant to.
    pub(super) fn matches(&self, entry: &FolderEntry) -> bool {
        let Some(bytes) = &entry.raw_name else {
            return self.matches_name(&entry.name);
        };
        NAME_ENCODINGS.iter().any(|encoding| {
            let (name, _) = encoding.decode_without_bom_handling(bytes);
            self.matches_name(&name)
        })
    }

    fn matches_name(&self, name: &str) -> bool {
        match self {
            Self::Name(wanted) => wanted.nfc().eq(name.nfc()),
            Self::Wildcard(pattern) => pattern.matches_with(&composed(name), MATCHING),
            Self::AnyFolders => !name.starts_with('.'),
        }
    }
}

/// macOS may store `무` as the two letters `ㅁ` and `ㅜ`, and people type it as one.
pub(super) fn composed(name: &str) -> String {
    name.nfc().collect()
}
