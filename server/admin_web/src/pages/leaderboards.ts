import { route } from "../api.js";
import { type Child, fill, make } from "../dom.js";
import { type Page, type Visit } from "../page.js";
import {
  badge,
  card,
  type Column,
  facts,
  idLink,
  leaderboardLink,
  paged,
  playerLink,
  table,
  userText,
  used,
} from "../parts.js";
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

function closing({ closes, final }: Leaderboard): Child {
  return closes && make("span", {}, moment(closes), " ", final && badge("Final", "plain"));
}

const boardColumns: Column<Leaderboard>[] = [
  { heading: "Leaderboard", cell: ({ id }) => leaderboardLink(id) },
  { heading: "Title", cell: ({ title }) => title && userText(title) },
  { heading: "Players", numeric: true, cell: ({ players }) => count(players) },
  { heading: "Closes", cell: (board) => (board.final ? badge("Final", "plain") : moment(board.closes)) },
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
    (boards) => table(used(boardColumns, boards), boards, "None has an entry yet."),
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
    fill(visit.content, make("div", { class: "columns wide" }, ...cards));
  },
};

function playerCell({ person, studioId, flagged }: LeaderboardEntry): HTMLElement {
  const link = playerLink({ playerId: person?.playerId ?? "", name: person?.name ?? "", studioId });
  return make("div", { class: "marked" }, link, flagged && badge("Flagged", "bad"));
}

const entryColumns: Column<LeaderboardEntry>[] = [
  { heading: "Rank", numeric: true, cell: ({ rank }) => count(rank) },
  { heading: "Player", cell: playerCell },
  { heading: "Score", numeric: true, cell: ({ score }) => count(score) },
  { heading: "Game", cell: ({ gameId }) => idLink("game", gameId) },
  { heading: "Achieved", cell: ({ achieved }) => moment(achieved) },
];

function about(board: Leaderboard): HTMLElement {
  return facts({
    Title: board.title && userText(board.title),
    "Ranks by": named(Tally, board.tally),
    Players: `${count(board.players)}, not counting hidden or banned ones, or new guests who are not listed yet`,
    Starts: moment(board.starts),
    Ends: moment(board.ends),
    [board.final ? "Closed" : "Closes"]: closing(board),
  });
}

export const leaderboard: Page = {
  name: "leaderboard",
  title: "Leaderboard",
  async show(visit, id) {
    const summary = make("div");
    const entries = await paged<LeaderboardEntry>(
      visit,
      "More entries",
      async (after) => {
        const path = route`leaderboards/${id}?limit=${String(entriesPerPage)}&after=${after}`;
        const { leaderboard: board, entries, next } = await visit.api.ask(GetLeaderboardResponseSchema, path);
        if (board) fill(summary, about(board));
        return [entries, next];
      },
      (rows) => table(entryColumns, rows, "Nobody is on it."),
    );
    fill(visit.content, card(id, summary, entries));
  },
};
