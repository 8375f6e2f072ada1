// The part of the address after `#`, which says all that is shown, so that Back and sharing work.
//
//   #sheets?sheet=items.csv&of=Item&cell=B4&q=axe&rule=dangling-ref
//
// A sheet goes by its name, so an address still fits the next report when sheets have been added.

/** The fields that say where the reader is in the sheets. All others are filters of the findings. */
const PLACE_FIELDS = ["sheet", "of", "cell"];
/** In milliseconds. A browser refuses to change its address as fast as a held key repeats. */
const ADDRESS_DELAY = 150;

function parseAddress(hash) {
  const [tab, ...query] = hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query.join("?"))), tab };
}

function formatAddress({ tab, ...fields }) {
  const query = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return query ? `#${tab}?${query}` : `#${tab}`;
}

function placeOf(sheet, cell) {
  return { sheet: sheet.name, of: sheet.title, cell };
}

function sheetLink(sheet, cell) {
  return formatAddress({ tab: "sheets", ...placeOf(sheet, cell) });
}

function cellLink([sheet, row, col]) {
  return sheetLink(sheets[sheet], cellName(row, col));
}

/** The link to a table's first sheet or, if it is abstract, to its first child's. */
function tableLink(table) {
  const sheet = sheets.find((sheet) => isOrExtends(sheet.table, table));
  return sheet ? sheetLink(sheet) : null;
}

/** The sheet that an address names. Several tables may share one, and a table may be renamed. */
function sheetAt(fields) {
  if (!fields.sheet) return sheets[0];
  const named = sheets.filter((sheet) => sheet.name === fields.sheet);
  return named.find((sheet) => sheet.title === fields.of) ?? named[0];
}

class PageAddress {
  fields = {};
  #timer = null;
  #show = null;

  /** Calls `show` now, and whenever the reader goes to another address. */
  watch(show) {
    this.#show = show;
    addEventListener("popstate", () => this.#read());
    this.#read();
  }

  #read() {
    clearTimeout(this.#timer);
    this.fields = parseAddress(location.hash);
    this.#show(this.fields);
  }

  #write() {
    clearTimeout(this.#timer);
    history.replaceState(null, "", formatAddress(this.fields));
  }

  /** Notes what the page already shows. It adds no step for Back. */
  note(changes) {
    Object.assign(this.fields, changes);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#write(), ADDRESS_DELAY);
  }

  /** Goes to a link, keeping the filters and, unless the link has one, the place. */
  follow(link) {
    const wanted = parseAddress(link);
    const kept = { ...this.fields };
    if (wanted.sheet) PLACE_FIELDS.forEach((field) => delete kept[field]);
    this.#write();
    const next = formatAddress({ ...kept, ...wanted });
    if (next !== location.hash) history.pushState(null, "", next);
    this.#read();
  }
}

const address = new PageAddress();
