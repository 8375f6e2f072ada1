//! Splits a text that has no quotes, in which each line is a record and each delimiter ends a field.

use crate::sheet::grid::GridBuilder;
use crate::sheet::limits;

/// Adds every record to a grid, and returns the last row. Gives up if the text is near any limit.
pub(super) fn split_into(grid: &mut GridBuilder, text: &str, delimiter: u8) -> Option<u32> {
    let mut buffer = Vec::new();
    let mut row = 0;
    let mut rest = text;
    loop {
        let line_end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
        let (record, after) = rest.split_at(line_end.unwrap_or(rest.len()));
        if record.len() > limits::CELL_BYTES {
            return None;
        }
        let ends = field_ends(record, delimiter, &mut buffer);
        grid.push_delimited(row, record, ends).ok()?;
        grid.end_record(row, row + 1, ends.len());
        if after.is_empty() {
            return Some(row);
        }
        rest = after.strip_prefix("\r\n").unwrap_or(&after[1..]);
        row += 1;
    }
}

/// The offset at which each field of a record ends.
#[inline]
fn field_ends<'b>(record: &str, delimiter: u8, buffer: &'b mut Vec<u32>) -> &'b [u32] {
    if buffer.len() <= record.len() {
        buffer.resize(record.len() + 1, 0);
    }
    let ends = buffer.as_mut_slice();
    let mut field = 0;
    for (at, byte) in record.bytes().enumerate() {
        // Writing every offset is faster than a branch, which would be mispredicted once a field.
        ends[field] = at as u32;
        field += usize::from(byte == delimiter);
    }
    ends[field] = record.len() as u32;
    &ends[..=field]
}
