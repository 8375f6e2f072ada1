//! The sheets that nothing reads, and the `unused-sheet` notes for them.

use std::collections::HashSet;
use std::path::PathBuf;

use super::folder_survey::sheet_files_of_project;
use crate::diagnostic::facts::unused_sheet::UnusedSheet;
use crate::diagnostic::{FileName, Finding, Location, Rule};
use crate::files::{EntryKind, Files, PathPattern};
use crate::schema::Schema;
use crate::sheet::{BookCache, UnwantedSheet};

/// The tabs of the files that this run opened, and then the files that it did not open.
/// `assets` are the paths of `file` columns, whose files the game reads by itself.
pub(super) fn find<'a>(
    schema: &Schema,
    files: &dyn Files,
    cache: &BookCache,
    assets: impl Iterator<Item = &'a FileName>,
) -> Vec<UnwantedSheet> {
    let mut unused = cache.unwanted_sheets();
    unused.retain(|sheet| !schema.skip.covers(&sheet.file, sheet.name.as_deref()));
    if schema.inferred {
        return unused;
    }
    let assets: Vec<PathPattern> = assets
        .filter_map(|path| PathPattern::new(&FileName::new(&path.as_str().replace("{}", "*"))))
        .collect();
    let mut unopened = unopened_files(schema, files, cache);
    unopened.retain(|file| !assets.iter().any(|pattern| pattern.covers(file)));
    unused.extend(unopened.into_iter().map(UnwantedSheet::whole_file));
    unused
}

fn unopened_files(schema: &Schema, files: &dyn Files, cache: &BookCache) -> Vec<FileName> {
    let opened: HashSet<&FileName> = cache.needed_files().collect();
    let mut unopened = sheet_files_of_project(files, schema);
    unopened.retain(|file| !opened.contains(file) && has_content(files, file));
    if unopened.is_empty() {
        return unopened;
    }
    // A source may reach a file through a link, or spell its name in another case.
    let real_paths: HashSet<PathBuf> = opened
        .iter()
        .filter_map(|file| files.real_path(file))
        .collect();
    unopened.retain(|file| {
        let real_path = files.real_path(file);
        real_path.is_none_or(|path| !real_paths.contains(&path))
    });
    unopened
}

fn has_content(files: &dyn Files, file: &FileName) -> bool {
    let metadata = files.metadata(file);
    metadata.is_ok_and(|metadata| metadata.kind == EntryKind::File && metadata.len > 0)
}

/// A note for each unused sheet that no `earlier` finding explains.
pub(super) fn notes(
    schema: &Schema,
    unused: &[UnwantedSheet],
    earlier: &[Finding],
) -> Vec<Finding> {
    // Any sheet may be meant for a table that the project file fails to declare.
    let is_schema_wrong = earlier.iter().any(|it| it.rule == Rule::InvalidSchema);
    if unused.is_empty() || (is_schema_wrong && !schema.inferred) {
        return Vec::new();
    }
    let explained = Explained::by(earlier);
    let mut notes = Vec::new();
    for sheet in unused.iter().filter(|sheet| !explained.covers(sheet)) {
        let fact = match (schema.inferred, sheet.hidden) {
            (false, true) => continue,
            (false, false) => UnusedSheet::Undeclared,
            (true, true) => UnusedSheet::Hidden,
            (true, false) => UnusedSheet::NoTable,
        };
        notes.push(Finding::new(fact, sheet.location()));
    }
    notes
}

/// The sheets and the files that findings are about as a whole, or that they suggest.
struct Explained(HashSet<Location>);

impl Explained {
    fn by(findings: &[Finding]) -> Self {
        let mut places = HashSet::new();
        for finding in findings {
            let Location { file, sheet, .. } = &finding.location;
            let is_about_whole = finding.location.cell.is_none();
            if is_about_whole || finding.rule == Rule::LimitExceeded {
                places.insert(Location {
                    sheet: sheet.clone(),
                    ..Location::file(file)
                });
            }
            if finding.rule == Rule::UnreadableFile
                && let Some(name) = finding.suggestion()
            {
                places.insert(Location::file(&file.sibling(name)));
            }
        }
        Self(places)
    }

    fn covers(&self, sheet: &UnwantedSheet) -> bool {
        self.0.contains(&sheet.location()) || self.0.contains(&Location::file(&sheet.file))
    }
}
