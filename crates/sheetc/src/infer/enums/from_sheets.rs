//! Enums that a sheet defines, with a row for each variant, and the columns that use them.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use crate::diagnostic::Col;
use crate::infer::headers::ReadHeader;
use crate::infer::hypothesis::{
    ColumnPosition, EnumPosition, EnumSheet, InferredEnum, InferredTable, InferredType,
};
use crate::infer::id_value::{IdSet, IdValue};
use crate::infer::names::TakenTypeNames;
use crate::infer::sheet_table::SheetTable;
use crate::infer::words::words;
use crate::schema::naming::camel;
use crate::sheet::Row;
use crate::suggest::loose;

// The headers of such a sheet, in their `loose` form.
const OWNER_HEADERS: &[&str] = &["enum", "enumname", "enumtype", "열거형"];
const NAME_HEADERS: &[&str] = &["name", "variant", "member", "key", "이름"];
const NUMBER_HEADERS: &[&str] = &["value", "number", "값"];
const ALIAS_HEADERS: &[&str] = &["alias", "label", "korean", "kr", "ko", "별칭", "한글"];

/// With a header that does not name the enum, fewer distinct names could be variants by chance.
const FEWEST_NAMES_FOR_NO_HEADER: usize = 2;

/// An enum as its sheet defines it.
struct DefinedEnum {
    name: String,
    words: Vec<String>,
    variants: IndexSet<String>,
    /// Every name, number and alias.
    spellings: IdSet<'static>,
    sheet: EnumSheet,
}

/// An enum is declared only if a column uses it. Its sheet stays a table too, so nothing is lost.
pub(super) fn infer(tables: &mut [InferredTable], mut taken: TakenTypeNames) -> Vec<InferredEnum> {
    let mut defined = Vec::new();
    let mut users = Vec::new();
    for table in tables {
        match defined_in(table) {
            Some(enums) => defined.extend(enums),
            None => users.push(table),
        }
    }
    defined.retain(|own| camel(&own.name) == own.name && taken.claim(&own.name));

    let mut used = IndexSet::new();
    for table in users {
        for position in table.column_positions() {
            if let Some(at) = used_by(table, position, &defined) {
                let (place, _) = used.insert_full(at);
                table.column_mut(position).ty = InferredType::Enum(EnumPosition(place));
            }
        }
    }
    let declared = used.into_iter().map(|at| InferredEnum {
        name: defined[at].name.clone(),
        variants: defined[at].variants.clone(),
        sheet: Some(defined[at].sheet.clone()),
    });
    declared.collect()
}

/// The position of the enum that has every value of a column. One that the header names comes first.
fn used_by(
    table: &InferredTable,
    position: ColumnPosition,
    defined: &[DefinedEnum],
) -> Option<usize> {
    let column = table.column(position);
    if defined.is_empty() || !column.may_hold_ids() || column.is_stated_as_text {
        return None;
    }
    let values: IdSet<'_> = table.ids(position).collect();
    let has_all = |own: &DefinedEnum| values.iter().all(|value| own.spellings.contains(value));
    let stated = table.sheet().stated_type(column.cols[0]);
    let in_context = [table.words.as_slice(), &column.stem.words].concat();
    let is_named =
        |own: &DefinedEnum| in_context.ends_with(&own.words) || stated.as_ref() == Some(&own.name);
    let named = defined.iter().position(|own| is_named(own) && has_all(own));
    let names = values
        .iter()
        .filter(|value| matches!(value, IdValue::Text(_)));
    let is_key = table.key_columns().contains(&position);
    if values.is_empty() || is_key {
        None
    } else if named.is_none() && names.count() >= FEWEST_NAMES_FOR_NO_HEADER {
        defined.iter().position(has_all)
    } else {
        named
    }
}

/// The columns of a sheet that defines enums.
struct EnumColumns<'a> {
    owner: &'a ReadHeader,
    name: &'a ReadHeader,
    number: Option<&'a ReadHeader>,
    alias: Option<&'a ReadHeader>,
}

/// `None` unless the table defines enums, with no mistake in any.
fn defined_in(table: &InferredTable) -> Option<Vec<DefinedEnum>> {
    let sheet = table.sheet();
    let columns = EnumColumns {
        owner: header_among(sheet, OWNER_HEADERS)?,
        name: header_among(sheet, NAME_HEADERS)?,
        number: header_among(sheet, NUMBER_HEADERS),
        alias: header_among(sheet, ALIAS_HEADERS),
    };
    // An enum has no layout keys of its own.
    if !table.sheets.others.is_empty() || !sheet.needs_no_layout() {
        return None;
    }
    let mut rows_by_enum: IndexMap<String, Vec<Row<'_>>> = IndexMap::new();
    let mut owner = None;
    for row in sheet.records() {
        owner = text_in(row, columns.owner.cols[0]).or(owner);
        rows_by_enum.entry(owner.clone()?).or_default().push(row);
    }
    let enums = rows_by_enum.into_iter();
    enums
        .map(|(name, rows)| columns.define(name, &rows, sheet))
        .collect()
}

impl EnumColumns<'_> {
    fn define(&self, name: String, rows: &[Row<'_>], sheet: &SheetTable) -> Option<DefinedEnum> {
        let mut variants = IndexSet::new();
        let mut spellings = IdSet::default();
        let mut seen = HashSet::new();
        for row in rows {
            let variant = text_in(*row, self.name.cols[0])?;
            let alias = self.alias.and_then(|alias| text_in(*row, alias.cols[0]));
            for text in std::iter::once(variant.clone()).chain(alias) {
                if !text.starts_with(char::is_alphabetic) || !seen.insert(loose(&text)) {
                    return None;
                }
                spellings.insert(IdValue::Text(text.into()));
            }
            if let Some(header) = self.number {
                let number: i32 = text_in(*row, header.cols[0])?.parse().ok()?;
                if !spellings.insert(IdValue::Number(number.into())) {
                    return None;
                }
            }
            variants.insert(variant);
        }
        Some(DefinedEnum {
            words: words(&name),
            name,
            variants,
            spellings,
            sheet: EnumSheet {
                source: sheet.source(),
                owner: self.owner.name.clone(),
                name: self.name.name.clone(),
                number: self.number.map(|header| header.name.clone()),
                alias: self.alias.map(|header| header.name.clone()),
            },
        })
    }
}

fn header_among<'a>(sheet: &'a SheetTable, names: &[&str]) -> Option<&'a ReadHeader> {
    let mut headers = sheet.headers.read.iter();
    headers.find(|header| header.is_plain() && names.contains(&loose(&header.name).as_str()))
}

fn text_in(row: Row<'_>, col: Col) -> Option<String> {
    let cell = row.get(col);
    (!cell.is_blank()).then(|| cell.shown().trim().to_owned())
}
