import { route } from "../api.js";
import { type Child, fill, make } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { badge, card, idLink, leaderboardLink, paged, playerLink, userText } from "../parts.js";
import {
  ListReportedPlayersResponseSchema,
  ListReportsResponseSchema,
  type Report,
  type ReportedPlayer,
  ReportKind,
} from "../schema.js";
import { count, moment } from "../words.js";

function describe({ kind, name, gameId, leaderboard, reporter, time, closedBy }: Report): HTMLElement {
  const what = kind === ReportKind.NAME ? [make("b", {}, "Name"), " “", userText(name), "”"] : [make("b", {}, "Play")];
  return make(
    "p",
    {},
    ...what,
    ...(gameId ? [" in game ", idLink("game", gameId)] : []),
    ...(leaderboard ? [", seen on ", leaderboardLink(leaderboard)] : []),
    ...(reporter ? [", from ", playerLink({ ...reporter, studioId: "" })] : []),
    " ",
    make("span", { class: "quiet" }, moment(time)),
    " ",
    closedBy !== "" && badge("closed", "plain"),
  );
}

/** The newest page of the reports about a player. */
export async function latestReports({ api }: Visit, playerId: string): Promise<Report[]> {
  return (await api.ask(ListReportsResponseSchema, route`players/${playerId}/reports`)).reports;
}

export async function reportsCard(visit: Visit, playerId: string, dismiss: Child): Promise<HTMLElement> {
  const list = await paged<Report>(
    visit,
    "Older reports",
    async (before) => {
      const page = await visit.api.ask(ListReportsResponseSchema, route`players/${playerId}/reports?before=${before}`);
      return [page.reports, page.next];
    },
    (all) => make("ol", { class: "reports" }, ...all.map((report) => make("li", {}, describe(report)))),
  );
  return card("Reports", dismiss, list);
}

function group(player: ReportedPlayer): HTMLElement {
  const { openReports, reporters, latest, banned, hidden } = player;
  const tally = `${count(openReports)} open, from ${count(reporters)} ${reporters === 1 ? "player" : "players"}`;
  const marks = [badge(tally, "plain"), banned && badge("Banned", "bad"), hidden && badge("Hidden", "bad")];
  const more = openReports > latest.length && make("p", { class: "quiet" }, "The player's page has the others.");
  const who = make("div", { class: "marked" }, playerLink(player), ...marks);
  return make("li", {}, make("div", {}, who, ...latest.map(describe), more));
}

export const reports: Page = {
  name: "reports",
  title: "Reports",
  inMenu: true,
  async show(visit) {
    const list = await paged<ReportedPlayer>(
      visit,
      "More players",
      async (after) => {
        const { players, next } = await visit.api.ask(ListReportedPlayersResponseSchema, route`reports?after=${after}`);
        return [players, next];
      },
      (players) =>
        players.length > 0
          ? make("ol", { class: "log" }, ...players.map(group))
          : make("p", { class: "quiet" }, "No report is open."),
    );
    fill(visit.content, card("Awaiting a decision", list));
  },
};
