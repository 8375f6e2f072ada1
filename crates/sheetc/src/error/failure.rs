//! Everything that can stop a command, as data.

use std::io;
use std::path::Path;

use crate::diagnostic::Text;

/// What kind of thing stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no project at the path.
    NoProject,
    /// A file could not be read.
    Read,
    /// A file could not be written.
    Write,
    /// A file that sheetc did not write is in the way.
    ForeignFile,
    /// The request names something that does not exist, or contradicts itself.
    Usage,
    /// A fault in sheetc.
    Internal,
}

/// The facts from which an `Error` is made. Detail in a `String` is a library's or git's own words.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum Failure<'a> {
    NoSuchPath(&'a Path),
    NeitherProjectNorSheet(&'a Path),
    /// The folder has neither a project file nor a sheet.
    NoSheets(&'a Path),
    /// The search that started in this folder found no project file.
    NoProjectNearby(&'a Path),
    /// `init` found sheets in the folder, but no table in them.
    NoTables(&'a Path),
    /// Code cannot be generated from the schema that was inferred for this folder.
    SchemaIsInferred(&'a Path),
    PackOfInferredSchema(&'a Path),
    Read {
        path: &'a Path,
        error: io::Error,
    },
    /// A file of another tool's definitions cannot be read or parsed.
    Definitions {
        path: &'a Path,
        line: Option<usize>,
        detail: String,
    },
    NotABaseline {
        path: &'a Path,
        error: serde_json::Error,
    },
    NewerBaseline {
        path: &'a Path,
        format: u32,
    },
    Watch {
        folder: &'a Path,
        detail: String,
    },
    Write {
        path: &'a Path,
        error: io::Error,
    },
    Template {
        detail: String,
    },
    /// Writing would replace a file that sheetc did not write.
    ForeignFile(&'a Path),
    /// Writing a pack would replace something else.
    NotAPack(&'a Path),
    /// `init` would replace this project file.
    ProjectFileExists(&'a Path),
    /// `init --update` cannot tell what this project file declares. `why` is its first mistake.
    ProjectFileInvalid {
        path: &'a Path,
        line: u32,
        why: &'a Text,
    },
    ProjectFileNotReplaced {
        path: &'a Path,
        why: Text,
    },
    /// `merge` would replace this copy, which an earlier merge left for a person to settle.
    EarlierConflict(&'a Path),
    /// Git could not read or change the settings of the repository that this folder is in.
    Git {
        folder: &'a Path,
        git_said: String,
    },
    UnknownName {
        kind: NameKind,
        name: &'a str,
        known: &'a [&'a str],
        /// The known name that is close to it.
        meant: Option<&'a str>,
    },
    /// Tables of several modules have this name.
    SeveralTables {
        name: &'a str,
        paths: &'a [&'a str],
    },
    TableWithoutKey(&'a str),
    UnknownKey {
        table: &'a str,
        key: &'a str,
        /// The key that is close to it.
        meant: Option<&'a str>,
    },
    NotAKey {
        table: &'a str,
        key: &'a str,
        why: KeyFault,
    },
    /// `git_said` is empty if git only found no such revision.
    UnknownRevision {
        name: &'a str,
        git_said: String,
        in_shallow_clone: bool,
    },
    /// The two revisions of `A...B` share no commit.
    NoMergeBase {
        range: &'a str,
        in_shallow_clone: bool,
    },
    InvalidGeneratedCode {
        detail: String,
    },
}

/// What a name in a request is the name of.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum NameKind {
    Target,
    Overlay,
    Rule,
    Table,
}

/// Why a text cannot be a key of a table.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum KeyFault {
    Empty,
    PartCount { wanted: usize, columns: String },
    Unreadable(Text),
}

impl Failure<'_> {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::NoSuchPath(_)
            | Self::NeitherProjectNorSheet(_)
            | Self::NoSheets(_)
            | Self::NoProjectNearby(_)
            | Self::NoTables(_)
            | Self::PackOfInferredSchema(_)
            | Self::SchemaIsInferred(_) => ErrorKind::NoProject,
            Self::Read { .. }
            | Self::Definitions { .. }
            | Self::ProjectFileInvalid { .. }
            | Self::NotABaseline { .. }
            | Self::NewerBaseline { .. }
            | Self::Watch { .. } => ErrorKind::Read,
            Self::Write { .. } | Self::Template { .. } | Self::ProjectFileNotReplaced { .. } => {
                ErrorKind::Write
            }
            Self::ForeignFile(_) | Self::NotAPack(_) | Self::ProjectFileExists(_) => {
                ErrorKind::ForeignFile
            }
            Self::UnknownName { .. } | Self::UnknownRevision { .. } | Self::NoMergeBase { .. } => {
                ErrorKind::Usage
            }
            Self::SeveralTables { .. }
            | Self::TableWithoutKey(_)
            | Self::UnknownKey { .. }
            | Self::NotAKey { .. } => ErrorKind::Usage,
            Self::EarlierConflict(_) => ErrorKind::ForeignFile,
            Self::Git { .. } => ErrorKind::Usage,
            Self::InvalidGeneratedCode { .. } => ErrorKind::Internal,
        }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Self::NoSuchPath(path)
            | Self::NeitherProjectNorSheet(path)
            | Self::NoSheets(path)
            | Self::NoProjectNearby(path)
            | Self::NoTables(path)
            | Self::SchemaIsInferred(path)
            | Self::PackOfInferredSchema(path)
            | Self::Read { path, .. }
            | Self::Definitions { path, .. }
            | Self::NotABaseline { path, .. }
            | Self::NewerBaseline { path, .. }
            | Self::Watch { folder: path, .. }
            | Self::Write { path, .. }
            | Self::ForeignFile(path)
            | Self::NotAPack(path)
            | Self::EarlierConflict(path)
            | Self::Git { folder: path, .. }
            | Self::ProjectFileInvalid { path, .. }
            | Self::ProjectFileNotReplaced { path, .. }
            | Self::ProjectFileExists(path) => Some(path),
            Self::Template { .. }
            | Self::UnknownName { .. }
            | Self::SeveralTables { .. }
            | Self::TableWithoutKey(_)
            | Self::UnknownKey { .. }
            | Self::NotAKey { .. }
            | Self::UnknownRevision { .. }
            | Self::NoMergeBase { .. }
            | Self::InvalidGeneratedCode { .. } => None,
        }
    }
}
