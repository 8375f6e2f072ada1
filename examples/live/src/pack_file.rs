//! Loads a pack whenever its file changes.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

/// A pack on disk, which need not exist yet.
pub struct PackFile {
    path: PathBuf,
    tried: Option<Stamp>,
}

/// What tells one state of a file from the next without reading it.
#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    length: u64,
}

impl PackFile {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            tried: None,
        }
    }

    /// Call it between frames. A pack that is refused is reported once, and the old data stays.
    pub fn load_if_changed(&mut self) {
        // The stamp is taken before the read, so a pack that arrives in between is not missed.
        let Some(stamp) = self.stamp() else {
            return;
        };
        if self.tried.as_ref() == Some(&stamp) {
            return;
        }
        self.tried = Some(stamp);
        match self.load() {
            Ok(()) => eprintln!("loaded {}", self.path.display()),
            Err(error) => eprintln!("keeping the old data: {error}"),
        }
    }

    fn stamp(&self) -> Option<Stamp> {
        let metadata = fs::metadata(&self.path).ok()?;
        Some(Stamp {
            modified: metadata.modified().ok()?,
            length: metadata.len(),
        })
    }

    fn load(&self) -> Result<(), Box<dyn Error>> {
        let bytes = fs::read(&self.path)?;
        Ok(catalog::builtin::load(&bytes)?)
    }
}
