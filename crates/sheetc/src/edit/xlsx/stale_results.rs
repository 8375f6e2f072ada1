//! Takes away the stored results that an edit outdates, and marks the workbook.
//!
//! LibreOffice ignores a request to recalculate. It calculates only the formulas with no result, and
//! would save the others as they were.

use std::collections::BTreeMap;
use std::ops::Range;

use super::dependents::{SheetFormula, dependents};
use super::formulas::formulas_in;
use super::recalculation::asking_for_recalculation;
use super::repack::RewrittenParts;
use crate::edit::cell_edit::CellPlace;
use crate::edit::refusal::Refusal;
use crate::sheet::Read;
use crate::sheet::raw::{
    Package, PartIndex, STALE_RESULTS_MARK, WorkbookOutline, attribute, commented_out, elements,
    has_mark, main_part,
};

pub(super) fn remove_stale_results(
    package: &mut Package<'_>,
    outline: &WorkbookOutline,
    edited: &[&CellPlace],
    rewritten: &mut RewrittenParts,
) -> Result<(), Refusal> {
    let main_path = main_part(package)?;
    let main = package.find(&main_path).ok_or(Refusal::WouldNotReadBack)?;
    let main_xml = latest_xml(package, main, rewritten)?;
    let defined_names = defined_names(&main_xml);

    let mut formulas = Vec::new();
    let mut has_unread_sheet = false;
    for (sheet, part) in outline.sheet_parts() {
        let xml = latest_xml(package, part, rewritten).ok();
        let listed = xml.and_then(|xml| formulas_in(&xml, &defined_names));
        has_unread_sheet |= listed.is_none();
        for formula in listed.unwrap_or_default() {
            formulas.push(SheetFormula { sheet, formula });
        }
    }
    // Any formula may depend on the edit through a sheet that could not be read.
    if !has_unread_sheet {
        formulas = dependents(edited, formulas);
        if formulas.is_empty() {
            return Ok(());
        }
    }

    for (part, results) in results_by_part(formulas, outline) {
        let xml = latest_xml(package, part, rewritten)?;
        rewritten.insert(part, without_results(&xml, results));
    }
    if !has_mark(&main_xml, STALE_RESULTS_MARK) {
        let marked = asking_for_recalculation(&main_xml).ok_or(Refusal::WouldNotReadBack)?;
        rewritten.insert(main, marked);
    }
    Ok(())
}

/// In upper case.
fn defined_names(main_xml: &[u8]) -> Vec<String> {
    let tags = elements(main_xml, "definedName");
    let names = tags.iter().filter_map(|tag| attribute(tag, "name"));
    names.map(|name| name.to_uppercase()).collect()
}

fn latest_xml(
    package: &mut Package<'_>,
    part: PartIndex,
    rewritten: &RewrittenParts,
) -> Read<Vec<u8>> {
    match rewritten.get(&part) {
        Some(xml) => Ok(xml.clone()),
        None => package.sheet_part(part),
    }
}

fn results_by_part(
    formulas: Vec<SheetFormula<'_>>,
    outline: &WorkbookOutline,
) -> BTreeMap<PartIndex, Vec<Range<usize>>> {
    let mut by_part: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for SheetFormula { sheet, formula } in formulas {
        if let Some(part) = outline.part_of(sheet)
            && !formula.results.is_empty()
        {
            by_part.entry(part).or_default().extend(formula.results);
        }
    }
    by_part
}

fn without_results(xml: &[u8], mut results: Vec<Range<usize>>) -> Vec<u8> {
    results.sort_by_key(|result| result.start);
    // Two tabs of a damaged workbook may have the same part.
    results.dedup();
    let mut patched = Vec::new();
    let mut done = 0;
    for result in results {
        patched.extend_from_slice(&xml[done..result.start]);
        done = result.end;
        patched.extend_from_slice(commented_out(&xml[result]).as_bytes());
    }
    patched.extend_from_slice(&xml[done..]);
    patched
}
