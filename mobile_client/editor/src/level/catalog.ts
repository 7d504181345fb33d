// The blocks, floors, covers and spawners that one level can name: the built-in ones, and its own.
import {
  Behavior,
  type CoverKind,
  type FloorKind,
  type Profile,
} from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Engine } from "../engine.js";
import { type Table, tableAt, writeValue } from "../toml/values.js";

export const colorNames = new Map(
  ["Red", "Green", "Blue", "Yellow", "Purple", "Orange", "Cyan", "White"].map((name) => [name.charAt(0), name]),
);
export const colorLetters = [...colorNames.keys()];

/** By their symbols, or by what follows the color in them. */
export const blockNames = new Map([
  ["?", "Random piece"],
  [".", "Hole"],
  ["_", "Empty at first"],
  ["-", "Row line"],
  ["|", "Column line"],
  ["*", "Blast"],
  ["^", "Flyer"],
  ["!", "Countdown"],
  ["@", "Color bomb"],
  ["X", "Crate"],
  ["X*", "Iron crate"],
  ["#", "Stone"],
  ["%", "Growth"],
  ["$", "Ingredient"],
  ["MAIL", "Mailbox"],
]);

export function titleCase(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}

export interface Block {
  profile: Profile;
  /** Its layers, or its countdown. */
  counter: number;
  /** The deal gives it a color, and the profile stands for any. */
  anyColor: boolean;
}

export class Catalog {
  private static readonly made = new Map<string, Catalog>();
  private static readonly mostKept = 50;

  readonly profiles: Profile[];
  readonly floors: FloorKind[];
  readonly covers: CoverKind[];
  readonly ownBlocks: string[];
  readonly spawners: string[];

  private constructor(
    engine: Engine,
    kinds: Table,
    /** Differs between any two catalogs. */
    readonly key: string,
  ) {
    const { profiles, terrain } = engine.catalog(key);
    [this.profiles, this.floors, this.covers] = [profiles, terrain?.floors ?? [], terrain?.covers ?? []];
    const names = (table: string): string[] => Object.keys(tableAt(kinds, table)).map((name) => name.toUpperCase());
    [this.ownBlocks, this.spawners] = [names("blocks"), ["SPAWN", ...names("spawners")]];
  }

  static of(engine: Engine, level: Table): Catalog {
    const kinds = ["blocks", "floors", "covers", "spawners"].map((key) => [key, tableAt(level, key)] as const);
    const key = kinds.map(([name, table]) => `${name} = ${writeValue(table)}\n`).join("");
    if (this.made.size > this.mostKept) this.made.clear();
    const catalog = this.made.get(key) ?? new Catalog(engine, Object.fromEntries(kinds), key);
    this.made.set(key, catalog);
    return catalog;
  }

  /** Nothing for a symbol that is no block, as "?" and "." are not. */
  find(symbol: string): Block | undefined {
    const upper = symbol.toUpperCase();
    const anyColor = /^\?[-|*^!]/.test(upper) && !this.ownBlocks.includes(upper);
    const name = anyColor ? `W${upper.slice(1)}` : upper;
    for (const profile of [...this.profiles].reverse()) {
      const digits = name.slice(profile.token.length);
      const counts = profile.layers > 0 || profile.behavior === Behavior.COUNTDOWN;
      if (!name.startsWith(profile.token) || !(counts ? /^\d{0,2}$/ : /^$/).test(digits)) continue;
      return { profile, counter: Number(digits) || profile.layers, anyColor };
    }
    return undefined;
  }

  /** The width and height that a block takes. */
  footprint(symbol: string): [number, number] {
    const profile = this.find(symbol)?.profile;
    return [profile?.width || 1, profile?.height || 1];
  }

  /** What to call a block, whatever its number. */
  nameOf(symbol: string): string {
    const block = this.find(symbol);
    const token = block?.profile.token ?? symbol;
    if (this.ownBlocks.includes(token)) return token;
    if (block?.profile.taps && token !== "@") return `Tap ${blockNames.get(token)?.toLowerCase() ?? token}`;
    const [, color = "", kind = ""] = /^([RGBYPOCW])([-|*^!]?)$/.exec(token) ?? /^X([RGBYPOCW])$/.exec(token) ?? [];
    if (!color) return blockNames.get(token) ?? titleCase(token);
    const noun = token.startsWith("X") ? "crate" : (blockNames.get(kind)?.toLowerCase() ?? "piece");
    return block?.anyColor ? `${titleCase(noun)} of any color` : `${colorNames.get(color)} ${noun}`;
  }
}
