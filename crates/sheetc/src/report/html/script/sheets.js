// The tab of sheets: a menu of them all, and one with its grid, its numbers and its neighbours.

async function drawNumbersSection(table) {
  const histograms = (await unpack(data.tables[table]?.spreads)) ?? [];
  if (histograms.length === 0) return [];
  return [
    headingRow(html("h3", {}, say("spreads")), muted(say("spreadHelp"))),
    html("div", { class: "spreads" }, histograms.map(drawHistogram)),
  ];
}

function drawRelationsSection(table) {
  if (table == null || neighbours[table].size === 0) return [];
  return [headingRow(html("h3", {}, say("relations"))), drawNeighbourhood(table)];
}

/** Sentences on what a grid does not show. */
function remarksOnGrid(sheet, { numbers, pinned, before, after }) {
  const ends = [numbers[pinned], numbers.at(-1)].map(columnLetters);
  return present([
    sheet.missingRowCount > 0 && say("rowsLeftOut", sheet.missingRowCount),
    (before ?? after) != null && say("someColumns", ...ends),
    findings.remarks(),
  ]);
}

/** One sheet's page. Its grid is drawn anew when the reader goes beyond the part that is drawn. */
class SheetView {
  grid = null;
  requests = 0;

  constructor(sheet, numbersSection) {
    this.sheet = sheet;
    this.gridHolder = html("div");
    const finder = new SheetFinder(sheet, (cell) => this.goTo(cell));
    this.nodes = [
      headingRow(html("h2", {}, sheet.title), muted(sheet.name), finder.node),
      this.gridHolder,
      html("p", { class: "muted help" }, say("gridHelp")),
      numbersSection,
      drawRelationsSection(sheet.table),
    ];
  }

  /** Selects a cell, or else the first, and gives its element. The view must be in sight. */
  async goTo(cell) {
    const request = ++this.requests;
    if (!cell || !this.grid?.hasAround(cell)) {
      const part = await windowAround(this.sheet, cell);
      if (request !== this.requests || this.gridHolder.offsetParent == null) return null;
      this.drawGrid(part);
    }
    const element = this.grid.reveal(cell ?? this.grid.firstCell, "center");
    this.gridHolder.closest("article").scrollTop = 0;
    return element;
  }

  drawGrid(part) {
    this.grid = new SheetGrid(this.sheet, part, (next) => this.focusOn(next));
    const remarks = remarksOnGrid(this.sheet, part.across);
    setChildren(this.gridHolder, remarks.map(remark), this.grid.node);
    this.grid.pinKeys();
  }

  async focusOn(cell) {
    (await this.goTo(cell))?.focus({ preventScroll: true });
  }
}

class SheetsTab {
  menu = new SheetMenu();
  article = html("article");
  node = html("section", { class: "sheets" }, this.menu.node, this.article);
  view = null;
  requests = 0;

  /** Shows the sheet and the cell that an address names. */
  async open(fields) {
    const request = ++this.requests;
    const sheet = sheetAt(fields);
    const cell = parseCellName(fields.cell ?? "");
    this.menu.mark(sheet);
    if (!sheet) {
      const reason = fields.sheet ? say("unknownSheet", fields.sheet) : say("noSheets");
      setChildren(this.article, emptyNotice(reason));
      this.view = null;
      return;
    }
    if (sheet !== this.view?.sheet) {
      await findings.whole;
      const numbersSection = await drawNumbersSection(sheet.table);
      if (request !== this.requests) return;
      this.view = new SheetView(sheet, numbersSection);
      setChildren(this.article, this.view.nodes);
    }
    await this.view.focusOn(cell);
  }
}
