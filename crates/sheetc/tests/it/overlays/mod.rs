//! Overlays: what they do to each layout, what is wrong in them, and the commands that take them.

mod commands;
mod faults;
mod layouts;

use serde_json::Value;
use sheetc::{Format, Project, RenderOptions};

use crate::support::Folder;

const ITEMS: &str = "
[tables.Item]
source = 'items.csv'
key = 'id'
columns = { id = 'String', price = 'u32', tag = 'Option<String>' }
[tables.Offer]
source = 'offers.csv'
key = 'id'
columns = { id = 'u8', item = 'Ref<Item>' }
";

/// Two tables, and the overlay `kr` with this sheet for the items.
fn shop(overlay: &str) -> Folder {
    Folder::project(
        &format!("{ITEMS}[overlays.kr.sources]\nItem = 'kr/items.csv'"),
        &[
            ("items.csv", "id,price,tag\naxe,36,tool\nhoe,40,farm\n"),
            ("offers.csv", "id,item\n1,hoe\n"),
            ("kr/items.csv", overlay),
        ],
    )
}

/// The export under some overlays, which must give no warning.
#[track_caller]
fn export_with(folder: &Folder, overlays: &[&str]) -> Value {
    let project = Project::open(folder.path()).unwrap();
    let report = project.with_overlays(overlays.to_vec()).check().unwrap();
    let text = report.render(Format::Text, RenderOptions::default());
    assert!(report.findings().is_empty(), "{text}");
    serde_json::from_str(&report.catalog().unwrap().to_json(None).unwrap()).unwrap()
}

/// Each finding as `file cell rule`, with its suggestion and the overlays that cause it.
fn found(folder: &Folder) -> Vec<String> {
    let mut lines = Vec::new();
    for finding in folder.check().findings() {
        let cell = finding.cell().map_or("-".to_owned(), |it| it.to_string());
        let mut line = format!("{} {cell} {}", finding.file(), finding.rule());
        line.extend(finding.suggestion().map(|it| format!(" -> {it}")));
        line.extend(finding.overlays().map(|it| format!(" +{it}")));
        lines.push(line);
    }
    lines
}
