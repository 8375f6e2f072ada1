//! The ways in which the fuzz targets reach the readers. Each returns how many cells were read.

use std::io::{Cursor, Write};

use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::open::parse;
use super::request::Request;
use super::workbook::dates::DateSystem;
use super::workbook::number_format::NumberFormat;
use crate::diagnostic::FileName;
use crate::notation::text_options::TextOptions;

/// The parts of a workbook with one sheet, less that sheet.
const AROUND_A_WORKSHEET: &[(&str, &[u8])] = &[
    (
        "_rels/.rels",
        br#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#,
    ),
    (
        "xl/workbook.xml",
        br#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        br#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/a.xml"/></Relationships>"#,
    ),
    ("xl/sharedStrings.xml", b"<sst><si><t>id</t></si></sst>"),
    (
        "xl/styles.xml",
        br#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#,
    ),
];

/// Numbers on both sides of each edge that a format may meet.
const NUMBERS: [f64; 7] = [0.0, 0.5, -1.0, 60.0, 45_000.25, 1e300, f64::NAN];

/// Reads a workbook whose only sheet has this XML.
pub fn worksheet(xml: &[u8]) -> usize {
    let parts = [AROUND_A_WORKSHEET, &[("xl/worksheets/a.xml", xml)]].concat();
    count_cells("a.xlsx", &archive(&parts))
}

/// Reads an ods document with this content.
pub fn ods(xml: &[u8]) -> usize {
    let parts = [
        ("META-INF/manifest.xml", b"".as_slice()),
        ("content.xml", xml),
    ];
    count_cells("a.ods", &archive(&parts))
}

/// Reads a text file.
pub fn csv(bytes: &[u8]) -> usize {
    count_cells("a.csv", bytes)
}

/// Shows some numbers in a format.
pub fn number_format(code: &[u8]) -> usize {
    let format = NumberFormat::parse(&String::from_utf8_lossy(code));
    let cells = NUMBERS.map(|number| format.apply(number, DateSystem::From1900));
    cells.iter().filter(|cell| !cell.shown().is_empty()).count()
}

fn archive(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive
            .start_file(*name, options)
            .expect("the names differ");
        archive.write_all(bytes).expect("memory takes any bytes");
    }
    archive
        .finish()
        .expect("memory takes any bytes")
        .into_inner()
}

fn count_cells(name: &str, bytes: &[u8]) -> usize {
    let file = FileName::new(name);
    let Ok(book) = parse(bytes, &Request::every_tab(&file, TextOptions::default())) else {
        return 0;
    };
    let grids = book.grids.iter().flatten().flatten();
    grids
        .flat_map(|grid| grid.rows())
        .map(|row| row.cells().count())
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A target whose seed is refused at the door would fuzz nothing.
    #[test]
    fn the_seeds_reach_the_readers() {
        assert_eq!(
            worksheet(include_bytes!("../../../../fuzz/seeds/worksheet/sheet.xml")),
            8
        );
        assert_eq!(
            ods(include_bytes!("../../../../fuzz/seeds/ods/content.xml")),
            12
        );
        assert_eq!(
            csv(include_bytes!("../../../../fuzz/seeds/csv/commas.csv")),
            9
        );
        assert_eq!(number_format(b"0.0%"), NUMBERS.len());
    }
}
