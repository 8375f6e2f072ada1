//! The cells that a formula's text refers to.

use std::sync::LazyLock;

use regex::Regex;

use super::area::CellArea;

/// These functions can read cells that their arguments do not name.
pub(in crate::edit) const FAR_REACHING_FUNCTIONS: [&str; 5] =
    ["INDIRECT", "OFFSET", "SUMIF", "AVERAGEIF", "LOOKUP"];

/// What lies between these tokens is operators and punctuation.
const TOKEN_PATTERN: &str = r#"(?x)
    "(?:[^"]|"")*"
    | (?: (?<sheet> '(?:[^']|'')+' | [^\s"'!(),;+\-*/^\&=<>{}%]+ ) ! )?
      (?<word> [^\s"'!(),;+\-*/^\&=<>{}%]+ )
      (?<call> \( )?
"#;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(TOKEN_PATTERN).expect("the pattern is valid"));

pub(super) struct FormulaReference {
    /// In lower case. There is none for the formula's own sheet.
    pub(super) sheet: Option<String>,
    pub(super) area: CellArea,
}

/// There is no answer if the formula could read any cell, as through a name or an Excel table. A
/// function may be one of the workbook's `defined_names`, which are in upper case.
pub(super) fn references_in(
    formula: &str,
    defined_names: &[String],
) -> Option<Vec<FormulaReference>> {
    let mut references = Vec::new();
    for token in TOKEN.captures_iter(formula) {
        let Some(word) = token.name("word") else {
            continue;
        };
        let word = word.as_str().to_uppercase();
        if token.name("call").is_some() {
            // A colon makes the function's result the end of a range.
            let reaches_far = FAR_REACHING_FUNCTIONS.contains(&word.as_str()) || word.contains(':');
            if reaches_far || defined_names.contains(&word) {
                return None;
            }
        } else if !is_constant(&word) {
            let sheet = match token.name("sheet") {
                Some(written) => Some(one_sheet(written.as_str())?),
                None => None,
            };
            let area = CellArea::of_reference(&word)?;
            references.push(FormulaReference { sheet, area });
        }
    }
    Some(references)
}

fn is_constant(word: &str) -> bool {
    let is_number = word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(':');
    is_number || word == "TRUE" || word == "FALSE"
}

/// The name before a `!`, unless it is a range of sheets or names a workbook.
fn one_sheet(written: &str) -> Option<String> {
    if written.contains([':', '[']) {
        return None;
    }
    Some(written.trim_matches('\'').replace("''", "'").to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Address;

    /// Whether a formula on the sheet `it's` may read that sheet's B2.
    fn may_read(formula: &str) -> bool {
        let cell = Address::parse("B2").unwrap();
        let Some(references) = references_in(formula, &["BONUS".to_owned()]) else {
            return true;
        };
        references.iter().any(|reference| {
            reference.area.holds(cell)
                && reference.sheet.as_deref().is_none_or(|name| name == "it's")
        })
    }

    #[test]
    fn a_formula_may_read_what_it_names_and_anything_if_that_is_unclear() {
        for formula in [
            "1+$B$2",
            "SUM(C3:A1)",
            "SUM(A:C)",
            "SUM(2:2)",
            "'It''s'!B2&\"x\"",
            "INDIRECT(D1)",
            "rate*2",
            "Items[price]",
            "SUM(One:Two!B2)",
            "SUM(A1:INDEX(D:D,9))",
            "Bonus(1)",
        ] {
            assert!(may_read(formula), "{formula}");
        }
        for formula in [
            "ROUND(B3*1.5E+2,0)",
            "\"B2\"&\"\"\"B2\"",
            "무기!B2",
            "'a b'!A:C",
            "IF(TRUE,SUM(C:D),SUM(3:4))",
            "LOG10(A1)",
        ] {
            assert!(!may_read(formula), "{formula}");
        }
    }
}
