// The types that every catalog uses.

export { Decimal } from "./decimal.js";
export { type Enumeration, enumeration } from "./enumeration.js";
export { LoadError, type LoadErrorKind } from "./error.js";
export type { IsoDate, IsoDateTime, Milliseconds } from "./time.js";
