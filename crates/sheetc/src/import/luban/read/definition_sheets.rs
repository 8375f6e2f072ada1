//! Definitions in sheets: `__tables__`, `__beans__` and `__enums__`, and a table's own headers.

use super::marked_sheet::{MarkedSheet, text_at};
use crate::import::luban::definitions::{
    Attributes, Bean, Definitions, EnumSheet, FullName, LubanEnum, LubanTable,
};
use crate::import::luban::titles::Title;
use crate::sheet::Row;

/// The order of a member's cells where they have no titles of their own.
const FIELD_CELLS: [&str; 5] = ["name", "type", "group", "comment", "tags"];
const ITEM_CELLS: [&str; 5] = ["name", "alias", "value", "comment", "tags"];

/// `kind` is what `luban.conf` says that the sheets define.
pub(super) fn read_all(sheets: &[MarkedSheet], kind: &str, definitions: &mut Definitions) {
    for sheet in sheets {
        match kind {
            "table" => read_tables(sheet, definitions),
            "bean" => read_beans(sheet, definitions),
            "enum" => read_enums(sheet, definitions),
            _ => {}
        }
    }
}

fn read_tables(sheet: &MarkedSheet, definitions: &mut Definitions) {
    for entry in entries(sheet, None, &[]) {
        definitions.add_table(LubanTable::new("", &entry.own));
    }
}

fn read_beans(sheet: &MarkedSheet, definitions: &mut Definitions) {
    for entry in entries(sheet, sheet.root.child("fields"), &FIELD_CELLS) {
        let mut bean = Bean::new("", &entry.own);
        for field in entry.members {
            bean.add_field(field);
        }
        definitions.add_bean(bean);
    }
}

fn read_enums(sheet: &MarkedSheet, definitions: &mut Definitions) {
    let band = sheet.root.child("items");
    let is_plain = sheet.title_row == 0 && !sheet.grid.is_transposed();
    for entry in entries(sheet, band, &ITEM_CELLS) {
        let mut definition = LubanEnum::new("", &entry.own);
        for item in &entry.members {
            definition.add_item(item);
        }
        if let Some(band) = band
            && band.is_band()
            && is_plain
        {
            definition.sheet = Some(EnumSheet {
                file: sheet.grid.file.clone(),
                source: sheet.source.clone(),
                band: band.name.clone(),
                item_headers: band.children.iter().map(|t| t.name.clone()).collect(),
            });
        }
        definitions.add_enum(definition);
    }
}

/// One definition, which runs down to the next row with another name.
struct Entry {
    own: Attributes,
    members: Vec<Attributes>,
}

fn entries(sheet: &MarkedSheet, band: Option<&Title>, member_cells: &[&str]) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for row in sheet.data_rows() {
        let own = cells_under(&sheet.root, row, &[]);
        let continues = entries.last().map(|last| last.own.name()) == Some(own.name());
        if !own.name().is_empty() && !continues {
            let members = Vec::new();
            entries.push(Entry { own, members });
        }
        if let (Some(band), Some(entry)) = (band, entries.last_mut()) {
            let member = cells_under(band, row, member_cells);
            if !member.name().is_empty() {
                entry.members.push(member);
            }
        }
    }
    entries
}

fn cells_under(band: &Title, row: Row<'_>, untitled: &[&str]) -> Attributes {
    let mut cells = Attributes::default();
    for title in &band.children {
        cells.set(&title.name, &text_at(row, *title.columns.start()));
    }
    if !band.is_band() {
        for (name, column) in untitled.iter().zip(band.columns.clone()) {
            cells.set(name, &text_at(row, column));
        }
    }
    cells
}

/// The bean that a sheet defines with its `##type`, `##group` and `##` rows.
pub(super) fn bean_of_headers(name: &FullName, sheet: &MarkedSheet) -> Option<Bean> {
    let rows = [
        ("type", Some(sheet.row_marked("type")?)),
        ("group", sheet.row_marked("group")),
        ("comment", sheet.description_row()),
    ];
    let mut own = Attributes::default();
    own.set("name", name.as_str());
    let mut bean = Bean::new("", &own);
    for title in &sheet.root.children {
        if title.is_special() || title.name.contains('@') {
            continue;
        }
        let mut field = Attributes::default();
        field.set("name", &title.name);
        for (key, row) in rows {
            if let Some(row) = row {
                field.set(key, &text_at(row, *title.columns.start()));
            }
        }
        bean.add_field(field);
    }
    Some(bean)
}
