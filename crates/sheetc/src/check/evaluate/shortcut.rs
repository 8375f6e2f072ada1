//! Answers the common rules, which compare numbers and variants, without building values.
//!
//! It gives `None` for anything else, and for whatever goes wrong. The full evaluator then decides.

use std::cmp::Ordering;

use crate::check::row_value::number_of;
use crate::load::{Link, LoadedCatalog, RowId, Value};
use crate::notation::exact::Number;
use crate::schema::Variant;
use crate::schema::{Expr, Function};

#[derive(Clone, Copy)]
pub(in crate::check) struct Shortcut<'a> {
    catalog: &'a LoadedCatalog,
    this: RowId,
}

impl<'a> Shortcut<'a> {
    pub(in crate::check) fn new(catalog: &'a LoadedCatalog, this: RowId) -> Self {
        Self { catalog, this }
    }

    pub(in crate::check) fn truth(self, expr: &Expr) -> Option<bool> {
        match expr {
            Expr::Bool(truth) => Some(*truth),
            Expr::If {
                condition,
                then,
                otherwise,
            } => self.truth(if self.truth(condition)? {
                then
            } else {
                otherwise
            }),
            Expr::Call(Function::Not, operands) => Some(!self.truth(operands.first()?)?),
            Expr::Call(Function::Equal, sides) => Some(self.order(sides)?.is_eq()),
            Expr::Call(Function::Order(inequality), sides) => {
                Some(inequality.accepts(self.order(sides)?))
            }
            _ => match self.column(expr)? {
                Value::Bool(truth) => Some(truth),
                _ => None,
            },
        }
    }

    #[inline]
    fn order(self, sides: &[Expr]) -> Option<Ordering> {
        let left = self.number(sides.first()?)?;
        let right = self.number(sides.get(1)?)?;
        left.partial_cmp(&right)
    }

    /// A number, or a variant's number, by which variants are compared.
    fn number(self, expr: &Expr) -> Option<Number> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Variant(definition, id) => Some(variant_number(definition.variant(*id))),
            Expr::Shown(inner, _) => self.number(inner),
            Expr::Call(Function::Arithmetic(operator), sides) => {
                let left = self.number(sides.first()?)?;
                let right = self.number(sides.get(1)?)?;
                left.apply(*operator, right).ok()
            }
            _ => match self.column(expr)? {
                Value::Variant(definition, id) => Some(variant_number(definition.variant(id))),
                value => number_of(value),
            },
        }
    }

    /// A column of this row, or of a row that it refers to.
    #[inline]
    fn column(self, expr: &Expr) -> Option<Value<'a>> {
        let Expr::Field(owner, column) = expr else {
            return None;
        };
        let row = match **owner {
            Expr::This => self.this,
            _ => self.referenced_row(owner)?,
        };
        Some(self.catalog.slot(row, *column).get())
    }

    fn referenced_row(self, expr: &Expr) -> Option<RowId> {
        match self.column(expr)? {
            Value::Ref(_, Link::Row(row), _) => Some(row),
            _ => None,
        }
    }
}

#[inline]
fn variant_number(variant: &Variant) -> Number {
    Number::whole(variant.number.into())
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::check::evaluate::Evaluator;
    use crate::pipeline::analyse;
    use crate::seeded::config;

    const PROJECT: &str = r#"
        format = 1
        [enums.Grade]
        values = { Rare = 5, Poor = -1 }
        [tables.Unit]
        source = "units.csv"
        key = "id"
        [tables.Unit.columns]
        id = "u8"
        whole = "i64"
        exact = "Decimal"
        float = "f64"
        wait = "Duration"
        flag = "bool"
        grade = "Grade"
        spare = "Option<u8>"
        boss = "Ref<Unit>"
    "#;
    const HEADERS: &str = "id,whole,exact,float,wait,flag,grade,spare,boss";
    /// What each column after the key may hold. Some cells are invalid, and some references dangle.
    const CELLS: [&[&str]; 8] = [
        &["0", "2", "-3", "9223372036854775807", "two"],
        &["0", "2", "0.1", "-1.5"],
        &["0", "2", "0.1", "1e300"],
        &["0", "2s", "100ms"],
        &["true", "false", "true", "false", "?"],
        &["Rare", "Poor"],
        &["", "2"],
        &["0", "1", "2", "99"],
    ];
    const NUMBERS: &[&str] = &[
        "0",
        "2",
        "0.1",
        "whole",
        "exact",
        "float",
        "wait",
        "boss.whole",
        "boss.boss.exact",
        "spare.unwrap_or(1)",
    ];
    const GRADES: &[&str] = &["grade", "boss.grade", "Grade::Rare", "Grade::Poor"];
    const TRUTHS: &[&str] = &[
        "true",
        "flag",
        "boss.flag",
        "(spare == 2)",
        "(boss == self)",
    ];
    const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "%"];
    const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];

    fn one_of(texts: &'static [&'static str]) -> BoxedStrategy<String> {
        select(texts).prop_map(str::to_owned).boxed()
    }

    fn binary(
        side: BoxedStrategy<String>,
        signs: &'static [&'static str],
    ) -> BoxedStrategy<String> {
        (side.clone(), select(signs), side)
            .prop_map(|(left, sign, right)| format!("({left} {sign} {right})"))
            .boxed()
    }

    fn condition() -> impl Strategy<Value = String> {
        let number = one_of(NUMBERS).prop_recursive(2, 4, 2, |side| binary(side, ARITHMETIC));
        let simple = prop_oneof![
            3 => binary(number.boxed(), COMPARISONS),
            1 => binary(one_of(GRADES), COMPARISONS),
            1 => one_of(TRUTHS),
        ];
        simple.prop_recursive(2, 4, 2, |inner| {
            prop_oneof![
                binary(inner.clone(), &["&&", "||"]),
                inner.clone().prop_map(|operand| format!("(!{operand})")),
                (inner.clone(), inner).prop_map(|(a, b)| format!("(if {a} {{ {b} }})")),
            ]
        })
    }

    proptest! {
        #![proptest_config(config(8))]

        #[test]
        fn whatever_the_shortcut_answers_the_evaluator_answers_too(
            conditions in vec(condition(), 60),
            rows in vec(CELLS.map(select), 20),
        ) {
            let mut project = PROJECT.to_owned();
            for condition in &conditions {
                project += &format!("[[tables.Unit.rules]]\nassert = '{condition}'\n");
            }
            let mut sheet = HEADERS.to_owned();
            for (id, cells) in rows.iter().enumerate() {
                sheet += &format!("\n{id},{}", cells.join(","));
            }
            let catalog = analyse(&[("sheetc.toml", &project), ("units.csv", &sheet)]).catalog;
            let table = &catalog.schema.tables[0];
            prop_assert_eq!(table.assertions.len(), conditions.len());

            let mut answers = Vec::new();
            for rule in &table.assertions {
                for row in catalog.rows(table.id) {
                    let answer = Shortcut::new(&catalog, row).truth(&rule.condition);
                    if let Some(truth) = answer {
                        let in_full = Evaluator::new(&catalog, u64::MAX).holds(rule, &[row]);
                        prop_assert_eq!(in_full, Ok(truth), "{} in {:?}", rule.source.text, row);
                    }
                    answers.push(answer);
                }
            }
            for expected in [Some(true), Some(false), None] {
                prop_assert!(answers.contains(&expected), "no rule gave {:?}", expected);
            }
        }
    }
}
