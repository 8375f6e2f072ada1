//! The terminal report, which shows a cell in its row as rustc shows source.
//!
//! Every line starts with words of ours, so a cell can never begin one with a CI command.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::group::{Group, grouped};
use super::{RenderOptions, ReportView, snippet};
use crate::diagnostic::{Finding, Location, Rule, Severity, Text, quoted};
use crate::escape::terminal;

const MOST_RELATED: usize = 3;

struct Printer<'a> {
    report: &'a ReportView<'a>,
    options: RenderOptions,
    out: String,
}

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let mut printer = Printer {
        report,
        options,
        out: String::new(),
    };
    let mut groups = grouped(report.findings);
    groups.retain(|group| !options.hide_notes || group.first().severity > Severity::Note);
    // A terminal shows the end of the output, so that is where the errors go.
    groups.sort_by_key(|group| group.first().severity);
    groups.iter().for_each(|group| printer.entry(group));
    let (bold, summary) = (
        printer.style(Style::new().bold()),
        printer.say(&report.summary.sentence()),
    );
    format!("{}{bold}{summary}{bold:#}\n", printer.out)
}

impl Printer<'_> {
    fn style(&self, style: Style) -> Style {
        self.options.style(style)
    }

    fn say(&self, text: &Text) -> String {
        terminal(text.get(self.options.language)).into_owned()
    }

    fn entry(&mut self, group: &Group<'_>) {
        let finding = group.first();
        let color = match finding.severity {
            Severity::Error => AnsiColor::Red,
            Severity::Warning => AnsiColor::Yellow,
            Severity::Note => AnsiColor::Green,
        };
        let (level, bold, frame) = (
            self.style(color.on_default().bold()),
            self.style(Style::new().bold()),
            self.style(AnsiColor::Blue.on_default().bold()),
        );
        let snippet = snippet::of(self.report.catalog, finding);
        let numbers = snippet
            .iter()
            .flat_map(|snippet| &snippet.lines)
            .filter_map(|(number, _)| *number);
        let width = numbers.max().unwrap_or(1).to_string().len() + 1;
        let (word, rule, headline) = (
            self.say(&finding.severity.word()),
            finding.rule(),
            self.say(&group.headline()),
        );
        let mut out = format!("{level}{word}[{rule}]{level:#}{bold}: {headline}{bold:#}\n");
        writeln!(
            out,
            "{:width$}{frame}-->{frame:#} {}",
            "",
            terminal(&finding.location.to_string())
        )
        .ok();
        let mut advice = finding.advice().map(|advice| self.say(&advice));
        if let Some(snippet) = &snippet {
            for (number, line) in &snippet.lines {
                writeln!(
                    out,
                    "{frame}{:>width$} |{frame:#} {}",
                    number.map(|number| number.to_string()).unwrap_or_default(),
                    line.trim_end()
                )
                .ok();
            }
            let marks = format!("{} {}", snippet.marks, advice.take().unwrap_or_default());
            writeln!(
                out,
                "{frame}{:width$} |{frame:#} {level}{}{level:#}",
                "",
                marks.trim_end()
            )
            .ok();
        }
        let others = if group.0.len() > 1 {
            self.members(group)
        } else {
            self.related(finding)
        };
        for note in advice.into_iter().chain(others) {
            writeln!(out, "{frame}{:width$} ={frame:#} {note}", "").ok();
        }
        self.out.extend([&out, "\n"]);
    }

    fn related(&self, finding: &Finding) -> Vec<String> {
        let own = &finding.location;
        let is_marked = |other: &Location| {
            finding.rule == Rule::FailedRule
                && (&other.file, &other.sheet, other.cell.map(|cell| cell.row))
                    == (&own.file, &own.sheet, own.cell.map(|cell| cell.row))
        };
        let others = finding
            .related
            .iter()
            .filter(|related| !is_marked(&related.location))
            .take(MOST_RELATED);
        others
            .map(|related| {
                format!(
                    "{}: {}",
                    terminal(&related.location.to_string()),
                    self.say(&related.relation.text())
                )
            })
            .collect()
    }

    fn members(&self, group: &Group<'_>) -> Vec<String> {
        let ((listed, rest), first) = (group.listed(), &group.first().location);
        let line = |member: &&Finding| {
            let at = &member.location;
            let place = at
                .cell
                .filter(|_| (&at.file, &at.sheet) == (&first.file, &first.sheet))
                .map_or_else(|| at.to_string(), |cell| cell.to_string());
            // A message that names no value, or explains more than the headline, is worth its length.
            let brief = member.value().filter(|_| {
                member.related.is_empty()
                    && matches!(
                        member.rule,
                        Rule::DanglingRef
                            | Rule::UnreferencedRow
                            | Rule::SkippedRow
                            | Rule::UnknownVariant
                    )
            });
            let what = brief.map_or_else(
                || self.say(member.message.text()),
                |value| terminal(&quoted(value).to_string()).into_owned(),
            );
            format!(
                "{}: {what}{}",
                terminal(&place),
                member
                    .advice()
                    .map(|advice| format!("; {}", self.say(&advice)))
                    .unwrap_or_default()
            )
        };
        listed
            .iter()
            .map(line)
            .chain(rest.map(|rest| self.say(&rest)))
            .collect()
    }
}
