// What the player is told about levels, endings and failures.
import type { LevelSummary } from "../../generated/match3/v1/api_pb.js";
import { Behavior, Color, EndReason, ErrorCode, type Profile, type Target } from "../../generated/match3/v1/game_pb.js";
import { entry, type LevelLook } from "../board/visual.js";
import { RequestFailed } from "../net/api.js";
import { count, listOf, sentences } from "../text/formats.js";
import { type MessageKey, t } from "../text/messages.js";

const behaviorNames: Partial<Record<Behavior, MessageKey>> = {
  [Behavior.LINE]: "target.line",
  [Behavior.BLAST]: "target.blast",
  [Behavior.BOMB]: "target.bomb",
  [Behavior.FLYER]: "target.flyer",
  [Behavior.GROWTH]: "target.growth",
  [Behavior.COUNTDOWN]: "target.countdown",
  [Behavior.INGREDIENT]: "target.ingredient",
};

export const colorNames: Partial<Record<Color, MessageKey>> = {
  [Color.RED]: "target.red",
  [Color.GREEN]: "target.green",
  [Color.BLUE]: "target.blue",
  [Color.YELLOW]: "target.yellow",
  [Color.PURPLE]: "target.purple",
  [Color.ORANGE]: "target.orange",
  [Color.CYAN]: "target.cyan",
  [Color.WHITE]: "target.white",
};

/** The built-in blocks, floors and covers that have names of their own, by their symbols. */
const tokenNames: Record<string, MessageKey> = {
  X: "target.crate",
  BOX: "target.box",
  LETTER: "target.letter",
  EGG: "target.egg",
  LOCK: "target.lock",
  ICE: "target.ice",
  GRASS: "target.grass",
  MOSS: "target.moss",
  CARPET: "target.carpet",
};

/** The amount of a target that asks for all, before a game says how many that is. It takes the plural of many. */
export const all = Infinity;

export function amountOf(amount: number): string {
  return amount === all ? t("goal.all") : count(amount);
}

/** A level's summary and a game's snapshot both have these. */
export type Terms = Pick<LevelSummary, "goal" | "allowance" | "profiles" | "terrain">;

export function titleOf({ title, id }: LevelSummary): string {
  return title || id;
}

export function profileOf({ kind }: Target, profiles: Profile[]): Profile | undefined {
  return kind.case === "block" ? profiles[kind.value - 1] : undefined;
}

export function behaviorOf(target: Target, profiles: Profile[]): Behavior {
  const { kind } = target;
  return kind.case === "behavior" ? kind.value : (profileOf(target, profiles)?.behavior ?? Behavior.UNSPECIFIED);
}

function nameOfKind(target: Target, { profiles, terrain }: LevelLook): MessageKey {
  const { kind } = target;
  if (kind.case === "color") return colorNames[kind.value] ?? "target.piece";
  if (kind.case === "jelly") return "target.jelly";
  if (kind.case === "treasures") return "target.treasure";
  if (kind.case === "floors" || kind.case === "covers") {
    const kinds = kind.case === "covers" ? [{ token: "LOCK" }] : [undefined];
    // A set of several kinds has no whole logarithm, and so gets the general name.
    const only = [...kinds, ...(terrain?.[kind.case] ?? [])][Math.log2(kind.value)];
    return entry(tokenNames, only?.token ?? "") ?? (kind.case === "covers" ? "target.cover" : "target.floor");
  }
  const token = (profileOf(target, profiles)?.token ?? "").replace(/^X.$/, "X");
  return entry(tokenNames, token) ?? behaviorNames[behaviorOf(target, profiles)] ?? "target.block";
}

/** What a target counts, in the form that goes with `value`. */
export function nameTarget(target: Target, level: LevelLook, value: number): string {
  return t(nameOfKind(target, level), { count: value });
}

/** A number of growths looks like "all of it", and is not. */
export function explainGrowth({ goal, profiles }: Terms): string {
  const growth = goal?.targets.find((target) => !target.all && behaviorOf(target, profiles) === Behavior.GROWTH);
  return growth ? t("goal.anyGrowth", { amount: growth.count }) : "";
}

export function hasGoal({ goal }: Pick<Terms, "goal">): boolean {
  return Boolean(goal?.score || goal?.targets.length);
}

/** Nothing but the player can end it, and so ending it is no defeat. */
export function isEndless(level: Terms): boolean {
  return !hasGoal(level) && !limitsOf(level);
}

export function limitsOf({ allowance }: Terms): string {
  const limits = [];
  if (allowance?.moves) limits.push(t("goal.moves", { count: allowance.moves }));
  const seconds = allowance?.seconds ?? 0;
  if (seconds % 60 > 0) limits.push(t("goal.seconds", { count: seconds }));
  else if (seconds > 0) limits.push(t("goal.minutes", { count: seconds / 60 }));
  return listOf(limits);
}

/** Goes below the pictures of the goals, or stands alone where there are none. */
export function describeLimits(level: Terms): string {
  const limits = limitsOf(level);
  if (hasGoal(level)) return limits ? t("goal.within", { limits }) : t("goal.noLimit");
  return limits ? t("goal.bestWithin", { limits }) : t("goal.endless");
}

export function describeTask(level: LevelSummary): string {
  const { goal } = level;
  const parts = (goal?.targets ?? []).map((target) => ({
    amount: amountOf(target.all ? all : target.count),
    name: nameTarget(target, level, target.all ? all : target.count),
  }));
  if (goal?.score) parts.push({ amount: count(goal.score), name: t("target.point", { count: goal.score }) });
  const goals = listOf(
    parts.map((part) => t("goal.amount", part)),
    "narrow",
  );
  return goals ? t("goal.task", { goals, limits: describeLimits(level) }) : describeLimits(level);
}

/** A title, and a sentence where the title does not say it all. */
export function describeLoss(reason: EndReason): [string, string] {
  const losses: Partial<Record<EndReason, [string, string]>> = {
    [EndReason.OUT_OF_MOVES]: [t("loss.outOfMoves"), ""],
    [EndReason.OUT_OF_TIME]: [t("loss.outOfTime"), ""],
    [EndReason.STUCK]: [t("loss.stuck"), t("loss.stuckText")],
    [EndReason.RESIGNED]: [t("loss.resigned"), ""],
    [EndReason.ABANDONED]: [t("loss.abandoned"), t("loss.abandonedText")],
    [EndReason.COUNTED_DOWN]: [t("loss.countdown"), t("loss.countdownText")],
  };
  return losses[reason] ?? [t("loss.over"), ""];
}

export function describeWait({ detail }: RequestFailed): string {
  const seconds = detail?.retryAfterSeconds;
  if (!seconds) return t("error.waitMoment");
  return seconds > 90
    ? t("error.waitMinutes", { count: Math.ceil(seconds / 60) })
    : t("error.waitSeconds", { count: seconds });
}

export function describeFailure(failure: unknown): string {
  if (!(failure instanceof RequestFailed)) return t("error.page", { detail: String(failure) });
  const causes: Partial<Record<ErrorCode, string>> = {
    [ErrorCode.UNSPECIFIED]: t("error.unreachable"),
    [ErrorCode.UNSUPPORTED]: t("error.unsupported"),
    [ErrorCode.BANNED]: t("error.banned"),
    [ErrorCode.UNAUTHENTICATED]: t("error.unauthenticated"),
    [ErrorCode.NOT_FOUND]: t("error.notFound"),
    [ErrorCode.LEVEL_LOCKED]: t("error.levelLocked"),
    [ErrorCode.TOO_MANY_GAMES]: t("error.tooManyGames"),
    [ErrorCode.RATE_LIMITED]: sentences(t("error.rateLimited"), describeWait(failure)),
    [ErrorCode.UNAVAILABLE]: t("error.unavailable"),
    [ErrorCode.GAME_DAMAGED]: t("error.damaged"),
    [ErrorCode.GAME_VOID]: t("error.void"),
    [ErrorCode.SWITCHED_OFF]: t("error.switchedOff"),
    [ErrorCode.STALE]: t("error.stale"),
    [ErrorCode.BOARD_HIDDEN]: t("error.boardHidden"),
    [ErrorCode.FULL]: t("error.full"),
    [ErrorCode.NO_CONTINUE_OFFER]: t("error.noContinue"),
    [ErrorCode.GAME_UNFINISHED]: t("error.unfinished"),
    [ErrorCode.NOT_ALLOWED]: failure.detail?.keptApart ? t("error.keptApart") : t("error.notAllowed"),
    [ErrorCode.NOT_ENOUGH_ITEMS]: t("error.notEnough"),
    [ErrorCode.BAD_CODE]: t("error.badCode"),
    [ErrorCode.BUSY]: t("error.busy"),
  };
  // The others are faults of this page, which no player can mend. Support needs only the code.
  return causes[failure.code] ?? t("error.other", { code: failure.code });
}
