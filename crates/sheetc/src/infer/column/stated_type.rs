//! What a cell of the row of types asks for.

use crate::infer::hypothesis::InferredScalar;

const LIST_WORDS: &[&str] = &["list", "array", "vec", "set"];
const MAP_WORDS: &[&str] = &["map", "dict"];

/// The default stands for a column of which nothing is stated.
#[derive(Clone, Copy, Default)]
pub(super) struct StatedType {
    pub(super) is_list: bool,
    /// The type of a single value or of a list's elements.
    pub(super) scalar: Option<InferredScalar>,
}

impl StatedType {
    /// Reads a text such as `int`, `string[]` or `list<float>`.
    pub(super) fn read(text: &str) -> Self {
        let text = text.to_lowercase();
        let words = || text.split(|c: char| !c.is_alphanumeric());
        let has_any = |known: &[&str]| words().any(|word| known.contains(&word));
        // A map names two types, and neither is that of the cell.
        let scalar = if has_any(MAP_WORDS) {
            None
        } else {
            words().find_map(scalar_named)
        };
        Self {
            is_list: text.contains("[]") || has_any(LIST_WORDS),
            scalar,
        }
    }

    pub(super) fn is_plain_text(self) -> bool {
        self.scalar == Some(InferredScalar::Text) && !self.is_list
    }
}

fn scalar_named(word: &str) -> Option<InferredScalar> {
    match word {
        "int" | "int32" | "i32" | "integer" | "short" | "byte" => Some(InferredScalar::I32),
        "long" | "int64" | "i64" => Some(InferredScalar::I64),
        "float" | "f32" => Some(InferredScalar::F32),
        "double" | "f64" => Some(InferredScalar::F64),
        "bool" | "boolean" => Some(InferredScalar::Bool),
        "string" | "str" | "text" => Some(InferredScalar::Text),
        _ => None,
    }
}
