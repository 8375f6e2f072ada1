//! Finds the placeholders and the markup in a text.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

/// Tags that are markup even with no value and no closing tag. Any other `<Empty>` or `[Quest]` is
/// a word that gets translated.
const KNOWN_TAGS: &[&str] = &[
    "b", "i", "u", "s", "em", "strong", "sub", "sup", "color", "size", "font", "center", "mark",
    "nobr", "code", "url", "img", "wave", "shake",
];
/// Each language breaks its lines where it needs to.
const LINE_BREAK_TAG: &str = "br";

/// `{0}`, `{name}`, `{0:N2}` or `{0,-8}`.
static ARGUMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\{([$@]?[\w.]+)(,\s*-?[0-9]+)?(:[^{}]*)?\}"));
/// The start of ICU's `{count, plural, one {..} other {..}}` or `{count, number}`.
static ICU_ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\{\s*(\w+)\s*,\s*(plural|select|selectordinal|number|date|time)\b")
});
/// `%d`, `%.2f` or `%1$s`.
static PRINTF: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^%([0-9]+\$)?([-+#]?[0-9]*(?:\.[0-9]+)?l{0,2}[sdifuxX@])"));
/// `<b>`, `</b>`, `</>`, `<color=red>`, `<#f00>` or `<sprite name="coin"/>`.
static ANGLE_TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^<(/?)([A-Za-z][A-Za-z0-9_.-]*|#[0-9A-Fa-f]{3,8})?((?: +[A-Za-z_-]+)? ?=[^<>]*| ?/)?>",
    )
});
/// `[b]`, `[/b]` or `[color=red]`.
static SQUARE_TAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\[(/?)([A-Za-z][A-Za-z0-9_]*)((?: +[A-Za-z_-]+)?=[^\[\]]*)?\]"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are constants")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Placeholder<'a> {
    pub(super) written: &'a str,
    pub(super) kind: PlaceholderKind<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlaceholderKind<'a> {
    Argument {
        name: &'a str,
        format: &'a str,
    },
    Printf {
        is_numbered: bool,
        conversion: &'a str,
    },
    OpeningTag {
        name: &'a str,
        has_value: bool,
    },
    ClosingTag {
        name: &'a str,
    },
}

/// In the order of the text.
pub(super) fn find(text: &str) -> Vec<Placeholder<'_>> {
    let mut found = Vec::new();
    let mut braces = OpenBraces::default();
    let mut at = 0;
    while let Some(offset) = text[at..].find(['{', '}', '%', '<', '[']) {
        let (before, rest) = text.split_at(at + offset);
        let is_escape = rest.starts_with("%%") || (rest.starts_with("{{") && !braces.is_in_icu());
        let placeholder = match rest.as_bytes()[0] {
            _ if is_escape => None,
            b'{' => braces.open(rest),
            b'}' => braces.close(),
            b'%' => printf(before, rest),
            b'<' => tag(&ANGLE_TAG, rest),
            _ => tag(&SQUARE_TAG, rest),
        };
        let skipped = if is_escape { 2 } else { 1 };
        at = before.len() + placeholder.as_ref().map_or(skipped, |it| it.written.len());
        found.extend(placeholder);
    }
    keep_real_tags(&mut found);
    found
}

/// How many braces of ICU's are open. They open an argument and one of its branches by turns.
#[derive(Default)]
struct OpenBraces(usize);

impl OpenBraces {
    fn is_in_icu(&self) -> bool {
        self.0 > 0
    }

    fn open<'a>(&mut self, rest: &'a str) -> Option<Placeholder<'a>> {
        let opens_branch = self.0 % 2 == 1;
        if opens_branch {
            self.0 += 1;
            return None;
        }
        let parts = ARGUMENT
            .captures(rest)
            .or_else(|| ICU_ARGUMENT.captures(rest).inspect(|_| self.0 += 1))?;
        // A format in words, such as the Korean particles in `{0:을/를}`, belongs to its language.
        let format = parts.get(3).map_or("", |format| format.as_str());
        let is_in_words = !format.is_ascii() || format.contains(['|', ' ']);
        Some(Placeholder {
            written: parts.get(0)?.as_str(),
            kind: PlaceholderKind::Argument {
                name: parts.get(1)?.as_str(),
                format: if is_in_words { "" } else { format },
            },
        })
    }

    fn close<'a>(&mut self) -> Option<Placeholder<'a>> {
        self.0 = self.0.saturating_sub(1);
        None
    }
}

fn printf<'a>(before: &str, rest: &'a str) -> Option<Placeholder<'a>> {
    let parts = PRINTF.captures(rest)?;
    let written = parts.get(0)?.as_str();
    // As in `100%sure` and `{0}%damage`.
    let follows_number = before.ends_with(|last: char| last.is_ascii_digit() || last == '}');
    let starts_word = rest[written.len()..].starts_with(|next: char| next.is_ascii_alphabetic());
    if follows_number && starts_word {
        return None;
    }
    let kind = PlaceholderKind::Printf {
        is_numbered: parts.get(1).is_some(),
        conversion: parts.get(2)?.as_str(),
    };
    Some(Placeholder { written, kind })
}

fn tag<'a>(syntax: &Regex, rest: &'a str) -> Option<Placeholder<'a>> {
    let parts = syntax.captures(rest)?;
    let name = parts.get(2).map_or("", |name| name.as_str());
    let is_closing = !parts.get(1)?.is_empty();
    if name.eq_ignore_ascii_case(LINE_BREAK_TAG) || (name.is_empty() && !is_closing) {
        return None;
    }
    let kind = if is_closing {
        PlaceholderKind::ClosingTag { name }
    } else {
        let has_value = parts.get(3).is_some() || name.starts_with('#');
        PlaceholderKind::OpeningTag { name, has_value }
    };
    let written = parts.get(0)?.as_str();
    Some(Placeholder { written, kind })
}

/// Drops the words in brackets. Unreal closes any tag with `</>`.
fn keep_real_tags(found: &mut Vec<Placeholder<'_>>) {
    let mut closed = HashSet::new();
    for placeholder in &*found {
        if let PlaceholderKind::ClosingTag { name } = placeholder.kind {
            closed.insert(name.to_ascii_lowercase());
        }
    }
    found.retain(|placeholder| match placeholder.kind {
        PlaceholderKind::OpeningTag {
            name,
            has_value: false,
        } => {
            let is_closed = closed.contains(&name.to_ascii_lowercase());
            let is_unreal = closed.contains("") && placeholder.written.starts_with('<');
            KNOWN_TAGS.contains(&name) || is_closed || is_unreal
        }
        _ => true,
    });
}
