//! Reads `luban.conf`, the definitions that it lists, and the headers of each table's sheets.

mod conf;
mod definition_sheets;
mod inputs;
mod marked_sheet;
mod tables;
mod text_file;
mod xml;

pub(super) use self::conf::CONF_FILE;
use self::conf::SchemaFile;
use self::inputs::Inputs;
pub(crate) use self::text_file::UnreadableDefinitions;
use super::definitions::Definitions;
use super::project::LubanProject;
use super::wording;
use crate::diagnostic::{FileName, Text};
use crate::files::Files;

pub(super) fn read_project(files: &dyn Files) -> Result<LubanProject, UnreadableDefinitions> {
    let conf = conf::read_conf(files)?;
    let mut inputs = Inputs::new(files);
    let mut definitions = Definitions::default();
    let mut remarks = Vec::new();
    for entry in &conf.schema_files {
        read_schema_files(entry, &mut inputs, &mut definitions, &mut remarks)?;
    }
    tables::add_tables_of_marked_files(&conf.data_folder, &inputs, &mut definitions);
    let sheets = tables::read_sheets(
        &conf.data_folder,
        &mut inputs,
        &mut definitions,
        &mut remarks,
    );
    remarks.extend(definitions.repeated.iter().map(wording::defined_twice));
    Ok(LubanProject {
        settings: conf.settings,
        definitions,
        sheets,
        remarks,
    })
}

fn read_schema_files(
    entry: &SchemaFile,
    inputs: &mut Inputs<'_>,
    definitions: &mut Definitions,
    remarks: &mut Vec<Text>,
) -> Result<(), UnreadableDefinitions> {
    let Some(input) = inputs.find(&FileName::new(""), &entry.path) else {
        let why = wording::no_such_input(&entry.path);
        remarks.push(wording::definitions_left_out(&entry.path, &why));
        return Ok(());
    };
    for file in &input.files {
        if file.extension() == "xml" {
            xml::read_xml(inputs.files, file, definitions)?;
        } else if inputs::is_workbook(file) {
            match inputs.sheets(file, input.tab.as_deref()) {
                Ok(sheets) => definition_sheets::read_all(&sheets, &entry.kind, definitions),
                Err(why) => remarks.push(wording::definitions_left_out(file.as_str(), &why)),
            }
        }
    }
    Ok(())
}
