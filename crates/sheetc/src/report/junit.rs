//! JUnit XML: a suite for each file, a failed case for each error, and a passed one for each sound table.

use std::{collections::BTreeMap, fmt::Write};

use super::{RenderOptions, ReportView, host};
use crate::diagnostic::{FileName, Severity};
use crate::escape::terminal;

/// XML 1.0 has no way to write most control characters, so they are spelt out first.
fn xml(text: &str) -> String {
    quick_xml::escape::escape(terminal(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"))
        .into_owned()
}

#[derive(Default)]
struct Suite {
    cases: Vec<String>,
    failures: usize,
}

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let mut suites: BTreeMap<&FileName, Suite> = BTreeMap::new();
    let entries = host::entries(report);
    for group in &entries {
        let (first, suite) = (
            group.first(),
            suites.entry(&group.first().location.file).or_default(),
        );
        let lines: Vec<String> = host::lines(group, options.language)
            .iter()
            .map(|line| xml(line))
            .collect();
        // A line that began with a sheet's name could begin with a CI command.
        let (rule, details) = (first.rule(), lines.join("\n- "));
        let body = match first.severity {
            Severity::Error => format!(
                "<failure type=\"{rule}\" message=\"{}\">{details}</failure>",
                lines[0]
            ),
            severity => format!("<system-out>{severity}: {details}</system-out>"),
        };
        let (path, place) = (
            xml(&report.repository_path(&first.location.file)),
            xml(&host::place(&first.location)),
        );
        suite
            .cases
            .push(format!("<testcase classname=\"{path}\" name=\"{rule} {place}\" file=\"{path}\">{body}</testcase>"));
        suite.failures += usize::from(first.severity == Severity::Error);
    }
    for table in report.catalog.concrete() {
        let has_error = entries.iter().any(|group| {
            group.first().severity == Severity::Error
                && group.first().table.as_ref() == Some(&table.path)
        });
        if let Some(file) = report
            .catalog
            .data(table.id)
            .parts
            .first()
            .map(|part| &part.grid().file)
            .filter(|_| !has_error)
        {
            suites.entry(file).or_default().cases.push(format!(
                "<testcase classname=\"{}\" name=\"{}\"/>",
                xml(&report.repository_path(file)),
                xml(&table.path)
            ));
        }
    }
    let (tests, failures) = suites.values().fold((0, 0), |(tests, failures), suite| {
        (tests + suite.cases.len(), failures + suite.failures)
    });
    let mut out = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sheetc\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n"
    );
    for (file, Suite { cases, failures }) in suites {
        let (name, tests) = (xml(&report.repository_path(file)), cases.len());
        _ = writeln!(
            out,
            "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n    {}\n  </testsuite>",
            cases.join("\n    ")
        );
    }
    out + "</testsuites>\n"
}
