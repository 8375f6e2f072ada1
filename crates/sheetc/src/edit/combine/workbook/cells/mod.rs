//! Combines the cells of a tab, and the rows and columns that they are in.

mod cell_xml;
mod columns;
mod compare;
mod formulas;
mod lines;
mod outcomes;
mod results;
mod row_view;
mod rows;

pub(super) use self::columns::column_elements;
pub(super) use self::outcomes::{Outcomes, Source};
pub(super) use self::results::check_results;
pub(super) use self::row_view::RowView;
pub(super) use self::rows::{WrittenRows, write_rows};
