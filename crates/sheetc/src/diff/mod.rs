//! Two catalogs to changes, and those to text. This stage knows neither git nor the terminal.

mod change;
mod compare;
mod model;
mod render;
mod sides;
mod unused_file;
mod wording;

pub(crate) use self::compare::compare;
pub(crate) use self::model::{Diff, Snapshot};
pub(crate) use self::render::DiffFormat;
