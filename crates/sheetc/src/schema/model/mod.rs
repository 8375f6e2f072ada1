//! The resolved schema, which the later stages read: tables, their columns, and the settings.

mod derives;
mod enum_source;
mod enums;
mod expr;
mod header;
mod item;
mod languages;
mod layout;
mod output;
mod overlay;
mod project;
mod separator;
mod skip;
mod spelling;
mod table;
mod table_index;
mod type_queries;
mod types;
mod unions;

pub(crate) use self::derives::{
    Dependency, Derive, DeriveRequest, DerivingTypes, ExtraDerives, TypeKind,
};
pub(crate) use self::enum_source::{EnumSource, ListedEnum, ListedEnums, ListedVariant};
pub(crate) use self::enums::{Enum, Variant, VariantId};
pub(crate) use self::expr::{Expr, Fold, Function, Inequality, InvariantId};
pub(crate) use self::header::{Header, HeaderPattern, TaggedHeaders};
pub(crate) use self::item::{FieldId, Item, OverlayId, Stated, TableId};
pub(crate) use self::languages::{LanguageColumn, Languages};
pub(crate) use self::layout::{HeaderLayout, Layout};
pub(crate) use self::output::{Output, TargetFilter};
pub(crate) use self::overlay::{Overlay, OverlaySource, OverlayStack};
pub(crate) use self::project::{Backref, Schema};
pub(crate) use self::separator::Separator;
pub(super) use self::skip::{SkipList, SkipPattern};
pub(crate) use self::table::{
    Assertion, Lookup, LookupKind, Referrer, RowCondition, SheetSource, Table, TableRange,
};
pub(super) use self::table_index::TableIndex;
pub(crate) use self::type_queries::spread_type;
pub(crate) use self::types::{
    Choice, Field, Int, ListKind, LookupColumns, Record, Reference, Selection, TextPattern, Type,
    ValueBound,
};
