// The terms in which `schema.ts` tells the loader what a pack holds.

export type Integer = `${"i" | "u"}${8 | 16 | 32 | 64}`;
export type Scalar = Integer | "bool" | "f32" | "f64" | "Decimal" | "Date" | "DateTime" | "Duration";

export type Type =
  | Scalar
  | "String"
  | Enum
  | { readonly flags: Enum }
  | { readonly option: Type }
  | { readonly list: Type }
  | { readonly array: Type; readonly length: number }
  | { readonly key: Type; readonly value: Type }
  | { readonly struct: readonly Field[] }
  | { readonly union: readonly Variant[] }
  | { readonly choice: readonly Case[] }
  /** A row of any of these tables. */
  | { readonly ref: readonly string[] }
  | Group;

export interface Enum {
  readonly enum: readonly string[];
}

/** The rows of a table that share a value of one property. */
export interface Group {
  readonly rows: string;
  readonly by: string;
}

/** It has a name only if that in the project file is not its property. */
export type Field = readonly [property: string, type: Type, name?: string];
export type Variant = readonly [name: string, fields: readonly Field[]];
export type Case = readonly [name: string, value?: Type];

export interface Lookup {
  readonly method: string;
  readonly by: readonly string[];
  readonly unique?: true;
}

export interface Backref {
  readonly property: string;
  readonly table: string;
  /** The property of that table's rows that holds the references. */
  readonly through: string;
}

export interface Languages {
  readonly source: string;
  readonly translations: readonly (readonly [code: string, property: string])[];
}

export interface Table {
  /** Its name in exports, by which types refer to it. */
  readonly path: string;
  /** The properties that lead to it from the catalog. */
  readonly at: readonly [table: string] | readonly [module: string, table: string];
  readonly singleton?: true;
  /** Only an abstract table has them: the tables that hold its rows. */
  readonly members?: readonly string[];
  readonly columns?: readonly Field[];
  readonly lookups?: readonly Lookup[];
  readonly backrefs?: readonly Backref[];
  readonly languages?: Languages;
}

export interface Schema {
  readonly hash: bigint;
  /** The tables of a pack in its order, and then the abstract ones. */
  readonly tables: readonly Table[];
}
