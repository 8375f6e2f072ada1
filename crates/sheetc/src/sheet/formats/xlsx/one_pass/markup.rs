//! Cuts plain XML into tags, without copying any of it.

use memchr::memchr;

use super::halt::{Halt, Pass};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TagShape {
    /// `<a>`
    Start,
    /// `</a>`
    End,
    /// `<a/>`
    Empty,
}

#[derive(Clone, Copy)]
pub(super) struct XmlTag<'a> {
    pub(super) shape: TagShape,
    /// Without its namespace prefix.
    pub(super) name: &'a str,
    attributes: &'a str,
    /// What stands between a start tag and the next tag, as it is written.
    pub(super) text: &'a str,
}

impl<'a> XmlTag<'a> {
    /// The value of an attribute, as it is written.
    pub(super) fn attribute(&self, name: &str) -> Pass<Option<&'a str>> {
        let mut rest = self.attributes.trim_ascii_start();
        while !rest.is_empty() {
            let (key, after_key) = split_at_byte(rest, b'=')?;
            let quoted = after_key.trim_ascii_start();
            let Some(quote @ (b'"' | b'\'')) = quoted.bytes().next() else {
                return Err(Halt::Unrecognised);
            };
            let (value, after_value) = split_at_byte(&quoted[1..], quote)?;
            if key.trim_ascii_end() == name {
                return Ok(Some(value));
            }
            rest = after_value.trim_ascii_start();
        }
        Ok(None)
    }
}

/// Takes the next tag off the front of a piece, with the text after it.
#[inline]
pub(super) fn next_tag<'a>(rest: &mut &'a str) -> Pass<Option<XmlTag<'a>>> {
    loop {
        take_text(rest);
        let Some(opened) = rest.strip_prefix('<') else {
            return Ok(None);
        };
        let end = end_of_tag(opened.as_bytes()).ok_or(Halt::Unrecognised)?;
        let inside = &opened[..end];
        *rest = &opened[end + 1..];
        match inside.as_bytes() {
            [b'?', .., b'?'] if is_utf8_declaration(inside) => {}
            [] | [b'?' | b'!', ..] => return Err(Halt::Unrecognised),
            _ => return Ok(Some(tag_of(inside, take_text(rest)))),
        }
    }
}

#[inline]
fn take_text<'a>(rest: &mut &'a str) -> &'a str {
    // Most tags are followed at once by another, and a search takes a moment to start.
    if rest.starts_with('<') {
        return "";
    }
    let (text, after) = rest.split_at(memchr(b'<', rest.as_bytes()).unwrap_or(rest.len()));
    *rest = after;
    text
}

/// Where the `>` is that ends a tag. One in quotes does not.
#[inline]
fn end_of_tag(tag: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        match *tag.get(at)? {
            b'>' => return Some(at),
            b'<' => return None,
            quote @ (b'"' | b'\'') => {
                at += 1 + tag[at + 1..].iter().position(|byte| *byte == quote)?;
            }
            _ => {}
        }
        at += 1;
    }
}

#[inline]
fn tag_of<'a>(inside: &'a str, text: &'a str) -> XmlTag<'a> {
    let (shape, content) = if let Some(content) = inside.strip_prefix('/') {
        (TagShape::End, content)
    } else if let Some(content) = inside.strip_suffix('/') {
        (TagShape::Empty, content)
    } else {
        (TagShape::Start, inside)
    };
    let name_end = content.bytes().position(|byte| byte.is_ascii_whitespace());
    let (full_name, attributes) = content.split_at(name_end.unwrap_or(content.len()));
    let colon = full_name.bytes().position(|byte| byte == b':');
    XmlTag {
        shape,
        name: &full_name[colon.map_or(0, |colon| colon + 1)..],
        attributes,
        text: if shape == TagShape::Start { text } else { "" },
    }
}

#[cold]
fn is_utf8_declaration(inside: &str) -> bool {
    let inside = inside.to_ascii_lowercase();
    inside.starts_with("?xml ") && (!inside.contains("encoding") || inside.contains("utf-8"))
}

/// What stands before and after the first of an ASCII character.
#[inline]
fn split_at_byte(text: &str, separator: u8) -> Pass<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == separator);
    let at = at.ok_or(Halt::Unrecognised)?;
    Ok((&text[..at], &text[at + 1..]))
}
