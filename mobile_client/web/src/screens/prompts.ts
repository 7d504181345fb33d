// The two questions that a game asks by itself: before its last move, and after it.
import { Booster } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import { boosterIcon } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import type { Frame } from "../../../shared_web/src/core/view.js";
import { game } from "../../../shared_web/src/game.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { stillToGo } from "../../../shared_web/src/ui/goals.js";
import { closeSheet, isSheetOpen, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { importFailed } from "../defer.js";
import { loadWallet, wallet } from "../wallet/lazy.js";
import { extraMovesOf, OfferSheet } from "./offer.js";

const boosterPixels = 72;

export interface PromptActions {
  token: string;
  useExtraMoves(): void;
  /** Ends the game, if that continue is still the one on offer. */
  decline(number: number): void;
  /** Hands the board back to the player, with a remark or none. */
  resume(remark?: string): void;
}

/** What the game's screen shows. */
export interface Shown {
  snapshot: Snapshot;
  standing: Standing;
  frame: Frame;
  theme: Theme;
}

/** The questions put to the player during one game, for as long as nothing else takes the screen. */
export class Prompts {
  private offer: OfferSheet | undefined;
  /** How many moves had been made when extra ones were last offered. */
  private askedAfter: number | undefined;

  constructor(private readonly actions: PromptActions) {}

  followOffer(shown: Shown): void {
    const { standing, frame } = shown;
    const { continueOffer, ending, movesLeft } = standing;
    if (this.offer && this.offer.number !== continueOffer?.number) {
      const remark = t(this.offer.declined ? "offer.grantedFirst" : "offer.granted", { count: movesLeft });
      this.offer = undefined;
      closeSheet();
      this.actions.resume(ending || continueOffer ? "" : remark);
    }
    // A booster that comes during the wait adds a choice.
    if (this.offer && this.offer.extraMoves !== extraMovesOf(shown) && !this.offer.declined) this.offer = undefined;
    if (!continueOffer || !frame.settled || frame.score !== standing.score) return;
    // Nobody is to say yes before they have seen the price. The wallet has the screen drawn again once it knows.
    if (game.hasItems && !this.offer && !wallet?.game?.knowsPrice) return void loadWallet().catch(importFailed);
    this.offer ??= new OfferSheet(shown, continueOffer, this.actions);
    this.offer.showTime(continueOffer.timeLeftMs);
  }

  /** These rules take no booster once the moves have run out, so this is the last chance to use it. */
  offerExtraMoves({ snapshot, standing, frame, theme }: Shown): void {
    const { moves, movesLeft, boosters } = standing;
    if (movesLeft !== 1 || moves === this.askedAfter || !frame.settled || isSheetOpen()) return;
    this.askedAfter = moves;
    const resume = (): void => this.actions.resume();
    showSheet({
      look: "offer last-move",
      title: t("offer.lastMove"),
      body: [stillToGo(theme, snapshot, standing) ?? boosterIcon(theme, Booster.EXTRA_MOVES, boosterPixels)],
      text: t("offer.lastMoveText", { count: boosters[Booster.EXTRA_MOVES] }),
      guarded: true,
      actions: [
        { label: t("offer.useExtraMoves"), run: (): void => this.actions.useExtraMoves() },
        { label: t("offer.playLastMove"), run: resume },
      ],
      dismiss: resume,
    });
  }
}
