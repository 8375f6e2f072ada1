//! Waits until one of a project's files has been saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{ModifyKind, RemoveKind};
use notify::{Event, EventKind, RecommendedWatcher, Watcher};

use super::watch_scope::{WatchScope, real_path};
use crate::api::Report;
use crate::sheet::is_never_searched;

/// A save is several events; it is over when they pause for this long.
const PAUSE_AFTER_SAVE: Duration = Duration::from_millis(25);
/// No event tells that a folder has been put where a watched one was, so that is looked for this often.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(250);

/// It watches folders and not files, because Excel saves by renaming a new file over the old one.
pub(super) struct SaveWatcher {
    root: PathBuf,
    scope: WatchScope,
    /// Events stop when it is dropped.
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    /// What stood at each of the scope's folders when watching began.
    identities: Vec<Option<FolderIdentity>>,
    /// The scope's files as they were before the last check.
    present_files: BTreeSet<PathBuf>,
    /// A file that the watching command writes itself, and whose name may look like an input's.
    own_file: Option<PathBuf>,
}

/// What a burst of events tells.
#[derive(Default)]
struct DiskActivity {
    input_changed: bool,
    /// Something was created, deleted or renamed.
    names_changed: bool,
    folders_changed: bool,
}

impl SaveWatcher {
    pub(super) fn start(root: &Path) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let mut saves = Self {
            root: root.to_owned(),
            scope: WatchScope::of_root(root),
            watcher: None,
            sender,
            events,
            identities: Vec::new(),
            present_files: BTreeSet::new(),
            own_file: None,
        };
        saves.watch_folders()?;
        Ok(saves)
    }

    /// Takes no change to this file for a save.
    pub(super) fn ignore(&mut self, own_file: &Path) {
        self.own_file = Some(own_file.to_owned());
    }

    /// Also watches what a check has shown to matter. Returns whether that is anything new, in which
    /// case a save may have gone unseen since the check began.
    pub(super) fn follow_inputs_of(&mut self, report: &Report) -> bool {
        let scope = WatchScope::of_report(&self.root, report);
        if scope == self.scope {
            return false;
        }
        let has_other_folders = scope.folders != self.scope.folders;
        self.scope = scope;
        if has_other_folders {
            self.watch_folders().ok();
        }
        self.present_files = self.current_files();
        true
    }

    pub(super) fn wait(&mut self) {
        while !self.wait_at_most(TIME_BETWEEN_LOOKS) {}
    }

    /// Waits up to `limit` for a save to start, and then for it to end. Returns whether one did.
    pub(super) fn wait_at_most(&mut self, limit: Duration) -> bool {
        let activity = self.next_activity(limit);
        let was_replaced = self.current_identities() != self.identities;
        if was_replaced || activity.folders_changed {
            // If it fails, as it does while the root is gone, the last watcher goes on.
            self.watch_folders().ok();
        }
        let mut saved = was_replaced || activity.input_changed;
        if was_replaced || activity.names_changed {
            let present_files = self.current_files();
            saved |= present_files != self.present_files;
            self.present_files = present_files;
        }
        saved
    }

    /// Watches the scope's folders as they are now. Whatever happens after this has an event.
    fn watch_folders(&mut self) -> notify::Result<()> {
        self.identities = self.current_identities();
        let mut watcher = notify::recommended_watcher(self.sender.clone())?;
        for (folder, mode) in &self.scope.folders {
            let watched = watcher.watch(folder, *mode);
            // Any other folder may be missing, which the check reports.
            if *folder == self.root {
                watched?;
            }
        }
        self.watcher = Some(watcher);
        Ok(())
    }

    fn current_files(&self) -> BTreeSet<PathBuf> {
        let mut files = self.scope.present_files();
        files.retain(|file| !self.is_own_file(file));
        files
    }

    fn is_own_file(&self, path: &Path) -> bool {
        // The names are compared first, which spares the disk for nearly every file.
        self.own_file.as_deref().is_some_and(|own| {
            own.file_name() == path.file_name() && real_path(own) == real_path(path)
        })
    }

    fn may_be_input(&self, path: &Path) -> bool {
        self.scope.may_be_input(path) && !self.is_own_file(path)
    }

    fn current_identities(&self) -> Vec<Option<FolderIdentity>> {
        let folders = self.scope.folders.keys();
        folders.map(|folder| FolderIdentity::of(folder)).collect()
    }

    fn next_activity(&self, limit: Duration) -> DiskActivity {
        let mut deadline = Instant::now() + limit;
        let mut activity = DiskActivity::default();
        while let Some(time_left) = deadline.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(time_left)
        {
            let seen = self.activity_of(event);
            if seen.input_changed || seen.folders_changed {
                deadline = Instant::now() + PAUSE_AFTER_SAVE;
            }
            activity.input_changed |= seen.input_changed;
            activity.names_changed |= seen.names_changed;
            activity.folders_changed |= seen.folders_changed;
        }
        activity
    }

    fn activity_of(&self, event: notify::Result<Event>) -> DiskActivity {
        let event = match event {
            Ok(event) if !event.need_rescan() => event,
            // When events were lost, anything may have changed.
            _ => {
                return DiskActivity {
                    input_changed: true,
                    names_changed: true,
                    folders_changed: false,
                };
            }
        };
        let is_only_read = matches!(event.kind, EventKind::Access(_));
        let is_of_names = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let paths = &event.paths;
        let names_changed = is_of_names && !paths.iter().all(|path| self.is_passed_over(path));
        let is_of_folder = || {
            event.kind == EventKind::Remove(RemoveKind::Folder)
                || paths.iter().any(|path| path.is_dir())
        };
        DiskActivity {
            input_changed: !is_only_read && paths.iter().any(|path| self.may_be_input(path)),
            names_changed,
            folders_changed: names_changed && is_of_folder(),
        }
    }

    /// Whether a path is in a folder such as `.git` or `target`, where much happens that never matters.
    fn is_passed_over(&self, path: &Path) -> bool {
        path.strip_prefix(&self.root).is_ok_and(|inside| {
            let mut steps = inside.iter().filter_map(|step| step.to_str());
            steps.any(|step| step != ".." && is_never_searched(step))
        })
    }
}

/// Tells a folder from another that has taken its name.
#[derive(PartialEq)]
struct FolderIdentity {
    created: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl FolderIdentity {
    fn of(folder: &Path) -> Option<Self> {
        let metadata = folder.metadata().ok()?;
        Some(Self {
            created: metadata.created().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        })
    }
}
