// Finds rows by the values of some of their properties.

import { EMPTY, KeyMap, type Properties } from "./collections.js";

export type Finder<Found> = (...key: unknown[]) => Found;

/** Leaves out a row that has an empty `Option` in its key. */
function eachKey(
  rows: readonly Properties[],
  by: readonly string[],
  visit: (key: unknown[], row: Properties) => void,
): void {
  for (const row of rows) {
    const key = by.map((property) => row[property]);
    if (!key.includes(undefined)) {
      visit(key, row);
    }
  }
}

// A finder ignores further arguments, so that `ids.map(table.get)` works.

export function rowFinder(
  rows: readonly Properties[],
  by: readonly string[],
  refuseDuplicate: (row: Properties) => never,
): Finder<Properties | undefined> {
  const index = new KeyMap<Properties>();
  eachKey(rows, by, (key, row) => {
    if (index.get(key) !== undefined) {
      refuseDuplicate(row);
    }
    index.set(key, row);
  });
  return (...key) => index.get(key.slice(0, by.length));
}

export function groupFinder(rows: readonly Properties[], by: readonly string[]): Finder<readonly Properties[]> {
  const index = new KeyMap<Properties[]>();
  const groups: Properties[][] = [];
  eachKey(rows, by, (key, row) => {
    const group = index.get(key);
    if (group === undefined) {
      const started = [row];
      groups.push(started);
      index.set(key, started);
    } else {
      group.push(row);
    }
  });
  groups.forEach(Object.freeze);
  return (...key) => index.get(key.slice(0, by.length)) ?? EMPTY;
}
