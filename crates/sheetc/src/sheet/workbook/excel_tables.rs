//! Finds the parts that describe a sheet's Excel tables.

use super::package::Package;
use super::relationships::relationships;

/// Whether a workbook may have any. Few do, and this spares the others a search for each sheet.
pub(in crate::sheet) fn may_have_tables(package: &Package<'_>) -> bool {
    let mut paths = package.parts().filter_map(|part| package.path(part));
    paths.any(|path| path.to_ascii_lowercase().contains("table"))
}

/// The paths of the tables of the sheet at a path. Links that cannot be read give none, because
/// they must not stop the cells from being read.
pub(in crate::sheet) fn table_paths(package: &mut Package<'_>, sheet_path: &str) -> Vec<String> {
    let links = relationships(package, sheet_path).unwrap_or_default();
    let tables = links.into_iter().filter(|link| link.kind == "table");
    tables.map(|link| link.target).collect()
}
