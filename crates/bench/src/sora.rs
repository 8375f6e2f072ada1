//! The same workload as a project of Sora, the fastest rival.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use calamine::{Reader, Xlsx};

use crate::Outcome;
use crate::measure::Job;
use crate::sheet::{self, Cell, Row};
use crate::workload::{Column, ColumnType, ENUMS, Workload, item_columns, skill_columns};

const PROJECT: &str = r#"project = { id = "bench" }
groups = { common = { default = true } }
views = { default = { contract = "bench/default", groups = ["common"] } }
includes = ["schema.toml"]
codegen.rust.crate.name = "catalog"

[build]
default_source_format = "xlsx"
data_root = "data"
view = "default"
codegen = [{ target = "rust", out = "generated/rust", format = "auto" }]
exports = [{ format = "binary", out = "generated/config.sora" }]
"#;

pub fn is_installed() -> bool {
    Command::new("sora")
        .arg("--help")
        .output()
        .is_ok_and(|output| output.status.success())
}

fn in_sora(ty: &ColumnType) -> String {
    match ty {
        ColumnType::Integer => "i32".to_owned(),
        ColumnType::Float => "f32".to_owned(),
        ColumnType::Text => "string".to_owned(),
        ColumnType::Enum(name) => format!("enum<{name}>"),
        ColumnType::SkillRef => "ref<Skill.id>".to_owned(),
    }
}

fn table_schema(name: &str, columns: &[Column]) -> String {
    let id = name.to_lowercase();
    let mut text = format!(
        "[tables.{name}]\n\
        id = '{id}'\n\
        mode = 'map'\n\
        key = 'id'\n\
        source = {{ file = '{name}.xlsx', sheet = 'Sheet1' }}\n"
    );
    for column in columns {
        text += &format!("fields.{}.type = '{}'\n", column.name, in_sora(&column.ty));
    }
    text
}

fn schema() -> String {
    let mut text = String::new();
    for (name, variants) in ENUMS {
        text += &format!("enums.{name} = {variants:?}\n");
    }
    text += &table_schema("Skill", &skill_columns());
    text += &table_schema("Item", &item_columns());
    text
}

/// Writes a table's template with these rows under it. Sora keeps the first column for itself.
fn fill_template(folder: &Path, table: &str, rows: impl Iterator<Item = Row>) -> Outcome<()> {
    let template_path = folder.join(format!("templates/{table}.xlsx"));
    let mut template: Xlsx<_> = calamine::open_workbook(template_path)?;
    let cells = template.worksheet_range("Sheet1")?;
    let as_text = |cell: &calamine::Data| Cell::Text(cell.to_string());
    let heading = cells.rows().map(|row| row.iter().map(as_text).collect());
    let shifted = rows.map(|mut row| {
        row.insert(0, Cell::Text(String::new()));
        row
    });
    let path = folder.join(format!("data/{table}.xlsx"));
    sheet::write(&path, heading.chain(shifted))
}

/// Sora wants its own rows above the data, so its templates are made first and then filled.
pub fn make(under: &Path) -> Outcome<PathBuf> {
    let folder = under.join("sora");
    if folder.join("data/Item.xlsx").exists() {
        return Ok(folder);
    }
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("project.toml"), PROJECT)?;
    fs::write(folder.join("schema.toml"), schema())?;
    let make_templates = "excel-template --project project.toml --out templates";
    Job::new("sora", &folder, make_templates).run()?;
    fill_template(&folder, "Skill", Workload::XLSX.skill_rows())?;
    fill_template(&folder, "Item", Workload::XLSX.item_rows(0))?;
    Ok(folder)
}
