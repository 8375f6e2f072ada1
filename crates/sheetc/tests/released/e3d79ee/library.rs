//! Calls each public item of the library, as an xtask or a build script does.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use sheetc::{
    Baseline, Catalog, Change, Difference, ErrorKind, Finding, Format, GenerateOptions, Language,
    Project, RenderOptions, Report, Severity,
};

use super::support::{Folder, assert_covers, data, json};

fn check(folder: &Folder) -> Report {
    Project::open(folder.root()).unwrap().check().unwrap()
}

fn catalog(folder: &Folder) -> Catalog {
    check(folder).catalog().unwrap()
}

#[track_caller]
fn finding<'a>(report: &'a Report, rule: &str) -> &'a Finding {
    let mut findings = report.findings().iter();
    findings.find(|finding| finding.rule() == rule).unwrap()
}

/// How the file whose path ends so differs, if it does.
fn difference(changes: &[Change], ending: &str) -> Option<Difference> {
    let change = changes
        .iter()
        .find(|change| change.path.ends_with(ending))?;
    Some(change.difference)
}

fn canonical(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().canonicalize().unwrap()
}

#[test]
fn a_project_is_opened_or_found() {
    let folder = Folder::copy_of("stored");
    fs::rename(folder.path("old"), folder.path("sheets")).unwrap();
    fs::create_dir(folder.path("sheets/below")).unwrap();
    for project in [
        Project::open(folder.path("sheets")),
        Project::open(folder.path("sheets/sheetc.toml")),
        Project::open(folder.root()),
        Project::find(folder.path("sheets/below")),
        Project::find(folder.root()),
    ] {
        let project = project.unwrap();
        assert_eq!(canonical(project.root()), canonical(folder.path("sheets")));
        assert_eq!(project.check().unwrap().summary().tables, 3);
    }
}

#[test]
fn bare_sheets_are_checked_and_exported_but_not_generated() {
    let folder = Folder::empty();
    folder.write("items.csv", "id,price\naxe,36\nhoe,40\n");
    for path in [folder.root(), &folder.path("items.csv")] {
        let report = Project::open(path).unwrap().check().unwrap();
        assert_eq!(report.summary().rows, 2);
        let catalog = report.catalog().unwrap();
        assert!(catalog.to_json(None).unwrap().contains("\"hoe\""));
        let refusal = catalog.generate(&GenerateOptions::default()).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::NoProject);
    }
}

#[test]
fn each_check_reads_the_files_as_they_are() {
    let folder = Folder::copy_of("stored/old");
    let project = Project::open(folder.root()).unwrap();
    assert!(project.check().unwrap().catalog().is_some());
    folder.edit("drops.csv", "axe", "spade");
    assert!(project.check().unwrap().catalog().is_none());
}

#[test]
fn a_finding_in_a_workbook_has_its_cell() {
    let report = check(&Folder::copy_of("stored/new"));
    let typo = finding(&report, "invalid-value");
    assert_eq!(typo.severity(), Severity::Error);
    assert_eq!(typo.file(), "items.xlsx");
    assert_eq!(typo.sheet(), Some("Items"));
    assert_eq!(typo.line(), None);
    assert_eq!(typo.value(), Some("12O"));
    assert_eq!(typo.suggestion(), Some("120"));
    assert!(typo.message(Language::English).contains("12O"));
    assert!(typo.message(Language::Korean).contains("12O"));
    assert!(!typo.message(Language::Korean).is_ascii());

    let cell = typo.cell().unwrap();
    assert_eq!(cell.to_string(), "C4");
    assert_eq!(cell.row(), 4);
    assert_eq!(cell.column(), 3);

    // Addresses are ordered by row first.
    let header = finding(&report, "unknown-column");
    assert_eq!(header.severity(), Severity::Warning);
    assert_eq!(header.cell().unwrap().to_string(), "E1");
    assert!(header.cell().unwrap() < cell);
    assert_ne!(header, typo);
    assert_eq!(&typo.clone(), typo);
}

#[test]
fn a_finding_in_a_text_file_has_its_line() {
    let report = check(&Folder::copy_of("stored/new"));
    let broken = finding(&report, "failed-rule");
    assert_eq!(broken.file(), "drops.csv");
    assert_eq!(broken.sheet(), None);
    assert_eq!(broken.line(), Some(3));
    assert_eq!(broken.suggestion(), None);
    assert!(report.findings().is_sorted_by_key(Finding::file));
}

#[test]
fn the_summary_counts_findings_tables_and_rows() {
    let report = check(&Folder::copy_of("stored/new"));
    let summary = report.summary();
    assert_eq!(summary.errors, 7);
    assert_eq!(summary.warnings, 2);
    assert_eq!(summary.notes, report.findings().len() - 9);
    assert_eq!(summary.tables, 3);
    assert_eq!(summary.rows, 8);
    assert_eq!(summary.known, 0);
    assert_covers(
        &serde_json::to_value(summary).unwrap(),
        &json!({ "errors": 7, "warnings": 2, "notes": summary.notes, "tables": 3, "rows": 8 }),
    );
}

#[test]
fn a_report_is_rendered_as_the_command_line_prints_it() {
    let folder = Folder::copy_of("stored/new");
    let report = check(&folder);
    for (name, format) in [
        ("text", Format::Text),
        ("sarif", Format::Sarif),
        ("junit", Format::Junit),
        ("github", Format::Github),
        ("gitlab", Format::Gitlab),
        ("markdown", Format::Markdown),
        ("json", Format::Json),
        ("html", Format::Html),
    ] {
        let printed = folder.sheetc(1, &format!("check --format {name}"));
        assert_eq!(report.render(format, RenderOptions::default()), printed);
    }
}

#[test]
fn options_choose_the_language_the_colours_and_the_notes() {
    let folder = Folder::copy_of("stored/new");
    folder.edit("sheetc.toml", "max = 1000", "question = \"In gold?\"");
    let report = check(&folder);
    let question = finding(&report, "open-question");
    assert_eq!(question.severity(), Severity::Note);

    let plain = RenderOptions::default();
    let text = |options| report.render(Format::Text, options);
    assert!(text(plain).contains("In gold?"));
    assert!(!text(plain.notes(false)).contains("In gold?"));
    assert!(!text(plain).contains('\u{1b}'));
    assert!(text(plain.color(true)).contains('\u{1b}'));

    let korean = finding(&report, "invalid-value").message(Language::Korean);
    assert!(!text(plain).contains(korean));
    assert!(text(plain.language(Language::Korean)).contains(korean));
}

#[test]
fn a_build_script_learns_its_inputs_and_findings() {
    let folder = Folder::copy_of("stored/new");
    let report = check(&folder);
    let inputs: Vec<PathBuf> = report.inputs().collect();
    let instructions = report.cargo_instructions(Language::English);
    for name in ["sheetc.toml", "items.xlsx", "stages.csv", "drops.csv"] {
        let input = inputs.iter().find(|path| path.ends_with(name)).unwrap();
        assert_eq!(canonical(input), canonical(folder.path(name)));
        let watched = format!("cargo::rerun-if-changed={}\n", input.display());
        assert!(instructions.contains(&watched), "{instructions}");
    }
    assert_eq!(instructions.matches("cargo::error=").count(), 7);
    assert_eq!(instructions.matches("cargo::warning=").count(), 2);
    assert_ne!(report.cargo_instructions(Language::Korean), instructions);
}

#[test]
fn a_baseline_takes_known_findings_out_and_gives_no_catalog() {
    let folder = Folder::copy_of("stored/new");
    let report = check(&folder);
    let known = folder.path("known.json");
    Baseline::of(&report).write(&known).unwrap();
    for file in [known, data("stored/baseline.json")] {
        let baseline = Baseline::read(file).unwrap();
        assert_eq!(baseline.len(), 9);
        assert!(!baseline.is_empty());

        let rest = report.clone().without(&baseline);
        assert_eq!(rest.summary().errors, 0);
        assert_eq!(rest.summary().warnings, 0);
        assert_eq!(rest.summary().known, 9);
        assert_eq!(json!(rest.summary())["known"], 9);
        assert!(rest.catalog().is_none());
    }
    assert!(Baseline::of(&check(&Folder::copy_of("stored/old"))).is_empty());
}

#[test]
fn generating_tells_missing_stale_and_left_over_files() {
    let folder = Folder::copy_of("stored/old");
    let options = GenerateOptions::default();
    let library = "generated/src/lib.rs";
    let missing = catalog(&folder).stale_files(&options).unwrap();
    assert_eq!(difference(&missing, library), Some(Difference::Missing));
    assert!(!folder.has("generated"));

    assert_eq!(catalog(&folder).generate(&options).unwrap(), missing);
    assert_eq!(catalog(&folder).stale_files(&options).unwrap(), []);

    folder.write(library, folder.read(library) + "// An edit.\n");
    let stale = catalog(&folder).generate(&options).unwrap();
    assert_eq!(difference(&stale, library), Some(Difference::Stale));
    assert!(stale[0].to_string().contains("lib.rs"));

    folder.write("sheetc.toml", "format = 1\nenums.Only.values = [\"One\"]\n");
    let changes = catalog(&folder).generate(&options).unwrap();
    let mut changes = changes.iter();
    let left_over = changes.find(|change| change.difference == Difference::LeftOver);
    assert!(!left_over.unwrap().path.exists());
}

#[test]
fn options_choose_the_target_and_the_folder() {
    let folder = Folder::copy_of("golden");
    let options = GenerateOptions::default()
        .target("client")
        .out(folder.path("elsewhere"));
    catalog(&folder).generate(&options).unwrap();
    assert!(folder.read("elsewhere/Cargo.toml").contains("\"client\""));
    assert!(!folder.has("generated"));
    assert!(!folder.has("generated-client"));
}

#[test]
fn a_catalog_is_exported_whole_or_for_a_target() {
    let folder = Folder::copy_of("golden");
    let catalog = catalog(&folder);
    let whole = json(&catalog.to_json(None).unwrap());
    let client = json(&catalog.to_json(Some("client")).unwrap());
    assert_eq!(whole["Map"][0]["secretRate"], 0.731);
    assert_eq!(client["Map"][0].get("secretRate"), None);

    let changes = catalog.export(folder.path("json"), None).unwrap();
    assert_eq!(difference(&changes, "Map.json"), Some(Difference::Missing));
    assert_eq!(json(&folder.read("json/Map.json")), whole["Map"]);

    let changes = catalog.export(folder.path("json"), Some("client")).unwrap();
    assert_eq!(difference(&changes, "Map.json"), Some(Difference::Stale));
    assert_eq!(json(&folder.read("json/Map.json")), client["Map"]);
}

#[test]
fn an_error_has_its_path_and_its_message_in_both_languages() {
    let nowhere = Folder::empty().path("nowhere");
    let error = Project::open(&nowhere).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoProject);
    assert_eq!(error.path(), Some(nowhere.as_path()));
    assert!(error.to_string().contains("nowhere"));
    assert_eq!(error.message(Language::English), error.to_string());
    assert_ne!(error.message(Language::Korean), error.to_string());
}

#[test]
fn errors_keep_their_kinds() {
    let folder = Folder::copy_of("stored/old");
    let unread = Baseline::read(folder.path("nowhere.json")).unwrap_err();
    assert_eq!(unread.kind(), ErrorKind::Read);

    let below_a_file = folder.path("drops.csv/known.json");
    let unwritten = Baseline::of(&check(&folder)).write(below_a_file);
    assert_eq!(unwritten.unwrap_err().kind(), ErrorKind::Write);

    folder.write("generated/src/lib.rs", "// Written by hand.\n");
    let refused = catalog(&folder).generate(&GenerateOptions::default());
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::ForeignFile);

    let misused = catalog(&folder).to_json(Some("nobody")).unwrap_err();
    assert_eq!(misused.kind(), ErrorKind::Usage);
    assert_eq!(misused.path(), None);

    // No input leads to this kind, so it can only be named.
    assert_ne!(misused.kind(), ErrorKind::Internal);
}
