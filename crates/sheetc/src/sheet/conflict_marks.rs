//! What `merge` leaves behind for a person to settle: a marker in a cell, or a copy beside a file.

use crate::diagnostic::FileName;
use crate::diagnostic::facts::merge_conflict::MergeConflict;

/// What the name of their copy has before its extension.
const COPY_SUFFIX: &str = ".merge-conflict";

const START: &str = "<<<<<<<";
pub(super) const MIDDLE: &str = "=======";
const END: &str = ">>>>>>>";

/// It stands for our value in a marker that describes a conflict which no cell can show.
pub(crate) const NOTE_SIGN: &str = "(!)";

/// The text of a disputed cell.
#[cfg(feature = "cli")]
pub(crate) fn conflict_marker(ours: &str, theirs: &str) -> String {
    format!("{START} {ours} {MIDDLE} {theirs} {END}")
}

/// The conflict that a text marks. One end may be missing, as when it was only half deleted.
pub(super) fn conflict_in(text: &str) -> Option<MergeConflict> {
    let (before, after) = text.trim().split_once(&format!(" {MIDDLE}"))?;
    let ours = before.strip_prefix(START);
    let theirs = after.strip_suffix(END);
    let is_longer_rule = after.starts_with('=');
    if is_longer_rule || (ours.is_none() && theirs.is_none()) {
        return None;
    }
    let ours = ours.unwrap_or(before).trim().to_owned();
    let theirs = theirs.unwrap_or(after).trim().to_owned();
    if ours == NOTE_SIGN {
        return Some(MergeConflict::Note(theirs));
    }
    Some(MergeConflict::Cell { ours, theirs })
}

/// Where their version of a file is kept, if the two cannot be merged at all.
pub(crate) fn conflict_copy_of(file: &FileName) -> FileName {
    file.sibling(&match file.base().rsplit_once('.') {
        Some((stem, extension)) => format!("{stem}{COPY_SUFFIX}.{extension}"),
        None => format!("{}{COPY_SUFFIX}", file.base()),
    })
}

pub(super) fn is_conflict_copy(file: &FileName) -> bool {
    let stem = file.base().rsplit_once('.');
    stem.is_some_and(|(stem, _)| stem.ends_with(COPY_SUFFIX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_known_whole_or_with_one_end() {
        for text in [
            "<<<<<<< 1 ======= 2 >>>>>>>",
            "<<<<<<<  =======  >>>>>>>",
            "<<<<<<< 1 ======= 2",
            "1 ======= 2 >>>>>>>",
        ] {
            assert!(conflict_in(text).is_some(), "{text}");
        }
    }

    #[test]
    fn decoration_is_no_marker() {
        for text in [
            "======= Weapons =======",
            "<<<<<<< Back",
            "<<<<<<< ========== >>>>>>>",
        ] {
            assert_eq!(conflict_in(text), None, "{text}");
        }
    }
}
