// Where tables go in a picture of their references. A height runs from 0 at the top to 1.

/** Each pass brings tables nearer to their neighbours, and a few are enough. */
const ORDERING_PASSES = 6;
const SPACING_PASSES = 8;

/** The tables in columns, each left of those it refers to, and the height of each. */
function layOutTables(tables, arrows) {
  const columns = columnsByDepth(tables, arrows);
  const heights = new Map();
  for (const column of columns) spreadEvenly(column, heights);

  // A column that is in the order of its neighbours has few arrows that cross.
  for (let pass = 0; pass < ORDERING_PASSES; pass++) {
    for (const column of columns) {
      sortByNeighbours(column, heights);
      spreadEvenly(column, heights);
    }
  }

  const rowCount = Math.max(...columns.map((column) => column.length));
  for (let pass = 0; pass < SPACING_PASSES; pass++) {
    for (const column of columns) moveTowardsNeighbours(column, heights, 1 / rowCount);
  }
  return { columns, heights, rowCount };
}

/** A table's depth is the length of the longest chain of arrows that starts at it. */
function columnsByDepth(tables, arrows) {
  const depths = new Map();

  function depthOf(table) {
    if (!depths.has(table)) {
      // A cycle finds this entry and ends here.
      depths.set(table, -1);
      const targets = arrows.filter(({ from }) => from === table).map(({ to }) => to);
      depths.set(table, 1 + Math.max(-1, ...targets.map(depthOf)));
    }
    return depths.get(table);
  }

  const columns = [];
  for (const table of tables) {
    const depth = depthOf(table);
    columns[depth] ??= [];
    columns[depth].push(table);
  }
  return columns.filter(Boolean).reverse();
}

function spreadEvenly(column, heights) {
  for (const [position, table] of column.entries()) {
    heights.set(table, (position + 0.5) / column.length);
  }
}

function meanHeightOfNeighbours(table, heights) {
  const inPicture = [...neighbours[table]].filter((other) => heights.has(other));
  return inPicture.reduce((sum, other) => sum + heights.get(other), 0) / inPicture.length;
}

/** Sorts a column by the height that would suit each table best, and returns those heights. */
function sortByNeighbours(column, heights) {
  const ideal = new Map(column.map((table) => [table, meanHeightOfNeighbours(table, heights)]));
  column.sort((a, b) => ideal.get(a) - ideal.get(b));
  return ideal;
}

/** Moves each table to its ideal height, as far as the others in its column leave room. */
function moveTowardsNeighbours(column, heights, rowHeight) {
  const ideal = sortByNeighbours(column, heights);
  let previous = -rowHeight / 2;
  for (const [position, table] of column.entries()) {
    const highest = previous + rowHeight;
    const lowest = 1 - (column.length - position - 0.5) * rowHeight;
    const height = Math.min(Math.max(ideal.get(table), highest), lowest);
    heights.set(table, height);
    previous = height;
  }
}
