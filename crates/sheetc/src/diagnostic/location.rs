//! Places in files: cells, lines and stretches of a line.

use std::{fmt, sync::Arc};

/// A column of a sheet, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Col(pub(crate) u16);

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

/// A path relative to the project folder, written with `/`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileName(Arc<str>);

impl FileName {
    /// Drops the steps of `path` that go nowhere, so that one file has one name.
    pub(crate) fn new(path: &str) -> Self {
        let mut steps: Vec<&str> = Vec::new();
        for step in path.split(['/', '\\']) {
            match (step, steps.last()) {
                (".", _) | ("", Some(_)) => {}
                ("..", Some(&last)) if last != ".." && !last.is_empty() => drop(steps.pop()),
                _ => steps.push(step),
            }
        }
        Self(steps.join("/").into())
    }

    /// The file that `path` names when it is written in this file.
    pub(crate) fn sibling(&self, path: &str) -> Self {
        match self.0.rsplit_once('/') {
            Some((folder, _)) if !std::path::Path::new(path).is_absolute() => {
                Self::new(&format!("{folder}/{path}"))
            }
            _ => Self::new(path),
        }
    }

    /// The path of something in this folder.
    pub(crate) fn child(&self, name: &str) -> Self {
        if self.0.is_empty() {
            Self::new(name)
        } else {
            Self::new(&format!("{self}/{name}"))
        }
    }

    /// The path from `folder` to this file, if it is somewhere in that folder.
    #[cfg(any(test, feature = "cli"))]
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
    }
}
