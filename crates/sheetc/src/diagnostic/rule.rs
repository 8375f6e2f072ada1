//! The names and default levels of the rules.

use std::fmt;

/// How serious a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// Probably a mistake; the catalog is still generated.
    Warning,
    /// A mistake that stops generation.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

macro_rules! rules {
    ($($rule:ident $name:literal $severity:ident,)*) => {
        /// A kind of finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(clippy::enum_variant_names, reason = "each variant is spelt as its rule is")]
        pub(crate) enum Rule { $($rule),* }

        impl Rule {
            pub(crate) const ALL: &[Self] = &[$(Self::$rule),*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$rule => $name),* }
            }

            pub(crate) fn default_severity(self) -> Severity {
                match self { $(Self::$rule => Severity::$severity),* }
            }

            /// The file that explains it, without which a rule does not compile.
            pub(super) fn explanation_file(self) -> &'static str {
                match self { $(Self::$rule => include_str!(concat!("explanations/", $name, ".md"))),* }
            }
        }
    };
}

rules! {
    InvalidSchema "invalid-schema" Error,
    UnreadableFile "unreadable-file" Error,
    MalformedCsv "malformed-csv" Error,
    MergeConflict "merge-conflict" Error,
    LimitExceeded "limit-exceeded" Error,
    MissingSheet "missing-sheet" Error,
    MissingColumn "missing-column" Error,
    DuplicateColumn "duplicate-column" Error,
    MisspeltColumn "misspelt-column" Error,
    MissingValue "missing-value" Error,
    InvalidValue "invalid-value" Error,
    ErrorCell "error-cell" Error,
    UncalculatedFormula "uncalculated-formula" Error,
    UnknownVariant "unknown-variant" Error,
    OutOfRange "out-of-range" Error,
    DuplicateKey "duplicate-key" Error,
    DanglingRef "dangling-ref" Error,
    RetiredKey "retired-key" Error,
    MissingFile "missing-file" Error,
    FailedRule "failed-rule" Error,
    NameCollision "name-collision" Error,
    UnknownColumn "unknown-column" Warning,
    AliasedColumn "aliased-column" Warning,
    Spelling "spelling" Warning,
    StrayWhitespace "stray-whitespace" Warning,
    InvisibleCharacter "invisible-character" Warning,
    SuspiciousValue "suspicious-value" Warning,
    Translation "translation" Warning,
    UnreferencedRow "unreferenced-row" Note,
    OpenQuestion "open-question" Note,
    SkippedRow "skipped-row" Note,
    UnreadCell "unread-cell" Note,
    UnusedSheet "unused-sheet" Note,
}

impl Rule {
    /// Whether every finding of this rule leaves a value to emit.
    pub(crate) fn is_lowerable(self) -> bool {
        self.default_severity() != Severity::Error
            || matches!(
                self,
                Self::FailedRule | Self::MissingFile | Self::RetiredKey
            )
    }

    /// Whether some do: a breach of `min`, `max` or `pattern` shares its rule with worse faults.
    pub(crate) fn is_sometimes_lowerable(self) -> bool {
        self.is_lowerable() || matches!(self, Self::OutOfRange | Self::InvalidValue)
    }
}
