// One HTTP request, and the ways in which it fails.
import { type DescMessage, fromJsonString, type MessageShape } from "@bufbuild/protobuf";

import { ErrorResponseSchema } from "../../../../mobile_client/shared_web/generated/match3/v1/api_pb.js";
import { type Error as Failure, ErrorCode } from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import { randomHex } from "./hex.js";

const requestTimeoutMs = 10_000;

/** A request that failed. The code is unspecified when there was no answer, or none that could be read. */
export class RequestFailed extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** All that the server said, which for some codes is more than these two. */
    readonly detail?: Failure,
    /** The body of an HTTP answer. */
    readonly body?: Blob,
  ) {
    super(message);
  }
}

export function asFailure(error: Failure | undefined, body?: Blob): RequestFailed {
  return new RequestFailed(error?.code ?? ErrorCode.UNSPECIFIED, error?.message ?? "", error, body);
}

export function failedWith(failure: unknown, ...codes: ErrorCode[]): failure is RequestFailed {
  return failure instanceof RequestFailed && codes.includes(failure.code);
}

/** Names a request, so that the server knows it when it is repeated. */
export function newRequestKey(): string {
  return randomHex(16);
}

/** It fails only with a `RequestFailed`. */
export async function parse<Schema extends DescMessage>(schema: Schema, body: Blob): Promise<MessageShape<Schema>> {
  try {
    return fromJsonString(schema, await body.text(), { ignoreUnknownFields: true });
  } catch (cause) {
    throw new RequestFailed(ErrorCode.UNSPECIFIED, `malformed answer: ${String(cause)}`);
  }
}

/** Fetches and reads an answer, and gives up on one that hangs. It fails only with a `RequestFailed`. */
export async function fetchWithTimeout<Answer>(
  url: string,
  options: RequestInit,
  read: (response: Response) => Promise<Answer>,
  timeoutMs = requestTimeoutMs,
): Promise<Answer> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    return await read(await fetch(url, { ...options, signal: timeout.signal }));
  } catch (cause) {
    throw cause instanceof RequestFailed ? cause : new RequestFailed(ErrorCode.UNSPECIFIED, `no answer from ${url}`);
  } finally {
    clearTimeout(timer);
  }
}

/** The body of a success. */
export function send(url: string, options: RequestInit, timeoutMs?: number): Promise<Blob> {
  const read = async (response: Response): Promise<Blob> => {
    const body = await response.blob();
    if (response.ok) return body;
    throw asFailure((await parse(ErrorResponseSchema, body)).error, body);
  };
  return fetchWithTimeout(url, options, read, timeoutMs);
}

export function signed(token: string): RequestInit {
  return { headers: { Authorization: `Bearer ${token}` } };
}

/** A POST with a body of JSON. */
export function posting(body: object, token?: string): RequestInit {
  const headers = { "Content-Type": "application/json", ...(token !== undefined && signed(token).headers) };
  return { method: "POST", headers, body: JSON.stringify(body) };
}
