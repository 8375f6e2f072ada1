//! Reads a column's cells in one row into its values, following its plan.

use std::collections::HashMap;

use super::convention::Conventions;
use super::plan::Plan;
use super::{Key, Slot, Values};
use crate::diagnostic::{Col, Finding, Location, Rule, Text, quoted, text};
use crate::schema::{
    Field, Header, Layout, ListKind, Record, Schema, Type, VariantId, spread_type,
};
use crate::sheet::Cell;
use crate::structure::RecordCells;

/// A finding that does not know its row yet.
pub(super) struct Problem {
    pub(super) col: Col,
    pub(super) rule: Rule,
    pub(super) message: Text,
    pub(super) value: Option<String>,
    pub(super) suggestion: Option<String>,
    pub(super) cause: Text,
}

impl Problem {
    pub(super) fn at(&self, location: Location) -> Finding {
        Finding {
            value: self.value.clone(),
            ..Finding::legacy(self.rule, location, self.message.clone())
                .suggesting(self.suggestion.clone())
                .because(self.cause.clone())
        }
    }
}

/// Where a value is being read, and under whose settings.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) col: Col,
    /// The nearest column or struct field.
    pub(super) field: &'a Field,
    pub(super) nulls: &'a [String],
    /// The separators of this level and of those inside it.
    pub(super) separators: &'a [String],
    /// Whether numbers here have a decimal point, whatever the sheet's habit.
    pub(super) points: bool,
}

impl<'a> Place<'a> {
    /// The place of a field of the record that is here.
    pub(super) fn of(self, field: &'a Field) -> Self {
        let separators = if field.separators.is_empty() {
            self.separators
        } else {
            &field.separators
        };
        Self {
            field,
            nulls: field.nulls.as_deref().unwrap_or(self.nulls),
            separators,
            ..self
        }
    }
}

pub(super) struct Reader<'a> {
    pub(super) layout: &'a Layout,
    pub(super) conventions: Option<&'a Conventions<'a>>,
    /// The variant that the selector of the `by` column being read holds.
    pub(super) selected: Option<VariantId>,
    pub(super) problems: Vec<Problem>,
    /// The suggestion for each text that an enum, known by its address, did not have.
    pub(super) suggestions: HashMap<(usize, String), Option<String>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(layout: &'a Layout, conventions: Option<&'a Conventions<'a>>) -> Self {
        Self {
            layout,
            conventions,
            selected: None,
            problems: Vec::new(),
            suggestions: HashMap::new(),
        }
    }

    #[inline]
    fn place<'f>(&self, field: &'f Field) -> Place<'f>
    where
        'a: 'f,
    {
        Place {
            col: Col(0),
            field,
            nulls: &self.layout.nulls,
            separators: &self.layout.separators,
            points: false,
        }
        .of(field)
    }

    #[inline]
    pub(super) fn column(
        &mut self,
        field: &Field,
        plan: &Plan,
        row: RecordCells<'_>,
        out: &mut Values,
    ) {
        if let Plan::Cell(col) = plan
            && field.nulls.is_none()
            && self.layout.nulls.is_empty()
            && self.plain(&field.ty, row.get(*col), *col, out).is_some()
        {
            return;
        }
        self.planned(&field.ty, plan, row, self.place(field), out);
    }

    #[cold]
    pub(super) fn report(
        &mut self,
        rule: Rule,
        place: Place<'_>,
        value: Option<&str>,
        message: Text,
        cause: Text,
    ) {
        self.problems.push(Problem {
            col: place.col,
            rule,
            message,
            value: value.map(str::to_owned),
            suggestion: None,
            cause,
        });
    }

    /// Adds a suggestion to the problem that was reported last.
    pub(super) fn suggest(&mut self, suggestion: Option<impl Into<String>>) {
        if let Some(last) = self.problems.last_mut() {
            last.suggestion = suggestion.map(Into::into);
        }
    }

    #[inline]
    pub(super) fn is_empty(&self, cell: Cell<'_>, ty: &Type, place: Place<'_>) -> bool {
        let is_null = || {
            let shown = cell.shown();
            // `None` may be a marker in most columns and a true variant in this one.
            let is_variant = || {
                place.field.nulls.is_none()
                    && matches!(ty.written(), Type::Enum(definition) if definition.spellings.contains_key(shown.trim()))
            };
            place.nulls.iter().any(|null| null == shown.trim()) && !is_variant()
        };
        cell.is_blank() || (!place.nulls.is_empty() && is_null())
    }

    /// Whether all the cells of a plan are empty.
    fn is_vacant(&self, ty: &Type, plan: &Plan, row: RecordCells<'_>, place: Place<'_>) -> bool {
        match (plan, ty.written()) {
            (Plan::Fields(plans), Type::Record(record)) => plans
                .iter()
                .zip(&record.fields)
                .all(|(plan, field)| self.is_vacant(&field.ty, plan, row, place.of(field))),
            _ => plan.all(&mut |col| col.is_none_or(|col| self.is_empty(row.get(col), ty, place))),
        }
    }

    #[inline]
    fn planned(
        &mut self,
        ty: &Type,
        plan: &Plan,
        row: RecordCells<'_>,
        place: Place<'_>,
        out: &mut Values,
    ) {
        match plan {
            Plan::Missing => out.push_invalid(),
            Plan::Cell(col) => self.cell(ty, row.get(*col), Place { col: *col, ..place }, out),
            _ => self.spread(
                ty,
                plan,
                row,
                Place {
                    col: plan.first(),
                    ..place
                },
                out,
            ),
        }
    }

    fn spread(
        &mut self,
        ty: &Type,
        plan: &Plan,
        row: RecordCells<'_>,
        place: Place<'_>,
        out: &mut Values,
    ) {
        let whole_default = matches!(plan, Plan::Fields(_)) && place.field.default.is_some();
        if (matches!(ty, Type::Option(_)) || whole_default) && self.is_vacant(ty, plan, row, place)
        {
            return self.absent(ty, place, out);
        }
        match (ty, plan, out.parts()) {
            (Type::Option(inner), _, [out]) => self.spread(inner, plan, row, place, out),
            (Type::Ref(reference), _, [out]) => self.spread(&reference.key, plan, row, place, out),
            (Type::Record(record), Plan::Fields(plans), outs) => {
                self.fields(record, outs, |reader, at, field, out| {
                    reader.planned(&field.ty, &plans[at], row, place.of(field), out)
                })
            }
            (Type::List(kind, element), Plan::Elements(plans), [out]) => {
                let start = out.len();
                for plan in plans {
                    if matches!(kind, ListKind::Array(_))
                        || !self.is_vacant(element, plan, row, place)
                    {
                        self.planned(element, plan, row, place, out);
                    }
                }
                self.settle(*kind, element, start, place, out);
            }
            (Type::List(_, entry), Plan::Entries(entries), [out]) => {
                let [key_type, value_type] = entry.parts()[..] else {
                    return;
                };
                for (key, plan) in entries {
                    let place = Place {
                        col: plan.first(),
                        ..place
                    };
                    if let [keys, values] = out.parts()
                        && (place.field.default.is_some()
                            || !self.is_vacant(value_type, plan, row, place))
                    {
                        self.value(key_type, Cell::Text(key), place, keys);
                        self.planned(value_type, plan, row, place, values);
                        out.close(place.col);
                    }
                }
            }
            (Type::List(kind, element), Plan::Zipped(plans), [elements]) => {
                let cells: Option<Vec<(Col, Cell<'_>)>> = plans
                    .iter()
                    .map(|plan| {
                        if let Plan::Cell(col) = plan {
                            Some((*col, row.get(*col)))
                        } else {
                            None
                        }
                    })
                    .collect();
                if cells
                    .and_then(|cells| self.zipped(*kind, element, &cells, place, elements))
                    .is_none()
                {
                    return out.push_invalid();
                }
            }
            _ => return out.push_invalid(),
        }
        // A value with a column missing is not what its author meant, even if the rest is whole.
        if matches!(ty, Type::List(..)) && !plan.all(&mut |col| col.is_some()) {
            out.push_invalid()
        } else {
            out.close(place.col)
        }
    }

    /// Reads a record's fields, those that depend on another last.
    pub(super) fn fields(
        &mut self,
        record: &Record,
        outs: &mut [Values],
        mut read: impl FnMut(&mut Self, usize, &Field, &mut Values),
    ) {
        for dependent in [false, true] {
            for (at, field) in record
                .fields
                .iter()
                .enumerate()
                .filter(|(_, field)| matches!(field.ty, Type::Choice(_)) == dependent)
            {
                if let Type::Choice(choice) = &field.ty {
                    self.selected =
                        outs[choice.by.0].variant(outs[choice.by.0].len().wrapping_sub(1));
                }
                read(self, at, field, &mut outs[at]);
            }
        }
    }

    /// Reads a whole cell.
    #[inline]
    pub(super) fn cell(&mut self, ty: &Type, cell: Cell<'_>, place: Place<'_>, out: &mut Values) {
        if matches!(cell, Cell::Error(_) | Cell::Uncalculated) && !matches!(ty, Type::Unknown) {
            self.broken_formula(cell, place);
            out.push_invalid();
        } else if self.is_empty(cell, ty, place) {
            self.absent(ty, place, out);
        } else {
            self.value(ty, cell, place, out);
        }
    }

    pub(super) fn broken_formula(&mut self, cell: Cell<'_>, place: Place<'_>) {
        match cell {
            Cell::Error(error) => {
                let shown = quoted(error);
                self.report(Rule::ErrorCell, place, Some(error), text!("the cell shows the error {shown}; mend its formula or type a value", "셀에 {shown} 오류가 있습니다. 수식을 고치거나 값을 직접 입력하세요"), text!("cells show a formula's error", "셀에 수식 오류가 있습니다"));
            }
            _ => self.report(Rule::UncalculatedFormula, place, None, text!("this formula has never been calculated; open the workbook in a spreadsheet program, recalculate and save it", "한 번도 계산되지 않은 수식입니다. 스프레드시트 프로그램에서 열어 다시 계산한 뒤 저장하세요"), text!("formulas have never been calculated", "수식이 한 번도 계산되지 않았습니다")),
        }
    }

    /// Gives an empty cell its meaning.
    pub(super) fn absent(&mut self, ty: &Type, place: Place<'_>, out: &mut Values) {
        match (ty, &place.field.default) {
            (Type::Unknown, _) => out.push_invalid(),
            (
                Type::Option(_) | Type::List(ListKind::Vec | ListKind::Flags | ListKind::Map, _),
                _,
            ) => out.close(place.col),
            (Type::Choice(choice), _) => self.choice(choice, None, place, out),
            (_, Some(default)) => {
                let known = self.problems.len();
                self.value(
                    ty,
                    Cell::Text(&default.text),
                    Place {
                        points: true,
                        ..place
                    },
                    out,
                );
                // A default that does not fit is reported once, in the project file.
                if !matches!(place.field.ty, Type::Choice(_)) {
                    self.problems.truncate(known);
                }
            }
            (_, None) => {
                let name = quoted(&place.field.name);
                self.report(
                    Rule::MissingValue,
                    place,
                    None,
                    text!(
                        "{name} is empty, and needs a value",
                        "{name} 값이 비어 있습니다. 값을 입력하세요"
                    ),
                    text!(
                        "cells are empty that need a value",
                        "값이 필요한 셀이 비어 있습니다"
                    ),
                );
                out.push_invalid();
            }
        }
    }

    /// Checks that a map's keys or a set's variants, from `start` on, differ, and orders the set.
    pub(super) fn settle(
        &mut self,
        kind: ListKind,
        element: &Type,
        start: u32,
        place: Place<'_>,
        out: &mut Values,
    ) {
        if !matches!(kind, ListKind::Map | ListKind::Flags) || out.len() < start + 2 {
            return;
        }
        let mut seen = std::collections::HashSet::new();
        for slot in (start..out.len()).map(|at| Slot {
            ty: element,
            values: out,
            at,
        }) {
            let (slot, mut key) = (slot.entry().map_or(slot, |(key, _)| key), Key::default());
            if key.set([slot]).is_ok() && !seen.insert(key) {
                let value = slot.to_string();
                let shown = quoted(&value);
                self.report(
                    Rule::InvalidValue,
                    Place {
                        col: slot.origin().unwrap_or(place.col),
                        ..place
                    },
                    Some(&value),
                    text!(
                        "{shown} is given twice; remove one",
                        "{shown} 항목이 두 번 나옵니다. 하나를 지우세요"
                    ),
                    text!(
                        "cells give one entry twice",
                        "같은 항목이 두 번 나오는 셀이 있습니다"
                    ),
                );
            }
        }
        out.sort_from(start);
    }
}

/// Reports each `default` that its type cannot hold.
pub(super) fn check_defaults(schema: &Schema) -> Vec<Finding> {
    let plain = Layout::default();
    let columns = schema
        .tables
        .iter()
        .flat_map(|table| table.own_fields().map(|(_, field)| (&table.layout, field)));
    let fields = schema
        .types
        .iter()
        .flat_map(|ty| {
            if let Type::Record(record) = ty {
                &record.fields[..]
            } else {
                &[]
            }
        })
        .map(|field| (&plain, field));
    let check = |(layout, field): (&Layout, &Field)| {
        let default = field
            .default
            .as_ref()
            .filter(|_| !matches!(field.ty, Type::Choice(_)))?;
        let ty = if matches!(field.header, Header::One(_)) {
            &field.ty
        } else {
            spread_type(&field.ty).unwrap_or(&field.ty)
        };
        let mut reader = Reader::new(layout, None);
        reader.value(
            ty,
            Cell::Text(&default.text),
            Place {
                points: true,
                ..reader.place(field)
            },
            &mut Values::new(ty),
        );
        let problem = reader
            .problems
            .into_iter()
            .find(|problem| !problem.rule.is_lowerable())?;
        let why = &problem.message;
        let message = text!(
            "this `default` does not fit: {why}",
            "이 `default`는 쓸 수 없습니다: {why}",
            why
        );
        Some(Finding {
            value: problem.value,
            ..Finding::legacy(Rule::InvalidSchema, default.at.clone(), message)
                .suggesting(problem.suggestion)
        })
    };
    columns.chain(fields).filter_map(check).collect()
}
