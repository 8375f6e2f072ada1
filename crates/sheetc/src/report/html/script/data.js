// The report's data, and the ways to look things up in it.
//
// Everything is counted from 0. A cell is [sheet, row, column], and a sheet or a table is its
// position in its list. What is marked * is packed, and is null if it did not fit in the page.
// A sentence is a list of texts, of which those at odd positions are set as code.
//
//   words      the page's phrases, by name
//   verdict    {passed, text}
//   summary    {errors, warnings, notes, known, tables, rows}
//   languages  [{language: its code, translated, total, percent}]
//   rules      {name: {summary, meaning, example: [{caption, text}], remedy}}
//   filters    {rule, table, file}, each with the names that findings have
//   tables     [{name, parent, refers: [table], complete, spreads*: [histogram]}]
//   sheets     [{table, title, name, worst, overlay, transposed, header, keyCols, cols, blocks}]
//   findings   [block*]
//   uses       [{count, packed*}]
//
// The blocks are described where they are read: in sheet-data.js, finding-data.js and uses.js.

const data = JSON.parse(document.getElementById("data").textContent);

/** The worst comes first. */
const SEVERITIES = ["error", "warning", "note"];
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** A string is JSON that was compressed with zlib and written in Base64. All else is as it seems. */
async function unpack(packed) {
  if (typeof packed !== "string") return packed;
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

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
  const last = ALPHABET[col % ALPHABET.length];
  const rounds = Math.floor(col / ALPHABET.length);
  return rounds > 0 ? columnLetters(rounds - 1) + last : last;
}

/** Such as `C7`. */
function cellName(row, col) {
  return columnLetters(col) + (row + 1);
}

/** The row and the column of a name such as `C7`, or null if it is none. */
function parseCellName(name) {
  const [, letters, digits] = /^([A-Z]{1,4})([1-9]\d{0,8})$/.exec(name) ?? [];
  if (!letters) return null;
  const places = [...letters].map((letter) => ALPHABET.indexOf(letter) + 1);
  const col = places.reduce((total, place) => total * ALPHABET.length + place) - 1;
  return { row: Number(digits) - 1, col };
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

function severityOfTable(table) {
  const sheets = data.sheets.filter((sheet) => sheet.table === table);
  const found = sheets.map((sheet) => sheet.worst?.severity);
  return SEVERITIES.find((severity) => found.includes(severity)) ?? "";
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
