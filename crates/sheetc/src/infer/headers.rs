//! Which headers are columns, and which of those form numbered groups.

use super::Table;
use crate::diagnostic::{Col, quoted};
use crate::suggest::{clean_key, loose};
use indexmap::IndexMap;

const MEMOS: &[&str] = &["memo", "메모", "비고", "주석", "备注", "メモ"];

/// The headers that are columns of the table, and not memos or a legend beside it.
pub(super) fn headers(table: &mut Table) -> Vec<(Col, String)> {
    let frame = &table.frame;
    let all: Vec<(Col, String)> = frame
        .grid
        .row(frame.header)
        .filled()
        .map(|(col, cell)| (col, clean_key(&cell.shown()).into_owned()))
        .filter(|(_, header)| !header.starts_with("##"))
        .collect();
    let extent = |cols: &[(Col, String)]| {
        frame
            .rows
            .iter()
            .rposition(|at| {
                cols.iter()
                    .any(|(col, _)| !frame.grid.row(*at).get(*col).is_blank())
            })
            .map_or(0, |last| last + 1)
    };
    let blocks: Vec<&[(Col, String)]> = all.chunk_by(|a, b| a.0.0 + 1 == b.0.0).collect();
    let (is_tagged, length) = (
        frame.comment.contains(&"##"),
        blocks.first().map_or(0, |block| extent(block)),
    );
    let is_legend = |block: &[(Col, String)]| match frame.types {
        _ if is_tagged => false,
        Some(_) => block.iter().all(|(col, _)| {
            !frame
                .remark(frame.types, *col)
                .is_some_and(|ty| crate::load::is_type_word(&ty))
        }),
        None => {
            block.len() > 1
                && frame.grid.sheet.is_some()
                && (1..length / 2).contains(&extent(block))
                && frame
                    .data()
                    .take(extent(block))
                    .all(|row| !row.get(block[0].0).is_blank())
        }
    };
    let spans = |col: Col| {
        frame.grid.merges.iter().any(|merge| {
            *merge.cols.start() == col.0
                && merge.cols.len() > 1
                && merge.rows.contains(&frame.grid.row(frame.header).number())
        })
    };
    let mut kept: Vec<(Col, String)> = Vec::new();
    for (position, block) in blocks.iter().enumerate() {
        for (col, header) in block.iter().filter(|_| position == 0 || !is_legend(block)) {
            let is_memo = (header.starts_with(['_', '*', '#'])
                || header.starts_with("//")
                || MEMOS.contains(&loose(header).as_str()))
                && !(kept.is_empty() && loose(header).ends_with("id") && !header.starts_with("//"));
            if spans(*col) || header.contains("{}") {
                table.doubts.push(format!(
                    "The header {} spans several columns, so it is not read.",
                    quoted(header)
                ));
            } else if !is_memo && kept.iter().all(|(_, earlier)| earlier != header) {
                kept.push((*col, header.clone()));
            } else if !is_memo {
                table.repeated.push(*col);
            }
        }
    }
    kept
}

/// Joins headers that differ only in a number which counts up from 0 or 1.
pub(super) fn grouped(headers: &[(Col, String)]) -> Vec<(String, Vec<Col>)> {
    let split = |header: &str| {
        let start = header.find(|c: char| c.is_ascii_digit())?;
        let after = header[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let number: usize = header[start..header.len() - after.len()].parse().ok()?;
        (start > 0 && !after.contains(|c: char| c.is_ascii_digit()))
            .then(|| (format!("{}{{}}{after}", &header[..start]), number))
    };
    let mut groups: IndexMap<String, Vec<(usize, Col, String)>> = IndexMap::new();
    for (col, (pattern, number)) in headers
        .iter()
        .filter_map(|(col, header)| Some((*col, split(header)?)))
    {
        groups
            .entry(loose(&pattern))
            .or_default()
            .push((number, col, pattern));
    }
    groups.values_mut().for_each(|members| members.sort());
    groups.retain(|_, members| {
        members.len() > 1
            && members[0].0 <= 1
            && members.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0)
    });
    let column = |(col, header): &(Col, String)| match split(header)
        .and_then(|(pattern, _)| groups.get(&loose(&pattern)))
    {
        Some(members) => (members[0].1 == *col).then(|| {
            (
                members[0].2.clone(),
                members.iter().map(|(_, col, _)| *col).collect(),
            )
        }),
        None => Some((header.clone(), vec![*col])),
    };
    headers.iter().filter_map(column).collect()
}
