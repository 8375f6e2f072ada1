//! The resolved schema: tables, their columns, and the project's settings.

use std::{collections::BTreeMap, sync::Arc};

use super::expr::Expr;
use super::{Header, Layout, ListKind, LookupColumns, SourceText, Storage, Type};
use crate::diagnostic::{FileName, Location, Rule, Severity};
use crate::notation::exact::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TableId(pub(crate) u32);

/// The position of a column in its table, or of a field in its record. Inherited columns come
/// first, so a column has the same position in an abstract table and in all its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FieldId(pub(crate) usize);

#[derive(Debug, Default)]
pub(crate) struct Schema {
    pub(crate) tables: Vec<Table>,
    /// The enums and structs, in the order declared.
    pub(crate) types: Vec<Type>,
    /// The crate that holds everything, and then each target's.
    pub(crate) outputs: Vec<Output>,
    pub(crate) lints: BTreeMap<Rule, Option<Severity>>,
    /// Words that the project declares to be spelt correctly.
    pub(crate) words: Vec<String>,
    pub(crate) files: Vec<SourceText>,
    /// The paths and globs of `include`, from the project's folder.
    pub(crate) includes: Vec<FileName>,
    /// Whether it was inferred from the sheets, and so may itself be what is wrong.
    pub(crate) inferred: bool,
}

/// The name of an enum, a struct or a table, and where it is declared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Item {
    pub(crate) module: Option<Arc<str>>,
    pub(crate) name: Arc<str>,
    pub(crate) doc: Option<String>,
    pub(crate) at: Location,
}

impl Item {
    /// The name with its module, such as `items.Weapon`.
    pub(crate) fn joined(&self, by: &str) -> String {
        self.module.as_ref().map_or_else(
            || self.name.to_string(),
            |module| format!("{module}{by}{}", self.name),
        )
    }
}

/// A crate to generate.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    /// `None` for the crate that holds everything.
    pub(crate) target: Option<String>,
    pub(crate) out: Option<FileName>,
    pub(crate) name: String,
    pub(crate) storage: Option<Storage>,
}

/// The targets that get a table or a column; `None` means all.
#[derive(Clone, Debug, Default)]
pub(crate) struct TargetFilter(pub(super) Option<Vec<String>>);

impl TargetFilter {
    pub(crate) fn includes(&self, output: &Output) -> bool {
        self.0
            .as_ref()
            .zip(output.target.as_ref())
            .is_none_or(|(targets, target)| targets.contains(target))
    }
}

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
    pub(crate) layout: Layout,
    pub(crate) columns: Vec<Field>,
    /// How many of `columns` come from its parent.
    pub(crate) inherited: usize,
    pub(crate) key: Vec<FieldId>,
    pub(crate) lookups: Vec<Lookup>,
    /// Its own and its ancestors'.
    pub(crate) retired: Vec<String>,
    pub(crate) referenced_by: Vec<Referrer>,
    pub(crate) target_filter: TargetFilter,
    pub(crate) storage: Option<Storage>,
    pub(crate) constants: Option<bool>,
    pub(crate) allow: Vec<Rule>,
    pub(crate) assertions: Vec<Assertion>,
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

/// A way to find rows by the values of some columns.
#[derive(Clone, Debug)]
pub(crate) struct Lookup {
    pub(crate) columns: Vec<FieldId>,
    pub(crate) kind: LookupKind,
    /// Whether an ancestor declares it, and so checks it across all its children.
    pub(crate) inherited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LookupKind {
    Key,
    Unique,
    Index,
    /// The target of a `Rows` column, with no accessor of its own.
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

/// A column of a table, or a field of a record.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: Arc<str>,
    pub(crate) at: Location,
    pub(crate) ty: Type,
    pub(crate) doc: Option<String>,
    pub(crate) rename: Option<String>,
    pub(crate) header: Header,
    pub(crate) aliases: Vec<String>,
    pub(crate) default: Option<Stated>,
    pub(crate) nulls: Option<Vec<String>>,
    /// Outermost first.
    pub(crate) separators: Vec<String>,
    pub(crate) min: Option<ValueBound>,
    pub(crate) max: Option<ValueBound>,
    pub(crate) pattern: Option<(String, regex::Regex)>,
    /// A path in which `{}` stands for the value.
    pub(crate) file: Option<FileName>,
    pub(crate) unique: bool,
    pub(crate) index: bool,
    pub(crate) backref: Option<Stated>,
    pub(crate) target_filter: TargetFilter,
    pub(crate) question: Option<Stated>,
    pub(crate) allow: Vec<Rule>,
}

/// A text in the project file, with its place.
#[derive(Clone, Debug)]
pub(crate) struct Stated {
    pub(crate) text: String,
    pub(crate) at: Location,
}

/// A `min` or a `max`. A duration counts in seconds, and a date in seconds since 1970.
#[derive(Clone, Debug)]
pub(crate) struct ValueBound {
    pub(crate) value: Number,
    pub(crate) text: String,
}

impl Field {
    pub(super) fn plain(name: &str, ty: Type, at: Location) -> Self {
        Self {
            name: name.into(),
            at,
            ty,
            doc: None,
            rename: None,
            header: Header::One(name.to_owned()),
            aliases: Vec::new(),
            default: None,
            nulls: None,
            separators: Vec::new(),
            min: None,
            max: None,
            pattern: None,
            file: None,
            unique: false,
            index: false,
            backref: None,
            target_filter: TargetFilter::default(),
            question: None,
            allow: Vec::new(),
        }
    }
}

/// A rule of a table.
#[derive(Debug)]
pub(crate) struct Assertion {
    pub(crate) condition: Expr,
    pub(crate) source: Stated,
    pub(crate) message: Option<String>,
    pub(crate) level: Option<Severity>,
    pub(crate) group_by: Option<Vec<FieldId>>,
}

impl Table {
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

    pub(crate) fn lookup_columns(&self, columns: &[FieldId]) -> LookupColumns {
        LookupColumns {
            table: self.id,
            columns: columns.to_vec(),
        }
    }

    /// The key column, if each of its texts gets a named constant.
    pub(crate) fn constant_key(&self) -> Option<FieldId> {
        match self.key[..] {
            [key]
                if self.column(key).ty.is_text()
                    && self.constants != Some(false)
                    && !self.is_abstract =>
            {
                Some(key)
            }
            _ => None,
        }
    }

    /// The names of some columns, for a message.
    pub(crate) fn names(&self, columns: &[FieldId]) -> String {
        columns
            .iter()
            .map(|id| &*self.column(*id).name)
            .collect::<Vec<_>>()
            .join(" + ")
    }
}

impl Schema {
    pub(crate) fn table(&self, id: TableId) -> &Table {
        &self.tables[id.0 as usize]
    }

    /// A table and then its ancestors.
    pub(crate) fn lineage(&self, id: TableId) -> impl Iterator<Item = &Table> {
        std::iter::successors(Some(self.table(id)), |table| {
            table.parent.map(|parent| self.table(parent))
        })
    }

    /// Whether a table is in an output. An abstract table that is left out takes its children along.
    pub(crate) fn is_in(&self, id: TableId, output: &Output) -> bool {
        self.lineage(id)
            .all(|table| table.target_filter.includes(output))
    }

    /// The columns whose `backref` puts an accessor on this table.
    pub(crate) fn backrefs(&self, id: TableId) -> Vec<(Referrer, &Stated)> {
        let reaches = |field: &Field| {
            let references = field.ty.references();
            references
                .iter()
                .flat_map(|reference| &reference.destinations)
                .any(|target| self.lineage(id).any(|table| table.id == target.table))
        };
        let columns = self.tables.iter().flat_map(|table| {
            table.own_fields().map(|(column, field)| {
                (
                    Referrer {
                        table: table.id,
                        column,
                    },
                    field,
                )
            })
        });
        columns
            .filter_map(|(referrer, field)| {
                Some((referrer, field.backref.as_ref().filter(|_| reaches(field))?))
            })
            .collect()
    }

    /// A type as a project file spells it.
    pub(crate) fn spell(&self, ty: &Type) -> String {
        let all = |types: Vec<&Type>| {
            types
                .into_iter()
                .map(|ty| self.spell(ty))
                .collect::<Vec<_>>()
                .join(", ")
        };
        match ty {
            Type::Unknown => "?".into(),
            Type::Bool => "bool".into(),
            Type::Int(int) => int.to_string(),
            Type::F32 => "f32".into(),
            Type::F64 => "f64".into(),
            Type::Decimal => "Decimal".into(),
            Type::Text | Type::Id => "String".into(),
            Type::Date => "Date".into(),
            Type::DateTime => "DateTime".into(),
            Type::Duration => "Duration".into(),
            Type::Enum(definition) => definition.item.name.to_string(),
            Type::Option(inner) => format!("Option<{}>", self.spell(inner)),
            Type::List(ListKind::Vec, inner) => format!("Vec<{}>", self.spell(inner)),
            Type::List(ListKind::Array(length), inner) => {
                format!("[{}; {length}]", self.spell(inner))
            }
            Type::List(ListKind::Flags, inner) => format!("Flags<{}>", self.spell(inner)),
            Type::List(ListKind::Map, entry) => format!("Map<{}>", all(entry.parts())),
            Type::Record(record) => record.item.as_ref().map_or_else(
                || format!("({})", all(ty.parts())),
                |item| item.name.to_string(),
            ),
            Type::Choice(choice) => {
                let arms = choice.selector.variants.iter().zip(&choice.arms);
                let arms: Vec<_> = arms
                    .filter_map(|(variant, arm)| {
                        Some(format!("{} = {}", variant.name, self.spell(arm.as_ref()?)))
                    })
                    .collect();
                format!("{{ {} }}", arms.join(", "))
            }
            Type::Ref(reference) => {
                let spell = |target: &LookupColumns| match self.table(target.table) {
                    table if table.key == target.columns => table.item.name.to_string(),
                    table => format!("{}::{}", table.item.name, table.names(&target.columns)),
                };
                let targets: Vec<_> = reference.destinations.iter().map(spell).collect();
                format!(
                    "{}<{}>",
                    if reference.many { "Rows" } else { "Ref" },
                    targets.join(", ")
                )
            }
        }
    }
}
