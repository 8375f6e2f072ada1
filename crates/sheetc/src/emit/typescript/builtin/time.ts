// Dates and times. They have no time zone, so they are texts and not JavaScript's `Date`.

/** A day, such as `2026-03-04`. Such texts sort by time. */
export type IsoDate = string;

/** A moment, such as `2026-03-04T15:30:00` or `2026-03-04T15:30:00.500`. Such texts sort by time. */
export type IsoDateTime = string;

/** A `Duration`. It has 64 bits, which a `number` cannot hold. */
export type Milliseconds = bigint;

export const MILLIS_PER_DAY = 86_400_000;

const FIRST_MOMENT = Date.parse("0001-01-01T00:00:00.000Z");
const LAST_MOMENT = Date.parse("9999-12-31T23:59:59.999Z");

/** Whether some milliseconds since 1970 lie in the years 1 to 9999. */
export function isInCalendar(millis: number): boolean {
  return FIRST_MOMENT <= millis && millis <= LAST_MOMENT;
}

export function isoDate(millis: number): IsoDate {
  return new Date(millis).toISOString().slice(0, "YYYY-MM-DD".length);
}

export function isoDateTime(millis: number): IsoDateTime {
  return new Date(millis).toISOString().replace(/(\.000)?Z$/, "");
}
