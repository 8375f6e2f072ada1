//! Files whose old and new names are one name to Windows and macOS, such as `NPC.json` and `Npc.json`.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use crate::portable::folded;

/// The paths that open a file which is spelt otherwise on the disk.
#[derive(Default)]
pub(super) struct CaseRenames<'a> {
    /// Such a new path is still to be written. Such an old one leads to the new file, which must stay.
    not_on_disk: BTreeSet<&'a str>,
}

impl<'a> CaseRenames<'a> {
    pub(super) fn find(
        left_over: &[&'a str],
        wanted: &BTreeSet<&'a str>,
        is_on_disk: impl Fn(&str) -> bool,
    ) -> Self {
        let mut renames = Self::default();
        let by_folded: HashMap<String, &str> =
            wanted.iter().map(|path| (folded(path), *path)).collect();
        for &old in left_over {
            if let Some(&new) = by_folded.get(&folded(old)) {
                let absent = [old, new].into_iter().filter(|path| !is_on_disk(path));
                renames.not_on_disk.extend(absent);
            }
        }
        renames
    }

    /// Whether no file has this very name, even if the name can be opened.
    pub(super) fn is_absent(&self, path: &str) -> bool {
        self.not_on_disk.contains(path)
    }
}

/// Whether a folder lists each step of a path in exactly this spelling.
pub(super) fn is_listed_as_spelt(folder: &Path, path: &str) -> bool {
    let mut parent = folder.join(".");
    for step in path.split('/') {
        let mut entries = fs::read_dir(&parent).into_iter().flatten().flatten();
        if !entries.any(|entry| entry.file_name() == step) {
            return false;
        }
        parent.push(step);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_spellings_only_the_listed_one_is_there() {
        let wanted = BTreeSet::from(["Item.json", "Npc.json"]);
        for (listed, other) in [("NPC.json", "Npc.json"), ("Npc.json", "NPC.json")] {
            let renames =
                CaseRenames::find(&["Gone.json", "NPC.json"], &wanted, |path| path == listed);
            assert_eq!(renames.not_on_disk, BTreeSet::from([other]));
        }
    }
}
