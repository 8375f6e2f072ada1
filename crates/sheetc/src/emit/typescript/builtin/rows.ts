// The rows of a pack. All exist before any column is read, so a reference can lead to any of them.

import { EMPTY, KeyMap, type Properties } from "./collections.js";
import type { Backref, Group, Languages, Table } from "./description.js";
import { malformed, type Place } from "./error.js";
import { type Finder, groupFinder } from "./indexes.js";

/** A `Rows` value. It stays empty until the column that it is grouped by has been read. */
interface PendingGroup {
  readonly group: Group;
  readonly first: Properties;
  readonly place: Place;
  readonly rows: Properties[];
}

export class Rows {
  private readonly byTable = new Map<string, readonly Properties[]>();
  private readonly groupsByFirstRow = new KeyMap<PendingGroup>();
  private readonly groups: PendingGroup[] = [];

  /** Makes a table's rows, with no values yet. */
  create(table: Table, count: number): void {
    const blank = blankRow(table);
    this.byTable.set(table.path, Object.freeze(Array.from({ length: count }, () => ({ ...blank }))));
  }

  /** Gives an abstract table the rows of its members. */
  gather(path: string, members: readonly string[]): void {
    this.byTable.set(path, Object.freeze(this.ofAll(members)));
  }

  of(table: string): readonly Properties[] {
    return this.byTable.get(table) ?? EMPTY;
  }

  ofAll(tables: readonly string[]): readonly Properties[] {
    const [only] = tables;
    return only !== undefined && tables.length === 1 ? this.of(only) : tables.flatMap((it) => this.of(it));
  }

  /** The list that `fillGroups` fills with the group that starts at a row. */
  group(group: Group, first: Properties, place: Place): readonly Properties[] {
    const key = [group.rows, group.by, first];
    let pending = this.groupsByFirstRow.get(key);
    if (pending === undefined) {
      pending = { group, first, place, rows: [] };
      this.groupsByFirstRow.set(key, pending);
      this.groups.push(pending);
    }
    return pending.rows;
  }

  fillGroups(): void {
    const finders = new KeyMap<Finder<readonly Properties[]>>();
    for (const { group, first, place, rows } of this.groups) {
      const find = finders.get([group.rows, group.by]) ?? groupFinder(this.of(group.rows), [group.by]);
      finders.set([group.rows, group.by], find);
      const found = find(first[group.by]);
      if (found[0] !== first) {
        throw malformed("group", place);
      }
      found.forEach((row) => rows.push(row));
      Object.freeze(rows);
    }
  }

  fillBackrefs(tables: readonly Table[]): void {
    // One walk down a column serves all the tables that it refers to.
    const byColumn = new KeyMap<{ readonly referrers: Map<Properties, Properties[]> }>();
    for (const table of tables) {
      for (const backref of table.backrefs ?? []) {
        const column = [backref.table, backref.through];
        const found = byColumn.get(column) ?? { referrers: this.referrers(backref) };
        byColumn.set(column, found);
        for (const row of this.of(table.path)) {
          row[backref.property] = Object.freeze(found.referrers.get(row) ?? EMPTY);
        }
      }
    }
  }

  private referrers(backref: Backref): Map<Properties, Properties[]> {
    const byRow = new Map<Properties, Properties[]>();
    for (const referrer of this.of(backref.table)) {
      eachReferredRow(referrer[backref.through], (row) => {
        const referrers = byRow.get(row) ?? [];
        byRow.set(row, referrers);
        // A row that refers to another twice is listed once.
        if (referrers[referrers.length - 1] !== referrer) {
          referrers.push(referrer);
        }
      });
    }
    return byRow;
  }
}

/** It has every property, so that its copies share one shape, which engines read fastest. */
function blankRow(table: Table): Properties {
  const entries: [string, unknown][] = [["$table", table.path]];
  for (const [property] of table.columns ?? []) {
    entries.push([property, undefined]);
  }
  for (const { property } of table.backrefs ?? []) {
    entries.push([property, EMPTY]);
  }
  if (table.languages !== undefined) {
    entries.push(["inLanguage", translator(table.languages)]);
  }
  return Object.fromEntries(entries);
}

function translator({ source, translations }: Languages): (this: Properties, language: string) => unknown {
  const properties = new Map(translations);
  return function (language) {
    return this[properties.get(language) ?? source] || this[source] || "";
  };
}

function eachReferredRow(value: unknown, visit: (row: Properties) => void): void {
  if (typeof value !== "object" || value === null) {
    return;
  }
  if ("$table" in value) {
    visit(value);
    return;
  }
  for (const part of value instanceof Map ? value : Object.values(value)) {
    eachReferredRow(part, visit);
  }
}
