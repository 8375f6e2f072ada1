//! The document that is made of the hypotheses.

use super::proposal;
use crate::diagnostic::FileName;
use crate::diagnostic::facts::skipped_row::NotATable;
use crate::files::Drafts;
use crate::schema::{self, PROJECT_FILE};

/// The printed document, which must also resolve with no mistake.
fn printed(files: &[(&str, &str)]) -> String {
    let document = proposal(files).document;
    let text = schema::print(&document);
    let file = FileName::new(PROJECT_FILE);
    let project = schema::ParsedProject::of_document(&Drafts::of(files), &file, document);
    let loaded = project.resolve(&schema::ListedEnums::new());
    assert_eq!(loaded.findings, [], "{text}");
    text
}

fn assert_has_line(text: &str, line: &str) {
    assert!(text.lines().any(|own| own == line), "{line}\n\n{text}");
}

#[test]
fn names_that_would_collide_are_made_distinct() {
    let items = "id,get,maxHp,max_hp\n1,5,6,7\n2,5,6,7";
    let text = printed(&[("a/ItemSheet.csv", items), ("b/Item.csv", items)]);
    assert_has_line(&text, "[tables.Item]");
    assert_has_line(&text, "[tables.BItem]");
    assert_has_line(&text, r#"get_2 = { type = "u32", header = "get" }"#);
    assert_has_line(&text, r#"max_hp_2 = { type = "u32", header = "max_hp" }"#);
}

#[test]
fn a_reference_to_several_tables_is_renamed_if_its_enum_s_name_is_taken() {
    let text = printed(&[
        ("Weapon.csv", "id,power\naxe,9\nbow,9"),
        ("ShopGood.csv", "id,power\nhelm,9\nmail,9"),
        ("Shop.csv", "id,good\n1,axe\n2,bow\n3,helm\n4,mail"),
    ]);
    let good = r#"good = { type = "Ref<ShopGood, Weapon>", rename = "good_row" }"#;
    assert_has_line(&text, good);
}

#[test]
fn a_struct_stands_above_its_own_table_though_a_column_has_its_name() {
    let text = printed(&[
        ("Chest.csv", "id,drop_group\n1,1\n2,2"),
        (
            "Drop.csv",
            "DropGroup,group1_a,group1_b,group2_a,group2_b\n1,5,5,5,5\n1,5,5,5,5\n2,5,5,5,5",
        ),
    ]);
    assert_has_line(&text, r#"drop_group = "Rows<Drop::DropGroup>""#);
    let place = |header| text.find(header).unwrap();
    assert!(place("[tables.Chest]") < place("[structs.DropGroup.fields]"));
}

#[test]
fn a_sheet_with_no_table_is_left_out_with_its_reason() {
    let proposal = proposal(&[
        ("memos.csv", "memo,_note\nlater,5\nsoon,6"),
        ("README.txt", "These are the sheets, such as they are."),
    ]);
    let [left_out] = proposal.left_out.as_slice() else {
        panic!("{:?}", proposal.findings);
    };
    assert_eq!(left_out.why, NotATable::OnlyMemoColumns);
    assert_eq!(proposal.findings.len(), 1);
    assert!(proposal.document.tables.is_empty());
    assert_eq!(
        proposal.document.comments_after_settings,
        ["Left out: memos.csv: it has only memo columns."]
    );
}
