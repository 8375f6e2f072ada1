//! Runs that are killed after each of their steps, and runs that meet.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::{Delivery, prepare, write};
use crate::generated_file::GeneratedFile;

/// Texts by their paths.
type Tree = BTreeMap<String, String>;
/// The files of one version of the output, as paths and texts.
type FileList = &'static [(&'static str, &'static str)];

const MANIFEST: &str = ".list";
const ROOT: &str = "src/lib.rs";
const NOTICE: &str = "INCOMPLETE";
const UNFINISHED: &str = "unfinished";
const FOLDERS: [&str; 2] = ["client", "server"];

const OLD: FileList = &[(ROOT, "same"), ("a", "old"), ("b", "old"), ("gone", "old")];
const NEW: FileList = &[
    (ROOT, "same"),
    ("a", "new"),
    ("b", "new"),
    ("src/m/c", "new"),
];
const NEW_ROOT: FileList = &[(ROOT, "new"), ("a", "new"), ("b", "old"), ("gone", "old")];
const ONE_CHANGE: FileList = &[(ROOT, "same"), ("a", "new"), ("b", "old"), ("gone", "old")];

fn deliveries(root: &Path, guard: &str, files: FileList) -> [Delivery; 2] {
    FOLDERS.map(|folder| Delivery {
        folder: root.join(folder),
        manifest: MANIFEST,
        files: files.iter().map(|(path, text)| file(path, text)).collect(),
        guard: GeneratedFile::signed("//", guard.to_owned(), UNFINISHED),
    })
}

/// Only code carries a signature.
fn file(path: &str, text: &str) -> GeneratedFile {
    if path == ROOT {
        return GeneratedFile::signed("//", path.to_owned(), text);
    }
    GeneratedFile {
        path: path.to_owned(),
        bytes: text.into(),
    }
}

fn tree(folder: &Path) -> Tree {
    let mut files = Tree::new();
    for entry in fs::read_dir(folder).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            for (path, text) in tree(&entry.path()) {
                files.insert(format!("{name}/{path}"), text);
            }
        } else {
            files.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    files
}

/// What is left by a run over these files.
fn written_over(before: &Tree, guard: &str, files: FileList) -> Tree {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in before {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    write(&deliveries(root.path(), guard, files)).unwrap();
    tree(root.path())
}

/// What a kill would leave before the first step from [`OLD`] to `new`, and after each.
fn states_on_the_way(guard: &str, new: FileList) -> Vec<Tree> {
    let root = tempfile::tempdir().unwrap();
    write(&deliveries(root.path(), guard, OLD)).unwrap();
    let (mut transaction, _) = prepare(&deliveries(root.path(), guard, new)).unwrap();
    let mut states = vec![tree(root.path())];
    while !transaction.is_done() {
        transaction.make_next_move().unwrap();
        states.push(tree(root.path()));
    }
    states
}

/// The files that a reader uses, in the folders that are not marked as unfinished.
fn usable_folders(state: &Tree, guard: &str) -> Vec<Tree> {
    let mut usable = Vec::new();
    for folder in FOLDERS {
        let mut files = Tree::new();
        for (path, text) in state {
            let (parent, path) = path.split_once('/').unwrap();
            if parent == folder && !path.starts_with('.') {
                files.insert(path.to_owned(), text.clone());
            }
        }
        if !files
            .get(guard)
            .is_some_and(|text| text.ends_with(UNFINISHED))
        {
            usable.push(files);
        }
    }
    usable
}

#[test]
fn a_kill_after_any_step_leaves_the_old_or_the_new_or_a_guard_and_the_next_run_recovers() {
    for guard in [ROOT, NOTICE] {
        for new in [NEW, NEW_ROOT, ONE_CHANGE] {
            let old_tree = written_over(&Tree::new(), guard, OLD);
            let new_tree = written_over(&Tree::new(), guard, new);
            let whole = [&old_tree, &new_tree].map(|tree| usable_folders(tree, guard).remove(0));
            for state in states_on_the_way(guard, new) {
                let usable = usable_folders(&state, guard);
                let all_are = |version: &Tree| usable.iter().all(|folder| folder == version);
                assert!(whole.iter().any(all_are), "{state:#?}");
                assert_eq!(written_over(&state, guard, new), new_tree);
                assert_eq!(written_over(&state, guard, OLD), old_tree);
            }
        }
    }
}

#[test]
fn beside_a_notice_old_and_new_files_never_meet() {
    for mut state in states_on_the_way(NOTICE, NEW) {
        state.retain(|path, _| !path.contains("/."));
        let has = |version: &str| state.values().any(|text| text == version);
        assert!(!(has("old") && has("new")), "{state:#?}");
    }
}

#[test]
fn a_file_that_only_made_way_for_the_guard_keeps_its_time() {
    let root = tempfile::tempdir().unwrap();
    write(&deliveries(root.path(), ROOT, OLD)).unwrap();
    let path = root.path().join(FOLDERS[0]).join(ROOT);
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(long_ago).unwrap();
    drop(file);

    write(&deliveries(root.path(), ROOT, NEW)).unwrap();
    assert_eq!(path.metadata().unwrap().modified().unwrap(), long_ago);
}

#[test]
fn a_run_that_starts_during_another_plans_from_what_that_one_leaves() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    write(&deliveries(root, ROOT, OLD)).unwrap();
    let (first, _) = prepare(&deliveries(root, ROOT, NEW)).unwrap();
    std::thread::scope(|scope| {
        let second = scope.spawn(|| write(&deliveries(root, ROOT, ONE_CHANGE)).unwrap());
        first.commit().unwrap();
        second.join().unwrap();
    });
    assert_eq!(tree(root), written_over(&Tree::new(), ROOT, ONE_CHANGE));
}

#[cfg(unix)]
#[test]
fn even_a_run_that_finds_nothing_to_write_has_held_the_lock() {
    let root = tempfile::tempdir().unwrap();
    let deliveries = deliveries(root.path(), ROOT, OLD);
    write(&deliveries).unwrap();
    let (_transaction, changes) = prepare(&deliveries).unwrap();
    assert_eq!(changes, []);
    for delivery in &deliveries {
        let folder = fs::File::open(&delivery.folder).unwrap();
        assert!(folder.try_lock().is_err());
    }
}
