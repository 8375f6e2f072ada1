//! Random nested data, laid out in every way and saved in every format, loses nothing.

mod files;
mod placing;
mod project;
mod shape;
mod sheet;

use serde_json::Value;
use sheetc::{Format, RenderOptions};

use self::files::FileFormat;
use self::placing::Layout;
use self::project::{Direction, LaidOutProject};
use crate::support::{Dice, Folder};

/// How many projects are made of each layout, format and direction.
const PROJECTS_OF_EACH_KIND: u64 = 2;

/// How many cells of one project are changed, one at a time.
const CELLS_CHANGED: usize = 20;

#[test]
fn random_data_reads_back_equal_in_each_layout_and_format() {
    let mut dice = Dice(1);
    for layout in Layout::ALL {
        for format in FileFormat::ALL {
            for direction in Direction::ALL {
                for _ in 0..PROJECTS_OF_EACH_KIND {
                    assert_reads_back(&LaidOutProject::new(layout, format, direction, &mut dice));
                }
            }
        }
    }
}

fn assert_reads_back(project: &LaidOutProject) {
    let folder = project.saved_with_schema();
    assert!(folder.findings().is_empty(), "{project}{}", folder.text());
    assert_eq!(folder.export(), project.export, "{project}");
}

/// All that a user sees of a project.
#[derive(PartialEq)]
struct Outcome {
    findings: String,
    export: Option<Value>,
}

impl Outcome {
    fn of(folder: &Folder) -> Self {
        let report = folder.check();
        let json = report
            .catalog()
            .map(|catalog| catalog.to_json(None).unwrap());
        Self {
            findings: report.render(Format::Json, RenderOptions::default()),
            export: json.map(|json| serde_json::from_str(&json).unwrap()),
        }
    }
}

/// A project of each layout and direction, in a format picked at random.
fn projects(dice: &mut Dice) -> Vec<LaidOutProject> {
    let mut projects = Vec::new();
    for layout in Layout::ALL {
        for direction in Direction::ALL {
            let format = dice.pick(&FileFormat::ALL);
            projects.push(LaidOutProject::new(layout, format, direction, dice));
        }
    }
    projects
}

#[test]
fn a_change_to_any_cell_but_a_memo_changes_the_export_or_the_findings() {
    let mut dice = Dice(2);
    for project in projects(&mut dice) {
        let before = Outcome::of(&project.saved_with_schema());
        for _ in 0..CELLS_CHANGED {
            let cell = dice.pick(&project.sheet.filled());
            let changed = project.with_changed(cell);
            let is_noticed = Outcome::of(&changed.saved_with_schema()) != before;
            assert_eq!(is_noticed, !project.is_memo(cell), "{cell:?} of {changed}");
        }
    }
}

#[test]
fn with_no_schema_a_change_to_any_cell_shows_in_the_export_the_findings_or_the_diff() {
    let mut dice = Dice(3);
    for project in projects(&mut dice) {
        let original = project.saved();
        let before = Outcome::of(&original);
        for _ in 0..CELLS_CHANGED {
            let cell = dice.pick(&project.sheet.filled());
            let changed = project.with_changed(cell);
            let folder = changed.saved();
            let is_noticed =
                Outcome::of(&folder) != before || diff_shows_a_change(&original, &folder);
            assert!(is_noticed, "{cell:?} of {changed}");
        }
    }
}

fn diff_shows_a_change(old: &Folder, new: &Folder) -> bool {
    let diff_with = |other: &Folder| {
        let mut command = old.command("diff .");
        crate::support::run(command.arg(other.path())).out
    };
    diff_with(new) != diff_with(old)
}
