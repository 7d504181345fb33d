// Ending or cancelling a game that is not over.
import { route } from "./api.js";
import { confirm, type News, type Question } from "./dialog.js";
import { type Child, fill, make } from "./dom.js";
import type { Visit } from "./page.js";
import { buttons, card } from "./parts.js";
import { EndReason, type Game, GameSchema, type GameSeat, GameState, Scope, VoidReason } from "./schema.js";
import { shortId, stateOf } from "./words.js";

function newsOf(game: Game): News {
  return `The game's state is now “${stateOf(game)}”.`;
}

export async function newsOfGame({ api }: Visit, shown: Game): Promise<News> {
  const now = await api.ask(GameSchema, route`games/${shown.gameId}`);
  return stateOf(now) !== stateOf(shown) && newsOf(now);
}

const wasCancelled = (game: Game): boolean => game.voidReason === VoidReason.CANCELLED;

interface Ending extends Question {
  label: string;
  path: string;
  body?: object;
  /** What the server's answer shows to have been done. Nothing, if the game had ended in another way. */
  outcome(game: Game): string | false;
}

function cancelling({ gameId }: Game): Ending {
  return {
    label: "Cancel game",
    question: "Cancel this game?",
    effect: "It stops at once, and counts for nothing for any of its players. This cannot be undone.",
    verb: "Cancel the game",
    decline: "Keep the game",
    path: route`games/${gameId}/cancel`,
    outcome: (game) => wasCancelled(game) && "The game has been cancelled.",
  };
}

function forfeiting({ gameId, seats }: Game, { playerId }: GameSeat): Ending {
  const who = `Player ${shortId(playerId)}`;
  const others = seats.length > 2 ? " The others play on." : "";
  return {
    label: seats.length > 1 ? `End game for ${who}` : "End game",
    question: `End this game for ${who}?`,
    effect: `They forfeit, and the result counts.${others} A game that has not started is cancelled. This cannot be undone.`,
    verb: "End the game",
    decline: "Keep the game",
    path: route`games/${gameId}/end`,
    body: { playerId },
    outcome(game): string | false {
      if (wasCancelled(game)) return "The game has been cancelled, so nobody forfeits.";
      if (!game.ended) return `Play is over for ${who}. The game ends when the others have finished.`;
      // The rules give this reason to a game that was waiting for a continue.
      if (game.endReason === EndReason.OUT_OF_MOVES) return "The game is over, with its moves used up.";
      return game.endReason === EndReason.ABANDONED && `${who} has forfeited, and the game is over.`;
    },
  };
}

/** These are no decisions, and have no line on the page, so `outcome` says what was done. */
export class Endings {
  readonly outcome = make("p", { class: "notice good", role: "status", tabindex: "-1" });

  constructor(
    private readonly visit: Visit,
    private readonly redraw: () => Promise<unknown>,
  ) {}

  card(game: Game): Child {
    if (game.ended || game.state === GameState.SET_ASIDE || !this.visit.api.may(Scope.GAMES)) return undefined;
    const endings = [...game.seats.filter(({ bot }) => !bot).map((seat) => forfeiting(game, seat)), cancelling(game)];
    return card(
      "Unfinished",
      make("p", { class: "quiet" }, "Ending it makes a player forfeit. Cancelling it makes it count for nothing."),
      buttons(...endings.map((ending) => this.visit.button(ending.label, () => this.ask(game, ending), "danger"))),
    );
  }

  private async ask(shown: Game, ending: Ending): Promise<void> {
    fill(this.outcome);
    const send = async (): Promise<News> => {
      const game = await this.visit.api.ask(GameSchema, ending.path, "POST", ending.body);
      const outcome = ending.outcome(game);
      fill(this.outcome, outcome);
      return !outcome && newsOf(game);
    };
    const check = (): Promise<News> => newsOfGame(this.visit, shown);
    if (await confirm(this.visit, ending, { check, send, redraw: this.redraw })) this.outcome.focus();
  }
}
