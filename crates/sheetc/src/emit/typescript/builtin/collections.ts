// Collections whose keys are compared by value.

import { Decimal } from "./decimal.js";

/** A row, a struct or a union's value, while the loader fills it. */
export type Properties = Record<string, unknown>;

/** Every empty list is this one. */
export const EMPTY: readonly never[] = Object.freeze([]);

/** A `Decimal` is the only key that `===` does not compare. */
function comparable(key: unknown): unknown {
  return key instanceof Decimal ? key.millionths : key;
}

/** A `Map` that cannot be changed, and that finds a `Decimal` key by its value. */
export class FrozenMap<K, V> extends Map<K, V> {
  constructor(keys: readonly K[], values: readonly V[]) {
    super();
    keys.forEach((key, at) => super.set(key, values[at] as V));
    Object.freeze(this);
  }

  override get(key: K): V | undefined {
    return super.get(ownKey(this, key));
  }

  override has(key: K): boolean {
    return super.has(ownKey(this, key));
  }

  override set(): never {
    return refuseChange();
  }

  override delete(): never {
    return refuseChange();
  }

  override clear(): never {
    return refuseChange();
  }
}

function ownKey<K>(map: ReadonlyMap<K, unknown>, key: K): K {
  if (!(key instanceof Decimal)) {
    return key;
  }
  return [...map.keys()].find((own) => comparable(own) === key.millionths) ?? key;
}

function refuseChange(): never {
  throw new TypeError("a catalog cannot be changed");
}

type Level = Map<unknown, unknown>;

/** Values by keys that all have the same number of parts. It has a level of maps for each part. */
export class KeyMap<V> {
  private readonly root: Level = new Map();

  get(key: readonly unknown[]): V | undefined {
    let found: unknown = this.root;
    for (const part of key) {
      found = found instanceof Map ? found.get(comparable(part)) : undefined;
    }
    return found instanceof Map ? undefined : (found as V | undefined);
  }

  set(key: readonly unknown[], value: V): void {
    let level = this.root;
    for (let at = 0; at < key.length - 1; at++) {
      const part = comparable(key[at]);
      if (!level.has(part)) {
        level.set(part, new Map());
      }
      level = level.get(part) as Level;
    }
    level.set(comparable(key[key.length - 1]), value);
  }
}
