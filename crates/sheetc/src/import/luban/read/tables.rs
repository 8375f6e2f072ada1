//! Finds the tables that no file declares, and the sheets of every table.

use indexmap::IndexMap;

use super::definition_sheets::bean_of_headers;
use super::inputs::{Input, Inputs, is_workbook};
use super::marked_sheet::MarkedSheet;
use crate::diagnostic::{FileName, Text};
use crate::files::expand_glob;
use crate::import::luban::definitions::{
    Attributes, Bean, Definitions, FullName, LubanTable, comma_separated,
};
use crate::import::luban::project::TableSheets;
use crate::import::luban::wording;

/// A file such as `shop/#Offer-comment.xlsx` is the table `shop.TbOffer`.
pub(super) fn add_tables_of_marked_files(
    data_folder: &FileName,
    inputs: &Inputs<'_>,
    definitions: &mut Definitions,
) {
    let Some(Input {
        files,
        folder: Some(folder),
        ..
    }) = inputs.find(data_folder, "")
    else {
        return;
    };
    for file in files.iter().filter(|file| is_workbook(file)) {
        if let Some(table) = file.below(&folder).and_then(table_of_marked_file)
            && !definitions.tables.contains_key(&table.name)
        {
            definitions.add_table(table);
        }
    }
}

fn table_of_marked_file(path: &str) -> Option<LubanTable> {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, _) = file.strip_prefix('#')?.rsplit_once('.')?;
    let (name, comment) = stem.split_once('-').unwrap_or((stem, ""));
    let bean = FullName::new(&folders.replace('/', "."), name);
    let mut attributes = Attributes::default();
    attributes.set("name", &format!("Tb{}", bean.short()));
    attributes.set("value_type", bean.as_str());
    attributes.set("read_schema_from_file", "true");
    attributes.set("input", path);
    attributes.set("comment", comment);
    Some(LubanTable::new(bean.module(), &attributes))
}

/// Also defines the beans that are read from headers.
pub(super) fn read_sheets(
    data_folder: &FileName,
    inputs: &mut Inputs<'_>,
    definitions: &mut Definitions,
    remarks: &mut Vec<Text>,
) -> IndexMap<FullName, TableSheets> {
    let mut by_table = IndexMap::new();
    let mut beans = Vec::new();
    for table in definitions.tables.values_mut() {
        match read_table(table, data_folder, inputs, &mut beans) {
            Ok(sheets) => drop(by_table.insert(table.name.clone(), sheets)),
            Err(why) => remarks.push(wording::table_left_out(&table.name, &why)),
        }
    }
    for bean in beans {
        definitions.add_bean(bean);
    }
    by_table
}

fn read_table(
    table: &mut LubanTable,
    data_folder: &FileName,
    inputs: &mut Inputs<'_>,
    beans: &mut Vec<Bean>,
) -> Result<TableSheets, Text> {
    let mut sheets = Vec::new();
    let mut sources = Vec::new();
    for written in comma_separated(&table.input) {
        let input = inputs.find(data_folder, &written);
        let input = input.ok_or_else(|| wording::no_such_input(&written))?;
        let own_sheets = sheets_of(&input, inputs)?;
        sources.extend(sources_of(&input, &own_sheets, inputs));
        sheets.extend(own_sheets);
    }
    let first = sheets.first().ok_or_else(wording::no_marked_sheet)?;
    let is_transposed = first.grid.is_transposed();
    if sheets
        .iter()
        .any(|s| s.grid.is_transposed() != is_transposed)
    {
        return Err(wording::mixed_directions());
    }
    if table.defines_bean {
        let name = bean_name(table, beans);
        beans.push(bean_of_headers(&name, first).ok_or_else(wording::no_type_row)?);
        table.value_type = name.to_string();
    }
    let is_row_shared = sheets.iter().all(|s| s.title_row == first.title_row);
    Ok(TableSheets {
        sources,
        files: sheets.iter().map(|s| s.grid.file.clone()).collect(),
        title_row: is_row_shared.then_some(first.title_row),
        is_transposed,
        roots: sheets.into_iter().map(|sheet| sheet.root).collect(),
    })
}

/// The name of the bean that a table's headers define. It is the table's own if there is no other.
fn bean_name(table: &LubanTable, taken: &[Bean]) -> FullName {
    let name = if table.value_type.contains('.') {
        FullName::new("", &table.value_type)
    } else {
        FullName::new(table.name.module(), &table.value_type)
    };
    if table.value_type.is_empty() || taken.iter().any(|bean| bean.name == name) {
        return table.name.clone();
    }
    name
}

fn sheets_of(input: &Input, inputs: &mut Inputs<'_>) -> Result<Vec<MarkedSheet>, Text> {
    let mut sheets = Vec::new();
    for file in &input.files {
        if !is_workbook(file) {
            return Err(wording::data_not_in_sheets(file));
        }
        sheets.extend(inputs.sheets(file, input.tab.as_deref())?);
    }
    Ok(sheets)
}

/// A folder becomes a glob if that means the same sheets, so that a new file in it is read too.
fn sources_of(input: &Input, sheets: &[MarkedSheet], inputs: &Inputs<'_>) -> Vec<String> {
    let sources: Vec<String> = sheets.iter().map(|sheet| sheet.source.clone()).collect();
    if let (Some(folder), Some(file)) = (&input.folder, input.files.first()) {
        let glob = folder.child(&format!("**/*.{}", file.extension()));
        let matched = expand_glob(inputs.files, &glob).files;
        if matched.iter().map(FileName::as_str).eq(&sources) {
            return vec![glob.to_string()];
        }
    }
    sources
}
