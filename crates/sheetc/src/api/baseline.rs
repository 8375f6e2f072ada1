//! A baseline as a file.

use std::fs;
use std::path::Path;

use crate::baseline::{InvalidBaseline, KnownFindings, looks_like_baseline};
use crate::error::{Error, Failure};
use crate::output;

/// A list of known findings.
#[derive(Clone, Debug)]
pub struct Baseline(pub(super) KnownFindings);

impl Baseline {
    /// Reads a file that [`Baseline::write`] wrote.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let json = fs::read_to_string(path).map_err(|error| Error::read(path, error))?;
        let known = KnownFindings::from_json(&json).map_err(|invalid| match invalid {
            InvalidBaseline::Malformed(error) => Failure::NotABaseline { path, error },
            InvalidBaseline::OtherFormat(format) => Failure::NewerBaseline { path, format },
        })?;
        Ok(Self(known))
    }

    /// Writes it as JSON, an entry to a line. Only an earlier baseline is replaced.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if let Ok(old) = fs::read(path)
            && !old.is_empty()
            && !looks_like_baseline(&old)
        {
            return Err(Error::foreign(path));
        }
        output::replace(path, self.0.to_json().as_bytes())
    }

    /// How many findings it lists.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it lists none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
