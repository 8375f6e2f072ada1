//! The crates to generate, and which of them get a table or a column.

use super::derives::ExtraDerives;
use super::item::OverlayId;
use crate::diagnostic::FileName;
use crate::schema::document::{CodeLanguage, Storage};

/// A crate to generate.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    /// `None` for the crate that holds everything.
    pub(crate) target: Option<String>,
    pub(crate) out: Option<FileName>,
    pub(crate) language: CodeLanguage,
    /// The namespace of C# code, if the project file states one.
    pub(crate) namespace: Option<String>,
    pub(crate) name: String,
    pub(crate) storage: Option<Storage>,
    pub(crate) derives: ExtraDerives,
    pub(crate) overlays: Vec<OverlayId>,
}

/// The targets that get a table or a column.
#[derive(Clone, Debug, Default)]
pub(crate) enum TargetFilter {
    #[default]
    All,
    Only(Vec<String>),
}

impl TargetFilter {
    pub(crate) fn includes(&self, output: &Output) -> bool {
        match (self, &output.target) {
            (Self::Only(targets), Some(target)) => targets.contains(target),
            (Self::All, _) | (_, None) => true,
        }
    }
}
