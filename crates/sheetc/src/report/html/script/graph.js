// The pictures of how tables refer to each other, and their tab. Sizes are in pixels.

const GRAPH = { margin: 2, columnGap: 56, rowHeight: 32 };
const BOX = { height: 24, padding: 10, radius: 6, fontSize: 12, baseline: 4 };
const ARROW = { headLength: 6, headHalfWidth: 3, bend: GRAPH.columnGap / 1.6 };

/** Each table's box, as its left edge, the height of its middle and its width. */
function placeBoxes(tables, arrows) {
  const { columns, heights, rowCount } = layOutTables(tables, arrows);
  const height = rowCount * GRAPH.rowHeight;
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${BOX.fontSize}px ${getComputedStyle(document.body).fontFamily}`;

  const boxes = new Map();
  let x = GRAPH.margin;
  for (const column of columns) {
    const nameWidths = column.map((table) => ruler.measureText(data.tables[table].name).width);
    const width = Math.ceil(Math.max(...nameWidths)) + 2 * BOX.padding;
    for (const table of column) {
      boxes.set(table, { x, y: heights.get(table) * height, width });
    }
    x += width + GRAPH.columnGap;
  }
  return { boxes, width: x - GRAPH.columnGap + GRAPH.margin, height };
}

function drawArrow(arrow, boxes) {
  const from = boxes.get(arrow.from);
  const to = boxes.get(arrow.to);
  const goesRight = from.x < to.x;
  const direction = goesRight ? 1 : -1;
  const start = goesRight ? from.x + from.width : from.x;
  const tip = goesRight ? to.x : to.x + to.width;
  const bend = direction * ARROW.bend;
  const headBase = tip - direction * ARROW.headLength;
  // The line ends a pixel inside the head, so that no gap shows between them.
  const end = headBase + direction;

  const curve = `M${start} ${from.y}C${start + bend} ${from.y} ${tip - bend} ${to.y} ${end} ${to.y}`;
  const corners = [
    [tip, to.y],
    [headBase, to.y - ARROW.headHalfWidth],
    [headBase, to.y + ARROW.headHalfWidth],
  ];
  return svg(
    "g",
    { class: arrow.inherits ? "edge inherits" : "edge" },
    svg("path", { d: curve }),
    svg("polygon", { points: corners.join(" ") }),
  );
}

function drawBox(table, { x, y, width }, highlight) {
  const attributes = {
    class: `node ${severityOfTable(table)}`,
    href: tableLink(table),
    mouseenter: () => highlight(table),
    focus: () => highlight(table),
    mouseleave: () => highlight(null),
    blur: () => highlight(null),
  };
  return svg(
    "a",
    attributes,
    svg("rect", { x, y: y - BOX.height / 2, width, height: BOX.height, rx: BOX.radius }),
    svg("text", { x: x + BOX.padding, y: y + BOX.baseline }, data.tables[table].name),
  );
}

function touches(edge, table) {
  return edge.from === table || edge.to === table;
}

function drawGraph(tables, arrows) {
  const { boxes, width, height } = placeBoxes(tables, arrows);
  const arrowNodes = arrows.map((arrow) => drawArrow(arrow, boxes));
  const boxNodes = tables.map((table) => drawBox(table, boxes.get(table), highlight));
  const attributes = { width, height, role: "group", "aria-label": say("relations") };
  const picture = svg("svg", attributes, arrowNodes, boxNodes);

  /** Dims all but a table, its neighbours and its arrows. With `null`, nothing is dimmed. */
  function highlight(chosen) {
    picture.classList.toggle("lit", chosen != null);
    for (const [position, table] of tables.entries()) {
      const isNear = table === chosen || neighbours[table].has(chosen);
      boxNodes[position].classList.toggle("near", isNear);
    }
    for (const [position, arrow] of arrows.entries()) {
      arrowNodes[position].classList.toggle("near", touches(arrow, chosen));
    }
  }

  return html("div", { class: "card graph" }, picture);
}

/** A table and its neighbours, without the arrows among the neighbours. */
function drawNeighbourhood(table) {
  const arrows = edges.filter((edge) => touches(edge, table));
  return drawGraph([table, ...neighbours[table]], arrows);
}

function drawComponent(tables) {
  const arrows = edges.filter((edge) => tables.includes(edge.from));
  return drawGraph(tables, arrows);
}

/** The tables, in groups that no edge leaves. */
function connectedComponents() {
  const seen = new Set();
  const components = [];
  for (const first of data.tables.keys()) {
    if (seen.has(first)) continue;
    const component = new Set([first]);
    // A loop over a set also visits what is added to it on the way.
    for (const table of component) {
      seen.add(table);
      for (const other of neighbours[table]) component.add(other);
    }
    components.push([...component]);
  }
  return components;
}

function drawChip(table) {
  const attributes = { class: `chip ${severityOfTable(table)}`, href: tableLink(table) };
  return html("a", attributes, data.tables[table].name);
}

class RelationsTab {
  constructor() {
    const components = connectedComponents();
    const alone = components.filter((tables) => tables.length === 1).flat();
    const joined = components.filter((tables) => tables.length > 1);
    joined.sort((a, b) => b.length - a.length);
    this.node = html(
      "section",
      { class: "relations" },
      html("p", { class: "muted" }, say("graphHelp")),
      html("div", { class: "wrap" }, joined.map(drawComponent)),
      alone.length > 0 && headingRow(html("h2", {}, say("alone"))),
      html("div", { class: "wrap" }, alone.map(drawChip)),
    );
  }
}
