//! A row or a group of rows does not meet one of its table's `rules`.

use std::fmt;
use std::sync::Arc;

use super::Wording;
use crate::diagnostic::{CauseKey, Rule, Text, quoted, text};

/// More values than this no longer fit a line. The finding still marks their cells.
const MOST_VALUES_SHOWN: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FailedRule {
    pub(crate) stated: Arc<StatedRule>,
    pub(crate) failure: RuleFailure,
    /// What the rule read and worked out, the most telling first.
    pub(crate) values: Vec<ValueInRule>,
}

/// A rule as the project file gives it.
#[derive(Debug, PartialEq)]
pub(crate) struct StatedRule {
    pub(crate) condition: String,
    /// The project's own words for a failure.
    pub(crate) message: Option<String>,
    pub(crate) is_about_groups: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleFailure {
    IsFalse,
    DividesByZero,
    Overflows,
    LacksElement,
}

/// A cell that a rule read, or a result that it worked out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ValueInRule {
    /// The cell's table, if it is not in a row that is being checked.
    pub(crate) table: Option<Arc<str>>,
    /// A header, or a part of the condition.
    pub(crate) name: String,
    pub(crate) value: String,
}

impl Wording for FailedRule {
    fn rule(&self) -> Rule {
        Rule::FailedRule
    }

    fn message(&self) -> Text {
        let headline = self.headline();
        if self.values.is_empty() {
            return headline;
        }
        let values = self.listed_values();
        text!("{headline} ({values})", "{headline} ({values})", headline)
    }

    fn cause_key(&self) -> Option<CauseKey<'_>> {
        let stated = &self.stated;
        Some(CauseKey::Name(
            stated.message.as_ref().unwrap_or(&stated.condition),
        ))
    }

    fn cause(&self) -> Option<Text> {
        Some(self.stated.does_not_hold())
    }
}

impl FailedRule {
    fn headline(&self) -> Text {
        let condition = &self.stated.condition;
        match self.failure {
            RuleFailure::IsFalse => self.stated.does_not_hold(),
            RuleFailure::DividesByZero => text!(
                "the rule `{condition}` divides by zero",
                "`{condition}` 규칙을 계산하다가 0으로 나누게 됩니다"
            ),
            RuleFailure::Overflows => text!(
                "the rule `{condition}` overflows: a result is too large",
                "`{condition}` 규칙의 계산 결과가 너무 큽니다"
            ),
            RuleFailure::LacksElement => text!(
                "the rule `{condition}` asks for an element that its list does not have",
                "`{condition}` 규칙이 목록에 없는 항목을 찾습니다"
            ),
        }
    }

    fn listed_values(&self) -> String {
        let mut listed: Vec<String> = Vec::new();
        for value in &self.values {
            let value = value.to_string();
            // A group's own name and result come first. After them, each of its rows is listed,
            // even where two are equal.
            let may_repeat = self.stated.is_about_groups && listed.len() > 1;
            if may_repeat || !listed.contains(&value) {
                listed.push(value);
            }
        }
        if listed.len() > MOST_VALUES_SHOWN {
            listed.truncate(MOST_VALUES_SHOWN);
            listed.push("…".to_owned());
        }
        listed.join(", ")
    }
}

impl StatedRule {
    fn does_not_hold(&self) -> Text {
        let condition = &self.condition;
        match &self.message {
            Some(message) => Text::verbatim(message),
            None => text!(
                "the rule `{condition}` does not hold",
                "`{condition}` 규칙을 만족하지 않습니다"
            ),
        }
    }
}

impl fmt::Display for ValueInRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(table) = &self.table {
            write!(f, "{table}.")?;
        }
        if self.value.is_empty() {
            write!(f, "{} = ∅", self.name)
        } else {
            write!(f, "{} = {}", self.name, quoted(&self.value))
        }
    }
}

/// A rule was given up, because it would take too long.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SlowRule {
    pub(crate) most_visits: u64,
}

impl Wording for SlowRule {
    fn rule(&self) -> Rule {
        Rule::LimitExceeded
    }

    fn message(&self) -> Text {
        let most = self.most_visits;
        text!(
            "this rule visits more than {most} values; use `group_by`, `unique` or a reference in place of searching a whole table for each row",
            "이 규칙이 살펴보는 값이 {most}개를 넘습니다. 행마다 테이블 전체를 찾는 대신 `group_by`, `unique` 또는 참조를 쓰세요"
        )
    }
}
