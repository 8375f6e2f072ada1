//! Live storage agrees with a plain model over a seeded history of edits, in `tests/live_history`.

#[path = "../live_history/history.rs"]
mod history;

use self::history::Row;
use crate::support::{Folder, repository, succeed};

fn monsters(rows: &[Row]) -> String {
    let mut text = "id,power,zone,code,boss,friends\n".to_owned();
    for row in rows {
        let code = row.code.map(|code| code.to_string()).unwrap_or_default();
        let friends = row.friends.join(",");
        text += &format!("{},{},{},", row.id, row.power, row.zone);
        text += &format!("{code},{},\"{friends}\"\n", row.boss);
    }
    text
}

fn bounties(rows: &[Row]) -> String {
    let mut text = "monster,zone,gold\n".to_owned();
    for row in rows.iter().rev() {
        text += &format!("{},{},{}\n", row.id, row.zone, row.power);
    }
    text
}

#[test]
fn handles_and_lookups_agree_with_a_plain_model_across_many_loads() {
    let folder = Folder::copy_of(&repository().join("crates/sheetc/tests/live_history"));
    for (version, rows) in history::versions().iter().enumerate() {
        folder.write("monsters.csv", monsters(rows));
        folder.write("bounties.csv", bounties(rows));
        folder.write("stamp.csv", format!("version\n{version}\n"));
        succeed(&mut folder.command(&format!("pack --out {version}.pack")));
        if version == 0 {
            succeed(&mut folder.command("generate"));
        }
    }
    assert_eq!(folder.run_program(&folder.read("program.rs")), "all held\n");
}
