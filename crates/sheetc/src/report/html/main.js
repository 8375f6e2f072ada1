// The frame of the page. The part of the address after `#` says what is shown, so Back works.

const makers = new Map([["findings", findingsView], ["sheets", sheetsView], ["relations", relationsView]]);
const views = new Map();
const tabs = [...makers.keys()].map((name) => el("a", { href: `#${name}` }, say(name)));
const main = el("main");
const lastFocus = new Map();

function route() {
  const [asked, ...numbers] = location.hash.slice(1).split("/");
  const name = makers.has(asked) ? asked : "findings";
  if (!views.has(name)) {
    const view = main.appendChild(makers.get(name)());
    view.addEventListener("focusin", ({ target }) => lastFocus.set(name, target));
    views.set(name, view);
  }
  views.forEach((view, other) => (view.hidden = other !== name));
  tabs.forEach((tab) => tab.setAttribute("aria-current", tab.hash === `#${name}`));
  const view = views.get(name);
  if (view.open) view.open(...numbers.filter((text) => /^\d{1,7}$/.test(text)).map(Number));
  else lastFocus.get(name)?.focus();
}

const count = (word, severity) =>
  el("div", { class: data.summary[word] ? severity : null }, el("dt", {}, say(word)), el("dd", {}, number(data.summary[word])));
const verdict = data.summary.errors ? "failed" : "passed";
document.title = `${say("title")}: ${say(verdict)}`;
document.body.append(
  el("header", {},
    el("div", {}, el("h1", {}, say("title")), el("p", { class: verdict }, say(verdict))),
    el("nav", {}, tabs),
    el("dl", {}, SEVERITIES.map((severity) => count(`${severity}s`, severity)), count("tables"), count("rows"))),
  main);

addEventListener("hashchange", route);
addEventListener("click", ({ target }) => {
  // A link to the present address fires no event, though the reader may have moved from its cell.
  if (target.closest("a")?.getAttribute("href") === location.hash) route();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input[type=search]")) return;
  event.preventDefault();
  const search = () => main.querySelector("section:not([hidden]) input[type=search]");
  if (!search()) {
    history.pushState(null, "", "#findings");
    route();
  }
  search().focus();
});
route();
