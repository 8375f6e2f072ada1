//! Standard output and standard error, with colour only where it belongs.

use std::io::{self, Write};
use std::path::Path;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};

use super::progress::Progress;
use crate::api::Report;
use crate::diagnostic::{Language, Severity, Text};
use crate::error::Error;
use crate::escape::terminal;
use crate::presentation::{RenderOptions, log_line};
use crate::report::{Format, severity_word};

/// The variables that choose the language of messages, strongest first.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_MESSAGES", "LANG"];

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
        Self {
            out: options_for(&io::stdout(), stated),
            err: options_for(&io::stderr(), stated),
            file: RenderOptions::default().language(stated.unwrap_or_default()),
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
        let summary = report.summary();
        if summary.errors > 0 || summary.warnings > 0 {
            self.eprint(&report.render(Format::Text, self.err.notes(false)));
        }
    }

    pub(super) fn fail(&self, error: &Error) {
        let language = self.err.language;
        let level = severity_word(Severity::Error);
        let message = terminal(error.message(language));
        self.eprint(&format!("{}: {message}\n", level.get(language)));
    }
}

fn options_for(stream: &impl RawStream, stated: Option<Language>) -> RenderOptions {
    let language = match stated {
        Some(language) => language,
        None if stream.is_terminal() => language_of_locale(),
        None => Language::default(),
    };
    let color = AutoStream::choice(stream) != ColorChoice::Never;
    RenderOptions::default().language(language).color(color)
}

fn language_of_locale() -> Language {
    let locale = LOCALE_VARIABLES
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty())
        .or_else(sys_locale::get_locale)
        .unwrap_or_default();
    // A locale is written `ko_KR.UTF-8` or `ko-KR`.
    match locale.split(['_', '-', '.']).next() {
        Some("ko") => Language::Korean,
        _ => Language::default(),
    }
}
