// What the game's folder says of the app. The server, or `match3 export-web`, writes it into the page.

export interface GameData {
  name: string;
  /** A picture's path in the folder. */
  logo?: string;
  hasFriends?: boolean;
  hasChallenges?: boolean;
  /** The game has something that posts to it. */
  hasInbox?: boolean;
  /** The main theme's name, and its file unless that is large. */
  theme?: string;
  mainTheme?: unknown;
  themes?: string[];
  /** Players have a wallet, and with the second, a campaign game costs something. */
  hasItems?: boolean;
  hasCost?: true;
  hasCompetitions?: boolean;
  links?: { privacy?: string; terms?: string; support?: string };
  client?: { version?: string; appStore?: string; playStore?: string };
}

export const game = JSON.parse(document.getElementById("game-data")?.textContent ?? "{}") as GameData;
