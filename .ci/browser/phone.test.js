// The report and the diff on a narrow screen.

import assert from "node:assert/strict";
import { PHONE, inEachLanguage, rows, see, seeFocus } from "./support.js";

const SCHEMA = `
[tables.Item]
source = "items.csv"
key = "id"
columns = { id = "String", price = "u32" }
[tables.Zone]
source = "zones.csv"
key = "id"
columns = { id = "String" }
`;

function side(folder, price, zones) {
  return {
    [`${folder}sheetc.toml`]: SCHEMA,
    [`${folder}items.csv`]: rows("id,price", 40, (at) => `a_rather_long_name_of_an_item_${at},${price}`),
    [`${folder}zones.csv`]: `id\n${zones}\n`,
  };
}

/** Fails unless something is wholly on the screen, with no scrolling. */
async function assertOnScreen(locator) {
  const { x, y, width, height } = await locator.first().boundingBox();
  assert.ok(x >= 0 && x + width <= PHONE.width, `from ${x} across ${width}`);
  assert.ok(y >= 0 && y + height <= PHONE.height, `from ${y} down ${height}`);
}

async function assertNoSidewaysScrolling(page) {
  const panes = page.locator("html, section:visible, article:visible");
  const overflows = await panes.evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
  assert.equal(Math.max(...overflows), 0);
}

inEachLanguage(
  "a phone shows a finding, and then its cell with the message",
  side("", "x", "cave"),
  async (project) => {
    const page = await project.open({ viewport: PHONE });
    await assertOnScreen(page.locator(".group a.place"));
    await assertNoSidewaysScrolling(page);
    await page.locator(".group a.place").first().click();
    await seeFocus(page, "B2", "x");
    await assertOnScreen(page.locator("td:focus"));
    await assertOnScreen(page.locator(".detail li"));
    await assertNoSidewaysScrolling(page);

    await page.click("aside button");
    await page.click("aside a:has-text('Zone')");
    await see(page, "td", "cave");
    assert.equal(await page.locator("aside nav").isVisible(), false);
  },
);

const SIDES = { ...side("old/", 1, "cave\nlake"), ...side("new/", 2, "cave") };

inEachLanguage("a phone shows a diff's breaking change first", SIDES, async (project) => {
  const page = await project.open({ command: ["diff", "old", "new"], status: 0, viewport: PHONE });
  const first = page.locator("tbody tr").first();
  assert.match(await first.textContent(), project.word(/breaking.*lake/, /호환성 깨짐.*lake/));
  await assertOnScreen(first);
  await assertNoSidewaysScrolling(page);
  const value = await page.locator("td", { hasText: "1 → 2" }).first().boundingBox();
  assert.ok(value.width > PHONE.width * 0.75, `a value has ${value.width} pixels`);
});
