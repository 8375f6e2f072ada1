//! Finds the headers that a name or one of its aliases means.

use super::declared::DeclaredHeaders;
use super::sheet_headers::{HeaderMatch, SheetHeader, SheetHeaders};
use crate::suggest::{clean_key, loose};

/// A declared header that is not a pattern.
#[derive(Clone, Copy)]
pub(super) struct NamedHeader<'a> {
    pub(super) name: &'a str,
    pub(super) aliases: &'a [String],
}

impl NamedHeader<'_> {
    /// The headers that mean it, left to right. More than one is a mistake in the sheet.
    pub(super) fn matches(
        self,
        headers: &SheetHeaders<'_>,
        declared: &DeclaredHeaders,
    ) -> Vec<HeaderMatch> {
        let mut matches = Vec::new();
        for header in self.spelt_as(self.name, headers, declared, &matches) {
            matches.push(HeaderMatch {
                header: header.id,
                alias_of: None,
            });
        }
        for alias in self.aliases {
            for header in self.spelt_as(alias, headers, declared, &matches) {
                matches.push(HeaderMatch {
                    header: header.id,
                    alias_of: Some(self.name.to_owned()),
                });
            }
        }
        matches.sort_by_key(|found| found.header);

        // Listing a column under `ignore` makes memos of its later twins, such as a legend's.
        let first = matches.first().map(|found| found.header);
        matches.retain(|found| Some(found.header) == first || !headers[found.header].is_memo);
        matches
    }

    /// The headers that have one of its spellings, and are not among those `matched` already.
    fn spelt_as<'h>(
        self,
        spelling: &str,
        headers: &'h SheetHeaders<'_>,
        declared: &DeclaredHeaders,
        matched: &[HeaderMatch],
    ) -> Vec<&'h SheetHeader<'h>> {
        let exact = clean_key(spelling);
        let loose = loose(spelling);
        // If two columns differ only as `hp` and `HP` do, each must be spelt exactly.
        let has_rival = declared
            .loosely(&loose)
            .any(|other| other != exact && !self.is_spelt(other));

        let mut found = Vec::new();
        for header in headers.loosely(&loose) {
            let may_differ = !has_rival && !header.is_memo && !declared.contains(header);
            let is_new = matched.iter().all(|known| known.header != header.id);
            if is_new && (header.name == exact || may_differ) {
                found.push(header);
            }
        }
        // `_price` beside `price` is a memo's name, not the same column again.
        if found.iter().any(|header| header.name == exact) {
            found.retain(|header| header.name.starts_with('_') == exact.starts_with('_'));
        }
        found
    }

    fn is_spelt(self, spelling: &str) -> bool {
        spelling == self.name || self.aliases.iter().any(|alias| alias == spelling)
    }
}
