// The verdict, and the tab of findings.

import assert from "node:assert/strict";
import { inEachLanguage, rows, see, seeFocus } from "./support.js";

const SCHEMA = `
[tables.Item]
source = "items/*.csv"
key = "id"
columns = { id = "String", price = "u32", next = "Option<Ref<Item>>" }
`;

function items(text, more = {}) {
  return { "sheetc.toml": SCHEMA, "items/tools.csv": `id,price,next\n${text}\n`, ...more };
}

function listedNames(page) {
  return page.locator(".group .names").allTextContents();
}

inEachLanguage("the verdict counts what a baseline knows", items("axe,x,\nhoe,y,"), async (project) => {
  project.run("check", "--write-baseline", "known.json");
  const page = await project.open({ command: ["check", "--baseline", "known.json"], status: 0 });
  await see(page, ".verdict.passed", project.word("No new errors", "새 오류가 없습니다"));
  await see(page, "#total-known dd", /^2$/);
  await see(page, ".remark", project.word("baseline already knows", "베이스라인에 있는 기존 문제 2건"));
});

const WITH_WARNING = { "sheetc.toml": SCHEMA, "items/tools.csv": "id,price,next,colour\naxe,1,,red\n" };

inEachLanguage("the verdict follows --deny-warnings", WITH_WARNING, async (project) => {
  const allowed = await project.open({ status: 0 });
  await see(allowed, ".verdict.passed", project.word("No errors", "오류가 없습니다"));
  const denied = await project.open({ command: ["check", "--deny-warnings"], status: 1 });
  await see(denied, ".verdict.failed", project.word("allows no warnings", "경고도 허용하지 않습니다"));
});

const LONG_GROUP = {
  "sheetc.toml": SCHEMA,
  "items/tools.csv": rows("id,price,next", 4500, (at) => `i${at},1,gone${at}x`),
};

inEachLanguage("a search finds every member of a long group", LONG_GROUP, async (project) => {
  const page = await project.open();
  await see(page, "[role=status]", project.word("4,500 of 4,500", "4,500건 중 4,500건"));
  for (const at of [200, 4499]) {
    await page.fill(".filters input[type=search]", `gone${at}x`);
    assert.deepEqual(await listedNames(page), [`i${at} · next`]);
  }
  await page.click(".group a.place");
  await seeFocus(page, "C4501", "gone4499x");
});

const TWO_FILES = items("도끼,x,nothing\nhoe,y,", { "items/food.csv": "id,price,next\npie,z,\n" });

inEachLanguage("findings are found by key, column and file", TWO_FILES, async (project) => {
  const page = await project.open();
  await see(page, ".group", "pie");
  await page.fill(".filters input[type=search]", "도끼");
  assert.deepEqual(await listedNames(page), ["도끼 · price", "도끼 · next"]);
  await page.fill(".filters input[type=search]", "price");
  assert.deepEqual(await listedNames(page), ["pie · price", "도끼 · price", "hoe · price"]);
  await page.selectOption("#file", "items/food.csv");
  assert.deepEqual(await listedNames(page), ["pie · price"]);
});

inEachLanguage(
  "a rule is explained beside its finding and its cell",
  items("axe,1,gone"),
  async (project) => {
    const page = await project.open();
    const remedy = project.word("Copy the key exactly", "대소문자까지 똑같이");
    await page.click(".group summary");
    await see(page, ".group .explanation p", remedy);
    await see(page, ".group .explanation pre", "axe,iron_ax");
    await page.click(".group a.place");
    await page.click(".detail summary");
    await see(page, ".detail .explanation p", remedy);
  },
);

for (const typed of ["a`b", "`a``b`", "</script><img src=x onerror=alert(1)><!--"]) {
  inEachLanguage(`${typed} is shown as it was typed`, items(`axe,1,${typed}`), async (project) => {
    const page = await project.open();
    await see(page, ".group h2", typed);
    const quoted = await page.locator(".group h2 code").allTextContents();
    assert.ok(quoted.includes(typed) && quoted.includes("Item"), `${quoted}`);
    await page.click(".group a.place");
    await seeFocus(page, "C2", typed);
    await see(page, ".detail code", typed);
    assert.equal(await page.locator("img").count(), 0);
  });
}
