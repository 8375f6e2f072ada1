//! Where a type is written, and the way back into type resolution from the parts of a type.

use std::ops::Range;

use super::declaring_file::DeclaringFile;
use super::findings::SchemaFindings;
use crate::diagnostic::Location;
use crate::schema::document::WrittenType;
use crate::schema::model::{Item, Type};

/// How many structs and keys may be resolved inside one another. Deeper is taken for a circle.
const DEEPEST_DECLARATIONS: usize = 8;

/// Resolves a written type. A type may name a struct or a table, whose fields and keys have types
/// in turn, so the steps for those take one of these.
pub(super) trait ResolveType {
    /// [`Type::Unknown`] stands for whatever is wrong, which is then reported.
    fn resolve_type(
        &mut self,
        written: &WrittenType,
        site: &mut TypeSite<'_>,
        findings: &mut SchemaFindings,
    ) -> Type;
}

/// How many structs and keys are being resolved around a type. It is 0 for a table's column.
#[derive(Clone, Copy, Default)]
pub(super) struct DeclarationDepth(usize);

impl DeclarationDepth {
    /// The depth inside one more struct or key, unless that is too deep.
    pub(super) fn deeper(self) -> Option<Self> {
        (self.0 < DEEPEST_DECLARATIONS).then_some(Self(self.0 + 1))
    }
}

pub(super) struct TypeSite<'a> {
    pub(super) file: &'a DeclaringFile<'a>,
    pub(super) span: &'a Range<usize>,
    /// The column, under the name that an enum made up for it gets, such as `RewardWhat`.
    pub(super) column: Item,
    pub(super) depth: DeclarationDepth,
    /// How many enums have been made up for the column so far.
    enums_made_up: usize,
}

impl<'a> TypeSite<'a> {
    pub(super) fn new(
        file: &'a DeclaringFile<'a>,
        span: &'a Range<usize>,
        column: Item,
        depth: DeclarationDepth,
    ) -> Self {
        Self {
            file,
            span,
            column,
            depth,
            enums_made_up: 0,
        }
    }

    /// The place of the whole type.
    pub(super) fn location(&self) -> Location {
        self.file.source.locate(self.span)
    }

    /// Names the enum that a `by` or a `Ref<A, B>` becomes: `RewardWhat`, then `RewardWhat2`.
    pub(super) fn make_up_enum(&mut self) -> Item {
        self.enums_made_up += 1;
        let mut item = self.column.clone();
        if self.enums_made_up > 1 {
            item.name = format!("{}{}", item.name, self.enums_made_up).into();
        }
        item
    }
}
