//! Writes the file of each workbook.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use super::drop_downs::DropDowns;
use super::names::allowed_sheet_names;
use super::placement::{PlannedWorkbook, plan_workbooks};
use super::template_sheet::TemplateSheet;
use super::wording;
use super::worksheet::write_sheet;
use crate::diagnostic::{FileName, Language, Text};
use crate::load::LoadedCatalog;

/// Every template claims to be made at the start of this year, so that each run gives the same bytes.
const CREATION_YEAR: u16 = 2000;

pub(crate) struct TemplateFile {
    /// From the output folder.
    pub(crate) name: FileName,
    pub(crate) bytes: Vec<u8>,
    /// Where it is not as the schema has it.
    pub(crate) remarks: Vec<Text>,
}

/// A workbook for each file that the tables and the enums name.
pub(crate) fn workbooks(
    catalog: &LoadedCatalog,
    language: Language,
) -> Result<Vec<TemplateFile>, XlsxError> {
    let mut files = Vec::new();
    for (name, mut planned) in plan_workbooks(catalog, language) {
        rename_for_excel(&mut planned);
        let bytes = write_workbook(&planned.sheets)?;
        files.push(TemplateFile {
            name,
            bytes,
            remarks: planned.remarks,
        });
    }
    Ok(files)
}

fn rename_for_excel(planned: &mut PlannedWorkbook<'_>) {
    let sheets = &mut planned.sheets;
    let wanted: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    for (sheet, given) in sheets.iter_mut().zip(allowed_sheet_names(&wanted)) {
        if sheet.name != given {
            planned
                .remarks
                .push(wording::renamed_sheet(&sheet.name, &given));
            sheet.name = given;
        }
    }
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
