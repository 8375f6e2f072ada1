//! Reads a cell that holds a union, or a value whose type a sibling selects.

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::problem::Problem;
use super::tagged::TaggedValue;
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::diagnostic::facts::missing_value::MissingValue;
use crate::load::store::Values;
use crate::schema::{Choice, VariantId};
use crate::sheet::Cell;

impl CellReader {
    pub(super) fn union(
        &mut self,
        union: &Choice,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> Result<(), Problem> {
        let tagged = TaggedValue::of(union, cell, context)?;
        let Some(variant) = self.tag(union, tagged.tag, cell, context) else {
            out.push_invalid();
            return Ok(());
        };
        let pieces = tagged.field_pieces(union, variant, context)?;
        if let Some(record) = union.fields_of(variant) {
            let payloads = &mut out.parts()[variant.0 as usize];
            self.fields(record, &pieces, cell, context, payloads);
        }
        out.close_choice(context.col, variant);
        Ok(())
    }

    /// The variant that a union's tag names. If there is none, that is reported.
    pub(super) fn tag(
        &mut self,
        union: &Choice,
        tag: Cell<'_>,
        whole: Cell<'_>,
        context: &CellContext<'_>,
    ) -> Option<VariantId> {
        let mut variant = None;
        self.in_piece(whole, tag, |reader| {
            match reader.variant_of_tag(union, tag, context) {
                Ok(found) => variant = Some(found),
                Err(problem) => reader.problems.push(problem),
            }
        });
        variant
    }

    fn variant_of_tag(
        &mut self,
        union: &Choice,
        tag: Cell<'_>,
        context: &CellContext<'_>,
    ) -> Result<VariantId, Problem> {
        let col = context.col;
        if let Some(problem) = Problem::of_formula(tag, col) {
            return Err(problem);
        }
        if tag.is_blank() {
            let field = context.field.name.clone();
            return Err(Problem::new(MissingValue { field }, col));
        }
        self.scalars
            .variant(&union.selector, tag, col, &mut self.problems)
    }

    /// Reads a value whose type a sibling selects.
    pub(super) fn choice(
        &mut self,
        choice: &Choice,
        cell: Option<Cell<'_>>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        // What is wrong with the selector has been reported.
        let Some(variant) = context.selected else {
            return out.push_invalid();
        };
        let arm = variant.0 as usize;
        match (&choice.arms[arm], cell) {
            (Some(ty), Some(cell)) => self.filled(ty, cell, context, &mut out.parts()[arm]),
            (Some(ty), None) => self.empty(ty, context, &mut out.parts()[arm]),
            (None, None) => {}
            (None, Some(cell)) => {
                let variant = choice.selector.variant(variant).name.clone();
                let fault = ShapeFault::NoPayload { variant };
                return self.refuse(Problem::malformed(cell, context.col, fault), out);
            }
        }
        out.close_choice(context.col, variant);
    }
}
