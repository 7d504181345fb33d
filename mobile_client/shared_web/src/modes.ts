// All that differs from mode to mode. Other code asks for a mode's properties, and never which mode it is.
import type { ModeSummary } from "../generated/match3/v1/api_pb.js";
import { Mode } from "../generated/match3/v1/game_pb.js";
import { day } from "./text/formats.js";
import { type MessageKey, t } from "./text/messages.js";

/** A screen on which the player chooses a level. */
export type LevelList = "map" | "practice";

/** Its words are getters, since the messages are loaded after this table is made. */
export interface ModeSpec {
  readonly name: string;
  /** What a game of it is called within a sentence, where that is not its name. */
  noun?: MessageKey;
  /** The class that colors the mode's tile and sheets, and the name of its symbol in art.svg. */
  look: string;
  /** The mode's tile on the home screen. Its label and icon are the name and the look, unless they are given. */
  tile: { position: number; label?: MessageKey; icon?: string };

  /** The screen that the tile leads to. Without one, the tile opens a sheet, and the server chooses the level. */
  levelList?: LevelList;
  /** The sheet's account of the rules, with this server's numbers. */
  describe?: (summary: ModeSummary) => string;
  /** The sheet's account of what is ranked. */
  rankedText?: MessageKey;
  /** The id of the leaderboard for a game of this level, or the start of that id up to its dot. */
  leaderboard?: (level: string) => string;
  /** The level as the history names it, if not by its title. */
  nameLevel?: (level: string) => string;

  /** Levels have numbers, and winning one unlocks the next. */
  unlocksLevels?: true;
  /** A game has a score, and is neither won nor lost. */
  scoreOnly?: true;
  /** Its games can be sent as challenges, and a try at one is a game of this mode. */
  makesChallenges?: true;
  /** The first try of each day is ranked, and no other. */
  oneRankedTry?: true;
  /** An unfinished game is continued in place of a new one, whatever its level. Yesterday's daily must not be. */
  continuesAnyLevel?: true;

  /** A game has several seats. It starts from a queue or a private room, whose button has this label. */
  rivals?: { inviteLabel: MessageKey };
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
    get name() {
      return t("mode.race");
    },
    noun: "mode.raceNoun",
    look: "race",
    tile: { position: 1 },
    describe: ({ seconds }) => t("mode.raceRules", { count: seconds }),
    leaderboard: () => "rating.race",
    rivals: { inviteLabel: "mode.raceInvite" },
    hidesBoards: true,
  },
  [Mode.DUEL]: {
    get name() {
      return t("mode.duel");
    },
    noun: "mode.duelNoun",
    look: "duel",
    tile: { position: 2 },
    describe: ({ turns }) =>
      t("mode.duelRules", { count: turns?.rounds ?? 0, moves: t("mode.duelMoves", { count: turns?.moves ?? 0 }) }),
    leaderboard: () => "rating.duel",
    rivals: { inviteLabel: "mode.duelInvite" },
    takesTurns: true,
  },
  [Mode.TIMED]: {
    get name() {
      return t("mode.timed");
    },
    look: "timed",
    tile: { position: 3 },
    describe: ({ seconds }) => t("mode.timedRules", { count: seconds }),
    rankedText: "mode.timedRanked",
    leaderboard: () => "timed.",
    nameLevel: () => "",
    scoreOnly: true,
    continuesAnyLevel: true,
    makesChallenges: true,
  },
  [Mode.DAILY]: {
    get name() {
      return t("mode.daily");
    },
    look: "daily",
    tile: { position: 4 },
    describe: ({ moves }) => (moves > 0 ? t("mode.dailyRulesWithMoves", { count: moves }) : t("mode.dailyRules")),
    leaderboard: (level) => `daily.${dayOf(level)}`,
    nameLevel: (level) => day(dayOf(level)),
    scoreOnly: true,
    oneRankedTry: true,
  },
  [Mode.CAMPAIGN]: {
    get name() {
      return t("mode.campaign");
    },
    look: "campaign",
    tile: { position: 5, label: "map.title", icon: "map" },
    levelList: "map",
    unlocksLevels: true,
  },
  [Mode.SOLO]: {
    get name() {
      return t("mode.practice");
    },
    look: "practice",
    tile: { position: 6, icon: "endless" },
    levelList: "practice",
  },
};

// A later server may have modes that this page lacks.
const unknownMode: ModeSpec = {
  get name() {
    return t("mode.unknown");
  },
  look: "game",
  tile: { position: 0 },
};

export function specOf(mode: Mode): ModeSpec {
  return (specs as Partial<Record<Mode, ModeSpec>>)[mode] ?? unknownMode;
}

/** A game of the mode, within a sentence. */
export function nounOf(mode: Mode): string {
  const { noun, name } = specOf(mode);
  return noun ? t(noun) : name;
}

/** The modes, in the order of their tiles. */
export const modes: Mode[] = Object.keys(specs)
  .map(Number)
  .sort((a, b) => specOf(a).tile.position - specOf(b).tile.position);

/** The mode whose levels are chosen on that screen. */
export function modeOfList(list: LevelList): Mode {
  return modes.find((mode) => specOf(mode).levelList === list) ?? Mode.UNSPECIFIED;
}
