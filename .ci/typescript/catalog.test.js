// Runs the compiled catalogs. Start it with ./run.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { xxhash32 } from "./dist/golden/builtin/checksum.js";
import * as golden from "./dist/golden/index.js";
import * as names from "./dist/names/index.js";
import { walk as walkGolden } from "./dist/walk-golden.js";

const { Decimal, LoadError } = golden;
const FORMAT_AT = 8;
const CHECKSUM_AT = 12;
const LENGTH_AT = 16;
const TABLE_COUNT_AT = 40;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|(-?)(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?/gi;

const packOf = (name) => fs.readFileSync(`${name}/catalog.pack`);
const ids = (rows) => rows.map((row) => row.id);

/** Parses JSON, with each number as its significant digits and exponent, so that none is rounded. */
function exactValues(json) {
  const exact = json.replace(STRING_OR_NUMBER, (token, sign, whole, fraction = "", exponent = "0") => {
    if (whole === undefined) return token;
    const digits = (whole + fraction).replace(/0+$/, "");
    const power = Number(exponent) + whole.length - digits.length;
    return JSON.stringify({ number: digits === "" ? "0" : `${sign}${BigInt(digits)}e${power}` });
  });
  return JSON.parse(exact);
}

/** Makes a pack's length and checksum true of its bytes. */
function sealed(pack) {
  pack.writeBigUInt64LE(BigInt(pack.length), LENGTH_AT);
  pack.writeUInt32LE(xxhash32(new DataView(pack.buffer, pack.byteOffset + LENGTH_AT, pack.length - LENGTH_AT)), CHECKSUM_AT);
  return pack;
}

function withByte(pack, at, byte) {
  const changed = Buffer.from(pack);
  changed[at] = byte;
  return changed;
}

for (const name of ["golden", "systems", "names"]) {
  const { load } = await import(`./dist/${name}/index.js`);
  const { schema } = await import(`./dist/${name}/schema.js`);
  const { walk } = await import(`./dist/walk-${name}.js`);

  test(`${name}: the typed API gives what export prints`, () => {
    const exported = exactValues(fs.readFileSync(`projects/${name}/export.json`, "utf8"));
    const walked = exactValues(walk(load(packOf(name))));
    assert.deepEqual(Object.keys(walked).sort(), Object.keys(exported).sort());
    for (const table of Object.keys(exported)) {
      assert.deepEqual(walked[table], exported[table]);
    }
    assert.deepEqual(fs.readFileSync(`projects/${name}/web.pack`), packOf(name));
  });

  test(`${name}: every lookup finds what a search finds`, () => {
    const catalog = load(packOf(name));
    const isSame = (a, b) => a === b || (a?.millionths !== undefined && a.equals(b));
    for (const { at, lookups = [] } of schema.tables) {
      const table = at.reduce((parent, step) => parent[step], catalog);
      for (const { method, by, unique } of lookups) {
        for (const row of table.all) {
          const key = by.map((property) => row[property]);
          const matches = table.all.filter((other) => by.every((it, at) => key[at] !== undefined && isSame(key[at], other[it])));
          const found = table[method](...key);
          const positions = (rows) => rows.map((it) => table.all.indexOf(it));
          assert.deepEqual(positions(unique ? [found].filter(Boolean) : found), positions(matches));
        }
      }
    }
  });
}

test("references, groups and back references lead to the rows themselves", () => {
  const catalog = golden.load(packOf("golden"));
  const axe = catalog.shop.Item.get(golden.shop.Weapon.AXE);
  const [first, , third, fourth] = catalog.Reward.all;
  assert.equal(catalog.shop.Armor.get("mail").twin, axe);
  assert.equal(catalog.shop.Gear.byCode(2n ** 64n - 1n), axe);
  assert.equal(axe.cost.get(catalog.마을.재료.get("wood")).toString(), "0.5");
  assert.deepEqual(catalog.Map.get("north", 1).rewards, [first, third, fourth]);
  assert.deepEqual(axe.rewards, [first]);
  assert.deepEqual(ids(catalog.shop.Armor.get("mail").spells), ["bolt"]);
  assert.deepEqual(ids(catalog.shop.Item.all), ["axe", "2-hander", "mail", "type"]);
  assert.deepEqual(ids(["mail", "axe"].map(catalog.shop.Item.get)), ["mail", "axe"]);
  assert.equal(catalog.Map.get("north", 3), undefined);
  assert.deepEqual(catalog.Reward.byGroupAndKind(9, "Gold"), []);
});

test("an enum has its variants, numbers and aliases", () => {
  assert.deepEqual(golden.Kind.all, ["Gear", "Gold", "Nothing"]);
  assert.equal(golden.Kind.number("Gold"), 5);
  assert.equal(golden.Kind.fromNumber(-1), "Nothing");
  assert.equal(golden.shop.Element.parse("불"), "Fire");
  assert.equal(golden.Kind.parse("constructor"), undefined);
  assert.equal(names.ReadonlyMap.number("constructor"), 9007199254740993n);
});

test("overlays, languages and keys that are decimals work", () => {
  const catalog = names.load(packOf("names"));
  const half = catalog.default_.Rate.get(names.Decimal.from("0.5"));
  assert.equal(catalog.Object.get("__proto__").__proto___, 500);
  assert.equal(catalog.Catalog.get("hit").inLanguage("ko"), "공격");
  assert.equal(catalog.Catalog.get("flee").inLanguage("ko"), "Run");
  assert.equal(half.names.get(names.Decimal.from("0.25")), "quarter");
  assert.deepEqual(ids(half.texts), ["hit"]);
});

test("nothing in a catalog can be changed, and each load gives another", () => {
  const pack = packOf("golden");
  const catalog = golden.load(pack);
  const reached = new Set([catalog]);
  for (const value of reached) {
    assert.ok(Object.isFrozen(value));
    const parts = value instanceof Map ? [...value].flat() : Object.values(value);
    parts.filter((part) => typeof part === "object").forEach((part) => reached.add(part));
  }
  assert.throws(() => catalog.shop.Weapon.get("axe").cost.clear(), TypeError);
  assert.notEqual(golden.load(new Uint8Array(pack).buffer).Result, catalog.Result);
  assert.equal(golden.SCHEMA_HASH, pack.readBigUInt64LE(24));
  assert.equal(catalog.sharedHash, pack.readBigUInt64LE(32));
});

test("a pack is refused with its reason", () => {
  const pack = packOf("golden");
  const refuses = (bytes, error) => assert.throws(() => golden.load(bytes), error);
  refuses(Buffer.from("{}"), { kind: "NotAPack" });
  refuses(withByte(pack, FORMAT_AT, 2), { kind: "NewerFormat" });
  refuses(Buffer.concat([pack, Buffer.of(0)]), { kind: "TooLong" });
  refuses(withByte(pack, pack.length - 1, 0), { kind: "Checksum" });
  refuses(packOf("names"), { kind: "OtherSchema", message: /made for other types or another target/ });
  refuses(sealed(Buffer.concat([pack, Buffer.of(0)])), { kind: "Malformed", message: /bytes are left/ });
  refuses(sealed(withByte(pack, pack.indexOf("wood"), 0xff)), {
    message: "the pack is malformed in table `마을.재료`, column `이름`: a text is not UTF-8",
  });
  for (let length = FORMAT_AT; length < pack.length; length++) {
    refuses(pack.subarray(0, length), { kind: "Truncated" });
  }
});

test("a pack with any byte changed is refused, or can be read whole", () => {
  const pack = packOf("golden");
  const reasons = new Set();
  for (let at = TABLE_COUNT_AT; at < pack.length; at++) {
    for (const byte of [0, 1, 2, 0xff]) {
      try {
        walkGolden(golden.load(sealed(withByte(pack, at, byte))));
      } catch (error) {
        assert.ok(error instanceof LoadError, error);
        reasons.add(error.message.split(": ").pop());
      }
    }
  }
  // Every reason but "bytes are left", which the test above has.
  assert.equal(reasons.size, 14, [...reasons].join("\n"));
});

test("a Decimal is exact, and rounds halves away from zero", () => {
  const of = Decimal.from;
  assert.equal(`${of("0.1").add(of("0.2"))}`, "0.3");
  assert.equal(`${of("-0.000001").mul(of("0.5"))}`, "-0.000001");
  assert.equal(`${of(2).div(of(-3))}`, "-0.666667");
  assert.equal(`${of(100).sub(of(0n))} ${Decimal.ZERO}`, "100 0");
  assert.equal(`${of("9223372036854.775807").neg()}`, "-9223372036854.775807");
  assert.deepEqual([of("-2.5").floor(), of("-2.5").ceil(), of("-2.5").round()], [-3n, -2n, -3n]);
  assert.equal(of(9).compare(of(10)), -1);
  assert.throws(() => of(9) < of(10), TypeError);
  assert.throws(() => of("9223372036854.775808"), RangeError);
  assert.throws(() => of("0.1234567"), RangeError);
  assert.throws(() => of(1).div(Decimal.ZERO), RangeError);
});
