//! What to read of a file.

use std::fmt::Display;

use super::result::failure;
use super::tab::Tab;
use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::unreadable_file::{Damage, UnreadableFile};
use crate::diagnostic::{FileName, Finding, Location};
use crate::notation::text_options::TextOptions;

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) file: &'a FileName,
    pub(crate) text: TextOptions,
    /// Whether the tab at this position is needed.
    pub(crate) wanted: &'a (dyn Fn(&[Tab], usize) -> bool + Sync),
}

impl<'a> Request<'a> {
    #[cfg(any(test, fuzzing, feature = "cli"))]
    pub(crate) fn every_tab(file: &'a FileName, text: TextOptions) -> Self {
        Self {
            file,
            text,
            wanted: &|_, _| true,
        }
    }

    /// A finding about the file as a whole.
    pub(super) fn failure(&self, fact: impl Into<Fact>) -> Box<Finding> {
        failure(fact, Location::file(self.file))
    }

    /// A finding about one of the file's sheets.
    pub(super) fn failure_in(&self, tab: &Tab, fact: impl Into<Fact>) -> Box<Finding> {
        let location = Location {
            sheet: tab.name.clone(),
            ..Location::file(self.file)
        };
        failure(fact, location)
    }

    /// The finding for an error of a library that reads workbooks.
    pub(super) fn damaged(&self, error: impl Display) -> Box<Finding> {
        self.failure(UnreadableFile::Damaged(Damage::Reported(error.to_string())))
    }

    /// The finding for a tab that the workbook lists, but whose cells it does not hold.
    pub(super) fn missing_part(&self, tab: &Tab) -> Box<Finding> {
        let sheet = tab.name_or_empty().to_owned();
        self.failure(UnreadableFile::Damaged(Damage::SheetWithoutPart { sheet }))
    }
}
