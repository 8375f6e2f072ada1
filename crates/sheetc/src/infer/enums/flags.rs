//! Makes `Flags` of the lists of an enum's variants in which neither order nor repeats say anything.
//!
//! Flags are read in the order of their enum. So the variants are put in an order that the cells
//! agree with, and a column becomes flags only if that changes none of its cells.

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::infer::hypothesis::{
    InferredColumn, InferredEnum, InferredShape, InferredTable, InferredType, split_list,
};
use crate::infer::words::{ends_with_any, words};
use crate::sheet::Cell;

/// The last words of headers over sets, whose cells may name the same variants in any order.
const SET_WORDS: &[&str] = &["flag", "tag", "mask"];

/// The positions of two variants, of which some cell names the one right before the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Succession {
    earlier: usize,
    later: usize,
}

pub(super) fn infer(tables: &mut [InferredTable], enums: &mut [InferredEnum]) {
    let mut lists_by_enum: Vec<Vec<&mut InferredColumn>> =
        enums.iter().map(|_| Vec::new()).collect();
    for column in tables.iter_mut().flat_map(|table| &mut table.columns) {
        if let InferredType::Enum(position) = column.ty
            && separator_of_plain_list(column).is_some()
        {
            lists_by_enum[position.0].push(column);
        }
    }
    for (inferred, columns) in enums.iter_mut().zip(lists_by_enum) {
        // The cells of an enum from a sheet may also hold its numbers and aliases.
        if inferred.sheet.is_none() {
            settle(&mut inferred.variants, columns);
        }
    }
}

fn settle(variants: &mut IndexSet<String>, columns: Vec<&mut InferredColumn>) {
    let mut successions = HashSet::new();
    for column in &columns {
        for list in lists(column, variants) {
            successions.extend(list.windows(2).map(|pair| Succession {
                earlier: pair[0],
                later: pair[1],
            }));
        }
    }
    if let Some(order) = order_that_fits(variants.len(), &successions) {
        *variants = order.iter().map(|at| variants[*at].clone()).collect();
    }
    for column in columns {
        if let Some(separator) = separator_of_plain_list(column)
            && holds_sets(column, variants)
        {
            column.shape = InferredShape::Flags { separator };
        }
    }
}

/// `None` if the cells contradict each other.
fn order_that_fits(count: usize, successions: &HashSet<Succession>) -> Option<Vec<usize>> {
    let mut waiting: Vec<usize> = (0..count).collect();
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let follows_none = |later: &usize| {
            let mut before = waiting.iter().map(|earlier| Succession {
                earlier: *earlier,
                later: *later,
            });
            !before.any(|succession| successions.contains(&succession))
        };
        let next = waiting.iter().position(follows_none)?;
        order.push(waiting.remove(next));
    }
    Some(order)
}

fn holds_sets(column: &InferredColumn, variants: &IndexSet<String>) -> bool {
    let is_named_as_set = ends_with_any(&words(&column.header), SET_WORDS);
    lists(column, variants).all(|mut list| {
        if is_named_as_set {
            list.sort_unstable();
        }
        list.windows(2).all(|pair| pair[0] < pair[1])
    })
}

/// The positions of the variants in each cell.
fn lists<'a>(
    column: &'a InferredColumn,
    variants: &'a IndexSet<String>,
) -> impl Iterator<Item = Vec<usize>> + 'a {
    column.cells(column.rows.iter()).filter_map(|cell| {
        let Cell::Text(text) = cell else {
            return None;
        };
        let names = split_list(text, column.shape.separator()?)?;
        Some(
            names
                .iter()
                .filter_map(|name| variants.get_index_of(*name))
                .collect(),
        )
    })
}

fn separator_of_plain_list(column: &InferredColumn) -> Option<&'static str> {
    match column.shape {
        InferredShape::List {
            separator,
            has_trailing_separator: false,
        } => Some(separator),
        _ => None,
    }
}
