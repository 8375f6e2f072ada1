//! The bytes of a zip archive, mended where Excel is more lenient than the zip library.

use std::io::Cursor;
use std::sync::Arc;

/// Where a part's time and date stand in its own header, and in its entry of the directory.
const TIME_IN_HEADER: usize = 10;
const TIME_IN_DIRECTORY: usize = 12;
const TIME_LEN: usize = 4;

/// Cheap to clone, so that several readers can have one archive.
#[derive(Clone)]
pub(crate) enum ArchiveBytes<'a> {
    AsSaved(&'a [u8]),
    Mended(Arc<Vec<u8>>),
}

impl AsRef<[u8]> for ArchiveBytes<'_> {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::AsSaved(bytes) => bytes,
            Self::Mended(bytes) => bytes,
        }
    }
}

/// A copy in which each part's header has the time that the directory states, if any has another.
/// Some writers look at the clock once for each, and the zip library takes that for tampering.
pub(super) fn with_agreeing_times(
    archive: &zip::ZipArchive<Cursor<ArchiveBytes<'_>>>,
    bytes: &[u8],
) -> Option<Vec<u8>> {
    let time_at = |start: usize| bytes.get(start..)?.first_chunk::<TIME_LEN>();
    let mut mended: Option<Vec<u8>> = None;
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).ok()?;
        let in_header = (entry.header_start() as usize).saturating_add(TIME_IN_HEADER);
        let in_directory = entry.central_header_start() as usize + TIME_IN_DIRECTORY;
        if let Some(own) = time_at(in_header)
            && let Some(listed) = time_at(in_directory)
            && own != listed
        {
            let copy = mended.get_or_insert_with(|| bytes.to_vec());
            copy[in_header..][..TIME_LEN].copy_from_slice(listed);
        }
    }
    mended
}
