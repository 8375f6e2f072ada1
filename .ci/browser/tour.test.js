// Uses the report of a broken copy of sheets/ as a designer would.
// SCREENSHOT=$PWD/docs/report.png also retakes the README's picture.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { cell, inEachLanguage, see, seeFocus } from "./support.js";

const TYPOS = [
  ["village/recipes.csv", "eq_miner_main_pick,", "eq_miner_main_pikc,"],
  ["village/recipes.csv", "iron:6, mithril:3", "iron:6, mithirl:3"],
  ["village/recipes.csv", "eq_fisher_main_rod,2,5,5", "eq_fisher_main_rod,2,5,500"],
  ["village/equipment.csv", ",36,", ",3O,"],
];

function copyWithTypos(project) {
  fs.cpSync(new URL("../../sheets", import.meta.url), project.folder, { recursive: true });
  for (const [name, old, typed] of TYPOS) {
    const text = fs.readFileSync(path.join(project.folder, name), "utf8");
    assert.ok(text.includes(old), `${name} does not hold ${old}`);
    project.write({ [name]: text.replace(old, typed) });
  }
}

async function findTypo(page) {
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
  await seeFocus(page, "B4", "eq_miner_main_pikc");
  assert.equal(await page.locator("td.error:focus").count(), 1);
}

async function followReferences(page) {
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await seeFocus(page, "A2", "eq_farmer_main_hoe");
  await page.goBack();
  await seeFocus(page, "B3", "eq_farmer_main_hoe");
  await cell(page, "F2").locator("a", { hasText: "wood" }).click();
  await seeFocus(page, "A2", "wood");
  await page.goBack();
  await page.locator("figure", { hasText: "seconds" }).locator("svg a").last().click();
  await seeFocus(page, "E5", "500");
}

async function usePicture(page) {
  await page.click("header a[href='#relations']");
  await page.locator(".relations .node", { hasText: /^village\.Recipe$/ }).focus();
  await see(page, ".relations .node.near", "village.Equipment");
  await page.keyboard.press("Enter");
  await see(page, "article h2", "village.Recipe");
}

async function openEverySheet(page) {
  for (const link of await page.locator("aside a").all()) {
    await link.dispatchEvent("click");
    await page.getByRole("grid", { name: await link.getAttribute("title") }).waitFor();
  }
}

async function tour(project) {
  copyWithTypos(project);
  const page = await project.open();
  await findTypo(page);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await followReferences(page);
  await usePicture(page);
  await openEverySheet(page);
}

inEachLanguage("a designer finds a typo and follows it", {}, tour, ["en"]);
