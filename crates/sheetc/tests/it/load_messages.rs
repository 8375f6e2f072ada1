//! Every message about a cell that cannot be read or a header that does not match, in both languages.

use std::collections::HashSet;
use std::fmt::Write;

use rust_xlsxwriter::{ExcelDateTime, Format as CellFormat, Formula, Worksheet, XlsxError};
use sheetc::{Format, Language, RenderOptions};

use crate::support::{FIRST_SHEET, Folder, record, unzip, workbook, zip};

const TYPES: &str = r#"
    enums.Grade = { values = ["Common", "Rare"], aliases = { "일반" = "Common" } }
    enums.Kind.values = ["Gold", "Flee"]
    structs.Roll.fields = { low = "u8", high = "u8" }
    structs.Prize.fields = { kind = "Kind", amount = { by = "kind", type = { Gold = "u8" } } }
"#;
const LANGUAGES: [Language; 2] = [Language::English, Language::Korean];
/// A report lists so many findings with one cause together, under a sentence about them all.
const GROUP_SIZE: usize = 4;

/// The type of a column, and a text that is wrong in it.
const TYPED_CELLS: &[(&str, &str)] = &[
    ("u8", ""),
    ("u8", "#N/A"),
    ("u8", "many"),
    ("u8", "12O"),
    ("u8", "1.5"),
    ("i8", "300"),
    ("u64", "1.23457E+11"),
    ("f32", "l.5"),
    ("f32", "1,200"),
    ("f32", "1e99"),
    ("Decimal", "0.1234567"),
    ("Decimal", "1e14"),
    ("bool", "maybe"),
    ("Date", "soon"),
    ("Date", "03/04/2026"),
    ("Date", "2026-03-04 15:30"),
    ("Duration", "long"),
    ("Grade", "Rar"),
    ("Grade", "Mythic"),
    ("Grade", "전설"),
    ("Grade", "Rare "),
    ("Grade", "Ra\u{200B}re"),
    ("Vec<u8>", "1,,2"),
    ("Vec<u16>", "1, 2,500"),
    ("Vec<Vec<u8>>", "[1, 2"),
    ("Vec<Vec<u8>>", "1, 2"),
    ("[u8; 3]", "1, 2"),
    ("Flags<Grade>", "Rare, Rare"),
    ("Map<String, u8>", "iron"),
    ("Roll", "1, 2, 3"),
    ("Roll", "low: 1, hihg: 2"),
    ("Prize", "Flee, 1"),
];

/// The keys of a table, and a sheet that does not suit them.
const SHEETS: &[(&str, &str)] = &[
    (
        "columns = { id = 'u8', price = 'u8', name = 'String' }",
        "id,prcie,memo,ID\n1,2,3,4\n",
    ),
    (
        "columns.id = { type = 'u8', aliases = ['number'] }",
        "number\n1\n",
    ),
    ("columns.id = { type = 'u8', default = '12O' }", "id\n1\n"),
    ("decimal = ','\ncolumns.rate = 'f32'", "rate\n0.5\n"),
    ("singleton = true\ncolumns.id = 'u8'", "id\n"),
    ("singleton = true\ncolumns.id = 'u8'", "id\n1\n2\n"),
    (
        "columns.rolls = { type = 'Vec<Roll>', header = { low = 'a', high = 'b' } }",
        "a,b\n1,\n2,\n3,\n4,\n",
    ),
];

/// The input of each case above what is said about it.
#[derive(Default)]
struct Transcript {
    text: String,
    said: HashSet<String>,
}

impl Transcript {
    fn check(&mut self, input: &str, keys: &str, file: &str, content: impl AsRef<[u8]>) {
        let schema = format!("{TYPES}[tables.T]\nsource = '{file}'\n{keys}");
        let folder = Folder::project(&schema, &[]);
        folder.write(file, content);
        let report = folder.check();
        assert!(!report.findings().is_empty(), "{input}");

        writeln!(self.text, "\n{input}").unwrap();
        for finding in report.findings() {
            let suggestion = finding.suggestion().map(|text| format!(" -> {text}"));
            let rule = finding.rule();
            let [english, korean] = LANGUAGES.map(|language| finding.message(language));
            self.say(format!(
                "{rule}: {english}{}",
                suggestion.unwrap_or_default()
            ));
            self.say(format!("{rule}: {korean}"));
        }
        for language in LANGUAGES {
            let text = report.render(Format::Text, RenderOptions::default().language(language));
            for headline in text.lines().filter(|line| line.contains("`T.")) {
                self.say(headline.to_owned());
            }
        }
    }

    fn say(&mut self, line: String) {
        if self.said.insert(line.clone()) {
            writeln!(self.text, "  {line}").unwrap();
        }
    }

    /// Checks a workbook whose one column is filled by `write`, which is given each row in turn.
    fn check_workbook(
        &mut self,
        ty: &str,
        cell: &str,
        write: impl Fn(&mut Worksheet, u32) -> Result<&mut Worksheet, XlsxError>,
    ) {
        let book = workbook(|sheet| {
            sheet.write(0, 0, "value").unwrap();
            for row in 1..=GROUP_SIZE as u32 {
                write(sheet, row).unwrap();
            }
        });
        // The library stores 0 as the result of every formula.
        let mut parts = unzip(&book);
        let sheet = String::from_utf8_lossy(&parts[FIRST_SHEET]).replace("</f><v>0</v>", "</f>");
        parts[FIRST_SHEET] = sheet.into();

        let keys = format!("columns.value = '{ty}'");
        self.check(&format!("{ty}: {cell}"), &keys, "t.xlsx", zip(&parts));
    }
}

#[test]
fn text_that_does_not_fit_its_type() {
    let mut transcript = Transcript::default();
    for (ty, cell) in TYPED_CELLS {
        let keys = format!("columns = {{ id = 'u8', value = '{ty}' }}");
        let sheet = record(["id", "value"]) + &record(["1", cell]).repeat(GROUP_SIZE);
        transcript.check(&format!("{ty}: {cell:?}"), &keys, "t.csv", sheet);
    }
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn sheets_that_do_not_fit_their_table() {
    let mut transcript = Transcript::default();
    for (keys, sheet) in SHEETS {
        transcript.check(&format!("{keys}\n{sheet:?}"), keys, "t.csv", sheet);
    }
    insta::assert_snapshot!(transcript.text);
}

#[test]
fn cells_that_a_spreadsheet_has_changed() {
    let shown_as = |format| CellFormat::new().set_num_format(format);
    let mut transcript = Transcript::default();
    transcript.check_workbook("String", "a date", |sheet, row| {
        let date = ExcelDateTime::from_ymd(2026, 1, 2)?;
        sheet.write_with_format(row, 0, date, &shown_as("m-d"))
    });
    transcript.check_workbook("Roll", "a time", |sheet, row| {
        let time = ExcelDateTime::from_hms(1, 2, 0)?;
        sheet.write_with_format(row, 0, time, &shown_as("h:mm"))
    });
    transcript.check_workbook("Duration", "5 shown as 5min", |sheet, row| {
        sheet.write_with_format(row, 0, 5, &shown_as("0\"min\""))
    });
    transcript.check_workbook("Vec<u8>", "100200 shown as 100,200", |sheet, row| {
        sheet.write_with_format(row, 0, 100_200, &shown_as("#,##0"))
    });
    transcript.check_workbook("u8", "a formula with no result", |sheet, row| {
        sheet.write(row, 0, Formula::new("=1+1"))
    });
    insta::assert_snapshot!(transcript.text);
}
