//! Which headers are columns, and which of those form numbered groups.

use indexmap::IndexMap;

use crate::diagnostic::Col;
use crate::structure::{GuessedOutline, HeaderCell};
use crate::suggest::loose;

const MEMO_NAMES: &[&str] = &["memo", "메모", "비고", "주석", "备注", "メモ"];

/// The headers, less those of memos and of legends beside the table.
#[derive(Default)]
pub(super) struct HeaderChoice {
    pub(super) read: Vec<(Col, String)>,
    /// Those that repeat a column's, which are mistakes and not memos.
    pub(super) repeated: Vec<Col>,
    /// Those that stand for several columns, which cannot be read.
    pub(super) spanning: Vec<String>,
}

pub(super) fn choose_headers(guess: &GuessedOutline) -> HeaderChoice {
    let mut choice = HeaderChoice::default();
    for header in guess.outline.headers.leaves() {
        let in_legend = guess
            .legends
            .iter()
            .any(|legend| legend.contains(header.col()));
        if in_legend || header.name.starts_with("##") {
            continue;
        }
        if header.spans_columns() || header.name.contains("{}") {
            choice.spanning.push(header.name.clone());
        } else if !choice.is_memo(header) {
            choice.add(header);
        }
    }
    choice
}

impl HeaderChoice {
    fn is_memo(&self, header: &HeaderCell) -> bool {
        let name = &header.name;
        if name.starts_with("//") {
            return true;
        }
        // Some teams call their key `_id`.
        let is_key = self.read.is_empty() && loose(name).ends_with("id");
        !is_key && (name.starts_with(['_', '*', '#']) || MEMO_NAMES.contains(&loose(name).as_str()))
    }

    fn add(&mut self, header: &HeaderCell) {
        if self.read.iter().any(|(_, earlier)| *earlier == header.name) {
            self.repeated.push(header.col());
        } else {
            self.read.push((header.col(), header.name.clone()));
        }
    }
}

/// Joins headers that differ only in a number which counts up from 0 or 1.
pub(super) fn grouped(headers: &[(Col, String)]) -> Vec<(String, Vec<Col>)> {
    let split = |header: &str| {
        let start = header.find(|c: char| c.is_ascii_digit())?;
        let after = header[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let number: usize = header[start..header.len() - after.len()].parse().ok()?;
        (start > 0 && !after.contains(|c: char| c.is_ascii_digit()))
            .then(|| (format!("{}{{}}{after}", &header[..start]), number))
    };
    let mut groups: IndexMap<String, Vec<(usize, Col, String)>> = IndexMap::new();
    for (col, (pattern, number)) in headers
        .iter()
        .filter_map(|(col, header)| Some((*col, split(header)?)))
    {
        groups
            .entry(loose(&pattern))
            .or_default()
            .push((number, col, pattern));
    }
    groups.values_mut().for_each(|members| members.sort());
    groups.retain(|_, members| {
        members.len() > 1
            && members[0].0 <= 1
            && members.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0)
    });
    let column = |(col, header): &(Col, String)| match split(header)
        .and_then(|(pattern, _)| groups.get(&loose(&pattern)))
    {
        Some(members) => (members[0].1 == *col).then(|| {
            (
                members[0].2.clone(),
                members.iter().map(|(_, col, _)| *col).collect(),
            )
        }),
        None => Some((header.clone(), vec![*col])),
    };
    headers.iter().filter_map(column).collect()
}
