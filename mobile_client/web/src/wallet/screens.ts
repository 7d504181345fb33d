// All that the page shows of the wallet. It is fetched later, through lazy.ts.
import type { Client, ClientEvent } from "../../../shared_web/src/core/client.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, make } from "../../../shared_web/src/ui/page.js";
import { isSheetOpen, showMessage } from "../../../shared_web/src/ui/sheet.js";
import { loadOnlineStyles } from "../online/styles.js";
import type { GameScreen } from "../screens/game.js";
import type { Sound } from "../sound.js";
import { amounts } from "./amounts.js";
import { addBalances } from "./balances.js";
import { GameWallet } from "./in_game.js";
import { boosterOf, kinds } from "./kinds.js";
import { stock, walletContext } from "./lazy.js";
import { Purse } from "./purse.js";
import { showItem, showShop } from "./shop.js";
import { showStreak } from "./streak.js";

export interface WalletContext {
  token: string;
  client: Client;
  game: GameScreen;
  sound: Sound;
}

const nothing = (): void => undefined;

export class WalletScreens {
  readonly purse = new Purse(walletContext.token);
  /** Of the game on the screen, if the player is alone in it. */
  game: GameWallet | undefined;

  constructor() {
    const { purse } = this;
    const actions = {
      choose: (item: string): void => (kinds.get(item)?.most ? showItem(purse, item, nothing) : actions.shop()),
      shop: (): void => showShop(purse, nothing),
      streak: (): void => showStreak(purse),
    };
    for (const header of document.querySelectorAll("#home .bar, #map .bar")) addBalances(header, purse, actions);
    this.addShopToGame();
    // The page's steady clock may stand still while the phone sleeps.
    document.addEventListener("visibilitychange", () => void (document.hidden || purse.refresh()));
    document.addEventListener("wallet-changed", () => void purse.refresh());
    void purse.refresh();
    this.seated();
  }

  /** The player has gone to another screen. */
  leaveGame(): void {
    if (this.game) void this.purse.refresh();
    this.game?.leave();
    this.game = undefined;
  }

  seated(): void {
    const { snapshot } = walletContext.game;
    if (!snapshot || snapshot.gameId === this.game?.gameId) return;
    this.leaveGame();
    if (!snapshot.watching && !specOf(snapshot.mode).rivals) this.game = new GameWallet(snapshot.gameId, this.purse);
  }

  hear(event: ClientEvent): void {
    this.game?.hear(event);
  }

  /** For a level's sheet: what a game of it costs. */
  cost(): HTMLElement[] {
    const { cost } = this.purse;
    return Object.keys(cost).length > 0 ? [make("p", "cost", t("wallet.cost"), amounts(cost))] : [];
  }

  /** A game was refused for want of this item. `play` asks for it again. */
  async refused(item: string, play: () => void): Promise<void> {
    await this.purse.refresh(true);
    if (isSheetOpen() || walletContext.game.snapshot) return;
    if (this.purse.shop) showItem(this.purse, item, nothing, play);
    else showMessage(t("wallet.notEnough"), t("error.notEnough"));
  }

  /** Beside the boosters, if the game may use the stock and the shop sells some. */
  private addShopToGame(): void {
    const { game } = walletContext;
    const open = (): void => {
      game.putBoosterAway();
      showShop(this.purse, () => game.resume());
    };
    const more = button("round more-boosters", open, "+");
    more.ariaLabel = more.title = t("wallet.shop");
    element("boosters", HTMLElement).before(more);
    this.purse.follow(more, () => {
      this.game?.showStock();
      const sellsBoosters = this.purse.shop?.offers.some(({ gives }) => Object.keys(gives).some(boosterOf));
      more.hidden = stock.size === 0 || !sellsBoosters;
    });
  }
}

export async function start(): Promise<WalletScreens> {
  await loadOnlineStyles();
  return new WalletScreens();
}
