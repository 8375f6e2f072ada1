// Makes projects, runs sheetc on them and opens its pages. Start the tests with ./run.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 390, height: 780 };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "sheetc-"));

after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** A sheet's text: a header, and a line for each number from 0. */
export function rows(header, count, line) {
  return [header, ...Array.from({ length: count }, (_, at) => line(at)), ""].join("\n");
}

/** A folder of sheets, and the pages that are made of it in one language. */
class Project {
  folder = fs.mkdtempSync(path.join(scratch, "project-"));
  pages = [];
  /** Any error, dialog or request of those pages. */
  troubles = [];

  constructor(language) {
    this.language = language;
  }

  /** The one of two texts that is in the project's language. */
  word(english, korean) {
    return this.language === "ko" ? korean : english;
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(this.folder, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, name.endsWith("sheetc.toml") ? `format = 1\n${text}` : text);
    }
  }

  run(...args) {
    const options = { cwd: this.folder, maxBuffer: 1 << 28 };
    return spawnSync(process.env.SHEETC, [...args, "--lang", this.language], options);
  }

  /** Opens the page that a command prints. `status` is the exit code that it must have. */
  async open({ command = ["check"], status = 1, viewport = DESKTOP, hash = "" } = {}) {
    const ran = this.run(...command, "--format", "html");
    assert.equal(ran.status, status, `${ran.stderr}`);
    const url = pathToFileURL(`${this.folder}-${this.pages.length}.html`);
    fs.writeFileSync(url, ran.stdout);

    const page = await browser.newPage({ viewport, offline: true });
    this.pages.push(page);
    page.on("console", (message) => this.troubles.push(message.text()));
    page.on("pageerror", (error) => this.troubles.push(error.stack));
    page.on("dialog", (dialog) => this.troubles.push("dialog") && dialog.dismiss());
    page.on("request", (request) => request.url() === url.href || this.troubles.push(request.url()));
    await page.goto(url.href + hash);
    return page;
  }
}

/** Declares a test for each language. Its body is given a project with some files. */
export function inEachLanguage(name, files, body, languages = ["en", "ko"]) {
  for (const language of languages) {
    test(`${name} (${language})`, async () => {
      const project = new Project(language);
      project.write(files);
      try {
        await body(project);
      } finally {
        await Promise.all(project.pages.map((page) => page.close()));
        assert.deepEqual(project.troubles, []);
      }
    });
  }
}

export function cell(page, name) {
  return page.locator(`td[data-cell=${name}]`);
}

/** Waits until something in sight holds a text. */
export function see(page, selector, text) {
  return page.locator(`${selector}:visible`, { hasText: text }).first().waitFor();
}

/** Waits until a cell with a text has the focus. */
export function seeFocus(page, name, text) {
  return see(page, `td[data-cell=${name}]:focus`, text);
}

/** Opens a sheet from the menu. */
export async function openSheet(page, title) {
  await page.click("header a[href='#sheets']");
  await page.locator("aside a", { hasText: title }).first().click();
  await see(page, "article h2", title);
  await page.locator("td:focus").waitFor();
}
