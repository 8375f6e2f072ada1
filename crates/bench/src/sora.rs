//! The same workload as a project of Sora, the fastest rival.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use calamine::{Reader, Xlsx};

use crate::Outcome;
use crate::measure::run;
use crate::workload::{Cell, ENUMS, Workload, write};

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

fn table(name: &str, fields: impl Iterator<Item = (String, String)>) -> String {
    let fields: String = fields
        .map(|(field, ty)| format!("fields.{field}.type = '{ty}'\n"))
        .collect();
    format!(
        "[tables.{name}]\nid = '{}'\nmode = 'map'\nkey = 'id'\nsource = {{ file = '{name}.xlsx', sheet = 'Sheet1' }}\n{fields}",
        name.to_lowercase()
    )
}

/// Sora wants its own rows above the data, so its templates are made first and then filled.
pub fn make(under: &Path) -> Outcome<PathBuf> {
    let (folder, workload) = (under.join("sora"), Workload::XLSX);
    if folder.join("data/Item.xlsx").exists() {
        return Ok(folder);
    }
    let plain = ["i32"; 8]
        .into_iter()
        .chain(["f32"; 5])
        .chain(["string"; 4])
        .map(str::to_owned);
    let types = plain
        .chain(ENUMS.map(|(name, _)| format!("enum<{name}>")))
        .chain(["ref<Skill.id>".to_owned()]);
    let enums: String = ENUMS
        .iter()
        .map(|(name, values)| format!("enums.{name} = {values:?}\n"))
        .collect();
    let skill = table(
        "Skill",
        [("id", "string"), ("power", "i32")]
            .into_iter()
            .map(|(name, ty)| (name.to_owned(), ty.to_owned())),
    );
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("project.toml"), PROJECT)?;
    fs::write(
        folder.join("schema.toml"),
        enums + &skill + &table("Item", Workload::headers().into_iter().zip(types)),
    )?;
    run(
        Command::new("sora")
            .args([
                "excel-template",
                "--project",
                "project.toml",
                "--out",
                "templates",
            ])
            .current_dir(&folder),
        0,
    )?;
    let fill = |name: &str, rows: &mut dyn Iterator<Item = Vec<Cell>>| -> Outcome<()> {
        let template =
            calamine::open_workbook::<Xlsx<_>, _>(folder.join(format!("templates/{name}.xlsx")))?
                .worksheet_range("Sheet1")?;
        let heading = template.rows().map(|row| {
            row.iter()
                .map(|cell| Cell::Text(cell.to_string()))
                .collect()
        });
        let shifted = rows.map(|row| [Cell::Text(String::new())].into_iter().chain(row).collect());
        write(
            &folder.join(format!("data/{name}.xlsx")),
            heading.chain(shifted),
        )
    };
    fill("Skill", &mut workload.skill_rows())?;
    fill("Item", &mut workload.item_rows(0))?;
    Ok(folder)
}
