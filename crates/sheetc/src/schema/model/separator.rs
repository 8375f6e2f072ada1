//! What separates the parts of a value in a cell.

/// The signs that separate at one level, of which any will do. With no sign, none is stated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Separator {
    /// None of them is empty. The first is the one to write.
    pub(crate) signs: Vec<String>,
}

impl Separator {
    /// The signs of all these levels.
    pub(crate) fn all_signs(levels: &[Self]) -> impl Iterator<Item = &str> {
        let signs = levels.iter().flat_map(|level| &level.signs);
        signs.map(String::as_str)
    }
}
