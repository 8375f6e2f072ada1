//! A sheet's filled cells, stored sparsely so that a far-away cell costs nothing.

mod append;
mod builder;
mod crop;
mod locate;
mod merge;
mod row;
mod storage;
#[cfg(test)]
mod tests;
mod transpose;
mod unmerge;

pub(crate) use self::append::RowShift;
pub(crate) use self::builder::GridBuilder;
pub(crate) use self::merge::Merge;
pub(crate) use self::row::{Row, RowAt};
pub(crate) use self::storage::Grid;
pub(crate) use self::unmerge::CoveredCells;
