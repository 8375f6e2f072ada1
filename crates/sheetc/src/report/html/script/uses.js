// Who uses a row: the cells that refer to it.
//
// A block of `data.uses` unpacks to `count` lists, and a list is [{sheet, count, steps, cols}].
// A step says how far a cell is below the one before. `count` also has those that are not listed.

const USES_SHOWN_AT_FIRST = 6;

const unpackedUses = new Map();

/** A list by its number, or null if it was left out. */
async function readUseList(id) {
  let position = id;
  for (const block of data.uses) {
    if (position < block.count) {
      if (!unpackedUses.has(block)) unpackedUses.set(block, unpack(block.packed));
      return (await unpackedUses.get(block))?.[position] ?? null;
    }
    position -= block.count;
  }
  return null;
}

function cellsOfUses({ sheet, steps, cols }) {
  let row = 0;
  return steps.map((step, position) => {
    row += step;
    return [sheet, row, cols[position]];
  });
}

/** A link that shows a cell's address at once, and its key and header once they are unpacked. */
function drawUse(cell) {
  const [sheet, row, col] = cell;
  const link = html("a", { href: cellLink(cell) }, `(${cellName(row, col)})`);
  sheets[sheet].namesOf(row, col).then((names) => link.prepend(`${names.join(" · ")} `));
  return html("li", {}, link);
}

function drawUsesInSheet(uses) {
  const sheet = sheets[uses.sheet];
  const cells = cellsOfUses(uses);
  const unlisted = uses.count - cells.length;
  return html(
    "li",
    {},
    html("b", {}, sheet.title),
    " ",
    muted(`${sheet.name} (${formatNumber(uses.count)})`),
    expandingList("ul", cells, USES_SHOWN_AT_FIRST, drawUse),
    unlisted > 0 && muted(say("usesUnlisted", unlisted)),
  );
}

/** Sentences on why the rows of a sheet may have more uses than were found. */
function doubtsAboutUses(sheet) {
  const mayUse = (table) => table.refers.some((target) => isOrExtends(sheet.table, target));
  const unread = data.tables.filter((table) => mayUse(table) && !table.complete);
  const hasOverlays = sheets.some((other) => other.overlay && mayUse(data.tables[other.table]));
  return present([
    unread.length > 0 && say("usesUnread", unread.map((table) => table.name).join(", ")),
    hasOverlays && say("usesInOverlays"),
  ]);
}

/** Nothing, for a cell that is in no record. */
async function drawUses(sheet, row, col) {
  const ids = await sheet.useListsAt(row, col);
  if (!ids) return null;
  const lists = await Promise.all(ids.map(readUseList));
  const bySheet = present(lists);
  const count = sum(bySheet.map((uses) => uses.count));
  return html(
    "div",
    { class: "uses" },
    count > 0 && html("h3", {}, say("usedBy", count)),
    html("ol", {}, bySheet.map(drawUsesInSheet)),
    ids.length === 0 && muted(say("unused")),
    lists.includes(null) && remark(say("usesLeftOut")),
    doubtsAboutUses(sheet).map(remark),
  );
}
