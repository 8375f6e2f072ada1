// The part of a sheet that is drawn at one time.
//
// Each of its two axes is {numbers, pinned, before, after, first, last}. `numbers` are the rows or
// columns to draw, of which the first `pinned` are headers or keys from further back. `before` and
// `after` are the nearest that are not drawn, and `first` and `last` are the ends of the sheet.

/** A browser is slow to lay out more cells than this at once. */
const MOST_CELLS_DRAWN = 3000;
const FEWEST_ROWS_DRAWN = 40;
const MOST_ROWS_DRAWN = 200;
const MOST_COLUMNS_DRAWN = 200;

/** A range of some size in a list, with one position as near to its middle as can be. */
function rangeAround(position, size, length) {
  const start = Math.max(0, Math.min(position - Math.floor(size / 2), length - size));
  return { start, end: Math.min(start + size, length) };
}

/** Whether a row or a column is drawn, and not only because it is pinned. */
function isDrawnInPlace(axis, number) {
  return axis.numbers.includes(number, axis.pinned);
}

function columnAxis(sheet, wanted = 0) {
  const all = [...new Set([...sheet.cols, wanted])].sort((a, b) => a - b);
  const { start, end } = rangeAround(all.indexOf(wanted), MOST_COLUMNS_DRAWN, all.length);
  const pinned = sheet.keyCols.filter((col) => col < all[start]);
  return {
    numbers: [...pinned, ...all.slice(start, end)],
    pinned: pinned.length,
    before: all[start - 1],
    after: all[end],
    first: all[0],
    last: all.at(-1),
  };
}

/** A wanted row that is empty or was left out is drawn too, so that there is a cell to go to. */
function withRow(rows, wanted) {
  if (rows.some((row) => row.number === wanted)) return rows;
  return [...rows, emptyRow(wanted)].sort((a, b) => a.number - b.number);
}

async function numberAtPosition(sheet, position) {
  const [row] = position < 0 ? [] : await sheet.slice(position, position + 1);
  return row?.number;
}

/** This axis also has the `rows` themselves. */
async function rowAxis(sheet, size, wanted = sheet.blocks[0]?.first ?? 0) {
  const { start, end } = rangeAround(await sheet.positionOf(wanted), size, sheet.rowCount);
  const near = withRow(await sheet.slice(start, end), wanted);
  const isHeaderAbove = sheet.header != null && sheet.header < near[0].number;
  const rows = isHeaderAbove ? [await sheet.row(sheet.header), ...near] : near;
  return {
    rows,
    numbers: rows.map((row) => row.number),
    pinned: rows.length - near.length,
    before: await numberAtPosition(sheet, start - 1),
    after: await numberAtPosition(sheet, end),
    first: sheet.blocks[0]?.first ?? wanted,
    last: sheet.blocks.at(-1)?.last ?? wanted,
  };
}

/** The part of a sheet around a cell, or else its top. */
async function windowAround(sheet, cell) {
  const across = columnAxis(sheet, cell?.col);
  const room = Math.floor(MOST_CELLS_DRAWN / across.numbers.length);
  const size = Math.min(Math.max(room, FEWEST_ROWS_DRAWN), MOST_ROWS_DRAWN);
  return { across, down: await rowAxis(sheet, size, cell?.row) };
}
