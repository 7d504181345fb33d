import { route } from "../api.js";
import { fill, make } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { card, type Column, facts, idLink, table, theirs } from "../parts.js";
import { GameSchema, type GameSeat, GameState, Mode, Verdict } from "../schema.js";
import { count, moment, named, stateOf } from "../words.js";

// Long enough for a browser to ask where the file should go.
const downloadKeptMs = 60_000;

const columns: Column<GameSeat>[] = [
  { heading: "Player", cell: (seat) => idLink("player", seat.playerId) },
  { heading: "Studio id", cell: (seat) => theirs(seat.studioId) },
  { heading: "Result", cell: ({ result }) => result && named(Verdict, result.verdict) },
  { heading: "Moves", numeric: true, cell: ({ result }) => result && count(result.moves) },
  { heading: "Score", numeric: true, cell: ({ result }) => result && count(result.score) },
  { heading: "Stars", numeric: true, cell: ({ result }) => result && count(result.stars) },
];

/** A plain link could not carry the token. */
async function saveReplay(visit: Visit, gameId: string): Promise<void> {
  const href = URL.createObjectURL(await visit.api.bytes(route`games/${gameId}/replay`));
  make("a", { href, download: `${gameId}.m3replay` }).click();
  setTimeout(() => URL.revokeObjectURL(href), downloadKeptMs);
}

export const game: Page = {
  name: "game",
  title: "Game",
  async show(visit, id) {
    const found = await visit.api.ask(GameSchema, route`games/${id}`);
    const about = facts({
      "Game id": make("span", { class: "id" }, found.gameId),
      Mode: named(Mode, found.mode),
      Level: theirs(found.level),
      Reference: found.reference && theirs(found.reference),
      State: stateOf(found),
      Created: moment(found.created),
      Ended: moment(found.ended),
    });
    const save =
      found.state === GameState.FINISHED && visit.button("Save the replay", () => saveReplay(visit, found.gameId));
    const seats = card("Seats", table(columns, found.seats, ""));
    fill(visit.content, card("Record", about, make("div", { class: "actions" }, save)), seats);
  },
};
