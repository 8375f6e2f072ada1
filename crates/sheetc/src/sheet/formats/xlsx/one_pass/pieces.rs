//! Hands a part's XML to a parser a piece at a time, inflating a large part on another thread.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, SyncSender};

use super::halt::{Halt, Pass};
use crate::sheet::limits::Inflation;
use crate::sheet::result::Read;
use crate::sheet::workbook::package::{Package, PartIndex};

/// How many pieces may wait for the parser: enough to even out the pace of the two threads.
const WAITING_PIECES: usize = 4;

/// Each piece ends just before a `<`, so no tag, text or character is cut in two.
pub(super) fn each_piece(
    package: &mut Package<'_>,
    part: PartIndex,
    limit: Inflation,
    large_bytes: u64,
    mut parse: impl FnMut(&str) -> Pass<()>,
) -> Pass<()> {
    let parse_bytes = |piece: &[u8]| parse(str::from_utf8(piece).map_err(|_| Halt::Unrecognised)?);
    if package.stated_size(part) > Some(large_bytes) {
        side_by_side(package, part, limit, parse_bytes)
    } else {
        in_turn(package, part, limit, parse_bytes)
    }
}

fn in_turn(
    package: &mut Package<'_>,
    part: PartIndex,
    limit: Inflation,
    mut parse: impl FnMut(&[u8]) -> Pass<()>,
) -> Pass<()> {
    let mut parsed = Ok(());
    package.scan_until(part, limit, |piece| {
        parsed = parse(piece);
        match parsed {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })?;
    parsed
}

fn side_by_side(
    package: &mut Package<'_>,
    part: PartIndex,
    limit: Inflation,
    mut parse: impl FnMut(&[u8]) -> Pass<()>,
) -> Pass<()> {
    std::thread::scope(|scope| {
        let (to_parser, pieces) = mpsc::sync_channel(WAITING_PIECES);
        let (to_inflater, spare) = mpsc::channel();
        let inflater = scope.spawn(move || inflate(package, part, limit, &to_parser, &spare));
        // Leaving the loop early closes the channel, which stops the inflater.
        for piece in pieces {
            parse(&piece)?;
            // An inflater that has finished needs no more buffers.
            to_inflater.send(piece).ok();
        }
        match inflater.join() {
            Ok(inflated) => Ok(inflated?),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    })
}

fn inflate(
    package: &mut Package<'_>,
    part: PartIndex,
    limit: Inflation,
    to_parser: &SyncSender<Vec<u8>>,
    spare: &Receiver<Vec<u8>>,
) -> Read<()> {
    package.scan_until(part, limit, |piece| {
        let mut buffer = spare.try_recv().unwrap_or_default();
        buffer.clear();
        buffer.extend_from_slice(piece);
        match to_parser.send(buffer) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })
}
