//! What each format of sheet files declares.

use crate::sheet::book::Book;
use crate::sheet::request::Request;
use crate::sheet::result::Read;

pub(crate) struct InputFormat {
    /// In lower case. A file with one of them is taken for a sheet file when a folder is searched.
    pub(crate) extensions: &'static [&'static str],
    pub(crate) signature: Signature,
    pub(crate) read: fn(&[u8], &Request<'_>) -> Read<Book>,
}

/// How a format is recognised. Content comes first, because files are often given the wrong name.
#[derive(Clone, Copy)]
pub(crate) enum Signature {
    AnyZip,
    /// A zip archive that has a part at this path.
    ZipWithPart(&'static str),
    /// Microsoft's container from before 2007.
    CompoundFile,
    /// Nothing in the content tells, so a file in no container is taken at its name.
    ExtensionOnly,
}
