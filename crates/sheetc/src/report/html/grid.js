// A sheet as a grid, and the distributions of its numbers.

/** A browser is slow to lay out more cells than this at once. */
const CELLS_DRAWN = 5000;

function drawGrid(id, wanted) {
  const sheet = data.sheets[id];
  const links = new Map();
  for (const [row, col, to, key] of sheet.links) append(links, `${id},${row},${col}`, { to, key });
  const size = Math.max(40, Math.floor(CELLS_DRAWN / sheet.cols.length));
  const centre = Math.max(0, sheet.rows.findIndex(([row]) => row >= wanted[0]));
  const start = Math.max(0, Math.min(centre - (size >> 1), sheet.rows.length - size));
  const rows = sheet.rows.filter(([row], at) => row === sheet.header || (at >= start && at < start + size));
  const detail = el("div", { class: "detail", "aria-live": "polite" }, el("span", { class: "muted" }, say("gridHelp")));
  const body = el("tbody");
  const band = (content) => body.append(el("tr", { class: "gap" }, el("td", { colspan: sheet.cols.length + 1 }, el("span", {}, content))));
  const turn = (word, at) => band(el("a", { href: cellLink([id, sheet.rows[at][0], sheet.cols[0]]) }, say(word)));
  const cells = [];
  let current = null;

  function select(y, x) {
    const [cell, [row, texts], col] = [cells[y][x], rows[y], sheet.cols[x]];
    for (const old of [cells[0][0], current]) old?.setAttribute("tabindex", -1);
    current?.removeAttribute("aria-selected");
    current = fill(cell, { tabindex: 0, "aria-selected": true }, []);
    const key = `${id},${row},${col}`;
    put(detail, el("div", {}, el("b", { class: "address" }, address(row, col)), texts[x]),
      (marks.get(key) ?? []).map((mark) => el("div", {}, badge(mark.severity), " ", prose(mark.message), " ", advice(mark))),
      (links.get(key) ?? []).map(({ to, key }) =>
        el("a", { class: "target", href: cellLink(to) }, `${key} → ${data.tables[data.sheets[to[0]].table].name} ${address(to[1], to[2])}`)));
  }

  function move(event, y, x) {
    const far = event.ctrlKey || event.metaKey;
    const step = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-10, 0], PageDown: [10, 0],
      Home: [far ? -Infinity : 0, -Infinity], End: [far ? Infinity : 0, Infinity],
    }[event.key];
    if (event.key === "Enter") cells[y][x].querySelector("a")?.click();
    if (!step || event.altKey) return;
    event.preventDefault();
    const within = (list, at) => list[Math.max(0, Math.min(list.length - 1, at))];
    const next = within(within(cells, y + step[0]), x + step[1]);
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A cell's text, in which each key is a link. If the keys are spelt otherwise, all of it is. */
  function linked(text, targets = []) {
    const link = (to, text) => el("a", { href: cellLink(to), tabindex: -1 }, text);
    const parts = [];
    let rest = text;
    for (const { to, key } of targets) {
      const at = rest.indexOf(key);
      if (at < 0) return link(targets[0].to, text);
      parts.push(rest.slice(0, at), link(to, key));
      rest = rest.slice(at + key.length);
    }
    return [parts, rest];
  }

  rows.forEach(([row, texts], y) => {
    const next = y ? rows[y - 1][0] + 1 : 0;
    if (start > 0 && row === sheet.rows[start][0]) turn("earlier", start - 1);
    else if (row > next + 1) band(say("gap", next + 1, row));
    cells.push(texts.map((text, x) => {
      const key = `${id},${row},${sheet.cols[x]}`;
      const severity = marks.get(key)?.[0].severity;
      return el("td", {
        class: present([severity, /^-?[\d.,]+%?$/.test(text) && "number"]).join(" "),
        tabindex: x || y ? -1 : 0, "data-cell": address(row, sheet.cols[x]), "aria-invalid": severity === "error" || null,
        focusin: () => select(y, x), keydown: (event) => move(event, y, x),
      }, linked(text, links.get(key)));
    }));
    body.append(el("tr", { class: row === sheet.header ? "header" : null }, el("th", { scope: "row" }, row + 1), cells[y]));
  });
  if (start + size < sheet.rows.length) turn("later", start + size);

  const target = cells[rows.findIndex(([row]) => row === wanted[0])]?.[sheet.cols.indexOf(wanted[1])];
  if (wanted.length && !target) put(detail, el("b", { class: "address" }, address(...wanted)), say("absent"));
  const head = el("thead", {}, el("tr", {}, el("th"), sheet.cols.map((col) => el("th", { scope: "col" }, letters(col)))));
  const table = el("table", { role: "grid", "aria-label": sheet.name }, head, body);
  return { target, node: el("div", { class: "card" }, el("div", { class: "grid" }, table), detail) };
}

function drawSpread({ name, median, slots, bars }) {
  const tallest = Math.max(...bars.map((bar) => bar[1]));
  const width = 240 / slots;
  const drawBar = ([at, count, low, high, spot]) => {
    const label = say("bar", low === high ? low : `${low} – ${high}`, count);
    // The square root keeps one stray number visible beside thousands.
    const height = Math.max(4, 48 * Math.sqrt(count / tallest));
    return svg("a", { href: spot && cellLink(spot), "aria-label": label, class: marks.get(`${spot}`)?.[0].severity },
      svg("title", {}, label), svg("rect", { class: "reach", x: at * width, width, height: 50 }),
      svg("rect", { x: at * width + 1, y: 50 - height, width: width - 2, height, rx: 1.5 }));
  };
  return el("figure", { class: "card" }, el("figcaption", {}, name), svg("svg", { viewBox: "0 0 240 50" }, bars.map(drawBar)),
    el("div", { class: "muted" }, [bars[0][2], say("median", median), bars.at(-1)[3]].map((text) => el("span", {}, text))));
}

function sheetsView() {
  const entries = data.sheets.map((sheet, id) => {
    const table = data.tables[sheet.table];
    const shared = data.sheets.some((other) => other !== sheet && other.table === sheet.table);
    return el("a", { href: `#sheets/${id}`, title: sheet.name }, el("span", {}, table.name, shared && ` · ${sheet.name}`),
      table.worst && badge(table.worst, number(table.count)));
  });
  const input = ({ target }) => entries.forEach((one) => (one.hidden = !folded(one.textContent + one.title).includes(folded(target.value))));
  const search = el("input", { type: "search", placeholder: say("searchSheets"), "aria-label": say("searchSheets"), input });
  const page = el("article");
  const node = el("section", { class: "sheets" }, el("aside", {}, search, el("nav", { "aria-label": say("sheets") }, entries)), page);
  node.open = (id = 0, ...wanted) => {
    const sheet = data.sheets[id];
    if (!sheet) return put(page, el("p", { class: "empty" }, say("noMatch")));
    const [table, grid] = [data.tables[sheet.table], drawGrid(id, wanted)];
    const near = [sheet.table, ...neighbours[sheet.table]];
    entries.forEach((entry, at) => entry.setAttribute("aria-current", at === id));
    put(page,
      el("div", { class: "head" }, el("h2", {}, table.name), el("span", { class: "muted" }, sheet.name, " ",
        ["rowsLeftOut", "colsLeftOut"].map((word) => sheet[word] > 0 && ` · ${say(word, sheet[word])}`))),
      grid.node,
      table.spreads.length > 0 && [
        el("div", { class: "head" }, el("h3", {}, say("spreads")), el("span", { class: "muted" }, say("spreadHelp"))),
        el("div", { class: "spreads" }, table.spreads.map(drawSpread))],
      near.length > 1 && [el("div", { class: "head" }, el("h3", {}, say("relations"))), drawGraph(near, sheet.table)]);
    entries[id].scrollIntoView({ block: "nearest" });
    grid.target?.scrollIntoView({ block: "center", inline: "center" });
    grid.target?.focus({ preventScroll: true });
    page.scrollTop = 0;
  };
  return node;
}

