//! Joins headers that differ only in a number which counts up from 0 or 1.

use std::collections::HashMap;

use crate::diagnostic::Col;
use crate::infer::headers::{NUMBER_PLACEHOLDER, ReadHeader};
use crate::suggest::loose;

/// One header, or the numbered ones that share a pattern.
#[derive(Debug, PartialEq)]
pub(super) struct HeaderGroup {
    /// With `{}` for the number, if there are several `cols`.
    pub(super) header: String,
    /// In the order of their numbers.
    pub(super) cols: Vec<Col>,
}

/// It sorts by its number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NumberedHeader {
    number: usize,
    col: Col,
    /// The header with `{}` for its number.
    pattern: String,
}

impl NumberedHeader {
    /// `None` unless the header has exactly one number, and something before it.
    fn of(header: &ReadHeader) -> Option<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let (before, rest) = header.name.split_at(header.name.find(is_digit)?);
        let after = rest.trim_start_matches(is_digit);
        if before.is_empty() || after.contains(is_digit) {
            return None;
        }
        Some(Self {
            number: rest.strip_suffix(after)?.parse().ok()?,
            col: header.col,
            pattern: format!("{before}{NUMBER_PLACEHOLDER}{after}"),
        })
    }
}

/// The groups from left to right. A numbered one stands where its lowest number does.
pub(super) fn group(headers: &[ReadHeader]) -> Vec<HeaderGroup> {
    let series = series_by_pattern(headers);
    let mut groups = Vec::new();
    for header in headers {
        let numbered = NumberedHeader::of(header);
        match numbered.and_then(|own| series.get(&loose(&own.pattern))) {
            None => groups.push(HeaderGroup {
                header: header.name.clone(),
                cols: vec![header.col],
            }),
            Some(members) if members[0].col == header.col => groups.push(HeaderGroup {
                header: members[0].pattern.clone(),
                cols: members.iter().map(|member| member.col).collect(),
            }),
            Some(_) => {}
        }
    }
    groups
}

/// The headers that count up, in order, by the [`loose`] form of their pattern.
fn series_by_pattern(headers: &[ReadHeader]) -> HashMap<String, Vec<NumberedHeader>> {
    let mut series: HashMap<String, Vec<NumberedHeader>> = HashMap::new();
    for header in headers.iter().filter_map(NumberedHeader::of) {
        let members = series.entry(loose(&header.pattern)).or_default();
        members.push(header);
    }
    for members in series.values_mut() {
        members.sort();
    }
    series.retain(|_, members| counts_up(members));
    series
}

fn counts_up(members: &[NumberedHeader]) -> bool {
    let is_step = |pair: &[NumberedHeader]| pair[0].number + 1 == pair[1].number;
    members.len() > 1 && members[0].number <= 1 && members.windows(2).all(is_step)
}
