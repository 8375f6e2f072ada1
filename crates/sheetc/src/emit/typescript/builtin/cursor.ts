// Reads columns of numbers and texts, and never passes the end of the pack.

import { Decimal } from "./decimal.js";
import type { Scalar } from "./description.js";
import { type Fault, malformed, type Place } from "./error.js";
import { HEADER_LENGTH } from "./header.js";
import { isInCalendar, isoDate, isoDateTime, MILLIS_PER_DAY } from "./time.js";

// Node and browsers both have it. It is declared here, so that the typings of neither are needed.
declare const TextDecoder: new (
  label: "utf-8",
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };

/** The rows of a table with no columns take no bytes, so the pack's length cannot limit them. */
const MOST_EMPTY_VALUES = 1 << 21;

export class Cursor {
  /** What is being read, for an error. */
  place: Place = {};
  private at = HEADER_LENGTH;
  private readonly view: DataView;
  private readonly decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

  constructor(view: DataView) {
    this.view = view;
  }

  get isAtEnd(): boolean {
    return this.at === this.view.byteLength;
  }

  fail(fault: Fault): never {
    throw malformed(fault, this.place);
  }

  checkCount(count: number): void {
    if (count > Math.max(this.view.byteLength, MOST_EMPTY_VALUES)) {
      this.fail("tooMany");
    }
  }

  scalars(type: Scalar, count: number): unknown[] {
    const view = this.view;
    switch (type) {
      case "bool":
        return this.each(count, 1, (at) => this.bool(view.getUint8(at)));
      case "i8":
        return this.each(count, 1, (at) => view.getInt8(at));
      case "u8":
        return this.each(count, 1, (at) => view.getUint8(at));
      case "i16":
        return this.each(count, 2, (at) => view.getInt16(at, true));
      case "u16":
        return this.each(count, 2, (at) => view.getUint16(at, true));
      case "i32":
        return this.each(count, 4, (at) => view.getInt32(at, true));
      case "u32":
        return this.words(count);
      case "i64":
        return this.each(count, 8, (at) => view.getBigInt64(at, true));
      case "u64":
      case "Duration":
        return this.each(count, 8, (at) => view.getBigUint64(at, true));
      case "f32":
        return this.each(count, 4, (at) => view.getFloat32(at, true));
      case "f64":
        return this.each(count, 8, (at) => view.getFloat64(at, true));
      case "Decimal":
        return this.each(count, 8, (at) => Decimal.fromMillionths(view.getBigInt64(at, true)));
      case "Date":
        return this.each(count, 4, (at) => isoDate(this.moment(view.getInt32(at, true) * MILLIS_PER_DAY)));
      case "DateTime":
        return this.each(count, 8, (at) => isoDateTime(this.moment(Number(view.getBigInt64(at, true)))));
    }
  }

  words(count: number): number[] {
    return this.each(count, 4, (at) => this.view.getUint32(at, true));
  }

  /** Reads where each text or list ends. */
  spans(count: number): Spans {
    const ends = this.words(count);
    if (ends.some((end, at) => at > 0 && end < (ends[at - 1] ?? 0))) {
      this.fail("bounds");
    }
    return new Spans(ends);
  }

  texts(count: number): string[] {
    const spans = this.spans(count);
    const bytes = new Uint8Array(this.view.buffer, this.view.byteOffset + this.take(spans.total), spans.total);
    const whole = this.decode(bytes);
    // Only in ASCII does a byte's position equal its character's.
    if (whole.length === bytes.length) {
      return spans.map((start, end) => whole.slice(start, end));
    }
    return spans.map((start, end) => this.decode(bytes.subarray(start, end)));
  }

  /** Passes over some bytes, and gives their offset. */
  private take(length: number): number {
    if (length > this.view.byteLength - this.at) {
      this.fail("tooShort");
    }
    this.at += length;
    return this.at - length;
  }

  private each<T>(count: number, width: number, read: (at: number) => T): T[] {
    const start = this.take(count * width);
    const values = new Array<T>(count);
    for (let index = 0; index < count; index++) {
      values[index] = read(start + index * width);
    }
    return values;
  }

  private bool(byte: number): boolean {
    return byte <= 1 ? byte === 1 : this.fail("bool");
  }

  private moment(millis: number): number {
    return isInCalendar(millis) ? millis : this.fail("date");
  }

  private decode(bytes: Uint8Array): string {
    try {
      return this.decoder.decode(bytes);
    } catch {
      return this.fail("utf8");
    }
  }
}

/** Runs of elements that lie end to end. */
export class Spans {
  private readonly ends: readonly number[];

  constructor(ends: readonly number[]) {
    this.ends = ends;
  }

  get total(): number {
    return this.ends[this.ends.length - 1] ?? 0;
  }

  map<T>(make: (start: number, end: number) => T): T[] {
    let start = 0;
    return this.ends.map((end) => {
      const made = make(start, end);
      start = end;
      return made;
    });
  }
}
