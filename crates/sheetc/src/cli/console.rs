//! Standard output and standard error, with colour only where it belongs.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use anstream::{AutoStream, ColorChoice};

use super::progress::Progress;
use crate::diagnostic::{Language, Text};
use crate::escape::terminal;
use crate::presentation::log_line;
use crate::{Error, Format, RenderOptions, Report, Severity};

pub(super) struct Console {
    /// How to write for standard output.
    pub(super) out: RenderOptions,
    /// How to write for standard error.
    pub(super) err: RenderOptions,
    /// How to write files and formats for programs, which the locale must not affect.
    pub(super) file: RenderOptions,
    progress: Option<Progress>,
}

impl Console {
    pub(super) fn new(stated: Option<Language>) -> Self {
        let is_korean = || {
            let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
                .into_iter()
                .filter_map(|name| std::env::var(name).ok())
                .find(|value| !value.is_empty());
            set.or_else(sys_locale::get_locale)
                .is_some_and(|locale| locale.split(['_', '-', '.']).next() == Some("ko"))
        };
        let options = |choice, is_terminal: bool| {
            let language =
                stated.or_else(|| (is_terminal && is_korean()).then_some(Language::Korean));
            RenderOptions::default()
                .color(choice != ColorChoice::Never)
                .language(language.unwrap_or_default())
        };
        let (out, err) = (io::stdout(), io::stderr());
        Self {
            out: options(AutoStream::choice(&out), out.is_terminal()),
            err: options(AutoStream::choice(&err), err.is_terminal()),
            file: options(ColorChoice::Never, false),
            progress: None,
        }
    }

    /// Shows a bar from now on whenever the command is silent for long, if there is a terminal.
    pub(super) fn show_progress(&mut self) {
        self.progress = Progress::start(self.err.language);
    }

    /// Writes a command's result. A reader that has gone away, as `head` does, is no failure.
    pub(super) fn print(&self, text: &str) -> Result<(), Error> {
        let _hidden = self.progress.as_ref().map(Progress::hide);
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
        let _hidden = self.progress.as_ref().map(Progress::hide);
        AutoStream::always(io::stderr().lock())
            .write_all(text.as_bytes())
            .ok();
    }

    /// Says how things stand, on standard error.
    pub(super) fn say(&self, text: &Text) {
        self.eprint(&log_line(text.get(self.err.language)));
    }

    /// Shows errors and warnings on standard error. Notes are left to `check`.
    pub(super) fn findings(&self, report: &Report) {
        if report
            .findings()
            .iter()
            .any(|finding| finding.severity() > Severity::Note)
        {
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
