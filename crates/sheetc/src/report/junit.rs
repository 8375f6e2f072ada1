//! JUnit XML: a suite for each file, a failed case for each error, and a passed one for each sound table.

use std::collections::{BTreeMap, HashSet};

use super::group::FindingGroup;
use super::host;
use super::view::ReportView;
use crate::diagnostic::{FileName, Language, Severity};
use crate::escape::terminal;
use crate::presentation::RenderOptions;

#[derive(Default)]
struct TestSuite {
    /// Each is a `<testcase>` element.
    cases: Vec<String>,
    failures: usize,
}

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let suites = suites(report, options.language);
    let tests: usize = suites.values().map(|suite| suite.cases.len()).sum();
    let failures: usize = suites.values().map(|suite| suite.failures).sum();

    let mut out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
    out += &format!("<testsuites {}>\n", attributes("sheetc", tests, failures));
    for (file, suite) in suites {
        let name = xml(&report.repository_path(file));
        let attributes = attributes(&name, suite.cases.len(), suite.failures);
        out += &format!("  <testsuite {attributes}>\n");
        for case in suite.cases {
            out += &format!("    {case}\n");
        }
        out += "  </testsuite>\n";
    }
    out + "</testsuites>\n"
}

fn attributes(name: &str, tests: usize, failures: usize) -> String {
    format!(r#"name="{name}" tests="{tests}" failures="{failures}" errors="0""#)
}

fn suites<'a>(report: &ReportView<'a>, language: Language) -> BTreeMap<&'a FileName, TestSuite> {
    let mut suites: BTreeMap<&FileName, TestSuite> = BTreeMap::new();
    let mut failed_tables = HashSet::new();
    for group in host::groups_by_urgency(report.findings) {
        let first = group.first();
        let suite = suites.entry(&first.location.file).or_default();
        suite.cases.push(case_of_findings(report, &group, language));
        if first.severity == Severity::Error {
            suite.failures += 1;
            failed_tables.extend(&first.table);
        }
    }
    for table in report.catalog.concrete() {
        if !failed_tables.contains(&table.path)
            && let Some(part) = report.catalog.data(table.id).parts.first()
        {
            let file = &part.grid().file;
            let case = passed_case(&report.repository_path(file), &table.path);
            suites.entry(file).or_default().cases.push(case);
        }
    }
    suites
}

fn case_of_findings(
    report: &ReportView<'_>,
    group: &FindingGroup<'_>,
    language: Language,
) -> String {
    let first = group.first();
    let rule = first.rule();
    let lines: Vec<String> = host::lines(group, language)
        .iter()
        .map(|line| xml(line))
        .collect();
    let headline = &lines[0];
    // Without the dash, a line would begin with a sheet's name, which could be a CI command.
    let details = lines.join("\n- ");
    let body = match first.severity {
        Severity::Error => {
            format!(r#"<failure type="{rule}" message="{headline}">{details}</failure>"#)
        }
        severity => format!("<system-out>{severity}: {details}</system-out>"),
    };
    let path = xml(&report.repository_path(&first.location.file));
    let place = xml(&host::place(&first.location));
    format!(r#"<testcase classname="{path}" name="{rule} {place}" file="{path}">{body}</testcase>"#)
}

fn passed_case(path: &str, table: &str) -> String {
    let path = xml(path);
    let table = xml(table);
    format!(r#"<testcase classname="{path}" name="{table}"/>"#)
}

/// XML 1.0 has no way to write most control characters, so they are spelt out first.
fn xml(text: &str) -> String {
    const NOT_IN_XML: [char; 2] = ['\u{FFFE}', '\u{FFFF}'];
    let text = terminal(text).replace(NOT_IN_XML, "\u{FFFD}");
    quick_xml::escape::escape(text).into_owned()
}
