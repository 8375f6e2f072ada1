//! Waits until one of a project's files has been saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::api::Report;
use crate::diagnostic::FileName;
use crate::sheet::{is_lock_file, is_sheet_file};

/// A save is several events; it is over when they pause for this long.
const PAUSE_AFTER_SAVE: Duration = Duration::from_millis(25);
/// A wait with no limit is made of waits of this length.
const LONG_WAIT: Duration = Duration::from_secs(3600);

/// It watches folders and not files, because Excel saves by renaming a new file over the old one.
pub(super) struct SaveWatcher {
    root: PathBuf,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The folders outside the root that are watched too.
    outside_folders: BTreeSet<PathBuf>,
    /// The extensions of the assets that `file` columns name.
    asset_extensions: BTreeSet<String>,
}

impl SaveWatcher {
    pub(super) fn start(root: &Path) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        watcher.watch(root, RecursiveMode::Recursive)?;
        Ok(Self {
            root: root.to_owned(),
            watcher,
            events,
            outside_folders: BTreeSet::new(),
            asset_extensions: BTreeSet::new(),
        })
    }

    /// Also watches what a check has shown to matter: kinds of asset, and files outside the root.
    pub(super) fn follow_inputs_of(&mut self, report: &Report) {
        let assets = report.analysis().asset_patterns();
        self.asset_extensions = assets.map(FileName::extension).collect();

        let root = self.root.canonicalize();
        for folder in report.inputs().filter_map(|input| real_folder_of(&input)) {
            let is_inside = root.as_ref().is_ok_and(|root| folder.starts_with(root));
            if is_inside || self.outside_folders.contains(&folder) {
                continue;
            }
            let watched = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
            if watched.is_ok() {
                self.outside_folders.insert(folder);
            }
        }
    }

    pub(super) fn wait(&self) {
        while !self.wait_at_most(LONG_WAIT) {}
    }

    /// Waits up to `limit` for a save to start, and then for it to end. Returns whether one did.
    pub(super) fn wait_at_most(&self, limit: Duration) -> bool {
        let mut deadline = Instant::now() + limit;
        let mut saved = false;
        loop {
            let time_left = deadline.saturating_duration_since(Instant::now());
            let Ok(event) = self.events.recv_timeout(time_left) else {
                return saved;
            };
            if self.may_be_a_save(event) {
                deadline = Instant::now() + PAUSE_AFTER_SAVE;
                saved = true;
            }
        }
    }

    fn may_be_a_save(&self, event: notify::Result<Event>) -> bool {
        match event {
            Ok(event) if !event.need_rescan() => {
                let is_only_read = matches!(event.kind, EventKind::Access(_));
                !is_only_read && event.paths.iter().any(|path| self.may_be_input(path))
            }
            // When events were lost, anything may have changed.
            _ => true,
        }
    }

    fn may_be_input(&self, path: &Path) -> bool {
        let name = FileName::new(&path.file_name().unwrap_or_default().to_string_lossy());
        let extension = name.extension();
        let is_schema = extension == "toml" && name.base() != "Cargo.toml";
        let is_asset = self.asset_extensions.contains(&extension);
        (is_sheet_file(&name) || is_schema || is_asset) && !is_lock_file(&name)
    }
}

/// The folder that a file is in, after following links.
fn real_folder_of(file: &Path) -> Option<PathBuf> {
    Some(file.canonicalize().ok()?.parent()?.to_owned())
}
