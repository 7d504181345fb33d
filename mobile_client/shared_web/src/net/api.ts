// The SDK's HTTP requests, to the page's own server.
import { parse, send, signed } from "../../../../sdk/typescript/src/net/http.js";
import { type ListLevelsResponse, ListLevelsResponseSchema } from "../../generated/match3/v1/api_pb.js";
import { ShareGameResponseSchema } from "../../generated/match3/v1/share_pb.js";
import { serverUrl } from "./addresses.js";

export * from "../../../../sdk/typescript/src/net/http.js";

export function request(path: string, options: RequestInit = {}): Promise<Blob> {
  return send(serverUrl(`api/v1/${path}`), options);
}

/** The list has only that level, or none. */
export async function listLevels(id: string): Promise<ListLevelsResponse> {
  return parse(ListLevelsResponseSchema, await request(`levels?ids=${encodeURIComponent(id)}`));
}

export function getReplay(token: string, gameId: string): Promise<Blob> {
  return request(`games/${encodeURIComponent(gameId)}/replay`, signed(token));
}

export async function getShareCode(token: string, gameId: string): Promise<string> {
  const answer = await request(`games/${encodeURIComponent(gameId)}/share`, { ...signed(token), method: "POST" });
  return (await parse(ShareGameResponseSchema, answer)).code;
}
