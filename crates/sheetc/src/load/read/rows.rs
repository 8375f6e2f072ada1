//! Reads a list or a map whose elements each have a row, or several, of their own.

use super::context::CellContext;
use super::problem::Problem;
use super::record_reader::RecordReader;
use super::repeats::settle_list;
use super::split::check_length;
use crate::load::bind::RowsBinding;
use crate::load::store::Values;
use crate::schema::{ListKind, Type};
use crate::structure::{RecordCells, RowSpan};

impl<'a> RecordReader<'a> {
    /// Pushes the elements, and says whether there are as many as the list needs.
    pub(super) fn rows(
        &mut self,
        kind: ListKind,
        element: &Type,
        binding: &RowsBinding,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> bool {
        let start = out.len();
        let region = self.region;
        for rows in region.split(self.cells.rows, &binding.single_cols, &binding.cols) {
            self.row_element(rows, element, binding, context, out);
        }
        out.enter_row(self.record.row_of(self.cells.rows.first));

        for repeat in settle_list(kind, element, start, out) {
            self.reader.problems.push(repeat.problem);
        }
        let Err(fault) = check_length(kind, (out.len() - start) as usize) else {
            return true;
        };
        let problem = Problem::malformed(self.cells.get(context.col), context.col, fault);
        self.reader.problems.push(problem);
        false
    }

    fn row_element(
        &mut self,
        rows: RowSpan,
        ty: &Type,
        binding: &RowsBinding,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let row = self.record.row_of(rows.first);
        let known = self.reader.problems.len();
        let mut inside = RecordReader {
            region: self.region,
            record: self.record,
            cells: &self.region.cells_of(rows),
            reader: self.reader,
        };
        // A row of `nulls` is an element only where an element may be none.
        if !matches!(ty, Type::Option(_)) && inside.is_empty(ty, &binding.element, context) {
            return;
        }
        out.enter_row(row);
        inside.read(ty, &binding.element, context, out);
        for problem in &mut self.reader.problems[known..] {
            problem.row.get_or_insert(row);
        }
    }

    /// The cells of each row of the value that is being read.
    pub(super) fn each_row(&self) -> impl Iterator<Item = RecordCells<'a>> + use<'a> {
        let region = self.region;
        let later = region.rows_in(self.cells.rows).skip(1);
        let later = later.map(|row| region.cells_of(RowSpan::one(row.at)));
        std::iter::once(*self.cells).chain(later)
    }
}
