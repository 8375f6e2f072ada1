// Following a reference, asking who uses a row, and the address that keeps the place.

import assert from "node:assert/strict";
import { cell, inEachLanguage, openSheet, rows, see, seeFocus } from "./support.js";

const ITEMS = `
[tables.Item]
source = "items.csv"
key = "id"
columns = { id = "String" }
`;

const USERS = {
  "sheetc.toml": `${ITEMS}
[unions.Effect.variants]
Give = { item = "Ref<Item>" }
Heal = { amount = "u8" }
[tables.Quest]
source = "quests.csv"
key = "id"
columns = { id = "String", prize = "Ref<Item>", needs = "Vec<Ref<Item>>", costs = "Map<Ref<Item>, u8>", effect = "Effect", title = "String" }
`,
  "items.csv": "id\naxe\nhoe\nrod\n",
  "quests.csv": `id,prize,needs,costs,effect,title
plain,axe,hoe,hoe:1,Heal(1),x
list,hoe,"hoe, axe",hoe:1,Heal(1),x
map,hoe,hoe,"hoe:1, axe:2",Heal(1),x
union,hoe,hoe,hoe:1,Give(axe),x
text,hoe,hoe,hoe:1,Heal(1),axe
`,
};

inEachLanguage("a row lists its uses in lists, maps and unions", USERS, async (project) => {
  const page = await project.open({ status: 0 });
  await openSheet(page, "Item");
  await cell(page, "A2").click();
  await see(page, ".uses h3", project.word("Who uses this row (4)", "이 행을 사용하는 곳 (4)"));
  await see(page, ".uses a", "effect");
  const expected = ["plain · prize (B2)", "list · needs (C3)", "map · costs (D4)", "union · effect (E5)"];
  assert.deepEqual(await page.locator(".uses a").allTextContents(), expected);

  await cell(page, "A4").click();
  await see(page, ".uses", project.word("No reference to this row", "참조하는 셀을 찾지 못했습니다"));
  await cell(page, "A2").click();
  await page.click(".uses a:has-text('union')");
  await seeFocus(page, "E5", "Give(axe)");
});

inEachLanguage("a row is not called unused while its users cannot be read", USERS, async (project) => {
  project.write({ "quests.csv": 'id,prize,needs,costs,effect,title\n"unclosed,rod\n' });
  const page = await project.open();
  await openSheet(page, "Item");
  await cell(page, "A4").click();
  await see(page, ".uses .remark", project.word("other uses in Quest", "오류가 있는 테이블(Quest)"));
});

const GROUPS = {
  "sheetc.toml": `
[tables.Drop]
source = "drops.csv"
columns = { group = "u8", count = "u8" }
[tables.Monster]
source = "monsters.csv"
key = "id"
columns = { id = "String", drops = "Rows<Drop::group>" }
`,
  "drops.csv": "group,count\n1,1\n1,2\n2,3\n",
  "monsters.csv": "id,drops\nbat,1\nrat,2\n",
};

inEachLanguage("every row of a group lists those who use the group", GROUPS, async (project) => {
  const page = await project.open({ status: 0 });
  await openSheet(page, "Drop");
  await cell(page, "B3").click();
  await see(page, ".uses a", "bat");
  assert.equal(await page.locator(".uses a").count(), 1);
});

/** Each link leads far from the row before. One item is misspelt. */
const CHAIN = {
  "sheetc.toml": `${ITEMS}
[tables.Step]
source = "steps.csv"
key = "id"
columns = { id = "u32", next = "Ref<Step>", item = "Ref<Item>" }
`,
  "items.csv": "id\naxe\n",
  "steps.csv": rows("id,next,item", 9000, (at) => `${at},${(at + 2111) % 9000},${at === 3 ? "ax" : "axe"}`),
};

inEachLanguage("references lead on through a long sheet", CHAIN, async (project) => {
  const page = await project.open();
  await openSheet(page, "Step");
  await page.keyboard.press("ArrowDown");
  for (const id of [2111, 4222, 6333, 8444, 1555]) {
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await seeFocus(page, `A${id + 2}`, String(id));
  }
});

inEachLanguage("Back and a shared address keep the cell and the filters", CHAIN, async (project) => {
  const page = await project.open();
  await page.fill(".filters input[type=search]", "item");
  await page.selectOption("#file", "steps.csv");
  await page.uncheck("#note");
  await page.click(".group a.place");
  await seeFocus(page, "C5", "ax");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await seeFocus(page, "A2", "axe");
  await page.goBack();
  await seeFocus(page, "C6", "axe");

  const added = '[tables.Added]\nsource = "added.csv"\ncolumns = { id = "u8" }\n';
  project.write({ "sheetc.toml": added + CHAIN["sheetc.toml"], "added.csv": "id\n1\n" });
  const shared = await project.open({ hash: new URL(page.url()).hash });
  await seeFocus(shared, "C6", "axe");
  await shared.click("header a[href='#findings']");
  await page.goBack();
  for (const each of [page, shared]) {
    await see(each, ".group", "steps.csv");
    assert.equal(await each.inputValue(".filters input[type=search]"), "item");
    assert.equal(await each.inputValue("#file"), "steps.csv");
    assert.equal(await each.isChecked("#note"), false);
  }
});

inEachLanguage("a link that is tapped without taking the focus is followed", USERS, async (project) => {
  const page = await project.open({ status: 0 });
  await openSheet(page, "Quest");
  await cell(page, "C3").locator("a", { hasText: "axe" }).dispatchEvent("click");
  await seeFocus(page, "A2", "axe");
  await page.goBack();
  await seeFocus(page, "C3", "hoe, axe");
});

inEachLanguage("an address of a sheet that is gone says so", USERS, async (project) => {
  const page = await project.open({ status: 0, hash: "#sheets?sheet=old.csv&cell=B2" });
  await see(page, "article .empty", project.word("has no sheet old.csv", "old.csv 시트가 없습니다"));
});
