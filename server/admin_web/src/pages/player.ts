import { route } from "../api.js";
import { fill, make } from "../dom.js";
import type { Page, Visit } from "../page.js";
import { badge, card, type Column, confirm, facts, idLink, table, theirs } from "../parts.js";
import { type Game, ListPlayerGamesResponseSchema, Mode, type Player, PlayerSchema } from "../schema.js";
import { count, moment, named, stateOf } from "../words.js";

// The most that the server lists at once.
const fullPage = 50;

function showAccount(visit: Visit, place: Element, player: Player): HTMLButtonElement {
  const change = async (method: string): Promise<void> => {
    const changed = await visit.api.ask(PlayerSchema, route`players/${player.playerId}/ban`, method);
    showAccount(visit, place, changed).focus();
  };
  const ban = async (): Promise<void> => {
    const explanation = "Their connection ends at once, and they cannot sign in until the ban is lifted.";
    if (await confirm(place, "Ban this player?", explanation, "Ban")) await change("PUT");
  };
  const button = player.banned
    ? visit.button("Lift the ban", () => change("DELETE"))
    : visit.button("Ban player", ban, "danger");
  const account = facts({
    "Player id": make("span", { class: "id" }, player.playerId),
    Name: player.deleted ? badge("deleted", "plain") : player.name && theirs(player.name),
    "Studio id": player.studioId ? theirs(player.studioId) : badge("guest", "plain"),
    Created: moment(player.created),
    Standing: player.banned ? badge("Banned", "bad") : badge("May play", "good"),
  });
  fill(place, card("Account", account, make("div", { class: "actions" }, button)));
  return button;
}

function columnsFor(playerId: string): Column<Game>[] {
  const figure = (game: Game, which: "moves" | "score"): string | undefined => {
    const result = game.seats.find((seat) => seat.playerId === playerId)?.result;
    return result && count(result[which]);
  };
  return [
    { heading: "Game", cell: (game) => idLink("game", game.gameId) },
    { heading: "Created", cell: (game) => moment(game.created) },
    { heading: "Mode", cell: (game) => named(Mode, game.mode) },
    { heading: "Level", cell: (game) => theirs(game.level) },
    { heading: "State", cell: stateOf },
    { heading: "Moves", numeric: true, cell: (game) => figure(game, "moves") },
    { heading: "Score", numeric: true, cell: (game) => figure(game, "score") },
  ];
}

async function showGames(visit: Visit, place: Element, playerId: string, shown: Game[]): Promise<void> {
  const last = shown.at(-1);
  const path = route`players/${playerId}/games` + (last ? route`?before=${last.gameId}` : "");
  const { games } = await visit.api.ask(ListPlayerGamesResponseSchema, path);
  const all = [...shown, ...games];
  const older = games.length >= fullPage && visit.button("Older games", () => showGames(visit, place, playerId, all));
  const list = table(columnsFor(playerId), all, "They have no games.");
  fill(place, card("Games", list, make("div", { class: "actions" }, older)));
}

export const player: Page = {
  name: "player",
  title: "Player",
  async show(visit, id) {
    const found = await visit.api.ask(PlayerSchema, route`players/${id}`);
    const [account, games] = [make("div"), make("div")];
    fill(visit.content, account, games);
    showAccount(visit, account, found);
    await showGames(visit, games, found.playerId, []);
  },
};
