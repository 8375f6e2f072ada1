//! Standard output and standard error, with colour only where it belongs.

use std::{
    io::{self, Write},
    path::Path,
};

use anstream::{AutoStream, ColorChoice};

use crate::diagnostic::{Language, Text};
use crate::escape::terminal;
use crate::{Error, Format, RenderOptions, Report, Severity};

pub(super) struct Console {
    /// How to write for standard output.
    pub(super) out: RenderOptions,
    /// How to write for standard error.
    pub(super) err: RenderOptions,
}

impl Console {
    pub(super) fn new() -> Self {
        let options = |choice| RenderOptions::default().color(choice != ColorChoice::Never).language(Language::English);
        Self { out: options(AutoStream::choice(&io::stdout())), err: options(AutoStream::choice(&io::stderr())) }
    }

    /// Writes a command's result. A reader that has gone away, as `head` does, is no failure.
    pub(super) fn print(&self, text: &str) -> Result<(), Error> {
        let mut out = AutoStream::always(io::stdout().lock());
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::write(Path::new("standard output"), error))
            }
            _ => Ok(()),
        }
    }

    /// There is nowhere left to report a failure of this.
    fn eprint(&self, text: &str) {
        AutoStream::always(io::stderr().lock()).write_all(text.as_bytes()).ok();
    }

    /// Says how things stand, on standard error.
    pub(super) fn say(&self, text: &Text) {
        self.eprint(&format!("{}\n", terminal(text.get(self.err.language))));
    }

    /// Shows errors and warnings on standard error. Notes are left to `check`.
    pub(super) fn findings(&self, report: &Report) {
        if report.findings().iter().any(|finding| finding.severity() > Severity::Note) {
            self.eprint(&report.render(Format::Text, self.err.notes(false)));
        }
    }

    pub(super) fn fail(&self, error: &Error) {
        self.eprint(&format!(
            "{}: {}\n",
            Severity::Error.word().get(self.err.language),
            terminal(error.message(self.err.language))
        ));
    }
}
