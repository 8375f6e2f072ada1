// The frame of the page. The part of the address after `#` says what is shown, so Back works.
// `#findings` names a tab, and `#sheets/2/6/1` also gives numbers to the tab's `open`.

const TABS = new Map([
  ["findings", FindingsTab],
  ["sheets", SheetsTab],
  ["relations", RelationsTab],
]);
const FIRST_TAB = "findings";
/** No sheet has ten million rows. */
const NUMBER_IN_ADDRESS = /^\d{1,7}$/;

const main = html("main");
const tabLinks = [...TABS.keys()].map((name) => html("a", { href: `#${name}` }, say(name)));
const drawnTabs = new Map();
/** For each tab's name, where the reader last was in it. */
const lastFocused = new Map();

/** A tab is drawn when it is first shown. */
function tabNamed(name) {
  if (!drawnTabs.has(name)) {
    const Tab = TABS.get(name);
    const tab = new Tab();
    tab.node.addEventListener("focusin", (event) => lastFocused.set(name, event.target));
    main.append(tab.node);
    drawnTabs.set(name, tab);
  }
  return drawnTabs.get(name);
}

function showAddress() {
  const [asked, ...rest] = location.hash.slice(1).split("/");
  const name = TABS.has(asked) ? asked : FIRST_TAB;
  const tab = tabNamed(name);
  for (const other of drawnTabs.values()) {
    other.node.hidden = other !== tab;
  }
  for (const link of tabLinks) {
    link.setAttribute("aria-current", link.hash === `#${name}`);
  }
  if (tab.open) {
    const numbers = rest.filter((text) => NUMBER_IN_ADDRESS.test(text)).map(Number);
    tab.open(...numbers);
  } else {
    lastFocused.get(name)?.focus();
  }
}

/** A link to the present address fires no event, though the reader may have moved from its cell. */
function followLinkToSameAddress(event) {
  const href = event.target.closest("a")?.getAttribute("href");
  if (href === location.hash) showAddress();
}

function visibleSearchBox() {
  return main.querySelector("section:not([hidden]) input[type=search]");
}

function searchOnSlash(event) {
  const isShortcut = event.key === "/" && !event.ctrlKey && !event.metaKey;
  if (!isShortcut || event.target.matches("input[type=search]")) return;
  event.preventDefault();
  if (!visibleSearchBox()) {
    history.pushState(null, "", `#${FIRST_TAB}`);
    showAddress();
  }
  visibleSearchBox().focus();
}

/** One number of the summary. It has its severity's colour unless it is 0. */
function drawTotal(name, severity) {
  const total = data.summary[name];
  return html(
    "div",
    { class: total > 0 ? severity : null },
    html("dt", {}, say(name)),
    html("dd", {}, formatNumber(total)),
  );
}

function drawHeader(verdict) {
  const title = html("h1", {}, say("title"));
  const findingTotals = SEVERITIES.map((severity) => drawTotal(`${severity}s`, severity));
  return html(
    "header",
    {},
    html("div", {}, title, html("p", { class: verdict }, say(verdict))),
    html("nav", {}, tabLinks),
    html("dl", {}, findingTotals, drawTotal("tables"), drawTotal("rows")),
  );
}

function start() {
  const verdict = data.summary.errors > 0 ? "failed" : "passed";
  document.title = `${say("title")}: ${say(verdict)}`;
  document.body.append(drawHeader(verdict), main);
  addEventListener("hashchange", showAddress);
  addEventListener("click", followLinkToSameAddress);
  addEventListener("keydown", searchOnSlash);
  showAddress();
}

start();
