//! Typed columns. A column of a nested type is a tree of flat arrays, never a tree for each cell.

use super::RowId;
use crate::diagnostic::Col;
use crate::schema::{Type, VariantId};

/// The origin of a value that could not be read. No sheet has so many columns.
pub(super) const INVALID: Col = Col(u16::MAX);

/// All the values at one place in a column's type.
#[derive(Debug)]
pub(crate) struct Values {
    /// The sheet column from which each value came; its row is that of the record that holds it.
    pub(super) origins: Vec<Col>,
    pub(crate) arrays: ValueArrays,
}

#[derive(Debug)]
pub(crate) enum ValueArrays {
    /// Integers, a float's bits, millionths, days, milliseconds or variants, as the type says.
    Words(Vec<u64>),
    /// Text `n` lies between bounds `n` and `n + 1`.
    Texts {
        text: String,
        bounds: Vec<u32>,
    },
    /// A list's or an `Option`'s elements lie between its bounds.
    Lists {
        bounds: Vec<u32>,
        elements: Box<Values>,
    },
    Records(Vec<Values>),
    Refs {
        keys: Box<Values>,
        links: Vec<Link>,
    },
    /// Each value is a variant, and a position among that variant's payloads.
    Choices {
        tags: Vec<(VariantId, u32)>,
        arms: Vec<Values>,
    },
}

/// What a reference was found to name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Nothing,
    /// A row in each of two tables.
    Both,
    Row(RowId),
    /// A group of the target's index.
    Group(u32),
}

impl Values {
    pub(super) fn new(ty: &Type) -> Self {
        let arrays = match ty {
            Type::Text | Type::Id => ValueArrays::Texts {
                text: String::new(),
                bounds: vec![0],
            },
            Type::Option(element) | Type::List(_, element) => ValueArrays::Lists {
                bounds: vec![0],
                elements: Box::new(Self::new(element)),
            },
            Type::Record(record) => ValueArrays::Records(
                record
                    .fields
                    .iter()
                    .map(|field| Self::new(&field.ty))
                    .collect(),
            ),
            Type::Ref(reference) => ValueArrays::Refs {
                keys: Box::new(Self::new(&reference.key)),
                links: Vec::new(),
            },
            Type::Choice(choice) => ValueArrays::Choices {
                tags: Vec::new(),
                arms: choice
                    .arms
                    .iter()
                    .map(|arm| Self::new(arm.as_ref().unwrap_or(&Type::Unknown)))
                    .collect(),
            },
            _ => ValueArrays::Words(Vec::new()),
        };
        Self {
            origins: Vec::new(),
            arrays,
        }
    }

    pub(crate) fn len(&self) -> u32 {
        self.origins.len() as u32
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.origins.reserve(more);
        match &mut self.arrays {
            ValueArrays::Words(words) => words.reserve(more),
            ValueArrays::Texts { bounds, .. } | ValueArrays::Lists { bounds, .. } => {
                bounds.reserve(more)
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn push_word(&mut self, origin: Col, word: u64) {
        if let ValueArrays::Words(words) = &mut self.arrays {
            words.push(word);
        }
        self.origins.push(origin);
    }

    #[inline]
    pub(super) fn push_text(&mut self, origin: Col, value: &str) {
        if let ValueArrays::Texts { text, bounds } = &mut self.arrays {
            text.push_str(value);
            bounds.push(text.len() as u32);
        }
        self.origins.push(origin);
    }

    /// Where the parts of the next value go: its elements, its key, its fields or its payloads.
    pub(super) fn parts(&mut self) -> &mut [Self] {
        match &mut self.arrays {
            ValueArrays::Lists { elements: only, .. } | ValueArrays::Refs { keys: only, .. } => {
                std::slice::from_mut(only)
            }
            ValueArrays::Records(parts) | ValueArrays::Choices { arms: parts, .. } => parts,
            ValueArrays::Words(_) | ValueArrays::Texts { .. } => &mut [],
        }
    }

    /// Ends a list, an `Option`, a record or a reference whose parts have been pushed.
    pub(super) fn close(&mut self, origin: Col) {
        if let ValueArrays::Lists { bounds, elements } = &mut self.arrays {
            bounds.push(elements.len());
        }
        self.origins.push(origin);
    }

    /// Ends a choice whose payload, if it has one, has been pushed.
    pub(super) fn close_choice(&mut self, origin: Col, variant: VariantId) {
        if let ValueArrays::Choices { tags, arms } = &mut self.arrays {
            tags.push((
                variant,
                arms.get(variant.0 as usize)
                    .map_or(0, |arm| arm.len().saturating_sub(1)),
            ));
        }
        self.origins.push(origin);
    }

    /// Holds the place of a value that could not be read.
    pub(super) fn push_invalid(&mut self) {
        match &self.arrays {
            ValueArrays::Words(_) => self.push_word(INVALID, 0),
            ValueArrays::Texts { .. } => self.push_text(INVALID, ""),
            ValueArrays::Lists { .. } => self.close(INVALID),
            ValueArrays::Choices { .. } => self.close_choice(INVALID, VariantId(0)),
            ValueArrays::Records(_) | ValueArrays::Refs { .. } => {
                self.parts().iter_mut().for_each(Self::push_invalid);
                self.close(INVALID);
            }
        }
    }

    /// The variant at a position of an enum's values.
    pub(super) fn variant(&self, at: u32) -> Option<VariantId> {
        let ValueArrays::Words(words) = &self.arrays else {
            return None;
        };
        (*self.origins.get(at as usize)? != INVALID).then(|| VariantId(words[at as usize] as u32))
    }

    /// Puts the variants from `start` on in their declared order.
    pub(super) fn sort_from(&mut self, start: u32) {
        if let ValueArrays::Words(words) = &mut self.arrays {
            let mut tail: Vec<(u64, Col)> = words
                .drain(start as usize..)
                .zip(self.origins.drain(start as usize..))
                .collect();
            tail.sort_unstable();
            tail.into_iter()
                .for_each(|(word, origin)| self.push_word(origin, word));
        }
    }
}
