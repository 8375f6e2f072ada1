//! Gives `unknown-column` and `unknown-variant` the line that would declare what they found.

use std::collections::HashMap;
use std::sync::Arc;

use super::new_columns::new_columns;
use super::new_variants::{OutgrownEnum, outgrown_enums};
use super::proposed_types::standing_alone;
use super::stand_ins::StandIns;
use crate::diagnostic::{Finding, LineToPaste, Location, PastePlace, Rule};
use crate::pipeline::Analysis;
use crate::schema::{Item, column_line};

/// A longer `values` is not repeated whole, because it would drown the message.
const MOST_VALUES_REPEATED: usize = 8;

/// What tells a finding from the others of a check.
#[derive(PartialEq, Eq, Hash)]
struct Subject {
    location: Location,
    /// The table that lacks a column, or the value that an enum lacks.
    name: String,
}

impl Subject {
    fn of(finding: &Finding) -> Option<Self> {
        let name = match finding.rule {
            Rule::UnknownColumn => finding.table.as_deref()?,
            Rule::UnknownVariant => finding.value()?,
            _ => return None,
        };
        Some(Self {
            location: finding.location.clone(),
            name: name.to_owned(),
        })
    }
}

type Lines = HashMap<Subject, Arc<LineToPaste>>;

pub(crate) fn add_lines_to_paste(analysis: &mut Analysis) {
    if analysis.catalog.schema.inferred {
        return;
    }
    let mut lines = column_lines(analysis);
    for outgrown in outgrown_enums(analysis) {
        add_variant_lines(&outgrown, &mut lines);
    }
    if lines.is_empty() {
        return;
    }
    for finding in &mut analysis.findings {
        finding.line_to_paste = Subject::of(finding).and_then(|it| lines.get(&it).cloned());
    }
}

fn column_lines(analysis: &Analysis) -> Lines {
    let mut columns = new_columns(analysis);
    columns.retain(|column| column.header_meant().is_none());
    let mut lines = Lines::new();
    if columns.is_empty() {
        return lines;
    }
    let mut stand_ins = StandIns::new();
    let files: Vec<_> = columns.iter().map(|it| stand_ins.add_column(it)).collect();
    let inferred = stand_ins.infer();

    // A band of which nothing is read has one finding for several columns.
    let mut by_subject: HashMap<Subject, (&Item, Vec<String>)> = HashMap::new();
    for (column, file) in columns.iter().zip(&files) {
        let written = standing_alone(&inferred.declaration(file, column), &inferred.document);
        let line = column_line(&column.name, &written);
        for place in &column.places {
            let subject = Subject {
                location: place.reported_at.clone(),
                name: place.reader.path.to_string(),
            };
            let (_, own) = by_subject
                .entry(subject)
                .or_insert((&column.table.item, Vec::new()));
            if !own.contains(&line) {
                own.push(line.clone());
            }
        }
    }
    for (subject, (table, own)) in by_subject {
        lines.insert(
            subject,
            to_paste(own.join("\n"), PastePlace::AmongColumns, table),
        );
    }
    lines
}

fn add_variant_lines(outgrown: &OutgrownEnum<'_>, lines: &mut Lines) {
    let item = &outgrown.definition.item;
    let entries = outgrown.new_entries();
    let whole = whole_values(outgrown, &entries);
    let whole = whole.map(|line| to_paste(line, PastePlace::InPlaceOfValues, item));
    for (value, entry) in outgrown.new_values().zip(entries) {
        let line = whole.clone();
        let line = line.unwrap_or_else(|| to_paste(entry, PastePlace::AmongValues, item));
        for subject in value.findings.iter().filter_map(|it| Subject::of(it)) {
            lines.insert(subject, line.clone());
        }
    }
}

/// An enum's `values` with the new entries after its own, unless that is long.
fn whole_values(outgrown: &OutgrownEnum<'_>, new_entries: &[String]) -> Option<String> {
    let variants = &outgrown.definition.variants;
    if variants.len() + new_entries.len() > MOST_VALUES_REPEATED {
        return None;
    }
    let own = variants
        .iter()
        .map(|it| outgrown.entry(&it.name, it.number));
    let entries: Vec<String> = own.chain(new_entries.iter().cloned()).collect();
    let entries = entries.join(", ");
    Some(if outgrown.definition.numbered {
        format!("values = {{ {entries} }}")
    } else {
        format!("values = [{entries}]")
    })
}

fn to_paste(line: String, place: PastePlace, owner: &Item) -> Arc<LineToPaste> {
    Arc::new(LineToPaste {
        line,
        place,
        owner: owner.name.to_string(),
        declared_at: owner.at.clone(),
    })
}
