//! `sheetc explain`.

use super::command::Verdict;
use super::console::Console;
use super::wording::explain as wording;
use crate::diagnostic::{Language, Rule};
use crate::error::{Error, NameKind};
use crate::report::severity_word;

const PAGE_NOTICE: &str = "<!-- Written by `sheetc explain --markdown` from crates/sheetc/src/diagnostic/explanations. -->";

#[derive(clap::Args)]
pub(super) struct ExplainCommand {
    /// The name in a finding's brackets, such as dangling-ref [default: list them all]
    rule: Option<String>,
    /// Print the page of the documentation that explains every rule
    #[arg(long, hide = true, conflicts_with = "rule")]
    markdown: bool,
}

impl ExplainCommand {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let language = console.out.language;
        let answer = match &self.rule {
            Some(name) => wording::section(rule_named(name)?).get(language).to_owned(),
            None if self.markdown => page(language),
            None => list(language),
        };
        console.print(&answer)?;
        Ok(Verdict::Passed)
    }
}

fn rule_named(name: &str) -> Result<Rule, Error> {
    if let Some(rule) = Rule::ALL.iter().find(|rule| rule.name() == name) {
        return Ok(*rule);
    }
    let known: Vec<&str> = Rule::ALL.iter().map(|rule| rule.name()).collect();
    Err(Error::unknown(NameKind::Rule, name, &known))
}

fn list(language: Language) -> String {
    let name_lengths = Rule::ALL.iter().map(|rule| rule.name().len());
    let name_width = name_lengths.max().unwrap_or_default();
    let mut list = String::new();
    for &rule in Rule::ALL {
        list += wording::list_line(rule, name_width).get(language);
    }
    list
}

/// The manual's page of findings: a table of the rules, and then a section for each.
fn page(language: Language) -> String {
    let opening = wording::page_opening();
    let opening = opening.get(language);
    let mut page = format!("{PAGE_NOTICE}\n\n{opening}\n|---|---|---|\n");
    for &rule in Rule::ALL {
        page += &table_row(rule, language);
    }
    for &rule in Rule::ALL {
        page.push('\n');
        page += wording::section(rule).get(language);
    }
    page
}

fn table_row(rule: Rule, language: Language) -> String {
    let name = rule.name();
    let level = severity_word(rule.default_severity());
    let summary = rule.summary();
    format!(
        "| [`{name}`](#{name}) | {} | {} |\n",
        level.get(language),
        summary.get(language)
    )
}

#[cfg(test)]
mod tests {
    use std::{env, fs, path::Path};

    use super::{Language, page};

    #[test]
    fn the_pages_of_findings_are_current() {
        let package =
            env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
        for (language, name) in [
            (Language::English, "findings.md"),
            (Language::Korean, "findings.ko.md"),
        ] {
            let path = Path::new(&package).join("../../docs").join(name);
            if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
                fs::write(&path, page(language)).unwrap();
            }
            assert!(
                fs::read_to_string(path).is_ok_and(|kept| kept == page(language)),
                "docs/{name} is stale; run `INSTA_UPDATE=always cargo test -p sheetc --lib explain`"
            );
        }
    }
}
