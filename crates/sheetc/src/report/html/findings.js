// The list of findings, with its filters and its search.

/** A list that draws its first items, and the rest when asked. */
function unfolding(tag, items, first, draw) {
  const list = el(tag);
  const show = (from, count) => {
    list.append(...items.slice(from, from + count).map(draw));
    const left = items.length - from - count;
    if (left <= 0) return;
    const click = () => {
      more.remove();
      show(from + count, 200);
      list.children[from + count].querySelector("a")?.focus();
    };
    const more = el("li", { class: "more" }, el("button", { click }, say("more", Math.min(left, 200))));
    list.append(more);
  };
  show(0, first);
  return list;
}

const place = ({ at, place }) => el(at ? "a" : "span", { class: "place", href: at && cellLink(at) }, place);
const advice = (finding) => finding.advice && el("span", { class: "advice" }, prose(finding.advice));

function drawMember(member, group) {
  return el("li", {}, place(member), " ", member.message !== group.headline && prose(member.message), " ", advice(member),
    member.source && el("pre", {}, member.source),
    member.related.map((other) => el("div", { class: "related" }, place(other), " ", prose(other.message))));
}

function drawGroup({ group, members }) {
  const unlisted = group.count - group.members.length;
  return el("li", { class: `group ${group.severity}` },
    el("div", { class: "head" }, badge(group.severity), el("h2", {}, prose(group.headline ?? group.rule)),
      el("span", { class: "muted" }, present([group.table, group.rule]).join(" · "))),
    unfolding("ul", members, 4, (member) => drawMember(member, group)),
    unlisted > 0 && el("p", { class: "muted" }, say("unlisted", unlisted)));
}

function findingsView() {
  const results = el("div", { class: "groups" });
  const status = el("span", { class: "muted", role: "status" });
  const search = el("input", { type: "search", placeholder: say("search"), "aria-label": say("search"), input: update });
  const menu = (field, all) =>
    el("select", { id: field, "aria-label": say(all), change: update }, el("option", { value: "" }, say(all)),
      present([...new Set(data.groups.map((group) => group[field]))]).sort().map((value) => el("option", { value }, value)));
  const [rule, table] = [menu("rule", "allRules"), menu("table", "allTables")];
  const boxes = new Map(SEVERITIES.map((id) => [id, el("input", { type: "checkbox", id, checked: "", change: update })]));
  const total = data.summary.errors + data.summary.warnings + data.summary.notes;

  function update() {
    const terms = present(folded(search.value).split(/\s+/));
    const has = (...texts) => terms.every((term) => folded(texts.join(" ")).includes(term));
    const found = [];
    let count = 0;
    for (const group of data.groups) {
      if (!boxes.get(group.severity).checked) continue;
      if ((rule.value && rule.value !== group.rule) || (table.value && table.value !== group.table)) continue;
      const about = [group.headline, group.rule, group.table];
      const whole = has(about);
      const members = group.members.filter((one) => whole || has(about, one.place, one.message, one.advice));
      if (whole || members.length) found.push({ group, members });
      count += whole ? group.count : members.length;
    }
    put(status, say("matching", count, total));
    put(results, found.length ? unfolding("ol", found, 100, drawGroup) : el("p", { class: "empty" }, say(total ? "noMatch" : "clean")));
  }
  update();
  const toggles = [...boxes].map(([id, box]) => el("label", { class: id }, box, say(`${id}s`)));
  return el("section", { class: "findings" }, el("div", { class: "filters" }, search, toggles, rule, table, status), results);
}

