//! Translates a Luban project.
//!
//! `read` gathers its `definitions`, and `translate` makes a draft of a project file of them.
//! `trial` checks the sheets against the draft, and makes `concessions` until it exports.

mod concessions;
mod definitions;
mod project;
mod read;
mod titles;
mod translate;
mod trial;
mod type_text;
mod wording;

use self::read::{CONF_FILE, UnreadableDefinitions};
use crate::diagnostic::{FileName, Text};
use crate::files::{EntryKind, Files};
use crate::pipeline::Pipeline;
use crate::schema::document::Document;

pub(crate) struct Translation {
    pub(crate) document: Document,
    /// What was left out or changed, and why. The document has the same as comments.
    pub(crate) remarks: Vec<Text>,
}

/// Whether the files are those of a Luban project.
pub(crate) fn is_project(files: &dyn Files) -> bool {
    files.kind(&FileName::new(CONF_FILE)) == Some(EntryKind::File)
}

pub(crate) fn translate(
    files: &dyn Files,
    pipeline: &Pipeline,
) -> Result<Translation, UnreadableDefinitions> {
    let project = read::read_project(files)?;
    let draft = trial::settle(&project, files, pipeline);
    let remarks = project.remarks.iter().chain(&draft.remarks);
    let remarks: Vec<Text> = remarks.cloned().collect();

    let mut document = draft.document;
    document.opening_comments = vec![wording::opening_comment().en];
    document.comments_after_settings = remarks.iter().map(|remark| remark.en.clone()).collect();
    Ok(Translation { document, remarks })
}
