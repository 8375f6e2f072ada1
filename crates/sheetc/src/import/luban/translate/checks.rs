//! Luban's validators as the conditions of rules.

use std::ops::Bound;

use crate::import::luban::definitions::{FullName, comma_separated};
use crate::schema::naming::{camel, field_name};

/// How a check is stated in the project file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::import::luban) enum CheckForm {
    /// A type such as `Ref<Item>`.
    Reference,
    /// A rule that stands for a `ref`.
    ReferenceRule,
    /// A column's `min` and `max`.
    Bounds,
    /// The key `file`.
    File,
    Rule,
}

/// A check as it applies to one column of a table.
pub(in crate::import::luban) struct PlacedCheck {
    pub(in crate::import::luban) column: String,
    /// The field that has the validator: the column, or one inside it.
    pub(in crate::import::luban) field: FullName,
    /// What it is as a rule, which also tells it from the table's other checks.
    pub(in crate::import::luban) condition: String,
    pub(in crate::import::luban) form: CheckForm,
    pub(in crate::import::luban) is_warning: bool,
}

/// A check of something inside a value.
#[derive(Clone)]
pub(super) struct Check {
    pub(super) field: FullName,
    /// As Luban spells it, such as `range=[1,10]`.
    pub(super) validator: String,
    pub(super) form: CheckForm,
    pub(super) test: Test,
    /// The way to what is tested, from the inside out.
    pub(super) path: Vec<Step>,
}

#[derive(Clone)]
pub(super) enum Step {
    /// By its name in Rust.
    Field(String),
    Variant(String),
    Elements,
    Keys,
    Values,
    /// Into an `Option`.
    Present,
}

#[derive(Clone)]
pub(super) enum Test {
    Range(Interval),
    Size(Interval),
    /// The literals of numbers or texts.
    OneOf(Vec<String>),
    NameOneOf(Vec<String>),
    /// Not this literal.
    Not(&'static str),
    IsSome,
    /// No two elements are the same, or have the same value in a field.
    Distinct {
        field: Option<String>,
    },
    /// It is one of the keys that some expressions list, or else the literal for none.
    Key {
        lists: Vec<String>,
        none: Option<&'static str>,
    },
    FileExists,
}

impl Check {
    /// The condition of a rule, for a column with this name in Rust.
    pub(super) fn condition(&self, column: &str) -> String {
        let mut subject = column.to_owned();
        let mut opened = String::new();
        let mut depth = 0;
        for step in self.path.iter().rev() {
            let method = match step {
                Step::Field(name) => {
                    subject = format!("{subject}.{name}");
                    continue;
                }
                Step::Variant(name) => format!("{}.is_none_or", camel(name)),
                Step::Elements => "all".to_owned(),
                Step::Keys => "keys().all".to_owned(),
                Step::Values => "values().all".to_owned(),
                Step::Present => "is_none_or".to_owned(),
            };
            depth += 1;
            let inner = format!("it{depth}");
            opened.push_str(&format!("{subject}.{method}(|{inner}| "));
            subject = inner;
        }
        format!("{opened}{}{}", self.test.of(&subject), ")".repeat(depth))
    }

    /// Its interval, if a column's own `min` and `max` can state it.
    pub(super) fn as_bounds(&self) -> Option<&Interval> {
        let is_reached =
            |step: &Step| matches!(step, Step::Elements | Step::Values | Step::Present);
        match &self.test {
            Test::Range(interval) if interval.is_closed() && self.path.iter().all(is_reached) => {
                Some(interval)
            }
            _ => None,
        }
    }
}

impl Test {
    fn of(&self, subject: &str) -> String {
        match self {
            Self::Range(interval) => interval.holds(subject),
            Self::Size(interval) => interval.holds(&format!("{subject}.len()")),
            Self::OneOf(values) => format!("[{}].contains({subject})", values.join(", ")),
            Self::NameOneOf(names) => format!("[{}].contains({subject}.name())", names.join(", ")),
            Self::Not(literal) => format!("{subject} != {literal}"),
            Self::IsSome => format!("{subject}.is_some()"),
            Self::Distinct { field } => {
                let field = field.as_ref().map(|name| format!(".{}", field_name(name)));
                let field = field.unwrap_or_default();
                format!(
                    "{subject}.all(|one| {subject}.count(|other| other{field} == one{field}) == 1)"
                )
            }
            Self::Key { lists, none } => {
                let is_none = none.iter().map(|none| format!("{subject} == {none}"));
                let is_listed = lists
                    .iter()
                    .map(|list| format!("{list}.contains({subject})"));
                is_none.chain(is_listed).collect::<Vec<_>>().join(" || ")
            }
            Self::FileExists => format!("file({subject})"),
        }
    }
}

/// The members of a `set`, as the literals of texts.
pub(super) fn text_literals(set: &str) -> Vec<String> {
    let members = comma_separated(set).into_iter();
    members.map(|member| format!("{member:?}")).collect()
}

/// `10`, `[1,10)` or `(0,]`.
#[derive(Clone)]
pub(super) struct Interval {
    pub(super) low: Bound<String>,
    pub(super) high: Bound<String>,
}

impl Interval {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (low, high) = text.split_once(',').unwrap_or((text, text));
        Some(Self {
            low: bound(low.trim_start_matches(['[', '(']), low.starts_with('('))?,
            high: bound(high.trim_end_matches([']', ')']), high.ends_with(')'))?,
        })
    }

    fn is_closed(&self) -> bool {
        !matches!(self.low, Bound::Excluded(_)) && !matches!(self.high, Bound::Excluded(_))
    }

    fn holds(&self, subject: &str) -> String {
        let low = match &self.low {
            Bound::Included(low) => Some(format!("{subject} >= {low}")),
            Bound::Excluded(low) => Some(format!("{subject} > {low}")),
            Bound::Unbounded => None,
        };
        let high = match &self.high {
            Bound::Included(high) => Some(format!("{subject} <= {high}")),
            Bound::Excluded(high) => Some(format!("{subject} < {high}")),
            Bound::Unbounded => None,
        };
        match (low, high) {
            (Some(low), Some(high)) => format!("{low} && {high}"),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => "true".to_owned(),
        }
    }
}

fn bound(number: &str, is_open: bool) -> Option<Bound<String>> {
    let number = number.trim();
    if number.is_empty() {
        return Some(Bound::Unbounded);
    }
    number.parse::<f64>().ok()?;
    Some(if is_open {
        Bound::Excluded(number.to_owned())
    } else {
        Bound::Included(number.to_owned())
    })
}
