// The operations page and the review desk. To add to it, write a Page and list it here.
import { Api } from "./api.js";
import { Layout } from "./layout.js";
import { messageOf, type Page } from "./page.js";
import { account } from "./pages/account.js";
import { activity } from "./pages/activity.js";
import { apiKeys } from "./pages/api_keys.js";
import { changes } from "./pages/changes.js";
import { competition, competitions } from "./pages/competitions.js";
import { editor } from "./pages/editor.js";
import { experiment, experiments } from "./pages/experiments.js";
import { find } from "./pages/find.js";
import { flagged } from "./pages/flagged.js";
import { game } from "./pages/game.js";
import { leaderboard, leaderboards } from "./pages/leaderboards.js";
import { level } from "./pages/level.js";
import { levels } from "./pages/levels.js";
import { liveGames } from "./pages/live_games.js";
import { log } from "./pages/log.js";
import { overview } from "./pages/overview.js";
import { player } from "./pages/player.js";
import { reports } from "./pages/reports.js";
import { signingKeys } from "./pages/signing_keys.js";
import { staff } from "./pages/staff.js";
import { versions } from "./pages/versions.js";
import { askForToken } from "./sign_in.js";
import { sentence } from "./words.js";

const pages: [Page, ...Page[]] = [
  overview,
  liveGames,
  activity,
  levels,
  level,
  leaderboards,
  experiments,
  experiment,
  competitions,
  flagged,
  reports,
  editor,
  versions,
  signingKeys,
  log,
  changes,
  staff,
  apiKeys,
  account,
  find,
  player,
  game,
  leaderboard,
  competition,
];

// The token lasts through a reload, and goes with the tab. A cookie would be sent along with other sites' requests.
const tokenKey = "admin-token";

/** The token is forgotten here even if the server cannot be told. */
async function signOut(api: Api): Promise<string> {
  sessionStorage.removeItem(tokenKey);
  try {
    if (api.caller.member) await api.bytes("me/session", "DELETE");
    return "";
  } catch (failure) {
    return `This tab is signed out, but the server may not know. ${sentence(messageOf(failure))}`;
  }
}

for (let reason = ""; ; sessionStorage.removeItem(tokenKey)) {
  const token = sessionStorage.getItem(tokenKey) ?? (await askForToken(reason));
  sessionStorage.setItem(tokenKey, token);
  let layout: Layout | undefined;
  reason = await new Promise<string>((end) => {
    const api: Api = new Api(token, () =>
      end(
        token.startsWith("m3s_")
          ? "Your session has ended. Sign in again."
          : "The server no longer accepts that token.",
      ),
    );
    api.identify().then(
      () => (layout = new Layout(api, pages, () => void signOut(api).then(end))),
      (failure) => end(sentence(messageOf(failure))),
    );
  });
  layout?.close();
}
