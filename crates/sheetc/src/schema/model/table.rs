//! A table: its sheets, its columns, the ways to find its rows, and its rules.

use std::sync::Arc;

use super::expr::Expr;
use super::item::{FieldId, Item, Stated, TableId};
use super::languages::Languages;
use super::layout::Layout;
use super::output::TargetFilter;
use super::types::{Field, LookupColumns, Type};
use crate::diagnostic::{CellRange, FileName, Location, Rule, Severity};
use crate::schema::document::Storage;
use crate::schema::naming;

#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) id: TableId,
    pub(crate) item: Item,
    /// Its name in findings and exports, such as `items.Weapon`.
    pub(crate) path: Arc<str>,
    pub(crate) parent: Option<TableId>,
    pub(crate) children: Vec<TableId>,
    /// The tables with sheets that it stands for: itself, or its descendants in declared order.
    pub(crate) members: Vec<TableId>,
    pub(crate) is_abstract: bool,
    pub(crate) singleton: bool,
    /// Whether it could not be understood well enough to read its sheets.
    pub(crate) broken: bool,
    pub(crate) sources: Vec<SheetSource>,
    pub(crate) range: Option<TableRange>,
    /// Its `where` and its ancestors'. It reads only the records that meet them all.
    pub(crate) conditions: Vec<RowCondition>,
    pub(crate) layout: Layout,
    pub(crate) columns: Vec<Field>,
    /// How many of `columns` come from its parent.
    pub(crate) inherited: usize,
    pub(crate) key: Vec<FieldId>,
    pub(crate) lookups: Vec<Lookup>,
    /// Its own and its ancestors'.
    pub(crate) retired: Vec<String>,
    /// Its own, or else its nearest ancestor's.
    pub(crate) languages: Option<Languages>,
    pub(crate) referenced_by: Vec<Referrer>,
    pub(crate) target_filter: TargetFilter,
    pub(crate) storage: Option<Storage>,
    pub(crate) constants: Option<bool>,
    /// The name of the Rust enum that has a variant for each row. Its key is then one text.
    pub(crate) row_enum: Option<Item>,
    pub(crate) allow: Vec<Rule>,
    pub(crate) assertions: Vec<Assertion>,
}

impl Table {
    /// A table that is none of a schema's, by which some headers can be found and read.
    pub(crate) fn unlisted(item: Item, layout: Layout, columns: Vec<Field>) -> Self {
        Self {
            id: TableId(u32::MAX),
            path: item.joined(".").into(),
            item,
            parent: None,
            children: Vec::new(),
            members: Vec::new(),
            is_abstract: false,
            singleton: false,
            broken: false,
            sources: Vec::new(),
            range: None,
            conditions: Vec::new(),
            layout,
            columns,
            inherited: 0,
            key: Vec::new(),
            lookups: Vec::new(),
            retired: Vec::new(),
            languages: None,
            referenced_by: Vec::new(),
            target_filter: TargetFilter::default(),
            storage: None,
            constants: None,
            row_enum: None,
            allow: Vec::new(),
            assertions: Vec::new(),
        }
    }

    /// The columns that are read from cells, which are those without `from`.
    pub(crate) fn columns_in_cells(&self) -> impl Iterator<Item = &Field> {
        self.columns.iter().filter(|column| column.from.is_none())
    }

    pub(crate) fn column(&self, id: FieldId) -> &Field {
        &self.columns[id.0]
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = (FieldId, &Field)> + Clone {
        self.columns
            .iter()
            .enumerate()
            .map(|(at, field)| (FieldId(at), field))
    }

    /// The columns that it declares itself.
    pub(crate) fn own_fields(&self) -> impl Iterator<Item = (FieldId, &Field)> {
        self.fields().skip(self.inherited)
    }

    /// Whether a column, or a field inside one, has a `span`.
    pub(crate) fn has_span(&self) -> bool {
        let is_struct_with_span = |ty: &Type| matches!(ty, Type::Record(record) if record.fields.iter().any(|field| field.spans_columns));
        let mut columns = self.columns.iter();
        columns.any(|column| {
            column.spans_columns || column.ty.all().into_iter().any(is_struct_with_span)
        })
    }

    pub(crate) fn lookup_columns(&self, columns: &[FieldId]) -> LookupColumns {
        LookupColumns {
            table: self.id,
            columns: columns.to_vec(),
        }
    }

    /// The key column, if each of its texts gets a named constant.
    pub(crate) fn constant_key(&self) -> Option<FieldId> {
        let [key] = self.key[..] else {
            return None;
        };
        let has_constants = self.constants != Some(false) && !self.is_abstract;
        (has_constants && self.column(key).ty.is_text()).then_some(key)
    }

    /// The names of some columns, for a message.
    pub(crate) fn names(&self, columns: &[FieldId]) -> String {
        let names: Vec<&str> = columns.iter().map(|id| &*self.column(*id).name).collect();
        names.join(" + ")
    }
}

/// Where rows come from.
#[derive(Clone, Debug)]
pub(crate) struct SheetSource {
    /// A path or a glob.
    pub(crate) file: FileName,
    /// A name or a wildcard.
    pub(crate) sheet: Option<String>,
    pub(crate) at: Location,
}

/// The only cells of its sheets that a table reads.
#[derive(Clone, Debug)]
pub(crate) enum TableRange {
    Cells(CellRange),
    /// With the name of one.
    ExcelTable(Stated),
}

/// One entry of a `where`.
#[derive(Clone, Debug)]
pub(crate) struct RowCondition {
    /// It stands for the header, which need not be that of one of the table's columns.
    pub(crate) column: Field,
    /// A record must have one of these there.
    pub(crate) values: Vec<String>,
}

/// A way to find rows by the values of some columns.
#[derive(Clone, Debug)]
pub(crate) struct Lookup {
    pub(crate) columns: Vec<FieldId>,
    pub(crate) kind: LookupKind,
    /// Whether an ancestor declares it, and so checks it across all its children.
    pub(crate) inherited: bool,
}

impl Lookup {
    /// The name of the function that looks rows up, if there is one.
    pub(crate) fn rust_name(&self, table: &Table) -> Option<String> {
        match self.kind {
            LookupKind::Key => Some("get".to_owned()),
            LookupKind::Unique | LookupKind::Index => {
                let columns = self.columns.iter().map(|id| table.column(*id));
                let words: Vec<String> = columns.map(name_inside_another).collect();
                Some(format!("by_{}", words.join("_and_")))
            }
            LookupKind::Group => None,
        }
    }
}

/// A column's name in Rust, less the marks that it needs only when it stands alone.
fn name_inside_another(column: &Field) -> String {
    naming::bare(&column.rust_name())
        .trim_matches('_')
        .to_owned()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LookupKind {
    Key,
    Unique,
    Index,
    /// Where a `Rows` column leads, with no accessor of its own.
    Group,
}

impl LookupKind {
    pub(crate) fn is_unique(self) -> bool {
        matches!(self, Self::Key | Self::Unique)
    }
}

/// A column that refers to a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Referrer {
    pub(crate) table: TableId,
    pub(crate) column: FieldId,
}

/// A rule of a table.
#[derive(Debug)]
pub(crate) struct Assertion {
    pub(crate) condition: Expr,
    /// How many parts of the condition are an [`Expr::Invariant`].
    pub(crate) invariants: usize,
    pub(crate) source: Stated,
    pub(crate) message: Option<String>,
    pub(crate) level: Option<Severity>,
    pub(crate) group_by: Option<Vec<FieldId>>,
}
