// Uses the HTML report of a broken copy of sheets/ as a designer would. Start it with ./run.
// SCREENSHOT=$PWD/docs/report.png also retakes the README's picture.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const HOSTILE = "</script><img src=x onerror=alert(1)><!--";
const TYPOS = [
  ["village/recipes.csv", "eq_miner_main_pick,", "eq_miner_main_pikc,"],
  ["village/recipes.csv", "iron:6, mithril:3", "iron:6, mithirl:3"],
  ["village/recipes.csv", "eq_fisher_main_rod,2,5,5", "eq_fisher_main_rod,2,5,500"],
  ["village/equipment.csv", ",36,", ",3O,"],
];

/** Opens the report of sheets/ with some edits, and fails on any error, dialog or request. */
async function withReport(edits, use) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "sheetc-"));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    fs.cpSync(new URL("../../sheets", import.meta.url), folder, { recursive: true });
    for (const [name, old, typed] of edits) {
      const text = fs.readFileSync(path.join(folder, name), "utf8");
      assert.ok(text.includes(old), `${name} does not hold ${old}`);
      fs.writeFileSync(path.join(folder, name), text.replace(old, typed));
    }
    const ran = spawnSync(process.env.SHEETC, ["check", folder, "--format", "html"], { maxBuffer: 1 << 26 });
    assert.equal(ran.status, 1, `${ran.stderr}`);
    const url = pathToFileURL(path.join(folder, "report.html"));
    fs.writeFileSync(url, ran.stdout);
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, offline: true });
    const troubles = [];
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.stack));
    page.on("dialog", (dialog) => troubles.push("dialog") && dialog.dismiss());
    page.on("request", (request) => request.url() === url.href || troubles.push(request.url()));
    await page.goto(url.href);
    await use(page).finally(() => assert.deepEqual(troubles, []));
  } finally {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
  }
}

const focusOn = (page, cell) => page.locator(`td[data-cell=${cell}]:focus`).textContent();

test("a designer finds a typo and follows it", () =>
  withReport(TYPOS, async (page) => {
    const groups = page.locator(".group");
    assert.match(await groups.first().getAttribute("class"), /error/);
    await page.uncheck("#error");
    assert.equal(await page.locator(".group.error").count(), 0);
    await page.check("#error");
    await page.selectOption("#rule", "dangling-ref");
    assert.equal(await groups.count(), 2);
    await page.selectOption("#table", "village.Equipment");
    assert.equal(await groups.count(), 0);
    await page.selectOption("#table", "");
    await page.keyboard.press("/");
    await page.keyboard.type("PIKC");
    assert.equal(await groups.count(), 1);

    await groups.locator("a.place").first().click();
    assert.equal(await focusOn(page, "B4"), "eq_miner_main_pikc");
    assert.equal(await page.locator("td.error:focus").count(), 1);
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
    await page.keyboard.press("ArrowUp");
    assert.equal(await focusOn(page, "B3"), "eq_farmer_main_hoe");
    await page.keyboard.press("Enter");
    assert.equal(await focusOn(page, "A2"), "eq_farmer_main_hoe");
    await page.goBack();
    await page.locator("td[data-cell=F2] a", { hasText: "wood" }).click();
    assert.equal(await focusOn(page, "A2"), "wood");
    await page.goBack();
    await page.locator("figure", { hasText: "seconds" }).locator("a").last().click();
    assert.equal(await focusOn(page, "E5"), "500");

    await page.click("header a[href='#relations']");
    const recipe = page.locator(".relations .node", { hasText: /^village\.Recipe$/ });
    await recipe.focus();
    assert.ok((await page.locator(".relations .node.near").allTextContents()).includes("village.Equipment"));
    await page.keyboard.press("Enter");
    await page.locator("article h2:visible", { hasText: "village.Recipe" }).waitFor();
    for (const link of await page.locator("aside a").all()) await link.dispatchEvent("click");
  }));

test("markup in a cell stays text", () =>
  withReport([["village/recipes.csv", "eq_miner_main_pick", HOSTILE]], async (page) => {
    await page.locator(".group", { hasText: HOSTILE }).locator("a.place").first().click();
    assert.equal(await focusOn(page, "B4"), HOSTILE);
    assert.equal(await page.locator("img").count(), 0);
  }));
