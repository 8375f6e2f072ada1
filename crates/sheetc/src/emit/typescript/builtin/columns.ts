// Reads a column of any type, and refuses any value that sheetc never writes.

import { EMPTY, FrozenMap, type Properties } from "./collections.js";
import type { Cursor } from "./cursor.js";
import type { Case, Field, Group, Type, Variant } from "./description.js";
import type { Rows } from "./rows.js";

/** The ordinal of a group that has no row. */
const NO_ROW = 0xffffffff;

export class ColumnReader {
  private readonly cursor: Cursor;
  private readonly rows: Rows;

  constructor(cursor: Cursor, rows: Rows) {
    this.cursor = cursor;
    this.rows = rows;
  }

  /** Reads a column into one property of each of some objects. */
  fill(objects: readonly Properties[], [property, type]: Field): void {
    const values = this.read(type, objects.length);
    objects.forEach((object, at) => {
      object[property] = values[at];
    });
  }

  private read(type: Type, count: number): unknown[] {
    this.cursor.checkCount(count);
    if (type === "String") return this.cursor.texts(count);
    if (typeof type === "string") return this.cursor.scalars(type, count);
    if ("enum" in type) return this.variants(type.enum, count);
    if ("flags" in type) return this.flags(type.flags.enum, count);
    if ("option" in type) return this.options(type.option, count);
    if ("list" in type) return this.lists(type.list, count);
    if ("array" in type) return this.arrays(type.array, type.length, count);
    if ("key" in type) return this.maps(type.key, type.value, count);
    if ("struct" in type) return this.structs(type.struct, count);
    if ("union" in type) return this.unions(type.union, count);
    if ("choice" in type) return this.unions(type.choice.map(asVariant), count);
    if ("ref" in type) return this.references(type.ref, count);
    return this.groups(type, count);
  }

  private variants<T>(all: readonly T[], count: number): T[] {
    return this.cursor.words(count).map((at) => all[at] ?? this.cursor.fail("variant"));
  }

  private flags(names: readonly string[], count: number): unknown[] {
    const spans = this.cursor.spans(count);
    this.cursor.checkCount(spans.total);
    const positions = this.cursor.words(spans.total);
    const flags = positions.map((at) => names[at] ?? this.cursor.fail("variant"));
    return spans.map((start, end) =>
      isRising(positions.slice(start, end)) ? list(flags, start, end) : this.cursor.fail("flags"),
    );
  }

  private options(type: Type, count: number): unknown[] {
    const spans = this.cursor.spans(count);
    const values = this.read(type, spans.total);
    return spans.map((start, end) => {
      if (end - start > 1) {
        this.cursor.fail("option");
      }
      return start === end ? undefined : values[start];
    });
  }

  private lists(type: Type, count: number): unknown[] {
    const spans = this.cursor.spans(count);
    const elements = this.read(type, spans.total);
    return spans.map((start, end) => list(elements, start, end));
  }

  private arrays(type: Type, length: number, count: number): unknown[] {
    const elements = this.read(type, count * length);
    return Array.from({ length: count }, (_, at) => list(elements, at * length, (at + 1) * length));
  }

  private maps(keyType: Type, valueType: Type, count: number): unknown[] {
    const spans = this.cursor.spans(count);
    const keys = this.read(keyType, spans.total);
    const values = this.read(valueType, spans.total);
    return spans.map((start, end) => new FrozenMap(keys.slice(start, end), values.slice(start, end)));
  }

  private structs(fields: readonly Field[], count: number): unknown[] {
    const structs = Array.from({ length: count }, (): Properties => ({}));
    this.complete(structs, fields);
    return structs;
  }

  private unions(variants: readonly Variant[], count: number): unknown[] {
    const arms = variants.map(([name, fields]) => ({ name, fields, values: [] as Properties[] }));
    const values = this.variants(arms, count).map((arm) => {
      const value = { $kind: arm.name };
      arm.values.push(value);
      return value;
    });
    for (const arm of arms) {
      this.complete(arm.values, arm.fields);
    }
    return values;
  }

  private complete(objects: readonly Properties[], fields: readonly Field[]): void {
    for (const field of fields) {
      this.fill(objects, field);
    }
    objects.forEach(Object.freeze);
  }

  private references(tables: readonly string[], count: number): unknown[] {
    const rows = this.rows.ofAll(tables);
    return this.cursor.words(count).map((ordinal) => rows[ordinal] ?? this.cursor.fail("row"));
  }

  private groups(group: Group, count: number): unknown[] {
    const rows = this.rows.of(group.rows);
    return this.cursor.words(count).map((ordinal) => {
      if (ordinal === NO_ROW) {
        return EMPTY;
      }
      return this.rows.group(group, rows[ordinal] ?? this.cursor.fail("row"), this.cursor.place);
    });
  }
}

function asVariant([name, type]: Case): Variant {
  return [name, type === undefined ? [] : [["value", type]]];
}

function list(elements: readonly unknown[], start: number, end: number): readonly unknown[] {
  return start === end ? EMPTY : Object.freeze(elements.slice(start, end));
}

function isRising(numbers: readonly number[]): boolean {
  return numbers.every((number, at) => number > (numbers[at - 1] ?? -1));
}
