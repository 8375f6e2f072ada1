//! Reads what only a band can hold: a union by its fields' names, a marked struct, and flags.

use super::context::CellContext;
use super::problem::Problem;
use super::record_reader::RecordReader;
use crate::diagnostic::Col;
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::diagnostic::facts::missing_value::MissingValue;
use crate::diagnostic::facts::wide_header::StructTagFault;
use crate::load::bind::{Binding, EntryBinding, MarkedBinding, UnionBinding};
use crate::load::store::{Slot, Value, Values};
use crate::notation::truth;
use crate::schema::{Choice, Type, VariantId};
use crate::suggest::loose;

/// What may stand for an optional struct's name in its tag.
const ANY_STRUCT: &str = "{}";

impl RecordReader<'_> {
    pub(super) fn union_by_name(
        &mut self,
        choice: &Choice,
        binding: &UnionBinding,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let Some(variant) = self.tag(choice, &context.at(binding.tag)) else {
            return out.push_invalid();
        };
        let arm = variant.0 as usize;
        if let Some(fields) = &choice.arms[arm] {
            self.read(fields, &binding.arms[arm], context, &mut out.parts()[arm]);
        }
        out.close_choice(binding.tag, variant);

        for (position, cells) in self.each_row().enumerate() {
            let unused = &binding.unused[arm];
            let cols = if position == 0 {
                &unused.in_first_row
            } else {
                &unused.in_later_rows
            };
            for col in cols {
                let cell = cells.get(*col);
                if !context.is_empty(cell, &Type::Text) {
                    let variant = choice.selector.variant(variant).name.clone();
                    let problem = Problem::malformed(cell, *col, ShapeFault::NoPayload { variant });
                    let row = self.record.row_of(cells.rows.first);
                    self.reader.problems.push(problem.in_row(row));
                }
            }
        }
    }

    fn tag(&mut self, choice: &Choice, context: &CellContext<'_>) -> Option<VariantId> {
        let ty = Type::Enum(choice.selector.clone());
        let cell = self.cells.get(context.col);
        if context.is_empty(cell, &ty) {
            let field = context.field.name.clone();
            let problem = Problem::new(MissingValue { field }, context.col);
            self.reader.problems.push(problem);
            return None;
        }
        let mut tags = Values::new(&ty);
        self.reader.cell(&ty, cell, context, &mut tags);
        tags.last_variant()
    }

    /// Reads an `Option` of the struct `ty`, which is there if its tag is filled.
    pub(super) fn marked(
        &mut self,
        ty: &Type,
        binding: &MarkedBinding,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let name = ty.item().map_or("", |item| &item.name).to_owned();
        let cell = self.cells.get(binding.tag);
        let tag = cell.shown();
        let is_none = context.is_empty(cell, ty) || truth(&tag) == Some(false);
        let fault = if is_none {
            if self.is_empty(ty, &binding.value, context) {
                return out.close(binding.tag);
            }
            StructTagFault::NoneWithFields { name }
        } else if marks_as_present(&tag, &name) {
            self.read(ty, &binding.value, context, out.inner());
            return out.close(binding.tag);
        } else {
            let tag = tag.to_string();
            StructTagFault::OtherName { tag, name }
        };
        let problem = Problem::new(fault, binding.tag).with_value(tag);
        self.reader.problems.push(problem);
        out.push_invalid();
    }

    /// Pushes each flag whose cell is true.
    pub(super) fn flags(
        &mut self,
        flag: &Type,
        bindings: &[EntryBinding],
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let start = out.len();
        for binding in bindings {
            if let Binding::Cell(col) = binding.value
                && self.is_true(col, context)
            {
                self.reader
                    .text_from_elsewhere(flag, &binding.key, &context.at(col), out);
            }
        }
        out.sort_variants_from(start);
    }

    fn is_true(&mut self, col: Col, context: &CellContext<'_>) -> bool {
        let ty = &Type::Bool;
        let cell = self.cells.get(col);
        if context.is_empty(cell, ty) {
            return false;
        }
        let mut values = Values::new(ty);
        self.reader.cell(ty, cell, &context.at(col), &mut values);
        let values = &values;
        matches!(Slot { ty, values, at: 0 }.get(), Value::Bool(true))
    }
}

/// A struct's name may have its module before it.
fn marks_as_present(tag: &str, name: &str) -> bool {
    let last = tag.rsplit('.').next().unwrap_or(tag);
    tag.trim() == ANY_STRUCT || truth(tag) == Some(true) || loose(last) == loose(name)
}
