//! The model of one output: its definitions, and the way to their rows, values and indexes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;

use super::build_tables::ModelBuilder;
use super::definitions::{self, DefinitionModel, ModuleModel};
use super::languages::language_enum;
use super::rows::{MemberStarts, RowLists, RowNumbering};
use super::tables::{BackrefModel, LookupModel, TableModel};
use super::types::{FieldModel, GroupType};
use super::values::{Datum, ModelValue};
use crate::check::Checked;
use crate::load::{LoadedCatalog, RowId, ValueArrays, Values};
use crate::schema::key_names::KeyNames;
use crate::schema::{ExtraDerives, FieldId, LookupKind, Output, Storage, TableId, Type};

/// What one output receives.
///
/// Definitions are built at once. Values stay in the catalog, and an index is built when it is
/// asked for, so that an export pays for none and an emitter can build them in parallel.
pub(crate) struct Model<'a> {
    catalog: &'a LoadedCatalog,
    /// The name of the crate or package.
    pub(crate) package: &'a str,
    /// Whether a running game can replace the data. If so, no table's own `storage` counts.
    pub(crate) is_live: bool,
    /// What the project file adds to Rust's types.
    pub(crate) derives: &'a ExtraDerives,
    /// The root, and then the other modules in the order of their names.
    pub(crate) modules: Vec<ModuleModel>,
    /// By [`TableId`], with `None` for a table that the output leaves out.
    tables: Vec<Option<Arc<TableModel>>>,
    /// By [`TableId`].
    member_starts: Vec<OnceLock<MemberStarts>>,
    /// By [`TableId`].
    key_names: Vec<OnceLock<KeyNames>>,
    /// One walk down a column serves all the tables that it refers to.
    referrers: HashMap<ReferringColumn, OnceLock<ReferrersByTable>>,
}

/// A column that has a back reference.
#[derive(PartialEq, Eq, Hash)]
struct ReferringColumn {
    table: TableId,
    column: FieldId,
}

impl ReferringColumn {
    fn of(backref: &BackrefModel) -> Self {
        Self {
            table: backref.referring_table,
            column: backref.referring_field.id,
        }
    }
}

/// For each concrete table that a column refers to, the rows that refer to each of its rows.
type ReferrersByTable = HashMap<TableId, RowLists>;

impl<'a> Model<'a> {
    pub(crate) fn new(catalog: &'a Checked, output: &'a Output) -> Self {
        let mut builder = ModelBuilder::new(catalog, output);
        let declared = catalog.schema.tables.iter();
        let tables: Vec<_> = declared
            .map(|table| builder.table(table).map(Arc::new))
            .collect();
        let mut all = builder.into_type_definitions();
        all.extend(tables.iter().flatten().cloned().map(DefinitionModel::Table));
        let languages = tables.iter().flatten().flat_map(|table| &table.languages);
        all.extend(language_enum(languages).map(DefinitionModel::Enum));
        let backrefs = tables.iter().flatten().flat_map(|table| &table.backrefs);
        Self {
            catalog,
            package: &output.name,
            is_live: output.storage == Some(Storage::Live),
            derives: &output.derives,
            modules: definitions::by_module(all),
            member_starts: vec![OnceLock::new(); tables.len()],
            key_names: vec![OnceLock::new(); tables.len()],
            referrers: backrefs
                .map(|backref| (ReferringColumn::of(backref), OnceLock::new()))
                .collect(),
            tables,
        }
    }

    /// Every definition, module by module.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = &DefinitionModel> {
        self.modules.iter().flat_map(|module| &module.definitions)
    }

    /// The tables, in the order in which the project declares them.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &TableModel> {
        self.tables.iter().filter_map(Option::as_deref)
    }

    /// The table of an id that came from this model.
    pub(crate) fn table(&self, id: TableId) -> &TableModel {
        self.tables[id.0 as usize]
            .as_deref()
            .expect("the schema lets nothing in an output refer to a table outside it")
    }

    /// Whether every output of the project receives a table.
    pub(crate) fn is_shared_table(&self, table: &TableModel) -> bool {
        let schema = &self.catalog.schema;
        let mut outputs = schema.outputs.iter();
        outputs.all(|output| schema.is_in(table.id, output))
    }

    /// Whether no output of the project leaves out a column.
    pub(crate) fn is_shared_column(&self, table: &TableModel, field: &FieldModel) -> bool {
        let schema = &self.catalog.schema;
        let filter = &schema.table(table.id).column(field.id).target_filter;
        schema.outputs.iter().all(|output| filter.includes(output))
    }

    /// Whether the types were inferred. If so, any value may be absent, and any key may name nothing.
    pub(crate) fn is_inferred(&self) -> bool {
        self.catalog.schema.inferred
    }

    /// A column's type as the project declares it, which also has the type of each reference's key.
    pub(crate) fn declared_type(&self, table: &TableModel, field: &FieldModel) -> &'a Type {
        &self.catalog.schema.table(table.id).column(field.id).ty
    }

    fn has_row(&self, row: RowId) -> bool {
        self.tables[row.table.0 as usize].is_some()
    }

    /// A table's rows or, if it is abstract, those of all its members.
    pub(crate) fn rows(&self, table: &TableModel) -> impl Iterator<Item = RowId> {
        table.members.iter().flat_map(|&member| {
            (0..self.table(member).row_count).map(move |at| RowId { table: member, at })
        })
    }

    /// The ordinals of the rows that a reference to these tables can name.
    pub(crate) fn numbering(&self, tables: &[TableId]) -> RowNumbering {
        let mut numbering = RowNumbering::default();
        for id in tables {
            let table = self.table(*id);
            let members = table.members.iter().map(|member| self.table(*member));
            let starts = self.member_starts[id.index()].get_or_init(|| MemberStarts::of(members));
            numbering.append(table, starts.clone());
        }
        numbering
    }

    /// A row's value in a column of its table, or of a table that its table extends.
    #[inline]
    pub(crate) fn value(&self, row: RowId, field: &FieldModel) -> ModelValue<'a> {
        ModelValue(self.catalog.slot(row, field.id))
    }

    /// A concrete table's whole column as flat arrays, which the packed encoding copies.
    pub(crate) fn arrays(&self, table: &TableModel, field: &FieldModel) -> &'a Values {
        &self.catalog.data(table.id).columns[field.id.0]
    }

    /// How many values a concrete table holds, counting each element of a list and field of a struct.
    pub(crate) fn value_count(&self, table: &TableModel) -> usize {
        let fields = table.fields.iter();
        fields
            .map(|field| count_values(self.arrays(table, field)))
            .sum()
    }

    /// A row's key, as a cell that refers to it would hold it.
    pub(crate) fn key_text(&self, row: RowId) -> Option<String> {
        let key = &self.catalog.schema.table(row.table).key;
        if key.is_empty() {
            return None;
        }
        Some(self.catalog.spell(row, key))
    }

    /// A row's key, if that is one text.
    #[inline]
    pub(crate) fn text_key(&self, row: RowId) -> Option<&'a str> {
        let [column] = &self.table(row.table).key[..] else {
            return None;
        };
        match self.value(row, column).get() {
            Datum::Text(key) => Some(key),
            _ => None,
        }
    }

    /// A row's key, if the row has a constant.
    #[inline]
    pub(crate) fn constant(&self, row: RowId) -> Option<&'a str> {
        if !self.table(row.table).has_constants {
            return None;
        }
        self.text_key(row)
    }

    /// What a row's constant is named after. That is its key, with its signs as words if another key
    /// differs from it only in signs: `Potion_plus_1`.
    #[inline]
    pub(crate) fn constant_text(&self, row: RowId) -> Option<Cow<'a, str>> {
        let key = self.constant(row)?;
        let names = self.key_names[row.table.index()].get_or_init(|| self.name_keys(row.table));
        Some(names.text(key))
    }

    fn name_keys(&self, table: TableId) -> KeyNames {
        let rows = self.rows(self.table(table));
        KeyNames::new(&Vec::from_iter(rows.filter_map(|row| self.text_key(row))))
    }

    /// A lookup's index: the rows that share each value, in the order in which the values first
    /// appear. No list is empty, and a row with an empty `Option` in those columns is in none.
    pub(crate) fn groups(&self, table: &TableModel, lookup: &LookupModel) -> RowLists {
        let ids: Vec<FieldId> = lookup.fields.iter().map(|field| field.id).collect();
        let columns = self.catalog.schema.table(table.id).lookup_columns(&ids);
        let mut groups = RowLists::new();
        for rows in self.catalog.index(&columns).groups() {
            let received = rows.iter().copied().filter(|row| self.has_row(*row));
            if received.clone().next().is_some() {
                groups.push(received);
            }
        }
        groups
    }

    /// The column whose values make the groups of a `Rows`.
    pub(crate) fn grouping_field(&self, group: &GroupType) -> &FieldModel {
        let mut fields = self.table(group.table).fields.iter();
        fields
            .find(|field| field.code_name == group.column)
            .expect("an output that has a `Rows` column has the column that it names")
    }

    /// The groups that a `Rows` column refers to by position.
    pub(crate) fn referred_groups(&self, group: &GroupType) -> RowLists {
        let table = self.table(group.table);
        let mut lookups = table.lookups.iter();
        let lookup = lookups
            .find(|it| it.kind == LookupKind::Group && it.fields[0].code_name == group.column)
            .expect("the schema gives a table a lookup for each `Rows` that names it");
        self.groups(table, lookup)
    }

    /// A back reference's index: for each row of a concrete table, the rows that refer to it.
    pub(crate) fn referrers(&self, table: &TableModel, backref: &BackrefModel) -> RowLists {
        let column = ReferringColumn::of(backref);
        let by_table = self.referrers[&column].get_or_init(|| self.find_referrers(&column));
        match by_table.get(&table.id) {
            Some(lists) => lists.clone(),
            None => RowLists::of(self.empty_list_for_each_row(table.id)),
        }
    }

    fn find_referrers(&self, referring: &ReferringColumn) -> ReferrersByTable {
        let mut by_table: HashMap<TableId, Vec<Vec<RowId>>, RandomState> = HashMap::default();
        let column = referring.column;
        for referrer in self.rows(self.table(referring.table)) {
            self.catalog.each_target(referrer, column, |referred| {
                let by_row = by_table
                    .entry(referred.table)
                    .or_insert_with(|| self.empty_list_for_each_row(referred.table));
                // A row that refers to another twice is listed once.
                let list = &mut by_row[referred.at as usize];
                if list.last() != Some(&referrer) {
                    list.push(referrer);
                }
            });
        }
        by_table
            .into_iter()
            .map(|(table, by_row)| (table, RowLists::of(by_row)))
            .collect()
    }

    fn empty_list_for_each_row(&self, table: TableId) -> Vec<Vec<RowId>> {
        vec![Vec::new(); self.catalog.data(table).len as usize]
    }
}

/// An empty list or `Option` has to be written too, so a column counts at least one for each row.
fn count_values(values: &Values) -> usize {
    let inside = match &values.arrays {
        ValueArrays::Lists { elements, .. } => count_values(elements),
        ValueArrays::Records(parts) | ValueArrays::Choices { arms: parts, .. } => {
            parts.iter().map(count_values).sum()
        }
        _ => 0,
    };
    inside.max(values.len() as usize)
}
