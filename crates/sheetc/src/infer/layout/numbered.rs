//! Joins headers that differ only in a number which counts up from 0 or 1.

use std::collections::HashMap;

use crate::diagnostic::Col;
use crate::infer::headers::{NUMBER_PLACEHOLDER, ReadHeader};
use crate::infer::sheet_table::SheetTable;
use crate::suggest::loose;

/// One header, or the numbered ones that share a pattern.
pub(super) struct HeaderGroup<'a> {
    /// With `{}` for the number, if there are several `members`.
    pub(super) header: String,
    /// In the order of their numbers.
    pub(super) members: Vec<&'a ReadHeader>,
}

impl HeaderGroup<'_> {
    /// Whether it is numbered headers over one column each.
    pub(super) fn is_plain_series(&self) -> bool {
        self.members.len() > 1 && self.members[0].is_plain()
    }

    /// Whether it is one header that is typed over several columns.
    pub(super) fn is_repeated(&self) -> bool {
        self.members[0].is_repeated
    }

    /// The column of each element of its list.
    pub(super) fn cols(&self) -> Vec<Col> {
        if self.is_repeated() {
            return self.members[0].cols.clone();
        }
        self.members.iter().map(|member| member.cols[0]).collect()
    }

    /// Whether two series alternate across the sheet, as `item1, count1, item2, count2` do.
    pub(super) fn takes_turns_with(&self, next: &Self) -> bool {
        let are_series = self.is_plain_series() && next.is_plain_series();
        let are_repeated = self.is_repeated() && next.is_repeated();
        (are_series || are_repeated)
            && self.cols().len() == next.cols().len()
            && next.cols()[0] < self.cols()[1]
    }
}

struct NumberedHeader<'a> {
    number: usize,
    header: &'a ReadHeader,
    /// The header with `{}` for its number.
    pattern: String,
}

impl<'a> NumberedHeader<'a> {
    /// `None` unless the header has exactly one number, and something before it.
    fn of(header: &'a ReadHeader) -> Option<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let (before, rest) = header.name.split_at(header.name.find(is_digit)?);
        let after = rest.trim_start_matches(is_digit);
        if before.is_empty() || after.contains(is_digit) {
            return None;
        }
        Some(Self {
            number: rest.strip_suffix(after)?.parse().ok()?,
            header,
            pattern: format!("{before}{NUMBER_PLACEHOLDER}{after}"),
        })
    }
}

/// The groups from left to right. A numbered one stands where its lowest number does.
pub(super) fn group<'a>(headers: &'a [ReadHeader], sheet: &SheetTable) -> Vec<HeaderGroup<'a>> {
    let series = series_by_pattern(headers, sheet);
    let mut groups = Vec::new();
    for header in headers {
        let numbered = NumberedHeader::of(header);
        match numbered.and_then(|own| series.get(&loose(&own.pattern))) {
            None => groups.push(HeaderGroup {
                header: header.name.clone(),
                members: vec![header],
            }),
            Some(members) if members[0].header.cols == header.cols => groups.push(HeaderGroup {
                header: members[0].pattern.clone(),
                members: members.iter().map(|member| member.header).collect(),
            }),
            Some(_) => {}
        }
    }
    groups
}

/// The headers that count up, in order, by the [`loose`] form of their pattern.
fn series_by_pattern<'a>(
    headers: &'a [ReadHeader],
    sheet: &SheetTable,
) -> HashMap<String, Vec<NumberedHeader<'a>>> {
    let mut series: HashMap<String, Vec<NumberedHeader<'a>>> = HashMap::new();
    for header in headers.iter().filter_map(NumberedHeader::of) {
        let members = series.entry(loose(&header.pattern)).or_default();
        members.push(header);
    }
    for members in series.values_mut() {
        members.sort_by_key(|member| member.number);
    }
    series.retain(|_, members| {
        let headers: Vec<&ReadHeader> = members.iter().map(|member| member.header).collect();
        counts_up(members) && are_alike(&headers, sheet)
    });
    series
}

fn counts_up(members: &[NumberedHeader<'_>]) -> bool {
    let is_step = |pair: &[NumberedHeader<'_>]| pair[1].number - pair[0].number == 1;
    members.len() > 1 && members[0].number <= 1 && members.windows(2).all(is_step)
}

/// Whether some headers can be the elements of one list: all single columns, or all bands over the
/// same single columns. A row of types that gives them different types wins over their names.
pub(super) fn are_alike(headers: &[&ReadHeader], sheet: &SheetTable) -> bool {
    let Some(first) = headers.first() else {
        return false;
    };
    if !first.is_band() {
        let mut types = headers
            .iter()
            .filter_map(|header| sheet.stated_type(header.cols[0]));
        let stated = types.next().unwrap_or_default();
        return headers.iter().all(|header| header.is_plain())
            && types.all(|other| other.eq_ignore_ascii_case(&stated));
    }
    let has_same_children = |header: &&ReadHeader| {
        let names = header.children.iter().map(|child| &child.name);
        names.eq(first.children.iter().map(|child| &child.name))
            && header.children.iter().all(ReadHeader::is_plain)
    };
    headers.iter().all(has_same_children)
        && (0..first.children.len()).all(|place| are_alike(&children_at(headers, place), sheet))
}

/// The header at one place under each of some bands that are alike.
pub(super) fn children_at<'a>(bands: &[&'a ReadHeader], place: usize) -> Vec<&'a ReadHeader> {
    bands.iter().map(|band| &band.children[place]).collect()
}
