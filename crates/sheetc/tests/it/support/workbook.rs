//! Workbooks: saved by a spreadsheet program, written by a library, or put together by hand.

use std::fs;
use std::io::{Cursor, Read, Write};

use indexmap::IndexMap;
use rust_xlsxwriter::{Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use super::folder::repository;

/// The files in a zip archive, in their order.
pub type Parts = IndexMap<String, Vec<u8>>;

/// The part of an xlsx that holds its first sheet.
pub const FIRST_SHEET: &str = "xl/worksheets/sheet1.xml";

/// The attributes of an ods cell that holds 7.
pub const SEVEN: &str = "office:value-type='float' office:value='7'";

/// A file in `tests/saved`.
pub fn saved(name: &str) -> Vec<u8> {
    fs::read(repository().join("crates/sheetc/tests/saved").join(name)).unwrap()
}

/// An xlsx with one sheet.
pub fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    fill(book.add_worksheet());
    book.save_to_buffer().unwrap()
}

pub fn zip(parts: &Parts) -> Vec<u8> {
    let quickly = SimpleFileOptions::default().compression_level(Some(1));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, quickly).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn unzip(bytes: &[u8]) -> Parts {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut parts = Parts::new();
    for at in 0..archive.len() {
        let mut file = archive.by_index(at).unwrap();
        let mut content = Vec::new();
        file.read_to_end(&mut content).unwrap();
        parts.insert(file.name().unwrap().into_owned(), content);
    }
    parts
}

/// An xlsx whose sheet is this XML.
pub fn xlsx_with_sheet(xml: &str) -> Vec<u8> {
    let mut parts = unzip(&workbook(|_| {}));
    parts[FIRST_SHEET] = xml.into();
    zip(&parts)
}

/// An ods with the header `a`, and these rows under it.
pub fn ods(rows: &str) -> Vec<u8> {
    let header = ods_cell("", "<text:p>a</text:p>");
    let content = format!("<d><table:table table:name='S'>{header}{rows}</table:table></d>");
    zip(&Parts::from([
        ("META-INF/manifest.xml".to_owned(), "<manifest/>".into()),
        ("content.xml".to_owned(), content.into()),
    ]))
}

/// An ods row with one cell.
pub fn ods_cell(attributes: &str, content: &str) -> String {
    let cell = format!("<table:table-cell {attributes}>{content}</table:table-cell>");
    format!("<table:table-row>{cell}</table:table-row>")
}

/// A block of ods cells that are all the same, which takes a few bytes whatever its size.
pub fn ods_repeated(rows: u32, columns: u32, attributes: &str) -> String {
    let cell =
        format!("<table:table-cell table:number-columns-repeated='{columns}' {attributes}/>");
    format!("<table:table-row table:number-rows-repeated='{rows}'>{cell}</table:table-row>")
}

/// A number as xlsb writes it: seven bits to a byte, and the eighth set if more follow.
fn xlsb_number(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

pub fn xlsb_record(kind: usize, body: &[u8]) -> Vec<u8> {
    [&xlsb_number(kind), &xlsb_number(body.len()), body].concat()
}

pub fn xlsb_text(text: &str) -> Vec<u8> {
    let mut bytes = (text.len() as u32).to_le_bytes().to_vec();
    bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    bytes
}

/// The parts of an xlsb with one sheet, which has these records of rows and cells.
pub fn xlsb_parts(rows: &[u8]) -> Parts {
    const BEGIN_SHEET: usize = 129;
    const END_SHEET: usize = 130;
    const END_BOOK: usize = 132;
    const END_TABS: usize = 144;
    const BEGIN_ROWS: usize = 145;
    const END_ROWS: usize = 146;
    const DIMENSIONS: usize = 148;
    const TAB: usize = 156;

    let tab = [vec![0; 8], xlsb_text("r"), xlsb_text("S")];
    let book = [
        xlsb_record(TAB, &tab.concat()),
        xlsb_record(END_TABS, &[]),
        xlsb_record(END_BOOK, &[]),
    ];
    let links = r#"<Relationships>
        <Relationship Id="r" Type="x/worksheet" Target="worksheets/sheet1.bin"/>
    </Relationships>"#;
    let sheet = [
        xlsb_record(BEGIN_SHEET, &[]),
        xlsb_record(DIMENSIONS, &[0; 16]),
        xlsb_record(BEGIN_ROWS, &[]),
        rows.to_vec(),
        xlsb_record(END_ROWS, &[]),
        xlsb_record(END_SHEET, &[]),
    ];
    Parts::from([
        ("xl/workbook.bin".to_owned(), book.concat()),
        ("xl/_rels/workbook.bin.rels".to_owned(), links.into()),
        ("xl/worksheets/sheet1.bin".to_owned(), sheet.concat()),
    ])
}
