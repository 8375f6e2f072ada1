//! Reads one value that has no parts, or says exactly why it cannot.

use std::borrow::Cow;
use std::sync::Arc;

use super::context::CellContext;
use super::damage::damage;
use super::problem::Problem;
use super::variant::VariantAdviser;
use super::{numeric, temporal};
use crate::diagnostic::Col;
use crate::diagnostic::facts::unreadable_value::ValueFault;
use crate::diagnostic::facts::untidy_name::{IgnoredCharacter, UntidyName};
use crate::load::store::Values;
use crate::notation::truth;
use crate::schema::{Enum, Type, VariantId};
use crate::sheet::Cell;
use crate::suggest::{clean_key, is_invisible};

#[derive(Default)]
pub(super) struct ScalarReader {
    adviser: VariantAdviser,
}

impl ScalarReader {
    /// Pushes the value in a cell, and may add to `warnings`. After an error it has pushed nothing.
    #[inline]
    pub(super) fn read(
        &mut self,
        ty: &Type,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        warnings: &mut Vec<Problem>,
        out: &mut Values,
    ) -> Result<(), Problem> {
        let col = context.col;
        let unreadable = |fault| Problem::unreadable(cell, col, fault);
        if let Some(fault) = damage(ty, cell) {
            return Err(unreadable(fault));
        }
        match ty {
            Type::Text => out.push_text(col, &cell.shown()),
            Type::Id => out.push_text(col, &tidy(&cell.shown(), col, warnings)),
            Type::Enum(definition) => {
                let variant = self.variant(definition, cell, col, warnings)?;
                out.push_word(col, variant.0.into());
            }
            _ => out.push_word(col, word(ty, cell, context).map_err(unreadable)?),
        }
        Ok(())
    }

    /// The variant of an enum, or the tag of a union, that a cell names.
    #[inline]
    pub(super) fn variant(
        &mut self,
        definition: &Arc<Enum>,
        cell: Cell<'_>,
        col: Col,
        warnings: &mut Vec<Problem>,
    ) -> Result<VariantId, Problem> {
        let text = cell.shown();
        variant(definition, &text, col, warnings)
            .ok_or_else(|| self.adviser.problem(definition, &text, col))
    }
}

/// A number, a date, a duration or a truth, in the 64 bits in which it is stored.
#[inline]
fn word(ty: &Type, cell: Cell<'_>, context: &CellContext<'_>) -> Result<u64, ValueFault> {
    Ok(match ty {
        Type::Int(int) => numeric::integer(*int, cell, context)? as u64,
        Type::F32 | Type::F64 => numeric::float(ty, cell, context)?.to_bits(),
        Type::Decimal => numeric::decimal(cell, context)? as u64,
        Type::Date => temporal::date(cell, context)?.unix_days() as u64,
        Type::DateTime => temporal::date_time(cell, context)?.unix_millis() as u64,
        Type::Duration => temporal::duration(cell, context)?,
        _ => boolean(cell)?.into(),
    })
}

fn boolean(cell: Cell<'_>) -> Result<bool, ValueFault> {
    match cell {
        Cell::Bool(truth) => Ok(truth),
        _ => truth(&cell.shown()).ok_or(ValueFault::NotTrueOrFalse),
    }
}

fn variant(
    definition: &Enum,
    text: &str,
    col: Col,
    warnings: &mut Vec<Problem>,
) -> Option<VariantId> {
    if let Some(exact) = definition.spellings.get(text) {
        return Some(*exact);
    }
    let clean = clean_key(text);
    let variant = definition.find(&clean)?;
    warn_if_untidy(text, &clean, col, warnings);
    Some(variant)
}

/// A key as its author sees it, with a warning if the cell holds more than that.
#[inline]
fn tidy<'t>(text: &'t str, col: Col, warnings: &mut Vec<Problem>) -> Cow<'t, str> {
    let clean = clean_key(text);
    warn_if_untidy(text, &clean, col, warnings);
    clean
}

#[inline]
fn warn_if_untidy(text: &str, clean: &str, col: Col, warnings: &mut Vec<Problem>) {
    if clean.len() != text.len()
        && let Some(ignored) = ignored_character(text)
    {
        let fact = UntidyName {
            clean: clean.to_owned(),
            ignored,
        };
        let problem = Problem::new(fact, col).with_value(text);
        warnings.push(problem.suggesting(Some(clean)));
    }
}

/// `None` if cleaning only composes the text's letters, which changes nothing for its author.
#[cold]
fn ignored_character(text: &str) -> Option<IgnoredCharacter> {
    match text.chars().find(|c| is_invisible(*c)) {
        Some(invisible) => Some(IgnoredCharacter::Invisible(invisible)),
        None if text.trim() != text => Some(IgnoredCharacter::OuterSpace),
        None => None,
    }
}
