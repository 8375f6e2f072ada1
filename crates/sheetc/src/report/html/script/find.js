// The box that finds a text in a sheet. Each Enter goes to the next cell that holds it.

/** The cells that hold a text. Those that hold nothing else come first, and keys before those. */
async function cellsWithText(sheet, query) {
  const wanted = searchable(query);
  const keys = [];
  const whole = [];
  const partial = [];
  for (const row of await sheet.slice(0, sheet.rowCount)) {
    row.texts.forEach((text, col) => {
      const found = searchable(text);
      const cell = { row: row.number, col };
      if (found === wanted) (sheet.keyCols.includes(col) ? keys : whole).push(cell);
      else if (found.includes(wanted)) partial.push(cell);
    });
  }
  return keys.concat(whole, partial);
}

class SheetFinder {
  query = null;
  cells = [];
  position = 0;

  /** `onFound` is called with each cell in turn. */
  constructor(sheet, onFound) {
    this.sheet = sheet;
    this.onFound = onFound;
    this.box = searchBox(say("find"), { keydown: (event) => this.handleKey(event) });
    this.status = html("span", { class: "muted", role: "status" });
    this.node = html("div", { class: "find" }, this.status, this.box);
  }

  handleKey(event) {
    // While a Korean syllable is being composed, Enter only ends it.
    if (event.key === "Enter" && !event.isComposing) this.findNext();
  }

  async findNext() {
    const query = this.box.value.trim();
    if (query === "") return;
    if (query === this.query) {
      this.position = (this.position + 1) % Math.max(1, this.cells.length);
    } else {
      this.cells = await cellsWithText(this.sheet, query);
      this.query = query;
      this.position = 0;
    }
    this.showStatus();
    if (this.cells.length > 0) this.onFound(this.cells[this.position]);
  }

  showStatus() {
    const count = this.cells.length;
    const missing = this.sheet.missingRowCount;
    const outcome = count > 0 ? say("foundAt", this.position + 1, count) : say("noMatch");
    setChildren(this.status, outcome, missing > 0 && ` · ${say("notSearched", missing)}`);
  }
}
