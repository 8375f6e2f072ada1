//! References to rows as Rust expressions, such as `Item::Gear(Gear::Weapon(Weapon::AXE))`.

use std::cell::RefCell;
use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::emit::model::{Model, ModelName, RowId, RowType, TableId, TableModel};
use crate::emit::rust::file::RustFile;
use crate::emit::rust::names::{constant_name, type_name};
use crate::emit::rust::paths::public_module;

/// A file imports the tables that a reference can name only if they are no more than this. Otherwise
/// each of a thousand children that refer to their parent would import all the others. Importing just
/// those that are used would let one changed cell change two lines.
const MOST_IMPORTED_MEMBERS: usize = 32;

/// How the references of one type are spelt in one file.
pub(super) enum HandleWriter {
    /// Only each row's position in its one table, of which an accessor makes the handle.
    Positions,
    Imported(Vec<MemberSpelling>),
    InFull {
        ty: RowType,
        /// The members that have been met so far.
        members: RefCell<HashMap<TableId, MemberSpelling, RandomState>>,
    },
}

/// What surrounds a row of one concrete table.
pub(super) struct MemberSpelling {
    table: TableId,
    /// The variants that wrap its handle, and then the handle's type.
    before: String,
    /// The brackets that close those variants.
    after: String,
}

impl HandleWriter {
    pub(super) fn new(file: &mut RustFile<'_>, ty: &RowType) -> Self {
        let model = file.model;
        let members = ty.tables().iter().flat_map(|id| &model.table(*id).members);
        if members.clone().nth(MOST_IMPORTED_MEMBERS).is_some() {
            return Self::InFull {
                ty: ty.clone(),
                members: RefCell::default(),
            };
        }
        let spellings =
            members.map(|id| MemberSpelling::new(model, ty, *id, |name| file.type_path(name)));
        Self::Imported(spellings.collect())
    }

    pub(super) fn write(&self, out: &mut String, model: &Model<'_>, row: RowId) {
        match self {
            Self::Positions => out.push_str(itoa::Buffer::new().format(row.at)),
            Self::Imported(members) => {
                let Some(member) = members.iter().find(|it| it.table == row.table) else {
                    unreachable!("a reference names a row of one of its tables");
                };
                member.write(out, model, row);
            }
            Self::InFull { ty, members } => members
                .borrow_mut()
                .entry(row.table)
                .or_insert_with(|| MemberSpelling::new(model, ty, row.table, full_path))
                .write(out, model, row),
        }
    }
}

impl MemberSpelling {
    fn new(
        model: &Model<'_>,
        ty: &RowType,
        member: TableId,
        mut type_path: impl FnMut(&ModelName) -> String,
    ) -> Self {
        let mut before = String::new();
        let mut after = String::new();
        let mut outer = match ty {
            RowType::Union(union) => Some(type_path(&union.name)),
            RowType::Table(_) => None,
        };
        // Each table is a variant of the one before it, and the first is one of the union.
        for table in descent(model, ty.tables(), member) {
            if let Some(outer) = &outer {
                before.extend([outer, "::", &type_name(&table.name.name), "("]);
                after.push(')');
            }
            outer = Some(type_path(&table.name));
        }
        before.extend(outer);
        Self {
            table: member,
            before,
            after,
        }
    }

    /// Names a row by its constant where it has one, so that the line survives moved rows.
    fn write(&self, out: &mut String, model: &Model<'_>, row: RowId) {
        out.push_str(&self.before);
        match model.constant_text(row) {
            Some(text) => out.extend(["::", &constant_name(&text)]),
            // The file of every table imports `storage`.
            None => out.extend([
                " { row: storage::ordinal(",
                itoa::Buffer::new().format(row.at),
                ") }",
            ]),
        }
        out.push_str(&self.after);
    }
}

fn full_path(name: &ModelName) -> String {
    format!("{}::{}", public_module(name), type_name(&name.name))
}

/// The tables from one of the `ancestors` down to `member`, both included.
fn descent<'m>(
    model: &'m Model<'_>,
    ancestors: &[TableId],
    member: TableId,
) -> Vec<&'m TableModel> {
    let mut table = model.table(member);
    let mut tables = vec![table];
    while !ancestors.contains(&table.id)
        && let Some(parent) = table.parent
    {
        table = model.table(parent);
        tables.push(table);
    }
    tables.reverse();
    tables
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::analyse;

    /// The file of the first of some children, each of whose one row refers to the last child's.
    fn first_child(children: usize) -> String {
        let mut schema = "format = 1
            [tables.Item]
            abstract = true
            key = 'id'
            columns = { id = 'u32', upgrade = 'Ref<Item>' }\n"
            .to_owned();
        let mut sheets = Vec::new();
        for at in 1..=children {
            schema += &format!("[tables.Kind{at}]\nextends = 'Item'\nsource = '{at}.csv'\n");
            let text = format!("id,upgrade\n{at},{children}\n");
            sheets.push((format!("{at}.csv"), text));
        }
        let mut files = vec![("sheetc.toml", schema.as_str())];
        files.extend(sheets.iter().map(|(path, text)| (&**path, &**text)));
        let catalog = analyse(&files).checked.unwrap();
        let code = crate::emit::code(&catalog, &catalog.schema.outputs[0]).unwrap();
        let file = code.into_iter().find(|file| file.path == "src/kind1.rs");
        String::from_utf8(file.unwrap().bytes).unwrap()
    }

    #[test]
    fn a_child_s_file_does_not_grow_with_its_siblings() {
        assert!(
            first_child(3).contains("upgrade: Item::Kind3(Kind3 { row: storage::ordinal(0) })")
        );

        let last = MOST_IMPORTED_MEMBERS + 1;
        let code = first_child(last);
        let reference =
            format!("crate::Item::Kind{last}(crate::Kind{last} {{ row: storage::ordinal(0) }})");
        assert!(code.contains(&reference), "{code}");
        assert_eq!(code.len(), first_child(2 * last).len());
    }
}
