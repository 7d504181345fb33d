// A snapshot has a level's texts as its file has them, and a game's summary has none.
import { type LevelSummary, ListLevelsResponseSchema } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { parse, request } from "../../../shared_web/src/net/api.js";
import { language } from "../../../shared_web/src/text/language.js";

/** These levels in the player's language, by their ids. Any that have been retired are left out. */
export async function fetchLevels(ids: string[]): Promise<Map<string, LevelSummary>> {
  if (ids.length === 0) return new Map();
  const query = new URLSearchParams({ ids: [...new Set(ids)].join(), language });
  const { levels } = await parse(ListLevelsResponseSchema, await request(`levels?${query}`));
  return new Map(levels.map((level) => [level.id, level]));
}
