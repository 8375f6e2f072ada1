// An exact number with six decimal places.

const PLACES = 6;
const SCALE = 1_000_000n;
const NOTATION = /^([+-]?\d+)(?:\.(\d{1,6}))?$/;

/**
 * An exact number with six decimal places, which computes as the Rust catalog's `Decimal` does.
 * A result outside 64 bits of millionths, or a division by zero, throws a `RangeError`.
 */
export class Decimal {
  static readonly ZERO: Decimal = new Decimal(0n);
  static readonly ONE: Decimal = new Decimal(SCALE);

  /** The number times one million. */
  readonly millionths: bigint;

  private constructor(millionths: bigint) {
    if (BigInt.asIntN(64, millionths) !== millionths) {
      throw new RangeError("Decimal overflowed");
    }
    this.millionths = millionths;
    Object.freeze(this);
  }

  static fromMillionths(millionths: bigint): Decimal {
    return new Decimal(millionths);
  }

  /** Takes an integer, or a text such as `"-1.25"`. Anything else throws a `RangeError`. */
  static from(value: bigint | number | string): Decimal {
    if (typeof value !== "string") {
      return new Decimal(BigInt(value) * SCALE);
    }
    const [, whole, fraction = ""] = NOTATION.exec(value) ?? [];
    if (whole === undefined) {
      throw new RangeError(`${JSON.stringify(value)} is not a number with at most six places`);
    }
    return new Decimal(BigInt(whole + fraction.padEnd(PLACES, "0")));
  }

  add(other: Decimal): Decimal {
    return new Decimal(this.millionths + other.millionths);
  }

  sub(other: Decimal): Decimal {
    return new Decimal(this.millionths - other.millionths);
  }

  /** The product, to six places, with halves rounded away from zero. */
  mul(other: Decimal): Decimal {
    return new Decimal(divideRounding(this.millionths * other.millionths, SCALE));
  }

  /** The quotient, to six places, with halves rounded away from zero. */
  div(other: Decimal): Decimal {
    return new Decimal(divideRounding(this.millionths * SCALE, other.millionths));
  }

  neg(): Decimal {
    return new Decimal(-this.millionths);
  }

  /** The greatest integer that is not above the number. */
  floor(): bigint {
    return this.millionths / SCALE - (this.millionths % SCALE < 0n ? 1n : 0n);
  }

  /** The least integer that is not below the number. */
  ceil(): bigint {
    return this.millionths / SCALE + (this.millionths % SCALE > 0n ? 1n : 0n);
  }

  /** The nearest integer, with halves rounded away from zero. */
  round(): bigint {
    return divideRounding(this.millionths, SCALE);
  }

  equals(other: Decimal): boolean {
    return this.millionths === other.millionths;
  }

  /** Negative if this number is the smaller, as `Array.prototype.sort` wants it. */
  compare(other: Decimal): number {
    return Math.sign(Number(this.millionths - other.millionths));
  }

  /** The nearest `number`. */
  toNumber(): number {
    return Number(this.toString());
  }

  /** Every digit, with no trailing zero. */
  toString(): string {
    const size = abs(this.millionths);
    const sign = this.millionths < 0n ? "-" : "";
    const fraction = String(size % SCALE).padStart(PLACES, "0");
    return `${sign}${size / SCALE}.${fraction}`.replace(/\.?0*$/, "");
  }

  /** A text, because most readers of JSON would round a number. */
  toJSON(): string {
    return this.toString();
  }

  /** Makes `a < b` throw, which TypeScript allows and which would otherwise compare texts. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "number") {
      throw new TypeError("a Decimal is not a number; use `compare` or `toNumber`");
    }
    return this.toString();
  }
}

function abs(value: bigint): bigint {
  return value < 0n ? -value : value;
}

function divideRounding(top: bigint, bottom: bigint): bigint {
  const size = (abs(top) + abs(bottom) / 2n) / abs(bottom);
  return top < 0n === bottom < 0n ? size : -size;
}
