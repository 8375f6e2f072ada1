//! What is known or inferred about a set's keys, references and types.

mod headers;
pub mod labels;
mod model;
pub mod project_file;

pub use self::model::{Schema, TypeKind};
