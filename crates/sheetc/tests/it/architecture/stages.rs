//! Each stage imports only what its row in `docs/architecture.md` allows.

use std::collections::{BTreeMap, BTreeSet};

use super::source_file::{self, OUTSIDE, SourceFile};
use crate::support::repository;

/// Libraries that hold one stage's secret, each with the only stages that may use it.
const LIBRARIES: &[(&[&str], &[&str])] = &[
    (&["std", "fs"], &["files", "output", "edit", "api", "cli"]),
    (&["std", "process"], &["files", "cli", "main"]),
    (&["calamine"], &["sheet"]),
    (&["csv"], &["sheet", "edit"]),
    (&["zip"], &["sheet", "edit"]),
    (&["toml"], &["schema"]),
    (&["toml_edit"], &["schema"]),
    (&["quote"], &["emit", "schema"]),
];

/// What the page's tables allow.
struct Allowed {
    /// What each stage may import, besides the helpers.
    stages: BTreeMap<String, BTreeSet<String>>,
    helpers: BTreeSet<String>,
}

impl Allowed {
    fn from_the_manual() -> Self {
        let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
        let mut allowed = Self {
            stages: BTreeMap::new(),
            helpers: BTreeSet::new(),
        };
        for row in table_rows(&page, "| Stage |") {
            let imports = names_in(row[row.len() - 1]);
            // A stage's row comes after those of all that it imports, so data flows one way.
            assert!(
                imports.iter().all(|name| allowed.stages.contains_key(name)),
                "{row:?}"
            );
            allowed
                .stages
                .insert(row[0].trim_matches('`').to_owned(), imports);
        }
        for row in table_rows(&page, "| Helper |") {
            allowed.helpers.extend(names_in(row[0]));
        }
        allowed
    }

    fn has(&self, stage: &str) -> bool {
        self.stages.contains_key(stage) || self.helpers.contains(stage)
    }

    fn allows(&self, stage: &str, imported: &str) -> bool {
        stage == imported
            || self.helpers.contains(imported)
            || self
                .stages
                .get(stage)
                .is_some_and(|imports| imports.contains(imported))
    }
}

/// The cells of each row of the table whose first line starts so.
fn table_rows<'p>(page: &'p str, start: &str) -> Vec<Vec<&'p str>> {
    let table = page.lines().skip_while(|line| !line.starts_with(start));
    table
        .take_while(|line| line.starts_with('|'))
        .skip(2)
        .map(|line| line.trim_matches('|').split('|').map(str::trim).collect())
        .collect()
}

fn names_in(cell: &str) -> BTreeSet<String> {
    cell.split('`')
        .skip(1)
        .step_by(2)
        .map(str::to_owned)
        .collect()
}

fn leaks(file: &SourceFile, allowed: &Allowed) -> BTreeSet<String> {
    let stage = file.stage();
    let mut leaks = BTreeSet::new();
    for path in &file.paths {
        let is_allowed = match &path[..] {
            [first, rest @ ..] if first == OUTSIDE => may_use_library(stage, rest),
            [imported, ..] => allowed.allows(stage, imported),
            [] => true,
        };
        if !is_allowed {
            leaks.insert(format!(
                "{} uses {}",
                file.name,
                path.join("::").trim_start_matches(OUTSIDE)
            ));
        }
    }
    leaks
}

fn may_use_library(stage: &str, path: &[String]) -> bool {
    let is_into = |library: &[&str]| path.iter().take(library.len()).eq(library);
    LIBRARIES
        .iter()
        .all(|(library, users)| !is_into(library) || users.contains(&stage))
}

#[test]
fn no_stage_imports_what_it_must_not_know() {
    let allowed = Allowed::from_the_manual();
    let mut found = Vec::new();
    for file in source_file::all() {
        if ["lib", "main"].contains(&file.stage()) {
            continue;
        }
        assert!(
            allowed.has(file.stage()),
            "{} has no row on the page",
            file.name
        );
        found.extend(leaks(&file, &allowed));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_leak_is_found() {
    let text = "use crate::{diagnostic::Rule, sheet::Cell, suggest}; use std::{fs, fmt};";
    let file = SourceFile::parse("schema/layout.rs", text);
    let found = leaks(&file, &Allowed::from_the_manual());
    assert_eq!(
        Vec::from_iter(found),
        [
            "schema/layout.rs uses sheet::Cell",
            "schema/layout.rs uses std::fs"
        ]
    );
}
