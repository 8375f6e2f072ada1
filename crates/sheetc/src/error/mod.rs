//! Why a command could not run at all. What is wrong in the sheets is a finding instead.

mod failure;
mod wording;

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub use self::failure::ErrorKind;
#[cfg(feature = "cli")]
pub(crate) use self::failure::KeyFault;
pub(crate) use self::failure::{Failure, NameKind};
use crate::diagnostic::{Language, Text};
use crate::suggest::closest;

/// A failure that has nothing to do with what the sheets hold.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Text,
    path: Option<PathBuf>,
}

impl From<Failure<'_>> for Error {
    fn from(failure: Failure<'_>) -> Self {
        Self {
            kind: failure.kind(),
            message: wording::message(&failure),
            path: failure.path().map(Path::to_owned),
        }
    }
}

impl Error {
    pub(crate) fn read(path: &Path, error: io::Error) -> Self {
        Failure::Read { path, error }.into()
    }

    pub(crate) fn write(path: &Path, error: io::Error) -> Self {
        Failure::Write { path, error }.into()
    }

    pub(crate) fn foreign(path: &Path) -> Self {
        Failure::ForeignFile(path).into()
    }

    /// A name that is not among the `known` ones.
    pub(crate) fn unknown(kind: NameKind, name: &str, known: &[&str]) -> Self {
        let meant = closest(name, known.iter().copied());
        Self::from(Failure::UnknownName {
            kind,
            name,
            known,
            meant,
        })
    }

    /// What kind of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file or folder concerned, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The message in a given language; `Display` gives it in English.
    pub fn message(&self, language: Language) -> &str {
        self.message.get(language)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message.en)
    }
}

impl std::error::Error for Error {}
