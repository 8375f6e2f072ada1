//! A type as Luban spells it, such as `(list#sep=;),int#ref=item.TbItem`, with no name looked up.

use indexmap::IndexMap;

/// A longer text is not taken apart, which bounds how deeply a type can nest.
const LONGEST_TYPE: usize = 1000;

/// The settings after a name, as in `#sep=,#size=2`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tags(IndexMap<String, String>);

impl Tags {
    pub(super) fn parse(text: &str) -> Self {
        let mut tags = Self::default();
        for tag in split_outside_brackets(text, '#') {
            let tag = without_parentheses(tag);
            let (key, value) = tag.split_once(['=', ':']).unwrap_or((tag, ""));
            tags.set(key.trim(), &unescaped(value));
        }
        tags
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Of two values for one key, the first stays.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        let entry = self.0.entry(key.to_owned());
        entry.or_insert_with(|| value.to_owned());
    }

    /// The characters of which any separates the parts of a value.
    pub(super) fn separators(&self) -> &str {
        self.get("sep").unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct LubanType {
    pub(super) form: TypeForm,
    /// It is written with `?`.
    pub(super) is_nullable: bool,
    /// It is written with `!`, which forbids the default value.
    pub(super) is_required: bool,
    pub(super) tags: Tags,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TypeForm {
    /// A built-in type, an enum or a bean.
    Named(String),
    /// A `list` or an `array`.
    List(Box<LubanType>),
    Set(Box<LubanType>),
    Map {
        key: Box<LubanType>,
        value: Box<LubanType>,
    },
}

impl LubanType {
    /// Whatever is no container is a name, and is reported if nothing has that name.
    pub(super) fn parse(text: &str) -> Self {
        let text = without_parentheses(text);
        Self::container(text).unwrap_or_else(|| Self::named(text))
    }

    fn named(text: &str) -> Self {
        let (head, tags) = text.split_once('#').unwrap_or((text, ""));
        let head = head.trim();
        let name = head.trim_end_matches(['?', '!']);
        let marks = &head[name.len()..];
        Self {
            form: TypeForm::Named(name.trim().to_owned()),
            is_nullable: marks.contains('?'),
            is_required: marks.contains('!'),
            tags: Tags::parse(tags),
        }
    }

    fn container(text: &str) -> Option<Self> {
        if text.len() > LONGEST_TYPE {
            return None;
        }
        let (head, rest) = split_at_comma(text)?;
        let head = Self::named(without_parentheses(head));
        let TypeForm::Named(kind) = &head.form else {
            return None;
        };
        let form = match kind.as_str() {
            "list" | "array" => TypeForm::List(Self::parse(rest).into()),
            "set" => TypeForm::Set(Self::parse(rest).into()),
            "map" => {
                let (key, value) = split_at_comma(rest)?;
                TypeForm::Map {
                    key: Self::parse(key).into(),
                    value: Self::parse(value).into(),
                }
            }
            _ => return None,
        };
        Some(Self {
            form,
            is_nullable: false,
            ..head
        })
    }

    /// The type of a list's elements or of a map's values.
    pub(super) fn element(&self) -> Option<&Self> {
        match &self.form {
            TypeForm::Named(_) => None,
            TypeForm::List(inner) | TypeForm::Set(inner) | TypeForm::Map { value: inner, .. } => {
                Some(inner)
            }
        }
    }

    /// The named type inside all its containers.
    pub(super) fn innermost_mut(&mut self) -> &mut Self {
        match self.form {
            TypeForm::Named(_) => self,
            TypeForm::List(ref mut inner)
            | TypeForm::Set(ref mut inner)
            | TypeForm::Map {
                value: ref mut inner,
                ..
            } => inner.innermost_mut(),
        }
    }
}

/// The name in a project file of one of Luban's built-in types.
pub(super) fn built_in_type(name: &str) -> Option<&'static str> {
    Some(match name {
        "bool" => "bool",
        "byte" | "uint8" => "u8",
        "short" | "fshort" | "int16" => "i16",
        "int" | "fint" | "int32" => "i32",
        "long" | "flong" | "int64" | "bigint" => "i64",
        "float" | "float32" => "f32",
        "double" | "float64" => "f64",
        "string" | "text" => "String",
        "datetime" | "time" => "DateTime",
        _ => return None,
    })
}

/// Each character that is not escaped, with its offset and the number of brackets around it.
fn with_depths(text: &str) -> Vec<NestedChar> {
    let mut found = Vec::new();
    let mut depth = 0_usize;
    let mut chars = text.char_indices();
    while let Some((at, sign)) = chars.next() {
        match sign {
            '\\' => drop(chars.next()),
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        found.push(NestedChar { at, sign, depth });
        if matches!(sign, '(' | '[' | '{') {
            depth += 1;
        }
    }
    found
}

struct NestedChar {
    at: usize,
    sign: char,
    depth: usize,
}

pub(super) fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for found in with_depths(text) {
        if found.depth == 0 && found.sign == separator {
            pieces.push(&text[start..found.at]);
            start = found.at + separator.len_utf8();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// Splits at the first `,` or `;` outside brackets, other than the one that `sep=` names.
fn split_at_comma(text: &str) -> Option<(&str, &str)> {
    let comma = with_depths(text).into_iter().find(|found| {
        found.depth == 0 && matches!(found.sign, ',' | ';') && !text[..found.at].ends_with("sep=")
    })?;
    Some((&text[..comma.at], &text[comma.at + 1..]))
}

/// Takes off the parentheses that enclose the whole text.
fn without_parentheses(text: &str) -> &str {
    let mut text = text.trim();
    while text.len() <= LONGEST_TYPE
        && let Some(inner) = text.strip_prefix('(').and_then(|t| t.strip_suffix(')'))
        && with_depths(text).iter().filter(|c| c.depth == 0).count() <= "()".len()
    {
        text = inner.trim();
    }
    text
}

fn unescaped(value: &str) -> String {
    value.trim().replace("\\#", "#").replace("\\&", "&")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn separators(text: &str) -> Vec<String> {
        let ty = LubanType::parse(text);
        let levels = std::iter::successors(Some(&ty), |ty| ty.element());
        levels.map(|ty| ty.tags.separators().to_owned()).collect()
    }

    #[test]
    fn a_separator_belongs_to_the_level_at_which_it_is_written() {
        assert_eq!(separators("(list#sep=;),(Effect#sep=,)"), [";", ","]);
        assert_eq!(separators("(list#sep=;),Effect#sep=,"), [";", ","]);
        assert_eq!(separators("list,Effect#sep=,"), ["", ","]);
        assert_eq!(separators("list#sep=,,int"), [",", ""]);
        assert_eq!(separators(r"(array#sep=\#),int"), ["#", ""]);
        assert_eq!(
            separators("(map#sep=,|),int,(list#sep=-),int"),
            [",|", "-", ""]
        );
        assert_eq!(separators("Effect#sep=,"), [","]);
    }

    #[test]
    fn brackets_keep_a_tag_together() {
        let ty = LubanType::parse("(list#(size=(1, 3])),int?!#set=1,2#range=[1,5)");
        assert_eq!(ty.tags.get("size"), Some("(1, 3]"));
        let element = ty.element().unwrap();
        assert!(element.is_nullable && element.is_required);
        assert_eq!(element.tags.get("set"), Some("1,2"));
        assert_eq!(element.tags.get("range"), Some("[1,5)"));
    }

    #[test]
    fn a_malformed_type_is_only_a_name() {
        let endless = "list,".repeat(100_000);
        for text in ["", "(", ")(", "map,int", "\\", "(#)", &endless] {
            assert_eq!(LubanType::parse(text).element(), None);
        }
    }
}
