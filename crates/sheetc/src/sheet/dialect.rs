//! Which character separates a text file's fields.

use super::TextOptions;

const CANDIDATES: [u8; 4] = [b',', b';', b'\t', b'|'];
const LINES: usize = 200;

pub(crate) struct Dialect {
    pub(crate) delimiter: u8,
    /// The length of a leading `sep=;` line, which a spreadsheet program obeys and does not show.
    pub(crate) skip: usize,
}

pub(crate) fn detect(text: &str, extension: &str, options: TextOptions) -> Dialect {
    let first = text
        .split_inclusive('\n')
        .next()
        .and_then(|line| {
            line.split_inclusive('\r').next().map(|start| {
                if start.len() + 1 == line.len() {
                    line
                } else {
                    start
                }
            })
        })
        .unwrap_or_default();
    if let [
        b's' | b'S',
        b'e' | b'E',
        b'p' | b'P',
        b'=',
        stated,
        rest @ ..,
    ] = first
        .trim_end_matches(['\r', '\n'])
        .trim_matches('"')
        .as_bytes()
        && stated.is_ascii()
        && *stated != b'"'
        && rest.iter().all(|byte| byte == stated)
    {
        return Dialect {
            delimiter: options.delimiter.unwrap_or(*stated),
            skip: first.len(),
        };
    }
    let usual = if extension == "csv" { b',' } else { b'\t' };
    let detected = || {
        let counts = counts(text.as_bytes());
        let score = |at: usize| {
            let mut present: Vec<usize> = counts
                .iter()
                .map(|line| line[at])
                .filter(|count| *count > 0)
                .collect();
            present.sort_unstable();
            let steady = present
                .chunk_by(PartialEq::eq)
                .map(|run| (run.len(), run[0]))
                .max()
                .unwrap_or_default();
            // One column of lists looks just like several columns under a title.
            let in_header = !options.one_column || counts.first().is_some_and(|line| line[at] > 0);
            (in_header && !present.is_empty()).then_some((
                present.len(),
                steady.0,
                CANDIDATES[at] == usual || CANDIDATES[at] == b'\t',
                steady.1,
            ))
        };
        (0..CANDIDATES.len())
            .filter_map(|at| Some((score(at)?, CANDIDATES[at])))
            .max()
            .map_or(usual, |(_, delimiter)| delimiter)
    };
    Dialect {
        delimiter: options.delimiter.unwrap_or_else(detected),
        skip: 0,
    }
}

/// How often each candidate stands outside quotes, in each of the first records.
fn counts(bytes: &[u8]) -> Vec<[usize; 4]> {
    let (mut records, mut current, mut filled) = (Vec::new(), [0; 4], false);
    let (mut quoted, mut at_start) = (false, true);
    for byte in bytes.iter().take(4 << 20).chain(b"\n") {
        let candidate = CANDIDATES.iter().position(|candidate| candidate == byte);
        match (byte, candidate) {
            (b'"', _) if quoted || at_start => quoted = !quoted,
            _ if quoted => {}
            (b'\n' | b'\r', _) => {
                records.extend(filled.then_some(std::mem::take(&mut current)));
                (filled, at_start) = (false, true);
                if records.len() == LINES {
                    break;
                }
                continue;
            }
            (_, Some(at)) => current[at] += 1,
            _ => {}
        }
        (filled, at_start) = (
            true,
            candidate.is_some() || (at_start && (quoted || *byte == b'"')),
        );
    }
    records.extend(filled.then_some(current));
    records
}
