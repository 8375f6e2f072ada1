// The report's data, and the ways to make elements of it. Text only ever becomes a text node.

const data = JSON.parse(document.getElementById("data").textContent);
const SEVERITIES = ["error", "warning", "note"];

const number = (value) => value.toLocaleString("en");
const say = (word, ...values) =>
  data.words[word].replace(/%(\d)/g, (_, at) => (typeof values[at - 1] === "number" ? number(values[at - 1]) : values[at - 1]));
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}
const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const put = (node, ...children) => node.replaceChildren(...present(children));

/** A message, with what it quotes between backticks set as code. */
const prose = (text) => text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? el("code", {}, part) : part));
const letters = (col) => (col >= 26 ? letters(Math.floor(col / 26) - 1) : "") + String.fromCharCode(65 + (col % 26));
const address = (row, col) => letters(col) + (row + 1);
const cellLink = (spot) => `#sheets/${spot.join("/")}`;
const folded = (text) => text.normalize("NFC").toLowerCase();
const badge = (severity, text = say(severity)) => el("span", { class: `badge ${severity}` }, text);

function append(map, key, value) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(value);
}

/** The findings of each cell, worst first, by "sheet,row,column". */
const marks = new Map();
const tablesByName = new Map(data.tables.map((table) => [table.name, table]));
for (const group of data.groups) {
  const table = tablesByName.get(group.table);
  if (table) {
    table.worst ??= group.severity;
    if (table.worst === group.severity) table.count = (table.count ?? 0) + group.count;
  }
  for (const member of group.members) if (member.at) append(marks, `${member.at}`, { ...member, severity: group.severity });
}
for (const [at, severity, message] of data.marks) append(marks, `${at}`, { severity, message });
for (const list of marks.values()) list.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

/** The address of a table's first sheet or, if it is abstract, its first child's. */
function tableLink(table) {
  const owns = (id) => id != null && (id === table || owns(data.tables[id].parent));
  const sheet = data.sheets.findIndex((sheet) => owns(sheet.table));
  return sheet < 0 ? null : `#sheets/${sheet}`;
}

