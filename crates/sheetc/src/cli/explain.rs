//! `sheetc explain`.

use super::{Console, Verdict};
use crate::diagnostic::{Language, Rule, text};
use crate::error::{Error, NameKind};

#[derive(clap::Args)]
pub(super) struct Explain {
    /// The name in a finding's brackets, such as dangling-ref [default: list them all]
    rule: Option<String>,
    /// Print the page of the documentation that explains every rule
    #[arg(long, hide = true, conflicts_with = "rule")]
    markdown: bool,
}

impl Explain {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let language = console.out.language;
        console.print(&match &self.rule {
            Some(name) => section(named(name)?, language),
            None if self.markdown => page(language),
            None => list(language),
        })?;
        Ok(Verdict::Passed)
    }
}

fn named(name: &str) -> Result<Rule, Error> {
    Rule::ALL
        .iter()
        .copied()
        .find(|rule| rule.name() == name)
        .ok_or_else(|| {
            let known: Vec<&str> = Rule::ALL.iter().map(|rule| rule.name()).collect();
            Error::unknown(NameKind::Rule, name, &known)
        })
}

fn list(language: Language) -> String {
    let width = Rule::ALL
        .iter()
        .map(|rule| rule.name().len())
        .max()
        .unwrap_or_default();
    let line = |rule: &Rule| {
        let (name, level, summary) = (rule.name(), rule.default_severity().word(), rule.summary());
        // The Korean levels are all of one width already.
        let line = text!(
            "{name:width$}  {level:7}  {summary}\n",
            "{name:width$}  {level}  {summary}\n",
            level,
            summary
        );
        line.get(language).to_owned()
    };
    Rule::ALL.iter().map(line).collect()
}

fn section(rule: Rule, language: Language) -> String {
    let (name, level) = (rule.name(), rule.default_severity().word());
    let (summary, explanation) = (rule.summary(), rule.explanation());
    let section = text!(
        "## {name}\n\n{summary} Default level: {level}.\n\n{explanation}\n",
        "## {name}\n\n{summary} 기본 수준: {level}.\n\n{explanation}\n",
        summary,
        level,
        explanation
    );
    section.get(language).to_owned()
}

fn page(language: Language) -> String {
    let opening = text!(
        "# Findings\n\n[한국어](findings.ko.md) · [Guide for designers](designers.md)\n\n\
         `sheetc explain RULE` prints the same text. [Lints](project-file.md#lints) change a rule's level.\n\n\
         | Rule | Level | Meaning |",
        "# 검사 규칙\n\n[English](findings.md) · [기획자 가이드](designers.ko.md)\n\n\
         `sheetc explain 규칙 --lang ko`로도 볼 수 있습니다. 규칙의 수준은 [`[lints]`](project-file.md#lints)에서 바꿉니다.\n\n\
         | 규칙 | 수준 | 의미 |"
    );
    let mut page = format!(
        "<!-- Written by `sheetc explain --markdown` from crates/sheetc/src/diagnostic/explanations. -->\n\n{}\n|---|---|---|\n",
        opening.get(language)
    );
    page.extend(Rule::ALL.iter().map(|rule| {
        let (name, level, summary) = (rule.name(), rule.default_severity().word(), rule.summary());
        format!(
            "| [`{name}`](#{name}) | {} | {} |\n",
            level.get(language),
            summary.get(language)
        )
    }));
    page.extend(
        Rule::ALL
            .iter()
            .map(|rule| format!("\n{}", section(*rule, language))),
    );
    page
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
