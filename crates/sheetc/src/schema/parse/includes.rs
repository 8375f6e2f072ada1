//! The files that the main project file includes.

use std::collections::HashSet;

use super::file::{ParsedFile, parse_file};
use crate::diagnostic::facts::schema::ProjectFileMistake;
use crate::diagnostic::{FileName, Finding};
use crate::files::{Files, expand_glob};
use crate::schema::document::At;

#[derive(Default)]
pub(in crate::schema) struct IncludedFiles {
    /// The paths and globs of `include`, from the project's folder.
    pub(in crate::schema) globs: Vec<FileName>,
    /// Each file once, however many globs match it.
    pub(in crate::schema) files: Vec<ParsedFile>,
    /// A finding for each file that is missing or cannot be read.
    pub(in crate::schema) failures: Vec<Finding>,
}

pub(in crate::schema) fn parse_includes(files: &dyn Files, main: &ParsedFile) -> IncludedFiles {
    let mut included = IncludedFiles::default();
    let mut parsed = HashSet::from([main.source.file.clone()]);
    for include in main.document.include.iter().flat_map(|list| &list.0) {
        let glob = main.source.file.sibling(include);
        let matches = expand_glob(files, &glob);
        included.globs.push(glob);
        if matches.is_empty() {
            let path = include.value.clone();
            let fact = ProjectFileMistake::IncludeMatchesNothing { path };
            included.failures.push(failure(fact, main, include));
        }
        for skipped in matches.skipped {
            let fact = ProjectFileMistake::IncludeUnreadable {
                path: skipped.path.to_string(),
                reason: skipped.why.error,
            };
            included.failures.push(failure(fact, main, include));
        }
        for file in matches.files {
            if parsed.contains(&file) {
                continue;
            }
            match files.read(&file) {
                Ok(bytes) => {
                    included.files.push(parse_file(&file, &bytes));
                    parsed.insert(file);
                }
                Err(error) => {
                    let fact = ProjectFileMistake::IncludeUnreadable {
                        path: include.value.clone(),
                        reason: error.to_string(),
                    };
                    included.failures.push(failure(fact, main, include));
                }
            }
        }
    }
    included
}

fn failure(fact: ProjectFileMistake, main: &ParsedFile, include: &At<String>) -> Finding {
    Finding::new(fact, main.source.locate(&include.span)).with_value(&include.value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Language;
    use crate::files::Drafts;

    #[test]
    fn a_file_is_included_once_and_the_main_file_never() {
        let text = r#"include = ["*.toml", "items.toml", "quests/*.toml"]"#;
        let files = Drafts::of(&[("sheetc.toml", text), ("items.toml", "")]);
        let main = parse_file(&FileName::new("sheetc.toml"), text.as_bytes());
        let included = parse_includes(&files, &main);

        let names: Vec<_> = included
            .files
            .iter()
            .map(|file| file.source.file.as_str())
            .collect();
        assert_eq!(names, ["items.toml"]);
        let missing: Vec<_> = included.failures.iter().map(Finding::value).collect();
        assert_eq!(missing, [Some("quests/*.toml")]);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_reported_with_the_reason() {
        let main = parse_file(&FileName::new("sheetc.toml"), b"include = 'gone.toml'");
        let included = parse_includes(&Drafts::of(&[]), &main);

        let reason = std::io::Error::from(std::io::ErrorKind::NotFound);
        assert_eq!(included.failures.len(), 1);
        assert_eq!(
            included.failures[0].message(Language::English),
            format!("`gone.toml` cannot be included: {reason}")
        );
    }
}
