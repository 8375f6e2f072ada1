// What a program can ask about an enum. Its values are the names of its variants.

export interface Enumeration<Name extends string, Num extends number | bigint = number> {
  /** The variants, in their declared order. */
  readonly all: readonly Name[];
  /** A variant's declared number, or else its position. */
  number(variant: Name): Num;
  /** The variant that has a number. */
  fromNumber(number: Num): Name | undefined;
  /** The variant that has a name or an alias. */
  parse(text: string): Name | undefined;
}

export function enumeration<Name extends string, Num extends number | bigint = number>(
  variants: readonly (readonly [name: Name, number: Num, ...aliases: string[]])[],
): Enumeration<Name, Num> {
  const numbers = new Map<Name, Num>();
  const byNumber = new Map<Num, Name>();
  const bySpelling = new Map<string, Name>();
  for (const [name, number, ...aliases] of variants) {
    numbers.set(name, number);
    byNumber.set(number, name);
    for (const spelling of [name, ...aliases]) {
      bySpelling.set(spelling, name);
    }
  }
  return Object.freeze({
    all: Object.freeze([...numbers.keys()]),
    number: (variant: Name) => numbers.get(variant) as Num,
    fromNumber: (number: Num) => byNumber.get(number),
    parse: (text: string) => bySpelling.get(text),
  });
}
