//! References to rows as Rust expressions, such as `Item::Gear(Gear::Weapon(Weapon::AXE))`.

use crate::emit::model::{Model, RowId, RowType, TableId, TableModel};
use crate::emit::rust::file::RustFile;
use crate::emit::rust::names::{constant_name, type_name};

/// How the references of one type are spelt in one file.
pub(super) struct HandleWriter {
    members: Vec<MemberSpelling>,
}

/// What surrounds a row of one concrete table.
struct MemberSpelling {
    table: TableId,
    /// The variants that wrap its handle, and then the handle's type.
    before: String,
    /// The brackets that close those variants.
    after: String,
}

impl HandleWriter {
    pub(super) fn new(file: &mut RustFile<'_>, row: &RowType) -> Self {
        let model = file.model;
        let union = match row {
            RowType::Union(union) => Some(file.type_path(&union.name)),
            RowType::Table(_) => None,
        };
        let mut members = Vec::new();
        for &table in row.tables() {
            for &member in &model.table(table).members {
                let descent = descent(model, table, member);
                members.push(MemberSpelling::new(file, union.clone(), member, &descent));
            }
        }
        Self { members }
    }

    /// Names a row by its constant where it has one, so that the line survives moved rows.
    pub(super) fn write(&self, out: &mut String, model: &Model<'_>, row: RowId) {
        let Some(member) = self.members.iter().find(|it| it.table == row.table) else {
            unreachable!("a reference names a row of one of its tables");
        };
        out.push_str(&member.before);
        match model.constant(row) {
            Some(key) => out.extend(["::", &constant_name(key)]),
            None => out.extend([" { row: ", itoa::Buffer::new().format(row.at), " }"]),
        }
        out.push_str(&member.after);
    }
}

impl MemberSpelling {
    /// Each table of `descent` is a variant of the one before it, and the first of `union`.
    fn new(
        file: &mut RustFile<'_>,
        union: Option<String>,
        member: TableId,
        descent: &[&TableModel],
    ) -> Self {
        let mut before = String::new();
        let mut after = String::new();
        let mut outer = union;
        for table in descent {
            if let Some(outer) = &outer {
                before.extend([outer, "::", &type_name(&table.name.name), "("]);
                after.push(')');
            }
            outer = Some(file.type_path(&table.name));
        }
        before.extend(outer);
        Self {
            table: member,
            before,
            after,
        }
    }
}

/// The tables from `ancestor` down to `member`, both included.
fn descent<'m>(model: &'m Model<'_>, ancestor: TableId, member: TableId) -> Vec<&'m TableModel> {
    let mut table = model.table(member);
    let mut tables = vec![table];
    while table.id != ancestor
        && let Some(parent) = table.parent
    {
        table = model.table(parent);
        tables.push(table);
    }
    tables.reverse();
    tables
}
