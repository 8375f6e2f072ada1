// What the generated types must allow and refuse. It is compiled, and never run.

import type { Catalog, Effect, Kind, shop } from "./golden/index.js";
import type { Catalog as Names } from "./names/catalog.js";

export function allowed(catalog: Catalog, item: shop.Item, effect: Effect): unknown[] {
  const price: number = item.price;
  const code: bigint | undefined = item.$table === "shop.Token" ? undefined : item.code;
  const rating: readonly [number, number] | undefined = catalog.shop.Weapon.get("axe")?.rating;
  const amount: number = effect.$kind === "Damage" ? effect.amount : 0;
  return [price, code, rating, amount];
}

export function refused(catalog: Catalog, names: Names, weapon: shop.Weapon, effect: Effect): unknown[] {
  // @ts-expect-error A row is read-only.
  weapon.price = 1;
  // @ts-expect-error So is a list.
  weapon.bonuses.pop();
  // @ts-expect-error So is a map.
  weapon.cost.clear();
  // @ts-expect-error An enum has only its variants.
  const kind: Kind = "Silver";
  // @ts-expect-error A row of one table is not a row of another.
  const token: shop.Token = weapon;
  return [
    kind,
    token,
    // @ts-expect-error Only one variant has the field.
    effect.amount,
    // @ts-expect-error The key has two parts.
    catalog.Map.get("north"),
    // @ts-expect-error The target does not receive the column.
    catalog.Map.get("north", 1)?.secretRate,
    // @ts-expect-error No table has the language.
    names.Catalog.get("hit")?.inLanguage("fr"),
  ];
}
