// Puts together what two people changed in one file.
import { readSymbols, redraw } from "../level/board_text.js";
import { child, isTable, same, type Table, textAt, type Value } from "../toml/values.js";

class Clash extends Error {}

function mergeValues(base: Value | undefined, mine: Value | undefined, theirs: Value | undefined): Value | undefined {
  if (same(mine, base) || same(mine, theirs)) return theirs;
  if (same(theirs, base)) return mine;
  const at = (key: string | number): Value | undefined =>
    mergeValues(child(base, key), child(mine, key), child(theirs, key));
  if (isTable(mine) && isTable(theirs)) {
    const keys = [...new Set([...Object.keys(theirs), ...Object.keys(mine)])];
    return Object.fromEntries(keys.map((key) => [key, at(key)]).filter(([, value]) => value !== undefined)) as Table;
  }
  const sameLength = (list: Value | undefined): boolean =>
    Array.isArray(list) && Array.isArray(base) && list.length === base.length;
  if (Array.isArray(base) && sameLength(mine) && sameLength(theirs)) return base.map((item, i) => at(i) ?? item);
  throw new Clash();
}

/** Nothing if both changed the same setting or the same cell. */
export function merge(base: Table, mine: Table, theirs: Table): Table | undefined {
  const hasBoards = [base, mine, theirs].every((level) => "board" in level);
  const byCell = (level: Table): Table => (hasBoards ? { ...level, board: readSymbols(level) } : level);
  try {
    const merged = mergeValues(byCell(base), byCell(mine), byCell(theirs)) as Table;
    return hasBoards ? { ...merged, board: redraw(textAt(theirs, "board"), merged.board as string[][]) } : merged;
  } catch (failure) {
    if (failure instanceof Clash) return undefined;
    throw failure;
  }
}
