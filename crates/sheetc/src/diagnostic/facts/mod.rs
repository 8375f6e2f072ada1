//! What findings know, as typed facts, with the wording of each in every language.
//!
//! A file holds the facts of one rule or one topic: a struct or an enum, and its [`Wording`]. Stages
//! make facts and never sentences.

pub(crate) mod breached_constraint;
pub(crate) mod csv_syntax;
pub(crate) mod dangling_ref;
pub(crate) mod doubtful_reference;
pub(crate) mod duplicate_key;
pub(crate) mod enum_sheet;
pub(crate) mod failed_rule;
pub(crate) mod file_limit;
pub(crate) mod formula;
pub(crate) mod guessed_encoding;
pub(crate) mod header_match;
pub(crate) mod header_row;
pub(crate) mod hint;
pub(crate) mod key_out_of_sequence;
pub(crate) mod leftover_cells;
pub(crate) mod list_conflict;
pub(crate) mod malformed_value;
pub(crate) mod merge_conflict;
pub(crate) mod missing_file;
pub(crate) mod missing_value;
pub(crate) mod mistyped_id;
pub(crate) mod name_collision;
pub(crate) mod no_value_is_a_key;
pub(crate) mod non_record_rows;
pub(crate) mod open_question;
pub(crate) mod overlay;
pub(crate) mod relation;
pub(crate) mod retired_key;
pub(crate) mod schema;
pub(crate) mod shared_row;
pub(crate) mod shifted_row;
pub(crate) mod singleton;
pub(crate) mod skipped_row;
pub(crate) mod source;
pub(crate) mod spelling;
pub(crate) mod stray_row;
pub(crate) mod suspicious_value;
pub(crate) mod text_among_numbers;
pub(crate) mod too_many_findings;
pub(crate) mod translation;
pub(crate) mod unfit_default;
pub(crate) mod unknown_variant;
pub(crate) mod unreachable_path;
pub(crate) mod unreadable_file;
pub(crate) mod unreadable_value;
pub(crate) mod unreferenced_row;
pub(crate) mod untidy_name;
pub(crate) mod unusable_cell;
pub(crate) mod unused_sheet;
pub(crate) mod wide_header;

use super::{CauseKey, Rule, Text};

/// How facts are put into words.
pub(crate) trait Wording {
    /// The rule under which they are reported.
    fn rule(&self) -> Rule;

    /// What is wrong, for a designer.
    fn message(&self) -> Text;

    /// A sentence about all the findings that have this cause, if a report may list them together.
    fn cause(&self) -> Option<Text> {
        None
    }

    /// What tells its cause from others. A fact that comes by the thousand has one that needs no words.
    fn cause_key(&self) -> Option<CauseKey<'_>> {
        self.cause().map(CauseKey::Worded)
    }
}

/// Declares [`Fact`], with a variant for each type that is listed.
macro_rules! facts {
    ($($module:ident::$name:ident,)*) => {
        /// The facts of any finding.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Fact {
            $($name($module::$name),)*
        }

        $(impl From<$module::$name> for Fact {
            fn from(fact: $module::$name) -> Self {
                Self::$name(fact)
            }
        })*

        impl Fact {
            fn wording(&self) -> &dyn Wording {
                match self {
                    $(Self::$name(fact) => fact,)*
                }
            }
        }
    };
}

facts! {
    breached_constraint::BreachedConstraint,
    csv_syntax::CsvSyntaxFault,
    dangling_ref::DanglingRef,
    doubtful_reference::DoubtfulReference,
    duplicate_key::DuplicateKey,
    enum_sheet::EnumSheetFault,
    failed_rule::FailedRule,
    failed_rule::SlowRule,
    file_limit::FileLimit,
    formula::FormulaFault,
    guessed_encoding::GuessedEncoding,
    header_match::HeaderMatchFault,
    header_row::HeaderRowFault,
    key_out_of_sequence::KeyOutOfSequence,
    leftover_cells::LeftoverCells,
    list_conflict::ListConflict,
    malformed_value::MalformedValue,
    merge_conflict::MergeConflict,
    missing_file::MissingFile,
    missing_value::MissingValue,
    mistyped_id::KeyOutOfStep,
    mistyped_id::LoneId,
    mistyped_id::MisspeltNull,
    mistyped_id::NearlyAKey,
    mistyped_id::OddCode,
    mistyped_id::OutlyingId,
    mistyped_id::ShortId,
    name_collision::NameCollision,
    name_collision::SharedCrateName,
    name_collision::TooManyConstants,
    no_value_is_a_key::NoValueIsAKey,
    non_record_rows::NonRecordRows,
    open_question::OpenQuestion,
    overlay::OverlayFault,
    retired_key::RetiredKey,
    schema::ColumnKeyMistake,
    schema::DeclarationMistake,
    schema::HeaderKeyMistake,
    schema::HeaderLayoutMistake,
    schema::LanguagesMistake,
    schema::LayoutKeyMistake,
    schema::ProjectFileMistake,
    schema::ReferenceMistake,
    schema::RuleMistake,
    schema::SettingMistake,
    schema::RustSettingMistake,
    schema::SourceKeyMistake,
    schema::TableMistake,
    schema::TypeMistake,
    schema::UnknownName,
    shared_row::CellOfOtherTable,
    shared_row::UntakenRow,
    shifted_row::ShiftedRow,
    singleton::SingletonFault,
    skipped_row::SkippedRow,
    source::SourceFault,
    spelling::MisspeltName,
    stray_row::StrayRow,
    suspicious_value::BackwardRange,
    suspicious_value::CrossedRange,
    suspicious_value::MisspeltValue,
    suspicious_value::NearTwin,
    suspicious_value::UnlikeItsKey,
    text_among_numbers::TextAmongNumbers,
    too_many_findings::TooManyFindings,
    translation::TranslationFault,
    unfit_default::UnfitDefault,
    unknown_variant::UnknownVariant,
    unreachable_path::UnreachablePath,
    unreadable_file::UnreadableFile,
    unreadable_value::UnreadableValue,
    unreferenced_row::UnreferencedRow,
    untidy_name::UntidyName,
    unusable_cell::UnusableCell,
    unused_sheet::UnusedSheet,
    wide_header::CellBeyondValue,
    wide_header::StructTagFault,
}

impl Wording for Fact {
    fn rule(&self) -> Rule {
        self.wording().rule()
    }

    fn message(&self) -> Text {
        self.wording().message()
    }

    fn cause(&self) -> Option<Text> {
        self.wording().cause()
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        self.wording().cause_key()
    }
}
