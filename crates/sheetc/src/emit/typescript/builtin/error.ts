// Why a pack is refused.

export type LoadErrorKind =
  | "NotAPack"
  | "NewerFormat"
  | "Truncated"
  | "TooLong"
  | "Checksum"
  | "OtherSchema"
  | "Malformed";

/** Where a malformed pack has its fault. */
export interface Place {
  readonly table?: string;
  readonly column?: string;
}

/** Why a pack was not loaded. Its `message` gives the reason. */
export class LoadError extends Error {
  override readonly name = "LoadError";
  readonly kind: LoadErrorKind;
  /** The table of a malformed pack that has the fault, if one does. */
  readonly table: string | undefined;
  /** The column that has it, if one does. */
  readonly column: string | undefined;

  constructor(kind: LoadErrorKind, message: string, place: Place = {}) {
    super(message);
    this.kind = kind;
    this.table = place.table;
    this.column = place.column;
  }
}

const FAULTS = {
  tableCount: "the number of tables is wrong",
  singleton: "a singleton does not have exactly one row",
  tooShort: "the values run past the end of the pack",
  tooMany: "there are too many values",
  leftOver: "bytes are left after the last table",
  bool: "a bool is neither 0 nor 1",
  date: "a date is outside the years 1 to 9999",
  bounds: "a text or a list ends before it starts",
  utf8: "a text is not UTF-8",
  variant: "a variant does not exist",
  option: "an option holds several values",
  flags: "flags are repeated or out of order",
  row: "a reference names no row",
  group: "a reference names no group of rows",
  duplicate: "two rows have a value that must be unique",
} as const;

export type Fault = keyof typeof FAULTS;

/** The error for a pack whose checksum holds, but which has something that sheetc never writes. */
export function malformed(fault: Fault, place: Place = {}): LoadError {
  const table = place.table === undefined ? "" : ` in table \`${place.table}\``;
  const column = place.column === undefined ? "" : `, column \`${place.column}\``;
  const message = `the pack is malformed${table}${column}: ${FAULTS[fault]}`;
  return new LoadError("Malformed", message, place);
}
