//! Joins the grids of a text file's sections, without copying their cells.

use super::storage::{Grid, RowHead};

/// How far down its file a section starts.
#[derive(Clone, Copy)]
pub(crate) struct RowShift {
    pub(crate) rows: u32,
    pub(crate) lines: u32,
}

impl Grid {
    /// Adds the rows of the next section. The caller sees to it that the whole is within the limits.
    pub(crate) fn append(&mut self, section: Self, shift: RowShift) {
        let blocks_before = self.blocks.len() as u16;
        self.rows.extend(section.rows.iter().map(|head| RowHead {
            number: head.number + shift.rows,
            line: head.line + shift.lines,
            block: head.block + blocks_before,
            ..*head
        }));
        self.blocks.extend(section.blocks);
    }
}
