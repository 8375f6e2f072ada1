//! The formats of sheet files. To add one, write a module with a `FORMAT`, and list it here.

mod input_format;
mod ods;
pub(super) mod text;
pub(super) mod xls;
mod xlsb;
pub(super) mod xlsx;

pub(super) use self::input_format::{InputFormat, Signature};

/// Messages list the extensions in this order. If a file fits two signatures, the later one wins.
pub(super) const FORMATS: &[InputFormat] = &[
    xlsx::FORMAT,
    xlsb::FORMAT,
    xls::FORMAT,
    ods::FORMAT,
    text::FORMAT,
];
