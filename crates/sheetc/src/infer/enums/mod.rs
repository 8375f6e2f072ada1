//! Text columns that repeat a few names become enums. Columns with one set of names share an enum.

mod evidence;
mod flags;
mod from_sheets;
mod sharing;

use std::collections::HashSet;

use indexmap::IndexSet;
use rayon::prelude::*;

use self::evidence::EnumEvidence;
pub(super) use self::evidence::are_distinct;
use self::sharing::EnumIndex;
use super::hypothesis::{
    ColumnPlace, EnumPosition, InferredEnum, InferredTable, InferredType, TablePosition,
};
use super::names::{TakenTypeNames, column_name};
use super::words::words;

/// The built-in types that a header may well be named after.
const BUILT_IN_TYPES: [&str; 5] = ["String", "Date", "DateTime", "Duration", "Decimal"];

/// Headers that say too little to name an enum without their table: `type` in `Item` is `ItemType`.
const VAGUE_NAMES: [&str; 3] = ["type", "kind", "value"];

struct EnumColumn {
    place: ColumnPlace,
    variants: IndexSet<String>,
}

/// Gives the enums that sheets define and columns use, and makes them the types of those columns.
pub(super) fn infer_from_sheets(tables: &mut [InferredTable]) -> Vec<InferredEnum> {
    from_sheets::infer(tables, taken_names(tables, &[]))
}

fn taken_names(tables: &[InferredTable], enums: &[InferredEnum]) -> TakenTypeNames {
    let table_names = tables.iter().map(|table| table.name.as_str());
    let enum_names = enums.iter().map(|known| known.name.as_str());
    TakenTypeNames::of(table_names.chain(enum_names).chain(BUILT_IN_TYPES))
}

/// Adds the enums that the cells alone show, and makes them the types of their columns.
pub(super) fn infer(tables: &mut [InferredTable], enums: &mut Vec<InferredEnum>) {
    let mut taken = taken_names(tables, enums);
    let mut index = EnumIndex::default();
    for EnumColumn { place, variants } in enum_columns(tables) {
        let table = &mut tables[place.table.0];
        let header = &table.column(place.column).header;
        let header_words = words(header);
        let known = index.find(&header_words, &variants, enums);
        let position = EnumPosition(known.unwrap_or(enums.len()));
        index.add(&header_words, &variants, position.0);
        if known.is_some() {
            enums[position.0].variants.extend(variants);
        } else {
            let name = claim_name(&table.name, header, &mut taken);
            enums.push(InferredEnum {
                name,
                variants,
                sheet: None,
            });
        }
        table.column_mut(place.column).ty = InferredType::Enum(position);
    }
    flags::infer(tables, enums);
}

fn claim_name(table: &str, header: &str, taken: &mut TakenTypeNames) -> String {
    let own = column_name(header);
    let qualified = format!("{table} {own}");
    if VAGUE_NAMES.contains(&own.to_lowercase().as_str()) {
        taken.claim_first_free(&[&qualified])
    } else {
        taken.claim_first_free(&[&own, &qualified])
    }
}

fn enum_columns(tables: &[InferredTable]) -> Vec<EnumColumn> {
    let groups = referenced_groups(tables);
    let mut columns: Vec<EnumColumn> = tables
        .par_iter()
        .enumerate()
        .flat_map(|(at, table)| enum_columns_in(table, TablePosition(at)))
        .collect();
    // A group keeps the type of the columns that refer to it.
    columns.retain(|column| !groups.contains(&NamedGroup::at(column.place, tables)));
    columns
}

fn enum_columns_in(
    table: &InferredTable,
    table_position: TablePosition,
) -> impl ParallelIterator<Item = EnumColumn> {
    table.par_column_positions().filter_map(move |column| {
        let variants = EnumEvidence::gather(table, column)?.into_variants()?;
        let table = table_position;
        let place = ColumnPlace { table, column };
        Some(EnumColumn { place, variants })
    })
}

/// A column as `Rows<Table::column>` names it.
#[derive(PartialEq, Eq, Hash)]
struct NamedGroup {
    table: TablePosition,
    column: String,
}

impl NamedGroup {
    fn at(place: ColumnPlace, tables: &[InferredTable]) -> Self {
        Self {
            table: place.table,
            column: column_name(&tables[place.table.0].column(place.column).header),
        }
    }
}

fn referenced_groups(tables: &[InferredTable]) -> HashSet<NamedGroup> {
    let mut groups = HashSet::new();
    for column in tables.iter().flat_map(|table| &table.columns) {
        if let InferredType::Rows(place) = column.ty {
            groups.insert(NamedGroup::at(place, tables));
        }
    }
    groups
}
