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
    pub(crate) data: Data,
}

#[derive(Debug)]
pub(crate) enum Data {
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
        let data = match ty {
            Type::Text | Type::Id => Data::Texts {
                text: String::new(),
                bounds: vec![0],
            },
            Type::Option(element) | Type::List(_, element) => Data::Lists {
                bounds: vec![0],
                elements: Box::new(Self::new(element)),
            },
            Type::Record(record) => Data::Records(
                record
                    .fields
                    .iter()
                    .map(|field| Self::new(&field.ty))
                    .collect(),
            ),
            Type::Ref(reference) => Data::Refs {
                keys: Box::new(Self::new(&reference.key)),
                links: Vec::new(),
            },
            Type::Choice(choice) => Data::Choices {
                tags: Vec::new(),
                arms: choice
                    .arms
                    .iter()
                    .map(|arm| Self::new(arm.as_ref().unwrap_or(&Type::Unknown)))
                    .collect(),
            },
            _ => Data::Words(Vec::new()),
        };
        Self {
            origins: Vec::new(),
            data,
        }
    }

    pub(crate) fn len(&self) -> u32 {
        self.origins.len() as u32
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.origins.reserve(more);
        match &mut self.data {
            Data::Words(words) => words.reserve(more),
            Data::Texts { bounds, .. } | Data::Lists { bounds, .. } => bounds.reserve(more),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn push_word(&mut self, origin: Col, word: u64) {
        if let Data::Words(words) = &mut self.data {
            words.push(word);
        }
        self.origins.push(origin);
    }

    #[inline]
    pub(super) fn push_text(&mut self, origin: Col, value: &str) {
        if let Data::Texts { text, bounds } = &mut self.data {
            text.push_str(value);
            bounds.push(text.len() as u32);
        }
        self.origins.push(origin);
    }

    /// Where the parts of the next value go: its elements, its key, its fields or its payloads.
    pub(super) fn parts(&mut self) -> &mut [Self] {
        match &mut self.data {
            Data::Lists { elements: only, .. } | Data::Refs { keys: only, .. } => {
                std::slice::from_mut(only)
            }
            Data::Records(parts) | Data::Choices { arms: parts, .. } => parts,
            Data::Words(_) | Data::Texts { .. } => &mut [],
        }
    }

    /// Ends a list, an `Option`, a record or a reference whose parts have been pushed.
    pub(super) fn close(&mut self, origin: Col) {
        if let Data::Lists { bounds, elements } = &mut self.data {
            bounds.push(elements.len());
        }
        self.origins.push(origin);
    }

    /// Ends a choice whose payload, if it has one, has been pushed.
    pub(super) fn close_choice(&mut self, origin: Col, variant: VariantId) {
        if let Data::Choices { tags, arms } = &mut self.data {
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
        match &self.data {
            Data::Words(_) => self.push_word(INVALID, 0),
            Data::Texts { .. } => self.push_text(INVALID, ""),
            Data::Lists { .. } => self.close(INVALID),
            Data::Choices { .. } => self.close_choice(INVALID, VariantId(0)),
            Data::Records(_) | Data::Refs { .. } => {
                self.parts().iter_mut().for_each(Self::push_invalid);
                self.close(INVALID);
            }
        }
    }

    /// The variant at a position of an enum's values.
    pub(super) fn variant(&self, at: u32) -> Option<VariantId> {
        let Data::Words(words) = &self.data else {
            return None;
        };
        (*self.origins.get(at as usize)? != INVALID).then(|| VariantId(words[at as usize] as u32))
    }

    /// Puts the variants from `start` on in their declared order.
    pub(super) fn sort_from(&mut self, start: u32) {
        if let Data::Words(words) = &mut self.data {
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
