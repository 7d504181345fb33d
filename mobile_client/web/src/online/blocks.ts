// The ways to report or block another player, and the list of those who are blocked.
import type { Person } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { BlockedPlayer, ListBlocksResponse } from "../../../shared_web/generated/match3/v1/moderation_pb.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import { mention, personRow } from "../../../shared_web/src/ui/people.js";
import { flagIcon, othersAmong, showReport } from "../../../shared_web/src/ui/report.js";
import { replayLinks } from "../screens/replay_links.js";
import type { Context, Scene } from "./context.js";
import { list, load, showPanel, status } from "./panel.js";

/** For the foot of a result: the ways to its replay, and to a report if anybody else played. */
export function resultLinks({ account, seat }: Context, gameId: string, seats: { person?: Person }[]): HTMLElement {
  const links = replayLinks(account.token, gameId);
  const others = othersAmong(
    seats.map(({ person }) => person),
    seat.welcome?.playerId,
  );
  const report = (): void => showReport(account.token, others, { gameId });
  if (others.length > 0) links.firstElementChild?.append(button("", report, t("report.title")));
  return links;
}

/** For the end of another player's line on a leaderboard. */
export function entryFlag({ account }: Context, person: Person, leaderboard: string): HTMLElement {
  const flag = button("flag", () => showReport(account.token, [person], { leaderboard }), flagIcon());
  flag.setAttribute("aria-label", t("report.person", { name: mention(person) }));
  return flag;
}

export function showBlocks({ api, go }: Context): Scene {
  const body = make("div", "stack");
  body.tabIndex = -1;
  showPanel(t("block.title"), "", body);
  const row = ({ person, inQueues }: BlockedPlayer): HTMLElement => {
    const unblock = (): void => {
      body.focus();
      void load(body, () => api.unblock(person?.playerId ?? ""), draw);
    };
    const verb = button("unblock", unblock, t("block.undo"));
    verb.setAttribute("aria-label", t("block.undoPerson", { name: mention(person) }));
    return personRow(person, { below: [inQueues ? "" : t("block.notInQueues")], figure: verb });
  };
  const draw = ({ players, mostInQueues }: ListBlocksResponse): Node[] =>
    players.length === 0
      ? [status(t("block.none"))]
      : [status(t("block.text", { most: mostInQueues })), list(t("block.title"), ...players.map(row))];
  void load(body, () => api.blocks(), draw);
  return { goBack: () => go({ screen: "panel", page: "profile" }) };
}
