//! A column of tags, followed by numbered columns whose kinds depend on the tag.

use indexmap::{IndexMap, IndexSet};

use super::columns::{PlainColumns, PositionalCells, Scope};
use super::kind::{MOST_TAGS, ValueKind, may_be_tag};
use super::numbered::HeaderGroup;
use crate::diagnostic::Col;
use crate::infer::enums::are_distinct;
use crate::infer::headers::ReadHeader;
use crate::infer::hypothesis::{
    CellRows, FieldHeader, InferredField, InferredValue, InferredVariant, LayoutDoubt, fills_any,
};
use crate::infer::words::HeaderStem;
use crate::sheet::Cell;

/// What the rows of one tag hold in one of the numbered columns.
#[derive(Clone, Copy, Default)]
struct ParameterUse {
    is_filled: bool,
    kind: Option<ValueKind>,
}

struct TaggedColumnsEvidence<'a> {
    /// For each tag, its use of each numbered column.
    uses: IndexMap<&'a str, Vec<ParameterUse>>,
    has_untagged_rows: bool,
}

impl<'a> TaggedColumnsEvidence<'a> {
    /// `None` as soon as a row has no fit tag, or a tag has two kinds of value in one column.
    fn gather(tag: Col, parameters: &[Col], rows: &'a CellRows) -> Option<Self> {
        let mut evidence = Self {
            uses: IndexMap::new(),
            has_untagged_rows: false,
        };
        for row in rows.iter() {
            let name = match row.get(tag) {
                Cell::Empty if !fills_any(row, parameters) => {
                    evidence.has_untagged_rows = true;
                    continue;
                }
                Cell::Text(name) if may_be_tag(name) && evidence.uses.len() <= MOST_TAGS => name,
                _ => return None,
            };
            let unused = || vec![ParameterUse::default(); parameters.len()];
            let uses = evidence.uses.entry(name).or_insert_with(unused);
            for (known, col) in uses.iter_mut().zip(parameters) {
                let cell = row.get(*col);
                known.is_filled |= !cell.is_blank();
                if let Some(kind) = ValueKind::of(cell)
                    && *known.kind.get_or_insert(kind) != kind
                {
                    return None;
                }
            }
        }
        Some(evidence)
    }

    /// Tags that merely use more or fewer of the columns are served as well by a list.
    fn is_enough(&self, parameters: usize) -> bool {
        let tags: IndexSet<String> = self.uses.keys().map(|tag| (*tag).to_owned()).collect();
        (0..parameters).any(|place| self.kinds_differ_at(place)) && are_distinct(&tags)
    }

    fn kinds_differ_at(&self, place: usize) -> bool {
        let mut kinds = self.uses.values().filter_map(|uses| uses[place].kind);
        let first = kinds.next();
        kinds.any(|kind| Some(kind) != first)
    }
}

/// `None` unless the columns plainly are a union.
pub(super) fn field(
    tag: &ReadHeader,
    parameters: &HeaderGroup<'_>,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredField> {
    let tag_col = tag.cols[0];
    let cols = parameters.cols();
    let has_stated_type = columns.sheet.stated_type(cols[0]).is_some();
    if has_stated_type || HeaderStem::of(&tag.name).is_id {
        return None;
    }
    let evidence = TaggedColumnsEvidence::gather(tag_col, &cols, &scope.rows)?;
    if !evidence.is_enough(cols.len()) {
        return None;
    }
    let mut variants = Vec::new();
    for (name, uses) in &evidence.uses {
        let rows = scope.rows.only(|row| row.get(tag_col) == Cell::Text(name));
        let count = uses
            .iter()
            .rposition(|used| used.is_filled)
            .map_or(0, |last| last + 1);
        let mut fields = Vec::new();
        for parameter in &parameters.members[..count] {
            let cells = PositionalCells::in_sheet(parameter.cols[0], &rows);
            fields.push(columns.add_positional(&parameter.name, name, cells));
        }
        let name = (*name).to_owned();
        variants.push(InferredVariant { name, fields });
    }
    let header = FieldHeader::Tagged {
        tag: tag.name.clone(),
        values: parameters.header.clone(),
    };
    let value = InferredValue::Union(variants).optional_if(evidence.has_untagged_rows);
    Some(InferredField::new(&tag.name, header, value).doubted(LayoutDoubt::Union))
}
