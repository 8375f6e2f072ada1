//! The parts of the project file that are not about tables: its format, outputs and lints.

use super::document::{self, FORMAT, Level};
use super::document::{At, Many};
use super::parse::Parsed;
use super::resolve::Resolver;
use super::{Output, SourceText, TargetFilter, naming};
use crate::diagnostic::{Rule, Severity, quoted, text};

impl Resolver<'_> {
    /// Returns whether the files are in a format that this version knows.
    pub(super) fn settings(&mut self, files: &[Parsed]) -> bool {
        let Some((Parsed { source, document }, included)) = files.split_first() else {
            return false;
        };
        for Parsed { source, document } in files {
            if let Some(At { value, span }) = document
                .format
                .as_ref()
                .filter(|format| format.value != FORMAT)
            {
                self.wrong(
                    source.locate(span),
                    text!(
                        "this sheetc reads format {FORMAT}, not {value}; update sheetc",
                        "이 sheetc는 형식 {FORMAT}만 읽습니다(파일: {value}). sheetc를 업데이트하세요"
                    ),
                );
                return false;
            }
        }
        if document.format.is_none() {
            self.wrong(
                source.locate(&(0..0)),
                text!(
                    "the project file must begin with `format = 1`",
                    "프로젝트 파일은 `format = 1`로 시작해야 합니다"
                ),
            );
        }
        for Parsed { source, document } in included {
            let names = document
                .targets
                .names()
                .chain(document.lints.names())
                .map(|name| &name.span);
            for span in names
                .chain(document.include.iter().map(|at| &at.span))
                .chain(document.rust.iter().map(|at| &at.span))
            {
                self.wrong(
                    source.locate(span),
                    text!(
                        "`include`, `[rust]`, `[targets]` and `[lints]` belong in the main project file",
                        "`include`, `[rust]`, `[targets]`, `[lints]`는 주 프로젝트 파일에만 쓸 수 있습니다"
                    ),
                );
            }
        }
        self.output(
            source,
            None,
            document
                .rust
                .as_deref()
                .unwrap_or(&document::WrittenOutput::default()),
        );
        for (name, written) in &document.targets.0 {
            self.output(source, Some(name.value.clone()), written);
        }
        for (name, value) in &document.lints.0 {
            self.lint(source, name, value);
        }
        true
    }

    fn output(
        &mut self,
        source: &SourceText,
        target: Option<String>,
        written: &document::WrittenOutput,
    ) {
        if let Some(name) = &written.name {
            let legal = name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(|c| {
                    c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '_')
                });
            if !legal
                || naming::is_keyword(name)
                || [
                    "core", "std", "alloc", "test", "serde", "self", "super", "crate",
                ]
                .contains(&name.as_str())
            {
                let shown = quoted(name);
                self.wrong(source.locate(&name.span), text!("{shown} cannot name a crate; use lower-case letters, digits, `-` and `_`, and no name that Rust reserves", "{shown}: 크레이트 이름으로 쓸 수 없습니다. 영문 소문자, 숫자, `-`, `_`를 쓰고 Rust 예약어는 피하세요"));
            }
        }
        let out = written.out.as_ref().map(|out| source.file.sibling(out));
        if let Some(written) = written
            .out
            .as_ref()
            .filter(|_| self.schema.outputs.iter().any(|other| other.out == out))
        {
            self.wrong(
                source.locate(&written.span),
                text!(
                    "another crate is already written to this folder",
                    "다른 크레이트가 이미 이 폴더에 생성됩니다"
                ),
            );
        }
        let name = written
            .name
            .as_ref()
            .map_or("catalog", |name| name.as_str())
            .to_owned();
        let storage = written
            .storage
            .or(self.schema.outputs.first().and_then(|all| all.storage));
        self.schema.outputs.push(Output {
            target,
            out,
            name,
            storage,
        });
    }

    fn lint(&mut self, source: &SourceText, name: &At<String>, value: &At<Many<At<String>>>) {
        if name.value == "words" {
            return self
                .schema
                .words
                .extend(value.0.iter().map(|word| word.to_lowercase()));
        }
        let Some(rule) = self.rule_named(source, name, &["words"]) else {
            return;
        };
        let levels = text!(
            "one of `error`, `warning`, `note` and `off`",
            "수준(`error`, `warning`, `note`, `off`)"
        );
        let [level] = &value.0[..] else {
            return self.wrong(
                source.locate(&value.span),
                text!(
                    "a rule takes {levels}",
                    "규칙에는 {levels} 하나를 씁니다",
                    levels
                ),
            );
        };
        let Some(at) = self.one_of(source, level, &Level::ALL.map(Level::word), &levels) else {
            return;
        };
        let level = Level::ALL[at].severity();
        if level == Some(Severity::Error) || self.may_lower(source, name, rule) {
            self.schema.lints.insert(rule, level);
        }
    }

    fn rule_named(
        &mut self,
        source: &SourceText,
        name: &At<String>,
        others: &[&str],
    ) -> Option<Rule> {
        let known: Vec<&str> = Rule::ALL
            .iter()
            .map(|rule| rule.name())
            .chain(others.iter().copied())
            .collect();
        Rule::ALL
            .get(self.one_of(source, name, &known, &text!("the name of a rule", "규칙"))?)
            .copied()
    }

    fn may_lower(&mut self, source: &SourceText, name: &At<String>, rule: Rule) -> bool {
        if !rule.is_sometimes_lowerable() {
            let shown = quoted(name);
            self.wrong(
                source.locate(&name.span),
                text!(
                    "{shown} cannot be lowered or silenced, because it leaves no value to generate",
                    "{shown} 규칙을 어기면 생성할 값이 없으므로 수준을 낮추거나 끌 수 없습니다"
                ),
            );
        }
        rule.is_sometimes_lowerable()
    }

    pub(super) fn allowed(
        &mut self,
        source: &SourceText,
        names: Option<&Many<At<String>>>,
    ) -> Vec<Rule> {
        let names = names.iter().flat_map(|names| &names.0);
        names
            .filter_map(|name| {
                self.rule_named(source, name, &[])
                    .filter(|rule| self.may_lower(source, name, *rule))
            })
            .collect()
    }

    pub(super) fn target_filter(
        &mut self,
        source: &SourceText,
        names: Option<&At<Many<At<String>>>>,
    ) -> TargetFilter {
        let declared: Vec<String> = self
            .schema
            .outputs
            .iter()
            .filter_map(|output| output.target.clone())
            .collect();
        let known: Vec<&str> = declared.iter().map(String::as_str).collect();
        let what = text!(
            "a target that `[targets]` declares",
            "`[targets]`에 선언된 타깃"
        );
        let mut find = |name| Some(declared[self.one_of(source, name, &known, &what)?].clone());
        let found = names.map(|names| names.0.iter().map(&mut find).collect::<Vec<_>>());
        self.targets_in_doubt |= found.iter().flatten().any(Option::is_none);
        TargetFilter(found.map(|found| found.into_iter().flatten().collect()))
    }
}
