//! `[lints]` and `allow`: the levels of the rules.

use std::collections::BTreeMap;

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::{NameList, SettingMistake};
use crate::diagnostic::{Rule, Severity};
use crate::schema::document::{At, Level, Many};
use crate::schema::parse::ParsedFile;
use crate::schema::source_text::SourceText;

/// The one key of `[lints]` that is not a rule.
const WORDS_KEY: &str = "words";

#[derive(Default)]
pub(super) struct Lints {
    /// `None` is off.
    pub(super) levels: BTreeMap<Rule, Option<Severity>>,
    /// In lower case.
    pub(super) words: Vec<String>,
}

pub(super) fn resolve_lints(main: &ParsedFile, findings: &mut SchemaFindings) -> Lints {
    let source = &main.source;
    let mut lints = Lints::default();
    for (name, value) in &main.document.lints.0 {
        if name.value == WORDS_KEY {
            let words = value.0.iter().map(|word| word.to_lowercase());
            lints.words.extend(words);
            continue;
        }
        let Some(rule) = rule_named(name, &[WORDS_KEY], source, findings) else {
            continue;
        };
        let Some(level) = level_of(value, source, findings) else {
            continue;
        };
        if level == Level::Error || check_lowerable(rule, name, source, findings) {
            lints.levels.insert(rule, level.severity());
        }
    }
    lints
}

/// The rules that an `allow` silences.
pub(super) fn allowed_rules(
    written: Option<&Many<At<String>>>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Vec<Rule> {
    let mut rules = Vec::new();
    for name in written.iter().flat_map(|names| &names.0) {
        if let Some(rule) = rule_named(name, &[], source, findings)
            && check_lowerable(rule, name, source, findings)
        {
            rules.push(rule);
        }
    }
    rules
}

/// `other_keys` are what else a misspelt name may have meant.
fn rule_named(
    name: &At<String>,
    other_keys: &[&'static str],
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<Rule> {
    let rules = Rule::ALL.iter().map(|rule| rule.name());
    let known = rules.chain(other_keys.iter().copied());
    let position = findings.position_among(NameList::Rules, known, name, source)?;
    Rule::ALL.get(position).copied()
}

fn level_of(
    written: &At<Many<At<String>>>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<Level> {
    let [word] = &written.0[..] else {
        findings.report(SettingMistake::NotOneLevel, source.locate(&written.span));
        return None;
    };
    let known = Level::ALL.into_iter().map(Level::word);
    let position = findings.position_among(NameList::Levels, known, word, source)?;
    Some(Level::ALL[position])
}

/// Returns whether a rule may be lowered or silenced, and reports it if not.
fn check_lowerable(
    rule: Rule,
    name: &At<String>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> bool {
    let is_lowerable = rule.is_sometimes_lowerable();
    if !is_lowerable {
        let fact = SettingMistake::CannotBeLowered { rule };
        findings.report(fact, source.locate(&name.span));
    }
    is_lowerable
}
