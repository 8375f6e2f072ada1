//! The report formats, their hosts' limits, languages and baselines.

use serde_json::Value;

use crate::support::{Folder, record};

const SCHEMA: &str = "enums.Grade.values = ['Common', 'Rare']\ntables.Item = { source = 'items.csv', key = 'id', columns = { id = 'String', grade = 'Grade', next = 'Vec<Ref<Item>>' } }";
const FORMATS: [&str; 7] = [
    "text", "json", "sarif", "junit", "github", "gitlab", "markdown",
];

/// A project in the folder `sheets` of a repository.
fn repository(rows: &str) -> Folder {
    Folder::new(&[
        (".git/HEAD", ""),
        ("sheets/sheetc.toml", &format!("format = 1\n{SCHEMA}")),
        ("sheets/items.csv", &format!("id,grade,next,memo\n{rows}")),
    ])
}

#[test]
fn each_format_is_as_reviewed_and_one_run_writes_them_all() {
    let folder = repository("axe,Raer,hoe\nhoe,Common,\"a1, a2, a3, a4\"\naxe,Rare,\n");
    let reports: String = FORMATS
        .iter()
        .map(|format| format!(" --report {format}=out/{format}"))
        .collect();
    assert_eq!(folder.sheetc(&format!("check{reports}")).code, 1);
    for format in FORMATS {
        let mut written = folder.read(&format!("out/{format}"));
        assert_eq!(
            folder.sheetc(&format!("check --format {format}")).out,
            written
        );
        if format == "sarif" {
            let mut log: Value = serde_json::from_str(&written).unwrap();
            log["runs"][0]["tool"]["driver"]["rules"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|rule| rule["help"] = "...".into());
            written = format!("{log:#}");
        }
        insta::assert_snapshot!(
            format,
            format!("{}----\n{written}", folder.read("sheets/items.csv"))
        );
    }
    insta::assert_snapshot!("korean", folder.sheetc("check --lang ko").out);
}

#[test]
fn a_cells_text_stays_text_in_every_format() {
    let cells = [
        "\n::error::x",
        "##[error]x",
        "\u{1B}[2J\u{9B}\u{202E}",
        "</failure><script>&]]>",
        "`[x](https://e.test) | @all **b**",
        "%0A::add-mask::x\r::y",
    ];
    let folder = repository(
        &cells
            .iter()
            .enumerate()
            .map(|(at, cell)| record([&format!("i{at}"), *cell, ""]))
            .collect::<String>(),
    );
    folder.write(
        "sheets/items.csv",
        folder
            .read("sheets/items.csv")
            .replacen("memo", "::warning::header", 1),
    );
    for format in FORMATS {
        let report = folder.sheetc(&format!("check --format {format}")).out;
        assert!(
            !report.contains(['\u{1B}', '\u{9B}', '\u{202E}', '\r']) && !report.contains("##["),
            "{format}: {report}"
        );
        let commands = report
            .lines()
            .filter(|line| line.trim_start().starts_with("::"));
        assert!(
            commands
                .clone()
                .all(|line| format == "github" && line.contains(" file=sheets/items.csv,")),
            "{format}: {report}"
        );
        match format {
            "github" => assert!(commands.count() == 2 && report.contains("%250A")),
            "markdown" => assert!(
                ["<script", "[x]", "@all", "**b", "://", " | "]
                    .iter()
                    .all(|markup| !report.contains(markup)),
                "{report}"
            ),
            "junit" => {
                let mut reader = quick_xml::Reader::from_str(&report);
                while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
                assert!(!report.contains("<script"));
            }
            "json" => assert_eq!(
                serde_json::from_str::<Value>(&report).unwrap()["findings"][3]["value"],
                cells[2]
            ),
            "text" => assert!(report.contains("<U+001B>")),
            _ => assert!(serde_json::from_str::<Value>(&report).is_ok()),
        }
    }
}

#[test]
fn the_hosts_limits_are_kept_and_what_is_left_out_is_said() {
    let columns: Vec<String> = (0..400)
        .map(|at| format!("c{}", char::from_u32(0xAC00 + at).unwrap()))
        .collect();
    let schema = format!(
        "tables.T = {{ source = 't.csv', columns = {{ {} }} }}",
        columns
            .iter()
            .map(|name| format!("'{name}' = 'u8'"))
            .collect::<Vec<_>>()
            .join(", ")
    );
    let report = Folder::project(
        &schema,
        &[(
            "t.csv",
            &(record(&columns) + &record(columns.iter().map(|_| "x")).repeat(63)),
        )],
    )
    .check();
    let render = |format| report.render(format, Default::default());
    let (github, markdown, sarif) = (
        render(sheetc::Format::Github),
        render(sheetc::Format::Markdown),
        render(sheetc::Format::Sarif),
    );
    assert!(
        github.matches("::error ").count() == 10
            && github.contains("24570 more findings")
            && github.lines().all(|line| line.len() < 4096)
    );
    assert!(markdown.len() < 65_536 && markdown.contains("more findings are left out"));
    assert!(sarif.matches("\"ruleId\"").count() == 25_000 && sarif.contains("200 more findings"));
}

#[test]
fn a_baseline_survives_moved_rows_and_fails_on_a_new_fault() {
    let folder = repository("axe,Raer,\nhoe,Common,gone\n");
    let fingerprints = || {
        let issues: Vec<Value> =
            serde_json::from_str(&folder.sheetc("check --format gitlab").out).unwrap();
        issues
            .iter()
            .map(|issue| issue["fingerprint"].to_string())
            .collect::<std::collections::BTreeSet<_>>()
    };
    let before = fingerprints();
    assert_eq!(folder.sheetc("check --write-baseline known.json").code, 0);
    insta::assert_snapshot!("baseline", folder.read("known.json"));
    folder.write(
        "sheets/items.csv",
        "memo,id,grade,next\n,pick,Rare,\n,hoe,Common,gone\n,axe,Raer,\n",
    );
    assert_eq!(
        (
            folder
                .sheetc("check --baseline known.json --deny-warnings")
                .code,
            fingerprints()
        ),
        (0, before)
    );
    assert_eq!(folder.sheetc("generate").code, 1);
    folder.edit("sheets/items.csv", "gone", "\"lost, gone\"");
    let ran = folder.sheetc("check --baseline known.json");
    assert!(
        ran.code == 1 && ran.out.contains("has the id `lost`") && ran.out.contains("1 error,"),
        "{}",
        ran.out
    );
}

#[test]
fn a_report_or_a_baseline_never_replaces_a_sheet() {
    let folder = repository("axe,Rare,\n");
    let sheet = folder.read("sheets/items.csv");
    for line in [
        "check --report json=sheets/items.csv",
        "check --write-baseline sheets/items.csv",
        "check --baseline sheets/items.csv",
        "check --report yaml=x",
    ] {
        assert_eq!(
            (folder.sheetc(line).code, folder.read("sheets/items.csv")),
            (2, sheet.clone()),
            "{line}"
        );
    }
}

#[test]
fn the_locale_does_not_reach_a_pipe() {
    let folder = repository("axe,Raer,\n");
    assert_eq!(
        crate::support::run(folder.command("check").env("LC_ALL", "ko_KR.UTF-8")).out,
        folder.sheetc("check").out
    );
}
