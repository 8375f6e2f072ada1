// The frame of the page, which shows the tab that the address names.

const TABS = new Map([
  ["findings", FindingsTab],
  ["sheets", SheetsTab],
  ["relations", RelationsTab],
]);
const FIRST_TAB = "findings";

const main = html("main");
const tabLinks = [...TABS.keys()].map((name) => html("a", { href: `#${name}` }, say(name)));
const drawnTabs = new Map();
/** For each tab's name, the link by which the reader last left it. */
const lastFollowed = new Map();

/** A tab is drawn when it is first shown. */
function tabNamed(name) {
  if (!drawnTabs.has(name)) {
    const Tab = TABS.get(name);
    const tab = new Tab();
    tab.node.addEventListener("click", (event) => lastFollowed.set(name, event.target.closest("a")));
    main.append(tab.node);
    drawnTabs.set(name, tab);
  }
  return drawnTabs.get(name);
}

function showAddress(fields) {
  if (!TABS.has(fields.tab)) fields.tab = FIRST_TAB;
  const tab = tabNamed(fields.tab);
  for (const other of drawnTabs.values()) {
    other.node.hidden = other !== tab;
  }
  for (const link of tabLinks) {
    link.setAttribute("aria-current", link.hash === `#${fields.tab}`);
  }
  // Among the sheets, the address says which cell has the focus.
  if (fields.tab !== "sheets") lastFollowed.get(fields.tab)?.focus();
  tab.open?.({ ...fields });
}

/** A click with a modifier key is left to the browser, which may open a new window. */
function followLink(event) {
  const link = event.target.closest("a")?.getAttribute("href");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  address.follow(link);
}

function visibleSearchBox() {
  const boxes = [...main.querySelectorAll("input[type=search]")];
  return boxes.find((box) => box.offsetParent != null);
}

function searchOnSlash(event) {
  const isShortcut = event.key === "/" && !event.ctrlKey && !event.metaKey;
  if (!isShortcut || event.target.matches("input[type=search]")) return;
  event.preventDefault();
  if (!visibleSearchBox()) address.follow(`#${FIRST_TAB}`);
  visibleSearchBox().select();
  visibleSearchBox().focus();
}

function start() {
  document.title = `${say("title")}: ${data.verdict.text}`;
  document.body.append(drawHeader(tabLinks), main);
  if (!globalThis.DecompressionStream) {
    main.append(emptyNotice(say("oldBrowser")));
    return;
  }
  addEventListener("click", followLink);
  addEventListener("keydown", searchOnSlash);
  address.watch(showAddress);
}

start();
