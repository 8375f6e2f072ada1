//! Mistakes in the project file.

mod column;
mod declaration;
mod file;
mod header;
mod header_layout;
mod languages;
mod layout;
mod operand_kind;
mod reference;
mod rule;
mod rust_setting;
mod setting;
mod source;
mod table;
mod types;
mod unknown_name;

pub(crate) use self::column::ColumnKeyMistake;
pub(crate) use self::declaration::DeclarationMistake;
pub(crate) use self::file::ProjectFileMistake;
pub(crate) use self::header::HeaderKeyMistake;
pub(crate) use self::header_layout::HeaderLayoutMistake;
pub(crate) use self::languages::LanguagesMistake;
pub(crate) use self::layout::LayoutKeyMistake;
pub(crate) use self::operand_kind::OperandKind;
pub(crate) use self::reference::ReferenceMistake;
pub(crate) use self::rule::{RuleMistake, WantedOperand};
pub(crate) use self::rust_setting::RustSettingMistake;
pub(crate) use self::setting::SettingMistake;
pub(crate) use self::source::SourceKeyMistake;
pub(crate) use self::table::TableMistake;
pub(crate) use self::types::{GenericType, TypeMistake};
pub(crate) use self::unknown_name::{NameList, UnknownName};
