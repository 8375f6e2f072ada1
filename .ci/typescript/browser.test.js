// Loads the compiled golden catalog in Chromium, with no bundler. Start it with ./run.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { load } from "./dist/golden/index.js";
import { walk } from "./dist/walk-golden.js";

/** Every request is answered from the working folder, so none leaves the browser. */
function serve(route) {
  const path = decodeURIComponent(new URL(route.request().url()).pathname);
  return route.fulfill(path === "/" ? { contentType: "text/html", body: "" } : { path: `.${path}` });
}

async function walkInPage() {
  const { load } = await import("/dist/golden/index.js");
  const { walk } = await import("/dist/walk-golden.js");
  const response = await fetch("/golden/catalog.pack");
  return walk(load(await response.arrayBuffer()));
}

test("a browser reads what Node reads", async () => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    const page = await browser.newPage();
    await page.route("**/*", serve);
    await page.goto("http://game.test/");
    assert.equal(await page.evaluate(walkInPage), walk(load(fs.readFileSync("golden/catalog.pack"))));
  } finally {
    await browser.close();
  }
});
