//! Writes a pack so that a game that reads it at any moment finds the old one or the new one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::change::{Change, Difference};
use super::single::replace;
use crate::builtin::pack_header::{HEADER_LENGTH, MAGIC};
use crate::error::{Error, Failure};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// What stands where a pack is to go.
enum Occupant {
    Nothing,
    SamePack,
    OtherPack,
    NotAPack,
}

/// Returns `None` if the file holds this pack already, and is then left untouched.
pub(crate) fn write_pack(path: &Path, pack: &[u8]) -> Result<Option<Change>, Error> {
    let difference = match occupant(path, pack).map_err(|error| Error::write(path, error))? {
        Occupant::Nothing => Difference::Missing,
        Occupant::OtherPack => Difference::Stale,
        Occupant::SamePack => return Ok(None),
        Occupant::NotAPack => return Err(Failure::NotAPack(path).into()),
    };
    replace(&past_links(path), pack)?;
    Ok(Some(Change {
        path: path.to_owned(),
        difference,
    }))
}

fn occupant(path: &Path, pack: &[u8]) -> io::Result<Occupant> {
    let metadata = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Occupant::Nothing),
        other => other?,
    };
    if !metadata.is_file() {
        return Ok(Occupant::NotAPack);
    }
    let mut file = File::open(path)?;
    let mut held = Vec::new();
    (&mut file)
        .take(HEADER_LENGTH as u64)
        .read_to_end(&mut held)?;
    // An empty file, such as `mktemp` makes, has nothing to lose.
    if !held.is_empty() && !held.starts_with(&MAGIC) {
        return Ok(Occupant::NotAPack);
    }
    if metadata.len() != pack.len() as u64 || !pack.starts_with(&held) {
        return Ok(Occupant::OtherPack);
    }
    // The headers agree, but the file may have been damaged further on.
    file.read_to_end(&mut held)?;
    if held == pack {
        Ok(Occupant::SamePack)
    } else {
        Ok(Occupant::OtherPack)
    }
}

/// Where a link leads, even to a file that does not exist yet. Writing through the link would not
/// be one step, and renaming over it would remove it.
fn past_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}
