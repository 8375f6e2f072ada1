//! The number formats of an xls workbook's styles. Records are named as in \[MS-XLS\].

use super::records::{XlsRecord, has_unicode_text, section, word_at};
use crate::sheet::workbook::styles::Styles;

/// `Format`: a format's id, then its code.
const FORMAT_RECORD: u16 = 0x041E;
/// `XF`: the id of a style's font, then that of its format.
const STYLE_RECORD: u16 = 0x00E0;
const STYLE_FORMAT_OFFSET: usize = 2;

pub(super) fn read_styles(stream: &[u8]) -> Styles {
    let format_code = if has_unicode_text(stream) {
        unicode_format_code
    } else {
        old_format_code
    };
    let mut styles = Styles::default();
    for XlsRecord { kind, body, .. } in section(stream) {
        if kind == FORMAT_RECORD
            && let Some(id) = word_at(body, 0)
        {
            styles.define_format(id, &format_code(body));
        } else if kind == STYLE_RECORD
            && let Some(id) = word_at(body, STYLE_FORMAT_OFFSET)
        {
            styles.add_style(id);
        }
    }
    styles
}

/// After the id come a length of two bytes, a byte of flags, and the characters.
fn unicode_format_code(body: &[u8]) -> String {
    const FLAGS_OFFSET: usize = 4;
    const TWO_BYTES_EACH: u8 = 1;
    match body.get(FLAGS_OFFSET..).and_then(<[u8]>::split_first) {
        Some((flags, units)) if flags & TWO_BYTES_EACH != 0 => {
            let (code, _) = encoding_rs::UTF_16LE.decode_without_bom_handling(units);
            code.into_owned()
        }
        Some((_, bytes)) => latin1(bytes),
        None => String::new(),
    }
}

/// After the id come a length of one byte, and the characters.
fn old_format_code(body: &[u8]) -> String {
    const CODE_OFFSET: usize = 3;
    latin1(body.get(CODE_OFFSET..).unwrap_or_default())
}

fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}
