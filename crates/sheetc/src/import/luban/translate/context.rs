//! What every part of a translation needs: the project, the names given so far, and the remarks.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::names::{TypeNames, table_name};
use crate::diagnostic::Text;
use crate::import::luban::concessions::{Concessions, TableConcessions};
use crate::import::luban::definitions::FullName;
use crate::import::luban::project::LubanProject;
use crate::import::luban::wording;

pub(super) struct Context<'a> {
    pub(super) project: &'a LubanProject,
    pub(super) concessions: &'a Concessions,
    /// Also of the tables that a concession leaves out, so that all drafts use the same names.
    pub(super) table_names: HashMap<&'a FullName, String>,
    /// Only of the enums that are declared.
    pub(super) enum_names: HashMap<&'a FullName, String>,
    pub(super) remarks: IndexSet<Text>,
    names: TypeNames,
}

impl<'a> Context<'a> {
    /// Tables choose their names first.
    pub(super) fn new(project: &'a LubanProject, concessions: &'a Concessions) -> Self {
        let mut context = Self {
            project,
            concessions,
            table_names: HashMap::new(),
            enum_names: HashMap::new(),
            remarks: IndexSet::new(),
            names: TypeNames::without_built_in_types(),
        };
        for table in project.sheets.keys() {
            let name = context.claim(table_name(table), table);
            context.table_names.insert(table, name);
        }
        context
    }

    /// Names a table or a type, and says so if it cannot have the name that it wants.
    pub(super) fn claim(&mut self, wanted: &str, original: &FullName) -> String {
        let name = self.names.claim(wanted, original.module());
        if name != wanted {
            self.remark(wording::renamed(original, &name));
        }
        name
    }

    pub(super) fn remark(&mut self, remark: Text) {
        self.remarks.insert(remark);
    }

    pub(super) fn conceded(&self, table: &FullName) -> Option<&'a TableConcessions> {
        self.concessions.tables.get(table)
    }
}
