//! Gathers the tables' sheets by file, and writes each file.

use indexmap::IndexMap;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use super::columns::columns_of;
use super::drop_downs::DropDowns;
use super::names::{allowed_sheet_names, wanted_sheet_name, workbook_name};
use super::template_sheet::TemplateSheet;
use super::worksheet::write_sheet;
use crate::diagnostic::{FileName, Language};
use crate::load::LoadedCatalog;

/// Every template claims to be made at the start of this year, so that each run gives the same bytes.
const CREATION_YEAR: u16 = 2000;

pub(crate) struct TemplateFile {
    /// From the output folder.
    pub(crate) name: FileName,
    pub(crate) bytes: Vec<u8>,
    pub(crate) renamed_sheets: Vec<RenamedSheet>,
}

/// A sheet whose wanted name Excel does not allow.
pub(crate) struct RenamedSheet {
    pub(crate) wanted: String,
    pub(crate) given: String,
}

/// A workbook for each file that the tables name.
pub(crate) fn workbooks(
    catalog: &LoadedCatalog,
    language: Language,
) -> Result<Vec<TemplateFile>, XlsxError> {
    let mut files = Vec::new();
    for (name, mut sheets) in sheets_by_file(catalog, language) {
        let renamed_sheets = rename_for_excel(&mut sheets);
        let bytes = write_workbook(&sheets)?;
        files.push(TemplateFile {
            name,
            bytes,
            renamed_sheets,
        });
    }
    Ok(files)
}

/// Of two tables that name one sheet, the first gets it.
fn sheets_by_file(
    catalog: &LoadedCatalog,
    language: Language,
) -> IndexMap<FileName, Vec<TemplateSheet<'_>>> {
    let mut files: IndexMap<FileName, Vec<TemplateSheet<'_>>> = IndexMap::new();
    for table in catalog.concrete() {
        for source in &table.sources {
            let sheets = files.entry(workbook_name(source, table)).or_default();
            let name = wanted_sheet_name(source, table);
            if !has_sheet_called(sheets, &name) {
                let columns = columns_of(table, catalog, language);
                sheets.push(TemplateSheet {
                    name,
                    table,
                    columns,
                });
            }
        }
    }
    files
}

fn rename_for_excel(sheets: &mut [TemplateSheet<'_>]) -> Vec<RenamedSheet> {
    let wanted: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let mut renamed = Vec::new();
    for (sheet, given) in sheets.iter_mut().zip(allowed_sheet_names(&wanted)) {
        if sheet.name != given {
            let wanted = std::mem::replace(&mut sheet.name, given.clone());
            renamed.push(RenamedSheet { wanted, given });
        }
    }
    renamed
}

/// Excel does not tell sheet names apart by case.
fn has_sheet_called(sheets: &[TemplateSheet<'_>], name: &str) -> bool {
    let name = name.to_lowercase();
    sheets.iter().any(|sheet| sheet.name.to_lowercase() == name)
}

fn write_workbook(sheets: &[TemplateSheet<'_>]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let created = ExcelDateTime::from_ymd(CREATION_YEAR, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    let mut drop_downs = DropDowns::new(sheets);
    for sheet in sheets {
        workbook.push_worksheet(write_sheet(sheet, &mut drop_downs)?);
    }
    if let Some(hidden) = drop_downs.into_hidden_sheet()? {
        workbook.push_worksheet(hidden);
    }
    workbook.save_to_buffer()
}
