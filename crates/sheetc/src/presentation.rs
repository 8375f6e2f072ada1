//! What reports, diffs and the command line share in how they write for people.

use anstyle::Style;

use crate::diagnostic::Language;
use crate::escape::terminal;

/// The choices that a report's format leaves open.
#[derive(Clone, Copy, Debug, Default)]
pub struct RenderOptions {
    pub(crate) language: Language,
    pub(crate) color: bool,
    pub(crate) hide_notes: bool,
}

impl RenderOptions {
    /// Writes messages in this language.
    #[must_use]
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Colours the text format with terminal escapes.
    #[must_use]
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Whether the text format shows notes, as it does by default, or only counts them.
    #[must_use]
    pub fn notes(self, shown: bool) -> Self {
        Self {
            hide_notes: !shown,
            ..self
        }
    }

    /// A style, or none where there is to be no colour.
    pub(crate) fn style(self, style: Style) -> Style {
        if self.color { style } else { Style::new() }
    }
}

/// A number with its English noun, such as "1 error" or "2 errors".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// A whole line for a terminal or a CI log, which may start with the name of a user's file.
///
/// GitHub's runner obeys a line that starts with `::`, so such a name is written as `./::name`.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) fn log_line(text: &str) -> String {
    let line = terminal(text);
    if line.trim_start().starts_with("::") {
        format!("./{line}\n")
    } else {
        format!("{line}\n")
    }
}
