//! Which findings can be fixed, each by replacing a text in its cell.

use std::collections::BTreeMap;

use super::options::FixScope;
use crate::diagnostic::{FileName, Finding, Location, Rule};
use crate::edit::CellPlace;
use crate::load::{EnumSheet, LoadedCatalog};
use crate::notation::text_options::TextOptions;
use crate::pipeline::Analysis;
use crate::schema::{Field, FieldId, Header, Table};

/// Fixing these leaves the data as it was already read.
const SAFE_RULES: [Rule; 3] = [
    Rule::StrayWhitespace,
    Rule::InvisibleCharacter,
    Rule::AliasedColumn,
];
/// Fixing these follows a guess.
const SUGGESTED_RULES: [Rule; 5] = [
    Rule::MisspeltColumn,
    Rule::UnknownVariant,
    Rule::DanglingRef,
    Rule::InvalidValue,
    Rule::MissingFile,
];

/// What one finding asks for: its `new` text in place of the `old`, which may be a part of the cell.
pub(super) struct Replacement<'a> {
    pub(super) old: &'a str,
    pub(super) new: &'a str,
    pub(super) table: &'a Table,
    finding: &'a Finding,
}

/// The replacements in one file.
pub(super) struct FileReplacements<'a> {
    /// How the first table with a replacement reads the file.
    pub(super) text_options: TextOptions,
    pub(super) cells: BTreeMap<CellPlace, Vec<Replacement<'a>>>,
}

pub(super) fn replacements_by_file(
    analysis: &Analysis,
    scope: FixScope,
) -> BTreeMap<FileName, FileReplacements<'_>> {
    let mut files = BTreeMap::new();
    for finding in &analysis.findings {
        let location = &finding.location;
        if is_in_scope(finding.rule, scope)
            && let Some(address) = location.cell
            && let Some(replacement) = Replacement::of(finding, &analysis.catalog)
        {
            let file = files
                .entry(location.file.clone())
                .or_insert(FileReplacements {
                    text_options: replacement.table.layout.text,
                    cells: BTreeMap::new(),
                });
            let sheet = location.sheet.clone();
            let cell = file.cells.entry(CellPlace { sheet, address }).or_default();
            cell.push(replacement);
        }
    }
    files
}

fn is_in_scope(rule: Rule, scope: FixScope) -> bool {
    SAFE_RULES.contains(&rule) || (scope == FixScope::Suggested && SUGGESTED_RULES.contains(&rule))
}

impl<'a> Replacement<'a> {
    fn of(finding: &'a Finding, catalog: &'a LoadedCatalog) -> Option<Self> {
        let old = finding.value()?;
        let new = finding.suggestion()?;
        if old.is_empty() || old == new {
            return None;
        }
        let path = finding.table.as_ref()?;
        let of_enums = catalog.enum_sheets.iter().map(EnumSheet::table);
        let mut tables = catalog.schema.tables.iter().chain(of_enums);
        let table = tables.find(|table| table.path == *path)?;
        let replacement = Self {
            old,
            new,
            table,
            finding,
        };
        // A sheet with no headers has a value where a header would be.
        let renames_a_letter = table.layout.headerless && replacement.renames_a_header();
        if renames_a_letter || replacement.breaks_another_table(catalog) {
            return None;
        }
        Some(replacement)
    }

    /// The column whose value the cell holds.
    pub(super) fn field(&self) -> Option<&'a Field> {
        let name = self.finding.column.as_ref()?;
        self.table.columns.iter().find(|field| field.name == *name)
    }

    /// Whether both come from one rule's look at one column.
    pub(super) fn has_same_origin(&self, other: &Self) -> bool {
        self.finding.rule == other.finding.rule
            && self.finding.table == other.finding.table
            && self.finding.column == other.finding.column
    }

    fn renames_a_header(&self) -> bool {
        matches!(
            self.finding.rule,
            Rule::AliasedColumn | Rule::MisspeltColumn
        )
    }

    /// Whether it renames a header that another table reads, and would no longer find.
    fn breaks_another_table(&self, catalog: &LoadedCatalog) -> bool {
        if !self.renames_a_header() {
            return false;
        }
        let mut others = catalog
            .concrete()
            .filter(|other| other.path != self.table.path);
        others.any(|other| {
            other.fields().any(|(id, field)| {
                let has_new_name = matches!(&field.header, Header::One(name) if name == self.new);
                !has_new_name && reads_header(catalog, other, id, &self.finding.location)
            })
        })
    }
}

fn reads_header(
    catalog: &LoadedCatalog,
    table: &Table,
    column: FieldId,
    header: &Location,
) -> bool {
    catalog.data(table.id).parts.iter().any(|part| {
        let mut cols = part.cols(column).into_iter();
        cols.any(|col| part.locate_header(col) == *header)
    })
}
