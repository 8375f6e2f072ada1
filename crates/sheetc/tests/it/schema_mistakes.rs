//! Every message about a project file, on the broken ones in `tests/schema_mistakes`.

use std::fmt::Write;

use sheetc::{Finding, Language, Project};

use crate::support::{Folder, repository, tree};

/// The line at fault above the message, so that the snapshot can be judged alone.
fn shown(finding: &Finding, folder: &Folder) -> String {
    let bytes = std::fs::read(folder.path().join(finding.file())).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let number = finding.line().unwrap();
    let line = text.lines().nth(number as usize - 1).unwrap().trim();
    let mut shown = format!("{}:{number}: {line}\n", finding.file());
    write!(shown, "    {}", finding.message(Language::English)).unwrap();
    if let Some(suggestion) = finding.suggestion() {
        write!(shown, " -> {suggestion}").unwrap();
    }
    writeln!(shown, "\n    {}", finding.message(Language::Korean)).unwrap();
    shown
}

#[test]
fn every_mistake_is_worded_in_both_languages_at_its_line() {
    let folder = Folder::copy_of(&repository().join("crates/sheetc/tests/schema_mistakes"));
    folder.write("module/latin1.toml", b"# caf\xE9\n");
    let is_project_file = |name: &String| name.ends_with(".toml") && !name.contains('/');
    let mut all = String::new();
    for name in tree(folder.path()).into_keys().filter(is_project_file) {
        let project = Project::open(folder.path().join(name)).unwrap();
        for finding in project.check().unwrap().findings() {
            if finding.file().ends_with(".toml") {
                all.push_str(&shown(finding, &folder));
            }
        }
    }
    insta::assert_snapshot!(all);
}
