//! Over how many columns a value is spread, and what each of those holds.

use super::choices::present_keys;
use crate::load::{LoadedCatalog, Part};
use crate::schema::{Choice, FieldId, HeaderPattern, ListKind, Table, Type};

/// A map that is keyed by a table gets a column for each of its rows, but that table may be huge.
const MOST_KEY_COLUMNS: usize = 100;
/// Arrays in arrays multiply, and nobody fills in more cells than this under one header.
const MOST_CELLS_UNDER_HEADER: usize = 1024;

/// The sizes for one column of a table. They follow its present sheet, if it has one.
#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub(super) catalog: &'a LoadedCatalog,
    pub(super) present: Option<&'a Part>,
    pub(super) column: FieldId,
    /// How many elements a list gets when no sheet shows how many it needs.
    pub(super) spare: usize,
}

/// The first sheet that a table has today. That of an enum has nothing to spread.
pub(super) fn present_sheet<'a>(table: &Table, catalog: &'a LoadedCatalog) -> Option<&'a Part> {
    let member = table.members.first()?;
    catalog.data(*member).parts.first()
}

impl Spread<'_> {
    /// What stands for `{}` in each header of a list or a map that is spread over columns.
    pub(super) fn fillings(&self, pattern: &HeaderPattern, ty: &Type) -> Vec<String> {
        let mut present = self.present_fillings(pattern);
        let Type::List(kind, element) = ty.required() else {
            return present;
        };
        if *kind != ListKind::Map {
            // `effect{}` also fits `effect1Value`, which is another of the column's headers.
            present.retain(|filling| filling.chars().all(char::is_numeric));
        }
        match (kind, element.parts().first()) {
            (ListKind::Array(length), _) if present.len() != usize::from(*length) => {
                numbers_up_to(usize::from(*length))
            }
            (ListKind::Map, Some(Type::Enum(definition))) => {
                let variants = definition.variants.iter();
                variants.map(|variant| variant.name.clone()).collect()
            }
            _ if !present.is_empty() => present,
            (ListKind::Map, Some(Type::Ref(reference))) => {
                let mut keys = present_keys(reference, self.catalog);
                keys.truncate(MOST_KEY_COLUMNS);
                keys
            }
            _ => numbers_up_to(self.spare),
        }
    }

    fn present_fillings(&self, pattern: &HeaderPattern) -> Vec<String> {
        let Some(part) = self.present else {
            return Vec::new();
        };
        let cols = part.cols(self.column).into_iter();
        let headers = cols.filter_map(|col| part.header_over(col));
        let fillings = headers.filter_map(|header| pattern.capture(&header.name));
        let mut fillings: Vec<String> = fillings.map(str::to_owned).collect();
        fillings.dedup();
        fillings
    }

    /// How often a group of so many repeated headers stands in the sheet.
    pub(super) fn repeats(&self, width: usize) -> usize {
        let present = self.present.map_or(0, |part| part.cols(self.column).len());
        match present.checked_div(width) {
            Some(0) | None => self.spare,
            Some(repeats) => repeats,
        }
    }

    /// How many cells the column has under its one header today, if it has several.
    pub(super) fn present_width(&self) -> Option<usize> {
        let part = self.present?;
        let cols = part.cols(self.column);
        let (first, further) = cols.split_first()?;
        let mut headers = further.iter().filter_map(|col| part.header_over(*col));
        let has_one_header = headers.all(|header| header.col() == *first);
        (has_one_header && !further.is_empty()).then_some(cols.len())
    }

    /// The type of each cell that a value takes under one header. A union stands for its tag.
    pub(super) fn cell_types<'t>(&self, ty: &'t Type) -> Vec<&'t Type> {
        if let Some(union) = ty.as_union() {
            let mut cells = vec![&Type::Text; 1 + self.most_values(union)];
            cells[0] = ty;
            return cells;
        }
        match ty.written() {
            Type::Record(record) => {
                let fields = record.fields.iter();
                let cells = fields.flat_map(|field| self.cell_types(&field.ty));
                cells.take(MOST_CELLS_UNDER_HEADER).collect()
            }
            Type::List(ListKind::Array(length), element) => {
                self.repeated(element, usize::from(*length))
            }
            Type::List(_, element) => self.repeated(element, self.spare),
            _ => vec![ty],
        }
    }

    fn repeated<'t>(&self, element: &'t Type, times: usize) -> Vec<&'t Type> {
        let cells = self.cell_types(element);
        let count = MOST_CELLS_UNDER_HEADER.min(cells.len() * times);
        cells.into_iter().cycle().take(count).collect()
    }

    /// How many cells the fields of a union's widest variant take.
    pub(super) fn most_values(&self, union: &Choice) -> usize {
        let variants = union.arms.iter().flatten();
        let widths = variants.map(|fields| self.cell_types(fields).len());
        widths.max().unwrap_or(0)
    }
}

fn numbers_up_to(last: usize) -> Vec<String> {
    (1..=last).map(|number| number.to_string()).collect()
}
