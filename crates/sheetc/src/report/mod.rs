//! Findings to reports, one file for each format. This stage does not know how they were found.

mod cargo;
mod coverage;
mod github;
mod gitlab;
mod group;
mod host;
mod html;
mod json;
mod junit;
mod markdown;
mod sarif;
mod snippet;
mod summary;
mod text;
mod unseen;
mod verdict;
mod view;
mod wording;

pub(crate) use self::cargo::cargo_instructions;
pub use self::summary::Summary;
pub(crate) use self::verdict::{CheckVerdict, FailOn};
pub(crate) use self::view::ReportView;
#[cfg(feature = "cli")]
pub(crate) use self::wording::severity_word;
use crate::presentation::RenderOptions;

/// Declares [`Format`], with a variant for each renderer that is listed.
macro_rules! formats {
    ($($(#[$attribute:meta])* $name:ident => $render:path,)*) => {
        /// A way to write a report.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$attribute])* $name,)*
        }

        impl Format {
            pub(crate) fn render(self, report: &ReportView<'_>, options: RenderOptions) -> String {
                match self {
                    $(Self::$name => $render(report, options),)*
                }
            }
        }
    };
}

formats! {
    /// For a terminal, with each cell shown in its row.
    #[default]
    Text => text::render,
    /// SARIF 2.1.0, for code scanning.
    Sarif => sarif::render,
    /// JUnit XML, for a CI system's test view.
    Junit => junit::render,
    /// GitHub Actions annotations.
    Github => github::render,
    /// GitLab Code Quality.
    Gitlab => gitlab::render,
    /// For a job summary or a comment on a pull request.
    Markdown => markdown::render,
    /// Every finding, for programs.
    Json => json::render,
    /// One page for a browser, with the sheets drawn as grids.
    Html => html::render,
}
