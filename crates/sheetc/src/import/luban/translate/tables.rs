//! A table or, if its bean has children, an abstract table with a child for each leaf.

use indexmap::IndexSet;

use super::checks::PlacedCheck;
use super::columns::ColumnWriter;
use super::keys::TableKeys;
use super::layout::ENUM_SHEET_MEMOS;
use super::names::FieldNames;
use super::targets;
use super::types::Types;
use crate::diagnostic::Text;
use crate::import::luban::concessions::TableConcessions;
use crate::import::luban::definitions::{Bean, Definitions, FullName, LubanTable};
use crate::import::luban::project::TableSheets;
use crate::import::luban::titles::{TYPE_TITLES, Title};
use crate::import::luban::wording;
use crate::schema::document::{Literal, Many, Named, WrittenTable};

/// What a finding about a draft must be traced back to.
pub(in crate::import::luban) struct DraftTable {
    pub(in crate::import::luban) name: FullName,
    /// Its name in the draft, and those of its children.
    pub(in crate::import::luban) own_names: Vec<String>,
    pub(in crate::import::luban) columns: Vec<String>,
    /// The columns of its key, and those that are unique.
    pub(in crate::import::luban) unique_columns: Vec<String>,
    pub(in crate::import::luban) checks: Vec<PlacedCheck>,
}

impl DraftTable {
    pub(in crate::import::luban) fn checks_in<'a>(
        &'a self,
        column: &'a str,
    ) -> impl Iterator<Item = &'a PlacedCheck> {
        self.checks.iter().filter(move |it| it.column == column)
    }
}

/// The beans that a table's rows can be.
struct RowBeans<'a> {
    base: &'a Bean,
    /// Empty unless the rows say what they are, under `type_title`.
    leaves: Vec<&'a Bean>,
    type_title: &'static str,
}

/// Fails with the reason for which the table is left out.
pub(super) fn declare_table<'a>(
    name: &'a FullName,
    types: &mut Types<'a>,
    declared: &mut Named<WrittenTable>,
) -> Result<DraftTable, Text> {
    let project = types.context.project;
    let conceded = types.context.conceded(name).cloned().unwrap_or_default();
    if let Some(why) = conceded.left_out {
        return Err(why);
    }
    let table = &project.definitions.tables[name];
    let sheets = &project.sheets[name];
    let root = Title::combined(&sheets.roots).ok_or_else(wording::no_marked_sheet)?;
    let beans = row_beans(table, &root, &project.definitions)?;
    let fields = project.definitions.fields(beans.base);
    let keys = TableKeys::of(table, &fields, &types.context);
    let mut writer = ColumnWriter {
        types,
        table: name,
        sheets,
        root: &root,
        keys: &keys,
        conceded: &conceded,
        checks: Vec::new(),
        read_titles: Vec::new(),
    };
    let mut base = settings(table, sheets, &keys, &conceded);
    base.targets = targets::of_table(&project.settings, &table.groups);
    let family = family(base, &beans, &mut writer)?;

    let columns = family.values().flat_map(|member| member.columns.names());
    let draft = DraftTable {
        name: name.clone(),
        own_names: family.names().map(|name| name.value.clone()).collect(),
        columns: columns.map(|name| name.value.clone()).collect(),
        unique_columns: keys.all_columns(),
        checks: writer.checks,
    };
    if let Some(why) = &conceded.plain_list {
        types.context.remark(wording::plain_list(name, why));
    }
    declared.0.extend(family.0);
    Ok(draft)
}

fn row_beans<'a>(
    table: &LubanTable,
    root: &Title,
    definitions: &'a Definitions,
) -> Result<RowBeans<'a>, Text> {
    let bean = definitions.bean(table.name.module(), &table.value_type);
    let base = bean.ok_or_else(|| wording::unknown_type(&table.value_type))?;
    if let Some(parent) = definitions.missing_ancestor(base) {
        return Err(wording::unknown_type(parent));
    }
    let leaves = definitions.leaves(base);
    let type_title = TYPE_TITLES.into_iter().find(|t| root.child(t).is_some());
    let base = match (type_title, &leaves[..]) {
        (_, []) => base,
        (None, [only]) => only,
        (None, _) => return Err(wording::no_type_column()),
        (Some(type_title), _) => {
            return Ok(RowBeans {
                base,
                leaves,
                type_title,
            });
        }
    };
    Ok(RowBeans {
        base,
        leaves: Vec::new(),
        type_title: "",
    })
}

/// A table with no columns yet.
fn settings(
    table: &LubanTable,
    sheets: &TableSheets,
    keys: &TableKeys,
    conceded: &TableConcessions,
) -> WrittenTable {
    WrittenTable {
        doc: table.doc.clone(),
        source: Some(Many::of(sheets.sources.clone()).into()),
        key: (!keys.key.is_empty()).then(|| Many::of(keys.key.clone()).into()),
        singleton: keys.is_singleton.then(|| true.into()),
        transposed: sheets.is_transposed.then_some(true),
        header_row: sheets.title_row.map(|number| (number + 1).into()),
        constants: conceded.has_no_constants.then_some(false),
        ..WrittenTable::default()
    }
}

/// The table with its columns, and then its children.
fn family(
    mut base: WrittenTable,
    beans: &RowBeans<'_>,
    writer: &mut ColumnWriter<'_, '_>,
) -> Result<Named<WrittenTable>, Text> {
    let definitions = &writer.types.context.project.definitions;
    let name = writer.types.context.table_names[writer.table].clone();
    let inherited = definitions.fields(beans.base);
    let mut names = FieldNames::of_table(&writer.keys.all_columns());
    for field in &inherited {
        writer.add(field, &mut names, &mut base);
    }
    let mut family = Named::default();
    for leaf in &beans.leaves {
        let mut child = child_of(&name, &base, leaf, beans.type_title);
        let mut names = names.clone();
        for field in definitions.fields(leaf).iter().skip(inherited.len()) {
            writer.add(field, &mut names, &mut child);
        }
        let child_name = writer.types.context.claim(leaf.name.short(), &leaf.name);
        family.push(child_name, child);
    }
    if !family.is_empty() {
        base.is_abstract = Some(true);
        base.source = None;
        writer.read_titles.push(beans.type_title.to_owned());
    } else if base.columns.is_empty() {
        return Err(wording::no_columns());
    }
    base.ignore = ignored_titles(writer);
    family.0.insert(0, (name.into(), base));
    Ok(family)
}

fn child_of(parent: &str, base: &WrittenTable, leaf: &Bean, type_title: &str) -> WrittenTable {
    let mut filter = Named::default();
    let spellings = leaf.spellings().into_iter().map(Literal);
    filter.push(type_title, Many::of(spellings));
    WrittenTable {
        doc: leaf.doc.clone(),
        extends: Some(parent.into()),
        source: base.source.clone(),
        row_filter: Some(filter.into()),
        targets: base.targets.clone(),
        constants: base.constants,
        ..WrittenTable::default()
    }
}

/// Luban passes over a title that is no field's.
fn ignored_titles(writer: &ColumnWriter<'_, '_>) -> Option<Many<String>> {
    let names = writer.root.children.iter().map(|title| &title.name);
    let mut unread: IndexSet<&String> = names.filter(|n| !writer.read_titles.contains(n)).collect();
    unread.extend(&writer.conceded.ignored_titles);
    (!unread.is_empty() || has_band_like_memo(writer.root)).then(|| Many::of(unread))
}

/// Whether `[layout]` would ignore a band, unless the table has an `ignore` of its own.
fn has_band_like_memo(title: &Title) -> bool {
    let is_like_memo = title.is_band() && ENUM_SHEET_MEMOS.contains(&title.name.as_str());
    is_like_memo || title.children.iter().any(has_band_like_memo)
}
