// What the pages of statistics share.
import { saveFile } from "../../../../mobile_client/shared_web/src/ui/save_file.js";
import { type Child, make } from "../dom.js";
import { address, type Visit } from "../page.js";
import type { Column } from "../parts.js";
import { type Average, BoostersSchema, type LevelStats, type Share } from "../schema.js";
import { count } from "../words.js";

export function percent(rate: number): string {
  const small = rate > 0 && rate < 0.1;
  return `${(100 * rate).toFixed(small ? 1 : 0)}%`;
}

/** The rate, and its 95% interval in small print. */
export function withInterval(share: Share | undefined): Child {
  if (!share) return undefined;
  const interval = `${Math.round(100 * share.low)}–${Math.round(100 * share.high)}`;
  const title = `${count(share.count)} of ${count(share.total)}; the 95% interval is ${interval}%`;
  return make("span", { title }, percent(share.rate), " ", make("small", { class: "quiet" }, interval));
}

export function mean(average: Average | undefined, unit = ""): string | undefined {
  return average && average.mean.toFixed(1) + unit;
}

/** How many of each were used, but for those that never were. */
export function boostersUsed({ boosters }: LevelStats): [name: string, used: number][] {
  return BoostersSchema.fields.flatMap(({ name, localName }): [string, number][] => {
    const used = boosters?.[localName as keyof typeof boosters];
    return typeof used === "number" && used > 0 ? [[name.replaceAll("_", " "), used]] : [];
  });
}

/** No level's id has this in it. */
export const beforeVersion = ":";

export function levelAddress(level: string, version = ""): string {
  return address("level", version ? level + beforeVersion + version : level);
}

export const figureColumns: Column<LevelStats>[] = [
  { heading: "Never back", numeric: true, cell: (level) => withInterval(level.neverCameBack) },
  { heading: "Win rate", numeric: true, cell: (level) => withInterval(level.winRate) },
  { heading: "Players", numeric: true, cell: (level) => count(level.players) },
  { heading: "Games", numeric: true, cell: (level) => count(level.games) },
  { heading: "Without help", numeric: true, cell: (level) => withInterval(level.winRateWithoutHelp) },
  { heading: "With help", numeric: true, cell: (level) => withInterval(level.winRateWithHelp) },
  { heading: "Tries", numeric: true, cell: (level) => mean(level.triesToWin) },
  { heading: "Goal left", numeric: true, cell: (level) => mean(level.goalLeft, "%") },
  { heading: "Moves left", numeric: true, cell: (level) => mean(level.movesLeft) },
  {
    heading: "Boosters",
    numeric: true,
    cell: (level) => count(boostersUsed(level).reduce((sum, [, used]) => sum + used, 0)),
  },
  { heading: "Continues", numeric: true, cell: (level) => count(level.continues) },
];

export function tile(name: string, value: Child, note: Child): HTMLElement {
  const parts = [make("span", {}, name), make("b", {}, value ?? "–"), make("small", { class: "quiet" }, note)];
  return make("div", { class: "card", role: "group", "aria-label": name }, ...parts);
}

/** The first option is chosen at first. */
export function chooser<Value>(label: string, options: [string, Value][], choose: (value: Value) => void): HTMLElement {
  const select = make("select", {}, ...options.map(([text]) => make("option", {}, text)));
  select.addEventListener("change", () => {
    const option = options[select.selectedIndex];
    if (option) choose(option[1]);
  });
  return make("label", { class: "chooser" }, label, select);
}

export function saveAsCsv(visit: Visit, name: string, query: () => string = () => ""): HTMLElement {
  return visit.button("Save as CSV", async () => saveFile(name, await visit.api.bytes(name + query())));
}

export function catchingUpNotice(catchingUp: boolean): Child {
  const text = "Games from before the upgrade are still being counted, so these figures are incomplete.";
  return catchingUp && make("p", { class: "notice reminder", role: "status" }, text);
}
