// Turns a pack into a catalog. It hands out nothing until the whole pack has been checked.

import type { Properties } from "./collections.js";
import { ColumnReader } from "./columns.js";
import { Cursor } from "./cursor.js";
import type { Field, Lookup, Schema, Table } from "./description.js";
import { malformed } from "./error.js";
import { readHeader } from "./header.js";
import { groupFinder, rowFinder } from "./indexes.js";
import { Rows } from "./rows.js";

/** The result has the type that was generated together with the schema. */
export function loadCatalog(schema: Schema, pack: Uint8Array | ArrayBuffer): unknown {
  const view = ArrayBuffer.isView(pack)
    ? new DataView(pack.buffer, pack.byteOffset, pack.byteLength)
    : new DataView(pack);
  const header = readHeader(view, schema.hash);
  const stored = schema.tables.filter((table) => table.members === undefined);
  if (header.tableCount !== stored.length) {
    throw malformed("tableCount");
  }
  const cursor = new Cursor(view);
  const rows = createRows(cursor, stored);
  for (const { path, members } of schema.tables) {
    if (members !== undefined) {
      rows.gather(path, members);
    }
  }
  readColumns(cursor, stored, rows);
  rows.fillGroups();
  rows.fillBackrefs(stored);
  for (const table of stored) {
    rows.of(table.path).forEach(Object.freeze);
  }
  return Object.freeze({ sharedHash: header.sharedHash, ...tablesByName(schema, rows) });
}

function createRows(cursor: Cursor, tables: readonly Table[]): Rows {
  const counts = cursor.words(tables.length);
  const rows = new Rows();
  let rowsWithBytes = 0;
  tables.forEach((table, at) => {
    const count = counts[at] ?? 0;
    cursor.place = { table: table.path };
    if (table.singleton && count !== 1) {
      cursor.fail("singleton");
    }
    // A row with a column takes a byte or more, so these counts together cannot pass the pack's length.
    rowsWithBytes += table.columns === undefined ? 0 : count;
    cursor.checkCount(Math.max(count, rowsWithBytes));
    rows.create(table, count);
  });
  return rows;
}

function readColumns(cursor: Cursor, tables: readonly Table[], rows: Rows): void {
  const reader = new ColumnReader(cursor, rows);
  for (const table of tables) {
    for (const column of table.columns ?? []) {
      cursor.place = { table: table.path, column: columnName(column) };
      reader.fill(rows.of(table.path), column);
    }
  }
  if (!cursor.isAtEnd) {
    throw malformed("leftOver");
  }
}

function tablesByName(schema: Schema, rows: Rows): Properties {
  const root = new Map<string, unknown>();
  const modules = new Map<string, Properties>();
  for (const table of schema.tables) {
    const value = tableValue(schema, table, rows.of(table.path));
    const [first, second] = table.at;
    if (second === undefined) {
      root.set(first, value);
    } else {
      const module = modules.get(first) ?? {};
      module[second] = value;
      modules.set(first, module);
    }
  }
  modules.forEach((module) => Object.freeze(module));
  return Object.fromEntries([...root, ...modules]);
}

function tableValue(schema: Schema, table: Table, all: readonly Properties[]): unknown {
  if (table.singleton) {
    return all[0];
  }
  const value: Properties = { all };
  for (const lookup of table.lookups ?? []) {
    value[lookup.method] = lookup.unique
      ? rowFinder(all, lookup.by, (row) => refuseDuplicate(schema, lookup, row))
      : groupFinder(all, lookup.by);
  }
  return Object.freeze(value);
}

function refuseDuplicate(schema: Schema, lookup: Lookup, row: Properties): never {
  const table = schema.tables.find(({ path }) => path === row["$table"]);
  const column = table?.columns?.find(([property]) => property === lookup.by[0]);
  throw malformed("duplicate", table && column ? { table: table.path, column: columnName(column) } : {});
}

function columnName([property, , name]: Field): string {
  return name ?? property;
}
