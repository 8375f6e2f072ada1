// A sheet as a grid. `row` and `col` count in the sheet, and `y` and `x` in what is drawn of it.

/** A browser is slow to lay out more cells than this at once. */
const MOST_CELLS_DRAWN = 5000;
const FEWEST_ROWS_DRAWN = 40;
const ROWS_PER_PAGE_KEY = 10;
const LOOKS_LIKE_A_NUMBER = /^-?[\d.,]+%?$/;

/** The range of `sheet.rows` to draw, with the wanted row in its middle if there is one. */
function visibleRange(sheet, wantedRow) {
  const size = Math.max(FEWEST_ROWS_DRAWN, Math.floor(MOST_CELLS_DRAWN / sheet.cols.length));
  const wanted = sheet.rows.findIndex(([row]) => row >= wantedRow);
  const centred = wanted - Math.floor(size / 2);
  const start = Math.max(0, Math.min(centred, sheet.rows.length - size));
  return { start, end: start + size };
}

/** How far a key moves the focus, or nothing if it is not such a key. */
function movementOf(event) {
  if (event.altKey) return undefined;
  const toLastRow = event.ctrlKey || event.metaKey ? Infinity : 0;
  const movements = {
    ArrowUp: { down: -1, right: 0 },
    ArrowDown: { down: 1, right: 0 },
    ArrowLeft: { down: 0, right: -1 },
    ArrowRight: { down: 0, right: 1 },
    PageUp: { down: -ROWS_PER_PAGE_KEY, right: 0 },
    PageDown: { down: ROWS_PER_PAGE_KEY, right: 0 },
    Home: { down: -toLastRow, right: -Infinity },
    End: { down: toLastRow, right: Infinity },
  };
  return movements[event.key];
}

/** The item at a position, or at the end of the list that is nearest to it. */
function nearestItem(list, position) {
  return list[Math.max(0, Math.min(list.length - 1, position))];
}

function linkInCell(to, text) {
  return html("a", { href: cellLink(to), tabindex: -1 }, text);
}

/** A cell's text, in which each key is a link. If the keys are spelt otherwise, all of it is. */
function textWithLinks(text, links) {
  const parts = [];
  let rest = text;
  for (const { to, key } of links) {
    const start = rest.indexOf(key);
    if (start < 0) return linkInCell(links[0].to, text);
    parts.push(rest.slice(0, start), linkInCell(to, key));
    rest = rest.slice(start + key.length);
  }
  return [...parts, rest];
}

function drawAddress(row, col) {
  return html("b", { class: "address" }, cellAddress(row, col));
}

function drawFindingOfCell(finding) {
  const level = badge(finding.severity, say(finding.severity));
  return html("div", {}, level, " ", prose(finding.message), " ", adviceOf(finding));
}

function drawLinkOfCell({ to, key }) {
  const [sheet, row, col] = to;
  const table = data.tables[data.sheets[sheet].table];
  const label = `${key} → ${table.name} ${cellAddress(row, col)}`;
  return html("a", { class: "target", href: cellLink(to) }, label);
}

class SheetGrid {
  /** Draws the part of a sheet around a row, or else its top. */
  constructor(sheetId, wantedRow) {
    this.sheetId = sheetId;
    this.sheet = data.sheets[sheetId];
    this.links = new ListsByCell();
    for (const [row, col, to, key] of this.sheet.links) {
      this.links.add([sheetId, row, col], { to, key });
    }

    const { start, end } = visibleRange(this.sheet, wantedRow);
    this.rows = this.sheet.rows
      .filter(([row], at) => row === this.sheet.header || (at >= start && at < end))
      .map(([row, texts]) => ({ row, texts }));
    this.cells = this.rows.map(({ texts }, y) => texts.map((_, x) => this.drawCell(y, x)));
    this.selected = null;

    const attributes = { role: "grid", "aria-label": this.sheet.name };
    const table = html("table", attributes, this.drawHead(), this.drawBody(start, end));
    const grid = html("div", { class: "grid" }, table);
    this.detail = html("div", { class: "detail", "aria-live": "polite" }, muted(say("gridHelp")));
    this.node = html("div", { class: "card" }, grid, this.detail);
  }

  drawHead() {
    const letters = this.sheet.cols.map((col) => html("th", { scope: "col" }, columnLetters(col)));
    return html("thead", {}, html("tr", {}, html("th"), letters));
  }

  drawBody(start, end) {
    const body = html("tbody");
    let expectedRow = 0;
    for (const [y, { row }] of this.rows.entries()) {
      const skippedRows = row - expectedRow;
      if (start > 0 && row === this.sheet.rows[start][0]) {
        body.append(this.drawLinkToRows(say("earlier"), start - 1));
      } else if (skippedRows > 1) {
        body.append(this.drawGap(say("gap", expectedRow + 1, row)));
      }
      const number = html("th", { scope: "row" }, row + 1);
      const attributes = { class: row === this.sheet.header ? "header" : null };
      body.append(html("tr", attributes, number, this.cells[y]));
      expectedRow = row + 1;
    }
    if (end < this.sheet.rows.length) body.append(this.drawLinkToRows(say("later"), end));
    return body;
  }

  /** A row across the whole grid, which stands for rows that are not drawn. */
  drawGap(content) {
    const cell = html("td", { colspan: this.sheet.cols.length + 1 }, html("span", {}, content));
    return html("tr", { class: "gap" }, cell);
  }

  drawLinkToRows(label, position) {
    const [row] = this.sheet.rows[position];
    const href = cellLink([this.sheetId, row, this.sheet.cols[0]]);
    return this.drawGap(html("a", { href }, label));
  }

  contentAt(y, x) {
    const { row, texts } = this.rows[y];
    const col = this.sheet.cols[x];
    return { row, col, text: texts[x], cell: [this.sheetId, row, col] };
  }

  drawCell(y, x) {
    const { row, col, text, cell } = this.contentAt(y, x);
    const severity = severityOfCell(cell);
    const attributes = {
      class: present([severity, LOOKS_LIKE_A_NUMBER.test(text) && "number"]).join(" "),
      // Tab stops at only one cell of the grid: the first, until another is selected.
      tabindex: y === 0 && x === 0 ? 0 : -1,
      "data-cell": cellAddress(row, col),
      "aria-invalid": severity === "error" ? true : null,
      focusin: () => this.select(y, x),
      keydown: (event) => this.handleKey(event, y, x),
    };
    return html("td", attributes, textWithLinks(text, this.links.get(cell)));
  }

  select(y, x) {
    const previous = this.selected ?? this.cells[0][0];
    previous.setAttribute("tabindex", -1);
    previous.removeAttribute("aria-selected");
    this.selected = this.cells[y][x];
    this.selected.setAttribute("tabindex", 0);
    this.selected.setAttribute("aria-selected", true);

    const { row, col, text, cell } = this.contentAt(y, x);
    setChildren(
      this.detail,
      html("div", {}, drawAddress(row, col), text),
      findingsByCell.get(cell).map(drawFindingOfCell),
      this.links.get(cell).map(drawLinkOfCell),
    );
  }

  handleKey(event, y, x) {
    if (event.key === "Enter") {
      this.cells[y][x].querySelector("a")?.click();
      return;
    }
    const movement = movementOf(event);
    if (!movement) return;
    event.preventDefault();
    const nextRow = nearestItem(this.cells, y + movement.down);
    const next = nearestItem(nextRow, x + movement.right);
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Goes to a cell, or says that the report does not hold it. The grid must be on the page. */
  reveal(row, col) {
    const y = this.rows.findIndex((drawn) => drawn.row === row);
    const x = this.sheet.cols.indexOf(col);
    if (y < 0 || x < 0) {
      setChildren(this.detail, drawAddress(row, col), say("absent"));
      return;
    }
    this.cells[y][x].scrollIntoView({ block: "center", inline: "center" });
    this.cells[y][x].focus({ preventScroll: true });
  }
}
