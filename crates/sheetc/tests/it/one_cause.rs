//! One cause is one entry, and a message shows what is at fault.

use sheetc::{Format, RenderOptions};

use crate::support::{Folder, assert_contains, rows, table};

#[test]
fn one_stray_space_copied_down_is_one_line_with_the_space_in_sight() {
    let folder = Folder::project(
        "enums.Sky.values = ['Clear']\n[tables.T]\nsource = 't.csv'\ncolumns = { id = 'u8', sky = 'Sky' }",
        &[("t.csv", &rows("id,sky", 11, |at| format!("{at},Clear ")))],
    );
    let text = folder.text();
    assert_eq!(text.matches("did you mean").count(), 1, "{text}");
    assert_contains(&text, "= B2, B3, B4, B5, B6, B7, B8, B9, B10, B11, B12\n");
    let report = folder.check();
    for format in [Format::Text, Format::Markdown, Format::Github, Format::Html] {
        let shown = report.render(format, RenderOptions::default());
        assert_contains(&shown, "Clear␣");
    }
}

#[test]
fn cells_with_the_same_value_share_a_line() {
    let sheet = "id,next\na,x\nb,y\nc,x\nd,x\n";
    let folder = table(
        "t.csv",
        "key = 'id'",
        "id = 'String', next = 'Ref<T>'",
        sheet,
    );
    assert_contains(&folder.text(), "= B2, B4, B5: `x`\n");
}

#[test]
fn a_habit_of_every_sheet_is_one_entry() {
    let folder = Folder::new(&[]);
    let mut schema = String::new();
    for name in ["A", "B", "C", "D"] {
        schema += &format!(
            "tables.{name} = {{ source = '{name}.csv', columns = {{ id = 'u8', hp = 'u8' }} }}\n"
        );
        folder.write(&format!("{name}.csv"), "id,hp\n1,5\nid,hp\n2,6\n");
    }
    folder.write_schema(&schema);
    assert_eq!(folder.text().matches("repeats the headers").count(), 1);
}

#[test]
fn a_rule_about_a_spread_map_names_the_cell_at_fault() {
    for (condition, cell, values) in [
        ("stats.values().all(|v| v < 10)", "C2", "(stat_hp = `30`)"),
        ("stats.all(|(k, v)| v < 10)", "C2", "(stat_hp = `30`)"),
        ("!stats.contains(Stat::Hp)", "C2", "(stat_hp = `30`)"),
        ("stats.len() < 2", "B2", "stats = `Atk: 1, Hp: 30`)"),
    ] {
        let folder = Folder::project(
            &format!(
                "enums.Stat.values = ['Atk', 'Hp']\n[tables.T]\nsource = 't.csv'\n\
                 columns = {{ id = 'u8', stats = {{ type = 'Map<Stat, u8>', header = 'stat_{{}}' }} }}\n\
                 rules = [{{ assert = '{condition}' }}]"
            ),
            &[("t.csv", "id,stat_atk,stat_hp\n1,1,30\n")],
        );
        assert_eq!(folder.findings(), [format!("failed-rule {cell}")]);
        assert_contains(&folder.text(), values);
    }
}
