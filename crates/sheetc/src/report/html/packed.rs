//! Parts of the page's data, compressed one by one so that a browser unpacks only what it shows.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

/// Less JSON than this is left as it is, so that a small report can be searched as text.
const SMALLEST_COMPRESSED: usize = 4096;
/// Higher levels take twice as long, and save only a few parts in a hundred.
const COMPRESSION: Compression = Compression::new(4);
/// So many parts are packed side by side before the room is counted again.
const PARTS_IN_BATCH: usize = 64;

/// A list or an object as it is, or else a string: its JSON, compressed with zlib, in Base64.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Packed {
    json: Value,
    #[serde(skip)]
    bytes: usize,
}

impl Packed {
    /// `None`, which the page reports as left out, if it cannot be written.
    pub(super) fn of(part: &impl Serialize) -> Option<Self> {
        let json = serde_json::to_vec(part).ok()?;
        if json.len() < SMALLEST_COMPRESSED {
            return Some(Self {
                json: serde_json::to_value(part).ok()?,
                bytes: json.len(),
            });
        }
        let text = STANDARD.encode(compressed(&json).ok()?);
        Some(Self {
            bytes: text.len(),
            json: Value::String(text),
        })
    }
}

fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), COMPRESSION);
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// Packs what `describe` makes of each item. Those after the first that does not fit are `None`.
pub(super) fn pack_within<Item: Sync, Part: Serialize>(
    most_bytes: usize,
    items: &[Item],
    describe: impl Fn(&Item) -> Part + Sync,
) -> Vec<Option<Packed>> {
    let batches = items.chunks(PARTS_IN_BATCH);
    let all = batches.flat_map(|batch| {
        let packed = batch.par_iter().map(|item| Packed::of(&describe(item)));
        packed.collect::<Vec<_>>()
    });
    let mut bytes = 0;
    let mut kept = Vec::from_iter(all.take_while(|part| {
        bytes += part.as_ref().map_or(0, |part| part.bytes);
        bytes <= most_bytes
    }));
    kept.resize_with(items.len(), || None);
    kept
}

/// Splits a list into runs, each of which ends once its items weigh `weight_of_run`.
pub(super) fn runs_of<T>(
    items: impl IntoIterator<Item = T>,
    weight_of_run: usize,
    weigh: impl Fn(&T) -> usize,
) -> Vec<Vec<T>> {
    let mut runs = Vec::new();
    let mut run = Vec::new();
    let mut weight = 0;
    for item in items {
        weight += weigh(&item);
        run.push(item);
        if weight >= weight_of_run {
            runs.push(std::mem::take(&mut run));
            weight = 0;
        }
    }
    if !run.is_empty() {
        runs.push(run);
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_stops_at_the_first_part_that_does_not_fit() {
        let parts = pack_within(20, &["abcd", "efgh", "ijkl", "m"], |text| [*text]);
        let json = serde_json::to_string(&parts).unwrap();
        assert_eq!(json, r#"[["abcd"],["efgh"],null,null]"#);
    }

    #[test]
    fn a_run_ends_with_the_item_that_fills_it() {
        let runs = runs_of([1, 2, 9, 1], 3, |weight| *weight);
        assert_eq!(runs, [vec![1, 2], vec![9], vec![1]]);
    }
}
