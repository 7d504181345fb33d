// What the page says about each kind of decision.
import { ActionKind } from "./schema.js";

/** A button's label, and what its dialog says. */
export interface DecisionText {
  label: string;
  question: string;
  effect: string;
  verb: string;
  /** Fields beside who and why, and what they add to the request. */
  more?: (() => { fields: HTMLElement[]; body: () => object }) | undefined;
}

export const decisionTexts: Partial<Record<ActionKind, { done: string; take?: DecisionText; undo?: DecisionText }>> = {
  [ActionKind.CLEAR]: {
    done: "Cleared",
    take: {
      label: "Clear player",
      question: "Clear this player?",
      effect: "They leave the list of flagged players. Only games that end from now on can flag them again.",
      verb: "Clear",
    },
    undo: {
      label: "Undo the clearing",
      question: "Undo the clearing?",
      effect: "The evidence from before it counts again.",
      verb: "Undo it",
    },
  },
  [ActionKind.HIDE]: {
    done: "Hidden from leaderboards",
    take: {
      label: "Hide from leaderboards",
      question: "Hide this player?",
      effect: "They play on, but appear on no leaderboard. Those below them move up.",
      verb: "Hide",
    },
    undo: {
      label: "Show on leaderboards",
      question: "Show this player again?",
      effect: "Their entries return, with what they have scored meanwhile, unless they are banned.",
      verb: "Show",
    },
  },
  [ActionKind.MARK_TEST]: {
    done: "Marked as a test",
    take: {
      label: "Mark as a test",
      question: "Mark this account as a test?",
      effect: "The statistics leave it out, with all of its earlier games. It plays on as before.",
      verb: "Mark",
    },
    undo: {
      label: "Count in statistics",
      question: "Count this account again?",
      effect: "All of its games return to the statistics.",
      verb: "Count it",
    },
  },
  [ActionKind.BAN]: {
    done: "Banned",
    take: {
      label: "Ban player",
      question: "Ban this player?",
      effect:
        "Their connection ends at once. They cannot sign in, and appear on no leaderboard. They never see your reason.",
      verb: "Ban",
    },
    undo: { label: "Lift the ban", question: "Lift the ban?", effect: "They can sign in again.", verb: "Lift it" },
  },
  [ActionKind.CLEAR_NAME]: {
    done: "Name cleared",
    take: {
      label: "Clear name",
      question: "Clear this name?",
      effect: "They lose it, and from now on no player can choose it or one just like it.",
      verb: "Clear it",
    },
    undo: {
      label: "Give the name back",
      question: "Give the name back?",
      effect: "Anybody can choose it again. They get it back, unless they have chosen another.",
      verb: "Undo it",
    },
  },
  [ActionKind.DISMISS_REPORTS]: {
    done: "Reports dismissed",
    take: {
      label: "Dismiss reports",
      question: "Dismiss the open reports?",
      effect: "They are closed, and nothing happens to the player.",
      verb: "Dismiss",
    },
    undo: {
      label: "Reopen reports",
      question: "Open those reports again?",
      effect: "They return to the list.",
      verb: "Reopen",
    },
  },
  [ActionKind.VOID]: {
    done: "Voided",
    take: {
      label: "Void game",
      question: "Void this game?",
      effect: "It counts for no leaderboard and no rating, for any of its players. If it is in play, it is played out.",
      verb: "Void",
    },
    undo: {
      label: "Undo the void",
      question: "Let this game count again?",
      effect: "Its scores, wins and rating changes are given back.",
      verb: "Undo it",
    },
  },
  [ActionKind.HOLD]: {
    done: "Held",
    take: {
      label: "Hold game",
      question: "Hold this game?",
      effect:
        "Retention will not delete it, and it keeps the name and studio id of a player who deletes their account.",
      verb: "Hold",
    },
    undo: {
      label: "Release the hold",
      question: "Release the hold?",
      effect: "Retention applies again. What it kept of deleted accounts is erased for good.",
      verb: "Release",
    },
  },
  [ActionKind.PUBLISH]: { done: "Published" },
  [ActionKind.ROLL_BACK]: { done: "Switched to" },
  [ActionKind.UNPUBLISH]: { done: "Unpublished" },
};
