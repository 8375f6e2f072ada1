// The report's data, and the ways to look things up in it.
//
// Everything is counted from 0. A cell is [sheet, row, column], and a sheet or a table is its
// position in its list.
//
//   words    the page's phrases, by name
//   summary  {errors, warnings, notes, tables, rows}
//   languages  [{language: its code, translated, total, percent}]
//   groups   [{severity, rule, table: its name, headline, count, members}], errors first
//            A member is {place, at: a cell, message, advice, related, source}.
//   marks    [[cell, severity, message]], for the findings that are in no group's members
//   tables   [{name, rows, parent, refers: [table], spreads: [histogram]}]
//            A histogram is {name, median, slots, bars: [[slot, count, lowest, highest, cell]]}.
//   sheets   [{table, name, header: a row, rowsLeftOut, colsLeftOut, cols, rows, links}]
//            A row is [row, [text]], and a link is [row, column, the cell it leads to, key].

const data = JSON.parse(document.getElementById("data").textContent);

/** The worst comes first. */
const SEVERITIES = ["error", "warning", "note"];

function formatNumber(number) {
  return number.toLocaleString("en");
}

/** One of the page's phrases, with values in place of its `%1` and `%2`. */
function say(name, ...values) {
  return data.words[name].replace(/%(\d)/g, (_, number) => {
    const value = values[number - 1];
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

function columnLetters(col) {
  const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const last = ALPHABET[col % ALPHABET.length];
  const rounds = Math.floor(col / ALPHABET.length);
  return rounds > 0 ? columnLetters(rounds - 1) + last : last;
}

/** Such as `C7`. */
function cellAddress(row, col) {
  return columnLetters(col) + (row + 1);
}

function cellLink(cell) {
  return `#sheets/${cell.join("/")}`;
}

/** The link to a table's first sheet or, if it is abstract, to its first child's. */
function tableLink(table) {
  const sheet = data.sheets.findIndex((sheet) => isOrExtends(sheet.table, table));
  return sheet < 0 ? null : `#sheets/${sheet}`;
}

function isOrExtends(table, ancestor) {
  if (table == null) return false;
  return table === ancestor || isOrExtends(data.tables[table].parent, ancestor);
}

/** A list of values for each cell. */
class ListsByCell {
  #lists = new Map();

  add(cell, value) {
    const list = this.get(cell);
    list.push(value);
    this.#lists.set(String(cell), list);
  }

  get(cell) {
    return this.#lists.get(String(cell)) ?? [];
  }
}

function indexFindings() {
  const findings = [];
  for (const { severity, members } of data.groups) {
    for (const member of members) {
      if (member.at) findings.push({ ...member, severity });
    }
  }
  for (const [at, severity, message] of data.marks) {
    findings.push({ at, severity, message });
  }
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

  const byCell = new ListsByCell();
  for (const finding of findings) byCell.add(finding.at, finding);
  return byCell;
}

/** The findings of each cell, worst first. */
const findingsByCell = indexFindings();

function severityOfCell(cell) {
  return findingsByCell.get(cell)[0]?.severity;
}

function countWorstFindings() {
  const byTable = new Map();
  for (const { table, severity, count } of data.groups) {
    const worst = byTable.get(table) ?? { severity, count: 0 };
    if (worst.severity === severity) worst.count += count;
    byTable.set(table, worst);
  }
  return byTable;
}

/** For the name of each table with findings: its worst severity, and how many have it. */
const worstByTable = countWorstFindings();

function severityOfTable(table) {
  return worstByTable.get(data.tables[table].name)?.severity ?? "";
}

function listEdges() {
  const edges = [];
  for (const [from, table] of data.tables.entries()) {
    for (const to of table.refers) {
      if (to !== from) edges.push({ from, to, inherits: false });
    }
    if (table.parent != null) edges.push({ from, to: table.parent, inherits: true });
  }
  return edges;
}

/** One from each table to each other that it refers to, and to its parent. */
const edges = listEdges();

function listNeighbours() {
  const neighbours = data.tables.map(() => new Set());
  for (const { from, to } of edges) {
    neighbours[from].add(to);
    neighbours[to].add(from);
  }
  return neighbours;
}

/** For each table, those with which it shares an edge. */
const neighbours = listNeighbours();
