// The HTTP API of api.proto.
import { type DescMessage, fromJsonString, type MessageShape } from "@bufbuild/protobuf";

import {
  ErrorResponseSchema,
  type ListLevelsResponse,
  ListLevelsResponseSchema,
} from "../../generated/match3/v1/api_pb.js";
import { type Error as Failure, ErrorCode } from "../../generated/match3/v1/game_pb.js";
import { ShareGameResponseSchema } from "../../generated/match3/v1/share_pb.js";
import { serverUrl } from "./addresses.js";
import { randomHex } from "./hex.js";

const requestTimeoutMs = 10_000;

/** A request that failed. The code is unspecified when the server gave none, or no answer at all. */
export class RequestFailed extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** All that the server said, which for some codes is more than these two. */
    readonly detail?: Failure,
  ) {
    super(message);
  }
}

export function failedWith(failure: unknown, ...codes: ErrorCode[]): failure is RequestFailed {
  return failure instanceof RequestFailed && codes.includes(failure.code);
}

/** Names a request, so that the server knows it when it is repeated. */
export function newRequestKey(): string {
  return randomHex(16);
}

export async function parse<Schema extends DescMessage>(schema: Schema, body: Blob): Promise<MessageShape<Schema>> {
  return fromJsonString(schema, await body.text(), { ignoreUnknownFields: true });
}

/** Fetches and reads an answer, and gives up on one that hangs. It fails only with a `RequestFailed`. */
export async function fetchWithTimeout<Answer>(
  path: string,
  options: RequestInit,
  read: (response: Response) => Promise<Answer>,
): Promise<Answer> {
  const timeout = new AbortController();
  const timer = window.setTimeout(() => timeout.abort(), requestTimeoutMs);
  try {
    return await read(await fetch(path, { ...options, signal: timeout.signal }));
  } catch (cause) {
    throw cause instanceof RequestFailed ? cause : new RequestFailed(ErrorCode.UNSPECIFIED, "");
  } finally {
    window.clearTimeout(timer);
  }
}

export function request(path: string, options: RequestInit = {}): Promise<Blob> {
  return fetchWithTimeout(serverUrl(`api/v1/${path}`), options, async (response) => {
    const body = await response.blob();
    if (response.ok) return body;
    const { error } = await parse(ErrorResponseSchema, body);
    throw new RequestFailed(error?.code ?? ErrorCode.UNSPECIFIED, error?.message ?? response.statusText, error);
  });
}

export function signed(token: string): RequestInit {
  return { headers: { Authorization: `Bearer ${token}` } };
}

/** A POST with a body of JSON. */
export function posting(body: object, token?: string): RequestInit {
  const headers = { "Content-Type": "application/json", ...(token !== undefined && signed(token).headers) };
  return { method: "POST", headers, body: JSON.stringify(body) };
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
