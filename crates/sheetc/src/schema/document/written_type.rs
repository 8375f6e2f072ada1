//! A type's text to a [`TypeSyntax`], or to the reason why it is none.

use std::fmt;

use serde::Deserialize;

use super::type_syntax::TypeSyntax;
use crate::schema::naming;

/// The most bytes in a type's text.
pub(in crate::schema) const LONGEST_TYPE: usize = 1000;

/// How deeply a type's brackets may nest. syn recurses, with large frames, for each level.
pub(in crate::schema) const DEEPEST_TYPE: usize = 16;

/// The characters that end a name. A name may hold any other.
const PUNCTUATION: [char; 7] = ['<', '>', ',', ';', '[', ']', ':'];

/// What stands where a type belongs. Make one with `.into()`, of a [`TypeSyntax`] or of a text.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub(crate) enum WrittenType {
    Parsed(TypeSyntax),
    /// The text is past [`LONGEST_TYPE`] or [`DEEPEST_TYPE`].
    TooLarge(String),
    Malformed(String),
}

impl From<String> for WrittenType {
    fn from(text: String) -> Self {
        if is_too_large(&text) {
            return Self::TooLarge(text);
        }
        match parse(&text) {
            Some(syntax) => Self::Parsed(syntax),
            None => Self::Malformed(text),
        }
    }
}

impl From<TypeSyntax> for WrittenType {
    /// A tree that no file can spell, such as one with a comma in a name, means what its text
    /// means. Otherwise a document would pass in memory and fail once it is saved.
    fn from(syntax: TypeSyntax) -> Self {
        let text = syntax.to_string();
        if is_too_large(&text) || !syntax.names().into_iter().all(is_plain_name) {
            return Self::from(text);
        }
        Self::Parsed(syntax)
    }
}

impl fmt::Display for WrittenType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parsed(syntax) => syntax.fmt(f),
            Self::TooLarge(text) | Self::Malformed(text) => f.write_str(text),
        }
    }
}

fn is_too_large(text: &str) -> bool {
    text.len() > LONGEST_TYPE || bracket_depth(text, "<[({", ">])}") > DEEPEST_TYPE
}

/// Whether parsing gives the text back as one name.
fn is_plain_name(text: &str) -> bool {
    !text.is_empty() && !text.contains(PUNCTUATION) && naming::bare(text.trim()) == text
}

/// How deeply brackets nest.
pub(in crate::schema) fn bracket_depth(text: &str, opening: &str, closing: &str) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    for c in text.chars() {
        if opening.contains(c) {
            depth += 1;
            deepest = deepest.max(depth);
        } else if closing.contains(c) {
            depth = depth.saturating_sub(1);
        }
    }
    deepest
}

fn parse(text: &str) -> Option<TypeSyntax> {
    // Most columns have such a type, and a project may have tens of thousands.
    if is_plain_name(text) {
        return Some(TypeSyntax::named(text));
    }
    parse_with_syn(text)
}

fn parse_with_syn(text: &str) -> Option<TypeSyntax> {
    let masked = MaskedType::new(text);
    masked.unmask(&syn::parse_str(&masked.text).ok()?)
}

/// A type's text with `n0`, `n1` and so on in place of its names. syn reads only Rust's
/// identifiers, and a table may be called `type`, `3D` or `무기 목록`.
struct MaskedType {
    text: String,
    names: Vec<String>,
}

impl MaskedType {
    fn new(original: &str) -> Self {
        let mut text = String::new();
        let mut names = Vec::new();
        for piece in original.split_inclusive(PUNCTUATION) {
            let name = piece.trim_end_matches(PUNCTUATION);
            let is_array_length = text.ends_with(';');
            if is_array_length || name.trim().is_empty() {
                text.push_str(piece);
            } else {
                text.push_str(&format!("n{}{}", names.len(), &piece[name.len()..]));
                names.push(naming::bare(name.trim()).to_owned());
            }
        }
        Self { text, names }
    }

    fn unmask(&self, ty: &syn::Type) -> Option<TypeSyntax> {
        match ty {
            syn::Type::Array(array) => {
                let element = self.unmask(&array.elem)?;
                Some(TypeSyntax::array(element, array_length(&array.len)?))
            }
            syn::Type::Path(named) if named.qself.is_none() => self.unmask_path(&named.path),
            _ => None,
        }
    }

    fn unmask_path(&self, path: &syn::Path) -> Option<TypeSyntax> {
        let steps: Vec<&syn::PathSegment> = path.segments.iter().collect();
        let (last, earlier) = steps.split_last()?;
        if earlier.iter().any(|step| !step.arguments.is_none()) {
            return None;
        }
        let names = steps.iter().map(|step| self.unmask_name(&step.ident));
        Some(TypeSyntax::Named {
            path: names.collect::<Option<_>>()?,
            arguments: self.unmask_arguments(&last.arguments)?,
        })
    }

    fn unmask_name(&self, mask: &syn::Ident) -> Option<String> {
        let position: usize = mask.to_string().get(1..)?.parse().ok()?;
        self.names.get(position).cloned()
    }

    fn unmask_arguments(&self, arguments: &syn::PathArguments) -> Option<Vec<TypeSyntax>> {
        let list = match arguments {
            syn::PathArguments::None => return Some(Vec::new()),
            syn::PathArguments::AngleBracketed(list) if !list.args.is_empty() => &list.args,
            _ => return None,
        };
        list.iter()
            .map(|argument| match argument {
                syn::GenericArgument::Type(ty) => self.unmask(ty),
                _ => None,
            })
            .collect()
    }
}

/// A number too large to count is still a length, and is reported as one that is too long.
fn array_length(length: &syn::Expr) -> Option<usize> {
    let syn::Expr::Lit(literal) = length else {
        return None;
    };
    let syn::Lit::Int(number) = &literal.lit else {
        return None;
    };
    Some(number.base10_parse().unwrap_or(usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(text: &str) -> WrittenType {
        text.to_owned().into()
    }

    #[test]
    fn a_built_type_is_spelt_as_a_file_would_and_reads_back() {
        let named = TypeSyntax::named;
        let either = TypeSyntax::reference(vec![named("무기 목록"), named("3D")]);
        let list = TypeSyntax::vec(TypeSyntax::option(named("type")));
        for (syntax, text) in [
            (either, "Ref<무기 목록, 3D>"),
            (TypeSyntax::rows("Drops", "group"), "Rows<Drops::group>"),
            (TypeSyntax::array(list, 3), "[Vec<Option<type>>; 3]"),
            (TypeSyntax::map(named("u8"), named("f32")), "Map<u8, f32>"),
        ] {
            assert_eq!(syntax.to_string(), text);
            assert_eq!(written(text), WrittenType::Parsed(syntax));
        }
    }

    #[test]
    fn a_tree_that_no_file_can_spell_means_what_its_text_means() {
        let built = WrittenType::from(TypeSyntax::rows("Drops", "a:b"));
        assert_eq!(built, WrittenType::Malformed("Rows<Drops::a:b>".into()));
    }

    #[test]
    fn the_shortcut_for_plain_names_agrees_with_syn() {
        for text in [
            "u32", " u32 ", "", " ", "r#type", "r#", "&str", "(a)", "a b", "3", "\"", "a::b", "a,",
        ] {
            assert_eq!(parse(text), parse_with_syn(text), "{text:?}");
        }
    }
}
