// How the keys move through a grid.

const ROWS_PER_PAGE_KEY = 10;

/** How far a key moves the focus, or nothing if it is not such a key. */
function movementOf(event) {
  if (event.altKey) return undefined;
  const toLastRow = event.ctrlKey || event.metaKey ? Infinity : 0;
  const movements = {
    ArrowUp: { down: -1, right: 0 },
    ArrowDown: { down: 1, right: 0 },
    ArrowLeft: { down: 0, right: -1 },
    ArrowRight: { down: 0, right: 1 },
    PageUp: { down: -ROWS_PER_PAGE_KEY, right: 0 },
    PageDown: { down: ROWS_PER_PAGE_KEY, right: 0 },
    Home: { down: -toLastRow, right: -Infinity },
    End: { down: toLastRow, right: Infinity },
  };
  return movements[event.key];
}

/** The row or the column that is some steps from a drawn one. It may not be drawn itself. */
function stepAlong(axis, position, steps) {
  if (steps === -Infinity) return axis.first;
  if (steps === Infinity) return axis.last;
  const next = position + steps;
  const leavesAtStart = steps < 0 && position >= axis.pinned && next < axis.pinned;
  if (leavesAtStart && axis.before != null) return axis.before;
  if (next >= axis.numbers.length) return axis.after ?? axis.numbers.at(-1);
  return axis.numbers[Math.max(0, next)];
}

/** Whether a step from a position stays there, or ends on a row or a column that needs no drawing. */
function isNearAlong(axis, position, number) {
  return number === axis.numbers[position] || isDrawnInPlace(axis, number);
}
