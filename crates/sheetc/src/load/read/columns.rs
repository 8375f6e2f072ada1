//! Reads all the records of one sheet, a block at a time and several columns at once.

use rayon::prelude::*;

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::convention::Conventions;
use super::name::read_name;
use super::plain::{may_be_plain, read_plain};
use super::problem::Problem;
use super::record_reader::RecordReader;
use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::missing_value::MissingValue;
use crate::diagnostic::{Finding, MOST_FINDINGS};
use crate::load::bind::Binding;
use crate::load::part::Part;
use crate::load::store::Values;
use crate::schema::{Blank, Field, FieldId, Table};
use crate::structure::{RecordCells, RowInRecord};

/// The cells of so many records stay in the processor's cache while each column is read.
const RECORDS_TO_A_BLOCK: usize = 256;
/// A sheet with no more records than this is not worth handing to other threads.
const MOST_RECORDS_FOR_ONE_THREAD: usize = 8 * RECORDS_TO_A_BLOCK;

/// How the work on one sheet is divided.
#[derive(Clone, Copy, Debug)]
pub(in crate::load) struct Schedule {
    pub(super) records_to_a_block: usize,
    /// Each thread reads its own share of the columns.
    pub(super) threads: usize,
}

impl Schedule {
    pub(in crate::load) fn for_part(part: &Part) -> Self {
        let is_large = part.len() > MOST_RECORDS_FOR_ONE_THREAD;
        Self {
            records_to_a_block: RECORDS_TO_A_BLOCK,
            threads: if is_large {
                rayon::current_num_threads()
            } else {
                1
            },
        }
    }
}

/// A column that is being read.
struct OpenColumn<'a> {
    id: FieldId,
    field: &'a Field,
    values: &'a mut Values,
    findings: Vec<Finding>,
}

/// Adds a part's records to the table's `columns`, and returns what is wrong in them.
pub(in crate::load) fn read_part(
    table: &Table,
    part: &Part,
    schedule: Schedule,
    columns: &mut [Values],
) -> Vec<Finding> {
    let columns = table.fields().zip(columns);
    let columns = columns.map(|((id, field), values)| OpenColumn {
        id,
        field,
        values,
        findings: Vec::new(),
    });
    // A column with `by` can be read only after the column that selects its type.
    let (mut dependent, mut independent): (Vec<_>, Vec<_>) =
        columns.partition(|column| column.field.ty.selecting_sibling().is_some());

    let conventions = Conventions::new(table, part);
    let share = independent.len().div_ceil(schedule.threads).max(1);
    independent.par_chunks_mut(share).for_each(|columns| {
        BlockReader::new(table, part, &conventions, &[]).read(columns, schedule);
    });
    BlockReader::new(table, part, &conventions, &independent).read(&mut dependent, schedule);

    let columns = independent.into_iter().chain(dependent);
    columns.flat_map(|column| column.findings).collect()
}

/// Reads some of the columns, on one thread.
struct BlockReader<'a> {
    table: &'a Table,
    part: &'a Part,
    conventions: &'a Conventions<'a>,
    /// The columns that have been read, among which are the selectors of those with `by`.
    finished: &'a [OpenColumn<'a>],
    reader: CellReader,
    /// How many more findings are worth making. After the last, no cell is read.
    room_for_findings: usize,
}

impl<'a> BlockReader<'a> {
    fn new(
        table: &'a Table,
        part: &'a Part,
        conventions: &'a Conventions<'a>,
        finished: &'a [OpenColumn<'a>],
    ) -> Self {
        Self {
            table,
            part,
            conventions,
            finished,
            reader: CellReader::default(),
            // One more than may be reported shows that there were too many.
            room_for_findings: MOST_FINDINGS + 1,
        }
    }

    fn read(mut self, columns: &mut [OpenColumn<'_>], schedule: Schedule) {
        let region = &self.part.region;
        for column in columns.iter_mut() {
            column.values.reserve(self.part.len());
            if let Some(from) = column.field.from {
                let layout = &self.table.layout;
                column.findings = read_name(column.field, from, layout, self.part, column.values);
            }
        }
        for records in region.records().chunks(schedule.records_to_a_block) {
            let block: Vec<_> = records.iter().map(|rows| region.cells_of(*rows)).collect();
            for column in columns.iter_mut() {
                if column.field.from.is_none() {
                    self.read_block(column, &block);
                }
            }
        }
        for column in columns {
            if self.was_guessed_wrongly(column) {
                column.findings.clear();
            }
        }
    }

    fn read_block(&mut self, column: &mut OpenColumn<'_>, block: &[RecordCells<'_>]) {
        let binding = &self.part.bindings[column.id.0];
        let mut context = CellContext::new(column.field, &self.table.layout, self.conventions);
        let plain = match binding {
            Binding::Cell(col) if may_be_plain(&context) => Some(context.at(*col)),
            _ => None,
        };
        let selector = self.selector_of(column.field);
        let is_key = self.table.key.contains(&column.id);
        if is_key {
            // A key that was forgotten must not become the key 0.
            context.blank = Blank::Missing;
        }

        for cells in block {
            // Past the start of a shifted row, no cell is under its own header.
            let is_shifted = self.part.region.is_shifted(cells.rows);
            if self.room_for_findings == 0 || (is_shifted && !is_key) {
                column.values.push_invalid();
                continue;
            }
            if let Some(context) = &plain
                && read_plain(cells.get(context.col), context, column.values)
            {
                continue;
            }
            let position = column.values.len();
            let context = context.selecting(selector.and_then(|values| values.variant(position)));
            if is_key && self.lacks_key(cells) {
                self.refuse_empty_key(column, binding);
            } else {
                let mut reader = RecordReader {
                    region: &self.part.region,
                    record: cells.rows,
                    cells,
                    reader: &mut self.reader,
                };
                reader.read(&column.field.ty, binding, &context, column.values);
            }
            if is_shifted {
                self.reader.problems.clear();
            } else if !self.reader.problems.is_empty() {
                self.report_problems(column, cells);
            }
        }
    }

    /// Whether a row with no key started a record, where it may be meant to continue another.
    #[inline]
    fn lacks_key(&self, cells: &RecordCells<'_>) -> bool {
        let mut key = self.table.key.iter().map(|id| &self.part.bindings[id.0]);
        self.part.has_rows
            && !self.table.key.is_empty()
            && key
                .all(|binding| matches!(binding, Binding::Cell(col) if cells.get(*col).is_blank()))
    }

    /// No `default` and no zero may stand in for such a key, which is reported once.
    #[cold]
    fn refuse_empty_key(&mut self, column: &mut OpenColumn<'_>, binding: &Binding) {
        column.values.push_invalid();
        if self.table.key.first() == Some(&column.id) {
            let field = column.field.name.clone();
            let col = binding.first_col().unwrap_or_default();
            let problem = Problem::new(MissingValue { field }, col);
            self.reader.problems.push(problem);
        }
    }

    /// The values of the column that selects a field's type, if it has a `by`.
    fn selector_of(&self, field: &Field) -> Option<&'a Values> {
        let sibling = field.ty.selecting_sibling()?;
        let selector = self.finished.iter().find(|column| column.id == sibling)?;
        Some(selector.values)
    }

    #[cold]
    fn report_problems(&mut self, column: &mut OpenColumn<'_>, cells: &RecordCells<'_>) {
        // If the row was meant to continue a record, its other empty cells are no mistakes.
        let is_stray = self.lacks_key(cells) && !self.table.key.contains(&column.id);
        for problem in self.reader.problems.drain(..) {
            let row = problem.row.unwrap_or(RowInRecord::FIRST);
            if is_stray && problem.row.is_none() && matches!(*problem.fact, Fact::MissingValue(_)) {
                continue;
            }
            let row = self.part.grid().row(cells.rows.row_at(row));
            let location = row.locate(problem.col);
            let finding = problem.into_finding(location).in_column(&column.field.name);
            column.findings.push(self.part.hinted(finding, cells.rows));
            self.room_for_findings = self.room_for_findings.saturating_sub(1);
        }
    }

    /// A header that was only taken for this column's may be another column altogether. Most of its
    /// cells then fail, and their findings would mislead.
    fn was_guessed_wrongly(&self, column: &OpenColumn<'_>) -> bool {
        let has_read_every_cell = self.room_for_findings > 0;
        let mostly_failed = column.findings.len() * 2 > self.part.len();
        has_read_every_cell && mostly_failed && self.part.guessed.contains(&column.id)
    }
}
