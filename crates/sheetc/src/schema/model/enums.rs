//! An enum, and the texts by which a cell can name its variants.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::item::Item;
use crate::diagnostic::Location;
use crate::notation::number;
use crate::suggest::loose;

/// The position of a variant in its enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VariantId(pub(crate) u32);

type VariantSpellings = IndexMap<String, VariantId, foldhash::fast::RandomState>;

#[derive(Debug)]
pub(crate) struct Enum {
    pub(crate) item: Item,
    pub(crate) variants: Vec<Variant>,
    /// Whether the numbers were declared, so that a cell may hold one.
    pub(crate) numbered: bool,
    /// The sheet whose rows are its variants, unless the project file lists them.
    pub(crate) listed_in: Option<Location>,
    /// Whether its sheet could not be read whole. That has been reported, and nothing is checked
    /// against it.
    pub(in crate::schema) is_unknown: bool,
    /// Every name and alias, in the order written.
    pub(crate) spellings: VariantSpellings,
    /// The loose form of each spelling; `None` where two variants share it.
    loose: HashMap<String, Option<VariantId>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) number: i64,
    pub(crate) doc: Option<String>,
    pub(crate) at: Location,
}

impl Enum {
    /// An enum with no variant yet.
    pub(in crate::schema) fn new(item: Item) -> Self {
        Self {
            item,
            variants: Vec::new(),
            numbered: false,
            listed_in: None,
            is_unknown: false,
            spellings: VariantSpellings::default(),
            loose: HashMap::new(),
        }
    }

    pub(in crate::schema) fn add_variant(&mut self, variant: Variant) {
        let id = VariantId(self.variants.len() as u32);
        self.add_spelling(&variant.name, id);
        self.variants.push(variant);
    }

    /// Adds a spelling that no other variant has.
    pub(in crate::schema) fn add_spelling(&mut self, spelling: &str, id: VariantId) {
        self.spellings.insert(spelling.to_owned(), id);
        let meaning = self.loose.entry(loose(spelling)).or_insert(Some(id));
        if *meaning != Some(id) {
            *meaning = None;
        }
    }

    pub(in crate::schema) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.variants.iter().map(|variant| variant.name.as_str())
    }

    pub(crate) fn variant(&self, id: VariantId) -> &Variant {
        &self.variants[id.0 as usize]
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = VariantId> + use<> {
        (0..self.variants.len() as u32).map(VariantId)
    }

    /// The variant that a cell's text names.
    pub(crate) fn find(&self, text: &str) -> Option<VariantId> {
        self.spellings
            .get(text)
            .copied()
            .or_else(|| *self.loose.get(&loose(text))?)
            .or_else(|| self.find_by_number(text))
    }

    /// Whether a text is a variant's name or alias, and not merely its number.
    pub(crate) fn is_named(&self, text: &str) -> bool {
        self.loose.contains_key(&loose(text))
    }

    fn find_by_number(&self, text: &str) -> Option<VariantId> {
        if !self.numbered {
            return None;
        }
        let number: f64 = number::ascii(text).parse().ok()?;
        self.ids()
            .find(|id| self.variant(*id).number as f64 == number)
    }
}
