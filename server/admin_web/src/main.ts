// The operations page and the review desk. To add to it, write a Page and list it here.
import { Api } from "./api.js";
import { find } from "./pages/find.js";
import { flagged } from "./pages/flagged.js";
import { game } from "./pages/game.js";
import { leaderboard, leaderboards } from "./pages/leaderboards.js";
import { liveGames } from "./pages/live_games.js";
import { log } from "./pages/log.js";
import { overview } from "./pages/overview.js";
import { player } from "./pages/player.js";
import { Shell } from "./shell.js";
import { askForToken } from "./sign_in.js";

// It lasts through a reload, and goes with the tab. A cookie would be sent along with other sites' requests.
const tokenKey = "admin-token";

for (let reason = ""; ; sessionStorage.removeItem(tokenKey)) {
  const token = sessionStorage.getItem(tokenKey) ?? (await askForToken(reason));
  sessionStorage.setItem(tokenKey, token);
  let shell: Shell | undefined;
  reason = await new Promise<string>((end) => {
    const api = new Api(token, () => end("The server no longer accepts that token."));
    shell = new Shell(api, [overview, liveGames, leaderboards, flagged, log, find, player, game, leaderboard], () =>
      end(""),
    );
  });
  shell?.close();
}
