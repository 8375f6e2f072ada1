// Moving about in a sheet, and finding its odd numbers.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { DESKTOP, PHONE, cell, inEachLanguage, openSheet, rows, see, seeFocus } from "./support.js";

function table(name, columns) {
  const typed = Object.entries(columns).map(([column, type]) => `${column} = "${type}"`);
  return `[tables.${name}]\nsource = "${name}.csv"\nkey = "id"\ncolumns = { ${typed.join(", ")} }\n`;
}

/** The huge price puts all the others into one bar. The 0 stands for "not sold". */
const ODD_PRICES = { 100: 0, 700: 12, 800: 9_000_000 };
const PRICES = {
  "sheetc.toml": table("Item", { id: "u32", price: "u32" }),
  "Item.csv": rows("id,price", 900, (at) => `${at},${ODD_PRICES[at] ?? 1000 + at}`),
};

inEachLanguage("a number that is too low leads to its cell", PRICES, async (project) => {
  const page = await project.open({ status: 0 });
  await openSheet(page, "Item");
  await see(page, "figure .lowest", project.word("Lowest", "최소"));
  await page.locator("figure .lowest a", { hasText: /^12$/ }).click();
  await seeFocus(page, "B702", "12");
});

const STATS = Array.from({ length: 300 }, (_, at) => `stat_${at}_x`);
const WIDE = {
  "sheetc.toml": table("Hero", {
    memo: "String",
    id: "String",
    ...Object.fromEntries(STATS.map((it) => [it, "String"])),
  }),
  "Hero.csv": rows(`memo,id,${STATS}`, 100, (at) => `m,hero${at},${STATS.map((_, col) => `${at}/${col}`)}`),
};

/** Whether a cell is what is seen at its own middle. */
function isInSight(page, name) {
  return cell(page, name).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === element;
  });
}

inEachLanguage("the key stays in sight in a wide sheet", WIDE, async (project) => {
  for (const viewport of [DESKTOP, PHONE]) {
    const page = await project.open({ status: 0, viewport, hash: "#sheets?sheet=Hero.csv&cell=BA3" });
    await seeFocus(page, "BA3", "1/50");
    assert.ok(await isInSight(page, "B3"));
    assert.ok(!(await isInSight(page, "C3")));
    await page.keyboard.press("Control+End");
    await seeFocus(page, "KP101", "99/299");
    for (const name of ["B101", "KP1", "KP101"]) assert.ok(await isInSight(page, name), name);
    await page.keyboard.press("Control+Home");
    await seeFocus(page, "A1", "memo");
  }
});

inEachLanguage("the arrow keys go beyond the rows that are drawn", WIDE, async (project) => {
  const page = await project.open({ status: 0, hash: "#sheets" });
  await seeFocus(page, "A1", "memo");
  await page.locator("td[data-cell^=B]", { hasText: "hero38" }).click();
  assert.equal(await cell(page, "B41").count(), 0);
  await page.keyboard.press("ArrowDown");
  await seeFocus(page, "B41", "hero39");
});

const NAMES = Array.from({ length: 140 }, (_, at) => `Table${at}x`);
const MANY = {
  "sheetc.toml": NAMES.map((name) => table(name, { id: "String" })).join(""),
  ...Object.fromEntries(NAMES.map((name) => [`${name}.csv`, `id\nof_${name}\n`])),
};

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

inEachLanguage("a few keys lead past 140 sheets to a grid", MANY, async (project) => {
  const page = await project.open({ status: 0 });
  await press(page, "Tab", "Tab", "Enter");
  await seeFocus(page, "A1", "id");
  await press(page, "/", "Tab", "Tab", "Tab");
  await seeFocus(page, "A1", "id");
  await press(page, "/", "1", "3", "9", "Enter");
  await see(page, "td", "of_Table139x");
  await press(page, "ArrowDown");
  await seeFocus(page, "A2", "of_Table139x");
});

inEachLanguage("a key is found in a sheet before other cells that hold it", PRICES, async (project) => {
  const page = await project.open({ status: 0 });
  await openSheet(page, "Item");
  await page.fill(".find input", "12");
  await press(page, "Enter");
  await see(page, "td[data-cell=A14][aria-selected]", "12");
  await press(page, "Enter");
  await see(page, "td[data-cell=B702][aria-selected]", "12");
});

const ENUMS = {
  "sheetc.toml":
    '[enums.Tier]\nsource = "tiers.csv"\ncolumns = { name = "name" }\n' +
    table("Item", { id: "u8", tier: "Tier" }),
  "tiers.csv": "name\nCommon\nRare\nRare\n",
  "Item.csv": "id,tier\n1,Common\n",
};

inEachLanguage("a finding in a sheet of enums leads to its cell", ENUMS, async (project) => {
  const page = await project.open();
  await page.click(".group a.place");
  await seeFocus(page, "A4", "Rare");
  await see(page, "article h2", "Tier");
});

/** Text that cannot be compressed, of about 4,000 characters. */
function noise(seed) {
  return createHash("shake256", { outputLength: 3000 }).update(String(seed)).digest("base64url");
}

/** Only the last row has findings. The many columns make each block a small share of the page. */
function tooLarge() {
  const flags = STATS.slice(0, 18);
  const columns = { id: "u32", text: "String", ...Object.fromEntries(flags.map((it) => [it, "bool"])) };
  return {
    "sheetc.toml": table("Lore", columns),
    "Lore.csv": rows(
      `id,text,${flags}`,
      3600,
      (at) => `${at},x${noise(at)},${flags.map(() => (at === 3599 ? "maybe" : "1"))}`,
    ),
  };
}

inEachLanguage("a page that cannot hold every row says so", tooLarge(), async (project) => {
  const page = await project.open({ hash: "#sheets?sheet=Lore.csv&cell=A3300" });
  await see(page, ".detail", project.word("did not fit in the report", "보고서에 담지 못했습니다"));
  await see(
    page,
    "article .remark",
    project.word("Rows that did not fit", "개 행은 보고서에 담지 못했습니다"),
  );
  await page.fill(".find input", "no such text");
  await press(page, "Enter");
  await see(page, ".find [role=status]", project.word("were not searched", "검색하지 못했습니다"));
  await page.click("header a[href='#findings']");
  await page.locator(".group a.place").first().click();
  await seeFocus(page, "C3601", "maybe");
});
