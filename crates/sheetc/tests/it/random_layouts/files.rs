//! Saves a sheet in each file format.

use super::sheet::{Place, Sheet};
use crate::support::{
    Parts, workbook, xls, xls_cell, xls_record, xlsb_parts, xlsb_record, xlsb_text, zip,
};

#[derive(Clone, Copy, Debug)]
pub enum FileFormat {
    Csv,
    Tsv,
    Xlsx,
    Xlsb,
    Xls,
    Ods,
}

impl FileFormat {
    pub const ALL: [Self; 6] = [
        Self::Csv,
        Self::Tsv,
        Self::Xlsx,
        Self::Xlsb,
        Self::Xls,
        Self::Ods,
    ];

    pub fn extension(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn has_merges(self) -> bool {
        !matches!(self, Self::Csv | Self::Tsv)
    }

    pub fn save(self, sheet: &Sheet) -> Vec<u8> {
        match self {
            Self::Csv => as_text(sheet, b','),
            Self::Tsv => as_text(sheet, b'\t'),
            Self::Xlsx => as_xlsx(sheet),
            Self::Xlsb => as_xlsb(sheet),
            Self::Xls => as_xls(sheet),
            Self::Ods => as_ods(sheet),
        }
    }
}

fn number_in(text: &str) -> Option<f64> {
    text.parse::<u32>().ok().map(f64::from)
}

fn as_text(sheet: &Sheet, delimiter: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .from_writer(Vec::new());
    for row in sheet.rows() {
        let texts = row.into_iter().map(|place| sheet.text(place));
        writer.write_record(texts).unwrap();
    }
    writer.into_inner().unwrap()
}

fn as_xlsx(sheet: &Sheet) -> Vec<u8> {
    workbook(|tab| {
        let plain = rust_xlsxwriter::Format::new();
        for merge in &sheet.merges {
            let first = merge.first;
            let last = merge.last;
            tab.merge_range(
                first.row.into(),
                first.col,
                last.row.into(),
                last.col,
                "",
                &plain,
            )
            .unwrap();
        }
        for (place, text) in &sheet.cells {
            match number_in(text) {
                Some(number) => tab.write(place.row.into(), place.col, number).unwrap(),
                None => tab.write(place.row.into(), place.col, text).unwrap(),
            };
        }
    })
}

fn as_xls(sheet: &Sheet) -> Vec<u8> {
    const EXCEL_97: u16 = 0x0600;
    const NUMBER: u16 = 0x0203;
    const LABEL: u16 = 0x0204;
    const MERGES: u16 = 0x00E5;
    const IN_UTF_16: u8 = 1;

    let mut records = Vec::new();
    for (place, text) in &sheet.cells {
        if let Some(number) = number_in(text) {
            records.extend(xls_cell(
                NUMBER,
                place.row,
                place.col,
                &number.to_le_bytes(),
            ));
            continue;
        }
        let mut label = (text.encode_utf16().count() as u16).to_le_bytes().to_vec();
        label.push(IN_UTF_16);
        label.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        records.extend(xls_cell(LABEL, place.row, place.col, &label));
    }
    let mut merges = (sheet.merges.len() as u16).to_le_bytes().to_vec();
    for merge in &sheet.merges {
        let bounds = [
            merge.first.row,
            merge.last.row,
            merge.first.col,
            merge.last.col,
        ];
        merges.extend(bounds.map(u16::to_le_bytes).concat());
    }
    records.extend(xls_record(MERGES, &merges));
    xls(EXCEL_97, &[], &[records])
}

fn as_xlsb(sheet: &Sheet) -> Vec<u8> {
    const END_SHEET: usize = 130;
    const MERGE: usize = 176;

    let mut parts = xlsb_parts(&xlsb_rows(sheet));
    let part = &mut parts["xl/worksheets/sheet1.bin"];
    let end = xlsb_record(END_SHEET, &[]);
    part.truncate(part.len() - end.len());
    for merge in &sheet.merges {
        let bounds = [
            merge.first.row,
            merge.last.row,
            merge.first.col,
            merge.last.col,
        ];
        let bounds = bounds.map(|bound| u32::from(bound).to_le_bytes());
        part.extend(xlsb_record(MERGE, &bounds.concat()));
    }
    part.extend(end);
    zip(&parts)
}

fn xlsb_rows(sheet: &Sheet) -> Vec<u8> {
    const ROW: usize = 0;
    const NUMBER: usize = 5;
    const TEXT: usize = 6;
    const ROW_RECORD_BYTES: usize = 17;
    const FIRST_STYLE: [u8; 4] = [0; 4];

    let mut records = Vec::new();
    for row in sheet.filled().chunk_by(|left, right| left.row == right.row) {
        let mut head = u32::from(row[0].row).to_le_bytes().to_vec();
        head.resize(ROW_RECORD_BYTES, 0);
        records.extend(xlsb_record(ROW, &head));
        for place in row {
            let start = [u32::from(place.col).to_le_bytes(), FIRST_STYLE].concat();
            let text = sheet.text(*place);
            records.extend(match number_in(text) {
                Some(number) => xlsb_record(NUMBER, &[start, number.to_le_bytes().into()].concat()),
                None => xlsb_record(TEXT, &[start, xlsb_text(text)].concat()),
            });
        }
    }
    records
}

fn as_ods(sheet: &Sheet) -> Vec<u8> {
    let mut rows = String::new();
    for row in sheet.rows() {
        let cells: String = row
            .into_iter()
            .map(|place| ods_cell(sheet, place))
            .collect();
        rows += &format!("<table:table-row>{cells}</table:table-row>");
    }
    let content = format!("<d><table:table table:name='S'>{rows}</table:table></d>");
    zip(&Parts::from([
        ("META-INF/manifest.xml".to_owned(), "<manifest/>".into()),
        ("content.xml".to_owned(), content.into()),
    ]))
}

fn ods_cell(sheet: &Sheet, place: Place) -> String {
    let mut attributes = String::new();
    if let Some(merge) = sheet.merges.iter().find(|merge| merge.covers(place)) {
        if merge.first != place {
            return "<table:covered-table-cell/>".to_owned();
        }
        let rows = merge.last.row - place.row + 1;
        let cols = merge.last.col - place.col + 1;
        attributes =
            format!("table:number-rows-spanned='{rows}' table:number-columns-spanned='{cols}'");
    }
    let text = sheet.text(place);
    if text.is_empty() {
        return "<table:table-cell/>".to_owned();
    }
    attributes += &match number_in(text) {
        Some(number) => format!(" office:value-type='float' office:value='{number}'"),
        None => " office:value-type='string'".to_owned(),
    };
    format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
}
