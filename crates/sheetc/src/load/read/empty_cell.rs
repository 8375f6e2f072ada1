//! Gives an empty cell its meaning: nothing, a `default`, a zero, or a missing value.

use super::blank::{fields_may_be_empty, has_zero, zero_variant};
use super::cell_reader::CellReader;
use super::context::CellContext;
use super::fields::each_field;
use super::problem::Problem;
use crate::diagnostic::facts::missing_value::MissingValue;
use crate::load::store::Values;
use crate::schema::{Blank, ListKind, Record, Type};

impl CellReader {
    pub(super) fn empty(&mut self, ty: &Type, context: &CellContext<'_>, out: &mut Values) {
        match ty {
            Type::Unknown => out.push_invalid(),
            Type::Option(_) | Type::List(ListKind::Vec | ListKind::Flags | ListKind::Map, _) => {
                out.close(context.col);
            }
            Type::Choice(choice) if !choice.is_union() => {
                self.choice(choice, None, context, out);
            }
            _ => self.default_value(ty, context, out),
        }
    }

    fn default_value(&mut self, ty: &Type, context: &CellContext<'_>, out: &mut Values) {
        let Some(default) = context.default else {
            return match context.blank {
                _ if context.field.may_be_untranslated => self.zero(ty, context, out),
                Blank::Missing => self.missing(context, out),
                Blank::Zero => self.zero(ty, context, out),
            };
        };
        let known = self.problems.len();
        self.text_from_elsewhere(ty, &default.text, &context.in_project_file(), out);
        // A default that does not fit is reported once, in the project file. With `by`, only the
        // record can tell which type it has to fit.
        if context.field.ty.selecting_sibling().is_none() {
            self.problems.truncate(known);
        }
    }

    /// Pushes the zero of a type, if it has one.
    fn zero(&mut self, ty: &Type, context: &CellContext<'_>, out: &mut Values) {
        let col = context.col;
        match ty {
            Type::Text | Type::Id => out.push_text(col, ""),
            Type::Bool | Type::Duration => out.push_word(col, 0),
            _ if ty.is_number() => out.push_word(col, 0),
            Type::Enum(definition) => match zero_variant(definition) {
                Some(variant) => out.push_word(col, variant.0.into()),
                None => self.missing(context, out),
            },
            Type::List(ListKind::Array(length), element) if has_zero(element) => {
                self.empty_elements(*length, element, context, out);
            }
            Type::Record(record) if fields_may_be_empty(record, Blank::Zero) => {
                self.empty_fields(record, context, out);
            }
            _ => self.missing(context, out),
        }
    }

    /// Pushes an array of which every element is empty.
    pub(super) fn empty_elements(
        &mut self,
        length: u16,
        element: &Type,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        for _ in 0..length {
            self.empty(element, &context.inside_unsplit(), out.inner());
        }
        out.close(context.col);
    }

    /// Pushes a record of which every field is empty.
    pub(super) fn empty_fields(
        &mut self,
        record: &Record,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        each_field(
            record,
            &context.inside_unsplit(),
            out.parts(),
            |_, context, out| {
                self.empty(&context.field.ty, context, out);
            },
        );
        out.close(context.col);
    }

    pub(super) fn missing(&mut self, context: &CellContext<'_>, out: &mut Values) {
        let field = context.field.name.clone();
        self.refuse(Problem::new(MissingValue { field }, context.col), out);
    }
}
