//! Says which tabs, rows and columns of three versions are the same ones, and puts them in order.
//!
//! Each side is matched with the base alone, as [`pairs::Pairs`]. What both sides added is matched
//! next, and `order` makes one list of the three. A transposed table is turned first, so here its
//! records are rows too.

mod additions;
mod columns;
mod headers;
mod order;
mod pairs;
mod records;
mod sheet;
mod tab;
mod tables;
mod tabs;
mod token;

pub(super) use self::columns::header_paths;
pub(super) use self::sheet::Sheet;
pub(super) use self::tab::{MatchedTab, ResultRecord};
pub(super) use self::tables::TableFinder;
pub(super) use self::tabs::match_tabs;
pub(super) use self::token::Token;
