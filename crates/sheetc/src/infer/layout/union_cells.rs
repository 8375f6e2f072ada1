//! Cells that hold a tag and its values, such as `Damage(10, false)` or `Damage,10,false;Flee`.

use std::collections::HashSet;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::columns::{PlainColumns, positional_label};
use super::kind::{MOST_TAGS, ValueKind, may_be_tag};
use crate::diagnostic::Col;
use crate::infer::enums::are_distinct;
use crate::infer::hypothesis::{
    CellNotation, CellRows, DEFAULT_SEPARATOR, InferredField, InferredValue, InferredVariant,
    LayoutDoubt,
};
use crate::sheet::Cell;

/// What may stand between the unions of a list.
const LIST_SEPARATORS: [&str; 2] = [";", "|"];

/// A value with one of these is a part of a sentence, or is nested more deeply than is guessed at.
const UNFIT_SIGNS: [char; 12] = [' ', '\n', '"', ':', '=', '(', ')', '[', ']', '{', ';', '|'];

/// The values that one tag has at one place.
struct Parameter<'a> {
    kind: ValueKind,
    texts: Vec<&'a str>,
}

#[derive(Default)]
struct TaggedCellsEvidence<'a> {
    variants: IndexMap<&'a str, Vec<Parameter<'a>>>,
    /// What separates the unions, if some cell has several.
    separator: Option<&'static str>,
    has_blanks: bool,
    /// The cells that are a tag and nothing else. A repeat of one adds no evidence.
    bare_tags: HashSet<&'a str, RandomState>,
}

impl<'a> TaggedCellsEvidence<'a> {
    /// `None` as soon as a cell is no union, or a tag has other kinds of values than it had before.
    fn gather(col: Col, rows: &'a CellRows) -> Option<Self> {
        let mut evidence = Self::default();
        for row in rows.iter() {
            match row.get(col) {
                cell if cell.is_blank() => evidence.has_blanks = true,
                Cell::Text(text) if evidence.bare_tags.contains(text) => {}
                Cell::Text(text) => evidence.add_cell(text)?,
                _ => return None,
            }
        }
        Some(evidence)
    }

    fn add_cell(&mut self, text: &'a str) -> Option<()> {
        if may_be_tag(text) {
            self.bare_tags.insert(text);
        }
        if self.separator.is_none() {
            let mut separators = LIST_SEPARATORS.into_iter();
            self.separator = separators.find(|separator| text.contains(separator));
        }
        match self.separator {
            Some(separator) => text
                .split(separator)
                .try_for_each(|one| self.add_union(one)),
            None => self.add_union(text),
        }
    }

    fn add_union(&mut self, text: &'a str) -> Option<()> {
        let (tag, values) = split_tag(text.trim())?;
        if !self.variants.contains_key(tag) && self.variants.len() < MOST_TAGS {
            let parameters = values.iter().map(|value| {
                let texts = Vec::new();
                kind_of(value).map(|kind| Parameter { kind, texts })
            });
            self.variants
                .insert(tag, parameters.collect::<Option<_>>()?);
        }
        let parameters = self.variants.get_mut(tag)?;
        if parameters.len() != values.len() {
            return None;
        }
        for (parameter, value) in parameters.iter_mut().zip(values) {
            if kind_of(value)? != parameter.kind {
                return None;
            }
            parameter.texts.push(value);
        }
        Some(())
    }

    /// Words alone are a list of names, and `Iron,2;Wood,4` names things and not kinds of value.
    fn is_enough(&self) -> bool {
        let kinds = |parameters: &Vec<Parameter<'_>>| -> Vec<ValueKind> {
            parameters.iter().map(|parameter| parameter.kind).collect()
        };
        let signatures: Vec<Vec<ValueKind>> = self.variants.values().map(kinds).collect();
        let tags: IndexSet<String> = self.variants.keys().map(|tag| (*tag).to_owned()).collect();
        signatures
            .iter()
            .flatten()
            .any(|kind| *kind == ValueKind::Number)
            && signatures.windows(2).any(|pair| pair[0] != pair[1])
            && are_distinct(&tags)
    }
}

/// A tag and the values after it. With no parentheses to show it, a tag cannot be in lower case.
fn split_tag(text: &str) -> Option<(&str, Vec<&str>)> {
    let called = text.strip_suffix(')').and_then(|open| open.split_once('('));
    let (tag, values) = called
        .or_else(|| text.split_once(','))
        .unwrap_or((text, ""));
    let is_tag = may_be_tag(tag) && (called.is_some() || !tag.starts_with(char::is_lowercase));
    if !is_tag || text.ends_with(',') {
        return None;
    }
    if values.is_empty() {
        return Some((tag, Vec::new()));
    }
    Some((tag, values.split(',').map(str::trim).collect()))
}

fn kind_of(value: &str) -> Option<ValueKind> {
    // `Gold,1,000` has one number and not two.
    if value.contains(UNFIT_SIGNS) || matches!(value.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    ValueKind::of(Cell::typed(value))
}

/// `None` unless the cells plainly are unions or lists of them.
pub(super) fn field(
    header: &str,
    col: Col,
    rows: &CellRows,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredField> {
    let evidence = TaggedCellsEvidence::gather(col, rows)?;
    if !evidence.is_enough() {
        return None;
    }
    let mut variants = Vec::new();
    for (name, parameters) in &evidence.variants {
        let mut fields = Vec::new();
        for (place, parameter) in parameters.iter().enumerate() {
            let cells = columns.pieces(&parameter.texts)?;
            fields.push(columns.add_positional(&positional_label(place), name, cells));
        }
        let name = (*name).to_owned();
        variants.push(InferredVariant { name, fields });
    }
    let union = InferredValue::Union(variants);
    let field = match evidence.separator {
        None => InferredField::under(header, union.optional_if(evidence.has_blanks)),
        Some(separator) => {
            InferredField::under(header, InferredValue::in_cell(union)).written_in(CellNotation {
                separators: vec![separator, DEFAULT_SEPARATOR],
                ..CellNotation::default()
            })
        }
    };
    Some(field.doubted(LayoutDoubt::Union))
}
