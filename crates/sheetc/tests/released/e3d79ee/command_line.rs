//! Each command, flag, format name, exit code and rule name of the release is still accepted.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::support::{Folder, expect_exit, json};

const COMMANDS: [&str; 12] = [
    "check",
    "generate",
    "export",
    "fix",
    "init",
    "diff",
    "explain",
    "watch",
    "template",
    "cat",
    "json-schema",
    "completions",
];

/// The rules whose findings `[lints]` could lower or silence.
const LOWERABLE_RULES: [&str; 14] = [
    "invalid-value",
    "out-of-range",
    "retired-key",
    "missing-file",
    "failed-rule",
    "unknown-column",
    "aliased-column",
    "spelling",
    "stray-whitespace",
    "invisible-character",
    "suspicious-value",
    "unreferenced-row",
    "open-question",
    "skipped-row",
];

const OTHER_RULES: [&str; 15] = [
    "invalid-schema",
    "unreadable-file",
    "malformed-csv",
    "limit-exceeded",
    "missing-sheet",
    "missing-column",
    "duplicate-column",
    "misspelt-column",
    "missing-value",
    "error-cell",
    "uncalculated-formula",
    "unknown-variant",
    "duplicate-key",
    "dangling-ref",
    "name-collision",
];

/// Each format of a report, with text that a report with errors has in it.
const REPORT_FORMATS: [(&str, &str); 8] = [
    ("text", "error[dangling-ref]"),
    ("sarif", "\"ruleId\""),
    ("junit", "<failure "),
    ("github", "::error "),
    ("gitlab", "\"check_name\""),
    ("markdown", "`dangling-ref`"),
    ("json", "\"findings\""),
    ("html", "<html"),
];

fn has_hangul(text: &str) -> bool {
    text.chars().any(|letter| ('가'..='힣').contains(&letter))
}

#[test]
fn help_and_version() {
    let folder = Folder::empty();
    for asking in ["--help", "-h", "help"] {
        let help = folder.sheetc(0, asking);
        for command in COMMANDS {
            assert!(help.contains(command), "{asking} lacks {command}");
        }
    }
    for command in COMMANDS {
        assert!(
            folder
                .sheetc(0, &format!("help {command}"))
                .contains(command)
        );
        let asking = format!("{command} --lang en --help");
        assert!(folder.sheetc(0, &asking).contains(command));
    }
    for asking in ["--version", "-V"] {
        assert!(folder.sheetc(0, asking).contains(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn what_cannot_run_exits_with_2() {
    let folder = Folder::copy_of("stored");
    for arguments in [
        "no-such-command",
        "check old --no-such-flag",
        "check old --format no-such-format",
        "check old --baseline nowhere.json",
        "check nowhere",
        "generate old --target nobody",
        "explain no-such-rule",
        "diff nowhere old",
    ] {
        folder.sheetc(2, arguments);
    }
}

#[test]
fn check_finds_its_project() {
    let folder = Folder::copy_of("stored");
    folder.sheetc(1, "check new");
    folder.sheetc(1, "check new/sheetc.toml");
    folder.sheetc(0, "check old/drops.csv");
    fs::rename(folder.path("new"), folder.path("sheets")).unwrap();
    folder.sheetc(1, "check");
    Folder::copy_of("stored/new").sheetc(1, "check");
}

#[test]
fn check_writes_every_format() {
    let folder = Folder::copy_of("stored");
    let mut all_at_once = "check new".to_owned();
    for (format, mark) in REPORT_FORMATS {
        let report = folder.sheetc(1, &format!("check new --format {format}"));
        assert!(report.contains(mark), "{format} lacks {mark}");
        all_at_once += &format!(" --report {format}=written.{format}");
    }
    folder.sheetc(1, &all_at_once);
    for (format, mark) in REPORT_FORMATS {
        let report = folder.read(&format!("written.{format}"));
        assert!(report.contains(mark), "{format} lacks {mark}");
    }
}

#[test]
fn check_speaks_both_languages() {
    let folder = Folder::copy_of("stored");
    let message = |arguments: &str| {
        let report = json(&folder.sheetc(1, arguments));
        report["findings"][0]["message"].to_string()
    };
    assert!(!has_hangul(&message("check new --format json --lang en")));
    assert!(has_hangul(&message("check new --format json --lang ko")));
    assert!(has_hangul(&message("--lang ko check new --format json")));
}

#[test]
fn check_fails_on_a_warning_only_when_asked() {
    let folder = Folder::copy_of("stored/old");
    folder.edit("drops.csv", "axe,", "axe ,");
    folder.sheetc(0, "check");
    folder.sheetc(1, "check --deny-warnings");
}

#[test]
fn check_writes_a_baseline_that_excuses_only_known_findings() {
    let folder = Folder::copy_of("stored/new");
    folder.sheetc(0, "check --write-baseline known.json");
    folder.sheetc(0, "check --baseline known.json");
    folder.edit("stages.csv", "north,2,hoe", "north,3,spade");
    folder.sheetc(1, "check --baseline known.json");
}

#[test]
fn generate() {
    let folder = Folder::copy_of("golden");
    folder.sheetc(1, "generate --check");
    folder.sheetc(0, "generate --target client");
    assert!(folder.has("generated-client/src/lib.rs"));
    assert!(!folder.has("generated"));

    folder.sheetc(0, "generate");
    folder.sheetc(0, "generate --check");
    folder.sheetc(0, "generate --out elsewhere");
    assert!(folder.has("elsewhere/Cargo.toml"));

    Folder::copy_of("stored/new").sheetc(1, "generate");
}

#[test]
fn generate_takes_over_the_files_that_the_release_wrote() {
    let folder = Folder::copy_of("stored/old");
    let list = "# @generated by sheetc as .sheetc-files. Do not edit.\nsrc/gone.bin\n";
    let source = "// @generated by sheetc as src/lib.rs. Do not edit.\nstale\n";
    folder.write("generated/.sheetc-files", list);
    folder.write("generated/src/gone.bin", [0]);
    folder.write("generated/src/lib.rs", source);
    folder.sheetc(0, "generate");
    assert!(!folder.has("generated/src/gone.bin"));
    assert_ne!(folder.read("generated/src/lib.rs"), source);
}

#[test]
fn export() {
    let folder = Folder::copy_of("golden");
    let client = json(&folder.sheetc(0, "export --target client"));
    assert_eq!(client["Map"][0]["world"], "north");
    assert_eq!(client["Map"][0].get("secretRate"), None);

    folder.sheetc(0, "export --out json");
    assert_eq!(json(&folder.read("json/shop.Weapon.json"))[0]["price"], 36);

    Folder::copy_of("stored/new").sheetc(1, "export");
}

#[test]
fn fix() {
    let folder = Folder::copy_of("stored/old");
    let faulty = "item,weight\naxe ,3\nhoee,1\n";
    folder.write("drops.csv", faulty);
    folder.sheetc(0, "fix --suggested --dry-run");
    assert_eq!(folder.read("drops.csv"), faulty);
    folder.sheetc(1, "fix");
    assert_eq!(folder.read("drops.csv"), "item,weight\naxe,3\nhoee,1\n");
    folder.sheetc(0, "fix . --suggested");
    assert_eq!(folder.read("drops.csv"), "item,weight\naxe,3\nhoe,1\n");
}

#[test]
fn init() {
    for arguments in ["init", "init ."] {
        let folder = Folder::empty();
        folder.write("items.csv", "id,price\naxe,36\nhoe,40\n");
        folder.sheetc(0, arguments);
        assert!(folder.has("sheetc.toml"));
        folder.sheetc(0, "generate");
    }
}

#[test]
fn diff_writes_every_format() {
    let folder = Folder::copy_of("stored");
    for format in ["text", "json", "markdown", "html"] {
        let changes = folder.sheetc(0, &format!("diff old new --format {format}"));
        assert!(changes.contains("Comon"), "{format} lacks a change");
    }
}

#[test]
fn diff_reads_git_revisions() {
    let folder = Folder::copy_of("stored");
    let commit = "-c user.name=Test -c user.email=test@example.com commit -q -m Sheets";
    for arguments in ["init -q", "add .", commit] {
        expect_exit(0, &mut folder.command("git", arguments));
    }
    folder.edit("old/drops.csv", "axe,3", "axe,4");
    let changes = |sides: &str| {
        let diff = folder.sheetc(0, &format!("diff {sides} --project old --format json"));
        json(&diff)["summary"]["changes"].clone()
    };
    assert_eq!(changes("HEAD"), 1);
    assert_eq!(changes("HEAD HEAD"), 0);
}

#[test]
fn every_rule_keeps_its_name() {
    let folder = Folder::empty();
    let list = folder.sheetc(0, "explain");
    for rule in LOWERABLE_RULES.iter().chain(&OTHER_RULES) {
        assert!(list.contains(rule), "{rule} is not listed");
        assert!(folder.sheetc(0, &format!("explain {rule}")).contains(rule));
    }
    assert!(has_hangul(&folder.sheetc(0, "explain spelling --lang ko")));
    assert!(
        folder
            .sheetc(0, "explain --markdown")
            .contains("## spelling")
    );
}

#[test]
fn lints_take_the_same_rules_and_levels() {
    for level in ["off", "note", "warning", "error"] {
        let folder = Folder::copy_of("stored/old");
        let mut project = folder.read("sheetc.toml") + "\n[lints]\n";
        for rule in LOWERABLE_RULES {
            project += &format!("{rule} = \"{level}\"\n");
        }
        folder.write("sheetc.toml", project);
        folder.sheetc(0, "check");
    }
}

/// A process that is ended with the test, whether that passes or not.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn watch_generates_when_it_starts() {
    /// Only keeps a failure from hanging.
    const PATIENCE: Duration = Duration::from_secs(120);

    let folder = Folder::copy_of("stored");
    let mut command = folder.command(env!("CARGO_BIN_EXE_sheetc"), "watch old");
    let mut watch = Running(command.stderr(Stdio::piped()).spawn().unwrap());
    let output = BufReader::new(watch.0.stderr.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line)));
    while !folder.has("old/generated/src/lib.rs") {
        let line = lines.recv_timeout(PATIENCE);
        line.expect("watch generated nothing").unwrap();
    }
}

#[test]
fn template() {
    let folder = Folder::copy_of("stored");
    folder.sheetc(0, "template old --out blank");
    assert!(folder.sheetc(0, "cat blank/items.xlsx").contains("price"));
}

#[test]
fn cat() {
    let text = Folder::copy_of("stored").sheetc(0, "cat old/items.xlsx");
    assert!(text.contains("곡괭이"));
}

#[test]
fn json_schema() {
    let schema = json(&Folder::empty().sheetc(0, "json-schema"));
    assert!(schema["properties"]["tables"].is_object());
}

#[test]
fn completions() {
    let folder = Folder::empty();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = folder.sheetc(0, &format!("completions {shell}"));
        assert!(script.contains("deny-warnings"), "{shell}");
    }
}
