//! `missing-file`: a cell names an asset that is not there, in exactly that letter case.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::blame::blame;
use super::constrained::each_constrained_value;
use super::input::CheckInput;
use crate::diagnostic::facts::missing_file::MissingFile;
use crate::diagnostic::{FileName, Finding};
use crate::files::Files;
use crate::schema::Field;
use crate::suggest::Suggester;

/// Where the cell's value goes in a column's `file`.
const PLACEHOLDER: &str = "{}";

pub(super) fn check(CheckInput { catalog, files }: CheckInput<'_>) -> Vec<Finding> {
    let mut listings = FolderListings {
        files,
        names: HashMap::new(),
        suggesters: HashMap::new(),
    };
    let mut findings = Vec::new();
    each_constrained_value(catalog, names_a_file, |value, field| {
        let Some(template) = field.file.as_ref().map(FileName::as_str) else {
            return;
        };
        let typed = value.slot.to_string();
        let path = FileName::new(&template.replace(PLACEHOLDER, typed.trim()));
        if listings.has(&path) {
            return;
        }
        let nearest = listings.nearest(&path);
        let meant = nearest
            .as_deref()
            .and_then(|nearest| value_for(template, nearest));
        let in_other_case = nearest
            .clone()
            .filter(|nearest| nearest.to_lowercase() == path.as_str().to_lowercase());
        let fact = MissingFile {
            path,
            in_other_case,
        };
        findings.push(
            blame(catalog, value, fact)
                .with_value(typed)
                .suggesting(meant),
        );
    });
    findings
}

fn names_a_file(field: &Field) -> bool {
    field.file.is_some()
}

/// What a cell must hold for a template to give this path.
fn value_for<'a>(template: &str, path: &'a str) -> Option<&'a str> {
    let (before, after) = template.split_once(PLACEHOLDER)?;
    path.strip_prefix(before)?.strip_suffix(after)
}

/// Folders are listed, not asked for a name: Windows and macOS would forgive the wrong case.
struct FolderListings<'a> {
    files: &'a dyn Files,
    /// The names in each folder so far. They are composed, since macOS may store them decomposed.
    names: HashMap<String, BTreeSet<String>>,
    /// For each folder in which a name was missing.
    suggesters: HashMap<String, Suggester<'static>>,
}

impl FolderListings<'_> {
    fn names_in(&mut self, folder: &str) -> &BTreeSet<String> {
        self.names.entry(folder.to_owned()).or_insert_with(|| {
            let names = self.files.names_in(&FileName::new(folder));
            names.iter().map(|name| name.nfc().collect()).collect()
        })
    }

    fn has_step(&mut self, folder: &str, step: &str) -> bool {
        // A path may start above the project's folder, or have no steps at all.
        matches!(step, ".." | "")
            || self
                .names_in(folder)
                .contains(&String::from_iter(step.nfc()))
    }

    fn has(&mut self, path: &FileName) -> bool {
        let (root, steps) = path.split_root();
        let mut folder = root.to_owned();
        for step in steps.split('/') {
            if !self.has_step(&folder, step) {
                return false;
            }
            folder.extend([step, "/"]);
        }
        true
    }

    fn closest_in(&mut self, folder: &str, step: &str) -> Option<&str> {
        if !self.suggesters.contains_key(folder) {
            let names = self.names_in(folder).iter().cloned().map(Cow::Owned);
            let suggester = Suggester::new(names, 0);
            self.suggesters.insert(folder.to_owned(), suggester);
        }
        self.suggesters.get_mut(folder)?.suggest_next(step)
    }

    /// The path that exists if each step that does not is replaced by the closest name.
    fn nearest(&mut self, path: &FileName) -> Option<String> {
        let (root, steps) = path.split_root();
        let mut folder = root.to_owned();
        for step in steps.split('/') {
            let step = if self.has_step(&folder, step) {
                step
            } else {
                self.closest_in(&folder, step)?
            };
            folder.extend([step, "/"]);
        }
        Some(folder.trim_end_matches('/').to_owned())
    }
}

#[cfg(test)]
mod tests {
    use crate::pipeline::analyse;

    #[test]
    fn every_one_of_many_misspelt_files_gets_its_suggestion() {
        const FILES: usize = 250;
        let schema = "format = 1
            [tables.Item]
            source = 'items.csv'
            columns = { icon = { type = 'String', file = '{}.png' } }";
        let cells: Vec<String> = (0..FILES).map(|at| format!("sowrd{at}")).collect();
        let sheet = format!("icon\n{}", cells.join("\n"));
        let icons: Vec<String> = (0..FILES).map(|at| format!("sword{at}.png")).collect();
        let mut files = vec![("sheetc.toml", schema), ("items.csv", &sheet)];
        files.extend(icons.iter().map(|icon| (icon.as_str(), "")));

        let findings = analyse(&files).findings;
        assert_eq!(findings.len(), FILES);
        for (at, finding) in findings.iter().enumerate() {
            assert_eq!(finding.suggestion(), Some(&*format!("sword{at}")));
        }
    }
}
