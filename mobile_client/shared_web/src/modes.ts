// All that differs from mode to mode. Other code asks for a mode's properties, and never which mode it is.
import type { ModeSummary } from "../generated/match3/v1/api_pb.js";
import { Mode } from "../generated/match3/v1/game_pb.js";
import { amount } from "./ui/wording.js";

/** A screen on which the player chooses a level. */
export type LevelList = "map" | "practice";

export interface ModeSpec {
  name: string;
  /** The class that colors the mode's tile and sheets, and the name of its symbol in art.svg. */
  look: string;
  /** The mode's tile on the home screen. Its label and icon are the name and the look, unless they are given. */
  tile: { position: number; label?: string; icon?: string };

  /** The screen that the tile leads to. Without one, the tile opens a sheet, and the server chooses the level. */
  levelList?: LevelList;
  /** The sheet's account of the rules, with this server's numbers. */
  describe?: (summary: ModeSummary) => string;
  /** The sheet's account of what is ranked. */
  rankedText?: string;
  /** The id of the leaderboard for a game of this level, or the start of that id up to its dot. */
  leaderboard?: (level: string) => string;
  /** The level as the history names it, if not by its id. */
  nameLevel?: (level: string) => string;

  /** Levels have numbers, and winning one unlocks the next. */
  unlocksLevels?: true;
  /** A game has a score, and is neither won nor lost. */
  scoreOnly?: true;
  /** The first try of each day is ranked, and no other. */
  oneRankedTry?: true;
  /** An unfinished game is continued in place of a new one, whatever its level. Yesterday's daily must not be. */
  continuesAnyLevel?: true;

  /** A game has several seats. It starts from a queue or a private room, whose button has this label. */
  rivals?: { inviteLabel: string };
  /** The seats take turns on one board. */
  takesTurns?: true;
  /** Watchers see only the scores until the game has ended. */
  hidesBoards?: true;
}

/** The day of a daily level, whose id is like "daily-2027-01-31". */
export function dayOf(level: string): string {
  return level.replace(/^daily-/, "");
}

const specs: Record<Exclude<Mode, Mode.UNSPECIFIED>, ModeSpec> = {
  [Mode.RACE]: {
    name: "Race",
    look: "race",
    tile: { position: 1 },
    describe: ({ seconds }) => `The same board for each, and ${amount(seconds, "second")}. The best score wins.`,
    leaderboard: () => "rating.race",
    rivals: { inviteLabel: "Invite friends" },
    hidesBoards: true,
  },
  [Mode.DUEL]: {
    name: "Duel",
    look: "duel",
    tile: { position: 2 },
    describe: ({ turns }) =>
      `${amount(turns?.rounds ?? 0, "round")} on one board, ${amount(turns?.moves ?? 0, "move")} a turn. ` +
      "Match four or more for an extra move.",
    leaderboard: () => "rating.duel",
    rivals: { inviteLabel: "Invite a friend" },
    takesTurns: true,
  },
  [Mode.TIMED]: {
    name: "Timed",
    look: "timed",
    tile: { position: 3 },
    describe: ({ seconds }) => `Score all you can in ${amount(seconds, "second")}.`,
    rankedText: "Your best of the week is ranked, and your best ever.",
    leaderboard: () => "timed.",
    nameLevel: () => "",
    scoreOnly: true,
    continuesAnyLevel: true,
  },
  [Mode.DAILY]: {
    name: "Daily",
    look: "daily",
    tile: { position: 4 },
    describe: ({ moves }) => `One board for everybody today${moves > 0 ? `, and ${amount(moves, "move")}` : ""}.`,
    leaderboard: (level) => `daily.${dayOf(level)}`,
    nameLevel: dayOf,
    scoreOnly: true,
    oneRankedTry: true,
  },
  [Mode.CAMPAIGN]: {
    name: "Campaign",
    look: "campaign",
    tile: { position: 5, label: "Level map", icon: "map" },
    levelList: "map",
    unlocksLevels: true,
  },
  [Mode.SOLO]: {
    name: "Practice",
    look: "practice",
    tile: { position: 6, icon: "endless" },
    levelList: "practice",
  },
};

// A later server may have modes that this page lacks.
const unknownMode: ModeSpec = { name: "Game", look: "game", tile: { position: 0 } };

export function specOf(mode: Mode): ModeSpec {
  return (specs as Partial<Record<Mode, ModeSpec>>)[mode] ?? unknownMode;
}

/** The modes, in the order of their tiles. */
export const modes: Mode[] = Object.keys(specs)
  .map(Number)
  .sort((a, b) => specOf(a).tile.position - specOf(b).tile.position);

/** The mode whose levels are chosen on that screen. */
export function modeOfList(list: LevelList): Mode {
  return modes.find((mode) => specOf(mode).levelList === list) ?? Mode.UNSPECIFIED;
}
