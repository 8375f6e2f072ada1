//! The report formats, their hosts' limits, languages and baselines.

use std::collections::BTreeSet;

use serde_json::Value;
use sheetc::{Format, RenderOptions};

use crate::support::{Folder, assert_contains, assert_lacks, lines, record, run, table};

const PROJECT_FILE: &str = "
    format = 1
    enums.Grade.values = ['Common', 'Rare']
    [tables.Item]
    source = 'items.csv'
    key = 'id'
    columns = { id = 'String', grade = 'Grade', next = 'Vec<Ref<Item>>' }";

const FORMATS: [&str; 7] = [
    "text", "json", "sarif", "junit", "github", "gitlab", "markdown",
];

/// A project in the folder `sheets` of a repository.
fn in_repository(rows: &str) -> Folder {
    Folder::new(&[
        (".git/HEAD", ""),
        ("sheets/sheetc.toml", PROJECT_FILE),
        ("sheets/items.csv", &format!("id,grade,next,memo\n{rows}")),
    ])
}

/// A SARIF log without the explanations of its rules, which are long and are tested elsewhere.
fn without_help(sarif: &str) -> String {
    let mut log: Value = serde_json::from_str(sarif).unwrap();
    let rules = &mut log["runs"][0]["tool"]["driver"]["rules"];
    for rule in rules.as_array_mut().unwrap() {
        rule["fullDescription"] = "...".into();
        rule["help"] = "...".into();
    }
    format!("{log:#}")
}

#[test]
fn each_format_is_as_reviewed_and_one_run_writes_them_all() {
    let folder = in_repository("axe,Raer,hoe\nhoe,Common,\"a1, a2, a3, a4\"\naxe,Rare,\n");
    let flags = FORMATS.map(|format| format!("--report {format}=out/{format}"));
    let all_at_once = format!("check {}", flags.join(" "));
    folder.sheetc(&all_at_once).exits_with(1);
    for format in FORMATS {
        let printed = folder.sheetc(&format!("check --format {format}")).out;
        let mut written = folder.read(&format!("out/{format}"));
        assert_eq!(printed, written);
        if format == "sarif" {
            written = without_help(&written);
        }
        insta::assert_snapshot!(
            format,
            format!("{}----\n{written}", folder.read("sheets/items.csv"))
        );
    }
    insta::assert_snapshot!("korean", folder.sheetc("check --lang ko").out);
}

/// Cells that would be commands or markup if a report did not escape them.
const HOSTILE_CELLS: [&str; 6] = [
    "\n::error::x",
    "##[error]x",
    "\u{1B}[2J\u{9B}\u{202E}",
    "</failure><script>&]]>",
    "`[x](https://e.test) | @all **b**",
    "%0A::add-mask::x\r::y",
];

/// The report on a sheet that has a hostile header, and each hostile cell as a grade.
fn hostile_report(format: &str) -> String {
    let mut rows = String::new();
    for (at, cell) in HOSTILE_CELLS.into_iter().enumerate() {
        rows += &record([&format!("i{at}"), cell, ""]);
    }
    let folder = in_repository(&rows);
    folder.edit("sheets/items.csv", "memo", "::warning::header");
    let ran = folder.sheetc(&format!("check --format {format}"));
    ran.exits_with(1).out
}

/// The lines that GitHub Actions would obey.
fn workflow_commands(report: &str) -> Vec<&str> {
    let is_command = |line: &&str| line.trim_start().starts_with("::");
    report.lines().filter(is_command).collect()
}

#[test]
fn no_format_lets_a_cell_command_a_terminal_or_a_ci_system() {
    for format in FORMATS {
        let report = hostile_report(format);
        for hazard in ["\u{1B}", "\u{9B}", "\u{202E}", "\r", "##["] {
            assert_lacks(&report, hazard);
        }
        if format != "github" {
            assert!(workflow_commands(&report).is_empty(), "{format}: {report}");
        }
    }
    assert_contains(&hostile_report("text"), "<U+001B>");
}

#[test]
fn a_cell_adds_no_command_to_githubs_annotations() {
    let report = hostile_report("github");
    let commands = workflow_commands(&report);
    assert_eq!(commands.len(), 2, "{report}");
    for command in commands {
        assert_contains(command, " file=sheets/items.csv,");
    }
    assert_contains(&report, "%250A");
}

#[test]
fn a_cell_is_never_markup() {
    let markdown = hostile_report("markdown");
    for markup in ["<script", "[x]", "@all", "**b", "://", " | "] {
        assert_lacks(&markdown, markup);
    }

    let junit = hostile_report("junit");
    assert_lacks(&junit, "<script");
    let mut reader = quick_xml::Reader::from_str(&junit);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
}

#[test]
fn a_cell_is_a_string_in_the_json_formats() {
    let parsed = |format| serde_json::from_str::<Value>(&hostile_report(format)).unwrap();
    assert_eq!(parsed("json")["findings"][3]["value"], HOSTILE_CELLS[2]);
    assert!(parsed("sarif").is_object());
    assert!(parsed("gitlab").is_array());
}

#[test]
fn the_hosts_limits_are_kept_and_what_is_left_out_is_said() {
    // There are 400 columns of 63 wrong cells, which is 25,200 findings.
    let names: Vec<String> = ('가'..).take(400).map(|end| format!("c{end}")).collect();
    let columns: Vec<String> = names
        .iter()
        .map(|name| format!("'{name}' = 'u8'"))
        .collect();
    let sheet = record(&names) + &record(["x"; 400]).repeat(63);
    let report = table("t.csv", "", &columns.join(", "), sheet).check();
    let render = |format| report.render(format, RenderOptions::default());

    let github = render(Format::Github);
    assert_eq!(github.matches("::error ").count(), 10);
    assert!(github.lines().all(|line| line.len() < 4096));
    assert_contains(&github, "24570 more findings");

    let markdown = render(Format::Markdown);
    assert!(markdown.len() < 65_536);
    assert_contains(&markdown, "more findings are left out");

    let sarif = render(Format::Sarif);
    assert_eq!(sarif.matches("\"ruleId\"").count(), 25_000);
    assert!(sarif.contains("200 more findings"));
}

fn fingerprints(folder: &Folder) -> BTreeSet<String> {
    let report = folder.sheetc("check --format gitlab").out;
    let issues: Vec<Value> = serde_json::from_str(&report).unwrap();
    issues
        .iter()
        .map(|issue| issue["fingerprint"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_baseline_survives_moved_rows_and_fails_on_a_new_fault() {
    let folder = in_repository("axe,Raer,\nhoe,Common,gone\n");
    let before = fingerprints(&folder);
    assert_eq!(before.len(), 3);
    folder
        .sheetc("check --write-baseline known.json")
        .exits_with(0);
    insta::assert_snapshot!("baseline", folder.read("known.json"));

    let moved = lines([
        "memo,id,grade,next",
        ",pick,Rare,",
        ",hoe,Common,gone",
        ",axe,Raer,",
    ]);
    folder.write("sheets/items.csv", moved);
    folder
        .sheetc("check --baseline known.json --deny-warnings")
        .exits_with(0);
    assert_eq!(fingerprints(&folder), before);
    folder.sheetc("generate").exits_with(1);

    folder.edit("sheets/items.csv", "gone", "\"lost, gone\"");
    let ran = folder.sheetc("check --baseline known.json").exits_with(1);
    assert_contains(&ran.out, "has the id `lost`");
    assert_contains(&ran.out, "1 error,");
}

#[test]
fn a_report_or_a_baseline_never_replaces_a_sheet() {
    let folder = in_repository("axe,Rare,\n");
    let sheet = folder.read("sheets/items.csv");
    for line in [
        "check --report json=sheets/items.csv",
        "check --write-baseline sheets/items.csv",
        "check --baseline sheets/items.csv",
        "check --report yaml=x",
    ] {
        assert_eq!(folder.sheetc(line).code, 2, "{line}");
        assert_eq!(folder.read("sheets/items.csv"), sheet, "{line}");
    }
}

#[test]
fn the_locale_does_not_reach_a_pipe() {
    let folder = in_repository("axe,Raer,\n");
    let piped = run(folder.command("check").env("LC_ALL", "ko_KR.UTF-8")).exits_with(1);
    assert_contains(&piped.out, "did you mean");
    assert_eq!(piped.out, folder.sheetc("check").out);
}

#[test]
fn a_project_at_the_root_of_a_repository_or_in_none_has_relative_paths() {
    let sheet = "id,grade,next\naxe,Raer,\n";
    for marker in [".git/HEAD", "notes.md"] {
        let files = [
            ("sheetc.toml", PROJECT_FILE),
            ("items.csv", sheet),
            (marker, ""),
        ];
        let folder = Folder::new(&files);
        for format in ["github", "gitlab", "junit", "markdown", "sarif"] {
            let report = folder.sheetc(&format!("check --format {format}")).out;
            assert_contains(&report, "items.csv");
            assert_lacks(&report, "/items.csv");
        }
    }
}

#[test]
fn sarif_describes_each_rule_in_full_and_doubles_braces() {
    let report = in_repository("axe,{0},\n").sheetc("check --format sarif");
    let log: Value = serde_json::from_str(&report.out).unwrap();
    let run = &log["runs"][0];
    assert_contains(
        run["results"][0]["message"]["text"].as_str().unwrap(),
        "{{0}}",
    );

    let rule = &run["tool"]["driver"]["rules"][0];
    let description = rule["fullDescription"]["text"].as_str().unwrap();
    assert!(description.ends_with('.'), "{description}");
    assert_contains(rule["help"]["text"].as_str().unwrap(), description);
}
