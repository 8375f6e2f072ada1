//! Carries out a plan on copies of the files in memory.

use std::collections::BTreeMap;

use super::obstacle::Obstacle;
use super::plan::{RenamePlan, TextEdit};
use super::respell::{PartEdit, edited};
use super::toml_value;
use crate::api::Project;
use crate::diagnostic::{FileName, Location};
use crate::edit::{self, CellEdits, CellPlace, NewContent, NewFile, Refusal, SheetFile};
use crate::error::Error;
use crate::schema::Schema;
use crate::sheet::Cell;

type FileEdits<'a> = Vec<(&'a Location, &'a TextEdit)>;

/// The files with their new content, and why any other is not among them.
pub(super) fn draft_files(
    project: &Project,
    schema: &Schema,
    plan: &RenamePlan,
) -> Result<(Vec<NewFile>, Vec<Obstacle>), Error> {
    let mut by_file: BTreeMap<&FileName, FileEdits<'_>> = BTreeMap::new();
    for (at, edit) in &plan.edits {
        by_file.entry(&at.file).or_default().push((at, edit));
    }
    let mut files = Vec::new();
    let mut obstacles = Vec::new();
    for (name, edits) in by_file {
        let path = project.root().join(name.as_str());
        let original = project.files().read(name);
        let original = original.map_err(|error| Error::read(&path, error))?;
        if let Err(refusal) = edit::check_replaceable(&path) {
            obstacles.push(refused_file(name, refusal));
        }
        let drafted = match schema.files.iter().find(|source| source.file == *name) {
            Some(source) => edited_project_file(name, &original, &source.text, &edits),
            None => edited_sheet(name, &original, &edits),
        };
        match drafted {
            Ok(content) => files.push(NewFile {
                name: name.clone(),
                original,
                content,
            }),
            Err(refused) => obstacles.extend(refused),
        }
    }
    Ok((files, obstacles))
}

pub(super) fn refused_file(name: &FileName, refusal: Refusal) -> Obstacle {
    Obstacle::Refused(Location::file(name), refusal)
}

/// `text` is the file as it was parsed, which is without a byte order mark.
fn edited_project_file(
    name: &FileName,
    original: &[u8],
    text: &str,
    edits: &FileEdits<'_>,
) -> Result<Vec<u8>, Vec<Obstacle>> {
    let Some(mark) = original.strip_suffix(text.as_bytes()) else {
        return Err(vec![refused_file(name, Refusal::ChangedMeanwhile)]);
    };
    let mut values = Vec::new();
    for (at, edit) in edits {
        let range = at
            .span
            .map_or(0..0, |it| it.start as usize..it.end as usize);
        if let Some(written) = text.get(range.clone()) {
            let new = toml_value::rewritten(written, &edit.old, &edit.parts);
            values.push(PartEdit { range, new });
        }
    }
    Ok([mark, edited(text, &values).as_bytes()].concat())
}

fn edited_sheet(
    name: &FileName,
    original: &[u8],
    edits: &FileEdits<'_>,
) -> Result<Vec<u8>, Vec<Obstacle>> {
    let refuse = |refusal| vec![refused_file(name, refusal)];
    let saved = SheetFile::parse(original, name, edits[0].1.text_options);
    let saved = saved.map_err(|finding| refuse(Refusal::Unreadable(finding)))?;
    let mut cells = CellEdits::new();
    for (at, edit) in edits {
        let Some(address) = at.cell else {
            continue;
        };
        let sheet = at.sheet.clone();
        let place = CellPlace { sheet, address };
        let cell = saved.cell(&place);
        if cell.shown() != edit.old {
            return Err(refuse(Refusal::ChangedMeanwhile));
        }
        cells.insert(place, content_for(cell, edit.new_text()));
    }
    let edited = saved.edited(&cells);
    match edited.bytes {
        Some(bytes) if edited.refused.is_empty() => Ok(bytes),
        _ => {
            let refused = edited.refused.into_iter();
            let obstacles = refused.map(|(place, why)| Obstacle::Refused(place.in_file(name), why));
            Err(obstacles.collect())
        }
    }
}

/// A number stays one if the cell then shows the new text, as it does not for `007` or `axe`.
fn content_for(cell: Cell<'_>, text: String) -> NewContent {
    if let Cell::Number(_, look) = cell
        && let Ok(number) = text.parse()
        && Cell::Number(number, look).shown() == text
    {
        return NewContent::number_if_exact(text);
    }
    NewContent::text(text)
}
