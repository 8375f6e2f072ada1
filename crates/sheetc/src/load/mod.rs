//! Cells and a schema to typed columns, in which every value can name its cell.

mod binding;
mod catalog;
mod compound;
mod convention;
mod index;
mod numeric;
mod part;
mod plan;
mod reader;
mod scalar;
mod slot;
mod sources;
mod temporal;
mod values;

use rayon::prelude::*;

pub(crate) use self::catalog::{Catalog, RowId, TableData};
use self::convention::Conventions;
pub(crate) use self::index::{Index, Key};
pub(crate) use self::part::Part;
use self::reader::Reader;
pub(crate) use self::slot::{Elements, Fields, Slot, Value};
use self::sources::Sources;
pub(crate) use self::values::{Link, ValueArrays, Values};
use crate::diagnostic::{Finding, MOST_FINDINGS, Rule, bounded, text};
use crate::files::Files;
use crate::schema::{Field, FieldId, Schema, Table, Type};
use crate::sheet::BookCache;

/// Rows are read a block at a time, so that a block's cells stay in the cache for every column.
const BLOCK: usize = 256;

/// Reads every table. Whatever cannot be read is reported once and marked invalid in the catalog.
pub(crate) fn load(
    schema: Schema,
    files: &dyn Files,
    cache: &mut BookCache,
) -> (Catalog, Vec<Finding>) {
    let sources = Sources::read(&schema, files, cache);
    let (tables, findings): (Vec<TableData>, Vec<Vec<Finding>>) = schema
        .tables
        .par_iter()
        .map(|table| load_table(table, &sources))
        .unzip();
    let mut findings: Vec<Finding> = findings.into_iter().flatten().collect();
    findings.extend(reader::check_defaults(&schema));
    (Catalog::link(schema, tables), findings)
}

fn load_table(table: &Table, sources: &Sources<'_>) -> (TableData, Vec<Finding>) {
    let mut findings = Vec::new();
    let mut data = TableData {
        parts: Vec::new(),
        columns: table
            .columns
            .iter()
            .map(|field| Values::new(&field.ty))
            .collect(),
        len: 0,
        complete: !table.broken,
    };
    for sheet in sources.grids(table) {
        match sheet.and_then(|sheet| Part::find(table, &sheet, data.len, &mut findings)) {
            Ok(part) => {
                read_part(table, &part, &mut data.columns, &mut findings);
                data.len += part.len() as u32;
                data.complete &= part.is_whole();
                data.parts.push(part);
            }
            Err(finding) => {
                findings.push(*finding);
                data.complete = false;
            }
        }
    }
    if table.singleton {
        findings.extend(count_singleton(table, &data));
    }
    (
        data,
        bounded(findings)
            .into_iter()
            .map(|finding| finding.in_table(&table.path))
            .collect(),
    )
}

fn read_part(table: &Table, part: &Part, columns: &mut [Values], findings: &mut Vec<Finding>) {
    let conventions = Conventions::new(table, part);
    let is_choice = |field: &Field| matches!(field.ty, Type::Choice(_));
    let (mut choices, mut plain): (Vec<_>, Vec<_>) = table
        .fields()
        .zip(columns)
        .map(|((id, field), values)| (id, field, values))
        .partition(|(_, field, _)| is_choice(field));
    let share = plain
        .len()
        .div_ceil(if part.len() > 8 * BLOCK {
            rayon::current_num_threads()
        } else {
            1
        })
        .max(1);
    let found: Vec<Vec<Finding>> = plain
        .par_chunks_mut(share)
        .map(|group| read_columns(table, part, &conventions, group, &[]))
        .collect();
    findings.extend(found.into_iter().flatten());
    findings.extend(read_columns(
        table,
        part,
        &conventions,
        &mut choices,
        &plain,
    ));
}

type Column<'a> = (FieldId, &'a Field, &'a mut Values);

/// Reads some columns of a part. The selectors of `by` columns are among those `done`.
fn read_columns(
    table: &Table,
    part: &Part,
    conventions: &Conventions<'_>,
    columns: &mut [Column<'_>],
    done: &[Column<'_>],
) -> Vec<Finding> {
    let mut reader = Reader::new(&table.layout, Some(conventions));
    let mut room = MOST_FINDINGS + 1;
    let mut findings: Vec<Vec<Finding>> = vec![Vec::new(); columns.len()];
    columns
        .iter_mut()
        .for_each(|(_, _, values)| values.reserve(part.len()));
    for (block, first) in part
        .region
        .records()
        .chunks(BLOCK)
        .zip((part.first..).step_by(BLOCK))
    {
        let rows: Vec<_> = block
            .iter()
            .map(|record| part.region.cells_of(*record))
            .collect();
        for ((id, field, values), findings) in columns.iter_mut().zip(&mut findings) {
            let selector = if let Type::Choice(choice) = &field.ty {
                done.iter().find(|(id, ..)| *id == choice.by)
            } else {
                None
            };
            for (row, at) in rows.iter().zip(first..) {
                reader.selected = selector.and_then(|(_, _, values)| values.variant(at));
                // Past the start of a shifted row, no cell is under its own header.
                let shifted = part.region.is_shifted(row.rows);
                if room == 0 || (shifted && !table.key.contains(id)) {
                    values.push_invalid();
                    continue;
                }
                reader.column(field, &part.plans[id.0], *row, values);
                for problem in reader.problems.drain(..).filter(|_| !shifted) {
                    room = room.saturating_sub(1);
                    findings.push(
                        part.hinted(problem.at(row.locate(problem.col)), row.rows)
                            .in_column(&field.name),
                    );
                }
            }
        }
    }
    for ((id, ..), findings) in columns.iter().zip(&mut findings) {
        // A header that was only taken for this column may be another column altogether.
        if room > 0 && part.guessed.contains(id) && findings.len() * 2 > part.len() {
            findings.clear();
        }
    }
    findings.concat()
}

fn count_singleton(table: &Table, data: &TableData) -> Option<Finding> {
    let name = &table.item.name;
    match data.len {
        0 if data.complete => Some(Finding::legacy(
            Rule::MissingValue,
            data.parts.first()?.grid().whole(),
            text!(
                "`{name}` needs one record, and the sheet has none",
                "`{name}`에는 레코드가 하나 필요한데 시트에 없습니다"
            ),
        )),
        0 | 1 => None,
        _ => {
            let (_, second) = data.row(1)?;
            let message = text!(
                "`{name}` holds one record, and this is a second",
                "`{name}`에는 레코드가 하나만 있어야 하는데 두 번째 레코드가 있습니다"
            );
            Some(Finding::legacy(
                Rule::DuplicateKey,
                second.locate(second.filled().next()?.0),
                message,
            ))
        }
    }
}
