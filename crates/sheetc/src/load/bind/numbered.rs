//! Sorts headers such as `item1`, `count1` and `item2` into the elements of a list or a map.

use std::collections::BTreeMap;

use super::band::Band;
use super::declared::DeclaredHeaders;
use super::placeholder::{Filling, Placeholder};
use super::sheet_headers::{
    DOT, HeaderId, HeaderMatch, SheetHeader, SheetHeaders, first_steps, step_count,
};
use crate::schema::{HeaderPattern, ListKind, Type};
use crate::suggest::loose;

/// The declared headers of a list or a map that is spread over columns.
pub(super) struct NumberedHeaders<'a> {
    /// One pattern, or one for each field of the elements.
    pub(super) patterns: Vec<HeaderPattern>,
    /// Other spellings of the first pattern.
    aliases: Vec<HeaderPattern>,
    pub(super) kind: ListKind,
    /// The type of an element, or of a map's value.
    value: &'a Type,
    pub(super) placeholder: Placeholder<'a>,
}

/// The headers that a sheet has for one element.
pub(super) struct ElementHeaders {
    /// What stands for `{}`, as the first of them spells it.
    pub(super) label: String,
    pub(super) by_pattern: Vec<PatternHeaders>,
}

/// The headers of one element that match one pattern, left to right.
#[derive(Default)]
pub(super) struct PatternHeaders {
    pub(super) leaves: Vec<HeaderMatch>,
    /// Those whose band matches it.
    in_band: Vec<HeaderId>,
    band_depth: usize,
}

impl PatternHeaders {
    pub(super) fn band(&self) -> Option<Band> {
        Band::new(self.in_band.clone(), self.band_depth)
    }
}

/// How a header fits one of the patterns.
struct PatternFit<'h> {
    /// The position of the pattern.
    pattern: usize,
    label: &'h str,
    filling: Filling,
    is_by_alias: bool,
    /// How many steps of its path fit, if they are only those of a band.
    band_depth: Option<usize>,
}

impl<'a> NumberedHeaders<'a> {
    pub(super) fn new(
        patterns: Vec<HeaderPattern>,
        aliases: &[String],
        kind: ListKind,
        element: &'a Type,
    ) -> Self {
        let aliases = aliases.iter().map(String::as_str);
        let value = match kind {
            ListKind::Map => element.parts().pop().unwrap_or(element),
            _ => element,
        };
        Self {
            value,
            patterns,
            aliases: aliases.filter_map(HeaderPattern::parse).collect(),
            kind,
            placeholder: Placeholder::of(kind, element),
        }
    }

    /// The elements in the order of their numbers or keys. An array has all of its elements, unless
    /// the sheet has a header for none of them.
    pub(super) fn elements(
        &self,
        headers: &SheetHeaders<'_>,
        declared: &DeclaredHeaders,
    ) -> Vec<ElementHeaders> {
        let mut elements = BTreeMap::new();
        for header in headers.iter() {
            let Some(fit) = self.best_fit(header) else {
                continue;
            };
            if !self.may_take(header, &fit, declared) {
                continue;
            }
            let pattern = &self.patterns[fit.pattern];
            let found = HeaderMatch {
                header: header.id,
                alias_of: fit.is_by_alias.then(|| pattern.filled(fit.label)),
            };
            let element = elements
                .entry(fit.filling)
                .or_insert_with(|| self.without_headers(fit.label.to_owned()));
            let matched = &mut element.by_pattern[fit.pattern];
            match fit.band_depth {
                Some(depth) => {
                    matched.in_band.push(header.id);
                    matched.band_depth = depth;
                }
                None => matched.leaves.push(found),
            }
        }
        match self.kind {
            ListKind::Array(length) => self.exactly(length.into(), elements),
            _ => elements.into_values().collect(),
        }
    }

    /// Of several patterns that fit, the one that leaves the least to `{}` says the most.
    fn best_fit<'h>(&self, header: &'h SheetHeader<'_>) -> Option<PatternFit<'h>> {
        let spellings = self.patterns.iter().chain(&self.aliases);
        let fits = spellings.enumerate().filter_map(|(position, spelling)| {
            let band_depth = self.band_depth(spelling, header);
            let path = band_depth.map_or(&*header.name, |depth| first_steps(&header.name, depth));
            let label = spelling.capture(path)?;
            // A key is never spread over a band and the header under it.
            if header.is_under_band() && label.contains(DOT) {
                return None;
            }
            let is_by_alias = position >= self.patterns.len();
            Some(PatternFit {
                pattern: if is_by_alias { 0 } else { position },
                label,
                filling: self.placeholder.filling(label)?,
                is_by_alias,
                band_depth,
            })
        });
        fits.min_by_key(|fit| fit.label.len())
    }

    /// How many steps a pattern has, if the rest of a header's path names a part of the element.
    fn band_depth(&self, pattern: &HeaderPattern, header: &SheetHeader<'_>) -> Option<usize> {
        if header.step_cells.len() == 1 || !self.value.is_compound() {
            return None;
        }
        let depth = step_count(&pattern.before) + step_count(&pattern.after) - 1;
        if depth >= header.step_cells.len() {
            return None;
        }
        // In one cell, a dot may be part of a text key.
        let may_be_in_key =
            matches!(self.placeholder, Placeholder::OtherKey) && !header.is_under_band();
        (!may_be_in_key || self.has_field(header.step(depth))).then_some(depth)
    }

    fn has_field(&self, name: &str) -> bool {
        let Type::Record(record) = self.value.written() else {
            return false;
        };
        let mut fields = record.fields.iter();
        fields.any(|field| loose(&field.name) == loose(name))
    }

    /// Whether a header that fits is neither another column's nor a memo.
    fn may_take(
        &self,
        header: &SheetHeader<'_>,
        fit: &PatternFit<'_>,
        declared: &DeclaredHeaders,
    ) -> bool {
        if declared.loosely(&header.loose).next().is_some() {
            return false;
        }
        // A pattern that spells out a header's start outranks the marks of a memo.
        let pattern = &self.patterns[fit.pattern];
        let is_spelt_out = !pattern.before.is_empty() && pattern.filled(fit.label) == header.name;
        !header.is_memo || is_spelt_out
    }

    /// Cuts an array's elements to its length, or adds those of the lowest numbers that it lacks.
    fn exactly(
        &self,
        length: usize,
        mut elements: BTreeMap<Filling, ElementHeaders>,
    ) -> Vec<ElementHeaders> {
        let Some((lowest, first)) = elements.first_key_value() else {
            return Vec::new();
        };
        // The missing headers are named as the sheet numbers the others: from 0 or 1, `1` or `01`.
        let width = first.label.len();
        let mut number = if *lowest == Filling::Number(0) { 0 } else { 1 };
        while elements.len() < length {
            elements
                .entry(Filling::Number(number))
                .or_insert_with(|| self.without_headers(format!("{number:0width$}")));
            number += 1;
        }
        elements.into_values().take(length).collect()
    }

    fn without_headers(&self, label: String) -> ElementHeaders {
        ElementHeaders {
            label,
            by_pattern: self
                .patterns
                .iter()
                .map(|_| PatternHeaders::default())
                .collect(),
        }
    }
}
