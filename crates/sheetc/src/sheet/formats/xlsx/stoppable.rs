//! A workbook's bytes, which end as soon as another thread finds a sheet to be past a limit.

use std::io::{self, Cursor};
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) struct Stoppable<'a> {
    bytes: Cursor<&'a [u8]>,
    stop: &'a AtomicBool,
}

impl<'a> Stoppable<'a> {
    pub(super) fn new(bytes: &'a [u8], stop: &'a AtomicBool) -> Self {
        Self {
            bytes: Cursor::new(bytes),
            stop,
        }
    }
}

impl io::Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.read(buffer)
    }
}

impl io::Seek for Stoppable<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
