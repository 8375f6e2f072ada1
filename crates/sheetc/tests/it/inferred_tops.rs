//! Sheets with no project file: what their headers are called, and where their records start.

use serde_json::json;

use crate::inferred_rows::{alarms, initialised, one, quiet_export, table_names};
use crate::support::{Folder, NOTHING, assert_contains, rows};

fn pets(top: &str) -> String {
    rows(top, 8, |at| {
        format!("{},pet_{at},{},{}", 100 + at, at % 3 + 4, at % 2 + 7)
    })
}

/// Three sheets with other headers, and what `sheet` makes of each row of them.
fn three_unlike(sheet: impl Fn(&str) -> String) -> Folder {
    Folder::new(&[
        ("A.csv", &sheet("id,tag,speed,size")),
        ("B.csv", &sheet("id,tag,width,size")),
        ("C.csv", &sheet("id,tag,height,size")),
    ])
}

#[test]
fn descriptions_and_key_marks_below_the_names_are_no_records() {
    for below in [
        ",名称,速度,",
        ",what it is called,how fast,",
        "ID,stable pet tag,,",
        "k1,,,",
        "k1,k2,,",
        "int,string,int,int\nPK,,,",
        ",名称,速度,\nk1,,,",
    ] {
        let folder = one(&pets(&format!("id,tag,speed,size\n{below}")));
        assert_eq!(
            quiet_export(&folder)["T"][0],
            json!({"id": 100, "tag": "pet_0", "speed": 4, "size": 7}),
            "{below}"
        );
    }
}

#[test]
fn an_odd_first_record_is_kept() {
    for (sheet, first) in [
        ("id,text\nk1,\nk2,Two\nk3,Three\n", "k1"),
        (
            "id,grade\nIron Sword,Very rare\nAxe,Common\nBow,Rare\nCap,Rare\n",
            "Iron Sword",
        ),
    ] {
        assert_eq!(one(sheet).export()["T"][0]["id"], json!(first));
    }
}

#[test]
fn a_doubtful_first_row_that_unlike_sheets_share_is_no_record() {
    for below in ["main,,,", ",名称,,"] {
        let export = quiet_export(&three_unlike(|top| pets(&format!("{top}\n{below}"))));
        assert_eq!(export["B"][0]["id"], json!(100), "{below}");
    }
}

#[test]
fn the_same_stray_row_in_three_sheets_is_a_habit() {
    let sheet = |top: &str| pets(top) + "end of list,,,\n108,pet_8,4,7\n";
    let keyless = |top: &str| pets(top) + ",,4,7\n";
    assert_eq!(alarms(&three_unlike(sheet)), NOTHING);
    assert_eq!(alarms(&three_unlike(keyless)), NOTHING);
    assert_eq!(alarms(&one(&keyless("id,tag,speed,size"))).len(), 1);
}

#[test]
fn a_glossed_header_is_called_by_its_name() {
    for top in [
        "id(번호),tag (꼬리표),speed (속도)  - 초마다 가는 거리 이며 클수록 더 빠르다,\"size (크기)\n- 칸 수 로 센 몸 의 너비\"",
        "번호 (id),꼬리표 (tag),속도 (speed),크기(size)",
        "id,tag,\"speed\n- how far it goes in a second\",size (how many tiles it covers on the map)",
    ] {
        let folder = one(&pets(top));
        assert_eq!(
            quiet_export(&folder)["T"][0],
            json!({"id": 100, "tag": "pet_0", "speed": 4, "size": 7}),
            "{top}"
        );
    }
    let folder = one(&pets("id(번호),tag(꼬리표),speed(속도),size(크기)"));
    assert_contains(&initialised(&folder), "doc = \"속도\"");
}

#[test]
fn a_glossed_header_is_spelt_and_a_unit_is_no_name() {
    let misspelt = one(&pets("id(번호),tag(꼬리표),move_speed(속도),heigth(키)"));
    assert_contains(&alarms(&misspelt).join(" "), "spelling");
    let with_units = one(&pets("번호,이름,속도(mps),시간(sec)"));
    assert_contains(&initialised(&with_units), "시간(sec)");
}

#[test]
fn a_number_sign_over_row_numbers_heads_the_key() {
    for sign in ["#", "№"] {
        let sheet = pets(&format!("{sign},tag,speed,size"));
        assert_eq!(quiet_export(&one(&sheet))["T"][0]["no"], json!(100));
        let twin = one(&sheet.replace("103,", "102,"));
        assert_contains(&alarms(&twin).join(" "), "duplicate-key");
    }
    let memo = one("#,id,size\n,1,5\nold,2,6\n,3,7\n");
    assert_eq!(quiet_export(&memo)["T"][0], json!({"id": 1, "size": 5}));
}

#[test]
fn a_remark_beside_the_first_record_is_no_shift() {
    let sheet = pets("id,tag,speed,size");
    let beside = |end: &str, cell: &str| one(&sheet.replace(end, &format!("{end},{cell}")));
    assert_eq!(alarms(&beside("pet_0,4,7", "(size is optional)")), NOTHING);
    assert_eq!(alarms(&beside("pet_0,4,7", "500")).len(), 1);
    assert_eq!(alarms(&beside("pet_3,4,8", "two words")).len(), 1);
}

#[test]
fn a_numbered_file_is_a_copy_only_if_it_has_the_same_rows() {
    let sheet = pets("id,tag,speed,size");
    let names = |name: &str, other: &str| {
        let export = Folder::new(&[("Pet.csv", &sheet), (name, other)]).export();
        table_names(&export).len()
    };
    assert_eq!(names("_Pet.csv", &sheet), 1);
    assert_eq!(names("Pet 1.csv", &sheet), 1);
    assert_eq!(names("Pet_test.csv", &sheet), 1);
    assert_eq!(names("Pet 2.csv", &sheet.replace("pet_", "beast_")), 2);
}
