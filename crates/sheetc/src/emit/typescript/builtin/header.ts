// The header that opens a pack. All numbers are little-endian.

import { xxhash32 } from "./checksum.js";
import { LoadError } from "./error.js";

const MAGIC = "SHEETCPK";
const FORMAT = 1;
const FORMAT_AT = 8;
const CHECKSUM_AT = 12;
/** The checksum covers everything from here to the end of the pack. */
const LENGTH_AT = 16;
const SCHEMA_HASH_AT = 24;
const SHARED_HASH_AT = 32;
const TABLE_COUNT_AT = 40;
export const HEADER_LENGTH = 44;

export interface Header {
  readonly sharedHash: bigint;
  readonly tableCount: number;
}

/** Reads the header of a whole pack, and verifies the pack's length, checksum and schema. */
export function readHeader(view: DataView, schemaHash: bigint): Header {
  checkFormat(view);
  checkLength(view);
  const covered = new DataView(view.buffer, view.byteOffset + LENGTH_AT, view.byteLength - LENGTH_AT);
  if (view.getUint32(CHECKSUM_AT, true) !== xxhash32(covered)) {
    throw new LoadError("Checksum", "the pack is damaged: its checksum does not match");
  }
  const found = view.getBigUint64(SCHEMA_HASH_AT, true);
  if (found !== schemaHash) {
    const hashes = `its schema hash is ${hex(found)}, and this program's is ${hex(schemaHash)}`;
    throw new LoadError("OtherSchema", `the pack was made for other types or another target: ${hashes}`);
  }
  return {
    sharedHash: view.getBigUint64(SHARED_HASH_AT, true),
    tableCount: view.getUint32(TABLE_COUNT_AT, true),
  };
}

function checkFormat(view: DataView): void {
  const start = new Uint8Array(view.buffer, view.byteOffset, Math.min(view.byteLength, MAGIC.length));
  if (String.fromCharCode(...start) !== MAGIC) {
    throw notAPack();
  }
  if (view.byteLength < CHECKSUM_AT) {
    throw truncated(view, HEADER_LENGTH);
  }
  const format = view.getUint32(FORMAT_AT, true);
  if (format === 0) {
    throw notAPack();
  }
  if (format > FORMAT) {
    throw new LoadError("NewerFormat", `the pack has format ${format}, and this program reads format ${FORMAT}`);
  }
}

function checkLength(view: DataView): void {
  if (view.byteLength < HEADER_LENGTH) {
    throw truncated(view, HEADER_LENGTH);
  }
  const expected = view.getBigUint64(LENGTH_AT, true);
  if (view.byteLength < expected) {
    throw truncated(view, expected);
  }
  if (view.byteLength > expected) {
    throw new LoadError("TooLong", `the pack is too long: it has ${view.byteLength} bytes and not ${expected}`);
  }
}

function notAPack(): LoadError {
  return new LoadError("NotAPack", "this is not a sheetc pack");
}

function truncated(view: DataView, expected: number | bigint): LoadError {
  return new LoadError("Truncated", `the pack is cut short: it has ${view.byteLength} bytes of ${expected}`);
}

function hex(hash: bigint): string {
  return hash.toString(16).padStart(16, "0");
}
