//! How the placeholders and the markup of a translation differ from its source's, in any order.

use std::collections::{HashMap, HashSet};

use super::placeholders::{self, Placeholder, PlaceholderKind};

pub(super) struct Difference {
    pub(super) missing: Vec<String>,
    pub(super) extra: Vec<String>,
    /// Whether a value is lost or unknown, or a tag is left open. Another format or colour, or an
    /// emphasis that is left out whole, may be the translator's choice.
    pub(super) is_plain_fault: bool,
}

impl Difference {
    pub(super) fn between(source: &str, translation: &str) -> Option<Self> {
        let source = distinct(placeholders::find(source));
        let translation = distinct(placeholders::find(translation));
        let mut both = source.iter().chain(&translation);
        let numbering = if both.any(is_unnumbered_printf) {
            Numbering::Ignored
        } else {
            Numbering::Compared
        };
        let missing = unmatched(&source, &translation, numbering);
        let extra = unmatched(&translation, &source, numbering);
        if missing.is_empty() && extra.is_empty() {
            return None;
        }
        let mut differing = missing.iter().chain(&extra);
        let is_plain_fault = differing.any(|it| matches!(it.kind, PlaceholderKind::Printf { .. }))
            || have_other_arguments(&source, &translation)
            || (unclosed_tags(&source) == 0 && breaks_a_pair(&source, &translation));
        Some(Self {
            missing: missing.into_iter().map(shown).collect(),
            extra: extra.into_iter().map(shown).collect(),
            is_plain_fault,
        })
    }
}

/// Whether `%1$s` differs from `%2$s`. To reorder `%s %d`, a translator writes `%2$d %1$s`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    Compared,
    Ignored,
}

fn is_unnumbered_printf(placeholder: &Placeholder<'_>) -> bool {
    matches!(
        placeholder.kind,
        PlaceholderKind::Printf {
            is_numbered: false,
            ..
        }
    )
}

/// Drops the repeats of what names its value, since that may be used any number of times.
fn distinct(mut found: Vec<Placeholder<'_>>) -> Vec<Placeholder<'_>> {
    let mut seen = HashSet::new();
    found.retain(|placeholder| match placeholder.kind {
        PlaceholderKind::Argument { .. }
        | PlaceholderKind::Printf {
            is_numbered: true, ..
        } => seen.insert(identity(placeholder, Numbering::Compared)),
        _ => true,
    });
    found
}

/// What two placeholders share if they mean the same.
fn identity(placeholder: &Placeholder<'_>, numbering: Numbering) -> String {
    let written = placeholder.written;
    match placeholder.kind {
        PlaceholderKind::Argument { name, format } => format!("{{{name}{format}}}"),
        PlaceholderKind::Printf { conversion, .. } if numbering == Numbering::Ignored => {
            format!("%{conversion}")
        }
        PlaceholderKind::Printf { .. } => written.to_owned(),
        PlaceholderKind::OpeningTag { .. } | PlaceholderKind::ClosingTag { .. } => {
            written.replace(['"', '\'', ' '], "").to_lowercase()
        }
    }
}

/// As it is written, unless that is only the start of an argument of ICU's.
fn shown(placeholder: &Placeholder<'_>) -> String {
    match placeholder.kind {
        PlaceholderKind::Argument { name, .. } if !placeholder.written.ends_with('}') => {
            format!("{{{name}}}")
        }
        _ => placeholder.written.to_owned(),
    }
}

/// Those of `own` that are left when each has taken one like it from `others`.
fn unmatched<'p, 'a>(
    own: &'p [Placeholder<'a>],
    others: &[Placeholder<'_>],
    numbering: Numbering,
) -> Vec<&'p Placeholder<'a>> {
    let mut available: HashMap<String, usize> = HashMap::new();
    for other in others {
        *available.entry(identity(other, numbering)).or_default() += 1;
    }
    let mut left = Vec::new();
    for placeholder in own {
        match available.get_mut(&identity(placeholder, numbering)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => left.push(placeholder),
        }
    }
    left
}

/// A name that is not ASCII may be a keyword in braces, which is translated with its sentence.
fn have_other_arguments(source: &[Placeholder<'_>], translation: &[Placeholder<'_>]) -> bool {
    let source = argument_names(source);
    let translation = argument_names(translation);
    let differing: Vec<_> = source.symmetric_difference(&translation).collect();
    !differing.is_empty() && differing.iter().all(|name| name.is_ascii())
}

fn argument_names<'a>(found: &[Placeholder<'a>]) -> HashSet<&'a str> {
    let names = found
        .iter()
        .filter_map(|placeholder| match placeholder.kind {
            PlaceholderKind::Argument { name, .. } => Some(name),
            _ => None,
        });
    names.collect()
}

/// An icon's tag has no closing one, so only a source with closing tags shows that they are needed.
fn breaks_a_pair(source: &[Placeholder<'_>], translation: &[Placeholder<'_>]) -> bool {
    let mut kinds = source.iter().map(|placeholder| placeholder.kind);
    let has_pairs = kinds.any(|kind| matches!(kind, PlaceholderKind::ClosingTag { .. }));
    has_pairs && unclosed_tags(translation) != 0
}

/// How many more tags are opened than closed.
fn unclosed_tags(found: &[Placeholder<'_>]) -> isize {
    let steps = found.iter().map(|placeholder| match placeholder.kind {
        PlaceholderKind::OpeningTag { .. } => 1,
        PlaceholderKind::ClosingTag { .. } => -1,
        _ => 0,
    });
    steps.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Such as `-{0} +{1} !`, where the last sign stands for a plain fault.
    fn difference(source: &str, translation: &str) -> String {
        let Some(difference) = Difference::between(source, translation) else {
            return String::new();
        };
        let missing = difference.missing.iter().map(|it| format!("-{it}"));
        let extra = difference.extra.iter().map(|it| format!("+{it}"));
        let plain = difference.is_plain_fault.then(|| "!".to_owned());
        Vec::from_iter(missing.chain(extra).chain(plain)).join(" ")
    }

    #[test]
    fn order_repeats_and_prose_make_no_difference() {
        for (source, translation) in [
            ("{0} hits {1}", "{1}을 {0}이, {0}이 공격"),
            ("%s has %d", "%2$d개를 %1$s님이"),
            ("{{0}} is 100% sure, 100%sure, 5%%d", "확실"),
            ("a < b, c > d <3 <> { } [] [1]", "하트"),
            ("<Empty> [Quest] one<br>two", "<없음> [퀘스트]"),
            ("<color=\"#FF0000\">a</color>", "<color=#ff0000>가</color>"),
            ("Take {0}", "{0:을/를} 획득"),
            ("{n, plural, one {{who} won} other {wins}}", "{who} {n}승"),
        ] {
            assert_eq!(difference(source, translation), "", "{source}");
        }
    }

    #[test]
    fn what_is_missing_or_extra_is_named() {
        for (source, translation, expected) in [
            ("Heals {amount}", "회복", "-{amount} !"),
            ("{{{0}}}", "{1}", "-{0} +{1} !"),
            ("{0:N2}", "{0}", "-{0:N2} +{0}"),
            ("%d of %d", "%d", "-%d !"),
            ("%1$s %2$s", "%1$s %1$s", "-%2$s !"),
            ("<b>a</b>", "<b>가", "-</b> !"),
            ("<b>a</b>", "가", "-<b> -</b>"),
            ("[b]a[/b]", "가[/b]", "-[b] !"),
            ("<Red>a</>", "<Rde>가</>", "-<Red> +<Rde>"),
            (
                "<color=red>a",
                "<color=blue>가",
                "-<color=red> +<color=blue>",
            ),
            ("{Fire}", "{불}", "-{Fire} +{불}"),
            ("{n, plural, other {# wins}}", "승리", "-{n} !"),
        ] {
            assert_eq!(difference(source, translation), expected, "{source}");
        }
    }
}
