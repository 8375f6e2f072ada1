//! Reads the enums whose variants are rows of a sheet, before the schema is resolved.
//!
//! Each is first loaded as a table of texts, a `sheet`. Then `owners` picks its own rows out of
//! those, and `variants` makes a variant of each.

mod number;
mod owners;
mod sheet;
mod variants;

use std::collections::HashSet;

use rayon::prelude::*;

use self::owners::own_rows;
pub(crate) use self::sheet::EnumSheet;
use self::variants::list_variants;
use super::sources::Sources;
use crate::diagnostic::facts::enum_sheet::EnumSheetFault;
use crate::diagnostic::{Finding, Location, Relation, Rule, Severity};
use crate::files::Files;
use crate::schema::{EnumSource, ListedEnum, ListedEnums};
use crate::sheet::BookCache;

pub(crate) struct LoadedEnums {
    pub(crate) listed: ListedEnums,
    pub(crate) sheets: Vec<EnumSheet>,
    pub(crate) findings: Vec<Finding>,
}

pub(crate) fn load_enums(
    enums: Vec<EnumSource>,
    files: &dyn Files,
    cache: &mut BookCache,
) -> LoadedEnums {
    let sources = Sources::read(enums.iter().map(|source| &source.table), files, cache);
    let (sheets, findings): (Vec<EnumSheet>, Vec<Vec<Finding>>) = enums
        .into_par_iter()
        .map(|source| EnumSheet::load(source, &sources))
        .unzip();
    let mut findings: Vec<Finding> = findings.into_iter().flatten().collect();
    let mut listed = ListedEnums::new();
    for sheet in &sheets {
        if let Some(variants) = list_enum(sheet, &sheets, &mut findings) {
            listed.insert(sheet.item().clone(), variants);
        }
    }
    LoadedEnums {
        findings: each_once(findings, &sheets),
        listed,
        sheets,
    }
}

/// `None` if a cell that names a variant rightly might not find it. The cause has been reported.
fn list_enum(
    sheet: &EnumSheet,
    all: &[EnumSheet],
    findings: &mut Vec<Finding>,
) -> Option<ListedEnum> {
    let mut found = Vec::new();
    let own = own_rows(sheet, all, &mut found);
    let variants = list_variants(sheet, &own.rows, &mut found);
    let is_whole = own.is_whole && sheet.is_whole();
    if is_whole && own.rows.is_empty() {
        found.push(no_rows(sheet, own.other_owners));
    }
    let path = &sheet.table().path;
    findings.extend(found.into_iter().map(|finding| finding.in_table(path)));
    if !is_whole {
        return None;
    }
    Some(ListedEnum {
        variants: variants?,
        sheet: own.rows.last()?.sheet(),
    })
}

fn no_rows(sheet: &EnumSheet, owners: Vec<String>) -> Finding {
    let item = sheet.item();
    let fault = EnumSheetFault::NoRows {
        enum_name: item.name.clone(),
        owners,
    };
    match sheet.parts().first() {
        Some(part) => Finding::new(fault, part.grid().whole())
            .with_related(item.at.clone(), Relation::NamedHere),
        None => Finding::new(fault, item.at.clone()),
    }
}

/// Enums that share a sheet each meet its faults, and each takes the others' headers for unknown.
fn each_once(findings: Vec<Finding>, sheets: &[EnumSheet]) -> Vec<Finding> {
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for mut finding in findings {
        if !seen.insert(SheetFaultId::of(&finding)) {
            continue;
        }
        if finding.rule == Rule::UnknownColumn {
            let mut parts = sheets.iter().flat_map(EnumSheet::parts);
            if parts.any(|part| part.reads_under(&finding.location)) {
                continue;
            }
            // An enum has no column that could be declared for it, and such sheets are full of memos.
            finding = finding.with_severity(Severity::Note);
        }
        kept.push(finding);
    }
    kept
}

/// What tells the faults of a sheet apart, whichever enum met them.
#[derive(PartialEq, Eq, Hash)]
struct SheetFaultId {
    location: Location,
    rule: Rule,
    /// Left out where it only differs in naming the enum.
    message: Option<String>,
}

impl SheetFaultId {
    fn of(finding: &Finding) -> Self {
        let lacks_all_headers =
            finding.rule == Rule::MissingColumn && finding.location.cell.is_none();
        let names_the_enum = lacks_all_headers || finding.rule == Rule::UnknownColumn;
        Self {
            location: finding.location.clone(),
            rule: finding.rule,
            message: (!names_the_enum).then(|| finding.message.text().en.to_string()),
        }
    }
}
