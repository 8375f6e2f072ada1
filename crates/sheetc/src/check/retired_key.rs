//! `retired-key`: a row has a key that must never come back.

use super::Context;
use crate::diagnostic::{Finding, Rule, quoted, text};
use crate::notation::wildcard;

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in catalog
        .concrete()
        .filter(|table| !table.retired.is_empty() && !table.key.is_empty())
    {
        for row in catalog.rows(table.id).filter(|row| {
            table
                .key
                .iter()
                .all(|id| catalog.slot(*row, *id).origin().is_some())
        }) {
            let key = catalog.spell(row, &table.key);
            // A composite key may be written as a list, as everywhere else.
            let plain = |pattern: &str| {
                if table.key.len() > 1 {
                    pattern
                        .trim_matches(['[', ']'])
                        .split(',')
                        .map(|part| part.trim().trim_matches('"'))
                        .collect::<Vec<_>>()
                        .join(", ")
                } else {
                    pattern.to_owned()
                }
            };
            if let Some(pattern) = table
                .retired
                .iter()
                .find(|pattern| wildcard(&plain(pattern), &key))
            {
                let (shown, pattern) = (quoted(&key), quoted(pattern));
                let message = text!(
                    "{shown} is retired ({pattern}) and must not come back, since saved games may still hold it; choose a new key",
                    "{shown} 키는 폐기되었습니다({pattern}). 저장된 게임에 남아 있을 수 있으므로 새 키를 쓰세요"
                );
                let finding = catalog.blame(
                    Rule::RetiredKey,
                    row,
                    table.key[0],
                    catalog.slot(row, table.key[0]),
                    message,
                );
                findings.push(finding.with_value(&key).because(text!(
                    "rows have retired keys",
                    "폐기된 키를 쓰는 행이 있습니다"
                )));
            }
        }
    }
    findings
}
