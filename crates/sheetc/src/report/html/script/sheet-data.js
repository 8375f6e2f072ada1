// The rows of a sheet, unpacked a block at a time.
//
// A sheet's block is {first: a row, last: a row, count, packed}, and unpacks to:
//   rows   [[row, how far it is below the first of its record, [a text, or so many empty cells]]]
//   links  [[row, column, the cell it leads to, key]]
//   used   [[row, column, a list in `data.uses`]], at the key of each record that is referred to

function readRow([number, placeInRecord, items]) {
  const texts = [];
  for (const item of items) {
    if (typeof item === "number") texts.length += item;
    else texts.push(item);
  }
  const record = placeInRecord == null ? null : number - placeInRecord;
  return { ...emptyRow(number), record, texts };
}

/** `record` is the first row of its record. `texts` and `links` go by column, and have holes. */
function emptyRow(number) {
  return { number, record: null, texts: [], links: [], used: [] };
}

async function readBlock(block) {
  const content = await unpack(block.packed);
  const rows = new Map(content.rows.map((row) => [row[0], readRow(row)]));
  for (const [row, col, to, key] of content.links) {
    const links = rows.get(row)?.links ?? [];
    links[col] ??= [];
    links[col].push({ to, key });
  }
  for (const [row, col, list] of content.used) {
    rows.get(row)?.used.push({ col, list });
  }
  return [...rows.values()];
}

class Sheet {
  #unpacked = new Map();

  /** It has the fields of its entry in `data.sheets`, but only the blocks that are in the page. */
  constructor(entry, id) {
    Object.assign(this, entry);
    this.id = id;
    this.blocks = entry.blocks.filter((block) => block.packed);
    this.missingBlocks = entry.blocks.filter((block) => !block.packed);
    this.rowCount = sum(this.blocks.map((block) => block.count));
    this.missingRowCount = sum(this.missingBlocks.map((block) => block.count));
  }

  rowsOf(block) {
    if (!this.#unpacked.has(block)) this.#unpacked.set(block, readBlock(block));
    return this.#unpacked.get(block);
  }

  /** Whether any row from one number to another was left out. */
  lacksRows(first, last = first) {
    return this.missingBlocks.some((block) => block.first <= last && first <= block.last);
  }

  /** A row by its number. One that the page does not hold is empty. */
  async row(number) {
    const block = this.blocks.find((block) => block.first <= number && number <= block.last);
    const rows = block ? await this.rowsOf(block) : [];
    return rows.find((row) => row.number === number) ?? emptyRow(number);
  }

  /** How many of the rows that the page holds are above a number. */
  async positionOf(number) {
    const above = this.blocks.filter((block) => block.last < number);
    const block = this.blocks[above.length];
    const rows = block ? await this.rowsOf(block) : [];
    return sum(above.map((block) => block.count)) + rows.filter((it) => it.number < number).length;
  }

  /** The rows from one position to before another. */
  async slice(start, end) {
    const slices = [];
    let position = 0;
    for (const block of this.blocks) {
      if (position < end && start < position + block.count) {
        const rows = await this.rowsOf(block);
        slices.push(rows.slice(Math.max(0, start - position), end - position));
      }
      position += block.count;
    }
    return slices.flat();
  }

  /** The key of a cell's record and the header over it, as far as the page has them. */
  async namesOf(number, col) {
    const { record } = await this.row(number);
    const keyRow = record == null ? emptyRow(number) : await this.row(record);
    const header = this.header == null ? null : await this.row(this.header);
    const key = present(this.keyCols.map((keyCol) => keyRow.texts[keyCol])).join(", ");
    return present([key, header?.texts[col]]);
  }

  /** The lists of those who use a cell's record, or null if the cell is not known to be in one. */
  async useListsAt(row, col) {
    if (this.transposed) {
      const rows = await this.slice(0, this.rowCount);
      const own = rows.flatMap((it) => it.used).filter((used) => used.col === col);
      return own.length > 0 ? own.map((used) => used.list) : null;
    }
    if (row.record == null || this.table == null || this.lacksRows(row.record)) return null;
    const { used } = await this.row(row.record);
    // An overlay's row may only change one of the base, and that is where the uses are.
    return this.overlay && used.length === 0 ? null : used.map(({ list }) => list);
  }
}

const sheets = data.sheets.map((entry, id) => new Sheet(entry, id));
