// The operations page and the review desk. To add to it, write a Page and list it here.
import { Api } from "./api.js";
import { Layout } from "./layout.js";
import { find } from "./pages/find.js";
import { flagged } from "./pages/flagged.js";
import { game } from "./pages/game.js";
import { leaderboard, leaderboards } from "./pages/leaderboards.js";
import { liveGames } from "./pages/live_games.js";
import { log } from "./pages/log.js";
import { overview } from "./pages/overview.js";
import { player } from "./pages/player.js";
import { versions } from "./pages/versions.js";
import { askForToken } from "./sign_in.js";

// The token lasts through a reload, and goes with the tab. A cookie would be sent along with other sites' requests.
const tokenKey = "admin-token";

for (let reason = ""; ; sessionStorage.removeItem(tokenKey)) {
  const token = sessionStorage.getItem(tokenKey) ?? (await askForToken(reason));
  sessionStorage.setItem(tokenKey, token);
  let layout: Layout | undefined;
  reason = await new Promise<string>((end) => {
    const api = new Api(token, () => end("The server no longer accepts that token."));
    layout = new Layout(
      api,
      [overview, liveGames, leaderboards, flagged, versions, log, find, player, game, leaderboard],
      () => end(""),
    );
  });
  layout?.close();
}
