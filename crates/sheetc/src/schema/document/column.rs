//! A column of a table, or a field of a struct, as it is written.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::shapes::{At, Either, Literal, Many, Named, inline_schema};
use super::words::NameSource;
use super::written_type::WrittenType;

/// The columns of a table or the fields of a struct.
pub(crate) type WrittenColumns = Named<At<WrittenColumn>>;

/// The separators of each level, outermost first. Any of a level's will do.
pub(crate) type WrittenSeparators = Many<Many<String>>;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct ColumnKeys")]
#[schemars(rename = "ColumnKeys")]
pub(crate) struct WrittenColumn {
    /// A type in Rust's syntax or, with `by`, a table of types by variant.
    #[serde(rename = "type")]
    pub(crate) ty: Option<At<ColumnType>>,
    /// The enum column on which the type depends.
    pub(crate) by: Option<At<String>>,
    /// Its doc comment.
    pub(crate) doc: Option<String>,
    /// Its header, or a header for each field of a struct; `{}` stands for a number or a map's key.
    pub(crate) header: Option<At<WrittenHeader>>,
    /// Whether it also takes the columns after it that have no header.
    #[serde(rename = "span")]
    pub(crate) spans_columns: Option<At<bool>>,
    /// Whether its header comes again for each element of its list.
    pub(crate) repeat: Option<At<bool>>,
    /// Whether each element of its list or map has a row of its own.
    pub(crate) rows: Option<At<bool>>,
    /// The name that is its value, in place of a cell.
    pub(crate) from: Option<At<NameSource>>,
    /// Other headers that are read, with a warning.
    pub(crate) aliases: Option<At<Many<String>>>,
    /// Its name in Rust.
    pub(crate) rename: Option<String>,
    /// The name of the accessor that leads back from the target to these rows.
    pub(crate) backref: Option<At<String>>,
    /// The value of an empty cell.
    pub(crate) default: Option<At<Literal>>,
    /// Spellings of "empty" in this column, in place of the layout's.
    pub(crate) nulls: Option<Many<Literal>>,
    /// What separates the elements of a list in one cell; several for lists in lists, outermost first.
    pub(crate) separator: Option<At<WrittenSeparators>>,
    /// Whether fields and elements take the next piece, whichever cell under the header it is in.
    pub(crate) flow: Option<bool>,
    /// The least value allowed.
    pub(crate) min: Option<At<Literal>>,
    /// The greatest value allowed.
    pub(crate) max: Option<At<Literal>>,
    /// A regular expression that the whole text must match.
    pub(crate) pattern: Option<At<String>>,
    /// Whether no two rows may share a value. It adds a lookup.
    pub(crate) unique: Option<At<bool>>,
    /// Whether to add a lookup of all rows with a value.
    pub(crate) index: Option<At<bool>>,
    /// A path such as `icons/{}.png`, relative to this file, that must exist.
    pub(crate) file: Option<At<String>>,
    /// The only targets that get this column.
    pub(crate) targets: Option<At<Many<At<String>>>>,
    /// An open design question, shown as a note.
    pub(crate) question: Option<At<String>>,
    /// Rules to silence in this column.
    pub(crate) allow: Option<Many<At<String>>>,
    /// A comment to print at the end of its line.
    #[serde(skip)]
    pub(crate) comment_after: Option<String>,
}

impl WrittenColumn {
    /// A column with a type and no other key.
    pub(crate) fn of(ty: impl Into<WrittenType>) -> Self {
        Self {
            ty: Some(ColumnType::One(ty.into()).into()),
            ..Self::default()
        }
    }

    /// Its type with its span, unless it has none or one for each variant.
    pub(in crate::schema) fn single_type(&self) -> Option<(&WrittenType, &Range<usize>)> {
        let ty = self.ty.as_ref()?;
        match &ty.value {
            ColumnType::One(single) => Some((single, &ty.span)),
            ColumnType::ByVariant(_) => None,
        }
    }

    pub(in crate::schema) fn is_unique(&self) -> bool {
        self.unique.as_deref() == Some(&true)
    }
}

/// Reads `id = "u32"` as `id = { type = "u32" }`, so that later steps know only one form.
pub(super) fn short_or_long_columns<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<WrittenColumns, D::Error> {
    let written = Named::<At<Either<WrittenType, WrittenColumn>>>::deserialize(deserializer)?;
    let mut columns = WrittenColumns::default();
    for (name, At { value, span }) in written.0 {
        let value = match value {
            Either::Short(ty) => WrittenColumn {
                ty: Some(At {
                    value: ColumnType::One(ty),
                    span: span.clone(),
                }),
                ..WrittenColumn::default()
            },
            Either::Table(column) => column,
        };
        columns.push(name, At { value, span });
    }
    Ok(columns)
}

/// The value of `type`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ColumnType {
    One(WrittenType),
    /// A type for each variant of the column that `by` names.
    ByVariant(Named<At<WrittenType>>),
}

impl<'de> Deserialize<'de> for ColumnType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Either::deserialize(deserializer)? {
            Either::Short(ty) => Self::One(ty),
            Either::Table(types) => Self::ByVariant(types),
        })
    }
}

inline_schema!(ColumnType as Either<String, Named<String>>);

/// The value of `header`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WrittenHeader {
    One(String),
    /// A header for each field of a struct or of a composite key.
    ByField(Named<At<String>>),
}

impl<'de> Deserialize<'de> for WrittenHeader {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Either::deserialize(deserializer)? {
            Either::Short(header) => Self::One(header),
            Either::Table(headers) => Self::ByField(headers),
        })
    }
}

inline_schema!(WrittenHeader as Either<String, Named<String>>);
