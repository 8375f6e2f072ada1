//! Seeded workbooks that spell the same things in the many ways that writers do.

use std::hash::{DefaultHasher, Hasher};
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::diagnostic::{Address, Col};

const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const SHARED_TEXTS: usize = 6;
/// A style for each built-in format, and a few with formats of their own.
const BUILTIN_FORMATS: usize = 60;
const OWN_FORMATS: [&str; 6] = [
    "000",
    "0.0%",
    "yyyy-mm-dd",
    "[h]:mm",
    "0&quot;m&quot;",
    "General",
];

/// What texts are made of, separated by `|`.
const FRAGMENTS: &str = "a|Sword|검|😀| |\t|\n|\r\n|\r|&amp;|&lt;|&#10;|&#xD;|&#32;|&quot;|>|'|\"|_|_x|\
    _x000D_|_x005F_|_xD83D_|_xDE00_|_x00G0_|#N/A|12|\u{A0}|sheetData|=DISPIMG(\"";
const NUMBERS: &str = "0|-0|0.0|1|7|007|+5|60|59.5|61|-3|0.25|46085.75|1e3|1.5E-7|4294967295|\
    4294967296|12345678901234567890|0.30000000000000004|1e999| 8 |.5|5.|NaN|";

pub(super) struct Generator {
    /// Each choice is the hash of the seed and of the number of choices before it.
    random: DefaultHasher,
    prefix: &'static str,
    quote: char,
    /// What stands between two tags.
    gap: &'static str,
}

impl Generator {
    pub(super) fn new(seed: u64) -> Self {
        let mut random = DefaultHasher::new();
        random.write_u64(seed);
        let mut generator = Self {
            random,
            prefix: "",
            quote: '"',
            gap: "",
        };
        if generator.one_in(2) {
            generator.prefix = generator.pick("|x:");
            generator.gap = generator.pick("|\r\n  ");
            generator.quote = if generator.one_in(2) { '\'' } else { '"' };
        }
        generator
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.write_u8(0);
        (self.random.finish() % bound as u64) as usize
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    fn pick(&mut self, choices: &'static str) -> &'static str {
        let nth = self.below(choices.split('|').count());
        choices.split('|').nth(nth).unwrap()
    }

    /// The attributes are written with `"`.
    fn element(&mut self, name: &str, attributes: &str, content: &str) -> String {
        let Self { prefix, gap, .. } = *self;
        let attributes = attributes.replace('"', &self.quote.to_string());
        if content.is_empty() && self.one_in(2) {
            format!("<{prefix}{name}{attributes}/>{gap}")
        } else {
            format!("<{prefix}{name}{attributes}>{content}</{prefix}{name}>{gap}")
        }
    }

    fn text(&mut self) -> String {
        (0..self.below(5)).map(|_| self.pick(FRAGMENTS)).collect()
    }

    fn run(&mut self) -> String {
        let space = self.pick(r#"| xml:space="preserve"| xml:space="default""#);
        let text = self.text();
        self.element("t", space, &text)
    }

    fn runs(&mut self) -> String {
        let mut runs = String::new();
        if !self.one_in(4) {
            runs += &self.run();
        }
        while self.one_in(3) {
            let content = self.element("rPr", "", "") + &self.run();
            let name = self.pick("r|r|rPh");
            runs += &self.element(name, "", &content);
        }
        runs
    }

    /// The content of a cell whose type is written so.
    fn cell_content(&mut self, type_name: &str) -> String {
        let value = match type_name {
            "inlineStr" if self.one_in(4) => return self.element("v", "", "a&amp;_x0041_"),
            "inlineStr" => {
                let runs = self.runs();
                return self.element("is", "", &runs);
            }
            "s" => self.below(SHARED_TEXTS).to_string(),
            "b" => self.pick("0|1|true|FALSE| 1 |").to_owned(),
            "e" => self.pick("#N/A|#DIV/0!|#NEW!").to_owned(),
            "d" => self
                .pick("2026-03-04|2026-03-04T10:00:00.5Z|10:30:00")
                .to_owned(),
            "str" => self.text(),
            "" if self.one_in(10) => "word".to_owned(),
            _ if self.one_in(3) => "0".to_owned(),
            _ => self.pick(NUMBERS).to_owned(),
        };
        let mut content = String::new();
        if self.one_in(6) {
            let kind = self.pick(r#"|| t="shared" si="0""#);
            let formula = self.pick("|A1&gt;1|A1>1");
            content += &self.element("f", kind, formula);
        }
        if !self.one_in(8) {
            content += &self.element("v", "", &value);
        }
        content
    }

    fn cell(&mut self, row: u32, col: u16) -> String {
        let mut attributes = Vec::new();
        if !self.one_in(8) {
            attributes.push(format!(r#" r="{}""#, Address { row, col: Col(col) }));
        }
        if self.one_in(2) {
            let style = self.below(BUILTIN_FORMATS + OWN_FORMATS.len() + 1);
            attributes.push(format!(r#" s="{style}""#));
        }
        let type_name = self.pick("|||n|s|s|b|e|d|str|inlineStr");
        if !type_name.is_empty() {
            attributes.push(format!(r#" t="{type_name}""#));
        }
        if self.one_in(8) {
            attributes.push(r#" cm="1""#.to_owned());
            attributes.reverse();
        }
        let content = self.cell_content(type_name);
        self.element("c", &attributes.concat(), &content)
    }

    fn row(&mut self, row: u32) -> String {
        let mut cells = String::new();
        let mut col = 0;
        for _ in 0..self.below(8) {
            cells += &self.cell(row, col);
            col += if self.one_in(8) { 400 } else { 1 };
        }
        if self.one_in(8) {
            return self.element("row", "", &cells);
        }
        self.element("row", &format!(r#" r="{}" spans="1:9""#, row + 1), &cells)
    }

    fn sheet(&mut self, row_count: usize) -> String {
        let mut rows = String::new();
        let mut merges = String::new();
        let mut row = 0;
        for _ in 0..row_count {
            rows += &self.row(row);
            if self.one_in(3) {
                let range = format!(r#" ref="A{}:AB{}""#, row + 1, row + 2);
                merges += &self.element("mergeCell", &range, "");
            }
            row += self.below(4) as u32;
        }
        let code_name = self.pick(r#"| codeName="sheetData"| codeName="a>b""#);
        let content = self.element("sheetPr", code_name, "")
            + &self.element("sheetData", "", &rows)
            + &self.element("mergeCells", "", &merges);
        let declaration = self.pick("|<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n|\u{FEFF}");
        declaration.to_owned() + &self.element("worksheet", "", &content)
    }

    fn shared_text(&mut self) -> String {
        let mut texts = String::new();
        for _ in 0..SHARED_TEXTS {
            let runs = self.runs();
            texts += &self.element("si", "", &runs);
        }
        self.element("sst", "", &texts)
    }

    fn styles(&mut self) -> String {
        let mut ids: Vec<usize> = (0..BUILTIN_FORMATS).collect();
        let mut formats = String::new();
        for (id, code) in (164..).zip(OWN_FORMATS) {
            let attributes = format!(r#" numFmtId="{id}" formatCode="{code}""#);
            formats += &self.element("numFmt", &attributes, "");
            ids.push(id);
        }
        let mut styles = String::new();
        for id in ids {
            styles += &self.element("xf", &format!(r#" numFmtId="{id}""#), "");
        }
        let named = self.element("xf", r#" numFmtId="14""#, "");
        let content = self.element("numFmts", "", &formats)
            + &self.element("cellStyleXfs", "", &named)
            + &self.element("cellXfs", "", &styles);
        self.element("styleSheet", "", &content)
    }

    fn main_part(&mut self) -> String {
        let dates = self.pick(r#"| date1904="1"| date1904="false""#);
        let state = self.pick(r#"| state="visible"| state="hidden"| state="veryHidden""#);
        let calculation = self.pick(r#"| fullCalcOnLoad="1""#);
        let tabs = self.element("sheet", &format!(r#" name="a&amp;b"{state} r:id="1""#), "")
            + &self.element("sheet", r#" name="둘" sheetId="9" r:id="2""#, "");
        let content = self.element("workbookPr", dates, "")
            + &self.element("sheets", "", &tabs)
            + &self.element("calcPr", calculation, "");
        self.element("workbook", "", &content)
    }

    /// A workbook whose first sheet has so many rows, and whose second has two.
    pub(super) fn workbook(&mut self, row_count: usize) -> Vec<u8> {
        let first_sheet = self.sheet(row_count);
        self.workbook_around(first_sheet)
    }

    pub(super) fn workbook_around(&mut self, first_sheet: String) -> Vec<u8> {
        let link = |id: u8, kind: &str, target: &str| {
            format!(r#"<Relationship Id="{id}" Type="{TYPES}/{kind}" Target="{target}"/>"#)
        };
        let main_link = link(1, "officeDocument", "xl/workbook.xml");
        let sheet_links = link(1, "worksheet", "one.xml") + &link(2, "worksheet", "/xl/two.xml");
        let listed = |links: String| format!("<Relationships>{links}</Relationships>");
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, xml) in [
            ("_rels/.rels", listed(main_link)),
            ("xl/_rels/workbook.xml.rels", listed(sheet_links)),
            ("xl/workbook.xml", self.main_part()),
            ("xl/styles.xml", self.styles()),
            ("xl/sharedStrings.xml", self.shared_text()),
            ("xl/one.xml", first_sheet),
            ("xl/two.xml", self.sheet(2)),
        ] {
            archive.start_file(name, stored).unwrap();
            archive.write_all(xml.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }
}
