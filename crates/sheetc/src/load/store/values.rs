//! Typed columns. A column of a nested type is a tree of flat arrays, never a tree for each cell.

use super::origin::{Origin, RecordId, Runs};
use super::row_id::RowId;
use crate::diagnostic::Col;
use crate::schema::{Type, VariantId};
use crate::structure::RowInRecord;

/// The origin of a value that could not be read. No sheet has so many columns.
pub(super) const INVALID: Col = Col(u16::MAX);

/// All the values at one place in a column's type.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    /// The sheet column from which each value came.
    pub(super) origins: Vec<Col>,
    pub(super) rows: Runs<RowInRecord>,
    pub(super) records: Runs<Option<RecordId>>,
    pub(crate) arrays: ValueArrays,
}

/// The arrays that hold them, in the form that their type needs.
#[derive(Clone, Debug)]
pub(crate) enum ValueArrays {
    /// Integers, a float's bits, millionths, days, milliseconds or variants, as the type says.
    Words(Vec<u64>),
    /// Text `n` lies between bounds `n` and `n + 1`.
    Texts { text: String, bounds: Vec<u32> },
    /// A list's or an `Option`'s elements lie between its bounds.
    Lists {
        bounds: Vec<u32>,
        elements: Box<Values>,
    },
    /// The values of each field.
    Records(Vec<Values>),
    /// The links are empty until all tables have been read.
    Refs { keys: Box<Values>, links: Vec<Link> },
    /// Each variant keeps its payloads in an arm of its own.
    Choices {
        tags: Vec<ChoiceTag>,
        arms: Vec<Values>,
    },
}

/// Which variant one choice is, and where its payload lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChoiceTag {
    pub(crate) variant: VariantId,
    /// A position in the variant's arm.
    pub(crate) payload: u32,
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
    pub(in crate::load) fn new(ty: &Type) -> Self {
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
            rows: Runs::default(),
            records: Runs::default(),
            arrays,
        }
    }

    pub(crate) fn len(&self) -> u32 {
        self.origins.len() as u32
    }

    /// Where a value came from. For an invalid one, only the record means anything.
    #[inline]
    pub(in crate::load) fn origin_at(&self, at: u32) -> Origin {
        Origin {
            col: self.origins[at as usize],
            row: self.rows.get(at),
            record: self.records.get(at),
        }
    }

    pub(in crate::load) fn reserve(&mut self, more: usize) {
        self.origins.reserve(more);
        match &mut self.arrays {
            ValueArrays::Words(words) => words.reserve(more),
            ValueArrays::Texts { bounds, .. } | ValueArrays::Lists { bounds, .. } => {
                bounds.reserve(more)
            }
            _ => {}
        }
    }

    /// Says in which row of their record the next values lie, with all their parts.
    pub(in crate::load) fn enter_row(&mut self, row: RowInRecord) {
        self.rows.set_from(self.len(), row);
        for part in self.parts() {
            part.enter_row(row);
        }
    }

    #[inline]
    pub(in crate::load) fn push_word(&mut self, origin: Col, word: u64) {
        if let ValueArrays::Words(words) = &mut self.arrays {
            words.push(word);
        }
        self.origins.push(origin);
    }

    #[inline]
    pub(in crate::load) fn push_text(&mut self, origin: Col, value: &str) {
        if let ValueArrays::Texts { text, bounds } = &mut self.arrays {
            text.push_str(value);
            bounds.push(text.len() as u32);
        }
        self.origins.push(origin);
    }

    /// Where the parts of the next value go: its elements, its key, its fields or its payloads.
    pub(in crate::load) fn parts(&mut self) -> &mut [Self] {
        match &mut self.arrays {
            ValueArrays::Lists { elements: only, .. } | ValueArrays::Refs { keys: only, .. } => {
                std::slice::from_mut(only)
            }
            ValueArrays::Records(parts) | ValueArrays::Choices { arms: parts, .. } => parts,
            ValueArrays::Words(_) | ValueArrays::Texts { .. } => &mut [],
        }
    }

    /// Where a list's elements go, or what an `Option` holds, or a reference's key. Values of any
    /// other type have nothing inside, and give themselves.
    #[inline]
    pub(in crate::load) fn inner(&mut self) -> &mut Self {
        match self.arrays {
            ValueArrays::Lists {
                elements: ref mut inner,
                ..
            }
            | ValueArrays::Refs {
                keys: ref mut inner,
                ..
            } => inner,
            _ => self,
        }
    }

    /// Ends a list, an `Option`, a record or a reference whose parts have been pushed.
    #[inline]
    pub(in crate::load) fn close(&mut self, origin: Col) {
        if let ValueArrays::Lists { bounds, elements } = &mut self.arrays {
            bounds.push(elements.len());
        }
        self.origins.push(origin);
    }

    /// Ends a choice whose payload, if it has one, has been pushed.
    pub(in crate::load) fn close_choice(&mut self, origin: Col, variant: VariantId) {
        if let ValueArrays::Choices { tags, arms } = &mut self.arrays {
            let payloads = arms.get(variant.0 as usize).map_or(0, Self::len);
            let payload = payloads.saturating_sub(1);
            tags.push(ChoiceTag { variant, payload });
        }
        self.origins.push(origin);
    }

    /// Holds the place of a value that could not be read.
    pub(in crate::load) fn push_invalid(&mut self) {
        match &self.arrays {
            ValueArrays::Words(_) => self.push_word(INVALID, 0),
            ValueArrays::Texts { .. } => self.push_text(INVALID, ""),
            ValueArrays::Lists { .. } => self.close(INVALID),
            ValueArrays::Choices { .. } => self.close_choice(INVALID, VariantId(0)),
            ValueArrays::Records(_) | ValueArrays::Refs { .. } => {
                for part in self.parts() {
                    part.push_invalid();
                }
                self.close(INVALID);
            }
        }
    }

    /// The variant at a position of an enum's values.
    pub(in crate::load) fn variant(&self, at: u32) -> Option<VariantId> {
        let ValueArrays::Words(words) = &self.arrays else {
            return None;
        };
        let origin = *self.origins.get(at as usize)?;
        (origin != INVALID).then(|| VariantId(words[at as usize] as u32))
    }

    /// The variant that was pushed last.
    pub(in crate::load) fn last_variant(&self) -> Option<VariantId> {
        self.variant(self.len().checked_sub(1)?)
    }

    /// Puts the variants from `start` on in their declared order.
    pub(in crate::load) fn sort_variants_from(&mut self, start: u32) {
        let ValueArrays::Words(words) = &mut self.arrays else {
            return;
        };
        let variants = words.drain(start as usize..);
        let origins = self.origins.drain(start as usize..);
        let rows = (start..).map(|at| self.rows.get(at));
        let mut tail: Vec<_> = variants.zip(origins).zip(rows).collect();
        let next_row = self.rows.get(start + tail.len() as u32);
        tail.sort_unstable();
        for ((variant, origin), row) in tail {
            self.enter_row(row);
            self.push_word(origin, variant);
        }
        self.enter_row(next_row);
    }
}
