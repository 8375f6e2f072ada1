// The tab of findings, with its filters and its search.

const GROUPS_SHOWN_AT_FIRST = 100;
const MEMBERS_SHOWN_AT_FIRST = 4;
/** The fields of the address that have a menu, each with the phrase for no choice. */
const FILTER_MENUS = { rule: "allRules", table: "allTables", file: "allFiles" };

function drawGroup({ group, members }) {
  const tables = new Set(members.map((member) => member.table));
  const heading = headingRow(
    badge(group.severity, say(group.severity)),
    html("h2", {}, prose(group.headline)),
    muted(present([tables.size === 1 && members[0].table, group.rule]).join(" · ")),
  );
  const list = expandingList("ul", members, MEMBERS_SHOWN_AT_FIRST, drawMember);
  const attributes = { class: `group ${group.severity}` };
  return html("li", attributes, heading, list, drawExplanation(group.rule));
}

/** All that a search looks through in a finding. */
function textToSearch(member) {
  const { group, key, column, header, table, place, message, advice } = member;
  const sentences = present([message.join(""), advice?.join(""), group.headline.join("")]);
  return searchable([key, column, header, table, place, group.rule, ...sentences].join(" "));
}

function hasEveryTerm(member, terms) {
  if (terms.length === 0) return true;
  member.searchable ??= textToSearch(member);
  return terms.every((term) => member.searchable.includes(term));
}

function passesMenus(member, filters) {
  return (
    (!filters.rule || filters.rule === member.group.rule) &&
    (!filters.table || filters.table === member.table) &&
    (!filters.file || filters.file === member.file)
  );
}

/** The members of a group that pass. A row whose very key is searched for comes first. */
function searchGroup(group, filters, terms) {
  const members = group.members.filter((it) => passesMenus(it, filters) && hasEveryTerm(it, terms));
  const hasKey = (member) => terms.includes(searchable(member.key ?? ""));
  if (terms.length > 0) members.sort((a, b) => hasKey(b) - hasKey(a));
  return { group, members };
}

function searchFindings(filters) {
  const terms = present(searchable(filters.q).split(/\s+/));
  return findings.groups
    .filter((group) => !filters.hide.includes(group.severity))
    .map((group) => searchGroup(group, filters, terms))
    .filter((match) => match.members.length > 0);
}

function reasonForEmptyList() {
  if (!findings.isWhole) return say("loading");
  if (findings.total > 0) return say("noMatch");
  return say(data.summary.known > 0 ? "nothingNew" : "clean");
}

function drawOption(value) {
  return html("option", { value }, value);
}

/** The controls above the findings. Their values are fields of the address. */
class FindingFilters {
  menus = new Map();
  checkboxes = new Map();

  constructor(onChange) {
    this.search = searchBox(say("search"), { input: onChange });
    const labels = SEVERITIES.map((severity) => this.drawCheckbox(severity, onChange));
    const menus = Object.keys(FILTER_MENUS).map((field) => this.drawMenu(field, onChange));
    this.nodes = [this.search, labels, menus];
  }

  drawCheckbox(severity, change) {
    const box = html("input", { type: "checkbox", id: severity, change });
    this.checkboxes.set(severity, box);
    return html("label", { class: severity }, box, say(`${severity}s`));
  }

  drawMenu(field, change) {
    const label = say(FILTER_MENUS[field]);
    const options = [html("option", { value: "" }, label), data.filters[field].map(drawOption)];
    const menu = html("select", { id: field, "aria-label": label, change }, options);
    this.menus.set(field, menu);
    return menu;
  }

  get values() {
    const hidden = SEVERITIES.filter((severity) => !this.checkboxes.get(severity).checked);
    const values = { q: this.search.value, hide: hidden.join(" ") };
    for (const [field, menu] of this.menus) values[field] = menu.value;
    return values;
  }

  set values(fields) {
    this.search.value = fields.q ?? "";
    for (const [severity, box] of this.checkboxes) box.checked = !fields.hide?.includes(severity);
    for (const [field, menu] of this.menus) {
      const value = fields[field] ?? "";
      // An address from an earlier report may name a file whose findings have since been fixed.
      if (![...menu.options].some((it) => it.value === value)) menu.append(drawOption(value));
      menu.value = value;
    }
  }
}

class FindingsTab {
  /** What the list was last drawn from. */
  drawn = null;

  constructor() {
    this.filters = new FindingFilters(() => this.changeFilters());
    this.status = html("span", { class: "muted", role: "status" });
    this.results = html("div", { class: "groups" });
    const controls = html("div", { class: "filters" }, this.filters.nodes, this.status);
    this.node = html("section", { class: "findings" }, controls, drawCoverage(), this.results);
  }

  async open(fields) {
    this.filters.values = fields;
    await findings.begun;
    this.update();
    findings.whole.then(() => this.update());
  }

  changeFilters() {
    address.note(this.filters.values);
    this.update();
  }

  /** A list that is still right is left as it is, so that Back finds it as it was left. */
  update() {
    const filters = this.filters.values;
    const wanted = JSON.stringify([filters, findings.listed, findings.isWhole]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;

    const matches = searchFindings(filters);
    const count = sum(matches.map((match) => match.members.length));
    const status = findings.isWhole ? say("matching", count, findings.total) : say("loading");
    const list =
      matches.length > 0
        ? expandingList("ol", matches, GROUPS_SHOWN_AT_FIRST, drawGroup)
        : emptyNotice(reasonForEmptyList());
    setChildren(this.status, status);
    setChildren(this.results, findings.remarks().map(remark), list);
  }
}
