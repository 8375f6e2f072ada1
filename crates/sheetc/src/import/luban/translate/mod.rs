//! Makes a draft of a project file from a Luban project, with the concessions made so far.

mod checks;
mod columns;
mod context;
mod enums;
mod keys;
mod layout;
mod names;
mod references;
mod separators;
mod tables;
mod targets;
mod types;
mod validators;

use indexmap::IndexSet;

pub(super) use self::checks::{CheckForm, PlacedCheck};
use self::context::Context;
pub(super) use self::tables::DraftTable;
use self::types::Types;
use super::concessions::Concessions;
use super::project::LubanProject;
use super::wording;
use crate::diagnostic::{FileName, Rule, Text};
use crate::schema::document::{Document, Many};

pub(super) struct Draft {
    pub(super) document: Document,
    pub(super) remarks: IndexSet<Text>,
    pub(super) tables: Vec<DraftTable>,
    /// The enums that are read from a sheet, each with its file.
    pub(super) enum_files: Vec<(String, FileName)>,
}

pub(super) fn draft(project: &LubanProject, concessions: &Concessions) -> Draft {
    let mut context = Context::new(project, concessions);
    let mut document = Document::new();
    document.targets = targets::outputs(&project.settings);
    let enum_files = enums::declare_enums(&mut context, &mut document.enums);

    let mut types = Types::new(context);
    let mut tables = Vec::new();
    for name in project.sheets.keys() {
        match tables::declare_table(name, &mut types, &mut document.tables) {
            Ok(table) => tables.push(table),
            Err(why) => types.context.remark(wording::table_left_out(name, &why)),
        }
    }
    layout::state_shared_layout(&mut document);
    let mut checks = tables.iter().flat_map(|table| &table.checks);
    if checks.any(|check| check.form == CheckForm::File && check.is_warning) {
        let level = Many::one("warning");
        document.lints.push(Rule::MissingFile.name(), level);
    }
    document.structs = types.structs;
    document.unions = types.unions;
    Draft {
        document,
        remarks: types.context.remarks,
        tables,
        enum_files,
    }
}
