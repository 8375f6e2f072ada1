//! `sheetc fix` changes the cells that it names, and nothing else.

use std::io::{Cursor, Read, Write};
use std::{collections::BTreeMap, fs};

use rust_xlsxwriter::{Format, Formula, Table, TableColumn, Workbook, Worksheet};

use crate::support::{Dice, Folder, repository, tree};

type Parts = BTreeMap<String, Vec<u8>>;

fn project(source: &str, columns: &str) -> Folder {
    let kinds = "[enums.Kind]\nvalues = ['Sword', 'Swords2', 'Shield']\n[structs.Pair.fields]\nkind = 'Kind'\nnote = 'String'";
    let table = format!(
        "[tables.Item]\nsource = '{source}'\nkey = 'id'\n[tables.Item.columns]\nid = 'String'"
    );
    Folder::project(&format!("{kinds}\n{table}\n{columns}"), &[])
}

fn parts(folder: &Folder, name: &str) -> Parts {
    let mut archive =
        zip::ZipArchive::new(fs::File::open(folder.path().join(name)).unwrap()).unwrap();
    let count = archive.len();
    let part = |at| {
        let (mut file, mut bytes) = (archive.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    (0..count).map(part).collect()
}

fn archive(parts: &Parts) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        writer
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    fill(book.add_worksheet());
    book.save_to_buffer().unwrap()
}

const SHEET: &str = "xl/worksheets/sheet1.xml";

/// A workbook whose sheet is this XML, under a namespace prefix.
fn handwritten(rows: &str) -> Folder {
    let folder = project("a.xlsx", "");
    folder.write("a.xlsx", workbook(|_| {}));
    let mut parts = parts(&folder, "a.xlsx");
    let space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    let head = "<x:row><x:c t='str'><x:v>id</x:v></x:c></x:row>";
    let xml = format!(
        "\u{FEFF}<x:worksheet xmlns:x='{space}'><x:sheetData>{head}{rows}</x:sheetData></x:worksheet>"
    );
    parts.insert(SHEET.to_owned(), xml.into_bytes());
    folder.write("a.xlsx", archive(&parts));
    folder
}

#[track_caller]
fn assert_declined(folder: &Folder, words: &str) {
    let (before, ran) = (tree(folder.path()), folder.sheetc("fix --suggested"));
    assert!(
        ran.out.contains(words) && ran.out.contains("; type `"),
        "{}{}",
        ran.out,
        ran.err
    );
    assert!(before == tree(folder.path()));
}

#[test]
fn the_shipped_workbook_has_its_header_renamed_once() {
    let (folder, name) = (
        Folder::copy_of(&repository().join("sheets")),
        "items/items.xlsx",
    );
    let (files, before, data) = (tree(folder.path()), parts(&folder, name), folder.export());
    assert!(
        folder
            .sheetc("fix --dry-run")
            .out
            .contains("`clriticalDeviation` → `criticalDeviation`")
    );
    assert!(files == tree(folder.path()));
    assert_eq!(folder.sheetc("fix").code, 0);
    let (fixed, after) = (tree(folder.path()), parts(&folder, name));
    assert!(before.keys().eq(after.keys()));
    assert_eq!(
        before
            .iter()
            .filter(|(name, bytes)| after[*name] != **bytes)
            .count(),
        1
    );
    assert!(!folder.text().contains("clritical") && data == folder.export());
    assert_eq!(folder.sheetc("fix").out, "");
    assert!(fixed == tree(folder.path()));
}

#[test]
fn no_other_byte_of_a_text_file_changes() {
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let (encoding, sep) = (
            dice.pick(&["utf-8", "bom", "le", "be", "cp949"]),
            dice.pick(&[",", ";", "\t"]),
        );
        let head = format!(
            "{}note{sep}id\n",
            dice.pick(&["", &format!("sep={sep}\r\n")])
        );
        let (mut dirty, mut clean) = (head.clone(), head);
        for row in 0..1 + dice.below(8) {
            let note = dice.pick(&[
                "",
                " 낡은 철검과 나무 방패 ",
                "\"a,;\r\n\"\"b\"\"\"",
                "5\" nail",
                "=1+1",
                "\"\"",
            ]);
            let (quote, pad) = (dice.pick(&["", "\""]), dice.pick(&["", " ", "\u{3000}"]));
            let end = dice.pick(&["\n", "\r\n", "\r", "\n\n"]);
            dirty += &format!("{note}{sep}{quote}{pad}검{row}{pad}{quote}{end}");
            clean += &format!("{note}{sep}{quote}검{row}{quote}{end}");
        }
        let cut = dice.pick(&[0, 1]);
        let encode = |text: &str| -> Vec<u8> {
            let marked = format!("\u{FEFF}{}", &text[..text.len() - cut]);
            match encoding {
                "le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                "be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                "cp949" => encoding_rs::EUC_KR.encode(&marked[3..]).0.into_owned(),
                "bom" => marked.into(),
                _ => marked[3..].into(),
            }
        };
        let folder = project("a.csv", "note = 'Option<String>'");
        if encoding == "cp949" {
            folder.edit("sheetc.toml", "key =", "encoding = 'cp949'\nkey =");
        }
        folder.write("a.csv", encode(&dirty));
        let ran = folder.sheetc("fix");
        assert!(
            tree(folder.path())["a.csv"] == encode(&clean),
            "seed {seed}: {}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn no_other_cell_or_part_of_a_workbook_changes() {
    for seed in 0..25 {
        let (mut dice, mut dirty) = (Dice(seed), Vec::new());
        let folder = project("a.xlsx", "note = 'String'");
        let fill = |sheet: &mut Worksheet| {
            sheet.write_row(0, 0, ["id", "note"]).unwrap();
            for row in 1..2 + dice.below(12) as u32 {
                let pad = dice.pick(&["", " ", "\u{200B}"]);
                let id = format!(
                    "{pad}{}{row}",
                    dice.pick(&["00", "<a&b>", "=검", "_x0041_"])
                );
                dirty.extend((!pad.is_empty()).then(|| format!("r=\"A{}\" s=\"1\"", row + 1)));
                sheet
                    .write_row_with_format(row, 0, [&id, &id], &Format::new().set_bold())
                    .unwrap();
            }
        };
        folder.write("a.xlsx", workbook(fill));
        let (mut before, data, ran) = (
            parts(&folder, "a.xlsx"),
            folder.export(),
            folder.sheetc("fix"),
        );
        let mut after = parts(&folder, "a.xlsx");
        let [old, new] = [&mut before, &mut after]
            .map(|parts| String::from_utf8(parts.remove(SHEET).unwrap()).unwrap());
        assert!(before == after && data == folder.export(), "seed {seed}");
        assert_eq!(old.split("<c ").count(), new.split("<c ").count());
        let changed: Vec<_> = old
            .split("<c ")
            .zip(new.split("<c "))
            .filter(|(old, new)| old != new)
            .collect();
        assert_eq!(changed.len(), dirty.len(), "seed {seed}: {}", ran.out);
        assert!(
            changed
                .iter()
                .zip(&dirty)
                .all(|((_, new), start)| new.starts_with(start))
        );
    }
}

#[test]
fn suggestions_change_one_element_and_are_followed_to_the_end() {
    let folder = project(
        "a.csv",
        "kinds = { type = 'Vec<Kind>', separator = ';' }\nprice = 'i32'\nnext = 'Option<Ref<Item>>'",
    );
    let dirty = "id,kinds,pirce,next\npotion,Shiel; Shield;Shiel;Sheild,-1O,potoin \n";
    folder.write("a.csv", dirty);
    assert_eq!(folder.sheetc("fix").code, 1);
    assert_eq!(folder.read("a.csv"), dirty.replace("potoin ", "potoin"));
    folder.write("a.csv", dirty);
    let ran = folder.sheetc("fix --suggested");
    assert_eq!(
        folder.read("a.csv"),
        "id,kinds,price,next\npotion,Shield; Shield;Shield;Shield,-10,potion\n"
    );
    assert_eq!(ran.code, 0);
}

#[test]
fn a_mended_number_is_a_number_and_a_new_header_is_quoted_if_need_be() {
    let folder = project("a.xlsx", "price = 'u32'");
    folder.write(
        "a.xlsx",
        workbook(|sheet| {
            _ = sheet
                .write_row_matrix(0, 0, [["id", "price"], ["a", "1O0"]])
                .unwrap()
        }),
    );
    assert_eq!(folder.sheetc("fix --suggested").code, 0);
    assert!(
        String::from_utf8_lossy(&parts(&folder, "a.xlsx")[SHEET])
            .contains("<c r=\"B2\"><v>100</v></c>")
    );
    let folder = project(
        "a.csv",
        "price = { type = 'u32', header = 'price, gold', aliases = ['cost'] }",
    );
    folder.write("a.csv", "id,cost\na,1");
    folder.sheetc("fix");
    assert_eq!(folder.read("a.csv"), "id,\"price, gold\"\na,1");
}

#[test]
fn a_header_that_another_table_needs_is_kept() {
    let other = "[tables.Old]\nsource = 'a.csv'\n[tables.Old.columns]\nid = 'String'\ncost = 'u32'";
    let folder = project(
        "a.csv",
        &format!("price = {{ type = 'u32', aliases = ['cost'] }}\n{other}"),
    );
    folder.write("a.csv", "id,cost\na ,1\n");
    assert_eq!(folder.sheetc("fix").code, 0);
    assert_eq!(folder.read("a.csv"), "id,cost\na,1\n");
}

#[test]
fn prefixes_and_cells_without_addresses_are_understood() {
    let folder = handwritten("<x:row/><x:row><x:c t='str'><x:v>a\u{200B}</x:v></x:c></x:row>");
    assert_eq!(folder.findings(), ["invisible-character A3 -> a"]);
    folder.sheetc("fix");
    assert_eq!(folder.findings(), [""; 0]);
}

#[test]
fn formulas_and_table_headers_are_declined() {
    let cell = |formula: &str, id: &str| {
        format!("<x:row><x:c t='str'>{formula}<x:v>{id}</x:v></x:c></x:row>")
    };
    for (first, second) in [
        (
            "<x:f t='shared' si='0' ref='A2:A3'>B2</x:f>",
            "<x:f t='shared' si='0'/>",
        ),
        ("<x:f t='array' ref='A2:A3'>B2:B3</x:f>", ""),
    ] {
        assert_declined(
            &handwritten(&(cell(first, "a") + &cell(second, "b\u{200B}"))),
            "formula's result",
        );
    }
    let folder = project(
        "a.xlsx",
        "price = { type = 'Option<u32>', aliases = ['cost'] }",
    );
    let fill = |sheet: &mut Worksheet| {
        let columns = ["id", "cost"].map(|name| TableColumn::new().set_header(name));
        sheet
            .add_table(0, 0, 1, 1, &Table::new().set_columns(&columns))
            .unwrap();
        sheet
            .write(1, 0, Formula::new("=C1").set_result("a\u{200B}"))
            .unwrap();
    };
    folder.write("a.xlsx", workbook(fill));
    assert_declined(&folder, "Excel table");
    assert_declined(&folder, "formula's result");
}

#[test]
fn text_that_a_csv_cannot_safely_hold_is_declined() {
    let folder = project("a.csv", "");
    for id in [" =1+1", " +a", " -a", "\u{200B}@a"] {
        folder.write("a.csv", format!("id\n{id}\n"));
        assert_declined(&folder, "for a formula");
    }
    folder.write("a.csv", "id\na \n\"b\n");
    assert_declined(&folder, "not closed");
    let folder = project(
        "a.csv",
        "price = { type = 'u32', header = '가격', aliases = ['cost'] }",
    );
    folder.edit("sheetc.toml", "key =", "encoding = 'windows-1252'\nkey =");
    folder.write("a.csv", "id,cost\na,1\n");
    assert_declined(&folder, "cannot hold");
    let folder = project("a.csv", "pair = 'Pair'");
    folder.write("a.csv", "id,pair\na,\"{kind: Sheild, note: Sheild}\"\n");
    assert_declined(&folder, "not clear");
}

#[test]
fn open_and_read_only_files_and_other_formats_are_declined() {
    let book = workbook(|sheet| _ = sheet.write_column(0, 0, ["id", "a "]).unwrap());
    for lock in ["~$a.xlsx", ".~lock.a.xlsx#"] {
        let folder = project("a.xlsx", "");
        folder.write("a.xlsx", &book);
        folder.write(lock, "");
        assert_declined(&folder, "open in Excel");
    }
    let folder = project("a.xls", "");
    folder.write("a.xls", &book);
    assert_declined(&folder, "only CSV");
    let folder = project("a.csv", "");
    folder.write("a.csv", "id\na \n");
    let mut permissions = folder
        .path()
        .join("a.csv")
        .metadata()
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join("a.csv"), permissions).unwrap();
    assert_declined(&folder, "read-only");
}

#[cfg(unix)]
#[test]
fn a_bare_folder_is_fixed_through_a_link_and_past_a_left_over_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new(&[
        ("real", "id,price\nsword ,1\nshield,2\nbow,3\n"),
        (".sheetc-aB3xYz", "id,pri"),
    ]);
    let real = folder.path().join("real");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", folder.path().join("items.csv")).unwrap();
    assert_eq!(folder.sheetc("fix .").code, 0);
    assert_eq!(folder.read("real"), "id,price\nsword,1\nshield,2\nbow,3\n");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
