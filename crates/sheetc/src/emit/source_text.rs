//! Writes indented lines of a language that has braces.

/// Source code that is being written.
pub(super) struct SourceWriter {
    text: String,
    /// One level of indentation.
    step: &'static str,
    depth: usize,
    /// Whether a blank line is to go before the next line.
    is_gap_due: bool,
    is_at_block_start: bool,
}

impl SourceWriter {
    pub(super) fn new(step: &'static str) -> Self {
        Self {
            text: String::new(),
            step,
            depth: 0,
            is_gap_due: false,
            is_at_block_start: true,
        }
    }

    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        if self.is_gap_due {
            self.text.push('\n');
        }
        self.text.extend(std::iter::repeat_n(self.step, self.depth));
        self.text.extend([line.as_ref(), "\n"]);
        self.is_gap_due = false;
        self.is_at_block_start = false;
    }

    /// Asks for one blank line here. There is none at the start or the end of a block.
    pub(super) fn gap(&mut self) {
        self.is_gap_due = !self.is_at_block_start;
    }

    /// Writes a line, and indents those that follow.
    pub(super) fn open(&mut self, line: impl AsRef<str>) {
        self.line(line);
        self.depth += 1;
        self.is_at_block_start = true;
    }

    /// Ends the indentation of the last [`Self::open`], and writes a line.
    pub(super) fn close(&mut self, line: impl AsRef<str>) {
        self.depth -= 1;
        self.is_gap_due = false;
        self.line(line);
    }

    /// Ends the indentation of the last [`Self::open`], where no line closes it.
    pub(super) fn outdent(&mut self) {
        self.depth -= 1;
    }

    pub(super) fn finish(self) -> String {
        self.text
    }
}
