//! One column of a template, with what helps to fill it in.

use super::choices::{Choices, KeyColumn};
use crate::schema::Type;

#[derive(Clone)]
pub(super) struct TemplateColumn {
    /// The table's column of which it holds all or a part, unless other tables' rows are in it too.
    pub(super) holds: Option<KeyColumn>,
    /// Its bands from the top, and then its own header. Neighbours with the same share one header.
    pub(super) headers: Vec<String>,
    pub(super) note: String,
    pub(super) format: EntryFormat,
    pub(super) choices: Choices,
    /// Whether a cell may hold more than a choice: a list of them, or a marker for "empty".
    pub(super) takes_more: bool,
}

impl TemplateColumn {
    /// A column for any text, with no note.
    pub(super) fn plain(headers: Vec<String>) -> Self {
        Self {
            holds: None,
            headers,
            note: String::new(),
            format: EntryFormat::Text,
            choices: Choices::Free,
            takes_more: false,
        }
    }
}

/// How the spreadsheet program is to treat what is typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EntryFormat {
    General,
    Date,
    DateTime,
    /// As text, `007`, `2-3`, `100,200` and long ids stay as they are typed.
    Text,
}

impl EntryFormat {
    pub(super) fn of(ty: &Type) -> Self {
        match ty.written() {
            Type::Date => Self::Date,
            Type::DateTime => Self::DateTime,
            // A spreadsheet's numbers have 15 digits, which is too few for 64 bits.
            Type::Int(int) if int.bits < 64 => Self::General,
            Type::F32 | Type::F64 | Type::Decimal | Type::Bool => Self::General,
            _ => Self::Text,
        }
    }

    /// The number format, as Excel spells it.
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::General => "General",
            Self::Date => "yyyy-mm-dd",
            Self::DateTime => "yyyy-mm-dd hh:mm:ss",
            Self::Text => "@",
        }
    }
}
