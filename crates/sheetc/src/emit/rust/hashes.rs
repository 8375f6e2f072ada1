//! `builtin/hashes.rs`, which is a file of its own because any changed cell changes it.

use crate::emit::model::Model;
use crate::emit::pack::{schema_hash, shared_hash};
use crate::generated_file::GeneratedFile;

pub(super) fn file(model: &Model<'_>) -> GeneratedFile {
    let schema_hash = hexadecimal(schema_hash(model));
    let (constness, shared_hash) = if model.is_live {
        ("", "super::live_data::reader().shared_hash()".to_owned())
    } else {
        ("const ", hexadecimal(shared_hash(model)))
    };
    let code = format!(
        "\
//! What programs compare to tell that they were built from the same sheets.

/// A hash of this crate's tables and types, without their rows.
pub const SCHEMA_HASH: u64 = {schema_hash};

/// A hash of the data that every target receives. It is the same in each target's crate.
#[must_use]
pub {constness}fn shared_hash() -> u64 {{
    {shared_hash}
}}
"
    );
    GeneratedFile::signed("//", "src/builtin/hashes.rs".to_owned(), &code)
}

/// In groups of four digits, as clippy asks.
fn hexadecimal(number: u64) -> String {
    let groups = [48, 32, 16, 0].map(|shift| format!("{:04x}", (number >> shift) as u16));
    format!("0x{}", groups.join("_"))
}
