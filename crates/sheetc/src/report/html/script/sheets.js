// The tab of sheets: a menu of them all, and one with its grid, its numbers and its neighbours.

function drawMenuItem(sheet, sheetId) {
  const table = data.tables[sheet.table];
  const sharesTable = data.sheets.some((other) => other !== sheet && other.table === sheet.table);
  const worst = worstByTable.get(table.name);
  return html(
    "a",
    { href: `#sheets/${sheetId}`, title: sheet.name },
    html("span", {}, table.name, sharesTable && ` · ${sheet.name}`),
    worst && badge(worst.severity, formatNumber(worst.count)),
  );
}

function drawSheetHeading(sheet) {
  const remarks = [
    sheet.rowsLeftOut > 0 && ` · ${say("rowsLeftOut", sheet.rowsLeftOut)}`,
    sheet.colsLeftOut > 0 && ` · ${say("colsLeftOut", sheet.colsLeftOut)}`,
  ];
  const title = html("h2", {}, data.tables[sheet.table].name);
  return headingRow(title, muted(sheet.name, " ", remarks));
}

function drawNumbersSection(table) {
  const histograms = data.tables[table].spreads;
  if (histograms.length === 0) return [];
  return [
    headingRow(html("h3", {}, say("spreads")), muted(say("spreadHelp"))),
    html("div", { class: "spreads" }, histograms.map(drawHistogram)),
  ];
}

function drawRelationsSection(table) {
  if (neighbours[table].size === 0) return [];
  return [headingRow(html("h3", {}, say("relations"))), drawNeighbourhood(table)];
}

class SheetsTab {
  constructor() {
    this.menuItems = data.sheets.map(drawMenuItem);
    this.article = html("article");
    const search = searchBox(say("searchSheets"), (event) => this.filterMenu(event.target.value));
    const menu = html("nav", { "aria-label": say("sheets") }, this.menuItems);
    const aside = html("aside", {}, search, menu);
    this.node = html("section", { class: "sheets" }, aside, this.article);
  }

  filterMenu(query) {
    for (const item of this.menuItems) {
      item.hidden = !searchable(item.textContent + item.title).includes(searchable(query));
    }
  }

  /** Shows a sheet, and goes to a cell of it if one is given. */
  open(sheetId = 0, row, col) {
    const sheet = data.sheets[sheetId];
    if (!sheet) {
      setChildren(this.article, html("p", { class: "empty" }, say("noMatch")));
      return;
    }
    for (const [position, item] of this.menuItems.entries()) {
      item.setAttribute("aria-current", position === sheetId);
    }
    const grid = new SheetGrid(sheetId, row);
    setChildren(
      this.article,
      drawSheetHeading(sheet),
      grid.node,
      drawNumbersSection(sheet.table),
      drawRelationsSection(sheet.table),
    );
    this.menuItems[sheetId].scrollIntoView({ block: "nearest" });
    if (col != null) grid.reveal(row, col);
    this.article.scrollTop = 0;
  }
}
