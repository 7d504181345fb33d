// What the online screens get from the rest of the app, and what it gets from them.
import type { Client } from "../../../shared_web/src/core/client.js";
import type { Account } from "../account.js";
import type { LobbyEventKind } from "../net/lobby.js";
import type { Seat } from "../net/seat.js";
import type { Place } from "../screens/place.js";
import type { SocialApi } from "../social/api.js";
import type { Sound } from "../sound.js";
import type { Api } from "./api.js";
import type { SavedMatch } from "./saved_match.js";

/** What the rest of the app lends. */
export interface AppParts {
  account: Account;
  client: Client;
  seat: Seat;
  sound: Sound;
  place: () => Place;
  /** The number of the campaign level that the player has reached. */
  currentLevel: () => number;
  go: (place: Place) => void;
  /** The count on the inbox's tile. */
  showUnread: (unread: number) => void;
  showSettings: () => void;
  /** The player's unfinished games have changed. */
  refreshMenus: () => void;
  /** Gives the keyboard back to the board. */
  resume: () => void;
}

export interface Context extends AppParts {
  api: Api;
  social: SocialApi;
  saved: SavedMatch;
  /** Hears the lobby on any screen, until the function that it returns is called. */
  listen: (listener: (news: LobbyEventKind) => void) => () => void;
}

/** One screen, from the player's coming until their going. */
export interface Scene {
  /** What giving up would cost, where that is more than the game. */
  readonly stake?: string | undefined;
  /** Where leaving its game leads, if the scene shows the result too. */
  readonly exit?: Place;
  /** There is a new link, which knows nothing of what was asked on the last. */
  linked?(): void;
  hear?(news: LobbyEventKind): void;
  /** The scene's own way back. Without one, back leads home. */
  goBack?(): void;
  leave?(): void;
}

export const home: Place = { screen: "home" };
