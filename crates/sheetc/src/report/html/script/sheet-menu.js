// The menu of sheets. Tab stops at only one of its items, and the arrow keys lead to the others.

const MENU_STEPS = { ArrowDown: 1, ArrowUp: -1 };

function drawMenuItem(sheet) {
  const sharesTitle = sheets.some((other) => other !== sheet && other.title === sheet.title);
  return html(
    "a",
    { href: sheetLink(sheet), title: sheet.name, tabindex: -1 },
    html("span", {}, sheet.title, sharesTitle && muted(sheet.name)),
    sheet.worst && badge(sheet.worst.severity, formatNumber(sheet.worst.count)),
  );
}

class SheetMenu {
  constructor() {
    this.items = sheets.map(drawMenuItem);
    this.search = searchBox(say("searchSheets"), { input: () => this.filter() });
    // Only a narrow screen has this button, and hides the menu behind it.
    this.button = html("button", { click: () => this.toggle() }, say("chooseSheet"));
    const list = html("nav", { "aria-label": say("sheets") }, this.items);
    const attributes = { keydown: (event) => this.handleKey(event) };
    this.node = html("aside", attributes, this.button, this.search, list);
  }

  toggle() {
    this.button.setAttribute("aria-expanded", this.button.getAttribute("aria-expanded") !== "true");
  }

  filter() {
    const query = searchable(this.search.value);
    for (const item of this.items) {
      item.hidden = !searchable(item.textContent + item.title).includes(query);
    }
  }

  handleKey(event) {
    if (event.isComposing) return;
    const shown = this.items.filter((item) => !item.hidden);
    if (event.key === "Enter" && event.target === this.search) shown[0]?.click();
    const step = MENU_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    (shown[shown.indexOf(event.target) + step] ?? (step < 0 ? this.search : null))?.focus();
  }

  /** Marks the sheet that is open, if any is. */
  mark(sheet) {
    for (const [id, item] of this.items.entries()) {
      item.setAttribute("aria-current", id === sheet?.id);
      item.setAttribute("tabindex", id === sheet?.id ? 0 : -1);
    }
    this.button.setAttribute("aria-expanded", false);
    this.items[sheet?.id]?.scrollIntoView({ block: "nearest" });
  }
}
