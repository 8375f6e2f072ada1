// Each export is valid under its schema, and wrong data is not.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import Ajv from "ajv/dist/2020.js";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const GOLDEN = "crates/sheetc/tests/golden";
const WIDE_NUMBERS = "crates/sheetc/tests/wide_numbers";
const BARE_FOLDER = "sheets/village";
const ajv = new Ajv({ strict: true, code: { optimize: false } });

function runExport(...flags) {
  const options = { cwd: REPOSITORY, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
  return execFileSync(process.env.SHEETC, ["export", ...flags], options);
}

const exported = (...flags) => JSON.parse(runExport(...flags));
const validator = (...flags) => ajv.compile(exported(...flags, "--schema"));
const readJson = (...steps) => JSON.parse(readFileSync(join(...steps), "utf8"));

function assertValid(validate, data) {
  assert.ok(validate(data), ajv.errorsText(validate.errors));
}

function temporaryFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "sheetc-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

for (const project of [[GOLDEN], [GOLDEN, "--target=client"], [WIDE_NUMBERS], ["sheets"], ["sheets", "--overlay=festival"], [BARE_FOLDER]]) {
  for (const flags of [project, [...project, "--lossless"]]) {
    test(`export ${flags.join(" ")} is valid, whole and as files`, (context) => {
      const data = exported(...flags);
      assertValid(validator(...flags), data);

      const folder = temporaryFolder(context);
      runExport(...flags, "--schema", "--out", folder);
      const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
      assert.equal(files.length, Object.keys(data).length);
      for (const file of files) {
        const schema = readJson(folder, "schema", file.replace(/json$/, "schema.json"));
        assertValid(ajv.compile(schema), readJson(folder, file));
      }
    });
  }
}

test("a cell that cannot be read as its inferred type is valid", (context) => {
  const folder = temporaryFolder(context);
  const rows = Array.from({ length: 40 }, (_, at) => `${at + 1},${at === 9 ? "TURE" : at % 3 === 0}\n`);
  writeFileSync(join(folder, "t.csv"), `id,sold\n${rows.join("")}`);
  const data = exported(folder);
  const validate = validator(folder);
  assert.equal(data.T[9].sold, null);
  assertValid(validate, data);
  data.T[9].sold = "TURE";
  assert.ok(!validate(data));
});

function refuses(flags, mistakes) {
  test(`the schema of ${flags.join(" ")} refuses wrong data`, () => {
    const validate = validator(...flags);
    const sound = exported(...flags);
    for (const mistake of mistakes) {
      const data = structuredClone(sound);
      mistake(data);
      assert.ok(!validate(data), `accepted: ${mistake}`);
    }
  });
}

refuses([GOLDEN], [
  (data) => delete data.Spell,
  (data) => (data.Extra = []),
  (data) => (data.Result = [data.Result]),
  (data) => delete data.Map[0].floor,
  (data) => (data.Map[0].extra = 1),
  (data) => (data.Map[0].floor = 256),
  (data) => (data.Map[0].floor = 1.5),
  (data) => (data.Map[0].floor = null),
  (data) => (data.Map[0].type = "Unknown"),
  (data) => (data.Map[0].get = "March 4"),
  (data) => (data.Map[0].clone = "2026-03-04"),
  (data) => (data.Map[0].cooldown = -1),
  (data) => (data.Map[0].rewards = "1"),
  (data) => data.Result.start.pop(),
  (data) => data.Result.start.push(1),
  (data) => (data.Reward[0].what = { Gold: "axe" }),
  (data) => (data.Reward[0].what = { Gold: 1, Nothing: null }),
  (data) => (data.Spell[0].effects = [{ None: {} }]),
  (data) => (data.Spell[0].effects = [{ Damage: { amount: 1 } }]),
  (data) => data["shop.Weapon"][0].rating.push(1),
  (data) => (data["shop.Weapon"][0].elements = ["Fire", "Fire"]),
  (data) => (data["shop.Weapon"][0].cost = { 철: "1" }),
  (data) => (data["shop.Armor"][0].twin = "axe"),
]);

refuses([GOLDEN, "--target=client"], [(data) => (data.Map[0].secretRate = 1)]);

refuses([WIDE_NUMBERS, "--lossless"], [
  (data) => (data.Pet[0].id = 7),
  (data) => (data.Pet[0].id = "-7"),
  (data) => (data.Pet[0].price = "0.1234567"),
  (data) => (data.Pet[0].friends = ["7"]),
  (data) => (data.Pet[0].friends[0].table = "Being"),
  (data) => (data.Pet[0].friends[0].key = 7),
  (data) => (data.Pet[0].gifts = { seven: "1" }),
  (data) => (data.Pet[0].home = ["1", "1"]),
]);
