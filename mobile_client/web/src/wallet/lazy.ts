// The wallet's screens are no part of the first load. Code that is, reaches them through this.
import type { Booster } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { withMessages } from "../../../shared_web/src/text/messages.js";
import type { WalletContext, WalletScreens } from "./screens.js";

/** Undefined until they have been loaded, and for ever in a game with no items. */
export let wallet: WalletScreens | undefined;
/** The player's own boosters. It is empty unless the game on the screen may use them. */
export const stock = new Map<Booster, number>();
/** The app fills it in. */
export const walletContext = {} as WalletContext;
let loading: Promise<WalletScreens> | undefined;

export function loadWallet(): Promise<WalletScreens> {
  return (loading ??= withMessages(import("./screens.js")).then(async ({ start }) => (wallet = await start())));
}
