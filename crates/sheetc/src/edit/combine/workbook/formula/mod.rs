//! Formulas as text around references, which can be moved, compared and combined.

mod lookups;
mod mapping;
mod parse;
mod reconcile;
mod reference;
mod table_columns;

use std::fmt;

pub(crate) use self::mapping::TabNames;
pub(super) use self::mapping::{Host, Mapping};
pub(super) use self::reconcile::reconcile;
use self::reference::{Area, Reference, Target};
pub(super) use self::reference::{Block, LAST_COLUMN, LAST_ROW};
use crate::diagnostic::Address;

/// Stands for a reference in a formula's frame. XML cannot hold it.
const HOLE: char = '\u{1}';

/// A formula without its `=`, or a list of ranges such as `A1:B3 D5`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Formula {
    /// The text, with a [`HOLE`] for each reference.
    frame: String,
    references: Vec<Reference>,
    /// Whether it may read cells that it does not name, as through a name or an Excel table.
    pub(super) may_read_anything: bool,
}

impl Formula {
    pub(super) fn of_blocks(blocks: &[Block]) -> Self {
        let references = blocks.iter().map(|block| Reference {
            tab: None,
            target: Target::Cells(Area::of(*block)),
        });
        Self {
            frame: vec![HOLE.to_string(); blocks.len()].join(" "),
            references: references.collect(),
            may_read_anything: false,
        }
    }

    pub(super) fn of_cell(cell: Address) -> Self {
        Self::of_blocks(&[Block::single(cell)])
    }

    /// What it reads, each with its tab's name unless that is the formula's own.
    pub(super) fn reads(&self) -> impl Iterator<Item = (Option<&str>, Block)> {
        let references = self.references.iter();
        references.filter_map(|own| Some((own.tab.as_deref(), own.area()?.block())))
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> {
        self.reads().map(|(_, block)| block)
    }

    /// How many of its references are `#REF!`.
    pub(super) fn broken_count(&self) -> usize {
        let references = self.references.iter();
        references
            .filter(|own| own.target == Target::Broken)
            .count()
    }

    /// What it becomes when it is copied from one cell to another.
    pub(super) fn copied(&self, from: Address, to: Address) -> Self {
        let mut copy = self.clone();
        for reference in &mut copy.references {
            if let Target::Cells(area) | Target::Elsewhere(area) = &mut reference.target {
                area.copy(from, to);
            }
        }
        copy
    }

    /// Whether two differ at most in how a program spells them.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.references == other.references && self.has_same_frame(other)
    }

    /// Whether two are the same but for `$`, and for `A1:A1` in place of `A1`.
    pub(super) fn reads_same_cells(&self, other: &Self) -> bool {
        self.has_same_frame(other) && self.reads().eq(other.reads())
    }

    /// Whether two are spelt alike but for their references.
    pub(super) fn has_equal_frame(&self, other: &Self) -> bool {
        self.frame == other.frame
    }

    fn has_same_frame(&self, other: &Self) -> bool {
        self.frame == other.frame || self.plain_frame() == other.plain_frame()
    }

    /// A text that is equal for formulas that are the same.
    pub(super) fn key(&self) -> String {
        let plain = Self {
            frame: self.plain_frame(),
            ..self.clone()
        };
        plain.to_string()
    }

    fn plain_frame(&self) -> String {
        let mut plain = String::new();
        for (at, piece) in self.frame.split('"').enumerate() {
            if at % 2 == 1 {
                plain.extend(["\"", piece, "\""]);
                continue;
            }
            let code = piece.to_uppercase().replace(char::is_whitespace, "");
            let code = code.replace("_XLFN.", "").replace("TRUE()", "TRUE");
            plain += &parse::with_plain_numbers(&code.replace("FALSE()", "FALSE"));
        }
        plain
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut references = self.references.iter();
        for piece in self.frame.split(HOLE) {
            f.write_str(piece)?;
            if let Some(reference) = references.next() {
                write!(f, "{reference}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn copied_down_and_right(formula: &str) -> String {
        let [from, to] = ["A1", "B2"].map(|cell| Address::parse(cell).unwrap());
        Formula::parse(formula).copied(from, to).to_string()
    }

    #[test]
    fn references_move_and_all_that_only_looks_like_one_stays() {
        for (formula, copy) in [
            ("A1+$A1+A$1+$A$1", "B2+$A2+B$1+$A$1"),
            ("SUM(A1:B2,C:D,3:$4)", "SUM(B2:C3,D:E,4:$4)"),
            ("'It''s'!A1&무기!B2", "'It''s'!B2&'무기'!C3"),
            (
                "\"A1\"\"A1\"&LOG10(A1)*1.5E+2",
                "\"A1\"\"A1\"&LOG10(B2)*1.5E+2",
            ),
            (
                "T1[[#This Row],[A1]]+rate+Tab!rate",
                "T1[[#This Row],[A1]]+rate+Tab!rate",
            ),
            ("A1:INDEX(B:B,2)", "B2:INDEX(C:C,2)"),
            (
                "IFERROR(#DIV/0!,#N/A)+Tab!#REF!",
                "IFERROR(#DIV/0!,#N/A)+#REF!",
            ),
            (
                "[1]Tab!A1:B2+SUM(One:Two!A1)",
                "[1]Tab!B2:C3+SUM(One:Two!B2)",
            ),
            ("'open", "'open"),
        ] {
            assert_eq!(copied_down_and_right(formula), copy);
        }
    }

    #[test]
    fn spelling_does_not_count_but_texts_do() {
        let is_same = |one, other| Formula::parse(one).is_same(&Formula::parse(other));
        assert!(is_same("if(a1, TRUE, 1.50)", "IF(A1,TRUE(),1.5)"));
        assert!(is_same("'Tab'!A1", "Tab!A1"));
        assert!(!is_same("\"a b\"", "\"ab\""));
        assert!(!is_same("A1*1.5", "A1*15"));
    }
}
