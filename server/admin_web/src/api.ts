// The admin API of admin.proto.
import { create, type DescMessage, fromJsonString, type MessageShape } from "@bufbuild/protobuf";

import { AdminCallerSchema, ErrorCode, ErrorResponseSchema, type Scope } from "./schema.js";

const patienceMs = 10_000;

/** A request that failed. The code is unspecified when the server gave none, or no answer at all. */
export class RequestFailed extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The server said no. Otherwise it may have done what was asked, though no answer says so. */
    readonly refused = false,
  ) {
    super(message);
  }
}

/** A template for a route, whose values are percent-encoded. */
export function route(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

async function parse<Schema extends DescMessage>(schema: Schema, body: Blob): Promise<MessageShape<Schema>> {
  return fromJsonString(schema, await body.text(), { ignoreUnknownFields: true });
}

export class Api {
  /** As `identify` last found them. The server checks each request all the same. */
  caller = create(AdminCallerSchema);

  constructor(
    private readonly token: string,
    private readonly onTokenRefused: () => void,
  ) {}

  async identify(): Promise<void> {
    this.caller = await this.ask(AdminCallerSchema, "me");
  }

  may(scope: Scope): boolean {
    return this.caller.scopes.includes(scope);
  }

  async bytes(path: string, method = "GET", body?: object): Promise<Blob> {
    let answer: Blob;
    let response: Response;
    try {
      // Relative, so that a proxy may serve the page under a prefix.
      response = await fetch(`admin/v1/${path}`, {
        method,
        headers: this.token ? { Authorization: `Bearer ${this.token}` } : {},
        body: body && JSON.stringify(body),
        cache: "no-store",
        signal: AbortSignal.timeout(patienceMs),
      });
      answer = await response.blob();
    } catch {
      throw new RequestFailed(ErrorCode.UNSPECIFIED, "The server does not answer.");
    }
    if (response.ok) return answer;
    if (response.status === 401) this.onTokenRefused();
    const error = (await parse(ErrorResponseSchema, answer).catch(() => undefined))?.error;
    const message = error?.message ?? `HTTP status ${response.status}`;
    throw new RequestFailed(error?.code ?? ErrorCode.UNSPECIFIED, message, response.status < 500);
  }

  async ask<Schema extends DescMessage>(
    schema: Schema,
    path: string,
    method = "GET",
    body?: object,
  ): Promise<MessageShape<Schema>> {
    return parse(schema, await this.bytes(path, method, body));
  }
}
