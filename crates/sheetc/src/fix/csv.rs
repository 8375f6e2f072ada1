//! Replaces fields of a text file, and copies every other byte.

use std::{collections::BTreeMap, ops::Range};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::edit::{Edit, is_plain_number};
use super::{Refusals, Spot, holds_formula, unproven};
use crate::diagnostic::{Address, Col, Text, text};
use crate::sheet::{Grid, Request, dialect, encoding};

pub(super) fn edit(
    bytes: &[u8],
    request: &Request<'_>,
    grid: &Grid,
    edits: &BTreeMap<Spot, Edit>,
    refusals: &mut Refusals,
) -> Result<Vec<u8>, Text> {
    if grid.partial {
        return Err(text!(
            "the file has a quote that is not closed",
            "파일에 닫히지 않은 따옴표가 있습니다"
        ));
    }
    let decoded =
        encoding::decode(bytes, request).map_err(|finding| finding.message.text().clone())?;
    let (text, encoding) = (decoded.text.trim_end_matches('\u{1A}'), decoded.encoding);
    let dialect = dialect::detect(text, &request.file.extension(), request.text);
    let length = |text: &str| {
        encode(encoding, text)
            .map(|bytes| bytes.len())
            .ok_or_else(unproven)
    };
    let mark = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let (mut out, mut expected) = (bytes[..mark].to_vec(), String::new());
    // How far the text and the bytes have been copied.
    let (mut done, mut copied) = (0, mark);
    for (cell, place) in fields(text.as_bytes(), dialect.skip, dialect.delimiter) {
        let Some(edit) = edits.get(&(None, cell)) else {
            continue;
        };
        let written =
            field(&text[place.clone()], &edit.new, dialect.delimiter.into()).and_then(|field| {
                let name = encoding.name();
                let why = || {
                    text!(
                        "the file's encoding, {name}, cannot hold the new text",
                        "파일의 인코딩({name})으로는 새 내용을 쓸 수 없습니다"
                    )
                };
                Ok((encode(encoding, &field).ok_or_else(why)?, field))
            });
        match written {
            Ok((encoded, field)) => {
                let start = copied + length(&text[done..place.start])?;
                out.extend(
                    bytes
                        .get(copied..start)
                        .ok_or_else(unproven)?
                        .iter()
                        .chain(&encoded),
                );
                expected.extend([&text[done..place.start], &field]);
                (done, copied) = (place.end, start + length(&text[place])?);
            }
            Err(why) => drop(refusals.insert((None, cell), why)),
        }
    }
    out.extend(bytes.get(copied..).ok_or_else(unproven)?);
    expected.push_str(&decoded.text[done..]);
    // Some encodings have two spellings of one character, which could have shifted the offsets.
    let is_exact = encoding.decode_without_bom_handling(&out[mark..]).0 == expected;
    is_exact.then_some(out).ok_or_else(unproven)
}

/// The field to write in place of `raw`, in quotes if it had them or now needs them.
fn field(raw: &str, new: &str, delimiter: char) -> Result<String, Text> {
    if raw.trim_start_matches('"').starts_with('=') {
        return Err(holds_formula());
    }
    if (new.starts_with(['\t', '\r']) || new.trim_start().starts_with(['=', '+', '-', '@']))
        && !is_plain_number(new)
    {
        return Err(text!(
            "a spreadsheet program would take the new text for a formula",
            "스프레드시트 프로그램이 새 내용을 수식으로 읽게 됩니다"
        ));
    }
    let has_new_quote = new.starts_with('"') || (new.contains('"') && !raw.contains('"'));
    let needs_quotes =
        raw.starts_with('"') || has_new_quote || new.contains([delimiter, '\r', '\n']);
    Ok(if needs_quotes {
        format!("\"{}\"", new.replace('"', "\"\""))
    } else {
        new.to_owned()
    })
}

fn encode(encoding: &'static Encoding, text: &str) -> Option<Vec<u8>> {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let order = if encoding == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        return Some(text.encode_utf16().flat_map(order).collect());
    }
    let (bytes, _, is_lossy) = encoding.encode(text);
    (!is_lossy).then(|| bytes.into_owned())
}

/// Each field's address and its place in the text, quotes included. The csv crate does not tell.
fn fields(
    text: &[u8],
    mut at: usize,
    delimiter: u8,
) -> impl Iterator<Item = (Address, Range<usize>)> {
    let mut next = Address {
        row: 0,
        col: Col(0),
    };
    std::iter::from_fn(move || {
        let (cell, start) = (next, at);
        while text.get(at) == Some(&b'"') {
            at += 2 + memchr::memchr(b'"', &text[at + 1..])?;
        }
        let end = memchr::memchr3(delimiter, b'\r', b'\n', text.get(at..)?)
            .map_or(text.len(), |found| at + found);
        next = if text.get(end) == Some(&delimiter) {
            Address {
                col: Col(cell.col.0.saturating_add(1)),
                ..cell
            }
        } else {
            Address {
                row: cell.row + 1,
                col: Col(0),
            }
        };
        at = end
            + if text[end..].starts_with(b"\r\n") {
                2
            } else {
                1
            };
        Some((cell, start..end))
    })
}
