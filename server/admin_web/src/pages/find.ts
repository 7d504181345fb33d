import { RequestFailed, route } from "../api.js";
import { fill, make } from "../dom.js";
import { address, type Page } from "../page.js";
import { facts, idLink, theirs } from "../parts.js";
import { ErrorCode, GameSchema, PlayerSchema } from "../schema.js";

async function ifFound<Found>(asked: Promise<Found>): Promise<Found | undefined> {
  try {
    return await asked;
  } catch (failure) {
    const code = failure instanceof RequestFailed && failure.code;
    if (code === ErrorCode.NOT_FOUND || code === ErrorCode.MALFORMED) return undefined;
    throw failure;
  }
}

export const find: Page = {
  name: "find",
  title: "Look up",
  async show(visit, typed) {
    const id = /^\s*([0-9a-f]+)\s*$/i.exec(typed)?.[1]?.toLowerCase();
    const byStudioId = (text: string): Promise<{ playerId: string } | undefined> =>
      ifFound(visit.api.ask(PlayerSchema, route`players?studioId=${text}`));
    // A studio's id may look like one of the server's, and may really end in a space.
    const [player, game, studio] = await Promise.all([
      id === undefined ? undefined : ifFound(visit.api.ask(PlayerSchema, route`players/${id}`)),
      id === undefined ? undefined : ifFound(visit.api.ask(GameSchema, route`games/${id}`)),
      byStudioId(typed).then((found) => found ?? (typed === typed.trim() ? undefined : byStudioId(typed.trim()))),
    ]);
    const places = [player, studio].map((found) => found && address("player", found.playerId));
    const [only, another] = [...places, game && address("game", game.gameId)].filter(Boolean);
    if (only && !another && !visit.left) return location.replace(only);

    const found = facts({
      Player: player && idLink("player", player.playerId),
      "Player with that studio id": studio && idLink("player", studio.playerId),
      Game: game && idLink("game", game.gameId),
    });
    const nothing = make("p", {}, "No player or game has the id “", theirs(typed), "”.");
    fill(visit.content, make("div", { class: "card" }, only ? found : nothing));
  },
};
