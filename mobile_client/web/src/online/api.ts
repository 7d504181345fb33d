// The routes of api.proto that only the online screens use.
import type { DescMessage, MessageShape } from "@bufbuild/protobuf";

import * as schema from "../../../shared_web/generated/match3/v1/api_pb.js";
import {
  type ListBlocksResponse,
  ListBlocksResponseSchema,
} from "../../../shared_web/generated/match3/v1/moderation_pb.js";
import { parse, request, signed } from "../../../shared_web/src/net/api.js";
import { language } from "../../../shared_web/src/text/language.js";

/** Which page of a leaderboard: the top, unless one of these is set. */
export type Paging = Partial<Record<"around" | "after" | "before", string>>;

function withBody(body: object | undefined): RequestInit {
  return body ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : {};
}

export class Api {
  constructor(private readonly token: string) {}

  me(): Promise<schema.Me> {
    return this.get(schema.MeSchema, "me");
  }

  modes(): Promise<schema.GetModesResponse> {
    return this.get(schema.GetModesResponseSchema, "modes");
  }

  game(id: string): Promise<schema.GameSummary> {
    return this.get(schema.GameSummarySchema, `games/${encodeURIComponent(id)}`);
  }

  async games(before: string | undefined): Promise<schema.GameSummary[]> {
    return (await this.get(schema.ListGamesResponseSchema, before ? `games?before=${before}` : "games")).games;
  }

  /** Calls off a race or a duel that has not started. */
  async withdraw(id: string): Promise<void> {
    await this.send("POST", `games/${encodeURIComponent(id)}/withdraw`);
  }

  async liveGames(): Promise<schema.WatchableGame[]> {
    return (await this.get(schema.ListWatchableGamesResponseSchema, "live-games")).games;
  }

  /** Of the campaign's levels, it lists up to `limit` from the number `first`. */
  async leaderboards(first: number, limit: number): Promise<schema.Leaderboard[]> {
    const path = `leaderboards?first=${first}&limit=${limit}&language=${language}`;
    return (await this.get(schema.ListLeaderboardsResponseSchema, path)).leaderboards;
  }

  leaderboard(id: string, paging: Paging): Promise<schema.GetLeaderboardResponse> {
    const query = new URLSearchParams({ ...paging, language }).toString();
    return this.get(schema.GetLeaderboardResponseSchema, `leaderboards/${encodeURIComponent(id)}?${query}`);
  }

  /** The server is asked only if the player has an entry on one of these that others do not see. */
  async gamesUntilListed(boards: (schema.Leaderboard | undefined)[]): Promise<number> {
    return boards.some((board) => board?.mine?.unlisted) ? (await this.me()).gamesUntilListed : 0;
  }

  blocks(): Promise<ListBlocksResponse> {
    return this.get(ListBlocksResponseSchema, "blocks");
  }

  async unblock(playerId: string): Promise<ListBlocksResponse> {
    return parse(ListBlocksResponseSchema, await this.send("DELETE", `blocks/${playerId}`));
  }

  async rename(name: string): Promise<schema.Me> {
    return parse(schema.MeSchema, await this.send("PUT", "me/name", { name }));
  }

  async transferCode(): Promise<schema.CreateTransferCodeResponse> {
    return parse(schema.CreateTransferCodeResponseSchema, await this.send("POST", "me/transfer-code"));
  }

  /** The token of the account that the code belongs to. */
  async redeem(code: string, requestKey: string): Promise<string> {
    const answer = await request("transfers", { method: "POST", ...withBody({ code, requestKey }) });
    return (await parse(schema.CreateGuestResponseSchema, answer)).token;
  }

  /** All of its pages as one file. It is read as plain JSON, so that no field of a later server is dropped. */
  async exportAll(): Promise<Blob> {
    type Page = { games?: unknown[]; ledger?: { number: number }[]; next?: string };
    const page = async (query: string): Promise<Page> =>
      JSON.parse(await (await this.send("GET", `me/export${query}`)).text()) as Page;
    const all = await page("");
    while (all.next) {
      const { games = [], next } = await page(`?before=${all.next}`);
      Object.assign(all, { games: [...(all.games ?? []), ...games], next });
    }
    for (let before; all.ledger && (before = all.ledger.at(-1)?.number ?? 0) > 1;) {
      const answer = await this.send("GET", `wallet/ledger?limit=1000&before=${before}`);
      const { entries } = JSON.parse(await answer.text()) as { entries: { number: number }[] };
      if (entries.length === 0) break;
      all.ledger.push(...entries);
    }
    return new Blob([JSON.stringify(all, undefined, 2)], { type: "application/json" });
  }

  async signOut(): Promise<void> {
    await this.send("POST", "me/sign-out");
  }

  async deleteAccount(): Promise<void> {
    await this.send("DELETE", "me");
  }

  private async get<Schema extends DescMessage>(answer: Schema, path: string): Promise<MessageShape<Schema>> {
    return parse(answer, await this.send("GET", path));
  }

  private send(method: string, path: string, body?: object): Promise<Blob> {
    const options = withBody(body);
    return request(path, { ...options, method, headers: { ...options.headers, ...signed(this.token).headers } });
  }
}
