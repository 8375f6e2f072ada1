// Writes values as `sheetc export` does. Each function takes only its own type, so a walker that
// compiles shows that the generated types are those of the columns.

import type { Decimal } from "./golden/index.js";

const F32_DIGITS = 9;

export const bool = (value: boolean): string => String(value);
export const number = (value: number): string => String(value);
export const bigint = (value: bigint): string => String(value);
export const text = (value: string): string => JSON.stringify(value);
export const decimal = (value: Pick<Decimal, "millionths">): string => String(value);
export const seconds = (millis: bigint): string => `${millis}e-3`;

/** The fewest digits that read back as the same `f32`. */
export function f32(value: number): string {
  let digits = 1;
  while (digits < F32_DIGITS && Math.fround(Number(value.toPrecision(digits))) !== value) {
    digits++;
  }
  return value.toPrecision(digits);
}

export function option<T>(value: T | undefined, write: (value: T) => string): string {
  return value === undefined ? "null" : write(value);
}

export function list<T>(values: readonly T[], write: (value: T) => string): string {
  return `[${values.map((value) => write(value)).join(", ")}]`;
}

export function object(members: readonly (readonly [string, string])[]): string {
  return `{${members.map(([name, value]) => `${text(name)}: ${value}`).join(", ")}}`;
}

export function map<K, V>(
  entries: ReadonlyMap<K, V>,
  writeKey: (key: K) => string,
  writeValue: (value: V) => string,
): string {
  return object([...entries].map(([key, value]) => [unquoted(writeKey(key)), writeValue(value)]));
}

function unquoted(json: string): string {
  return json.startsWith('"') ? JSON.parse(json) : json;
}
