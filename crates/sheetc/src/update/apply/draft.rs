//! The project's files with what has been added so far, and the trial of further additions.

use std::collections::{BTreeMap, HashSet};

use crate::diagnostic::{FileName, Finding, Location, Rule, Severity};
use crate::files::{Drafts, Files};
use crate::pipeline::{Analysis, Pipeline};
use crate::schema::TomlText;

/// Something to write into one of the project's files.
#[derive(Clone, PartialEq)]
pub(super) enum Insertion {
    Entry {
        file: FileName,
        /// Such as `tables`, `Item` and `columns`.
        path: [String; 3],
        entry: String,
        comment: Option<String>,
    },
    /// Whole tables, enums, structs or unions.
    Declarations { file: FileName, text: String },
}

#[derive(Clone)]
pub(super) struct ProjectDraft<'a> {
    pub(super) files: &'a dyn Files,
    pipeline: &'a Pipeline,
    pub(super) main: FileName,
    pub(super) texts: BTreeMap<FileName, TomlText>,
    pub(super) analysis: Analysis,
}

impl<'a> ProjectDraft<'a> {
    /// `analysis` is that of the files as they are, and `texts` are their project files.
    pub(super) fn new(
        files: &'a dyn Files,
        pipeline: &'a Pipeline,
        texts: BTreeMap<FileName, TomlText>,
        analysis: Analysis,
    ) -> Self {
        Self {
            files,
            pipeline,
            main: analysis.catalog.schema.files[0].file.clone(),
            texts,
            analysis,
        }
    }

    /// The project with some insertions, checked again. `None` if one of them has no place.
    pub(super) fn with<'i>(
        &self,
        insertions: impl IntoIterator<Item = &'i Insertion>,
    ) -> Option<Self> {
        let mut texts = self.texts.clone();
        for insertion in insertions {
            match insertion {
                Insertion::Entry {
                    file,
                    path,
                    entry,
                    comment,
                } => {
                    let path = path.each_ref().map(String::as_str);
                    texts
                        .get_mut(file)?
                        .add_entry(&path, entry, comment.as_deref())?;
                }
                Insertion::Declarations { file, text } => {
                    texts.get_mut(file)?.add_declarations(text)?;
                }
            }
        }
        let mut drafts = Drafts::over(self.files);
        for (file, text) in &texts {
            drafts.set(file, text.to_bytes().into());
        }
        let analysis = self.pipeline.run(&drafts).ok()?;
        Some(Self::new(self.files, self.pipeline, texts, analysis))
    }

    /// The errors that it has and an `earlier` draft has not.
    pub(super) fn errors_since(&self, earlier: &Self) -> Vec<&Finding> {
        let known: HashSet<_> = earlier.errors().map(ErrorIdentity::of).collect();
        let errors = self.errors();
        errors
            .filter(|it| !known.contains(&ErrorIdentity::of(it)))
            .collect()
    }

    fn errors(&self) -> impl Iterator<Item = &Finding> {
        let findings = self.analysis.findings.iter();
        findings.filter(|finding| finding.severity == Severity::Error)
    }
}

/// What stays the same about an error when lines are added to the project file.
#[derive(PartialEq, Eq, Hash)]
struct ErrorIdentity<'a> {
    rule: Rule,
    table: Option<&'a str>,
    column: Option<&'a str>,
    value: Option<&'a str>,
    in_sheet: Option<&'a Location>,
}

impl<'a> ErrorIdentity<'a> {
    fn of(finding: &'a Finding) -> Self {
        let location = &finding.location;
        Self {
            rule: finding.rule,
            table: finding.table.as_deref(),
            column: finding.column.as_deref(),
            value: finding.value(),
            in_sheet: location.span.is_none().then_some(location),
        }
    }
}
