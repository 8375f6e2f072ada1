//! Places in files: cells, lines and stretches of a line.

use std::{fmt, sync::Arc};

/// A column of a sheet, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Col(pub(crate) u16);

impl Col {
    /// The origin of a value that is the name of its file or folder. No sheet has so many columns.
    pub(crate) const FILE_NAME: Self = Self(u16::MAX - 1);
    /// The origin of a value that is the name of its sheet.
    pub(crate) const SHEET_NAME: Self = Self(u16::MAX - 2);
    /// A column that is empty in every sheet, for the parts of a value that an overlay leaves out.
    pub(crate) const NOWHERE: Self = Self(u16::MAX - 3);

    /// Whether a value with this origin is a name, and so is in no cell.
    pub(crate) fn is_name(self) -> bool {
        self == Self::FILE_NAME || self == Self::SHEET_NAME
    }
}

impl fmt::Display for Col {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 >= 26 {
            Col(self.0 / 26 - 1).fmt(f)?;
        }
        write!(f, "{}", char::from(b'A' + (self.0 % 26) as u8))
    }
}

/// A cell's address. It displays as a spreadsheet program shows it, such as `C7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// Counted from 0.
    pub(crate) row: u32,
    pub(crate) col: Col,
}

impl Address {
    /// The row, counted from 1.
    pub fn row(self) -> u32 {
        self.row + 1
    }

    /// The column, counted from 1.
    pub fn column(self) -> u32 {
        u32::from(self.col.0) + 1
    }

    /// Reads an address such as `C7`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let column = letters.bytes().try_fold(0_u16, |sum, letter| {
            let place = letter
                .is_ascii_uppercase()
                .then(|| u16::from(letter - b'A') + 1)?;
            sum.checked_mul(26)?.checked_add(place)
        })?;
        Some(Self {
            row: digits.parse::<u32>().ok()?.checked_sub(1)?,
            col: Col(column.checked_sub(1)?),
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.col, self.row())
    }
}

/// A path written with `/`. Unless it is absolute, it starts at the project folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileName(Arc<str>);

impl FileName {
    /// Drops the steps of `path` that go nowhere, so that one file has one name.
    pub(crate) fn new(path: &str) -> Self {
        let (root, rest) = path.split_at(root_len(path));
        let mut steps: Vec<&str> = Vec::new();
        for step in rest.split(SEPARATORS) {
            match (step, steps.last()) {
                ("." | "", _) => {}
                ("..", Some(&last)) if last != ".." => drop(steps.pop()),
                _ => steps.push(step),
            }
        }
        let mut name = root.replace('\\', "/");
        if !name.is_empty() && !name.ends_with('/') {
            name.push('/');
        }
        name.push_str(&steps.join("/"));
        Self(name.into())
    }

    /// The root, which is empty in a relative path and otherwise ends with `/`, and the rest.
    pub(crate) fn split_root(&self) -> (&str, &str) {
        self.0.split_at(root_len(&self.0))
    }

    /// The file that `path` names when it is written in this file.
    pub(crate) fn sibling(&self, path: &str) -> Self {
        let folder_len = self.0.len() - self.base().len();
        Self::new(&self.0[..folder_len]).child(path)
    }

    /// Where `path` leads from this folder. An absolute path leads to itself.
    pub(crate) fn child(&self, path: &str) -> Self {
        if self.0.is_empty() || root_len(path) > 0 {
            Self::new(path)
        } else {
            Self::new(&format!("{}/{path}", self.0.trim_end_matches('/')))
        }
    }

    /// The path from `folder` to this file, if it is somewhere in that folder.
    pub(crate) fn below(&self, folder: &Self) -> Option<&str> {
        if folder.0.is_empty() {
            return Some(&self.0);
        }
        self.0.strip_prefix(folder.as_str())?.strip_prefix('/')
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The last step of the path.
    pub(crate) fn base(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The extension, in lower case.
    pub(crate) fn extension(&self) -> String {
        self.base()
            .rsplit_once('.')
            .map(|(_, extension)| extension.to_lowercase())
            .unwrap_or_default()
    }
}

const SEPARATORS: [char; 2] = ['/', '\\'];

/// The length of the `/`, `C:\` or `\\nas\share\` with which an absolute path starts.
fn root_len(path: &str) -> usize {
    /// In `\\nas\share\`, two separators open the root, and one ends each name.
    const SEPARATORS_OF_SHARE: usize = 4;

    match path.as_bytes() {
        [b'/' | b'\\', b'/' | b'\\', server, ..] if !matches!(server, b'/' | b'\\') => {
            let steps = path.split_inclusive(SEPARATORS);
            steps.take(SEPARATORS_OF_SHARE).map(str::len).sum()
        }
        [b'/' | b'\\', ..] => "/".len(),
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => "C:/".len(),
        _ => 0,
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A range of bytes in a project file or in a cell's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// Where a finding is. The order of the fields is the order of a report.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Location {
    pub(crate) file: FileName,
    pub(crate) sheet: Option<Arc<str>>,
    pub(crate) cell: Option<Address>,
    pub(crate) line: Option<u32>,
    pub(crate) span: Option<Span>,
}

impl Location {
    pub(crate) fn file(file: &FileName) -> Self {
        Self {
            file: file.clone(),
            sheet: None,
            cell: None,
            line: None,
            span: None,
        }
    }
}

impl fmt::Display for Location {
    /// Writes `items.xlsx, Weapon!C7`, `recipes.csv:9, C7` or `sheetc.toml:11`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        match (&self.sheet, self.cell) {
            (Some(sheet), Some(cell)) => write!(f, ", {sheet}!{cell}"),
            (Some(sheet), None) => write!(f, ", {sheet}"),
            (None, Some(cell)) => write!(f, ", {cell}"),
            (None, None) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_read_and_write_as_a_spreadsheet_shows_them() {
        for (text, row, col) in [
            ("A1", 0, 0),
            ("Z9", 8, 25),
            ("AA10", 9, 26),
            ("XFD1048576", 1_048_575, 16_383),
        ] {
            let address = Address { row, col: Col(col) };
            assert_eq!(address.to_string(), text);
            assert_eq!(Address::parse(text), Some(address));
        }
        assert_eq!(
            ["", "A", "1", "A0", "ZZZZZ1"].map(Address::parse),
            [None; 5]
        );
    }

    #[test]
    fn one_file_has_one_name() {
        let schema = FileName::new("./items/schema.toml");
        assert_eq!(schema.sibling("../text//ko.csv").as_str(), "text/ko.csv");
        assert_eq!(schema.sibling("../../a.csv").as_str(), "../a.csv");
        assert_eq!(FileName::new(".//a.csv").as_str(), "a.csv");
    }

    #[test]
    fn an_absolute_path_keeps_its_root() {
        let schema = FileName::new("items/schema.toml");
        for (written, root, rest) in [
            ("/", "/", ""),
            ("/data//a.csv", "/", "data/a.csv"),
            (r"C:\data\..\a.csv", "C:/", "a.csv"),
            (r"\\nas\share", "//nas/share/", ""),
            (r"\\nas\share\x\..\a.csv", "//nas/share/", "a.csv"),
            (r"\\?\C:\a.csv", "//?/C:/", "a.csv"),
        ] {
            assert_eq!(schema.sibling(written).split_root(), (root, rest));
            let file = FileName::new(root).child("b.csv");
            assert_eq!(file.split_root(), (root, "b.csv"));
            assert_eq!(file.sibling("c.csv").split_root(), (root, "c.csv"));
        }
    }
}
