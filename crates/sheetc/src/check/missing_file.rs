//! `missing-file`: a cell names an asset that is not there, in exactly that letter case.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::{Context, each_bounded};
use crate::diagnostic::{FileName, Finding, Rule, quoted, text};
use crate::suggest::closest;

/// Each suggestion compares a whole folder's names.
const MOST_SUGGESTIONS: usize = 200;

pub(super) fn check(Context { catalog, files }: &Context<'_>) -> Vec<Finding> {
    // Folders are listed, not asked for a name: Windows and macOS would forgive the wrong case.
    let mut folders: HashMap<String, BTreeSet<String>> = HashMap::new();
    let mut findings: Vec<Finding> = Vec::new();
    each_bounded(
        catalog,
        |field| field.file.is_some(),
        |row, column, field, slot| {
            let (Some(template), value) = (&field.file, slot.to_string()) else {
                return;
            };
            let path = FileName::new(&template.as_str().replace("{}", value.trim()));
            let (mut folder, mut found) = (String::new(), true);
            for step in path.as_str().split('/') {
                let names = folders.entry(folder.clone()).or_insert_with(|| {
                    files
                        .names_in(&FileName::new(&folder))
                        .iter()
                        .map(|name| name.nfc().collect())
                        .collect()
                });
                let exists =
                    matches!(step, ".." | "") || names.contains(&step.nfc().collect::<String>());
                found &= exists;
                let near = || {
                    closest(step, names.iter().map(String::as_str))
                        .filter(|_| findings.len() < MOST_SUGGESTIONS)
                };
                folder.extend([if exists { step } else { near().unwrap_or("\0") }, "/"]);
            }
            if !found {
                let meant = template
                    .as_str()
                    .split_once("{}")
                    .and_then(|(before, after)| {
                        folder
                            .trim_end_matches('/')
                            .strip_prefix(before)?
                            .strip_suffix(after)
                    });
                let shown = quoted(path.as_str());
                let message = if folder.trim_end_matches('/').to_lowercase()
                    == path.as_str().to_lowercase()
                {
                    let actual = quoted(folder.trim_end_matches('/'));
                    text!(
                        "the file {shown} differs in letter case from {actual}",
                        "{shown} 파일은 실제 파일({actual})과 대소문자가 다릅니다"
                    )
                } else {
                    text!("the file {shown} does not exist", "{shown} 파일이 없습니다")
                };
                let finding = catalog
                    .blame(Rule::MissingFile, row, column, slot, message)
                    .with_value(&value)
                    .suggesting(meant.filter(|meant| !meant.contains('\0')));
                findings.push(finding.because(text!(
                    "cells name files that do not exist",
                    "없는 파일을 가리키는 셀이 있습니다"
                )));
            }
        },
    );
    findings
}
