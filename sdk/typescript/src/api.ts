// What the generated calls of both HTTP APIs are made of.
import {
  create,
  type DescMessage,
  type JsonValue,
  type MessageInitShape,
  type MessageShape,
  toJson,
} from "@bufbuild/protobuf";
import { EmptySchema } from "@bufbuild/protobuf/wkt";

import { ErrorCode } from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import { Backoff } from "./net/backoff.js";
import { failedWith, newRequestKey, parse, RequestFailed, send } from "./net/http.js";

export interface ApiOptions {
  /** As in "https://play.example.com". For the admin API, it is the admin port's URL. */
  server: string;
  /** A function is asked anew for each request. */
  token?: string | (() => string | undefined) | undefined;
  /** How often a request is sent while it gets no answer, a malformed one or UNAVAILABLE. Default 3. */
  tries?: number | undefined;
  /** For each try. Default 10,000. */
  timeoutMs?: number | undefined;
}

export type Init<Schema extends DescMessage> = MessageInitShape<Schema>;
export type Query<Name extends string> = Partial<Record<Name, string | number | boolean | undefined>>;

interface Call {
  method: string;
  path: string;
  body?: JsonValue;
  query?: Query<string>;
}

const defaultTries = 3;

/** The server's URL with a closing slash, so that paths can be added to one that lies in a folder. */
export function rootOf(server: string): string {
  if (!/^https?:\/\/[^/]/.test(server)) throw new TypeError(`"server" must start with http:// or https://: ${server}`);
  return new URL(server.replace(/\/*$/, "/")).href;
}

/** A value as part of a path. An empty one, or dots, would lead to another route. */
export function segment(value: string): string {
  if (typeof value === "string" && !/^\.{0,2}$/.test(value)) return encodeURIComponent(value);
  throw new RequestFailed(ErrorCode.MALFORMED, `${JSON.stringify(value)} is no id or name`);
}

/** A request's body. It gets a request key if it takes one and has none, so that every try is the same request. */
export function jsonOf<Schema extends DescMessage>(schema: Schema, body: Init<Schema>): JsonValue {
  const known = schema.members.map(({ localName }) => localName);
  const stranger = Object.keys(body).find((name) => !name.startsWith("$") && !known.includes(name));
  if (stranger) throw new RequestFailed(ErrorCode.MALFORMED, `${schema.name} has no field "${stranger}"`);
  const needsKey = known.includes("requestKey") && !(body as { requestKey?: string }).requestKey;
  return toJson(schema, create(schema, needsKey ? { ...body, requestKey: newRequestKey() } : body));
}

/** Every call fails only with a `RequestFailed`. */
export class Api {
  private readonly root: string;

  constructor(private readonly options: ApiOptions) {
    this.root = rootOf(options.server);
  }

  protected message<Schema extends DescMessage>(schema: Schema, call: Call): Promise<MessageShape<Schema>> {
    return this.insist(call, (body) => parse(schema, body));
  }

  /** The answer is read all the same, since a hotel's sign-in page also comes with status 200. */
  protected async nothing(call: Call): Promise<void> {
    await this.message(EmptySchema, call);
  }

  protected bytes(call: Call): Promise<Uint8Array> {
    return this.insist(call, async (body) => new Uint8Array(await body.arrayBuffer()));
  }

  private async insist<Answer>(call: Call, read: (body: Blob) => Promise<Answer>): Promise<Answer> {
    const { token: given, tries = defaultTries, timeoutMs } = this.options;
    const token = typeof given === "function" ? given() : given;
    const url = new URL(call.path, this.root);
    for (const [name, value] of Object.entries(call.query ?? {})) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers: Record<string, string> = {};
    if (token) headers["Authorization"] = `Bearer ${token}`;
    if (call.body) headers["Content-Type"] = "application/json";
    // The guest's cookie belongs to the server's own page, whose guest a new one must not replace.
    const request = { method: call.method, headers, body: JSON.stringify(call.body), credentials: "omit" } as const;

    for (let tried = 1, backoff = new Backoff(); ; tried++, await backoff.wait()) {
      try {
        return await read(await send(url.href, request, timeoutMs));
      } catch (failure) {
        if (tried >= tries || !failedWith(failure, ErrorCode.UNSPECIFIED, ErrorCode.UNAVAILABLE)) throw failure;
      }
    }
  }
}
