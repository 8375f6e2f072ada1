//! The names of a revision's folders and files, with none of their content.

use std::collections::BTreeMap;

use super::git::ObjectId;
use crate::diagnostic::FileName;
use crate::files::interface::EntryKind;

/// The mode that git gives to a symbolic link.
const LINK_MODE: &str = "120000";

pub(super) enum TreeNode {
    File(ObjectId),
    /// Its content is the path of its target.
    Link(ObjectId),
    Folder(Children),
}

/// By the bytes of their names, which need not be Unicode.
type Children = BTreeMap<Vec<u8>, TreeNode>;

impl TreeNode {
    pub(super) fn kind(&self) -> EntryKind {
        match self {
            Self::File(_) => EntryKind::File,
            Self::Link(_) => EntryKind::Link,
            Self::Folder(_) => EntryKind::Folder,
        }
    }
}

/// A link that a path passes through, or ends at.
pub(super) struct LinkOnPath<'a> {
    pub(super) path: FileName,
    pub(super) target: &'a ObjectId,
}

pub(super) struct FileTree {
    root: TreeNode,
    ignores_case: bool,
}

impl FileTree {
    /// Reads the output of `git ls-tree -r -z`. Submodules are left out.
    pub(super) fn parse(listing: &[u8], ignores_case: bool) -> Self {
        let mut root = BTreeMap::new();
        let records = listing.split(|byte| *byte == 0);
        for (path, node) in records.filter_map(parse_record) {
            insert(&mut root, &path, node);
        }
        Self {
            root: TreeNode::Folder(root),
            ignores_case,
        }
    }

    /// What is at a path from the repository's root. No link is followed.
    pub(super) fn get(&self, path: &FileName) -> Option<&TreeNode> {
        let mut steps = path.as_str().split_terminator('/');
        steps.try_fold(&self.root, |folder, name| self.child(folder, name))
    }

    pub(super) fn first_link(&self, path: &FileName) -> Option<LinkOnPath<'_>> {
        let mut node = &self.root;
        let mut passed = 0;
        for step in path.as_str().split_inclusive('/') {
            node = self.child(node, step.trim_end_matches('/'))?;
            passed += step.len();
            if let TreeNode::Link(target) = node {
                let path = FileName::new(&path.as_str()[..passed]);
                return Some(LinkOnPath { path, target });
            }
        }
        None
    }

    fn child<'a>(&self, folder: &'a TreeNode, name: &str) -> Option<&'a TreeNode> {
        let TreeNode::Folder(children) = folder else {
            return None;
        };
        let exact = children.get(name.as_bytes());
        if exact.is_some() || !self.ignores_case {
            return exact;
        }
        let name = name.to_lowercase();
        children
            .iter()
            .find(|(other, _)| {
                str::from_utf8(other).is_ok_and(|other| other.to_lowercase() == name)
            })
            .map(|(_, child)| child)
    }
}

/// Reads `MODE blob ID<tab>PATH`.
fn parse_record(record: &[u8]) -> Option<(Vec<u8>, TreeNode)> {
    let tab = memchr::memchr(b'\t', record)?;
    let about = str::from_utf8(&record[..tab]).ok()?;
    let (mode, object) = about.split_once(" blob ")?;
    let object = ObjectId(object.to_owned());
    let node = if mode == LINK_MODE {
        TreeNode::Link(object)
    } else {
        TreeNode::File(object)
    };
    let written = &record[tab + 1..];
    let path = match str::from_utf8(written) {
        Ok(path) => FileName::new(path).as_str().into(),
        Err(_) => written.to_vec(),
    };
    Some((path, node))
}

fn insert(root: &mut Children, path: &[u8], node: TreeNode) {
    let mut steps = path.split(|byte| *byte == b'/');
    let name = steps.next_back().unwrap_or_default();
    let mut folder = root;
    for step in steps {
        let child = folder
            .entry(step.to_owned())
            .or_insert_with(|| TreeNode::Folder(BTreeMap::new()));
        let TreeNode::Folder(children) = child else {
            return;
        };
        folder = children;
    }
    folder.insert(name.to_owned(), node);
}

#[cfg(test)]
mod tests {
    use super::*;

    const LISTING: &str = "100644 blob a1\tdata/Items.csv\0\
                           120000 blob b2\tdata/link.csv\0\
                           160000 commit c3\tvendor\0";

    fn kind(path: &str, ignores_case: bool) -> Option<EntryKind> {
        let tree = FileTree::parse(LISTING.as_bytes(), ignores_case);
        tree.get(&FileName::new(path)).map(TreeNode::kind)
    }

    #[test]
    fn a_listing_gives_files_links_and_their_folders() {
        assert_eq!(kind("", false), Some(EntryKind::Folder));
        assert_eq!(kind("data", false), Some(EntryKind::Folder));
        assert_eq!(kind("data/Items.csv", false), Some(EntryKind::File));
        assert_eq!(kind("data/link.csv", false), Some(EntryKind::Link));
        assert_eq!(kind("data/Items.csv/below", false), None);
        assert_eq!(kind("../data", false), None);
        assert_eq!(kind("vendor", false), None);
    }

    #[test]
    fn letter_case_matters_where_it_does_in_the_working_tree() {
        assert_eq!(kind("DATA/items.csv", false), None);
        assert_eq!(kind("DATA/items.csv", true), Some(EntryKind::File));
    }
}
