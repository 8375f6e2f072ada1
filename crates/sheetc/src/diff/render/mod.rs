//! A diff as text, one file for each format. `line` and `remarks` serve all those for people.

mod html;
mod json;
mod line;
mod markdown;
mod remarks;
mod text;

use super::model::Diff;
use crate::presentation::RenderOptions;

/// A way to write a diff.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DiffFormat {
    /// For a terminal.
    #[default]
    Text,
    /// Every change, for programs.
    Json,
    /// For a job summary or a comment on a pull request.
    Markdown,
    /// One page for a browser.
    Html,
}

impl DiffFormat {
    pub(crate) fn render(self, diff: &Diff, options: RenderOptions) -> String {
        match self {
            Self::Text => text::render(diff, options),
            Self::Json => json::render(diff),
            Self::Markdown => markdown::render(diff, options.language),
            Self::Html => html::render(diff, options.language),
        }
    }
}
