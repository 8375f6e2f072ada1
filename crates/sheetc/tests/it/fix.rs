//! `sheetc fix` changes the cells that it names, and nothing else.

use std::fs;

use rust_xlsxwriter::{Format, Formula, Table, TableColumn};

use crate::support::{
    Dice, FIRST_SHEET, Folder, NOTHING, Parts, assert_contains, assert_lacks, lines, repository,
    tree, unzip, workbook, xlsx_with_sheet, zip,
};

/// A project whose table has the key `id` and these further columns.
fn project(source: &str, columns: &str) -> Folder {
    let schema = format!(
        "enums.Kind.values = ['Sword', 'Swords2', 'Shield']
        structs.Pair.fields = {{ kind = 'Kind', note = 'String' }}
        [tables.Item]
        source = '{source}'
        key = 'id'
        [tables.Item.columns]
        id = 'String'
        {columns}"
    );
    Folder::project(&schema, &[])
}

fn state_encoding(folder: &Folder, name: &str) {
    let setting = format!("encoding = '{name}'\nkey =");
    folder.edit("sheetc.toml", "key =", &setting);
}

fn parts(folder: &Folder, name: &str) -> Parts {
    unzip(&folder.read_bytes(name))
}

/// A workbook whose sheet has these rows of XML, under a namespace prefix.
fn handwritten(rows: &str) -> Folder {
    let namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    let header = handwritten_row("", "id");
    let data = format!("<x:sheetData>{header}{rows}</x:sheetData>");
    let xml = format!("\u{FEFF}<x:worksheet xmlns:x='{namespace}'>{data}</x:worksheet>");
    let folder = project("a.xlsx", "");
    folder.write("a.xlsx", xlsx_with_sheet(&xml));
    folder
}

/// A row of one cell, neither of which states its address.
fn handwritten_row(formula: &str, text: &str) -> String {
    format!("<x:row><x:c t='str'>{formula}<x:v>{text}</x:v></x:c></x:row>")
}

/// `fix` changes nothing, says why in these words, and says what to type.
#[track_caller]
fn assert_declined(folder: &Folder, words: &str) {
    let before = tree(folder.path());
    let ran = folder.sheetc("fix --suggested");
    assert_contains(&ran.out, words);
    assert_contains(&ran.out, "; type `");
    assert!(before == tree(folder.path()));
}

#[test]
fn the_shipped_workbook_has_its_header_renamed_once() {
    let folder = Folder::copy_of(&repository().join("sheets"));
    let original_files = tree(folder.path());
    let before = parts(&folder, "items/items.xlsx");
    let data = folder.export();

    let plan = folder.sheetc("fix --dry-run").out;
    assert_contains(&plan, "`clriticalDeviation` → `criticalDeviation`");
    assert!(original_files == tree(folder.path()));

    folder.sheetc("fix").exits_with(0);
    let after = parts(&folder, "items/items.xlsx");
    assert!(before.keys().eq(after.keys()));
    let changed_parts = before.keys().filter(|name| before[*name] != after[*name]);
    assert_eq!(changed_parts.count(), 1);
    assert_lacks(&folder.text(), "clritical");
    assert!(data == folder.export());

    let fixed_files = tree(folder.path());
    assert_eq!(folder.sheetc("fix").exits_with(0).out, "");
    assert!(fixed_files == tree(folder.path()));
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
    Cp949,
}

impl Encoding {
    const ALL: [Self; 5] = [
        Self::Utf8,
        Self::MarkedUtf8,
        Self::Utf16Le,
        Self::Utf16Be,
        Self::Cp949,
    ];

    fn encode(self, text: &str) -> Vec<u8> {
        let marked = format!("\u{FEFF}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => marked.into(),
            Self::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Cp949 => encoding_rs::EUC_KR.encode(text).0.into_owned(),
        }
    }
}

/// A text file with stray spaces around some of its ids, and the same file without them.
struct PaddedText {
    dirty: String,
    clean: String,
}

/// Fields that `fix` must leave exactly as they are.
const AWKWARD_NOTES: [&str; 6] = [
    "",
    " 낡은 철검과 나무 방패 ",
    "\"a,;\r\n\"\"b\"\"\"",
    "5\" nail",
    "=1+1",
    "\"\"",
];

fn padded_text(dice: &mut Dice) -> PaddedText {
    let delimiter = dice.pick(&[",", ";", "\t"]);
    let first_line = format!("sep={delimiter}\r\n");
    let mut dirty = format!("{}note{delimiter}id\n", dice.pick(&["", &first_line]));
    let mut clean = dirty.clone();
    for row in 0..1 + dice.below(8) {
        let note = dice.pick(&AWKWARD_NOTES);
        let quote = dice.pick(&["", "\""]);
        let pad = dice.pick(&["", " ", "\u{3000}"]);
        let end = dice.pick(&["\n", "\r\n", "\r", "\n\n"]);
        dirty += &format!("{note}{delimiter}{quote}{pad}검{row}{pad}{quote}{end}");
        clean += &format!("{note}{delimiter}{quote}검{row}{quote}{end}");
    }
    // A file need not end with a line break.
    if !dice.one_in(2) {
        dirty.pop();
        clean.pop();
    }
    PaddedText { dirty, clean }
}

#[test]
fn no_other_byte_of_a_text_file_changes() {
    let mut files_fixed = 0;
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let encoding = dice.pick(&Encoding::ALL);
        let text = padded_text(&mut dice);
        let folder = project("a.csv", "note = 'Option<String>'");
        if encoding == Encoding::Cp949 {
            state_encoding(&folder, "cp949");
        }
        folder.write("a.csv", encoding.encode(&text.dirty));

        let ran = folder.sheetc("fix");
        let is_clean = folder.read_bytes("a.csv") == encoding.encode(&text.clean);
        assert!(is_clean, "seed {seed}: {}{}", ran.out, ran.err);
        files_fixed += usize::from(text.dirty != text.clean);
    }
    assert!(files_fixed > 0);
}

/// Writes a workbook in which some ids are padded, and each note shares its id's text. Returns how
/// the XML of each padded id starts.
fn write_padded_workbook(folder: &Folder, dice: &mut Dice) -> Vec<String> {
    let bold = Format::new().set_bold();
    let mut padded_cells = Vec::new();
    let book = workbook(|sheet| {
        sheet.write_row(0, 0, ["id", "note"]).unwrap();
        for row in 1..2 + dice.below(12) as u32 {
            let pad = dice.pick(&["", " ", "\u{200B}"]);
            let text = dice.pick(&["00", "<a&b>", "=검", "_x0041_"]);
            let id = format!("{pad}{text}{row}");
            sheet
                .write_row_with_format(row, 0, [&id, &id], &bold)
                .unwrap();
            if !pad.is_empty() {
                padded_cells.push(format!(r#"r="A{}" s="1""#, row + 1));
            }
        }
    });
    folder.write("a.xlsx", book);
    padded_cells
}

/// Takes the first sheet out of a workbook's parts, and cuts its XML at the start of each cell.
fn take_cells(parts: &mut Parts) -> Vec<String> {
    let xml = String::from_utf8(parts.shift_remove(FIRST_SHEET).unwrap()).unwrap();
    xml.split("<c ").map(str::to_owned).collect()
}

#[test]
fn no_other_cell_or_part_of_a_workbook_changes() {
    let mut cells_fixed = 0;
    for seed in 0..25 {
        let folder = project("a.xlsx", "note = 'String'");
        let padded_cells = write_padded_workbook(&folder, &mut Dice(seed));
        let mut before = parts(&folder, "a.xlsx");
        let data = folder.export();
        let ran = folder.sheetc("fix");
        let mut after = parts(&folder, "a.xlsx");
        assert_eq!(folder.export(), data, "seed {seed}");

        let old_cells = take_cells(&mut before);
        let new_cells = take_cells(&mut after);
        assert!(before == after, "seed {seed}: another part changed");
        assert_eq!(old_cells.len(), new_cells.len());

        let changed: Vec<&String> = (0..new_cells.len())
            .filter(|at| new_cells[*at] != old_cells[*at])
            .map(|at| &new_cells[at])
            .collect();
        assert_eq!(
            changed.len(),
            padded_cells.len(),
            "seed {seed}: {}",
            ran.out
        );
        for (cell, start) in changed.iter().zip(&padded_cells) {
            assert!(cell.starts_with(start), "seed {seed}: {cell}");
            cells_fixed += 1;
        }
    }
    assert!(cells_fixed > 0);
}

#[test]
fn suggestions_change_one_element_and_are_followed_to_the_end() {
    let columns = "
        kinds = { type = 'Vec<Kind>', separator = ';' }
        price = 'i32'
        next = 'Option<Ref<Item>>'";
    let folder = project("a.csv", columns);
    let dirty = lines([
        "id,kinds,pirce,next",
        "potion,Shiel; Shield;Shiel;Sheild,-1O,potoin ",
    ]);
    let clean = lines([
        "id,kinds,price,next",
        "potion,Shield; Shield;Shield;Shield,-10,potion",
    ]);

    folder.write("a.csv", &dirty);
    folder.sheetc("fix").exits_with(1);
    assert_eq!(folder.read("a.csv"), dirty.replace("potoin ", "potoin"));

    folder.write("a.csv", &dirty);
    folder.sheetc("fix --suggested").exits_with(0);
    assert_eq!(folder.read("a.csv"), clean);
}

#[test]
fn a_mended_number_is_stored_as_a_number() {
    let book = workbook(|sheet| {
        sheet.write_row(0, 0, ["id", "price"]).unwrap();
        sheet.write_row(1, 0, ["a", "1O0"]).unwrap();
    });
    let folder = project("a.xlsx", "price = 'u32'");
    folder.write("a.xlsx", book);
    folder.sheetc("fix --suggested").exits_with(0);
    let sheet = &parts(&folder, "a.xlsx")[FIRST_SHEET];
    let xml = String::from_utf8_lossy(sheet);
    assert_contains(&xml, r#"<c r="B2"><v>100</v></c>"#);
}

#[test]
fn a_new_header_is_quoted_if_need_be() {
    let column = "price = { type = 'u32', header = 'price, gold', aliases = ['cost'] }";
    let folder = project("a.csv", column);
    folder.write("a.csv", "id,cost\na,1");
    folder.sheetc("fix");
    assert_eq!(folder.read("a.csv"), "id,\"price, gold\"\na,1");
}

#[test]
fn a_header_that_another_table_needs_is_kept() {
    let columns = "
        price = { type = 'u32', aliases = ['cost'] }
        [tables.Old]
        source = 'a.csv'
        columns = { id = 'String', cost = 'u32' }";
    let folder = project("a.csv", columns);
    folder.write("a.csv", "id,cost\na ,1\n");
    folder.sheetc("fix").exits_with(0);
    assert_eq!(folder.read("a.csv"), "id,cost\na,1\n");
}

#[test]
fn prefixes_and_cells_without_addresses_are_understood() {
    let folder = handwritten(&format!("<x:row/>{}", handwritten_row("", "a\u{200B}")));
    assert_eq!(folder.findings(), ["invisible-character A3 -> a"]);
    folder.sheetc("fix");
    assert_eq!(folder.findings(), NOTHING);
}

#[test]
fn a_cell_that_another_cells_formula_fills_is_declined() {
    let shared = "<x:f t='shared' si='0' ref='A2:A3'>B2</x:f>";
    let array = "<x:f t='array' ref='A2:A3'>B2:B3</x:f>";
    for (first, second) in [(shared, "<x:f t='shared' si='0'/>"), (array, "")] {
        let rows = handwritten_row(first, "a") + &handwritten_row(second, "b\u{200B}");
        assert_declined(&handwritten(&rows), "formula's result");
    }
}

#[test]
fn the_result_of_a_formula_is_declined() {
    let book = workbook(|sheet| {
        let formula = Formula::new("=C1").set_result("a\u{200B}");
        sheet.write(0, 0, "id").unwrap();
        sheet.write(1, 0, formula).unwrap();
    });
    let folder = project("a.xlsx", "");
    folder.write("a.xlsx", book);
    assert_declined(&folder, "formula's result");
}

/// The Excel table `Items` has `cost`, an alias of `price`, and a column that doubles it.
fn project_with_excel_table(formula_beside: &str) -> Folder {
    let book = workbook(|sheet| {
        let mut columns = ["id", "cost", "twice"].map(|name| TableColumn::new().set_header(name));
        columns[2] = columns[2].clone().set_formula("Items[@[cost]]*2");
        let table = Table::new().set_name("Items").set_columns(&columns);
        sheet.add_table(0, 0, 1, 2, &table).unwrap();
        sheet.write(1, 0, "axe").unwrap();
        sheet.write(1, 1, 4).unwrap();
        sheet.write(0, 4, Formula::new(formula_beside)).unwrap();
    });
    let columns = "price = { type = 'u32', aliases = ['cost'] }\ntwice = 'u32'";
    let folder = project("a.xlsx", columns);
    folder.edit("sheetc.toml", "key =", "range = 'Items'\nkey =");
    folder.write("a.xlsx", book);
    folder
}

#[test]
fn the_header_of_an_excel_table_is_renamed_in_the_table_and_in_formulas() {
    let folder = project_with_excel_table("=IF(1<2,SUM(Items[cost]),\"cost\")");
    let mut named = parts(&folder, "a.xlsx");
    let name =
        "</sheets><definedNames><definedName name='costs'>Items[cost]</definedName></definedNames>";
    let main = String::from_utf8_lossy(&named[MAIN_PART]).replace("</sheets>", name);
    named[MAIN_PART] = main.into();
    folder.write("a.xlsx", zip(&named));

    assert_contains(&folder.sheetc("fix").out, "B1: `cost` → `price`");

    let parts = parts(&folder, "a.xlsx");
    assert_contains(
        &String::from_utf8_lossy(&parts[MAIN_PART]),
        ">Items[price]<",
    );
    let table = String::from_utf8_lossy(&parts["xl/tables/table1.xml"]);
    assert_contains(&table, "<tableColumn id=\"2\" name=\"price\"/>");
    assert_contains(&table, ">Items[[#This Row],[price]]*2<");
    let sheet = String::from_utf8_lossy(&parts[FIRST_SHEET]);
    assert_contains(&sheet, "<f>Items[[#This Row],[price]]*2</f>");
    assert_contains(&sheet, "<f>IF(1&lt;2,SUM(Items[price]),\"cost\")</f>");
    assert_eq!(
        folder.rules_broken(),
        ["uncalculated-formula", "unread-cell"]
    );
}

#[test]
fn the_header_of_an_excel_table_is_declined_if_a_text_in_a_formula_needs_it() {
    let folder = project_with_excel_table("=SUM(INDIRECT(\"Items[cost]\"))");
    assert_declined(&folder, "Excel table");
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

    let column = "price = { type = 'u32', header = '가격', aliases = ['cost'] }";
    let folder = project("a.csv", column);
    state_encoding(&folder, "windows-1252");
    folder.write("a.csv", "id,cost\na,1\n");
    assert_declined(&folder, "cannot hold");
}

#[test]
fn a_typo_that_occurs_twice_in_a_struct_is_declined() {
    let folder = project("a.csv", "pair = 'Pair'");
    folder.write("a.csv", "id,pair\na,\"{kind: Sheild, note: Sheild}\"\n");
    assert_declined(&folder, "not clear");
}

#[test]
fn open_and_read_only_files_and_other_formats_are_declined() {
    let book = workbook(|sheet| {
        sheet.write_column(0, 0, ["id", "a "]).unwrap();
    });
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
    let path = folder.join("a.csv");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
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
    let real = folder.join("real");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", folder.join("items.csv")).unwrap();
    folder.sheetc("fix .").exits_with(0);
    assert_eq!(folder.read("real"), "id,price\nsword,1\nshield,2\nbow,3\n");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_written_is_a_failure() {
    let folder = project("a.csv", "");
    folder.write("a.csv", "id\na \n");
    let before = tree(folder.path());
    // With no room for any file, a write fails as it does on a full disk.
    let mut command = folder.program("sh", "-c");
    command.arg("trap '' XFSZ; ulimit -f 0; exec \"$0\" fix");
    let ran = crate::support::run(command.arg(env!("CARGO_BIN_EXE_sheetc"))).exits_with(2);
    assert_contains(&ran.err, "cannot write");
    assert!(before == tree(folder.path()));
}

const MAIN_PART: &str = "xl/workbook.xml";

/// A workbook whose id in A3 is padded, and which has this formula in B2.
fn with_formula(formula: &str, result: &str) -> Folder {
    let book = workbook(|sheet| {
        sheet.write_column(0, 0, ["id", "a", "b "]).unwrap();
        sheet.write(0, 1, "size").unwrap();
        sheet
            .write(1, 1, Formula::new(formula).set_result(result))
            .unwrap();
    });
    let folder = project("a.xlsx", "size = 'Option<u8>'");
    folder.write("a.xlsx", book);
    folder
}

fn edit_part(folder: &Folder, part: &str, old: &str, new: &str) {
    let mut parts = parts(folder, "a.xlsx");
    let xml = String::from_utf8(parts[part].clone()).unwrap();
    assert_contains(&xml, old);
    parts[part] = xml.replace(old, new).into();
    folder.write("a.xlsx", zip(&parts));
}

#[test]
fn a_result_that_a_fix_outdates_is_an_error_until_the_workbook_is_saved() {
    let folder = with_formula("=LEN(A3)", "2");
    folder.sheetc("check").exits_with(0);
    folder.sheetc("fix").exits_with(1);
    assert_eq!(folder.findings(), ["uncalculated-formula"]);
    folder.sheetc("export").exits_with(1);

    // A spreadsheet program writes the parts anew, with no comments.
    edit_part(
        &folder,
        FIRST_SHEET,
        "<!--sheetc fix: was <v>2</v>-->",
        "<v>1</v>",
    );
    edit_part(
        &folder,
        MAIN_PART,
        "<!--sheetc fix: results are out of date-->",
        "",
    );
    assert_eq!(folder.findings(), NOTHING);
}

#[test]
fn a_calculated_workbook_gains_the_request_and_keeps_its_zeros() {
    let folder = with_formula("=LEN(A3)-2", "0");
    edit_part(&folder, MAIN_PART, " fullCalcOnLoad=\"1\"", "");
    assert_contains(&folder.sheetc("fix").out, "`b ` → `b`");
    assert_eq!(folder.findings(), ["uncalculated-formula"]);
    let main_part = &parts(&folder, "a.xlsx")[MAIN_PART];
    assert_contains(
        &String::from_utf8_lossy(main_part),
        "<calcPr fullCalcOnLoad=\"1\"",
    );
}

#[test]
fn only_a_formula_that_can_read_the_cell_needs_a_recalculation() {
    let folder = with_formula("=LEN(A2&\"A3\")", "3");
    folder.sheetc("fix").exits_with(0);
    assert_eq!(folder.findings(), NOTHING);

    let shared = with_formula("=LEN(A2)", "1");
    edit_part(
        &shared,
        FIRST_SHEET,
        "<f>",
        "<f t='shared' si='0' ref='B2:B3'>",
    );
    shared.sheetc("fix").exits_with(1);
    assert_eq!(shared.findings(), ["uncalculated-formula"]);
}

#[test]
fn exactly_the_results_that_depend_on_a_fix_are_removed() {
    const KEPT: &str = "kept";
    const STALE: &str = "a--b";
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet().set_name("Items").unwrap();
    sheet.write_column(0, 0, ["id", "a", "b "]).unwrap();
    sheet.write(0, 1, "note").unwrap();
    let formula = |text: &str, result: &str| Formula::new(text).set_result(result);
    sheet.write(1, 1, formula("=Sums!A1", STALE)).unwrap();
    sheet.write(2, 1, formula("=Sums!A5", KEPT)).unwrap();
    let sums = book.add_worksheet().set_name("Sums").unwrap();
    sums.write(0, 0, formula("=A2", STALE)).unwrap();
    sums.write(1, 0, formula("=C2", STALE)).unwrap();
    sums.write(2, 0, formula("=last", STALE)).unwrap();
    sums.write(3, 0, formula("=INDIRECT(D1)", STALE)).unwrap();
    sums.write(4, 0, formula("=Items!A2", KEPT)).unwrap();
    let array = formula("=Items!A2:A3", STALE);
    sums.write_array_formula(0, 2, 1, 2, array).unwrap();
    book.define_name("last", "=Items!$A$3").unwrap();
    let folder = project("a.xlsx", "note = 'String'");
    let schema = fs::read_to_string(folder.join("sheetc.toml")).unwrap();
    folder.write("sheetc.toml", schema.replace("a.xlsx", "a.xlsx#Items"));
    folder.write("a.xlsx", book.save_to_buffer().unwrap());
    let before = parts(&folder, "a.xlsx");

    assert_contains(&folder.sheetc("fix").out, "`b ` → `b`");
    assert_eq!(folder.findings(), ["uncalculated-formula"]);
    let after = parts(&folder, "a.xlsx");
    let sheet_xml = |parts: &Parts, part: &str| String::from_utf8(parts[part].clone()).unwrap();
    let removed = "<!--sheetc fix: was <v>a-&#45;b</v>-->";
    assert_contains(&sheet_xml(&after, FIRST_SHEET), removed);
    assert_contains(&sheet_xml(&after, FIRST_SHEET), "</f><v>kept</v>");
    let second = "xl/worksheets/sheet2.xml";
    let expected = sheet_xml(&before, second).replace("<v>a--b</v>", removed);
    assert_eq!(sheet_xml(&after, second), expected);

    let fixed_once = tree(folder.path());
    assert_contains(&folder.sheetc("fix").err, "nothing to fix");
    assert!(fixed_once == tree(folder.path()));
}

#[test]
fn a_later_round_removes_the_results_that_depend_on_it() {
    let book = workbook(|sheet| {
        let formula = |text: &str, result: &str| Formula::new(text).set_result(result);
        sheet.write_row(0, 0, ["id", "pirce", "note"]).unwrap();
        sheet.write(1, 0, formula("=LEFT(B1)", "p")).unwrap();
        sheet.write(1, 1, "1O0").unwrap();
        sheet.write(1, 2, formula("=B2", "1O0")).unwrap();
    });
    let folder = project("a.xlsx", "price = 'u8'\nnote = 'String'");
    folder.write("a.xlsx", book);
    assert_contains(&folder.sheetc("fix --suggested").out, "`1O0` → `100`");
    assert_eq!(folder.findings(), ["uncalculated-formula"]);
    let sheet = &parts(&folder, "a.xlsx")[FIRST_SHEET];
    assert_lacks(&String::from_utf8_lossy(sheet), "</f><v>");
}
