//! Makes one binding of those that a value has in two sheets, of which either may lack headers.

use super::binding::{Binding, EntryBinding, MarkedBinding, UnionBinding};
use crate::diagnostic::Col;
use crate::schema::{ListKind, Type, spread_type};

/// What is known of the cells of both bindings, whose columns are numbered alike.
pub(in crate::load) trait JoinedCells {
    fn is_filled(&self, col: Col) -> bool;

    /// What decides the place in its list of the element that starts here.
    fn order(&self, col: Col) -> impl Ord;
}

impl Binding {
    /// The same under other column numbers. A list with `rows` cannot leave its sheet, and is dropped.
    pub(in crate::load) fn renumbered(&self, number: &impl Fn(Col) -> Col) -> Self {
        let each = |parts: &[Self]| parts.iter().map(|part| part.renumbered(number)).collect();
        match self {
            Self::Missing | Self::Rows(_) => Self::Missing,
            Self::Absent => Self::Absent,
            Self::Cell(col) => Self::Cell(number(*col)),
            Self::Run(cols) => Self::Run(cols.iter().copied().map(number).collect()),
            Self::Elements(parts) => Self::Elements(each(parts)),
            Self::Fields(parts) => Self::Fields(each(parts)),
            Self::Zipped(parts) => Self::Zipped(each(parts)),
            Self::Entries(entries) => {
                let entries = entries.iter().map(|entry| EntryBinding {
                    key: entry.key.clone(),
                    value: entry.value.renumbered(number),
                });
                Self::Entries(entries.collect())
            }
            Self::Union(union) => {
                let union = UnionBinding::new(number(union.tag), each(&union.arms));
                Self::Union(Box::new(union))
            }
            Self::Marked(marked) => Self::Marked(Box::new(MarkedBinding {
                tag: number(marked.tag),
                value: marked.value.renumbered(number),
            })),
        }
    }

    /// Adds the parts that only the `other` binding has, as far as the type has room for them.
    pub(in crate::load) fn join(&mut self, ty: &Type, other: Self, cells: &impl JoinedCells) {
        if other.all_cols(&|col| !cells.is_filled(col)) {
            return;
        }
        match (&mut *self, other) {
            (Self::Missing | Self::Absent, other) => *self = other,
            (Self::Fields(own), Self::Fields(others)) => {
                join_each(own, &ty.written().parts(), others, cells);
            }
            (Self::Zipped(own), Self::Zipped(others)) => join_each(own, &[], others, cells),
            (Self::Elements(own), Self::Elements(others)) => {
                join_elements(own, ty, others, cells);
            }
            (Self::Entries(own), Self::Entries(others)) => join_entries(own, ty, others, cells),
            (Self::Union(own), Self::Union(other)) => {
                join_each(&mut own.arms, &arm_types(ty), other.arms, cells);
                **own = UnionBinding::new(own.tag, std::mem::take(&mut own.arms));
            }
            (Self::Marked(own), Self::Marked(other)) => own.value.join(ty, other.value, cells),
            (Self::Marked(own), other) => own.value.join(ty, other, cells),
            (Self::Cell(_) | Self::Run(_), Self::Run(others)) => {
                let mut cols = self.cols();
                if others.iter().any(|col| cols.contains(col)) {
                    let further = others.into_iter().filter(|col| !self.cols().contains(col));
                    cols.extend(further);
                    *self = Self::run(cols);
                }
            }
            _ => {}
        }
    }

    /// Leads each part that has no header to a column which is always empty.
    pub(in crate::load) fn fill_gaps(&mut self, empty: Col) {
        let parts: Vec<&mut Self> = match self {
            Self::Missing => return *self = Self::Cell(empty),
            Self::Elements(parts) | Self::Fields(parts) | Self::Zipped(parts) => {
                parts.iter_mut().collect()
            }
            Self::Entries(entries) => entries.iter_mut().map(|it| &mut it.value).collect(),
            Self::Rows(rows) => vec![&mut rows.element],
            Self::Union(union) => union.arms.iter_mut().collect(),
            Self::Marked(marked) => vec![&mut marked.value],
            Self::Absent | Self::Cell(_) | Self::Run(_) => Vec::new(),
        };
        for part in parts {
            part.fill_gaps(empty);
        }
    }

    fn shares_a_col_with(&self, other: &Self) -> bool {
        let cols = other.cols();
        !self.all_cols(&|col| !cols.contains(&col))
    }
}

fn arm_types(union: &Type) -> Vec<&Type> {
    let Type::Choice(choice) = union.written() else {
        return Vec::new();
    };
    let arms = choice.arms.iter();
    arms.map(|arm| arm.as_ref().unwrap_or(&Type::Unknown))
        .collect()
}

fn join_each(own: &mut [Binding], types: &[&Type], others: Vec<Binding>, cells: &impl JoinedCells) {
    for (position, (own, other)) in own.iter_mut().zip(others).enumerate() {
        let ty = types.get(position).copied().unwrap_or(&Type::Unknown);
        own.join(ty, other, cells);
    }
}

fn join_elements(
    own: &mut Vec<Binding>,
    ty: &Type,
    others: Vec<Binding>,
    cells: &impl JoinedCells,
) {
    let element = spread_type(ty).unwrap_or(&Type::Unknown);
    let can_grow = !matches!(ty.written(), Type::List(ListKind::Array(_), _));
    let order = |element: &Binding| element.first_col().map(|col| cells.order(col));
    for other in others {
        let same = own.iter_mut().find(|it| it.shares_a_col_with(&other));
        if let Some(same) = same {
            same.join(element, other, cells);
        } else if can_grow && !other.all_cols(&|col| !cells.is_filled(col)) {
            let later = own.iter().position(|it| order(it) > order(&other));
            own.insert(later.unwrap_or(own.len()), other);
        }
    }
}

fn join_entries(
    own: &mut Vec<EntryBinding>,
    ty: &Type,
    others: Vec<EntryBinding>,
    cells: &impl JoinedCells,
) {
    let value = spread_type(ty).unwrap_or(&Type::Unknown);
    for other in others {
        let same = own
            .iter_mut()
            .find(|it| it.key == other.key || it.value.shares_a_col_with(&other.value));
        if let Some(same) = same {
            same.value.join(value, other.value, cells);
        } else if !other.value.all_cols(&|col| !cells.is_filled(col)) {
            own.push(other);
        }
    }
}
