//! What a cell's start tag says: its address, its style and the type of its value.

use super::halt::Pass;
use super::markup::XmlTag;

const LETTERS: u32 = 26;

#[derive(Clone, Copy)]
pub(super) struct CellTag {
    pub(super) address: WrittenAddress,
    pub(super) style: usize,
    pub(super) value_type: ValueType,
}

/// Rows and columns are counted from 0.
#[derive(Clone, Copy)]
pub(super) enum WrittenAddress {
    At {
        row: u32,
        col: u32,
    },
    /// The cell follows the one before it.
    Absent,
    /// Such as `B0` or `0`.
    Damaged {
        col: Option<u32>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueType {
    /// A number, or else text.
    Unstated,
    Number,
    SharedText,
    Bool,
    IsoDate,
    Error,
    FormulaText,
    InlineText,
    Unknown,
}

impl ValueType {
    #[inline(always)]
    fn named(name: &[u8]) -> Self {
        match name {
            b"s" => Self::SharedText,
            b"n" => Self::Number,
            b"b" => Self::Bool,
            b"d" => Self::IsoDate,
            b"e" => Self::Error,
            b"str" => Self::FormulaText,
            b"inlineStr" | b"is" => Self::InlineText,
            _ => Self::Unknown,
        }
    }
}

impl CellTag {
    pub(super) fn of(tag: &XmlTag<'_>) -> Pass<Self> {
        let address = tag.attribute("r")?;
        let style = tag.attribute("s")?.and_then(|style| style.parse().ok());
        let type_name = tag.attribute("t")?.map(str::as_bytes);
        Ok(Self {
            address: address.map_or(WrittenAddress::Absent, address_of),
            style: style.unwrap_or(0),
            value_type: type_name.map_or(ValueType::Unstated, ValueType::named),
        })
    }

    /// Reads `<c r="B2" s="1" t="s"`, as nearly every program writes it, and gives what follows.
    /// The style and the type may be left out.
    #[inline(always)]
    pub(super) fn usual(xml: &[u8]) -> Option<(Self, &[u8])> {
        let (col, rest) = leading_column(xml.strip_prefix(b"<c r=\"")?)?;
        let (row, rest) = leading_number(rest)?;
        let row = row.checked_sub(1)?;
        let mut rest = rest.strip_prefix(b"\"")?;
        let mut tag = Self {
            address: WrittenAddress::At { row, col },
            style: 0,
            value_type: ValueType::Unstated,
        };
        if let Some(digits) = rest.strip_prefix(b" s=\"") {
            let (style, after) = leading_number(digits)?;
            tag.style = style as usize;
            rest = after.strip_prefix(b"\"")?;
        }
        if let Some(name) = rest.strip_prefix(b" t=\"") {
            let end = name.iter().position(|byte| *byte == b'"')?;
            tag.value_type = ValueType::named(&name[..end]);
            rest = &name[end + 1..];
        }
        Some((tag, rest))
    }
}

fn address_of(written: &str) -> WrittenAddress {
    let Some((col, digits)) = leading_column(written.as_bytes()) else {
        return WrittenAddress::Damaged { col: None };
    };
    match row_index(digits) {
        Some(row) => WrittenAddress::At { row, col },
        None => WrittenAddress::Damaged { col: Some(col) },
    }
}

/// The row, counted from 0, that has this number.
pub(super) fn row_index(digits: &[u8]) -> Option<u32> {
    match leading_number(digits)? {
        (number, []) => number.checked_sub(1),
        _ => None,
    }
}

/// The column that some letters name, and what follows them. One too far for 32 bits stays past
/// every limit.
#[inline(always)]
fn leading_column(mut bytes: &[u8]) -> Option<(u32, &[u8])> {
    let mut number = 0_u32;
    while let [letter @ (b'A'..=b'Z' | b'a'..=b'z'), rest @ ..] = bytes {
        let place = u32::from(letter.to_ascii_uppercase() - b'A') + 1;
        number = number.saturating_mul(LETTERS).saturating_add(place);
        bytes = rest;
    }
    Some((number.checked_sub(1)?, bytes))
}

/// The number that some digits make, or `u32::MAX` if it is larger, and what follows them.
#[inline(always)]
pub(super) fn leading_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let mut number = 0_u32;
    let mut rest = bytes;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        let place = u32::from(digit - b'0');
        number = number.saturating_mul(10).saturating_add(place);
        rest = after;
    }
    (rest.len() < bytes.len()).then_some((number, rest))
}
