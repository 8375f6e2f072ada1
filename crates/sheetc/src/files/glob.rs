//! The files that a path or a glob names.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::PathBuf;

use super::found::FoundFiles;
use super::glob_step::{GlobStep, WILDCARDS, composed};
use super::interface::{EntryKind, Files, FolderEntry};
use crate::diagnostic::FileName;
use crate::diagnostic::facts::unreachable_path::PathObstacle;

/// The files that a glob matches, each once and in a fixed order. A plain path stands for itself,
/// whether or not there is such a file.
pub(crate) fn expand_glob(files: &dyn Files, glob: &FileName) -> FoundFiles {
    let (root, rest) = glob.split_root();
    let is_plain = !rest.contains(WILDCARDS);
    // A name beyond ASCII may be stored in another form than it is written in.
    if (is_plain && rest.is_ascii()) || files.exists(glob) {
        return FoundFiles::only(glob);
    }
    let steps: Option<Vec<_>> = rest.split('/').map(GlobStep::parse).collect();
    let Some(steps) = steps else {
        return FoundFiles::default();
    };
    let mut found = GlobSearch::new(files, &steps).run(FileName::new(root));
    if is_plain && found.is_empty() {
        return FoundFiles::only(glob);
    }
    if !root.is_empty() {
        for file in &mut found.files {
            if let Some(relative) = files.relative_name(file) {
                *file = relative;
            }
        }
    }
    found
        .files
        .sort_by_cached_key(|file| composed(file.as_str()));
    found
}

struct GlobSearch<'a> {
    files: &'a dyn Files,
    steps: &'a [GlobStep<'a>],
    /// Links wait at the back, so that a file with several names gets the one with no link in it.
    pending: VecDeque<PartialMatch>,
    /// The real path of each match so far, with how many steps it had matched.
    visited: HashSet<(PathBuf, usize)>,
    found: FoundFiles,
}

/// A folder that the first steps lead to, or a file that all of them do.
struct PartialMatch {
    path: FileName,
    steps_matched: usize,
}

impl<'a> GlobSearch<'a> {
    fn new(files: &'a dyn Files, steps: &'a [GlobStep<'a>]) -> Self {
        Self {
            files,
            steps,
            pending: VecDeque::new(),
            visited: HashSet::new(),
            found: FoundFiles::default(),
        }
    }

    fn run(mut self, root: FileName) -> FoundFiles {
        self.pending.push_front(PartialMatch {
            path: root,
            steps_matched: 0,
        });
        while let Some(next) = self.pending.pop_front() {
            let real_path = self.files.real_path(&next.path);
            let is_new =
                real_path.is_none_or(|real| self.visited.insert((real, next.steps_matched)));
            if is_new {
                self.take_step(next);
            }
        }
        self.found
    }

    fn take_step(&mut self, from: PartialMatch) {
        let steps = self.steps;
        let Some(step) = steps.get(from.steps_matched) else {
            self.found.files.push(from.path);
            return;
        };
        let next = from.steps_matched + 1;
        match step {
            // A folder that is named outright need not be one that may be listed.
            GlobStep::Name(name) if self.files.exists(&from.path.child(name)) => {
                let path = from.path.child(name);
                if self.files.kind(&path) == Some(self.kind_wanted(next)) {
                    self.pending.push_front(PartialMatch {
                        path,
                        steps_matched: next,
                    });
                }
            }
            GlobStep::Name(_) | GlobStep::Wildcard(_) => self.search(&from.path, step, next),
            GlobStep::AnyFolders if next == steps.len() => {}
            GlobStep::AnyFolders => {
                self.search(&from.path, step, from.steps_matched);
                self.pending.push_front(PartialMatch {
                    path: from.path,
                    steps_matched: next,
                });
            }
        }
    }

    fn kind_wanted(&self, steps_matched: usize) -> EntryKind {
        if steps_matched == self.steps.len() {
            EntryKind::File
        } else {
            EntryKind::Folder
        }
    }

    /// Goes on from each entry of a folder that matches a step.
    fn search(&mut self, folder: &FileName, step: &GlobStep<'_>, steps_matched: usize) {
        let mut entries = match self.files.list(folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return,
            Err(error) => {
                let obstacle = PathObstacle::UnreadableFolder;
                return self.found.skip(folder.clone(), obstacle, &error);
            }
        };
        entries.retain(|entry| step.matches(entry));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        for entry in entries {
            self.enter(folder, &entry, steps_matched);
        }
    }

    fn enter(&mut self, folder: &FileName, entry: &FolderEntry, steps_matched: usize) {
        let is_link = entry.kind == EntryKind::Link;
        if !is_link && entry.kind != self.kind_wanted(steps_matched) {
            return;
        }
        let matched = PartialMatch {
            path: folder.child(&entry.name),
            steps_matched,
        };
        if entry.raw_name.is_some() {
            self.found.skip_misnamed(matched.path);
        } else if is_link {
            self.follow_link(folder, matched);
        } else {
            self.pending.push_front(matched);
        }
    }

    fn follow_link(&mut self, folder: &FileName, link: PartialMatch) {
        let wanted = self.kind_wanted(link.steps_matched);
        if let Some(kind) = self.files.kind(&link.path) {
            if kind == wanted && !self.leads_back(&link.path, folder) {
                self.pending.push_back(link);
            }
            return;
        }
        // A broken link with a name such as `icon.png` did not lead to a folder.
        let may_be_wanted = wanted == EntryKind::File || link.path.extension().is_empty();
        if may_be_wanted && let Err(error) = self.files.metadata(&link.path) {
            self.found.skip(link.path, PathObstacle::BrokenLink, &error);
        }
    }

    /// Whether a link leads to the folder that it is in, or to one above that.
    fn leads_back(&self, link: &FileName, folder: &FileName) -> bool {
        match (self.files.real_path(link), self.files.real_path(folder)) {
            (Some(target), Some(folder)) => folder.starts_with(target),
            _ => false,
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
        matches.files.iter().map(ToString::to_string).collect()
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
    fn decomposed_names_match_and_sort_as_composed_ones_do() {
        let paths = ["자료/무기_나.csv", "자료/무기_다.csv"].map(decomposed);
        let mixed = format!("{}/무기_가.csv", decomposed("자료"));
        let files = Drafts::of(&[(&mixed, ""), (&paths[0], ""), (&paths[1], "")]);
        let found = |glob: &str| expand_glob(&files, &FileName::new(glob)).files;

        let all = [&mixed, &paths[0], &paths[1]].map(|path| FileName::new(path));
        assert_eq!(found("자료/무기_*.csv"), all);
        assert_eq!(found("*/무기_?.csv"), all);
        assert_eq!(found(&decomposed("자료/무기_*.csv")), all);
        assert_eq!(found("자료/무기_나.csv"), all[1..2]);
    }

    fn decomposed(name: &str) -> String {
        unicode_normalization::UnicodeNormalization::nfd(name).collect()
    }

    #[test]
    fn a_malformed_glob_matches_nothing() {
        assert!(expand("[a.csv").is_empty());
    }
}
