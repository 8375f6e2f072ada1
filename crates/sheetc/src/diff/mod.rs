//! Two catalogs to changes, and those to text. This stage knows neither git nor the terminal.

mod cells;
mod html;
mod json;
mod markdown;
mod pairing;
mod referrers;
mod rows;
mod shape;
mod text;
mod words;

use std::sync::Arc;

use crate::diagnostic::Location;
use crate::load::{Catalog, RowId};
use crate::presentation::RenderOptions;

/// The positions of the two sides in every pair.
const OLD: usize = 0;
const NEW: usize = 1;

/// One version of a project.
pub(crate) struct Side {
    /// The folder or the revision, as it was given. The working tree has no name.
    pub(crate) name: Option<String>,
    /// `None` where there is no project yet.
    pub(crate) catalog: Option<Arc<Catalog>>,
    pub(crate) errors: usize,
    /// Whether a table or a type may be missing only because a file could not be understood.
    pub(crate) damaged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    TableAdded,
    TableRemoved,
    KeyChanged,
    ColumnAdded,
    ColumnRemoved,
    ColumnRetyped,
    TypeAdded,
    TypeRemoved,
    FieldAdded,
    FieldRemoved,
    FieldRetyped,
    VariantAdded,
    VariantRemoved,
    VariantRenumbered,
    RowAdded,
    RowRemoved,
    ValueChanged,
}

impl Kind {
    fn is_about_type(self) -> bool {
        use Kind::*;
        matches!(
            self,
            TypeAdded
                | TypeRemoved
                | FieldAdded
                | FieldRemoved
                | FieldRetyped
                | VariantAdded
                | VariantRemoved
                | VariantRenumbered
        )
    }
}

/// Columns by name, each with its value.
type Named = Vec<(Arc<str>, String)>;

struct Change {
    kind: Kind,
    breaking: bool,
    /// The table, enum or struct.
    owner: Arc<str>,
    /// The column, field or variant.
    member: Option<Arc<str>>,
    key: Named,
    old: Option<String>,
    new: Option<String>,
    percent: Option<f64>,
    /// The whole of an added or removed row.
    values: Named,
    /// The row and its place are on the old side if it was removed, and otherwise on the new.
    row: Option<RowId>,
    at: Option<Location>,
    referrers: referrers::Referrers,
}

impl Change {
    fn new(kind: Kind, owner: &Arc<str>) -> Self {
        use Kind::*;
        Self {
            kind,
            breaking: !matches!(
                kind,
                TableAdded
                    | ColumnAdded
                    | TypeAdded
                    | FieldAdded
                    | VariantAdded
                    | RowAdded
                    | ValueChanged
            ),
            owner: owner.clone(),
            member: None,
            key: Vec::new(),
            old: None,
            new: None,
            percent: None,
            values: Vec::new(),
            row: None,
            at: None,
            referrers: Default::default(),
        }
    }
}

/// A table, or one column of it, that a side could not read.
struct Skipped {
    table: Arc<str>,
    column: Option<Arc<str>>,
}

/// Everything that differs between two sides.
pub(crate) struct Diff {
    sides: [Side; 2],
    changes: Vec<Change>,
    skipped: Vec<Skipped>,
}

/// A way to write a diff.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For a terminal.
    #[default]
    Text,
    /// Every change, for programs.
    Json,
    /// For a job summary or a comment on a pull request.
    Markdown,
    /// One page for a browser.
    Html,
}

impl Diff {
    pub(crate) fn between(old: Side, new: Side) -> Self {
        let (mut changes, mut skipped) = (Vec::new(), Vec::new());
        let sides = [old, new];
        shape::types(&sides, &mut changes);
        let uneven = cells::uneven_fields(&changes);
        for (name, tables) in shape::tables(&sides) {
            match tables {
                [Some((old, before)), Some((new, after))] if !before.broken && !after.broken => {
                    shape::columns([(old, before), (new, after)], &mut changes);
                    rows::compare(
                        [(old, before), (new, after)],
                        &uneven,
                        &mut changes,
                        &mut skipped,
                    );
                }
                [None, Some(_)] if !sides[OLD].damaged => {
                    changes.push(Change::new(Kind::TableAdded, &name))
                }
                [Some(_), None] if !sides[NEW].damaged => {
                    changes.push(Change::new(Kind::TableRemoved, &name))
                }
                _ => skipped.push(Skipped {
                    table: name,
                    column: None,
                }),
            }
        }
        for (side, kind) in sides.iter().zip([Kind::RowRemoved, Kind::ValueChanged]) {
            side.catalog
                .iter()
                .for_each(|catalog| referrers::attach(catalog, kind, &mut changes));
        }
        Self {
            sides,
            changes,
            skipped,
        }
    }

    /// How many changes can break saved games or code.
    pub(crate) fn breaking(&self) -> usize {
        self.changes.iter().filter(|change| change.breaking).count()
    }

    fn count(&self, kind: Kind) -> usize {
        self.changes
            .iter()
            .filter(|change| change.kind == kind)
            .count()
    }

    pub(crate) fn render(&self, format: Format, options: RenderOptions) -> String {
        match format {
            Format::Text => text::render(self, options),
            Format::Json => json::render(self),
            Format::Markdown => markdown::render(self, options.language),
            Format::Html => html::render(self, options.language),
        }
    }
}
