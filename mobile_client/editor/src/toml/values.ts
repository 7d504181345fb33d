// What a TOML file holds, as plain data.

export type Value = string | number | boolean | Date | Value[] | Table;
export interface Table {
  [key: string]: Value;
}
export type Path = readonly (string | number)[];

export function isTable(value: Value | undefined): value is Table {
  return typeof value === "object" && !Array.isArray(value) && !(value instanceof Date);
}

/** A file's own words are keys here, and one of them may be "constructor". */
export function child(value: Value | undefined, key: string | number): Value | undefined {
  return typeof value === "object" && Object.hasOwn(value, key) ? (value as Table)[key] : undefined;
}

export function valueAt(value: Value | undefined, path: Path): Value | undefined {
  return path.reduce(child, value);
}

// A file may hold anything at any key. These give nothing for a value of another kind.

export function tableAt(value: Value | undefined, ...path: Path): Table {
  const found = valueAt(value, path);
  return isTable(found) ? found : {};
}

export function listAt(value: Value | undefined, ...path: Path): Value[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export function textAt(value: Value | undefined, ...path: Path): string {
  const found = valueAt(value, path);
  return typeof found === "string" ? found : "";
}

export function numberAt(value: Value | undefined, ...path: Path): number | undefined {
  const found = valueAt(value, path);
  return typeof found === "number" ? found : undefined;
}

export function textsAt(value: Value | undefined, ...path: Path): string[] {
  return listAt(value, ...path).filter((item) => typeof item === "string");
}

/** Makes the tables on the way. With no value it removes the key, and each table that this leaves empty. */
export function put(table: Table, [key, ...rest]: readonly string[], value: Value | undefined): void {
  if (key === undefined) return;
  if (rest.length > 0) {
    const inner = tableAt(table, key);
    put(inner, rest, value);
    value = Object.keys(inner).length > 0 ? inner : undefined;
  }
  if (value === undefined) delete table[key];
  else table[key] = value;
}

export function same(a: Value | undefined, b: Value | undefined): boolean {
  if (a instanceof Date || b instanceof Date) return a instanceof Date && b instanceof Date && +a === +b;
  if (typeof a !== "object" || typeof b !== "object") return Object.is(a, b);
  const keys = Object.keys(a);
  const alike = Array.isArray(a) === Array.isArray(b) && keys.length === Object.keys(b).length;
  return alike && keys.every((key) => same(child(a, key), child(b, key)));
}

export function writeKey(path: Path): string {
  return path.map((key) => (/^[\w-]+$/.test(String(key)) ? key : writeValue(String(key)))).join(".");
}

/** On one line, unless it is a text of several. */
export function writeValue(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(writeValue).join(", ")}]`;
  if (isTable(value)) {
    const entries = Object.entries(value).map(([key, item]) => `${writeKey([key])} = ${writeValue(item)}`);
    return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
  }
  if (value instanceof Date) return value.toISOString();
  if (typeof value !== "string") return String(value);
  const escaped = (line: string): string => JSON.stringify(line).slice(1, -1).replaceAll("\x7f", "\\u007f");
  return value.includes("\n") ? `"""\n${value.split("\n").map(escaped).join("\n")}"""` : `"${escaped(value)}"`;
}
