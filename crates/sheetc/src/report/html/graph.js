// The picture of how tables refer to each other: a column for each depth of dependency.

const edges = data.tables.flatMap((table, from) => [
  ...table.refers.filter((to) => to !== from).map((to) => ({ from, to })),
  ...(table.parent == null ? [] : [{ from, to: table.parent, inherits: true }]),
]);
const neighbours = data.tables.map(() => new Set());
for (const { from, to } of edges) {
  neighbours[from].add(to);
  neighbours[to].add(from);
}

/** The tables in columns, each left of those it refers to, in an order that spares crossings. */
function layered(tables, arrows) {
  const depths = new Map();
  const depth = (id) => {
    if (!depths.has(id)) {
      // A cycle finds this entry and ends here.
      depths.set(id, -1);
      depths.set(id, 1 + Math.max(-1, ...arrows.filter(({ from }) => from === id).map(({ to }) => depth(to))));
    }
    return depths.get(id);
  };
  const layers = [];
  for (const id of tables) (layers[depth(id)] ??= []).push(id);
  const columns = layers.filter(Boolean).reverse();
  const heights = new Map();
  const settle = (column) => column.forEach((id, at) => heights.set(id, (at + 0.5) / column.length));
  columns.forEach(settle);
  const pull = (id) => {
    const near = [...neighbours[id]].filter((other) => heights.has(other));
    return near.reduce((sum, other) => sum + heights.get(other), 0) / near.length;
  };
  for (let pass = 0; pass < 6; pass++) for (const column of columns) settle(column.sort((a, b) => pull(a) - pull(b)));
  // Each table then moves towards its neighbours, as far as the others in its column leave room.
  const step = 1 / Math.max(...columns.map((column) => column.length));
  for (let pass = 0; pass < 8; pass++) {
    for (const column of columns) {
      const wishes = new Map(column.map((id) => [id, pull(id)]));
      column.sort((a, b) => wishes.get(a) - wishes.get(b));
      let above = -step / 2;
      column.forEach((id, at) => {
        above = Math.min(Math.max(wishes.get(id), above + step), 1 - (column.length - at - 0.5) * step);
        heights.set(id, above);
      });
    }
  }
  return { columns, heights };
}

/** Draws some tables. With a `centre`, only the arrows that touch it. */
function drawGraph(tables, centre) {
  const arrows = edges.filter(({ from, to }) => (centre == null ? tables.includes(from) : from === centre || to === centre));
  const { columns, heights } = layered(tables, arrows);
  const [GAP, ROW] = [56, 32];
  const height = Math.max(...columns.map((column) => column.length)) * ROW;
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  const boxes = new Map();
  let x = 2;
  for (const column of columns) {
    const width = 20 + Math.ceil(Math.max(...column.map((id) => ruler.measureText(data.tables[id].name).width)));
    for (const id of column) boxes.set(id, { x, y: heights.get(id) * height, width });
    x += width + GAP;
  }
  const paths = arrows.map(({ from, to, inherits }) => {
    const [a, b] = [boxes.get(from), boxes.get(to)];
    const side = a.x < b.x ? 1 : -1;
    const [start, end] = side > 0 ? [a.x + a.width, b.x] : [a.x, b.x + b.width];
    const bend = (side * GAP) / 1.6;
    return svg("g", { class: inherits ? "edge inherits" : "edge" },
      svg("path", { d: `M${start} ${a.y}C${start + bend} ${a.y} ${end - bend} ${b.y} ${end - side * 5} ${b.y}` }),
      svg("polygon", { points: `${end},${b.y} ${end - side * 6},${b.y - 3} ${end - side * 6},${b.y + 3}` }));
  });
  const light = (id) => {
    picture.classList.toggle("lit", id != null);
    nodes.forEach((node, at) => node.classList.toggle("near", tables[at] === id || neighbours[tables[at]].has(id)));
    paths.forEach((path, at) => path.classList.toggle("near", arrows[at].from === id || arrows[at].to === id));
  };
  const nodes = tables.map((id) => {
    const [{ x, y, width }, table, on, off] = [boxes.get(id), data.tables[id], () => light(id), () => light(null)];
    return svg("a", { class: `node ${table.worst ?? ""}`, href: tableLink(id), mouseenter: on, focus: on, mouseleave: off, blur: off },
      svg("rect", { x, y: y - 12, width, height: 24, rx: 6 }), svg("text", { x: x + 10, y: y + 4 }, table.name));
  });
  const picture = svg("svg", { width: x - GAP + 2, height, role: "group", "aria-label": say("relations") }, paths, nodes);
  return el("div", { class: "card graph" }, picture);
}

function relationsView() {
  // Tables that are connected share a picture, and no others crowd it.
  const seen = new Set();
  const islands = [];
  data.tables.forEach((_, id) => {
    if (seen.has(id)) return;
    const island = new Set([id]);
    for (const member of island) {
      seen.add(member);
      neighbours[member].forEach((other) => island.add(other));
    }
    islands.push([...island]);
  });
  const alone = islands.filter((island) => island.length === 1).flat();
  const joined = islands.filter((island) => island.length > 1).sort((a, b) => b.length - a.length);
  return el("section", { class: "relations" }, el("p", { class: "muted" }, say("graphHelp")),
    el("div", { class: "wrap" }, joined.map((island) => drawGraph(island))),
    alone.length > 0 && el("div", { class: "head" }, el("h2", {}, say("alone"))),
    el("div", { class: "wrap" }, alone.map((id) =>
      el("a", { class: `chip ${data.tables[id].worst ?? ""}`, href: tableLink(id) }, data.tables[id].name))));
}

