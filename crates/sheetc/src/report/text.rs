//! The terminal report, which shows a cell in its row as rustc shows source.
//!
//! Every line starts with words of ours, so a cell can never begin one with a CI command.

use anstyle::{AnsiColor, Style};

use super::coverage::Coverage;
use super::group::{FindingGroup, grouped};
use super::snippet::{self, Snippet};
use super::view::ReportView;
use super::wording;
use crate::diagnostic::{Finding, Location, Rule, Severity, Text, quoted};
use crate::escape::terminal;
use crate::presentation::RenderOptions;

/// Of the other places that one finding involves.
const MOST_RELATED: usize = 3;

/// The messages of these rules say no more than their group's headline and their value do.
const VALUE_IS_ENOUGH: [Rule; 5] = [
    Rule::UnknownColumn,
    Rule::DanglingRef,
    Rule::UnreferencedRow,
    Rule::SkippedRow,
    Rule::UnknownVariant,
];

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let mut groups = grouped(report.findings);
    if options.hide_notes {
        groups.retain(|group| group.first().severity > Severity::Note);
    }
    // A terminal shows the end of the output, so that is where the errors go.
    groups.sort_by_key(|group| group.first().severity);

    let mut out = String::new();
    for group in &groups {
        let snippet = snippet::of(report.catalog, group.first());
        out += &paragraph(group, snippet.as_ref(), options);
        out.push('\n');
    }
    let coverage = Coverage::by_language(report.catalog);
    if !coverage.is_empty() {
        out += &say(&wording::coverage::line(&coverage), options);
        out.push('\n');
    }
    let bold = options.style(Style::new().bold());
    let totals = say(&wording::totals(report.summary), options);
    out + &format!("{bold}{totals}{bold:#}\n")
}

fn paragraph(
    group: &FindingGroup<'_>,
    snippet: Option<&Snippet>,
    options: RenderOptions,
) -> String {
    let first = group.first();
    let margin = Margin::new(snippet, options);
    let advice = wording::advice(first).map(|advice| say(&advice, options));

    let mut out = heading(group, options);
    out += &margin.arrow(&place(&first.location));
    if let Some(snippet) = snippet {
        for line in &snippet.lines {
            out += &margin.bar(line.number, line.text.trim_end());
        }
        let style = severity_style(first.severity, options);
        let marks = format!("{} {}", snippet.marks, advice.unwrap_or_default());
        out += &margin.bar(None, &format!("{style}{}{style:#}", marks.trim_end()));
    } else if let Some(advice) = advice {
        out += &margin.note(&advice);
    }

    let notes = if group.is_single() {
        related_places(first, options)
    } else {
        members(group, options)
    };
    for note in notes {
        out += &margin.note(&note);
    }
    for declaration in group.declarations() {
        out += &margin.note(&say(&declaration, options));
    }
    out
}

fn heading(group: &FindingGroup<'_>, options: RenderOptions) -> String {
    let first = group.first();
    let style = severity_style(first.severity, options);
    let bold = options.style(Style::new().bold());
    let level = say(&wording::severity_word(first.severity), options);
    let rule = first.rule();
    let headline = say(&group.headline(), options);
    format!("{style}{level}[{rule}]{style:#}{bold}: {headline}{bold:#}\n")
}

fn related_places(finding: &Finding, options: RenderOptions) -> Vec<String> {
    finding
        .related
        .iter()
        .filter(|related| !is_marked_in_snippet(finding, &related.location))
        .take(MOST_RELATED)
        .map(|related| {
            let relation = say(&related.relation.text(), options);
            format!("{}: {relation}", place(&related.location))
        })
        .collect()
}

/// The cells that a failed rule read in its own row are underlined, which says enough.
fn is_marked_in_snippet(finding: &Finding, other: &Location) -> bool {
    let own = &finding.location;
    let is_same_row = own.cell.map(|cell| cell.row) == other.cell.map(|cell| cell.row);
    finding.rule == Rule::FailedRule && is_same_sheet(own, other) && is_same_row
}

fn members(group: &FindingGroup<'_>, options: RenderOptions) -> Vec<String> {
    let first = &group.first().location;
    let is_uniform = group.is_uniform();
    let named = group.named_members();
    let mut lines = Vec::new();
    for alike in &named.lines {
        let places = alike.places(|location| place_beside(location, first));
        let places = say(&places, options);
        if is_uniform {
            lines.push(places);
        } else {
            lines.push(format!("{places}: {}", member(alike.first(), options)));
        }
    }
    if let Some(rest) = &named.rest {
        lines.push(say(rest, options));
    }
    lines
}

/// A place in a group whose first member is at `first`. A comma parts it from the next, so it has none.
fn place_beside(location: &Location, first: &Location) -> String {
    match location.cell {
        Some(cell) if is_same_sheet(location, first) => cell.to_string(),
        _ => location.to_string().replace(", ", " "),
    }
}

/// What one member of a group adds to the headline.
fn member(finding: &Finding, options: RenderOptions) -> String {
    let is_brief = VALUE_IS_ENOUGH.contains(&finding.rule) && finding.related.is_empty();
    let what = match finding.value() {
        Some(value) if is_brief => terminal(&quoted(value).to_string()).into_owned(),
        _ => without_cause(finding, options),
    };
    match wording::advice(finding) {
        Some(advice) => format!("{what}; {}", say(&advice, options)),
        None => what,
    }
}

/// A finding's message, less any ending that only repeats its group's headline.
fn without_cause(finding: &Finding, options: RenderOptions) -> String {
    let message = say(finding.message.text(), options);
    let cause = finding.message.cause().unwrap_or_default();
    let ending = format!(": {}", say(&cause, options));
    message.strip_suffix(&ending).unwrap_or(&message).to_owned()
}

fn is_same_sheet(a: &Location, b: &Location) -> bool {
    a.file == b.file && a.sheet == b.sheet
}

fn place(location: &Location) -> String {
    terminal(&location.to_string()).into_owned()
}

fn say(text: &Text, options: RenderOptions) -> String {
    terminal(text.get(options.language)).into_owned()
}

fn severity_style(severity: Severity, options: RenderOptions) -> Style {
    let color = match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Note => AnsiColor::Green,
    };
    options.style(color.on_default().bold())
}

/// The left edge of a paragraph, which has room for its row numbers. Each method gives a whole line.
struct Margin {
    width: usize,
    style: Style,
}

impl Margin {
    fn new(snippet: Option<&Snippet>, options: RenderOptions) -> Self {
        let lines = snippet.iter().flat_map(|snippet| &snippet.lines);
        let largest = lines.filter_map(|line| line.number).max().unwrap_or(1);
        Self {
            width: largest.to_string().len() + 1,
            style: options.style(AnsiColor::Blue.on_default().bold()),
        }
    }

    fn arrow(&self, text: &str) -> String {
        let Self { width, style } = self;
        format!("{:width$}{style}-->{style:#} {text}\n", "")
    }

    fn bar(&self, number: Option<u32>, text: &str) -> String {
        let Self { width, style } = self;
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        format!("{style}{number:>width$} |{style:#} {text}\n")
    }

    fn note(&self, text: &str) -> String {
        let Self { width, style } = self;
        format!("{style}{:width$} ={style:#} {text}\n", "")
    }
}
