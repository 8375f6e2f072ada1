// The panel under a grid, which tells of the selected cell.

const CELL_FINDINGS_SHOWN_AT_FIRST = 3;
const TARGETS_SHOWN_AT_FIRST = 12;

function drawCellName(row, col) {
  return html("b", { class: "address" }, cellName(row, col));
}

function drawTarget({ to, key }) {
  const [sheet, row, col] = to;
  const label = `${key} → ${sheets[sheet].title} ${cellName(row, col)}`;
  return html("li", {}, html("a", { class: "target", href: cellLink(to) }, label));
}

class CellDetail {
  node = html("div", { class: "detail", "aria-live": "polite" });

  constructor(sheet) {
    this.sheet = sheet;
  }

  /** The findings of a cell are known even if its row was left out. */
  async show(row, col) {
    const isLeftOut = this.sheet.lacksRows(row.number);
    const text = isLeftOut ? say("absent", this.sheet.name) : row.texts[col];
    const ofCell = findings.at([this.sheet.id, row.number, col]);
    const uses = html("div");
    setChildren(
      this.node,
      html("div", { class: "value" }, drawCellName(row.number, col), text),
      expandingList("ol", ofCell, CELL_FINDINGS_SHOWN_AT_FIRST, drawFindingOfCell),
      expandingList("ul", row.links[col] ?? [], TARGETS_SHOWN_AT_FIRST, drawTarget),
      uses,
    );
    setChildren(uses, await drawUses(this.sheet, row, col));
  }
}
