//! What a cell of the row of types asks for.

use crate::infer::hypothesis::InferredScalar;

const LIST_WORDS: &[&str] = &["list", "array", "arr", "vec", "vector", "set", "repeated"];
const MAP_WORDS: &[&str] = &["map", "dict", "dictionary", "hashmap"];
/// These start an attribute, as in `int#ref=item` and `(list#sep=|),int`.
const ATTRIBUTE_SIGNS: [char; 2] = ['#', '&'];
const SEPARATOR_ATTRIBUTE: &str = "sep=";

/// The default stands for a column of which nothing is stated.
#[derive(Clone, Copy, Default)]
pub(in crate::infer) struct StatedType {
    pub(in crate::infer) is_list: bool,
    pub(in crate::infer) is_map: bool,
    /// The type of a single value, of a list's elements or of a map's values.
    pub(super) scalar: Option<InferredScalar>,
    pub(super) separator: Option<char>,
}

impl StatedType {
    /// Reads a text such as `int`, `string[]`, `List<float>`, `intArray` or `map<int,int>`.
    pub(in crate::infer) fn read(text: &str) -> Self {
        let text = text.to_lowercase();
        let bare = without_attributes(&text);
        let words: Vec<&str> = bare
            .split(|c: char| !c.is_alphanumeric())
            .flat_map(split_before_list_word)
            .collect();
        let has_any = |known: &[&str]| words.iter().any(|word| known.contains(word));
        let is_map = has_any(MAP_WORDS);
        let mut scalars = words.iter().filter_map(|word| scalar_named(word));
        let separator = text.split_once(SEPARATOR_ATTRIBUTE);
        Self {
            is_list: !is_map
                && (bare.contains("[]") || bare.starts_with('[') || has_any(LIST_WORDS)),
            is_map,
            scalar: if is_map {
                scalars.nth(1)
            } else {
                scalars.next()
            },
            separator: separator.and_then(|(_, signs)| signs.chars().next()),
        }
    }

    pub(in crate::infer) fn is_collection(self) -> bool {
        self.is_list || self.is_map
    }

    pub(in crate::infer) fn is_plain_text(self) -> bool {
        self.scalar == Some(InferredScalar::Text) && !self.is_collection()
    }
}

/// An attribute runs to the parenthesis that closes it, or else to the end.
fn without_attributes(text: &str) -> String {
    let parts = text.split(')');
    let bare = parts.filter_map(|part| part.split(ATTRIBUTE_SIGNS).next());
    bare.collect()
}

/// Splits `intarray` in two. The second part of any other word is empty.
fn split_before_list_word(word: &str) -> [&str; 2] {
    let mut starts = LIST_WORDS.iter().filter_map(|end| word.strip_suffix(end));
    let scalar = starts.find(|start| scalar_named(start).is_some());
    word.split_at(scalar.unwrap_or(word).len()).into()
}

fn scalar_named(word: &str) -> Option<InferredScalar> {
    match word {
        "int" | "int8" | "int16" | "int32" | "i8" | "i16" | "i32" | "integer" | "short"
        | "byte" | "sbyte" => Some(InferredScalar::I32),
        "uint" | "uint8" | "uint16" | "uint32" | "u8" | "u16" | "u32" | "ushort" => {
            Some(InferredScalar::U32)
        }
        "long" | "int64" | "i64" | "ulong" | "uint64" | "u64" => Some(InferredScalar::I64),
        "float" | "f32" => Some(InferredScalar::F32),
        "double" | "f64" => Some(InferredScalar::F64),
        "bool" | "boolean" => Some(InferredScalar::Bool),
        "string" | "str" | "text" => Some(InferredScalar::Text),
        _ => None,
    }
}
