//! "Did you mean": the one known name that a mistyped text plainly stands for.

mod distance;
mod fold;
mod neighbours;
mod skeleton;
mod suggester;

pub(crate) use self::fold::{clean_key, is_invisible, loose};
pub(crate) use self::skeleton::skeleton;
pub(crate) use self::suggester::{Suggester, closest};
