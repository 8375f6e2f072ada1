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

pub fn xls_record(kind: u16, body: &[u8]) -> Vec<u8> {
    let length = body.len() as u16;
    [&kind.to_le_bytes(), &length.to_le_bytes(), body].concat()
}

/// The record of a cell in the first style.
pub fn xls_cell(kind: u16, row: u16, column: u16, value: &[u8]) -> Vec<u8> {
    let place = [row, column, 0].map(u16::to_le_bytes).concat();
    xls_record(kind, &[&place, value].concat())
}

/// An xls in a version of the format, with some records for the whole workbook and some for each sheet.
pub fn xls(version: u16, settings: &[u8], sheets: &[Vec<u8>]) -> Vec<u8> {
    const END: u16 = 0x000A;
    const TAB: u16 = 0x0085;
    const START: u16 = 0x0809;
    const BOOK: u16 = 0x0005;
    const SHEET: u16 = 0x0010;
    const FIRST_WITH_UNICODE: u16 = 0x0600;

    let start = |kind: u16| {
        let words = [version, kind, 0, 0, 0, 0, 0, 0];
        xls_record(START, &words.map(u16::to_le_bytes).concat())
    };
    let end = xls_record(END, &[]);
    let flags: &[u8] = if version >= FIRST_WITH_UNICODE {
        &[0]
    } else {
        &[]
    };
    let tab = |offset: usize, name: u8| {
        let offset = (offset as u32).to_le_bytes();
        xls_record(TAB, &[&offset[..], &[0, 0, 1], flags, &[name]].concat())
    };

    let mut book = [&start(BOOK), settings].concat();
    let first_sheet = book.len() + sheets.len() * tab(0, 0).len() + end.len();
    let mut sections = Vec::new();
    for (records, name) in sheets.iter().zip(b'T'..) {
        book.extend(tab(first_sheet + sections.len(), name));
        sections.extend(start(SHEET));
        sections.extend(records);
        sections.extend(&end);
    }

    let empty = Cursor::new(Vec::new());
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, empty).unwrap();
    let content = [book, end, sections].concat();
    let stream = file.create_stream("Workbook");
    stream.unwrap().write_all(&content).unwrap();
    file.into_inner().into_inner()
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
    let mut bytes = (text.encode_utf16().count() as u32).to_le_bytes().to_vec();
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
