//! The values of the project file that are one of a few words.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diagnostic::Severity;
use crate::diagnostic::facts::non_record_rows::NonRecord;

/// How a table is stored in the generated crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Storage {
    /// Readable Rust, a row to a line.
    Literal,
    /// Bytes, which compile in no time.
    Packed,
    /// Bytes that a running game can replace. It is for a whole crate, and not for one table.
    Live,
}

impl Storage {
    pub(in crate::schema) fn word(self) -> &'static str {
        match self {
            Self::Literal => "literal",
            Self::Packed => "packed",
            Self::Live => "live",
        }
    }
}

/// The programming language of generated code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CodeLanguage {
    /// A crate.
    #[default]
    Rust,
    /// C# 9 for .NET Standard 2.1, which Unity has.
    CSharp,
    /// An ES module.
    TypeScript,
}

impl CodeLanguage {
    pub(in crate::schema) fn word(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::CSharp => "csharp",
            Self::TypeScript => "typescript",
        }
    }
}

/// A kind of row that stands among the records and is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SkippedRows {
    /// A text that is no number, alone in the first column.
    Headings,
    /// Figures after a label such as `Total` or `Average`, or in a last row whose first column is empty.
    Totals,
    /// A row with nothing but a word such as `END` or `EOF`.
    End,
    /// A row whose first column is empty, and which has only zeros, signs and errors or is the same as its neighbour.
    Filler,
}

impl SkippedRows {
    pub(in crate::schema) fn word(self) -> &'static str {
        match self {
            Self::Headings => "headings",
            Self::Totals => "totals",
            Self::End => "end",
            Self::Filler => "filler",
        }
    }

    pub(crate) fn of(kind: NonRecord) -> Self {
        match kind {
            NonRecord::Heading => Self::Headings,
            NonRecord::Total => Self::Totals,
            NonRecord::End => Self::End,
            NonRecord::Filler => Self::Filler,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum DecimalMark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

impl DecimalMark {
    pub(in crate::schema) fn word(self) -> &'static str {
        match self {
            Self::Point => ".",
            Self::Comma => ",",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DateOrder {
    Dmy,
    Mdy,
}

impl DateOrder {
    pub(in crate::schema) fn word(self) -> &'static str {
        match self {
            Self::Dmy => "dmy",
            Self::Mdy => "mdy",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Merged {
    Fill,
    Empty,
}

impl Merged {
    pub(in crate::schema) fn word(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Empty => "empty",
        }
    }
}

/// What an empty cell is where a value is needed and there is no `default`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Blank {
    /// A mistake.
    #[default]
    Missing,
    /// 0, false, an empty text, or the variant that is numbered 0.
    Zero,
}

impl Blank {
    pub(in crate::schema) fn word(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Zero => "zero",
        }
    }
}

/// Whose name a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum NameSource {
    /// The file's, with no extension.
    File,
    /// That of the folder which holds the file.
    Folder,
    /// The sheet's.
    Sheet,
}

impl NameSource {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Folder => "folder",
            Self::Sheet => "sheet",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Error,
    Warning,
    Note,
    Off,
}

impl Level {
    pub(in crate::schema) const ALL: [Self; 4] =
        [Self::Error, Self::Warning, Self::Note, Self::Off];

    pub(in crate::schema) fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Off => "off",
        }
    }

    /// `None` for a rule that is switched off.
    pub(in crate::schema) fn severity(self) -> Option<Severity> {
        match self {
            Self::Error => Some(Severity::Error),
            Self::Warning => Some(Severity::Warning),
            Self::Note => Some(Severity::Note),
            Self::Off => None,
        }
    }
}
