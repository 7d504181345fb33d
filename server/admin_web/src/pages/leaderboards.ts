import { route } from "../api.js";
import { fill, make } from "../dom.js";
import { address, type Page, type Visit } from "../page.js";
import { badge, card, type Column, idLink, paged, playerLink, table, theirs } from "../parts.js";
import {
  GetLeaderboardResponseSchema,
  type Leaderboard,
  type LeaderboardEntry,
  ListStoredLeaderboardsResponseSchema,
  Tally,
} from "../schema.js";
import { count, moment, named } from "../words.js";

const entriesPerPage = 50;
const kinds = { timed: "Timed", daily: "Daily", rating: "Ratings", named: "Named", level: "Campaign levels" };

const boardColumns: Column<Leaderboard>[] = [
  { heading: "Leaderboard", cell: ({ id }) => make("a", { href: address("leaderboard", id) }, id) },
  { heading: "Title", cell: ({ title }) => theirs(title) },
  { heading: "Players", numeric: true, cell: ({ players }) => count(players) },
];

async function listKind(visit: Visit, kind: string, heading: string): Promise<HTMLElement> {
  const list = await paged<Leaderboard>(
    visit,
    "Older leaderboards",
    async (before) => {
      const path = route`leaderboards?kind=${kind}&before=${before}`;
      const page = await visit.api.ask(ListStoredLeaderboardsResponseSchema, path);
      return [page.leaderboards, page.next];
    },
    (boards) => {
      const titled = boards.some(({ title }) => title);
      const columns = boardColumns.filter(({ heading }) => titled || heading !== "Title");
      return table(columns, boards, "None has an entry yet.");
    },
  );
  list.classList.add("short");
  return card(heading, list);
}

export const leaderboards: Page = {
  name: "leaderboards",
  title: "Leaderboards",
  inMenu: true,
  async show(visit) {
    const cards = await Promise.all(Object.entries(kinds).map(([kind, heading]) => listKind(visit, kind, heading)));
    fill(visit.content, make("div", { class: "columns" }, ...cards));
  },
};

function entrant({ person, studioId, flagged }: LeaderboardEntry): HTMLElement {
  const link = playerLink({ playerId: person?.playerId ?? "", name: person?.name ?? "", studioId });
  return make("div", { class: "marked" }, link, flagged && badge("Flagged", "bad"));
}

const entryColumns: Column<LeaderboardEntry>[] = [
  { heading: "Rank", numeric: true, cell: ({ rank }) => count(rank) },
  { heading: "Player", cell: entrant },
  { heading: "Score", numeric: true, cell: ({ score }) => count(score) },
  { heading: "Game", cell: ({ gameId }) => idLink("game", gameId) },
  { heading: "Achieved", cell: ({ achieved }) => moment(achieved) },
];

export const leaderboard: Page = {
  name: "leaderboard",
  title: "Leaderboard",
  async show(visit, id) {
    const about = make("p", { class: "quiet" });
    const entries = await paged<LeaderboardEntry>(
      visit,
      "More entries",
      async (after) => {
        const path = route`leaderboards/${id}?limit=${String(entriesPerPage)}&after=${after}`;
        const { leaderboard: board, entries, next } = await visit.api.ask(GetLeaderboardResponseSchema, path);
        if (board) {
          const facts = `By ${named(Tally, board.tally)}. Players: ${count(board.players)}, not counting hidden or banned ones.`;
          fill(about, board.title && theirs(`${board.title}. `), facts);
        }
        return [entries, next];
      },
      (rows) => table(entryColumns, rows, "Nobody is on it."),
    );
    fill(visit.content, card(id, about, entries));
  },
};
