// A sheet as a grid. `row` and `col` count in the sheet, and `y` and `x` in what is drawn of it.

const LOOKS_LIKE_A_NUMBER = /^-?[\d.,]+%?$/;
/** No more of a cell can be seen in the grid. The panel under it shows the rest. */
const MOST_CHARACTERS_DRAWN = 200;
/** The keys that stay in sight take at most this share of the grid's width. */
const SHARE_FOR_KEYS = 0.55;

function linkInCell(to, text) {
  return html("a", { href: cellLink(to), tabindex: -1 }, text);
}

/** A cell's text, in which each key is a link. If the first is spelt otherwise, all of it is. */
function textWithLinks(text, links) {
  const parts = [];
  let rest = text;
  for (const { to, key } of links) {
    const start = rest.indexOf(key);
    if (start < 0) break;
    parts.push(rest.slice(0, start), linkInCell(to, key));
    rest = rest.slice(start + key.length);
  }
  if (links.length > 0 && parts.length === 0) return linkInCell(links[0].to, text);
  return [...parts, rest];
}

class SheetGrid {
  /** `onLeave` is called with a cell that the keys lead to, and that is not drawn. */
  constructor(sheet, { across, down }, onLeave) {
    this.sheet = sheet;
    this.across = across;
    this.down = down;
    this.onLeave = onLeave;
    this.letters = across.numbers.map((col) => html("th", { scope: "col" }, columnLetters(col)));
    this.cells = down.rows.map((_, y) => across.numbers.map((_, x) => this.drawCell(y, x)));
    this.selected = null;
    this.detail = new CellDetail(sheet);

    this.corner = html("th");
    const head = html("thead", {}, html("tr", {}, this.corner, this.letters));
    const table = html("table", { role: "grid", "aria-label": sheet.name }, head, this.drawBody());
    this.scroller = html("div", { class: "grid" }, table);
    this.node = html("div", { class: "card" }, this.scroller, this.detail.node);
    new ResizeObserver(() => this.pinKeys()).observe(this.scroller);
  }

  drawBody() {
    const { numbers, before, after } = this.down;
    const body = html("tbody");
    for (const [y, row] of numbers.entries()) {
      const attributes = { class: row === this.sheet.header ? "header" : null };
      const number = html("th", { scope: "row" }, row + 1);
      fill(body, {}, [this.drawGapAbove(y, before), html("tr", attributes, number, this.cells[y])]);
    }
    const below = after == null ? this.drawMissingEnd() : this.drawLinkToRow(say("later"), after);
    return fill(body, {}, [below]);
  }

  /** What stands for the rows between a drawn one and the one drawn before it. */
  drawGapAbove(y, undrawnRow) {
    const { numbers, pinned } = this.down;
    if (y === pinned && undrawnRow != null) return this.drawLinkToRow(say("earlier"), undrawnRow);
    const first = y === 0 ? 0 : numbers[y - 1] + 1;
    const last = numbers[y] - 1;
    if (first > last || y < pinned) return null;
    if (this.sheet.lacksRows(first, last)) return this.drawGap(say("missingRows", first + 1, last + 1));
    return last > first && this.drawGap(say("emptyRows", first + 1, last + 1));
  }

  drawMissingEnd() {
    const first = this.down.numbers.at(-1) + 1;
    const last = this.sheet.missingBlocks.at(-1)?.last ?? -1;
    return last >= first && this.drawGap(say("missingRows", first + 1, last + 1));
  }

  /** A row across the whole grid, which stands for rows that are not drawn. */
  drawGap(content) {
    const cell = html("td", { colspan: this.letters.length + 1 }, html("span", {}, content));
    return html("tr", { class: "gap" }, cell);
  }

  drawLinkToRow(label, row) {
    const href = cellLink([this.sheet.id, row, this.across.numbers[this.across.pinned]]);
    return this.drawGap(html("a", { href, tabindex: -1 }, label));
  }

  drawCell(y, x) {
    const row = this.down.rows[y];
    const col = this.across.numbers[x];
    const text = row.texts[col]?.slice(0, MOST_CHARACTERS_DRAWN) ?? "";
    const severity = findings.severityAt([this.sheet.id, row.number, col]);
    const attributes = {
      class: present([severity, LOOKS_LIKE_A_NUMBER.test(text) && "number"]).join(" "),
      tabindex: -1,
      "data-cell": cellName(row.number, col),
      "aria-invalid": severity === "error" ? true : null,
      focusin: () => this.select(y, x),
      // A tap on a link need not move the focus, and Back must still return to its cell.
      click: () => this.select(y, x),
      keydown: (event) => this.handleKey(event, y, x),
    };
    const cell = html("td", attributes, textWithLinks(text, row.links[col] ?? []));
    cell.classList.toggle("key", this.sheet.keyCols.includes(col));
    return cell;
  }

  /** Keeps the key's columns in sight, side by side, as many as there is room for. */
  pinKeys() {
    const room = this.scroller.clientWidth * SHARE_FOR_KEYS;
    const keys = this.sheet.keyCols.map((col) => this.across.numbers.indexOf(col));
    const drawn = keys.filter((x) => x >= 0);
    const widths = drawn.map((x) => this.letters[x].getBoundingClientRect().width);
    let left = this.corner.getBoundingClientRect().width;
    for (const [order, x] of drawn.entries()) {
      const width = widths[order];
      const isPinned = order === 0 || left + width <= room;
      for (const cell of [this.letters[x], ...this.cells.map((cells) => cells[x])]) {
        cell.classList.toggle("pinned", isPinned);
        cell.style.left = isPinned ? `${left}px` : "";
      }
      if (isPinned) left += width;
    }
    this.scroller.style.scrollPaddingLeft = `${left}px`;
  }

  /** Tab stops at only one cell of the grid: the selected one. */
  select(y, x) {
    if (this.cells[y][x] === this.selected) return;
    this.selected?.setAttribute("tabindex", -1);
    this.selected?.removeAttribute("aria-selected");
    this.selected?.parentNode.classList.remove("current");
    this.selected = this.cells[y][x];
    this.selected.setAttribute("tabindex", 0);
    this.selected.setAttribute("aria-selected", true);
    this.selected.parentNode.classList.add("current");
    address.note(placeOf(this.sheet, this.selected.dataset.cell));
    this.detail.show(this.down.rows[y], this.across.numbers[x]);
  }

  handleKey(event, y, x) {
    if (event.key === "Enter") {
      event.preventDefault();
      const [link] = this.down.rows[y].links[this.across.numbers[x]] ?? [];
      if (link) address.follow(cellLink(link.to));
      return;
    }
    const movement = movementOf(event);
    if (!movement) return;
    event.preventDefault();
    const row = stepAlong(this.down, y, movement.down);
    const col = stepAlong(this.across, x, movement.right);
    const isNear = isNearAlong(this.down, y, row) && isNearAlong(this.across, x, col);
    if (isNear) this.reveal({ row, col }, "nearest").focus({ preventScroll: true });
    else this.onLeave({ row, col });
  }

  get firstCell() {
    return { row: this.down.numbers[0], col: this.across.numbers[0] };
  }

  /** Whether a cell is drawn among its neighbours. */
  hasAround({ row, col }) {
    return isDrawnInPlace(this.down, row) && isDrawnInPlace(this.across, col);
  }

  /** Selects a cell that is drawn, scrolls to it and gives its element. */
  reveal({ row, col }, alignment) {
    this.select(this.down.numbers.indexOf(row), this.across.numbers.indexOf(col));
    this.selected.scrollIntoView({ block: alignment, inline: alignment });
    return this.selected;
  }
}
