// Prints some weapons from the sheets in this folder. With sheetc installed: `npm install && npm start`.

import { readFileSync } from "node:fs";
import { Decimal, type Effect, load, Material } from "./catalog/index.js";

function describe(effect: Effect): string {
  switch (effect.$kind) {
    case "Damage":
      return `deals ${effect.amount}`;
    case "Stun":
      return `stuns for ${effect.time} ms`;
  }
}

const catalog = load(readFileSync("catalog/catalog.pack"));

let total = Decimal.ZERO;
for (const weapon of catalog.Weapon.all) {
  console.log(`${weapon.name} of ${weapon.material.name} ${describe(weapon.effect)}`);
  total = total.add(weapon.material.price);
}
console.log(`The materials cost ${total}`);

const ironWeapons = catalog.Material.get(Material.IRON)?.weapons ?? [];
console.log(`Made of iron: ${ironWeapons.map((weapon) => weapon.name).join(", ")}`);
