//! Combines all of a workbook that is not in its rows.
//!
//! Each setting is an [`item::Item`]: it follows its cells, and the result has the side's that
//! changed it. What is not understood is compared all the same, so that a change to it is reported.

mod cell_sets;
mod choice;
mod comments;
mod item;
mod main_part;
mod others;
mod owner;
mod pointers;
mod ranges;
mod rules;
mod shape;
mod sheet;
mod tab_list;
mod tables;

pub(super) use self::main_part::combine_main_part;
pub(super) use self::sheet::{
    combine_sheet_settings, has_changed_settings, new_settings, set_dimension,
};
