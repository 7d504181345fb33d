// The two requests of editing.proto.
import { fromJsonString } from "@bufbuild/protobuf";

import { ErrorResponseSchema } from "../../../shared_web/generated/match3/v1/api_pb.js";
import {
  type ListSourceFilesResponse,
  ListSourceFilesResponseSchema,
} from "../../../shared_web/generated/match3/v1/editing_pb.js";
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";

// A server checks a whole game before it answers.
const patienceMs = 60_000;
const triesWhenOvertaken = 3;

export interface Stored {
  path: string;
  text: string;
  revision: string;
}

/** Who publishes a version, and why. */
export interface Note {
  by?: string;
  reason?: string;
}

export class Refused extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

async function request(body?: object): Promise<string> {
  // The operations page keeps it there, for this tab alone. `match3 level edit` has its secret in the address instead.
  const token = sessionStorage.getItem("admin-token");
  let response: Response;
  let text: string;
  try {
    response = await fetch("../admin/v1/source-files", {
      method: body ? "POST" : "GET",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(patienceMs),
    });
    text = await response.text();
  } catch {
    throw new Error("There is no answer. Is the server, or “match3 level edit”, still running?");
  }
  if (response.ok) return text;
  if (response.status === 401) throw new Error("Sign in on the operations page first.");
  const { error } = text.startsWith("{") ? fromJsonString(ErrorResponseSchema, text) : { error: undefined };
  throw new Refused(error?.code ?? ErrorCode.UNSPECIFIED, error?.message ?? `HTTP status ${response.status}`);
}

export async function listFiles(): Promise<ListSourceFilesResponse> {
  return fromJsonString(ListSourceFilesResponseSchema, await request());
}

export async function saveFiles(files: Stored[], note: Note): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return void (await request({ files, ...note }));
    } catch (failure) {
      if (!(failure instanceof Refused) || failure.code !== ErrorCode.STALE || tries === triesWhenOvertaken)
        throw failure;
    }
  }
}
