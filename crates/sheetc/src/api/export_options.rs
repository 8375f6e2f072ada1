//! The options of a JSON export.

use crate::emit::JsonStyle;

/// What to export as JSON, and how. By default, all the data, with numbers as numbers.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    pub(super) target: Option<String>,
    pub(super) style: JsonStyle,
    pub(super) has_schema_files: bool,
}

impl ExportOptions {
    pub(crate) fn of_target(target: Option<&str>) -> Self {
        Self {
            target: target.map(str::to_owned),
            ..Self::default()
        }
    }

    /// Exports only what this target gets.
    #[must_use]
    pub fn target(self, name: impl Into<String>) -> Self {
        Self {
            target: Some(name.into()),
            ..self
        }
    }

    /// Whether to write `i64`, `u64` and `Decimal` as strings, so that no reader rounds them, and
    /// each `Ref<A, B>` as `{"table": .., "key": ..}`.
    #[must_use]
    pub fn lossless(self, is_lossless: bool) -> Self {
        let style = if is_lossless {
            JsonStyle::Lossless
        } else {
            JsonStyle::Plain
        };
        Self { style, ..self }
    }

    /// Whether [`Catalog::export_with`](crate::Catalog::export_with) also writes the JSON Schema of
    /// each table's file, as `schema/NAME.schema.json`.
    #[must_use]
    pub fn schema_files(self, has_schema_files: bool) -> Self {
        Self {
            has_schema_files,
            ..self
        }
    }
}
