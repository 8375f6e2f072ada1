//! Makes a variant of each of an enum's rows, and reports the rows that clash.

use std::collections::HashMap;

use super::number::variant_number;
use super::sheet::{EnumRow, EnumSheet};
use crate::diagnostic::facts::enum_sheet::EnumSheetFault;
use crate::diagnostic::{Finding, Location, Relation};
use crate::notation::number::with_look_alikes_as_digits;
use crate::schema::{EnumSource, FieldId, ListedVariant, Variant};
use crate::suggest::clean_key;

/// What may stand between the aliases in one cell.
const ALIAS_SEPARATORS: [char; 6] = [',', ';', '|', '\n', '，', '、'];

/// `None` if a name or a number was lost, which is then reported.
pub(super) fn list_variants(
    sheet: &EnumSheet,
    rows: &[EnumRow<'_>],
    findings: &mut Vec<Finding>,
) -> Option<Vec<ListedVariant>> {
    let mut list = VariantList {
        source: &sheet.source,
        findings,
        variants: Vec::new(),
        spellings: HashMap::new(),
        numbers: HashMap::new(),
        last_number: LastNumber::Known(-1),
        is_whole: true,
    };
    for row in rows {
        list.add_row(*row);
    }
    list.is_whole.then_some(list.variants)
}

struct VariantList<'a> {
    source: &'a EnumSource,
    findings: &'a mut Vec<Finding>,
    variants: Vec<ListedVariant>,
    /// The names and the aliases so far.
    spellings: HashMap<String, FirstUse>,
    numbers: HashMap<i64, FirstUse>,
    last_number: LastNumber,
    is_whole: bool,
}

/// The variant that has a spelling or a number, and the cell that says so.
struct FirstUse {
    variant: usize,
    cell: Location,
}

/// The number of the row above, from which an empty cell continues.
#[derive(Clone, Copy)]
enum LastNumber {
    Known(i64),
    /// It was wrong, so those that continue from it cannot be judged.
    Unknown,
}

impl VariantList<'_> {
    fn add_row(&mut self, row: EnumRow<'_>) {
        let name = self.new_name(row);
        // A row that was pasted twice repeats its number too, and that is the same mistake.
        let number = name.as_ref().and_then(|_| self.new_number(row));
        self.last_number = number.map_or(LastNumber::Unknown, LastNumber::Known);
        self.is_whole &= number.is_some();
        let Some(name) = name else {
            return;
        };
        let at = row.locate(self.source.name);
        self.spellings
            .insert(name.clone(), self.used_at(at.clone()));
        if let Some(number) = number {
            self.numbers
                .insert(number, self.used_at(self.number_cell(row)));
        }
        let mut aliases = Vec::new();
        for column in &self.source.aliases {
            aliases.extend(self.new_aliases(row, *column));
        }
        let doc = self.source.doc.and_then(|column| row.text(column));
        let variant = Variant {
            name,
            number: number.unwrap_or_default(),
            doc: doc.map(|doc| doc.trim().to_owned()),
            at,
        };
        self.variants.push(ListedVariant { variant, aliases });
    }

    /// A use by the variant that is being added.
    fn used_at(&self, cell: Location) -> FirstUse {
        let variant = self.variants.len();
        FirstUse { variant, cell }
    }

    fn new_name(&mut self, row: EnumRow<'_>) -> Option<String> {
        let column = self.source.name;
        if row.is_invalid(column) {
            return None;
        }
        let cell = row.locate(column);
        let Some(name) = row.name(column) else {
            let finding = Finding::new(EnumSheetFault::EmptyName, cell);
            self.findings.push(finding);
            return None;
        };
        self.check_spelling(&name, &cell).then(|| name.into_owned())
    }

    fn new_aliases(&mut self, row: EnumRow<'_>, column: FieldId) -> Vec<String> {
        let mut aliases = Vec::new();
        let listed = row.text(column).unwrap_or_default();
        for alias in listed.split(ALIAS_SEPARATORS).map(clean_key) {
            let first = self.spellings.get(&*alias);
            let is_own = first.is_some_and(|first| first.variant == self.variants.len());
            if alias.is_empty() || is_own {
                continue;
            }
            let cell = row.locate(column);
            if self.check_spelling(&alias, &cell) {
                self.spellings.insert(alias.to_string(), self.used_at(cell));
                aliases.push(alias.into_owned());
            }
        }
        aliases
    }

    /// Returns whether a spelling is free, and reports it if it is not.
    fn check_spelling(&mut self, spelling: &str, cell: &Location) -> bool {
        let Some(first) = self.spellings.get(spelling) else {
            return true;
        };
        let fault = EnumSheetFault::SpellingTaken {
            spelling: spelling.to_owned(),
            variant: self.variants[first.variant].variant.name.clone(),
        };
        let finding = Finding::new(fault, cell.clone())
            .with_value(spelling)
            .with_related(first.cell.clone(), Relation::FirstUse);
        self.findings.push(finding);
        false
    }

    fn new_number(&mut self, row: EnumRow<'_>) -> Option<i64> {
        let number = match self.source.number {
            Some(column) if row.is_invalid(column) => None,
            Some(column) if row.text(column).is_some() => self.stated_number(row, column),
            _ => self.next_number(row),
        }?;
        let Some(first) = self.numbers.get(&number) else {
            return Some(number);
        };
        let variant = self.variants[first.variant].variant.name.clone();
        let fault = EnumSheetFault::NumberTaken { number, variant };
        let finding = Finding::new(fault, self.number_cell(row))
            .with_value(number.to_string())
            .with_related(first.cell.clone(), Relation::FirstUse);
        self.findings.push(finding);
        None
    }

    fn stated_number(&mut self, row: EnumRow<'_>, column: FieldId) -> Option<i64> {
        let text = row.name(column)?;
        let number = variant_number(&text, |name| {
            let first = self.spellings.get(name)?;
            Some(self.variants[first.variant].variant.number)
        });
        if number.is_none() {
            let value = text.to_string();
            let finding = Finding::new(EnumSheetFault::NotANumber { value }, row.locate(column))
                .with_value(&*text)
                .suggesting(with_look_alikes_as_digits(&text));
            self.findings.push(finding);
        }
        number
    }

    fn next_number(&mut self, row: EnumRow<'_>) -> Option<i64> {
        let LastNumber::Known(last) = self.last_number else {
            return None;
        };
        let next = last.checked_add(1);
        if next.is_none() {
            let finding = Finding::new(EnumSheetFault::NoNextNumber, self.number_cell(row));
            self.findings.push(finding);
        }
        next
    }

    fn number_cell(&self, row: EnumRow<'_>) -> Location {
        row.locate(self.source.number.unwrap_or(self.source.name))
    }
}
