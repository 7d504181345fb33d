// The list of games that anybody may watch.
import type { WatchableGame } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, icon, make, renew, setText } from "../../../shared_web/src/ui/page.js";
import { nameTag } from "../../../shared_web/src/ui/people.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import type { Scene, Context } from "./context.js";
import { repeat, showPanel, status } from "./panel.js";

const refreshMs = 3000;

function card({ go, seat }: Context, { gameId: id, mode, seats, watchers }: WatchableGame): HTMLElement {
  const { name, look, hidesBoards } = specOf(mode);
  const watch = (): void => {
    if (seats.some(({ person }) => person?.playerId === seat.welcome?.playerId)) go({ screen: "game", id });
    else go(hidesBoards ? { screen: "panel", page: "follow", id, mode } : { screen: "game", id, watch: 0 });
  };
  const lines = seats.map(({ person, rating, score }) =>
    make(
      "span",
      "line",
      nameTag(person),
      " ",
      make("small", "", rating ? `(${rating.rating})` : ""),
      " ",
      make("b", "amount", count(score)),
      " ",
    ),
  );
  const audience = make("small", "", watchers > 0 ? t("watch.watchers", { count: watchers }) : "");
  const kind = make("span", `kind ${look}`, icon(look), name);
  const made = button("list-card", watch, kind, " ", make("span", "about", ...lines, audience));
  made.value = id;
  return make("li", "", made);
}

export function showLiveGames(context: Context): Scene {
  const note = status(t("load.loading"), "note late");
  const games = make("ul", "stack");
  games.setAttribute("aria-label", t("watch.games"));
  showPanel(t("watch.title"), "", note, games);
  let asking = false;
  const refresh = async (): Promise<void> => {
    if (asking || document.hidden) return;
    asking = true;
    try {
      const live = await context.api.liveGames();
      // Games keep their places, so that none moves away from under a finger.
      const shown = [...games.querySelectorAll("button")].map(({ value }) => value);
      const placeOf = ({ gameId }: WatchableGame): number =>
        shown.includes(gameId) ? shown.indexOf(gameId) : shown.length;
      renew(
        games,
        live.sort((a, b) => placeOf(a) - placeOf(b)).map((game) => card(context, game)),
      );
      setText(note, live.length > 0 ? "" : t("watch.nobody"));
    } catch (failure) {
      setText(note, describeFailure(failure));
    }
    asking = false;
  };
  void refresh();
  repeat(() => void refresh(), refreshMs);
  return {};
}
