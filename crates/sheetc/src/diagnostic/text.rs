//! Sentences for people, in every language at once.

use std::fmt::{self, Display};

/// The language of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    #[cfg_attr(feature = "cli", value(name = "en"))]
    English,
    /// Korean.
    #[cfg_attr(feature = "cli", value(name = "ko"))]
    Korean,
}

impl Language {
    /// Its tag in HTML.
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }
}

/// A sentence or phrase with its translation. Build one with [`text!`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Text {
    pub(crate) en: String,
    pub(crate) ko: String,
}

impl Text {
    pub(crate) fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.en,
            Language::Korean => &self.ko,
        }
    }

    /// Words of the user's own, which have no translation.
    pub(crate) fn verbatim(words: impl Into<String>) -> Self {
        let en = words.into();
        Self { ko: en.clone(), en }
    }

    /// This sentence followed by another.
    pub(crate) fn then(mut self, next: &Self) -> Self {
        self.en.extend(["; ", &next.en]);
        self.ko.extend([". ", &next.ko]);
        self
    }
}

/// Formats an English and a Korean sentence. Plain values are captured by name; a value that is
/// itself a [`Text`] is listed after the sentences, and each takes it in its own language.
macro_rules! text {
    ($en:literal, $ko:literal $(, $name:ident)* $(,)?) => {
        $crate::diagnostic::Text {
            en: format!($en $(, $name = $name.en)*),
            ko: format!($ko $(, $name = $name.ko)*),
        }
    };
}
pub(crate) use text;

/// A user's text between backticks, on one line and cut short if it is long.
///
/// As in Markdown, a text that holds backticks stands between longer runs of them, and spaces.
pub(crate) fn quoted(text: &str) -> impl Display + '_ {
    struct Quoted<'a>(&'a str);
    impl Display for Quoted<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            const LONGEST: usize = 80;
            let cut = self.0.char_indices().nth(LONGEST).map(|(at, _)| at);
            let shown = &self.0[..cut.unwrap_or(self.0.len())];
            let longest_run = shown.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run + 1);
            let padding = if longest_run > 0 { " " } else { "" };
            write!(f, "{fence}{padding}")?;
            for (number, line) in shown.split('\n').enumerate() {
                f.write_str(if number > 0 { "↵" } else { "" })?;
                f.write_str(line.trim_end_matches('\r'))?;
            }
            let ellipsis = if cut.is_some() { "…" } else { "" };
            write!(f, "{ellipsis}{padding}{fence}")
        }
    }
    Quoted(text)
}

/// The first few of some names, each between backticks.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 12;
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names
        .by_ref()
        .take(MOST)
        .map(|name| quoted(name.as_ref()).to_string())
        .collect();
    shown.extend(names.next().map(|_| "…".to_owned()));
    shown.join(", ")
}
