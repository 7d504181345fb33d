// The result of a timed or a daily game, with where it stands.
import type { Leaderboard } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { EndReason } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import { dayOf, specOf } from "../../../shared_web/src/modes.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeLoss } from "../../../shared_web/src/ui/wording.js";
import { fairness } from "../screens/fairness.js";
import { replayLinks } from "../screens/replay_links.js";
import { confetti } from "../screens/result.js";
import { offerChallenge } from "../social/challenge_sending.js";
import type { Api } from "./api.js";
import { home, type Context } from "./context.js";
import { dailyTry } from "./daily.js";
import { explainUnlisted, writePlace } from "./newcomers.js";
import { load } from "./panel.js";
import { nameLeaderboard } from "./ranks.js";

interface Placings {
  boards: Leaderboard[];
  gamesUntilListed: number;
}

async function countedFor(api: Api, gameId: string): Promise<Placings> {
  const { leaderboards } = await api.game(gameId);
  const pages = await Promise.all(leaderboards.map((id) => api.leaderboard(id, { around: "me" })));
  const boards = pages.flatMap(({ leaderboard }) => leaderboard ?? []);
  return { boards, gamesUntilListed: await api.gamesUntilListed(boards) };
}

function standingsOn({ boards, gamesUntilListed }: Placings, score: number): Node[] {
  const lines = boards.flatMap((board) => {
    if (!board.mine?.rank) return [];
    const place = make("b", "", writePlace(board));
    const best = board.mine.score > score ? t("result.yourBest", { score: board.mine.score }) : "";
    return make("p", "placing", make("span", "", nameLeaderboard(board), " ", make("small", "", best)), " ", place);
  });
  const isBest = score > 0 && boards.some(({ mine }) => mine?.score === score);
  if (lines.length === 0) return [make("p", "", t("result.notRanked"))];
  const unlisted = boards.map((board) => explainUnlisted(board, gamesUntilListed)).find(Boolean);
  return [...lines, make("small", "remark", unlisted ?? ""), ...(isBest ? [confetti()] : [])];
}

export function showScore(context: Context, snapshot: Snapshot, standing: Standing): void {
  const { api, go, sound, account } = context;
  const { gameId, mode, level } = snapshot;
  const reason = standing.ending?.reason ?? EndReason.UNSPECIFIED;
  const playedOut = [EndReason.OUT_OF_TIME, EndReason.OUT_OF_MOVES, EndReason.GOAL_REACHED].includes(reason);
  const ranks = make("div", "tray placings");
  const { look, leaderboard, oneRankedTry } = specOf(mode);
  let id = leaderboard?.(level);

  const actions: Action[] = [{ label: t("ranks.leaderboard"), run: () => go({ screen: "panel", page: "ranks", id }) }];
  const again = (): void =>
    go(oneRankedTry ? dailyTry(mode, dayOf(level), false) : { screen: "game", choice: { mode, level: "" } });
  if (!context.seat.mayStart(mode)) actions.push({ label: t("action.done"), run: () => go(home) });
  else if (oneRankedTry) actions.push({ label: t("daily.playUnranked"), run: again });
  else actions.unshift({ label: t("action.playAgain"), run: again });
  offerChallenge(context, mode, gameId, standing.score, actions);

  sound.ending(playedOut);
  showSheet({
    look,
    title: !playedOut
      ? describeLoss(reason)[0]
      : reason === EndReason.OUT_OF_TIME
        ? t("result.timeUp")
        : t("result.wellPlayed"),
    body: [make("p", "figure", make("small", "", t("game.score"), " "), count(standing.score)), ranks],
    text: playedOut ? "" : describeLoss(reason)[1],
    actions,
    foot: [replayLinks(account.token, gameId), fairness(snapshot, standing.ending?.secret)],
    guarded: true,
    dismiss: () => go(home),
  });
  void load(
    ranks,
    () => countedFor(api, gameId),
    (placings) => {
      id = placings.boards[0]?.id ?? id;
      return standingsOn(placings, standing.score);
    },
  );
}
