// The tab of findings, with its filters and its search.

const GROUPS_SHOWN_AT_FIRST = 100;
const MEMBERS_SHOWN_AT_FIRST = 4;
const ITEMS_SHOWN_PER_CLICK = 200;

/** A list that draws its first items, and more each time it is asked to. */
function expandingList(tag, items, firstCount, drawItem) {
  const list = html(tag);

  function showItems(start, count) {
    const end = start + count;
    list.append(...items.slice(start, end).map(drawItem));
    if (end < items.length) list.append(moreButton(end));
  }

  function moreButton(next) {
    const label = say("more", Math.min(items.length - next, ITEMS_SHOWN_PER_CLICK));
    const item = html("li", { class: "more" }, html("button", { click: showMore }, label));
    function showMore() {
      item.remove();
      showItems(next, ITEMS_SHOWN_PER_CLICK);
      list.children[next].querySelector("a")?.focus();
    }
    return item;
  }

  showItems(0, firstCount);
  return list;
}

function drawPlace({ at, place }) {
  if (!at) return html("span", { class: "place" }, place);
  return html("a", { class: "place", href: cellLink(at) }, place);
}

function drawRelated(related) {
  return html("div", { class: "related" }, drawPlace(related), " ", prose(related.message));
}

function drawMember(member, group) {
  const message = member.message !== group.headline && prose(member.message);
  const source = member.source && html("pre", {}, member.source);
  const sentence = [drawPlace(member), " ", message, " ", adviceOf(member)];
  return html("li", {}, sentence, source, member.related.map(drawRelated));
}

function drawGroup({ group, members }) {
  const heading = headingRow(
    badge(group.severity, say(group.severity)),
    html("h2", {}, prose(group.headline ?? group.rule)),
    muted(present([group.table, group.rule]).join(" · ")),
  );
  const list = expandingList("ul", members, MEMBERS_SHOWN_AT_FIRST, (member) =>
    drawMember(member, group),
  );
  const unlisted = group.count - group.members.length;
  const remark = unlisted > 0 && html("p", { class: "muted" }, say("unlisted", unlisted));
  return html("li", { class: `group ${group.severity}` }, heading, list, remark);
}

function hasEveryTerm(texts, terms) {
  const text = searchable(texts.join(" "));
  return terms.every((term) => text.includes(term));
}

/** The members of a group that a search finds, and how many findings they stand for. */
function searchGroup(group, terms) {
  const aboutGroup = [group.headline, group.rule, group.table];
  if (hasEveryTerm(aboutGroup, terms)) {
    return { group, members: group.members, count: group.count };
  }
  const members = group.members.filter((member) =>
    hasEveryTerm([...aboutGroup, member.place, member.message, member.advice], terms),
  );
  return { group, members, count: members.length };
}

/** A menu of the values that the groups have in one field. */
function filterMenu(field, labelForAll, onChange) {
  const values = present([...new Set(data.groups.map((group) => group[field]))]).sort();
  return html(
    "select",
    { id: field, "aria-label": labelForAll, change: onChange },
    html("option", { value: "" }, labelForAll),
    values.map((value) => html("option", { value }, value)),
  );
}

class FindingsTab {
  constructor() {
    const update = () => this.update();
    this.search = searchBox(say("search"), update);
    this.ruleMenu = filterMenu("rule", say("allRules"), update);
    this.tableMenu = filterMenu("table", say("allTables"), update);
    this.status = html("span", { class: "muted", role: "status" });
    this.results = html("div", { class: "groups" });

    this.checkboxes = new Map();
    const labels = [];
    for (const severity of SEVERITIES) {
      const box = html("input", { type: "checkbox", id: severity, checked: "", change: update });
      this.checkboxes.set(severity, box);
      labels.push(html("label", { class: severity }, box, say(`${severity}s`)));
    }

    const controls = [this.search, labels, this.ruleMenu, this.tableMenu, this.status];
    const filters = html("div", { class: "filters" }, controls);
    this.node = html("section", { class: "findings" }, filters, drawCoverage(), this.results);
    this.update();
  }

  passesFilters(group) {
    const rule = this.ruleMenu.value;
    const table = this.tableMenu.value;
    return (
      this.checkboxes.get(group.severity).checked &&
      (rule === "" || rule === group.rule) &&
      (table === "" || table === group.table)
    );
  }

  update() {
    const terms = present(searchable(this.search.value).split(/\s+/));
    const matches = data.groups
      .filter((group) => this.passesFilters(group))
      .map((group) => searchGroup(group, terms))
      .filter((match) => match.count > 0);
    const count = matches.reduce((sum, match) => sum + match.count, 0);
    const total = data.summary.errors + data.summary.warnings + data.summary.notes;

    setChildren(this.status, say("matching", count, total));
    if (matches.length > 0) {
      setChildren(this.results, expandingList("ol", matches, GROUPS_SHOWN_AT_FIRST, drawGroup));
    } else {
      const reason = say(total > 0 ? "noMatch" : "clean");
      setChildren(this.results, html("p", { class: "empty" }, reason));
    }
  }
}
