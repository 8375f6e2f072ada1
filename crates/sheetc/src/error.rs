//! Why a command could not run at all. What is wrong in the sheets is a finding instead.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use crate::diagnostic::{Language, Text, listed, quoted, text};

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

/// A failure that has nothing to do with what the sheets hold.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Text,
    path: Option<PathBuf>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: Text) -> Self {
        Self {
            kind,
            message,
            path: None,
        }
    }

    pub(crate) fn at(kind: ErrorKind, path: &Path, message: Text) -> Self {
        Self {
            kind,
            message,
            path: Some(path.to_owned()),
        }
    }

    pub(crate) fn read(path: &Path, error: io::Error) -> Self {
        let shown = path.display();
        Self::at(
            ErrorKind::Read,
            path,
            text!(
                "cannot read {shown}: {error}",
                "{shown} 파일을 읽을 수 없습니다: {error}"
            ),
        )
    }

    pub(crate) fn write(path: &Path, error: io::Error) -> Self {
        let shown = path.display();
        Self::at(
            ErrorKind::Write,
            path,
            text!(
                "cannot write {shown}: {error}",
                "{shown}에 쓸 수 없습니다: {error}"
            ),
        )
    }

    pub(crate) fn foreign(path: &Path) -> Self {
        let shown = path.display();
        let message = text!(
            "{shown} was not written by sheetc, so nothing was changed; move it away or choose another folder",
            "{shown} 파일은 sheetc가 만든 것이 아니어서 아무것도 바꾸지 않았습니다. 파일을 옮기거나 다른 폴더를 고르세요"
        );
        Self::at(ErrorKind::ForeignFile, path, message)
    }

    /// A name that is not among the `known` ones.
    pub(crate) fn unknown(what: &Text, name: &str, known: &[&str]) -> Self {
        let (shown, all) = (quoted(name), listed(known));
        let help = match crate::suggest::closest(name, known.iter().copied()) {
            Some(meant) => text!("did you mean `{meant}`?", "혹시 `{meant}`인가요?"),
            None if known.is_empty() => text!("there are none", "하나도 없습니다"),
            None => text!("there are {all}", "쓸 수 있는 이름: {all}"),
        };
        Self::new(
            ErrorKind::Usage,
            text!(
                "there is no {what} called {shown}",
                "{what} 중에 {shown} 항목이 없습니다",
                what
            )
            .then(&help),
        )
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
