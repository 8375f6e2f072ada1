//! The files that a path or a glob names.

use std::collections::BTreeSet;

use glob::{MatchOptions, Pattern};

use super::interface::{EntryKind, Files};
use crate::diagnostic::FileName;

const WILDCARDS: [char; 3] = ['*', '?', '['];

const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// What a glob has between two slashes.
enum GlobStep<'a> {
    Name(&'a str),
    Wildcard(Pattern),
    /// `**`.
    AnyFolders,
}

impl<'a> GlobStep<'a> {
    fn parse(step: &'a str) -> Option<Self> {
        if step == "**" {
            Some(Self::AnyFolders)
        } else if step.contains(WILDCARDS) {
            Pattern::new(step).ok().map(Self::Wildcard)
        } else {
            Some(Self::Name(step))
        }
    }
}

/// The files that a glob matches, in a fixed order. A plain path stands for itself, whether or not
/// there is such a file.
pub(crate) fn expand_glob(files: &dyn Files, glob: &FileName) -> Vec<FileName> {
    let path = glob.as_str();
    let Some(first_wildcard) = path.find(WILDCARDS) else {
        return vec![glob.clone()];
    };
    if files.exists(glob) {
        return vec![glob.clone()];
    }
    let (start, rest) = path[..first_wildcard]
        .rfind('/')
        .map_or(("", path), |slash| (&path[..slash], &path[slash + 1..]));
    let Some(steps) = rest
        .split('/')
        .map(GlobStep::parse)
        .collect::<Option<Vec<_>>>()
    else {
        return Vec::new();
    };
    let mut matches = BTreeSet::new();
    follow(files, FileName::new(start), &steps, &mut matches);
    matches.into_iter().collect()
}

/// Adds the files to which `steps` lead from `path`.
fn follow(
    files: &dyn Files,
    path: FileName,
    steps: &[GlobStep<'_>],
    matches: &mut BTreeSet<FileName>,
) {
    let Some((step, rest)) = steps.split_first() else {
        if files.kind(&path) == Some(EntryKind::File) {
            matches.insert(path);
        }
        return;
    };
    match step {
        GlobStep::Name(name) => follow(files, path.child(name), rest, matches),
        GlobStep::Wildcard(pattern) => {
            for name in files.names_in(&path) {
                if pattern.matches_with(&name, MATCHING) {
                    follow(files, path.child(&name), rest, matches);
                }
            }
        }
        GlobStep::AnyFolders => {
            for name in files.names_in(&path) {
                let child = path.child(&name);
                if !name.starts_with('.') && files.kind(&child) == Some(EntryKind::Folder) {
                    follow(files, child, steps, matches);
                }
            }
            follow(files, path, rest, matches);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Drafts;

    fn expand(glob: &str) -> Vec<String> {
        let paths = [
            "a.csv",
            "B.CSV",
            ".c.csv",
            "[x].csv",
            "d/e.csv",
            "d/f/g.csv",
            "d/.h/i.csv",
            "j.csv/k.txt",
        ];
        let files = Drafts::of(&paths.map(|path| (path, "")));
        let matches = expand_glob(&files, &FileName::new(glob));
        matches.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_wildcard_stays_in_its_folder_and_ignores_case() {
        assert_eq!(expand("*.csv"), ["B.CSV", "[x].csv", "a.csv"]);
        assert_eq!(expand("*/e.csv"), ["d/e.csv"]);
        assert_eq!(expand("d/?/*.csv"), ["d/f/g.csv"]);
    }

    #[test]
    fn two_stars_reach_every_visible_folder() {
        assert_eq!(expand("d/**/*.csv"), ["d/e.csv", "d/f/g.csv"]);
    }

    #[test]
    fn a_path_stands_for_itself() {
        assert_eq!(expand("missing.csv"), ["missing.csv"]);
        assert_eq!(expand("[x].csv"), ["[x].csv"]);
    }

    #[test]
    fn a_malformed_glob_matches_nothing() {
        assert!(expand("[a.csv").is_empty());
    }
}
