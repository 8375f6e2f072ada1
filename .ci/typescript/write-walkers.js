// For each compiled catalog, writes a program that reads every value through the generated types,
// and gives what `sheetc export` prints.

import fs from "node:fs";

/**
 * A `Ref<Table::column>` is exported as that column, and a loaded catalog knows only the row.
 * These are the projects' references of that kind, each with the property that it refers to.
 */
const REFERRED_COLUMNS = new Map([
  ["twin", "code"],
  ["smiths", "name"],
  ["dropEquipKindsValue", "dropEquipKindsValue"],
  ["dropPartsRateValue", "dropPartsRateValue"],
  ["dropMiscKindsValue", "dropMiscKindsValue"],
  ["dropGradeValue", "dropGradeValue"],
  ["dropMoneyValue", "dropMoneyValue"],
]);

const WRITERS = {
  bool: "bool",
  i64: "bigint",
  u64: "bigint",
  f32: "f32",
  Decimal: "decimal",
  Duration: "seconds",
  String: "text",
  Date: "text",
  DateTime: "text",
};

const quote = JSON.stringify;

class WalkerWriter {
  /** The column that is being written. */
  column = "";

  constructor(schema) {
    this.tables = schema.tables;
  }

  program(name) {
    const stored = this.tables.filter((table) => !table.members);
    const keyed = stored.filter((table) => keyOf(table));
    const rowTypes = keyed.map((table) => `Catalog${table.at.map((it) => `[${quote(it)}]`).join("")}["all"][number]`);
    return `
      import * as json from "./json.js";
      import type { Catalog } from "./${name}/catalog.js";

      export function key(row: ${rowTypes.join(" | ")}): string {
        switch (row.$table) {
          ${keyed.map((table) => `case ${quote(table.path)}: return ${this.key(table)};`).join("\n")}
        }
      }

      export function walk(catalog: Catalog): string {
        return json.object([${stored.map((table) => this.table(table)).join(",\n")}]);
      }`;
  }

  key(table) {
    const parts = keyOf(table).by.map((property) => this.cell(table, property, "row"));
    return parts.length === 1 ? parts[0] : `json.list([${parts}], String)`;
  }

  cell(table, property, row) {
    const [, type] = table.columns.find(([it]) => it === property);
    return this.value(type, `${row}.${property}`);
  }

  table(table) {
    const place = `catalog.${table.at.join(".")}`;
    const members = (table.columns ?? []).map(([property, type, name = property]) => {
      this.column = name;
      return `[${quote(name)}, ${this.value(type, `row.${property}`)}]`;
    });
    const row = `(${members.length > 0 ? "row" : ""}) => json.object([${members}])`;
    const rows = table.singleton ? `json.option(${place}, ${row})` : `json.list(${place}.all, ${row})`;
    return `[${quote(table.path)}, ${rows}]`;
  }

  /** An expression for the JSON of the expression `it`. */
  value(type, it) {
    if (typeof type === "string") return `json.${WRITERS[type] ?? "number"}(${it})`;
    if (type.enum) return `json.text(${it} satisfies ${type.enum.map((name) => quote(name)).join(" | ")})`;
    if (type.option) return `json.option(${it}, ${this.writer(type.option)})`;
    if (type.key) return `json.map(${it}, ${this.writer(type.key)}, ${this.writer(type.value)})`;
    if (type.struct) return this.fields(type.struct, it);
    if (type.union) return this.cases(type.union, it, (fields) => fields.length > 0 && this.fields(fields, "it"));
    if (type.choice) return this.cases(type.choice, it, (payload) => payload && this.value(payload, "it.value"));
    if (type.ref) return this.reference(type.ref, it);
    if (type.rows) return this.group(type, it);
    return `json.list(${it}, ${this.writer(type.list ?? type.array ?? type.flags)})`;
  }

  writer(type) {
    return `(it) => ${this.value(type, "it")}`;
  }

  fields(fields, it) {
    const members = fields.map(([property, type, name = property]) => {
      return `[${quote(name)}, ${this.value(type, `${it}.${property}`)}]`;
    });
    return `json.object([${members}])`;
  }

  cases(cases, it, content) {
    const arms = cases.map(([name, parts]) => {
      return `case ${quote(name)}: return json.object([[it.$kind, ${content(parts) || '"null"'}]]);`;
    });
    return `json.option(${it}, (it) => { switch (it.$kind) { ${arms.join(" ")} } })`;
  }

  reference([table], it) {
    const property = REFERRED_COLUMNS.get(this.column);
    return property ? this.cell(this.firstStored(table), property, it) : `key(${it})`;
  }

  group({ rows, by }, it) {
    return `json.option(${it}[0], (it) => ${this.cell(this.firstStored(rows), by, "it")})`;
  }

  /** The table, or its first member if it is abstract. */
  firstStored(path) {
    const table = this.tables.find((it) => it.path === path);
    return table.members ? this.firstStored(table.members[0]) : table;
  }
}

function keyOf(table) {
  return table.lookups?.find((lookup) => lookup.method === "get");
}

for (const name of process.argv.slice(2)) {
  const { schema } = await import(`./dist/${name}/schema.js`);
  fs.writeFileSync(`walk-${name}.ts`, new WalkerWriter(schema).program(name));
}
