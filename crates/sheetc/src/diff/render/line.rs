//! A change as one line for people. Nothing here is escaped yet.

use crate::diagnostic::{Language, Text};
use crate::diff::change::{ChangeKind, ColumnValue, ProjectChange, Referrers, ReferringRow};
use crate::diff::model::Diff;
use crate::diff::wording;
use crate::escape::cut;

/// The most characters of a value or a name.
pub(super) const LONGEST_VALUE: usize = 80;
/// The most characters of any one cell of a line.
const LONGEST_CELL: usize = 400;
/// Where two texts start with more equal characters than this, their difference might be cut off.
const LONGEST_EQUAL_START: usize = LONGEST_VALUE / 2;
/// Such texts are shown from so many characters before they differ.
const CONTEXT_BEFORE_DIFFERENCE: usize = LONGEST_VALUE / 4;
/// Other percentages would show as 0 or as a long row of digits, so they get an exponent.
const PLAIN_PERCENTAGES: std::ops::Range<f64> = 0.1..1e9;
const MOST_REFERRERS: usize = 3;

/// All but `owner` and `what` may be empty.
pub(super) struct ChangeLine {
    pub(super) kind: ChangeKind,
    pub(super) breaking: bool,
    /// The table or the type.
    owner: String,
    /// Such as "row removed (breaking)".
    pub(super) what: String,
    /// The row's key and the column, or the field or the variant.
    pub(super) subject: String,
    pub(super) value: String,
    pub(super) location: String,
    pub(super) referrers: String,
}

impl ChangeLine {
    fn new(change: &ProjectChange, language: Language) -> Self {
        let mut what = wording::what_happened(change.kind);
        if change.breaking {
            what = wording::breaking(&what);
        }
        let location = change.location.as_ref().map(ToString::to_string);
        Self {
            kind: change.kind,
            breaking: change.breaking,
            owner: cut(&change.owner, LONGEST_VALUE),
            what: what.get(language).to_owned(),
            subject: cut(&subject(change), LONGEST_CELL),
            value: cut(&value(change, language), LONGEST_CELL),
            location: cut(&location.unwrap_or_default(), LONGEST_CELL),
            referrers: cut(referrers(&change.referrers).get(language), LONGEST_CELL),
        }
    }

    /// One for each of [`wording::headings`].
    pub(super) fn cells(&self) -> [&str; 5] {
        [
            &self.what,
            &self.subject,
            &self.value,
            &self.location,
            &self.referrers,
        ]
    }
}

/// At most `most` changes, in order. Breaking ones get room first, and then those to the schema.
/// Those to unread cells get it last.
pub(super) fn choose(diff: &Diff, most: usize, language: Language) -> Vec<ChangeLine> {
    let mut chosen: Vec<(usize, &ProjectChange)> = diff.changes.iter().enumerate().collect();
    chosen.sort_by_key(|(_, change)| {
        (
            !change.breaking,
            change.kind.is_unread(),
            change.row.is_some(),
        )
    });
    chosen.truncate(most);
    chosen.sort_by_key(|(position, _)| *position);
    chosen
        .into_iter()
        .map(|(_, change)| ChangeLine::new(change, language))
        .collect()
}

/// Each table or type, with its lines.
pub(super) fn by_owner(lines: &[ChangeLine]) -> impl Iterator<Item = (&str, &[ChangeLine])> {
    let runs = lines.chunk_by(|a, b| a.owner == b.owner);
    runs.map(|lines| (lines[0].owner.as_str(), lines))
}

fn key(key: &[ColumnValue]) -> String {
    let values: Vec<&str> = key.iter().map(|part| part.value.as_str()).collect();
    cut(&values.join(", "), LONGEST_VALUE)
}

fn subject(change: &ProjectChange) -> String {
    let key = key(&change.key);
    let member = change.member.as_deref().unwrap_or_default();
    if key.is_empty() || member.is_empty() {
        return key + member;
    }
    format!("{key} · {member}")
}

fn value(change: &ProjectChange, language: Language) -> String {
    let old = change.old.as_deref();
    let new = change.new.as_deref();
    // A table that gains or loses its key goes from or to nothing, and that is shown too.
    if (old.is_some() && new.is_some()) || change.kind == ChangeKind::KeyChanged {
        let arrow = old_to_new(old.unwrap_or_default(), new.unwrap_or_default(), language);
        return match change.percent {
            Some(percent) => format!("{arrow} ({})", percentage(percent)),
            None => arrow,
        };
    }
    match old.or(new) {
        Some(only) => only.to_owned(),
        None => rest_of_row(change),
    }
}

/// The filled columns of an added or removed row, less its key.
fn rest_of_row(change: &ProjectChange) -> String {
    let columns: Vec<String> = change
        .values
        .iter()
        .filter(|cell| !cell.value.is_empty() && !change.key.contains(cell))
        .map(|cell| format!("{} = {}", cell.column, cut(&cell.value, LONGEST_VALUE)))
        .collect();
    columns.join("; ")
}

fn old_to_new(old: &str, new: &str, language: Language) -> String {
    let pairs = old.chars().zip(new.chars());
    let equal_start = pairs.take_while(|(old, new)| old == new).count();
    if equal_start > LONGEST_EQUAL_START {
        let skipped = equal_start - CONTEXT_BEFORE_DIFFERENCE;
        return format!("…{} → …{}", after(old, skipped), after(new, skipped));
    }
    format!("{} → {}", visible(old, language), visible(new, language))
}

fn after(text: &str, skipped: usize) -> String {
    let rest: String = text.chars().skip(skipped).collect();
    cut(&rest, LONGEST_VALUE)
}

/// A value in a form in which emptiness and spaces at its ends can be seen.
fn visible(value: &str, language: Language) -> String {
    let value = cut(value, LONGEST_VALUE);
    if value.is_empty() {
        wording::empty_value().get(language).to_owned()
    } else if value.trim() != value {
        format!("\"{value}\"")
    } else {
        value
    }
}

fn percentage(percent: f64) -> String {
    if PLAIN_PERCENTAGES.contains(&percent.abs()) {
        format!("{percent:+.1}%").replace(".0%", "%")
    } else {
        format!("{percent:+.1e}%")
    }
}

fn referrers(referrers: &Referrers) -> Text {
    let first = referrers.first.iter().take(MOST_REFERRERS);
    let named: Vec<String> = first.map(|row| referrer(row)).collect();
    let named = named.join("; ");
    match referrers.count.saturating_sub(MOST_REFERRERS) {
        0 => Text::verbatim(named),
        more => wording::and_more_rows(&named, more),
    }
}

fn referrer(row: &ReferringRow) -> String {
    if row.key.is_empty() {
        format!("{} ({})", row.table, row.location)
    } else {
        format!("{} {}", row.table, key(&row.key))
    }
}
