//! `sheetc watch`: checks and generates on every save.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{EventKind, RecursiveMode, Watcher};

use super::{Console, ProjectPath, Verdict, generate};
use crate::diagnostic::{FileName, Rule, text};
use crate::error::Failure;
use crate::{Error, GenerateOptions, Report};

/// A save is several events; it is over when they pause for this long.
const QUIET: Duration = Duration::from_millis(25);
/// How long a file that cannot be read is given to finish being written.
const PATIENCE: Duration = Duration::from_millis(120);

#[derive(clap::Args)]
pub(super) struct Watch {
    #[command(flatten)]
    project: ProjectPath,
}

struct Saves {
    events: Receiver<notify::Result<notify::Event>>,
    /// The extensions of the assets that `file` columns name.
    assets: BTreeSet<String>,
}

impl Saves {
    fn matters(&self, path: &Path) -> bool {
        let name = FileName::new(&path.file_name().unwrap_or_default().to_string_lossy());
        let is_input = crate::sheet::is_sheet_file(&name)
            || (name.extension() == "toml" && name.base() != "Cargo.toml")
            || self.assets.contains(&name.extension());
        is_input && !crate::sheet::is_lock_file(&name)
    }

    /// Waits up to `limit` for a save to start, and then for it to end.
    fn wait(&self, limit: Duration) -> bool {
        let (mut deadline, mut saved) = (Instant::now() + limit, false);
        while let Ok(event) = self
            .events
            .recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            // When events were lost, anything may have changed.
            let is_change = |event: notify::Event| {
                event.need_rescan()
                    || (!matches!(event.kind, EventKind::Access(_))
                        && event.paths.iter().any(|path| self.matters(path)))
            };
            if event.map_or(true, is_change) {
                (deadline, saved) = (Instant::now() + QUIET, true);
            }
        }
        saved
    }
}

fn asset_extensions(report: &Report) -> BTreeSet<String> {
    report
        .analysis()
        .asset_patterns()
        .map(FileName::extension)
        .collect()
}

impl Watch {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let project = self.project.open()?;
        let root = project.root().display();
        let fail = |error: notify::Error| Failure::Watch {
            folder: project.root(),
            detail: error.to_string(),
        };
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(fail)?;
        // Folders are watched, not files: Excel saves by renaming a new file over the old one.
        watcher
            .watch(project.root(), RecursiveMode::Recursive)
            .map_err(fail)?;
        let (mut saves, mut elsewhere) = (
            Saves {
                events,
                assets: BTreeSet::new(),
            },
            BTreeSet::<PathBuf>::new(),
        );
        console.say(&text!(
            "watching {root}; press Ctrl-C to stop",
            "{root} 폴더를 감시합니다. 끝내려면 Ctrl-C를 누르세요"
        ));
        loop {
            let started = Instant::now();
            let outcome = project.check();
            let is_torn = |report: &Report| {
                report
                    .findings()
                    .iter()
                    .any(|finding| finding.rule == Rule::UnreadableFile)
            };
            if outcome.as_ref().map_or(true, is_torn) && saves.wait(PATIENCE) {
                continue;
            }
            if let Ok(report) = &outcome {
                saves.assets = asset_extensions(report);
                let folders = report
                    .inputs()
                    .filter_map(|input| input.canonicalize().ok()?.parent().map(Path::to_owned));
                for folder in folders.filter(|folder| {
                    !project
                        .root()
                        .canonicalize()
                        .is_ok_and(|root| folder.starts_with(root))
                }) {
                    if !elsewhere.contains(&folder)
                        && watcher.watch(&folder, RecursiveMode::NonRecursive).is_ok()
                    {
                        elsewhere.insert(folder);
                    }
                }
            }
            if let Err(error) = outcome.and_then(|report| answer(&report, started, console)) {
                console.fail(&error);
            }
            while !saves.wait(Duration::from_secs(3600)) {}
        }
    }
}

fn answer(report: &Report, started: Instant, console: &Console) -> Result<(), Error> {
    console.findings(report);
    let outcome = match report.catalog() {
        None => text!(
            "nothing was generated; mend the errors and save again",
            "생성하지 않았습니다. 오류를 고치고 다시 저장하세요"
        ),
        Some(_) if report.analysis().catalog.schema.inferred => text!(
            "checked; `sheetc init` would let it generate too",
            "검사했습니다. 생성까지 하려면 `sheetc init`을 실행하세요"
        ),
        Some(catalog) => generate::written(&catalog.generate(&GenerateOptions::default())?),
    };
    let millis = started.elapsed().as_millis();
    console.say(&text!(
        "{outcome} ({millis} ms)",
        "{outcome} ({millis}밀리초)",
        outcome
    ));
    Ok(())
}
