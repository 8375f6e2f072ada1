//! A checked catalog to Rust or JSON. This stage knows neither sheets nor the disk.

mod json;
mod rust;

use std::{error::Error, fmt};

pub(crate) use self::json::{document as json_document, files as json_files};
use crate::check::Checked;
use crate::generated_file::GeneratedFile;
use crate::schema::Output;

/// An emitter made code that its language does not allow, which is a fault in sheetc.
#[derive(Debug)]
pub(crate) struct InvalidCode(Box<dyn Error>);

impl fmt::Display for InvalidCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Every file of an output's code, in the order of their paths.
pub(crate) fn code(catalog: &Checked, output: &Output) -> Result<Vec<GeneratedFile>, InvalidCode> {
    rust::files(catalog, output).map_err(|error| InvalidCode(error.into()))
}
